"""A tournament's standings as a spreadsheet."""

from qwixx import competition, limits
from qwixx.accounts.model import Caller
from qwixx.database import Connection
from qwixx.rest.schemas.fields import rounded_ratio
from qwixx.spreadsheets.formats import Grid
from qwixx.spreadsheets.formats.grid import Value
from qwixx.tournaments.model import Tournament
from qwixx.tournaments.standings import service as standings
from qwixx.tournaments.standings.model import StandingRow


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

    def row(standing: StandingRow) -> list[Value]:
        player_id = standing.player.id
        return [
            standing.rank,
            standing.number,
            standing.player.name,
            standing.status,
            standing.stage,
            *standing.tally.figures_by(rounded_ratio),
            standing.decided_by,
            *[by_player.get(player_id) for by_player in scores],
            *([standing.category] if has_categories else []),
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
    return Grid(header, list(map(row, ranked.rows(range(len(ranked.ranked)), last_games=0))))
