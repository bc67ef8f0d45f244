"""The parts of an archive. Every release must go on reading those of format 1."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, ClassVar

from marshmallow import ValidationError, post_load
from marshmallow import fields as plain

from qwixx import competition, limits
from qwixx.archives import model
from qwixx.judging.schemas.games import by_seat
from qwixx.languages import gettext
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import RequestSchema
from qwixx.rest.schemas.one_pass import Number, OnePassSchema
from qwixx.tournaments.adjustments.model import StoredAdjustment
from qwixx.tournaments.cuts.model import CUT_METHODS, TIES, Cut
from qwixx.tournaments.entrants.model import Entry
from qwixx.tournaments.results.schemas import SubmissionFields, submission_of
from qwixx.tournaments.rounds.model import Override, RoundRules
from qwixx.tournaments.schemas import (
    NewTournamentSchema,
    ScoringFields,
    layout_field,
    rules_field,
)
from qwixx.tournaments.scoring import ScoringSettings
from qwixx.tournaments.seating.model import LARGEST_SEED, METHODS, Draw

_ROUNDS = (1, limits.ROUNDS)
_DEEPEST_DETAILS = 8


def _moment(description: str = "", **options: Any) -> fields.Timestamp:
    return fields.Timestamp(description, validate=fields.in_calendar, **options)


def _plain_facts(value: Any, depth: int = 0) -> None:
    """Check the texts and the depth of an object or a list."""
    parts = [*value, *value.values()] if isinstance(value, dict) else value
    if parts and depth >= _DEEPEST_DETAILS:
        raise ValidationError(
            gettext("Must be nested at most %(most)s levels deep.", most=_DEEPEST_DETAILS)
        )
    for part in parts:
        if type(part) is str and part:
            fields.read_text(part, limits.REASON_LENGTH)
        elif type(part) in (dict, list):
            _plain_facts(part, depth + 1)


def list_of(
    item: type[RequestSchema], description: str = "", most: int = limits.ARCHIVE_RECORDS
) -> fields.List:
    return fields.List(fields.Nested(item), description, length=(0, most), required=True)


def _players(description: str) -> fields.List:
    return fields.List(fields.Id(), description, length=(1, limits.ENTRANTS), required=True)


class _Record(RequestSchema):
    """Loads as `build(**fields)`."""

    build: ClassVar[Callable[..., object]]

    @post_load
    def _build(self, values: dict[str, Any], **_: Any) -> object:
        return type(self).build(**values)


class _FrequentRecord(OnePassSchema):
    """A record that can fill an archive, by its number or its lists, and so is read in one pass."""

    def on_bind_field(self, field_name: str, field_obj: plain.Field[Any]) -> None:
        """Describe as nullable only what is declared so, like the archive's other records."""


def _dispute(**values: Any) -> model.ArchivedDispute:
    # Its round and table are those of the version, and judging does not look at them.
    submission = submission_of(values | {"round": 0, "table": 0})
    own = {name: values[name] for name in ("by", "created_at", "id", "dismissed_at")}
    return model.ArchivedDispute(submission, **own)


def _version(layout: str, rules: str, **values: Any) -> model.ArchivedVersion:
    history = ("by", "created_at", "void", "reason", "confirmed_at", "disputes")
    return model.ArchivedVersion(
        submission=submission_of(values),
        round_rules=RoundRules(layout, rules),
        **{name: values[name] for name in history},
    )


def _entry(sits_out: Sequence[int] = (), **values: Any) -> Entry:
    return Entry(sits_out=list(sits_out), **values)


def _seating(tables: Sequence[Sequence[str]], **draw: Any) -> model.ArchivedSeating:
    return model.ArchivedSeating(Draw(**draw), tables)


def _adjustment(amount: float, **values: Any) -> StoredAdjustment:
    return StoredAdjustment(amount=Fraction(str(amount)), **values)


def cut_of(stage: int, **values: Any) -> Cut:
    replaced = {each["player_id"]: each["replaces_id"] for each in values.pop("substitutions", ())}
    return Cut(stage, replaced=replaced, **values)


def _roll_off(stage: int, player_ids: Sequence[str]) -> competition.RollOff:
    return competition.RollOff(stage, player_ids)


class _Authored:
    by = fields.Id("One of the archive's `authors`.", "k", required=True)
    created_at = _moment(required=True)


class ArchivedTournamentSchema(NewTournamentSchema):
    """The settings of a new tournament, and what has become of it."""

    date = fields.Date(required=True)
    state = fields.Choice("It is restored in this state.", ("open", "closed"), required=True)
    demo = fields.Boolean("Whether its players and games are invented.", load_default=False)
    created_at = _moment(required=True)

    @post_load
    def _build(self, values: dict[str, Any], **_: Any) -> model.ArchivedTournament:
        outcome = {name: values.pop(name) for name in ("state", "demo", "created_at")}
        return model.ArchivedTournament(super()._build(values), **outcome)


class ArchivedRoundSchema(_Record):
    """A round that has its own layout or rule set. Null follows the tournament."""

    build = Override

    round = fields.Integer(within=_ROUNDS, required=True)
    layout = layout_field(load_default=None)
    rules = rules_field(load_default=None)


class ArchivedAuthorSchema(_Record):
    """Who made changes: names only, never a secret."""

    build = model.ArchivedAuthor

    id = fields.Id(kind="k", required=True)
    account = fields.Name(example="Aarhus Dice Club", required=True)
    key = fields.Name("Null for the command line.", "Front desk", load_default=None)


