"""Results: as they are posted, stored and disputed."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from marshmallow import ValidationError, post_load, pre_dump
from marshmallow import fields as plain

from qwixx import limits
from qwixx.accounts.audit.schemas import AuthorSchema
from qwixx.judging.json_forms import show_finding
from qwixx.judging.schemas.games import ResultGame, ResultGameAnswerSchema, SignedGame, by_seat
from qwixx.judging.schemas.sheets import ResultSheet, ResultSheetAnswerSchema, Signed
from qwixx.judging.schemas.verdicts import FindingSchema, ScoreSchema
from qwixx.languages import gettext
from qwixx.players.display_names import DisplayName
from qwixx.players.model import PlayerRef
from qwixx.players.schemas import PlayerNameSchema
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import AnswerSchema, RequestSchema
from qwixx.rest.schemas.pagination import PageQuery
from qwixx.rules import FinalSheet, Game
from qwixx.rules.layout_fields import ON_A_SHEET
from qwixx.rules.proofs import Reachability
from qwixx.rules.values import Ending
from qwixx.tournaments.results import stored_json
from qwixx.tournaments.results.model import (
    UNNUMBERED,
    Dispute,
    DisputeView,
    ResultVersion,
    ResultView,
    Submission,
)
from qwixx.tournaments.schemas import layout_field, rules_field

DISPUTE_STATES = ("open", "dismissed", "superseded")
# A ladder's games are numbered like rounds.
_ROUNDS = (1, limits.LADDER_GAMES)
_TABLES = (1, limits.TABLES)
_LADDER_FIELDS = ("played_at", "layout", "rules", "result_id", "client_id")


def _of_sheets(sheets: Sequence[Signed]) -> tuple[list[PlayerRef], list[FinalSheet]]:
    players = [
        PlayerRef(sheet.player, id_, ("sheets", seat, "player_id" if id_ else "player"))
        for seat, (sheet, id_) in enumerate(sheets)
    ]
    return players, [signed.sheet for signed in sheets]


def _of_game(signed: SignedGame) -> tuple[list[PlayerRef], Game]:
    game, ids = signed
    listed = "player_ids" if ids else "players"
    players = [
        PlayerRef(name or None, ids[seat] if ids else None, ("game", listed, seat))
        for seat, name in enumerate(game.players)
    ]
    return players, game


class NewRulingSchema(RequestSchema):
    """An organizer's decision to let something irregular stand."""

    reason = fields.Text("Why.", "Both players confirm the sheets", required=True)


class SubmissionFields:
    """The fields of a posted result, which an archive has too."""

    round = fields.Integer(within=_ROUNDS, required=True)
    table = fields.Integer(within=_TABLES, required=True)
    sheets = by_seat(ResultSheet(), "The final sheets, in any order.")
    game = ResultGame("The log of the whole game.")
    ended_early = fields.Boolean("The game was stopped before its end.", load_default=False)
    ruling = fields.Nested(
        NewRulingSchema,
        "Accepts an illegal result. The public can read it, unless an entrant has a public name.",
    )


def submission_of(body: Mapping[str, Any]) -> Submission:
    """Build a submission from the values of `SubmissionFields`."""
    sheets, game, ruling = body.get("sheets"), body.get("game"), body.get("ruling")
    if bool(sheets) == bool(game):
        raise ValidationError(gettext("Give either sheets or game."))
    players, evidence = _of_sheets(sheets) if sheets else _of_game(body["game"])
    reason = ruling and ruling["reason"]
    round_, table = (body.get(name, UNNUMBERED) for name in ("round", "table"))
    of_ladders = {name: body.get(name) for name in _LADDER_FIELDS}
    return Submission(round_, table, players, evidence, body["ended_early"], reason, **of_ladders)


