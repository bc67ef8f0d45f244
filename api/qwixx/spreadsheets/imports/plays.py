"""A BG Stats export's plays, each as a ladder's game or as a round of its own."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import replace

from qwixx import languages
from qwixx.languages import gettext, ngettext, pgettext
from qwixx.rules import LAYOUTS
from qwixx.spreadsheets.formats import (
    FileError,
    FileProblem,
    FileTable,
    LeftOutPlay,
    Play,
    Plays,
    layout_names,
)
from qwixx.spreadsheets.formats.dates import YEARS
from qwixx.spreadsheets.formats.problems import quoted
from qwixx.spreadsheets.imports import play_times
from qwixx.spreadsheets.imports.play_namesakes import Namesakes
from qwixx.spreadsheets.imports.report import Report
from qwixx.spreadsheets.imports.snapshot import Snapshot
from qwixx.spreadsheets.imports.tables import Poster, TableOutcome
from qwixx.tournaments.model import OTHER_LAYOUT, Tournament
from qwixx.tournaments.results.model import ResultVersion
from qwixx.tournaments.rounds import service as rounds

_SOURCE = "bgstats:"
# Release 1.0.0 knew only these, and took a play on any of the rest into a round on `other`.
_NEVER_OTHER = ("classic", "mixx-a", "mixx-b", "big-points", "longo")


def post_all(poster: Poster, export: Plays) -> None:
    """Post the plays that are new after the last round in use, in the order of their dates."""
    snapshot, report = poster.draft.snapshot, poster.report
    stored = {
        source.removeprefix(_SOURCE): result
        for result in snapshot.results
        if (source := snapshot.sources.get(result.result_id, "")).startswith(_SOURCE)
    }
    plays, misfits = _by_layout(snapshot, export.plays, stored)
    for each in (*export.left_out, *misfits):
        _report_left_out(report, each, stored.get(each.uuid))
    last = snapshot.last_round_in_use
    new = [play for play in plays if play.uuid not in stored]
    room = max(0, snapshot.tournament.last_round - last)
    if len(new) > room and not snapshot.tournament.is_ladder:
        message = ngettext(
            "Each play takes a round. The file has %(num)s new play, but the tournament has room "
            "for %(room)s. Give it more rounds, or import into a ladder.",
            "Each play takes a round. The file has %(num)s new plays, but the tournament has room"
            " for %(room)s. Give it more rounds, or import into a ladder.",
            len(new),
            num=languages.number(len(new)),
            room=languages.number(room),
        )
        report.refuse("too_many_rounds", message, new[room].place)
        return
    namesakes = Namesakes(poster, plays, stored)
    for play in plays:
        if report.is_hopeless:
            return
        before = len(report.problems)
        with report.refusing_at(play.place):
            if play.uuid in stored:
                _compare(poster, play, stored[play.uuid], namesakes)
            else:
                last += 1
                _add(poster, play, last, namesakes)
        report.problems[before:] = [_dated(play, each) for each in report.problems[before:]]


def _by_layout(
    snapshot: Snapshot, plays: Sequence[Play], stored: Mapping[str, ResultVersion]
) -> tuple[list[Play], list[LeftOutPlay]]:
    """Part the plays that have the layout of their round from those that have another."""
    fitting, misfits = [], []
    next_round = snapshot.last_round_in_use + 1
    for play in plays:
        result = stored.get(play.uuid)
        layout = result.layout if result else _layout_for(snapshot, play, next_round)
        if _fits(play, layout) or (result and result.version > 1):
            fitting.append(play)
            next_round += result is None
        else:
            misfits.append(_misfit(play, layout))
    return fitting, misfits


def _layout_for(snapshot: Snapshot, play: Play, round_: int) -> str:
    """Find the layout that a new play would be stored on: its round's, or in a ladder its own."""
    tournament = snapshot.tournament
    if tournament.is_ladder and (play.variant or not _fits(play, tournament.layout)):
        return play.layout or OTHER_LAYOUT
    return rounds.overridden(tournament, snapshot.overrides.get(round_)).layout


def _fits(play: Play, layout: str) -> bool:
    # The app has no entry for a home-made layout, so its plays are logged as plain Qwixx.
    may_be_other = not play.variant or play.layout not in _NEVER_OTHER
    return play.layout == layout or (layout == OTHER_LAYOUT and may_be_other)


def _misfit(play: Play, layout: str) -> LeftOutPlay:
    if play.variant:
        why = gettext(
            "It is logged as %(variant)s, and the layout here is %(layout)s.",
            variant=quoted(play.variant),
            layout=layout,
        )
    else:
        why = gettext(
            "It is logged as the base game, and the layout here is %(layout)s.", layout=layout
        )
    if layout in LAYOUTS:
        why += " " + gettext(
            'If it was played on that, give it the board "%(board)s" in the app.',
            board=LAYOUTS[layout].name,
        )
    reason = "expansion" if play.has_expansion else "other_layout"
    return LeftOutPlay(play.uuid, play.title, reason, why, play.place)


def _report_left_out(report: Report, play: LeftOutPlay, stored: ResultVersion | None) -> None:
    message = (
        pgettext(
            "play: The play of (time) with (players)", "%(play)s is left out.", play=play.title
        )
        + f" {play.why}"
    )
    if stored and stored.version == 1 and play.reason != "repeated":
        message += " " + gettext(
            "It was imported before, and counts in round %(round)s until it is corrected or "
            "voided.",
            round=stored.round,
        )
    report.left_out[play.reason] = report.left_out.get(play.reason, 0) + 1
    report.warnings.append(FileProblem(play.reason, message, play.place))


