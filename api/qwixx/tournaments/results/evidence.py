"""Judging a submitted table, into the form in which it is stored: with no name in it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from qwixx import rules
from qwixx.judging import searches
from qwixx.judging.findings import NOT_CHECKED, OWN_MESSAGES, invalid_request, message_of
from qwixx.judging.json_forms import dump_repair, show_finding
from qwixx.languages import gettext, gettext_noop, ngettext, translate
from qwixx.problems import InvalidRequest, Problem
from qwixx.rules import (
    LAYOUTS,
    RULE_SETS,
    FinalSheet,
    Game,
    GameVerdict,
    MalformedError,
    Reachability,
    Repair,
    Score,
    TableVerdict,
    Tally,
)
from qwixx.rules.layout_fields import given_on
from qwixx.rules.proofs.adjudication import adjudicate_table
from qwixx.rules.proofs.objections import FinalTable
from qwixx.tournaments.model import OTHER_LAYOUT
from qwixx.tournaments.results import stored_json
from qwixx.tournaments.results.model import JudgedEvidence, ResultFinding, ResultVerdict, Submission
from qwixx.tournaments.rounds.model import RoundRules

_SHEET_UNSCORED = gettext_noop("A ruling cannot accept a sheet that has no score.")
_LOG_UNSCORED = gettext_noop("This log has no final scores to rule on. Post the final sheets.")


class IllegalResult(Problem):
    """The result breaks the rules, as `violations` says. An organizer's `ruling` can accept it."""

    status, code = 422, "illegal_result"

    def __init__(
        self, detail: str, violations: Sequence[ResultFinding] = (), repairs: Sequence[Repair] = ()
    ) -> None:
        super().__init__(
            detail,
            violations=list(map(show_finding, violations)),
            repairs=list(map(dump_repair, repairs)),
        )
        self.violations = violations


def judge(submission: Submission, round_rules: RoundRules) -> JudgedEvidence:
    evidence = submission.evidence
    if round_rules.layout == OTHER_LAYOUT:
        return _take_on_trust(submission)
    try:
        if isinstance(evidence, Game):
            return _judge_log(evidence, round_rules, submission.ended_early)
        return _judge_sheets(evidence, round_rules, submission.ended_early)
    except MalformedError as error:
        raise invalid_request(error) from None


def judge_with_repairs(submission: Submission, round_rules: RoundRules) -> JudgedEvidence:
    """Judge a single table, whose refusal shows repairs. That of a file or an archive does not."""
    judged, sheets = judge(submission, round_rules), submission.evidence
    if isinstance(sheets, Game) or _is_acceptable(judged, submission.ruling):
        return judged
    layout, rule_set = LAYOUTS[round_rules.layout], RULE_SETS[round_rules.rules]
    table = FinalTable(sheets, layout, rule_set, submission.ended_early)
    return replace(judged, repairs=searches.repairs(table, with_key=True))


def _is_acceptable(judged: JudgedEvidence, ruling: str | None) -> bool:
    return not judged.verdict.violations or bool(ruling and not judged.unscored)


def check_acceptable(judged: JudgedEvidence, ruling: str | None) -> None:
    """Refuse an illegal table, unless it has scores and a ruling lets it stand."""
    violations = judged.verdict.violations
    if not _is_acceptable(judged, ruling):
        detail = message_of(violations[0])
        if more := len(violations) - 1:
            detail += " " + ngettext(
                "(%(num)s more in violations.)", "(%(num)s more in violations.)", more
            )
        if ruling and judged.unscored:
            detail += " " + translate(judged.unscored)
        raise IllegalResult(detail, violations, judged.repairs)


def _judge_sheets(
    sheets: Sequence[FinalSheet], round_rules: RoundRules, ended_early: bool
) -> JudgedEvidence:
    layout = LAYOUTS[round_rules.layout]
    search = partial(
        adjudicate_table,
        [sheet._replace(player=None) for sheet in sheets],
        layout=layout,
        rules=RULE_SETS[round_rules.rules],
        ended_early=ended_early,
    )
    verdict = searches.run(search, with_key=True)
    return JudgedEvidence(
        stored_json.as_stored(sheets, None, ended_early, layout),
        _result_verdict(verdict, verdict.reachability),
        _SHEET_UNSCORED if None in verdict.scores else None,
    )


def _judge_log(game: Game, round_rules: RoundRules, ended_early: bool) -> JudgedEvidence:
    layout = LAYOUTS[round_rules.layout]
    # Stand-ins, as two players may share a name.
    game = game._replace(players=[str(seat) for seat in range(len(game.players))])
    verdict = rules.replay(
        game, require_end=not ended_early, layout=layout, rules=RULE_SETS[round_rules.rules]
    )
    stopped = verdict.turns_played < len(game.turns)
    return JudgedEvidence(
        stored_json.as_stored(verdict.sheets, game, ended_early, layout),
        _result_verdict(verdict, "possible" if verdict.valid else "undecided"),
        _LOG_UNSCORED if stopped else None,
    )


def _result_verdict(
    verdict: TableVerdict | GameVerdict, reachability: Reachability
) -> ResultVerdict:
    return ResultVerdict(
        tuple(filter(None, verdict.scores)),
        tuple(verdict.places or ()),
        tuple(verdict.ended_by or ()),
        reachability,
        tuple(ResultFinding(*finding) for finding in verdict.violations),
        tuple(ResultFinding(*finding) for finding in verdict.warnings),
    )


def _take_on_trust(submission: Submission) -> JudgedEvidence:
    only_totals = gettext(
        "Round %(round)s takes only totals, as its layout is not known here.",
        round=submission.round,
    )
    if isinstance(submission.evidence, Game):
        raise InvalidRequest.at("game", only_totals)
    totals = []
    for seat, sheet in enumerate(submission.evidence):
        extras = sheet.claimed or sheet.locks or given_on(sheet)
        if extras or not isinstance(sheet, Tally) or sheet.total is None:
            raise InvalidRequest.at(("sheets", seat), only_totals)
        totals.append(sheet.total)
    verdict = ResultVerdict(
        scores=tuple(Score(None, None, total, "total") for total in totals),
        places=tuple(rules.places(totals)),
        ended_by=(),
        reachability="undecided",
        violations=(),
        warnings=(ResultFinding(NOT_CHECKED, OWN_MESSAGES[NOT_CHECKED], "", {}),),
    )
    return JudgedEvidence(
        stored_json.as_stored(submission.evidence, None, submission.ended_early, None), verdict
    )
