"""What a player sees who has given their name: their table, their rank and their results."""

from collections.abc import Sequence
from dataclasses import dataclass

from qwixx.database import Connection
from qwixx.languages import gettext
from qwixx.tournaments.entrants.model import Entrant
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.results.queries import scores as score_queries
from qwixx.tournaments.rounds import service as rounds
from qwixx.tournaments.rounds.progress import RoundsSoFar
from qwixx.tournaments.standings.model import StandingRow
from qwixx.tournaments.standings.service import Standings
from qwixx.web.pages.roster import Listed, Matches, Roster

LAST_GAMES = 12


@dataclass(frozen=True, slots=True)
class OwnView:
    """One player's view. `row` is None while the standings are hidden."""

    player: Listed
    news: str | None
    opponents: Sequence[Listed]
    row: StandingRow | None


def identify(roster: Roster, name: str | None, player_id: str | None) -> Matches | None:
    """Find the entrant who was chosen, or else those who have the name. None if nobody asked."""
    if player_id in roster.entrants:
        return Matches([roster.listed(player_id)], sure=True)
    return roster.search(name) if name else None


def read(
    db: Connection,
    tournament: Tournament,
    so_far: RoundsSoFar,
    standings: Standings | None,
    roster: Roster,
    player: Listed,
) -> OwnView:
    row = standings.row_of(player.id, LAST_GAMES) if standings else None
    if seat := so_far.next_table(player.id):
        opponents = [roster.listed(other) for other in seat.player_ids if other != player.id]
        where = gettext("Round %(round)s: table %(table)s.", round=seat.round, table=seat.table)
        return OwnView(player, where, opponents, row)
    news = _why_no_table(db, tournament, so_far, roster.entrants[player.id])
    return OwnView(player, news, [], row)


def _why_no_table(
    db: Connection, tournament: Tournament, so_far: RoundsSoFar, entrant: Entrant
) -> str | None:
    current, player_id = so_far.current, entrant.player_id
    if entrant.disqualified:
        return gettext("You are disqualified.")
    if tournament.state != "open" or not current:
        return None
    # Without a seating, only the scores say who has played, and those may be hidden.
    is_known = tournament.scores_are_public or current.tables_seated
    if is_known and score_queries.tables_of(db, tournament.id, current.round, [player_id]):
        return gettext("Round %(round)s: your result is in.", round=current.round)
    if entrant.has_left_before(current.round):
        return gettext("You have withdrawn.")
    if rounds.missed_cut(so_far.cuts, current.round, player_id):
        return gettext("You did not make the cut.")
    if entrant.is_absent(current.round):
        return gettext(
            "Round %(round)s: you are marked absent. Tell the organizer if you are here.",
            round=current.round,
        )
    if current.tables_seated:
        return gettext(
            "Round %(round)s: you have no table to play at. Ask the organizer.", round=current.round
        )
    return gettext("No table has been given to you yet.")
