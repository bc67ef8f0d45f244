"""Small pieces of English that many messages share."""

from collections.abc import Iterable


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join words into a list, as in "red, yellow and green"."""
    *most, final = [str(item) for item in items] or ["none"]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, one: str, many: str = "") -> str:
    """Write a number with its noun, as in "1 cross" and "2 crosses"."""
    return f"{count} {one if count == 1 else many or one + 's'}"