class _SentResult(SubmissionFields, RequestSchema):
    round = fields.Integer("Required, except in a ladder.", within=_ROUNDS)
    table = fields.Integer("Required, except in a ladder.", within=_TABLES)
    played_at = fields.Timestamp("Only in a ladder. By default now.", validate=fields.in_calendar)
    layout = layout_field()
    rules = rules_field()


class NewResultSchema(_SentResult):
    """One of `sheets` and `game`. It is judged on its round's layout and rule set.

    A ladder's game has no `round` and `table`, and may have its own `layout` and `rules`.
    """

    result_id = fields.Id(
        "Only in a ladder: the stored game that this is a second entry of, to confirm or dispute.",
        kind="r",
    )
    client_id = fields.Text(
        "Only in a ladder: your own id for a new game, such as a UUID. No second game gets it.",
        "5b0e9c1e-7a54-4c53-9d0b-2f6a1c8e4d17",
        longest=limits.CLIENT_ID_LENGTH,
    )

    @post_load
    def _submission(self, body: dict[str, Any], **_: Any) -> Any:
        if "result_id" in body and "client_id" in body:
            detail = gettext("Only for a new game. Leave out result_id or client_id.")
            raise ValidationError(detail, "client_id")
        return submission_of(body)


class CorrectionSchema(_SentResult):
    """The whole result as it should be. It may move to another round or table.

    A ladder's game keeps its number, and the time, layout and rule set that are left out.
    """

    reason = fields.Text("Why, for the history.", "Red 8 was typed as 9", required=True)

    @post_load
    def _submission(self, body: dict[str, Any], **_: Any) -> Any:
        return submission_of(body), body["reason"]


class ResultQuery(PageQuery):
    round = fields.QueryInteger("Only this round's.", within=_ROUNDS)
    table = fields.QueryInteger("Only those at this table.", within=_TABLES)
    void = fields.QueryBoolean("For the organizer: lists the voided results instead.")
    newest_first = fields.QueryBoolean("Reverses the order, as for a ladder's latest games.")


class RulingSchema(AnswerSchema):
    reason = fields.Text(
        "Why the organizer let it stand. Where an entrant has a public name, the public gets a"
        " neutral sentence instead.",
        "Both players confirm the sheets",
    )


class _Evidence:
    round = fields.Integer("In a ladder, the game's number in order of arrival.")
    table = fields.Integer(example=3)
    sheets = fields.List(
        fields.Prepared(ResultSheetAnswerSchema), "As they were posted, or as the log leaves them."
    )
    game = fields.Prepared(ResultGameAnswerSchema, "The log, if one was posted.", allow_none=True)
    ended_early = fields.Boolean()


def _dump_posted(
    posted: ResultVersion | Dispute, table: Sequence[DisplayName | None]
) -> dict[str, Any]:
    """Write what results and disputes share, with each player's name on their sheet."""
    wire = stored_json.dump_evidence(posted.evidence)
    wire["sheets"] = [
        {"player": player.name, "player_id": player.id, **sheet} if player else sheet
        for player, sheet in zip(table, wire["sheets"], strict=True)
    ]
    if wire["game"] and len(named := [player for player in table if player]) == len(table):
        wire["game"] |= {"players": [p.name for p in named], "player_ids": [p.id for p in named]}
    return wire | {
        "round": posted.round,
        "table": posted.table_number,
        "version": posted.version,
        "by": posted.by,
        "created_at": posted.by.created_at,
    }


