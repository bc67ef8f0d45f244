"""A tournament's standings as a spreadsheet."""

from qwixx import competition, limits
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.players import display_names
from qwixx.rest.schemas.fields import rounded
from qwixx.spreadsheets.formats import Grid
from qwixx.spreadsheets.formats.grid import Value
from qwixx.tournaments.entrants import queries as entrant_queries
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.standings import service as standings


def standings_grid(
    db: Connection, reader: Caller, tournament: Tournament, *, after_round: int | None = None
) -> Grid:
    field = entrant_queries.by_id(db, tournament.id)
    event = standings.event(db, tournament, list(field.values()))
    ranked = competition.standings(event, after_round=after_round)
    played = sorted({game.round for standing in ranked for game in standing.results})
    shown = played if len(played) <= limits.DOWNLOAD_SCORE_COLUMNS else []

    def row(standing: competition.Standing) -> list[Value]:
        entrant = field[standing.player]
        by_round = {game.round: game.score for game in standing.results}
        return [
            *(
                standing.rank,
                entrant.number,
                display_names.within(tournament, reader, entrant).name,
                entrant.status,
            ),
            standing.stage,
            *map(rounded, standing.figures),
            standing.decided_by,
            *map(by_round.get, shown),
        ]

    header = [
        "rank",
        "number",
        "player",
        "status",
        "stage",
        *competition.Figures._fields,
        "decided_by",
    ]
    return Grid([*header, *(f"round_{number}" for number in shown)], list(map(row, ranked)))