class ArchivedPlayerSchema(_Record):
    build = model.ArchivedPlayer

    id = fields.Id(required=True)
    name = fields.Name("Null for a player who was erased.", required=True, allow_none=True)
    public_name = fields.Name(example="Ana K.", load_default=None)
    former_names = fields.List(
        fields.Name(example="Anna"),
        "From renamings and merges. They may stand in reasons, where erasing must find them.",
        length=(0, limits.ARCHIVE_RECORDS),
    )


class ArchivedEntrantSchema(_FrequentRecord):
    build = _entry

    player_id = fields.Id(required=True)
    number = fields.Integer(within=(1, limits.ENTRANT_NUMBER), required=True)
    first_round = fields.Integer(within=_ROUNDS, load_default=1)
    sits_out = fields.List(Number(within=_ROUNDS), length=(0, limits.ROUNDS))
    withdrawn_after = fields.Integer(within=(0, limits.ROUNDS), load_default=None)
    disqualified = fields.Boolean(load_default=False)
    on_the_spot = fields.Boolean("Entered only by being named in a result.", load_default=False)
    disqualified_in = fields.Integer("The round, if known.", within=_ROUNDS, load_default=None)
    category = fields.Name(example="Youth", load_default=None)
    fixed_table = fields.Integer(within=(1, limits.TABLES), load_default=None)


class ArchivedSeatingSchema(_FrequentRecord):
    build = _seating

    round = fields.Integer(within=_ROUNDS, required=True)
    method = fields.Choice("How it came about.", (*METHODS, "snake"), required=True)
    seed = fields.Integer(within=(0, LARGEST_SEED), load_default=None)
    tables = fields.List(
        by_seat(fields.Id(), "A table's players, by seat."),
        "From table 1.",
        length=(1, limits.TABLES),
        required=True,
    )
    created_at = _moment(required=True)


class ArchivedDisputeSchema(_Authored, SubmissionFields, _FrequentRecord):
    """What contradicted a version. The `player_id` `unknown` is a name that was never stored."""

    build = _dispute

    class Meta:
        exclude = ("round", "table", "ruling")

    id = fields.Id(kind="d", required=True)
    dismissed_at = _moment(load_default=None)


class ArchivedVersionSchema(_Authored, SubmissionFields, _FrequentRecord):
    """A result as it was posted, with ids for names. It has no scores: restoring judges it."""

    build = _version

    round = Number(within=(1, limits.LADDER_GAMES), required=True)
    table = Number(within=(1, limits.TABLES), required=True)
    layout = layout_field(required=True)
    rules = rules_field(required=True)
    played_at = _moment("Only in a ladder.", optional=True)
    void = fields.Boolean(load_default=False)
    reason = fields.Text("Needed by every version but the first.", load_default=None)
    confirmed_at = _moment(load_default=None)
    disputes = list_of(ArchivedDisputeSchema)


class ArchivedResultSchema(_FrequentRecord):
    build = model.ArchivedResult

    id = fields.Id(kind="r", required=True)
    source = fields.Text("What another program calls it.", longest=100, load_default=None)
    versions = fields.List(
        fields.Nested(ArchivedVersionSchema),
        "Oldest first. The last one counts.",
        length=(1, limits.ARCHIVE_RECORDS),
        required=True,
    )


class ArchivedAdjustmentSchema(_FrequentRecord):
    build = _adjustment

    id = fields.Id(kind="j", required=True)
    player_id = fields.Id(required=True)
    amount = fields.Points(example=-2, bounded=True, required=True)
    round = fields.Integer(within=_ROUNDS, load_default=None)
    reason = fields.Text(example="Late to the table", required=True)
    created_at = _moment(required=True)


class ArchivedScoringSchema(ScoringFields, _Record):
    build = ScoringSettings

    scoring = fields.Choice("What ranks the players.", competition.METHODS, required=True)


class ArchivedSubstitutionSchema(_FrequentRecord):
    player_id = fields.Id("The substitute.", required=True)
    replaces_id = fields.Id("Who made the cut with their seed.", required=True)


class ArchivedCutSchema(_FrequentRecord):
    first_round = fields.Integer(example=5, within=(2, limits.ROUNDS), required=True)
    rounds_before = fields.Integer(
        "Undoing it goes back to this.", within=_ROUNDS, load_default=None
    )
    player_ids = _players("Best seed first.")
    created_at = _moment(required=True)
    method = fields.Choice("How the players were chosen.", CUT_METHODS, load_default=CUT_METHODS[0])
    ties = fields.Choice("What parts level players in its stage.", TIES, load_default=TIES[0])
    scoring = fields.Nested(ArchivedScoringSchema, "Its stage's own.")
    scoring_before = fields.Nested(ArchivedScoringSchema, "Pinned for the stage that it ended.")
    substitutions = fields.List(
        fields.Nested(ArchivedSubstitutionSchema), length=(0, limits.ENTRANTS)
    )


class ArchivedRollOffSchema(_FrequentRecord):
    build = _roll_off

    stage = fields.Integer("How many cuts came before.", within=(0, limits.ROUNDS), required=True)
    player_ids = _players("Winner first.")


class ArchivedAuditEntrySchema(_Authored, _FrequentRecord):
    build = model.ArchivedAuditEntry

    action = fields.Text(example="result_corrected", longest=64, required=True)
    # A cut by hand that overrides missing results joins two reasons.
    reason = fields.Text(longest=2 * limits.REASON_LENGTH + len("; "), load_default=None)
    details = plain.Dict(
        **fields.described("As in the audit log.", {}, validate=_plain_facts, required=True)
    )
