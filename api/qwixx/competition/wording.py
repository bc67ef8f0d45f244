"""Writing figures for people to read."""

from collections.abc import Iterable
from fractions import Fraction

from qwixx import languages

Figure = Fraction | float | None

_MOST_DECIMALS = 12


def figure(value: Figure, places: int | None = None) -> str:
    """Format a number with a true minus sign, or None as a dash. Halves round away from zero."""
    if value is None:
        return "–"
    if isinstance(value, int) and not places:
        return languages.current().punctuated(f"{value:,}").replace("-", "−")
    places = decimals([value]) if places is None else places
    # A float counts as the digits that it is written with, so that 2.675 is a half.
    exact = Fraction(repr(value)) if isinstance(value, float) else value
    units = (2 * abs(exact.numerator) * 10**places + exact.denominator) // (2 * exact.denominator)
    whole, part = divmod(units, 10**places)
    sign = "−" if units and exact < 0 else ""
    digits = f"{whole:,}.{part:0{places}}" if places else f"{whole:,}"
    return sign + languages.current().punctuated(digits)


def decimals(column: Iterable[Figure], usual: int = 2) -> int:
    """Count the fewest decimals that show a column exactly, up to `usual`."""
    values = [float(value) for value in column if value is not None and not isinstance(value, int)]
    return next((n for n in range(usual) if all(round(v, n) == v for v in values)), usual)


def apart(one: Figure, other: Figure, places: int) -> tuple[str, str]:
    """Format two figures that differ, adding decimals until they also look different."""
    while True:
        first, second = figure(one, places), figure(other, places)
        if first != second or places >= _MOST_DECIMALS:
            return first, second
        places += 1
