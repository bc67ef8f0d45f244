"""Why a row of the standings is behind the one above, in words."""

from qwixx.competition import METRICS, Standing
from qwixx.competition.wording import apart, decimals
from qwixx.rules.wording import counted, listed


def explain(row: Standing, above: Standing | None) -> str | None:
    """Say why a row has its rank, or return None if the leading metric already shows why."""
    if row.rank is None:
        return None
    if not row.tally.games and not row.tally.adjustment:
        return "No result so far"
    scoring = row.tally.scoring
    metrics = scoring.metrics
    if row.tally.games_short and scoring.minimum_games:
        return f"Has {row.tally.games} of the {counted(scoring.minimum_games, 'game')} needed"
    if above and row.decided_by and row.decided_by in metrics[1:]:
        level = listed(METRICS[name].words for name in metrics[: metrics.index(row.decided_by)])
        pair = row.tally.of(row.decided_by), above.tally.of(row.decided_by)
        own, theirs = apart(*pair, decimals(pair))
        return f"Level on {level}, behind on {METRICS[row.decided_by].words}: {own} to {theirs}"
    if row.decided_by == "roll_off":
        return "Level on everything, behind after a roll-off"
    if above and row.decided_by == "stage" and above.stage == row.stage:
        return "Level in this stage, behind in the one before"
    if row.tied:
        return "Level on everything, so the place is shared"
    return "Behind those who made the cut" if row.decided_by == "stage" else None
