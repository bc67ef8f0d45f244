"""Judging a submitted table, into the form in which it is stored: with no name in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from qwixx import rules
from qwixx.judging.json_forms import dump_finding, dump_game, dump_score, dump_sheet
from qwixx.judging.schemas.verdicts import NOT_CHECKED, invalid_request
from qwixx.problems import InvalidRequest, Problem
from qwixx.rules import LAYOUTS, RULE_SETS, FinalSheet, Game, MalformedError, Score, Tally
from qwixx.rules.proofs import TableVerdict, adjudicate
from qwixx.tournaments.model import OTHER_LAYOUT
from qwixx.tournaments.results.model import Json, Submission
from qwixx.tournaments.rounds.model import RoundRules


class IllegalResult(Problem):
    """The result breaks the rules, as `violations` says. An organizer's `ruling` can accept it."""

    status, code = 422, "illegal_result"

    def __init__(self, detail: str, violations: Sequence[Json] = ()) -> None:
        super().__init__(detail, violations=violations)
        self.violations = violations


@dataclass(frozen=True, slots=True)
class JudgedEvidence:
    sheets: list[Json]
    game: Json | None
    verdict: Json
    # Why not even a ruling could accept it.
    unscored: str | None = None


def judge(submission: Submission, pad: RoundRules) -> JudgedEvidence:
    evidence = submission.evidence
    if pad.layout == OTHER_LAYOUT:
        return _take_on_trust(submission)
    try:
        if isinstance(evidence, Game):
            return _judge_log(evidence, pad, submission.ended_early)
        return _judge_sheets(_unnamed(evidence), pad, submission.ended_early)
    except MalformedError as error:
        raise invalid_request(error) from None


def check_acceptable(evidence: JudgedEvidence, ruling: str | None) -> None:
    violations = evidence.verdict["violations"]
    if violations and (evidence.unscored or not ruling):
        more = f" ({len(violations) - 1} more in violations.)" if len(violations) > 1 else ""
        remedy = f" {evidence.unscored}" if ruling else ""
        raise IllegalResult(violations[0]["message"] + more + remedy, violations=violations)


def _unnamed(sheets: Sequence[FinalSheet]) -> list[FinalSheet]:
    return [sheet._replace(player=None) for sheet in sheets]


def _judge_sheets(sheets: list[FinalSheet], pad: RoundRules, ended_early: bool) -> JudgedEvidence:
    layout = LAYOUTS[pad.layout]
    verdict = adjudicate(sheets, layout=layout, rules=RULE_SETS[pad.rules], ended_early=ended_early)
    return JudgedEvidence(
        [dump_sheet(sheet, layout) for sheet in sheets],
        None,
        _stored(verdict, verdict.reachability),
        "A ruling cannot accept a sheet that has no score." if None in verdict.scores else None,
    )


def _judge_log(game: Game, pad: RoundRules, ended_early: bool) -> JudgedEvidence:
    layout = LAYOUTS[pad.layout]
    # Stand-ins, as two players may share a name.
    game = game._replace(players=[str(seat) for seat in range(len(game.players))])
    verdict = rules.replay(
        game, require_end=not ended_early, layout=layout, rules=RULE_SETS[pad.rules]
    )
    stopped = verdict.turns_played < len(game.turns)
    return JudgedEvidence(
        [dump_sheet(sheet, layout) for sheet in _unnamed(verdict.sheets)],
        {name: value for name, value in dump_game(game).items() if name != "players"},
        _stored(verdict, "possible" if verdict.valid else "undecided"),
        "This log has no final scores to rule on. Post the final sheets." if stopped else None,
    )


def _stored(verdict: TableVerdict | rules.GameVerdict, reachability: str) -> Json:
    return {
        "scores": [score and dump_score(score) for score in verdict.scores],
        "places": list(verdict.places or ()),
        "ended_by": list(verdict.ended_by or ()),
        "reachability": str(reachability),
        "violations": [dump_finding(finding) for finding in verdict.violations],
        "warnings": [dump_finding(finding) for finding in verdict.warnings],
    }


def _take_on_trust(submission: Submission) -> JudgedEvidence:
    only_totals = f"Round {submission.round} is on the layout other, which takes only totals."
    if isinstance(submission.evidence, Game):
        raise InvalidRequest.at("game", only_totals)
    totals = []
    for seat, sheet in enumerate(submission.evidence):
        extras = sheet.claimed or sheet.locks or sheet.lucky_numbers
        if extras or not isinstance(sheet, Tally) or sheet.total is None:
            raise InvalidRequest.at(("sheets", seat), only_totals)
        totals.append(sheet.total)
    message = "Nothing was checked: this round's pad is not one that the referee knows."
    verdict: dict[str, Any] = {
        "scores": [dump_score(Score(None, None, total, "total")) for total in totals],
        "places": list(rules.places(totals)),
        "ended_by": [],
        "reachability": "undecided",
        "violations": [],
        "warnings": [{"code": NOT_CHECKED, "message": message, "pointer": "", "details": {}}],
    }
    sheets = [dump_sheet(sheet, None) for sheet in _unnamed(submission.evidence)]
    return JudgedEvidence(sheets, None, verdict)
