"""The page for a wall: standings, seating by name, and the tables that are still out."""

from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import segno
from flask import render_template

from qwixx import names
from qwixx.accounts.model import PUBLIC
from qwixx.database import Connection
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import QuerySchema
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.rounds import progress
from qwixx.tournaments.seating import queries as seating_queries
from qwixx.tournaments.standings.model import StandingRow
from qwixx.tournaments.standings.service import Standings
from qwixx.web.pages import ranking, serving
from qwixx.web.pages.roster import Listed, Roster


class _Query(QuerySchema):
    show = fields.Choice("Only this list.", ("standings", "seating"), load_default=None)
    category = fields.Name(load_default=None)


class NamedSeat(NamedTuple):
    player: Listed
    table: int
    present: bool


@serving.of_tournament(_Query)
def projector(db: Connection, tournament: Tournament, query: dict[str, Any]) -> str:
    show, category = query["show"], query["category"]
    seating_only = show == "seating" or not tournament.scores_are_public
    standings = None if seating_only else Standings(db, PUBLIC, tournament, category=category)
    so_far = progress.RoundsSoFar(db, tournament, standings.event if standings else None)
    current = so_far.current
    field = standings.field.values() if standings else entrant_queries.every(db, tournament.id)
    roster = Roster(tournament, field)
    shows_seating = seating_only or (not show and current and current.status == "seated")
    seats = (
        _seats_by_name(db, tournament, roster, current.round) if current and shows_seating else []
    )
    rows = _ranked_rows(standings) if standings else []
    address = f"{serving.public_address()}/tournaments/{tournament.id}"
    return render_template(
        "projector.html",
        tournament=tournament,
        show=show,
        seating_only=seating_only,
        rows=rows,
        sections=ranking.sections(tournament, standings, rows) if standings else [],
        category=ranking.category(standings, category) if standings else category,
        categories=standings.categories.values() if standings else (),
        stages=ranking.stages(standings, so_far, max(so_far.begun, default=0)) if standings else [],
        roster=roster,
        current=current,
        seats=seats,
        address=urlsplit(address),
        qr_code=_qr_code(address),
    )


def _ranked_rows(standings: Standings) -> list[StandingRow]:
    ranked = [position for position, each in enumerate(standings.ranked) if each.rank]
    return standings.rows(ranked, last_games=0) if standings.has_begun else []


@lru_cache(maxsize=256)
def _qr_code(address: str) -> str:
    """Draw a QR code once, as that takes longer than the rest of the page."""
    return segno.make_qr(address).svg_data_uri(light="#fff", omitsize=True)


def _seats_by_name(
    db: Connection, tournament: Tournament, roster: Roster, round_: int
) -> list[NamedSeat]:
    tables = seating_queries.by_round(db, tournament.id, round=round_).get(round_, {})
    seats = [
        NamedSeat(roster.listed(player), table, roster.entrants[player].plays_in(round_))
        for table, seated in tables.items()
        for player in seated
    ]
    return sorted(
        seats, key=lambda seat: (names.search_key(seat.player.name), seat.player.number or 0)
    )
