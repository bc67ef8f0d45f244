"""Standings, always computed from the current results."""

from collections.abc import Iterable, Sequence

from qwixx import competition, limits, names
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.paging import Page, Window
from qwixx.players import display_names
from qwixx.tournaments.adjustments import queries as adjustment_queries
from qwixx.tournaments.cuts import queries as cut_queries
from qwixx.tournaments.cuts import stages
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.entrants.model import Entrant
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results.queries import scores as score_queries
from qwixx.tournaments.standings import history, queries, round_by_round
from qwixx.tournaments.standings.model import StandingRow


def event(db: Connection, tournament: Tournament, field: Sequence[Entrant]) -> competition.Event:
    """Read everything that the tournament's ranking rests on. `field` is all its entrants."""
    has_cuts, has_adjustments, has_roll_offs = queries.has_extras(db, tournament.id)
    cuts = cut_queries.cuts_of(db, tournament.id) if has_cuts else []
    adjustments = adjustment_queries.every(db, tournament.id) if has_adjustments else []
    opening, *later = (each.ranking() for each in stages.scorings(tournament, cuts))
    return competition.Event(
        players=[entrant.player_id for entrant in field],
        results=score_queries.games(db, tournament.id),
        scoring=opening,
        disqualified={entrant.player_id for entrant in field if entrant.disqualified},
        adjustments=[
            competition.Adjustment(each.player_id, each.amount, each.round) for each in adjustments
        ],
        stages=[
            competition.Stage(cut.first_round, cut.player_ids, scoring, cut.ties == "roll-off")
            for cut, scoring in zip(cuts, later, strict=True)
        ],
        roll_offs=cut_queries.roll_offs_of(db, tournament.id) if has_roll_offs else [],
    )


class Standings:
    """A ranked field, as one reader sees it. Only the rows that are asked for are built."""

    def __init__(
        self,
        db: Connection,
        reader: Caller,
        tournament: Tournament,
        after_round: int | None = None,
        category: str | None = None,
    ) -> None:
        self._db, self._reader, self._tournament = db, reader, tournament
        self._after_round = after_round
        self.field = entrant_queries.by_id(db, tournament.id)
        self.event = event(db, tournament, list(self.field.values()))
        if after_round:
            self.event = history.with_dates(self.event, self.field.values())
        among = self._members(category) if category else None
        self.ranked = competition.standings(self.event, after_round=after_round, among=among)

    @property
    def categories(self) -> dict[str, str]:
        """The entrants' categories in alphabetical order, each by the key of all its spellings."""
        spellings = sorted({each.category for each in self.field.values() if each.category})
        return dict(sorted({names.match_key(each): each for each in reversed(spellings)}.items()))

    def _members(self, category: str) -> set[str]:
        key = names.match_key(category)
        return {
            e.id for e in self.field.values() if e.category and names.match_key(e.category) == key
        }

    @property
    def has_begun(self) -> bool:
        """Whether any game or adjustment counts yet."""
        return any(map(self.stage_has_begun, range(len(self.event.stages) + 1)))

    def stage_has_begun(self, stage: int) -> bool:
        ledgers = self.ranked[0].ledgers if self.ranked else ()
        return stage < len(ledgers) and not ledgers[stage].is_empty

    def row_of(self, player_id: str, last_games: int) -> StandingRow | None:
        positions = [n for n, each in enumerate(self.ranked) if each.player == player_id]
        return next(iter(self.rows(positions, last_games)), None)

    def page(self, window: Window, last_games: int | None = None) -> Page[StandingRow]:
        page = window.slice(range(len(self.ranked)))
        return Page(self.rows(page.items, last_games), page.next)

    def rows(self, positions: Iterable[int], last_games: int | None = None) -> list[StandingRow]:
        """Build these rows, counting from 0.

        Each lists every round that has begun or, given `last_games`, only that many of the player's
        own games, which costs nothing for the rounds that they missed. A ladder's rows list only
        the player's own games in either case.
        """
        own_games = limits.LADDER_GAMES if last_games is None else last_games
        begun = None
        if last_games is None and not self._tournament.is_ladder:
            begun = round_by_round.read(self._db, self._tournament, self.event, self._after_round)

        def row(position: int) -> StandingRow:
            standing = self.ranked[position]
            above = self.ranked[position - 1] if position else None
            entrant = self.field[standing.player]
            status = entrant.status
            if self._after_round:
                status = entrant.status_after(self._after_round, is_ranked=bool(standing.rank))
            return StandingRow(
                rank=standing.rank,
                tied=standing.tied,
                player=display_names.within(self._tournament, self._reader, entrant),
                number=entrant.number,
                status=status,
                category=entrant.category,
                stage=standing.stage,
                tally=standing.tally,
                decided_by=standing.decided_by,
                standing=standing,
                above=above,
                results=begun.of(standing, entrant) if begun else standing.last_results(own_games),
            )

        return [row(position) for position in positions]
