"""Reads, in a few queries, all that an import needs to know of the tournament that it goes into."""

import datetime as dt
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from qwixx import names
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.players import queries as player_queries
from qwixx.players.model import Player
from qwixx.spreadsheets.formats import Entrants, Plays, Results
from qwixx.spreadsheets.imports import play_times
from qwixx.tournaments.appearances import queries as appearance_queries
from qwixx.tournaments.appearances.model import Appearances
from qwixx.tournaments.cuts import queries as cut_queries
from qwixx.tournaments.cuts.model import Cut
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.entrants.model import Entrant
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results.model import ResultVersion
from qwixx.tournaments.results.queries import results as result_queries
from qwixx.tournaments.rounds import queries as round_queries
from qwixx.tournaments.rounds import service as rounds
from qwixx.tournaments.rounds.model import Override
from qwixx.tournaments.seating import queries as seating_queries
from qwixx.tournaments.seating.model import Tables

FileContent = Results | Entrants | Plays
SPREADSHEET_SOURCE = "spreadsheet:"


@dataclass(frozen=True, slots=True)
class People:
    """The entrants, and by match key the organizer's players who have one of the file's names."""

    entrants: Sequence[Entrant]
    named: Mapping[str, list[Player]]


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A tournament at one moment, with the seatings and results of the rounds that a file has."""

    tournament: Tournament
    overrides: Mapping[int, Override]
    people: People
    # Of the players who may be mistaken for another, as the file's sender may see them.
    appearances: Mapping[str, Appearances]
    cuts: Sequence[Cut]
    seatings: Mapping[int, Tables]
    results: Sequence[ResultVersion]
    # The players of those results, by the ids that the results hold.
    players: Mapping[str, Player]
    # What another program calls a result, by the result's id.
    sources: Mapping[str, str]
    last_round_in_use: int


def take(db: Connection, caller: Caller, tournament: Tournament, content: FileContent) -> Snapshot:
    id_ = tournament.id
    sources = result_queries.sources(db, id_)
    wanted: Collection[int] = ()
    if tournament.is_ladder:
        last = result_queries.last_round(db, id_)
        results = _ladder_games(db, tournament, content, sources)
    else:
        last = rounds.last_in_use(db, tournament, with_void=True)
        wanted = _rounds_touched(content, last)
        results = result_queries.in_rounds(db, id_, wanted)
    seatings: dict[int, Tables] = {}
    for round_ in seating_queries.table_counts(db, id_).keys() & wanted:
        seatings |= seating_queries.by_round(db, id_, round_)
    players: dict[str, Player] = {}
    for some in player_queries.in_batches({p for result in results for p in result.player_ids}):
        players |= player_queries.by_id(db, some)
    known = people(db, tournament, content)
    return Snapshot(
        tournament=tournament,
        overrides=round_queries.overrides(db, id_),
        people=known,
        appearances=appearance_queries.of(db, caller, _namesakes(content, known), besides=id_),
        cuts=cut_queries.cuts_of(db, id_),
        seatings=seatings,
        results=results,
        players=players,
        sources=sources,
        last_round_in_use=last,
    )


def people(db: Connection, tournament: Tournament, content: FileContent) -> People:
    named = player_queries.all_named(db, tournament.account_id, _names(content))
    return People(entrant_queries.every(db, tournament.id), named)


def source_prefix(day: dt.date | None) -> str:
    """Give the start of the source of each ladder's game that a spreadsheet has for this day."""
    return f"{SPREADSHEET_SOURCE}{day or 'undated'}:"


def _ladder_games(
    db: Connection, ladder: Tournament, content: FileContent, sources: Mapping[str, str]
) -> list[ResultVersion]:
    """Read the games that the file may hold: by where they came from, and by their days."""
    found: dict[str, ResultVersion] = {}
    ids: list[str] = []
    if isinstance(content, Plays):
        ids = [id_ for id_, source in sources.items() if source.startswith("bgstats:")]
    elif isinstance(content, Results):
        days = {play_times.day_of(ladder, table.played_at) for table in content.tables}
        prefixes = set(map(source_prefix, days))
        ids = [id_ for id_, source in sources.items() if f"{source.rsplit(':', 2)[0]}:" in prefixes]
        if dated := sorted(filter(None, days)):
            span = play_times.span_of(ladder, dated[0], dated[-1])
            found = {r.result_id: r for r in result_queries.played_within(db, ladder.id, *span)}
    others = [id_ for id_ in ids if id_ not in found]
    for some in player_queries.in_batches(others):
        found |= {result.result_id: result for result in result_queries.latest_of(db, some)}
    return list(found.values())


def _rounds_touched(content: FileContent, last_in_use: int) -> Collection[int]:
    if isinstance(content, Results):
        return {table.round for table in content.tables}
    # A play that is known may be in any round.
    return range(1, last_in_use + 1) if isinstance(content, Plays) else ()


def _names(content: FileContent) -> set[str]:
    return {name for name, _ in _bearers(content)}


def _namesakes(content: FileContent, known: People) -> list[str]:
    """Find the players who share their name with another player, or with two people of the file."""
    in_file = Counter(names.match_key(name) for name, _ in _bearers(content))
    shared = (found for key, found in known.named.items() if len(found) > 1 or in_file[key] > 1)
    return [player.id for found in shared for player in found]


def _bearers(content: FileContent) -> set[tuple[str, object]]:
    """List the file's people, each as a name and whatever else the file tells them apart by."""
    if isinstance(content, Entrants):
        return {(row.name, row.place.row) for row in content.entrants}
    if isinstance(content, Plays):
        pairs = (zip(play.seats, play.people, strict=True) for play in content.plays)
        return {(seat.player, person) for pair in pairs for seat, person in pair}
    return {(seat.player, seat.number) for table in content.tables for seat in table.seats}
