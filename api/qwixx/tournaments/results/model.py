"""Results: as they are submitted, judged, stored and disputed."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from qwixx.accounts.audit.model import Authored
from qwixx.accounts.model import Caller
from qwixx.players.display_names import DisplayName
from qwixx.players.model import PlayerRef
from qwixx.problems import FieldPath
from qwixx.rules import Ending, FinalSheet, Game, Reachability, Repair, Score, Sheet
from qwixx.tournaments.rounds.model import RoundRules

UNNUMBERED = 0


@dataclass(frozen=True, slots=True)
class Submission:
    """One table's outcome, not yet judged. `evidence` is in the order of `players`.

    A ladder's game comes with its `round` and `table` UNNUMBERED, and may have the last five.
    With a `result_id` it is no new game, but a second entry of that one. A `client_id` is
    what its sender calls a new game.
    """

    round: int
    table: int
    players: Sequence[PlayerRef]
    evidence: Sequence[FinalSheet] | Game
    ended_early: bool = False
    ruling: str | None = None
    played_at: dt.datetime | None = None
    layout: str | None = None
    rules: str | None = None
    result_id: str | None = None
    client_id: str | None = None


class ResultFinding(NamedTuple):
    """A finding of the rules, or one of the warnings that only a result can get."""

    code: str
    message: str
    pointer: str
    details: Mapping[str, object]


@dataclass(frozen=True, slots=True)
class TableEvidence:
    """What a table handed in, by seat and with no name in it.

    The sheets have every row, in order. With a game's log, they are those that it ends in.
    """

    sheets: tuple[FinalSheet, ...]
    game: Game | None
    ended_early: bool

    @property
    def totals_checked(self) -> bool:
        """Whether every score is computed from its sheet, and compared with the player's own total.

        That comparison finds a cross that was left out in copying, which the rules seldom do.
        """
        return all(
            "total" in (sheet.claimed or {}) and (isinstance(sheet, Sheet) or sheet.total is None)
            for sheet in self.sheets
        )


@dataclass(frozen=True, slots=True)
class ResultVerdict:
    """What the referee made of a table's evidence, by seat."""

    scores: tuple[Score, ...]
    places: tuple[int, ...]
    ended_by: tuple[Ending, ...]
    reachability: Reachability
    violations: tuple[ResultFinding, ...]
    warnings: tuple[ResultFinding, ...]


@dataclass(frozen=True, slots=True)
class JudgedEvidence:
    evidence: TableEvidence
    verdict: ResultVerdict
    # Why not even a ruling could accept it.
    unscored: str | None = None
    repairs: tuple[Repair, ...] = ()


@dataclass(frozen=True, slots=True)
class JudgedSubmission:
    """A submission with its verdict, which holds for as long as the round has these rules.

    `revision`, if known, is the tournament's from just before the rules were read.
    """

    submission: Submission
    round_rules: RoundRules
    judged: JudgedEvidence
    revision: int | None = None


class Surroundings(NamedTuple):
    """Who is seated at a table, whether it has a result, and whether a cut follows its round."""

    seated: Sequence[str]
    has_result: bool
    precedes_cut: bool


@dataclass(frozen=True)
class ResultContent:
    """One table's judged game. The evidence and the verdict are in the order of `player_ids`."""

    round: int
    table_number: int
    layout: str
    rules: str
    player_ids: Sequence[str]
    evidence: TableEvidence
    verdict: ResultVerdict
    ruling: str | None
    # Only a ladder's games have one.
    played_at: dt.datetime | None

    @property
    def warning_codes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(warning.code for warning in self.verdict.warnings))


@dataclass(frozen=True, slots=True)
class NewVersion:
    """A version of a result, to be stored. Every one but the first has a `reason`."""

    content: ResultContent
    author: Caller
    created_at: dt.datetime
    reason: str | None = None
    void: bool = False
    confirmed_at: dt.datetime | None = None


@dataclass(frozen=True, slots=True)
class NewResult:
    """A result to be stored, with its versions, oldest first. `source` names an imported game."""

    id: str
    source: str | None
    history: Sequence[NewVersion]


@dataclass(frozen=True)
class ResultVersion(ResultContent):
    """A result as it stood after one change."""

    result_id: str
    tournament_id: str
    version: int
    void: bool
    reason: str | None
    confirmed_at: dt.datetime | None
    by: Authored


@dataclass(frozen=True, slots=True)
class Difference:
    """One point on which a posted result contradicts the stored one. `field` is in the posted."""

    field: FieldPath
    player_id: str | None
    subject: str
    row: str | None
    stored: object
    posted: object


@dataclass(frozen=True)
class Contradiction:
    """A different result for a table that has one. A player whose name was new has no id."""

    player_ids: Sequence[str | None]
    evidence: TableEvidence
    differences: Sequence[Difference]


@dataclass(frozen=True)
class Dispute(Contradiction):
    """A contradiction that is kept for the organizer, with the version that it is against."""

    id: str
    result_id: str
    version: int
    round: int
    table_number: int
    status: str
    by: Authored


@dataclass(frozen=True, slots=True)
class ResultView:
    """A result with the names, the ruling and the warnings that one reader gets."""

    result: ResultVersion
    players: Sequence[DisplayName]


@dataclass(frozen=True, slots=True)
class DisputeView:
    dispute: Dispute
    players: Sequence[DisplayName | None]
