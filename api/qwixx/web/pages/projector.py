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
from qwixx.tournaments.rounds.model import Round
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
    latest, upcoming = _rounds_in_view(progress.described(db, tournament))
    if tournament.state != "open":
        upcoming = None
    awaited = latest and latest.tables_in < (latest.tables_seated or 0)
    in_play = latest if awaited else upcoming or latest
    seating_only = show == "seating" or not tournament.scores_are_public
    to_seat = (upcoming or latest) if seating_only else None if show else upcoming
    address = f"{serving.public_address()}/tournaments/{tournament.id}"
    return render_template(
        "projector.html",
        tournament=tournament,
        show=show,
        ranked=None if seating_only else ranking.read(db, tournament),
        to_seat=to_seat,
        seats=_seats_by_name(db, tournament, to_seat.round) if to_seat else [],
        in_play=in_play,
        tables=progress.progress(db, tournament, in_play.round) if in_play else [],
        address=urlsplit(address),
        qr_code=segno.make_qr(address).svg_data_uri(light="#fff", omitsize=True),
    )


def _rounds_in_view(described: list[Round]) -> tuple[Round | None, Round | None]:
    """The latest round with a result, and the first seated one after it."""
    latest = next((each for each in reversed(described) if each.tables_in), None)
    later = described[latest.round :] if latest else described
    return latest, next((each for each in later if each.tables_seated), None)


def _seats_by_name(db: Connection, tournament: Tournament, round_: int) -> list[NamedSeat]:
    tables = seating_queries.by_round(db, tournament.id, round=round_).get(round_, {})
    table_of = {player: table for table, seated in tables.items() for player in seated}
    shown = display_names.by_id(db, tournament, PUBLIC, table_of)
    seats = [NamedSeat(shown[player].name, table) for player, table in table_of.items()]
    return sorted(seats, key=lambda seat: names.search_key(seat.name))
