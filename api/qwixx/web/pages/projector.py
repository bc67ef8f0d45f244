"""The page for a wall: standings, seating by name, and the tables that are still out."""

from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from flask import render_template

from qwixx import names
from qwixx.accounts.model import PUBLIC
from qwixx.database import Connection
from qwixx.players import display_names
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import QuerySchema
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.rounds import progress
from qwixx.tournaments.seating import queries as seating_queries
from qwixx.web.pages import ranking, serving


class _Query(QuerySchema):
    show = fields.Choice("Only this list.", ("standings", "seating"), load_default=None)


class NamedSeat(NamedTuple):
    name: str
    table: int


@serving.of_tournament
def projector(db: Connection, tournament: Tournament) -> str:
    show = serving.query(_Query())["show"]
    current = progress.current_round(progress.described(db, tournament))
    seating_only = show == "seating" or not tournament.scores_are_public
    shows_seating = seating_only or (not show and current.status == "seated")
    address = f"{serving.public_address()}/tournaments/{tournament.id}"
    return render_template(
        "projector.html",
        tournament=tournament,
        show=show,
        ranked=None if seating_only else ranking.read(db, tournament),
        current=current,
        seats=_seats_by_name(db, tournament, current.round) if shows_seating else [],
        address=urlsplit(address),
        qr_code=segno.make_qr(address).svg_data_uri(light="#fff", omitsize=True),
    )


def _seats_by_name(db: Connection, tournament: Tournament, round_: int) -> list[NamedSeat]:
    tables = seating_queries.by_round(db, tournament.id, round=round_).get(round_, {})
    table_of = {player: table for table, seated in tables.items() for player in seated}
    shown = display_names.by_id(db, tournament, PUBLIC, table_of)
    seats = [NamedSeat(shown[player].name, table) for player, table in table_of.items()]
    return sorted(seats, key=lambda seat: names.search_key(seat.name))