def _post(
    poster: Poster, play: Play, table: FileTable, ids: Sequence[str | None]
) -> TableOutcome | None:
    """Post a play. A player who is given by id goes by the name that they have here."""
    entrants = (poster.draft.entry_list.get(id_ or "") for id_ in ids)
    seats = tuple(
        replace(seat, player=entrant.name) if entrant else seat
        for seat, entrant in zip(table.seats, entrants, strict=True)
    )
    return poster.post(replace(table, seats=seats), ids, _SOURCE + play.uuid)


def _add(poster: Poster, play: Play, round_: int, namesakes: Namesakes) -> None:
    snapshot = poster.draft.snapshot
    layout = _layout_for(snapshot, play, round_)
    table = FileTable(
        round_, 1, play.seats, played_at=_time(snapshot.tournament, play), layout=layout
    )
    if outcome := _post(poster, play, table, namesakes.ids_for_new(play)):
        poster.note(table, outcome)
        _warn_of_other_winners(poster.report, play, outcome.result.verdict.places)
        if play.layout is None and snapshot.tournament.layout != OTHER_LAYOUT:
            message = pgettext(
                "play: The play of (time) with (players)",
                "%(play)s is logged as %(variant)s, which is no layout that is known. It counts "
                "as %(layout)s.",
                play=play.title,
                variant=quoted(play.variant),
                layout=OTHER_LAYOUT,
            )
            if ambiguity := layout_names.ambiguity(play.variant):
                message += " " + ambiguity
            poster.report.warnings.append(FileProblem("unknown_layout", message, play.place))


def _time(tournament: Tournament, play: Play) -> dt.datetime | None:
    """Give a play's time if the tournament keeps it, as only a ladder does."""
    if not tournament.is_ladder:
        return None
    if play.played_at.year not in YEARS:
        raise FileError(
            "invalid_play",
            gettext("Its year must be from %(first)s to %(last)s.", first=YEARS[0], last=YEARS[-1]),
        )
    return play.played_at


def _warn_of_other_winners(report: Report, play: Play, places: Sequence[int]) -> None:
    """Say so where the app's winners were picked by hand. Here the totals alone decide."""
    first = {seat for seat, place in enumerate(places) if place == 1}
    if not play.winners or play.winners == first:
        return
    there, here = (
        languages.listed(play.seats[seat].player for seat in sorted(seats))
        for seats in (play.winners, first)
    )
    if play.winners < first:
        message = pgettext(
            "play: The play of (time) with (players)",
            "%(play)s goes to %(app_winners)s in the app. Here it stays a tie between %(winners)s.",
            play=play.title,
            app_winners=there,
            winners=here,
        )
        report.warnings.append(FileProblem("tie_kept", message, play.place))
    else:
        message = pgettext(
            "play: The play of (time) with (players)",
            "%(play)s goes to %(app_winners)s in the app. Here it goes to %(winners)s, by the "
            "totals.",
            play=play.title,
            app_winners=there,
            winners=here,
        )
        report.warnings.append(FileProblem("winner_differs", message, play.place))


def _compare(poster: Poster, play: Play, stored: ResultVersion, namesakes: Namesakes) -> None:
    table = FileTable(
        stored.round, stored.table_number, play.seats, layout=stored.layout, rules=stored.rules
    )
    # What the organizer has corrected or voided stays so, whatever later exports say.
    if stored.version > 1:
        poster.note(table, TableOutcome(stored))
    elif outcome := _post(poster, play, table, namesakes.ids_for_stored(play, stored)):
        poster.note(table, TableOutcome(stored) if _only_renamed(play, outcome) else outcome)
        _warn_of_other_time(poster, play, stored)


def _warn_of_other_time(poster: Poster, play: Play, stored: ResultVersion) -> None:
    tournament = poster.draft.snapshot.tournament
    if not play_times.agrees(tournament, _time(tournament, play), stored.played_at):
        message = pgettext(
            "play: The play of (time) with (players)",
            "%(play)s is game %(game)s here, and keeps the time that it was imported with, on "
            "%(day)s. Correct the result to move it.",
            play=play.title,
            game=stored.round,
            day=languages.day(tournament.day_of(stored.played_at)),
        )
        poster.report.warnings.append(FileProblem("date_differs", message, play.place))


def _only_renamed(play: Play, outcome: TableOutcome) -> bool:
    """Tell whether the play has the stored scores, under a name that nobody here has now."""
    same_totals = [getattr(seat.sheet, "total", None) for seat in play.seats] == [
        score.total for score in outcome.result.verdict.scores
    ]
    return same_totals and all(
        each.subject == "players" and isinstance(each.posted, list) and None in each.posted
        for each in outcome.differences
    )


def _dated(play: Play, problem: FileProblem) -> FileProblem:
    """Add the play's date to a problem, as nobody finds a play in the app by its place."""
    when = languages.moment(play.played_at)
    message = gettext("The play of %(when)s: %(problem)s", when=when, problem=problem.message)
    if problem.code not in ("result_conflict", "limit_reached"):
        message += " " + gettext(
            "Mend the play in BG Stats, or have it ignored for statistics there."
        )
    return FileProblem(problem.code, message, problem.place)