class ResultSchema(_Evidence, AnswerSchema):
    """One table's game. `players`, `sheets`, `scores` and `places` are in the same order."""

    id = fields.Id(kind="r")
    tournament_id = fields.Id(kind="t")
    version = fields.Integer("Starts at 1. Each correction or voiding adds one.")
    void = fields.Boolean("A void result counts for nothing.")
    layout = layout_field()
    rules = rules_field()
    players = fields.List(fields.Nested(PlayerNameSchema))
    scores = fields.List(fields.Prepared(ScoreSchema))
    places = fields.List(fields.Integer(), "Equal totals share a place.")
    ended_by = fields.List(fields.Choice("What ended the game.", get_args(Ending)))
    reachability = fields.Choice(
        "Whether one legal game can end in these sheets.", get_args(Reachability)
    )
    ruling = fields.Nested(RulingSchema, allow_none=True)
    violations = fields.List(fields.Prepared(FindingSchema), "What a ruling let stand.", [])
    warnings = fields.List(fields.Prepared(FindingSchema), "What is worth a look.", [])
    confirmed = fields.Boolean("Whether a second key has posted the same as this version.")
    totals_checked = fields.Boolean(
        "Whether every sheet's score was computed, and compared with its player's own total in"
        " `claimed`. One that differs is among the `warnings`."
    )
    played_at = fields.Timestamp(
        "When a ladder's game was played. Null elsewhere.", allow_none=True
    )
    created_at = fields.Timestamp("When this version was made.")

    @pre_dump
    def _flatten(self, view: ResultView, **_: Any) -> dict[str, Any]:
        result = view.result
        return {
            **_dump_posted(result, view.players),
            **stored_json.dump_verdict(result.verdict),
            "violations": [show_finding(each, result.rules) for each in result.verdict.violations],
            "warnings": [show_finding(each, result.rules) for each in result.verdict.warnings],
            "id": result.result_id,
            "tournament_id": result.tournament_id,
            "void": result.void,
            "played_at": result.played_at,
            "layout": result.layout,
            "rules": result.rules,
            "players": view.players,
            "ruling": {"reason": result.ruling} if result.ruling else None,
            "confirmed": result.confirmed_at is not None,
            "totals_checked": result.evidence.totals_checked,
            "reason": result.reason,
        }


class VersionSchema(ResultSchema):
    by = fields.Nested(AuthorSchema)
    reason = fields.Text("Why it was changed; null for the first version.", allow_none=True)


class DisputedPointSchema(AnswerSchema):
    """What two versions of a table differ in, without the values."""

    subject = fields.Choice(
        "What differs.",
        (
            *("row", "crosses", "penalties", "total", *ON_A_SHEET, "extras", "free_penalties"),
            *("players", "ended_early", "game"),
        ),
    )
    player_id = fields.Id("Whose sheet, if it is about one.", allow_none=True)
    row = fields.Text("Which row or score line, if it is about one.", "red", allow_none=True)


class DifferenceSchema(DisputedPointSchema):
    """One point on which a posted result differs from the stored one."""

    pointer = fields.Text("Where, in the posted result.", "/sheets/0/rows/red")
    stored = plain.Raw(**fields.described("The stored value.", [2, 3, 8], allow_none=True))
    posted = plain.Raw(**fields.described("The posted value.", [2, 3, 9], allow_none=True))


class DisputeQuery(PageQuery):
    status = fields.Choice("Only those in this state.", DISPUTE_STATES)


class DisputeSchema(_Evidence, AnswerSchema):
    """A result that was posted for a table which had a different one.

    A sheet has no player if its name was new to the organizer.
    """

    id = fields.Id(kind="d")
    result_id = fields.Id(kind="r")
    version = fields.Integer("The version of the result that it contradicts.")
    status = fields.Choice(
        "Correcting or voiding the result supersedes it. It is dismissed by the organizer, or when"
        " its sender posts a result that agrees with the stored one.",
        DISPUTE_STATES,
    )
    differences = fields.List(fields.Prepared(DifferenceSchema))
    by = fields.Nested(AuthorSchema)
    created_at = fields.Timestamp()

    @pre_dump
    def _flatten(self, view: DisputeView, **_: Any) -> dict[str, Any]:
        dispute = view.dispute
        return {
            **_dump_posted(dispute, view.players),
            "id": dispute.id,
            "result_id": dispute.result_id,
            "status": dispute.status,
            "differences": stored_json.dump_differences(dispute.differences),
        }
