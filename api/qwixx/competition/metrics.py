"""The metrics that can rank players, each defined once with its words.

The API's schema, the downloads, the pages and the desk are all built from `Figures`. To add a
metric, give it a field here and a method in `figures.Ledger`.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, NamedTuple, get_type_hints

from qwixx.languages import gettext_noop

Exact = int | Fraction


@dataclass(frozen=True, slots=True)
class Metric:
    """How a metric is named and explained, in English that is marked for `translate`.

    `words` name it in a sentence, and `heading` names it above a narrow column. `decimals` is how
    many are worth showing, and 0 for a whole number. A metric that `needs_a_game` is None until
    the player has one.
    """

    words: str
    heading: str
    meaning: str
    example: float
    decimals: int = 2
    needs_a_game: bool = False


class Figures(NamedTuple):
    """A player's numbers over one stage. The leading metric includes `adjustment`."""

    games: int
    wins: Annotated[
        int,
        Metric(
            gettext_noop("wins"),
            gettext_noop("Wins"),
            gettext_noop("First places. A shared one counts."),
            example=1,
            decimals=0,
        ),
    ]
    total_score: Annotated[
        Exact,
        Metric(
            gettext_noop("total score"),
            gettext_noop("Total"),
            gettext_noop("The scores of all games, added up."),
            example=78,
        ),
    ]
    best_score: Annotated[
        int | None,
        Metric(
            gettext_noop("best score"),
            gettext_noop("Best"),
            gettext_noop("The highest score in one game."),
            example=78,
            decimals=0,
            needs_a_game=True,
        ),
    ]
    average_score: Annotated[
        Exact | None,
        Metric(
            gettext_noop("average score"),
            gettext_noop("Average"),
            gettext_noop("The total score, per game played."),
            example=78,
            needs_a_game=True,
        ),
    ]
    points: Annotated[
        Exact,
        Metric(
            gettext_noop("points"),
            gettext_noop("Points"),
            gettext_noop("Earned by the place at each table. Players who tie split them."),
            example=5,
        ),
    ]
    share: Annotated[
        Exact,
        Metric(
            gettext_noop("share"),
            gettext_noop("Share"),
            gettext_noop(
                "The player's part of all that was scored at the table, added up over the games."
                " An even part is 0.25 at a table of any size."
            ),
            example=0.3012,
            decimals=4,
        ),
    ]
    opponents_points: Annotated[
        Exact | None,
        Metric(
            gettext_noop("opponents' points"),
            gettext_noop("Opponents"),
            gettext_noop("The points a game that the player's opponents averaged."),
            example=2,
            needs_a_game=True,
        ),
    ]
    adjustment: Exact


METRICS: Mapping[str, Metric] = {
    name: metric
    for name, annotation in get_type_hints(Figures, include_extras=True).items()
    for metric in getattr(annotation, "__metadata__", ())
}
