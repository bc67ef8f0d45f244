"""An organizer, as the public sees them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class OrganizerYear:
    """A year with a public tournament or game, and the layouts of its games, most played first."""

    year: int
    layouts: list[str]


@dataclass(frozen=True, slots=True)
class OrganizerName:
    id: str
    name: str


@dataclass(frozen=True, slots=True)
class SeriesName:
    id: str
    name: str


@dataclass(frozen=True, slots=True)
class Organizer(OrganizerName):
    """`years` and `series` have the latest first, and `layouts` the most played."""

    years: list[OrganizerYear]
    layouts: list[str]
    series: list[SeriesName]
