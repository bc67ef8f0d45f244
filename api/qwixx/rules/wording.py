"""Small pieces of English that many messages share."""

from collections.abc import Iterable


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join words into a list, as in "red, yellow and green"."""
    *most, final = [str(item) for item in items] or ["none"]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, one: str, many: str = "") -> str:
    """Write a number with its noun, as in "1 cross" and "2 crosses"."""
    return f"{count} {one if count == 1 else many or one + 's'}"


def crosses(count: int) -> str:
    return counted(count, "cross", "crosses")


def penalties(count: int) -> str:
    return counted(count, "penalty", "penalties")


def spoken(row: str) -> str:
    """A row's name as it is said: "red-yellow" for `red_yellow`."""
    return row.replace("_", "-")


def cell(row: str, number: int) -> str:
    """Name a cell at the start of a sentence, as in "Red 6"."""
    return f"{spoken(row).capitalize()} {number}"
