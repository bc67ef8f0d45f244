"""A BG Stats export's plays, each as a round of its own."""

from collections.abc import Sequence

from qwixx.spreadsheets import formats
from qwixx.spreadsheets.imports.tables import Poster, TableOutcome
from qwixx.tournaments.results.model import ResultVersion

_REMEDY = "Mend the play in BG Stats, or have it ignored for statistics there."


def post_all(poster: Poster, plays: Sequence[formats.Play]) -> None:
    """Post the plays that are new after the last round in use, in the order of their dates."""
    snapshot, report = poster.draft.snapshot, poster.report
    known = {snapshot.sources.get(result.result_id): result for result in snapshot.results}
    tournament, last = snapshot.tournament, snapshot.last_round_in_use
    new = [play for play in plays if _source(play) not in known]
    room = max(0, tournament.last_round - last)
    if len(new) > room:
        message = (
            f"Each play takes a round. The file has {len(new):,} new plays, but the tournament has"
            f" room for {room:,}. Give it more rounds, or export fewer plays, such as one year's."
        )
        report.refuse("too_many_rounds", message, new[room].place)
        return
    for play in plays:
        if report.is_hopeless:
            return
        before = len(report.problems)
        if stored := known.get(_source(play)):
            _compare(poster, play, stored)
        else:
            last += 1
            _add(poster, play, last)
        report.problems[before:] = [_dated(play, each) for each in report.problems[before:]]


def _source(play: formats.Play) -> str:
    return f"bgstats:{play.uuid}"


def _add(poster: Poster, play: formats.Play, round_: int) -> None:
    table = formats.FileTable(round_, 1, play.seats)
    ids = [None] * len(play.seats)
    if outcome := poster.post(table, ids, _source(play)):
        poster.note(table, outcome)


def _compare(poster: Poster, play: formats.Play, stored: ResultVersion) -> None:
    table = formats.FileTable(stored.round, stored.table_number, play.seats)
    # What the organizer has corrected or voided stays so, whatever later exports say.
    if stored.version > 1:
        poster.note(table, TableOutcome(stored))
    elif outcome := poster.post(table, [None] * len(play.seats), _source(play)):
        poster.note(table, TableOutcome(stored) if _only_renamed(play, outcome) else outcome)


def _only_renamed(play: formats.Play, outcome: TableOutcome) -> bool:
    """Tell whether the play has the stored scores, under a name that nobody here has now."""
    same_totals = [getattr(seat.sheet, "total", None) for seat in play.seats] == [
        score.total for score in outcome.result.verdict.scores
    ]
    return same_totals and all(
        each.subject == "players" and isinstance(each.posted, list) and None in each.posted
        for each in outcome.differences
    )


def _dated(play: formats.Play, problem: formats.FileProblem) -> formats.FileProblem:
    """Add the play's date to a problem, as nobody finds a play in the app by its place."""
    remedy = "" if problem.code == "result_conflict" else f" {_REMEDY}"
    message = f"The play of {play.played_at:%Y-%m-%d %H:%M}: {problem.message}{remedy}"
    return formats.FileProblem(problem.code, message, problem.place)
