"""How a ladder's games differ from the tables of a round.

Each is stored as table 1 of a round of its own, numbered as it arrives. So it is judged, corrected
and ranked like any result, and never meets another at its table.
"""

import datetime as dt
from dataclasses import replace

from qwixx import limits
from qwixx.database.tables.base import now
from qwixx.languages import gettext, number
from qwixx.problems import InvalidRequest, LimitReached
from qwixx.tournaments.model import TournamentSettings
from qwixx.tournaments.results.model import UNNUMBERED, ResultVersion, Submission
from qwixx.tournaments.rounds.model import RoundRules

# Room for a clock that is wrong, or set to another zone.
_MOST_AHEAD = dt.timedelta(days=1)


def rules_for(ladder: TournamentSettings, game: Submission) -> RoundRules:
    """Find the layout and rule set of a game: its own, or else the ladder's."""
    return RoundRules(game.layout or ladder.layout, game.rules or ladder.rules)


def check_new(game: Submission) -> None:
    """Refuse a new game that has a round or a table, or that has not been played yet."""
    for field, sent in (("round", game.round), ("table", game.table)):
        if sent != UNNUMBERED:
            raise InvalidRequest.at(
                field, gettext("A ladder numbers its games itself. Leave this out.")
            )
    check_played(game)


def numbered(game: Submission, last_number: int) -> Submission:
    """Give a new game its number and, unless it has one, the present as its time of play."""
    if last_number >= limits.LADDER_GAMES:
        raise LimitReached(
            gettext(
                "A ladder takes at most %(most)s games. Start a new one.",
                most=number(limits.LADDER_GAMES),
            )
        )
    return replace(game, round=last_number + 1, table=1, played_at=game.played_at or now())


def as_correction(game: Submission, of: ResultVersion) -> Submission:
    """Complete a correction with the number, time, layout and rule set that it leaves out."""
    for field, sent, own in (("round", game.round, of.round), ("table", game.table, 1)):
        if sent not in (UNNUMBERED, own):
            raise InvalidRequest.at(
                field, gettext("A ladder's game keeps its number. Leave this out.")
            )
    check_played(game)
    # Answers give whole seconds, and an echo of one must not move the game among that second's.
    is_moved = game.played_at and game.played_at != (of.played_at or now()).replace(microsecond=0)
    return replace(
        game,
        round=of.round,
        table=1,
        played_at=game.played_at if is_moved else of.played_at,
        layout=game.layout or of.layout,
        rules=game.rules or of.rules,
    )


def as_second_entry(game: Submission, of: ResultVersion | None) -> Submission:
    """Put a game in the place of the stored one that it names, so that the two are compared."""
    if of is None:
        raise InvalidRequest.at("result_id", gettext("This ladder has no such game."))
    if of.void:
        raise InvalidRequest.at(
            "result_id", gettext("Game %(game)s is void. Enter it as a new game.", game=of.round)
        )
    for field, sent, own in (("layout", game.layout, of.layout), ("rules", game.rules, of.rules)):
        if sent not in (None, own):
            detail = gettext(
                "Must be %(value)s, as for game %(game)s. The organizer can correct that.",
                value=own,
                game=of.round,
            )
            raise InvalidRequest.at(field, detail)
    return as_correction(game, of)


def check_played(game: Submission) -> None:
    """Refuse a game from the future, which would be rated again after each game until then."""
    if game.played_at and game.played_at > now() + _MOST_AHEAD:
        raise InvalidRequest.at("played_at", gettext("Must not be in the future."))
