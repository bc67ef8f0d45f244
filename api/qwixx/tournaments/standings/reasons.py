"""Why a row of the standings is behind the one above, in words."""

from qwixx.competition import METRICS, Standing
from qwixx.competition.wording import apart, decimals
from qwixx.languages import gettext, listed, ngettext, translate


def explain(row: Standing, above: Standing | None) -> str | None:
    """Say why a row has its rank, or return None if the leading metric already shows why."""
    if row.rank is None:
        return None
    if not row.tally.games and not row.tally.adjustment:
        return gettext("No result so far")
    scoring = row.tally.scoring
    metrics = scoring.metrics
    if row.tally.games_short and scoring.minimum_games:
        return ngettext(
            "Has %(played)s of the %(num)s game needed",
            "Has %(played)s of the %(num)s games needed",
            scoring.minimum_games,
            played=row.tally.games,
        )
    if above and row.decided_by and row.decided_by in metrics[1:]:
        level = metrics[: metrics.index(row.decided_by)]
        pair = row.tally.of(row.decided_by), above.tally.of(row.decided_by)
        own, theirs = apart(*pair, decimals(pair))
        return gettext(
            "Level on %(metrics)s, behind on %(metric)s: %(own)s to %(theirs)s",
            metrics=listed(translate(METRICS[name].words) for name in level),
            metric=translate(METRICS[row.decided_by].words),
            own=own,
            theirs=theirs,
        )
    if row.decided_by == "roll_off":
        return gettext("Level on everything, behind after a roll-off")
    if above and row.decided_by == "stage" and above.stage == row.stage:
        return gettext("Level in this stage, behind in the one before")
    if row.tied:
        return gettext("Level on everything, so the place is shared")
    return gettext("Behind those who made the cut") if row.decided_by == "stage" else None
