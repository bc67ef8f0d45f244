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
    games = [game for game in event.results if game.round <= (after_round or game.round)]
    played = sorted({game.round for game in games})
    shown = played if len(played) <= limits.DOWNLOAD_SCORE_COLUMNS else []
    scores: dict[int, dict[str, int]] = {round_: {} for round_ in shown}
    for round_, _, seats in games if shown else ():
        for player, score, _ in seats:
            scores[round_][player] = score

    def row(standing: competition.Standing) -> list[Value]:
        entrant = field[standing.player]
        return [
            *(
                standing.rank,
                entrant.number,
                display_names.within(tournament, reader, entrant).name,
                entrant.status,
            ),
            standing.stage,
            *map(rounded, standing.tally.figures()),
            standing.decided_by,
            *[by_player.get(standing.player) for by_player in scores.values()],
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
