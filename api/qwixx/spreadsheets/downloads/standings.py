"""A tournament's standings as a spreadsheet."""

from itertools import repeat

from qwixx import competition, limits
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.rest.schemas.fields import rounded_ratio
from qwixx.spreadsheets.formats import Grid
from qwixx.spreadsheets.formats.grid import Value
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.standings import service as standings


def standings_grid(
    db: Connection,
    reader: Caller,
    tournament: Tournament,
    *,
    after_round: int | None = None,
    category: str | None = None,
) -> Grid:
    ranked = standings.Standings(db, reader, tournament, after_round, category)
    has_categories = bool(ranked.categories)
    games = ranked.event.games.between(1, after_round + 1) if after_round else ranked.event.games
    played = sorted(set(games.rounds))
    shown = played if len(played) <= limits.DOWNLOAD_SCORE_COLUMNS else []
    rounds = (games.between(number, number + 1) for number in shown)
    scores = [dict(zip(each.players, each.scores, strict=True)) for each in rounds]

    standing_rows = ranked.rows(range(len(ranked.ranked)), last_games=0)
    rows: list[list[Value]] = [
        [
            row.rank,
            row.number,
            row.player.name,
            row.status,
            row.stage,
            *row.tally.figures_by(rounded_ratio),
            row.decided_by,
            *map(dict.get, scores, repeat(row.player.id)),
            *([row.category] if has_categories else []),
        ]
        for row in standing_rows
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
    header += [f"{'game' if tournament.is_ladder else 'round'}_{number}" for number in shown]
    header += ["category"] if has_categories else []
    return Grid(header, rows)
