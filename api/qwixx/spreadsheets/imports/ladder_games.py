"""Posts a spreadsheet's games into a ladder, and recognizes those that are there already.

A ladder's game has no round and table to be known by. It is known by its day, players and totals.
"""

import datetime as dt
import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from qwixx import names
from qwixx.languages import gettext
from qwixx.rules import LAYOUTS
from qwixx.spreadsheets import formats
from qwixx.spreadsheets.imports import play_times, snapshot
from qwixx.spreadsheets.imports.draft import Draft
from qwixx.spreadsheets.imports.tables import Poster, SeatIds, TableOutcome
from qwixx.tournaments.results.model import ResultVersion


class _Outline(NamedTuple):
    """What a game is recognized by. A player who is not known here has the id ""."""

    day: dt.date | None
    totals: tuple[tuple[str, int], ...]

    def likenesses(self) -> list[object]:
        """List what stays the same when a score is changed, and when a name is."""
        players, totals = zip(*self.totals, strict=True)
        return [(self.day, players), (self.day, tuple(sorted(totals)))]


@dataclass(slots=True)
class _Game:
    """A game of the file, and the stored result that is the same game, if any."""

    table: formats.FileTable
    ids: SeatIds
    source: str
    outline: _Outline
    stored: ResultVersion | None = None


def post_all(poster: Poster, tables: Sequence[tuple[formats.FileTable, SeatIds]]) -> None:
    """Post the games that are new after the ladder's last, in the order of their days."""
    draft, report = poster.draft, poster.report
    games = list(_games(draft, tables))
    games.sort(key=lambda game: game.outline.day or dt.date.max)
    lookalikes = _by_likeness(draft, _recognize(draft, games))
    was_imported = any(game.stored for game in games)
    last = draft.snapshot.last_round_in_use
    for game in games:
        if report.is_hopeless:
            return
        if game.stored:
            _compare(poster, game, game.stored)
            continue
        last += 1
        table = replace(game.table, round=last, table=1)
        if outcome := poster.post(table, game.ids, game.source):
            poster.note(table, outcome)
        if similar := next(filter(None, map(lookalikes.get, game.outline.likenesses())), None):
            _report_lookalike(poster, game, similar, was_imported)
    if undated := [game for game in games if not (game.stored or game.outline.day)]:
        message = gettext(
            'Games without a date count as played now. Give theirs in a column "%(heading)s".',
            heading="Date",
        )
        place = undated[0].table.seats[0].place
        report.warnings.append(formats.FileProblem("undated_games", message, place))


def _games(draft: Draft, tables: Sequence[tuple[formats.FileTable, SeatIds]]) -> Iterator[_Game]:
    ladder = draft.snapshot.tournament
    equals: Counter[str] = Counter()
    for table, ids in tables:
        layout = LAYOUTS.get(table.layout or ladder.layout)
        totals = [formats.total_of(seat.sheet, layout) or 0 for seat in table.seats]
        spellings = [names.match_key(seat.player) for seat in table.seats]
        facts = (str(table.played_at), sorted(zip(spellings, totals, strict=True)))
        day = play_times.day_of(ladder, table.played_at)
        stem = snapshot.source_prefix(day) + hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
        equals[stem] += 1
        players = [id_ or _id_of(draft, s.player) for s, id_ in zip(table.seats, ids, strict=True)]
        outline = _Outline(day, tuple(sorted(zip(players, totals, strict=True))))
        yield _Game(table, ids, f"{stem}:{equals[stem]}", outline)


def _id_of(draft: Draft, name: str) -> str:
    entered = [entrant.player_id for entrant in draft.entry_list.matching((), [name])]
    found = entered or [player.id for player in draft.entry_list.players_named(name)]
    return found[0] if len(found) == 1 else ""


def _outline(draft: Draft, result: ResultVersion) -> _Outline:
    source = draft.snapshot.sources.get(result.result_id, "")
    is_dated = not source.startswith(snapshot.source_prefix(None))
    totals = (score.total for score in result.verdict.scores)
    return _Outline(
        draft.snapshot.tournament.day_of(result.played_at) if is_dated else None,
        tuple(sorted(zip(draft.players_of(result), totals, strict=True))),
    )


def _recognize(draft: Draft, games: Sequence[_Game]) -> list[ResultVersion]:
    """Give each game its stored result, and return the current results that are no game's.

    The source finds a game that was imported, whatever became of it since. The outline finds one
    that was posted, or was corrected both here and in the file.
    """
    found, ladder = draft.snapshot, draft.snapshot.tournament
    by_source = {game.source: game for game in games}
    others: dict[_Outline, list[ResultVersion]] = defaultdict(list)
    for result in sorted(found.results, key=lambda result: result.round):
        if game := by_source.get(found.sources.get(result.result_id, "")):
            game.stored = result
        elif not result.void:
            others[_outline(draft, result)].append(result)
    for game in games:
        for result in () if game.stored else others[game.outline]:
            if play_times.agrees(ladder, game.table.played_at, result.played_at):
                game.stored = result
                others[game.outline].remove(result)
                break
    return [result for results in others.values() for result in results]


def _by_likeness(draft: Draft, results: Sequence[ResultVersion]) -> dict[object, ResultVersion]:
    """Index those of these results that came from a spreadsheet."""
    sources = draft.snapshot.sources
    return {
        likeness: result
        for result in results
        if sources.get(result.result_id, "").startswith(snapshot.SPREADSHEET_SOURCE)
        for likeness in _outline(draft, result).likenesses()
    }


def _compare(poster: Poster, game: _Game, stored: ResultVersion) -> None:
    table = replace(game.table, round=stored.round, table=1)
    # What the organizer has corrected or voided stays so, whatever the file says.
    if stored.version > 1:
        poster.note(table, TableOutcome(stored))
    elif table.layout not in (None, stored.layout):
        message = gettext(
            "This is game %(game)s of the ladder, which is stored as %(stored_layout)s, not "
            "%(file_layout)s. Mend the file, or correct the result.",
            game=stored.round,
            stored_layout=stored.layout,
            file_layout=table.layout,
        )
        poster.report.refuse("result_conflict", message, table.seats[0].locate("/layout"))
    else:
        table = replace(table, layout=stored.layout, rules=stored.rules)
        if outcome := poster.post(table, game.ids, game.source):
            # The names were the same when it was imported, so somebody was renamed or erased.
            found = [each for each in outcome.differences if each.subject != "players"]
            poster.note(table, replace(outcome, differences=found))


def _report_lookalike(
    poster: Poster, game: _Game, similar: ResultVersion, was_imported: bool
) -> None:
    """Report a new game that may be an imported one, changed in the file since."""
    place = game.table.seats[0].place
    seen = gettext(
        "Game %(game)s of the ladder is missing from this file, and has the same day and the same"
        " players or totals as this one.",
        game=similar.round,
    )
    if was_imported:
        remedy = gettext(
            "If they are one game, correct that result. If not, import this game in a file of its"
            " own."
        )
        poster.report.refuse("result_conflict", f"{seen} {remedy}", place)
    elif game.outline.day:
        remedy = gettext("If they are one game, correct that result instead of adding this.")
        warning = formats.FileProblem("similar_game", f"{seen} {remedy}", place)
        poster.report.warnings.append(warning)
