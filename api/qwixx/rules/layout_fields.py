"""The fields of sheets, crosses and logs that only some layouts take."""

from collections.abc import Sequence
from typing import Any

from qwixx.rules.values import FinalSheet, Game, Sheet

ON_A_CROSS = ("swap", "forced_row")
ON_A_SHEET = ("lucky_numbers", "variant", "swaps", "doubles", "bar")
ON_A_TALLY = ("lucky_numbers", "variant", "extras", "free_penalties")
# What a sheet has before play, and the field of a log that lists it by seat.
IN_A_LOG = {"lucky_numbers": "lucky_numbers", "variant": "variants"}

# They are a sheet's last fields, so one slice tells quickly that none is given.
FIRST = Sheet._fields.index(ON_A_SHEET[0])


def given_on(sheet: FinalSheet) -> dict[str, Any]:
    """Collect those that a sheet gives. An empty one counts as left out."""
    names = ON_A_SHEET if isinstance(sheet, Sheet) else ON_A_TALLY
    return {name: value for name in names if (value := getattr(sheet, name))}


def blank_sheet(game: Game, seat: int, final: FinalSheet | None = None) -> Sheet:
    """Make a seat's sheet before play, from what the log says of it, or else the final sheet."""
    return Sheet(player=game.players[seat], **_before_play(final) | _logged(game, seat))


def with_logged(final: FinalSheet, game: Game, seat: int) -> FinalSheet:
    """Add to a final sheet what it leaves out, and the log says of its seat."""
    return final._replace(**_logged(game, seat) | _before_play(final))


def left_to_log(final: FinalSheet, game: Game) -> list[str]:
    """Name the fields that a final sheet leaves out, and that the log lists by seat."""
    listed = [name for name, in_log in IN_A_LOG.items() if getattr(game, in_log)]
    return [name for name in listed if not getattr(final, name)]


def _before_play(sheet: FinalSheet | None) -> dict[str, Any]:
    return {name: value for name in IN_A_LOG if (value := getattr(sheet, name, None))}


def _logged(game: Game, seat: int) -> dict[str, Any]:
    lists = {name: getattr(game, in_log) for name, in_log in IN_A_LOG.items()}
    return {name: by_seat[seat] for name, by_seat in lists.items() if by_seat and by_seat[seat]}


def for_a_log(sheets: Sequence[FinalSheet]) -> dict[str, Any]:
    """Give the fields of a `Game` that say what these sheets, by seat, had before play."""
    logged = {}
    for name, in_log in IN_A_LOG.items():
        values = [getattr(sheet, name) for sheet in sheets]
        if given := next(filter(None, values), None):
            nothing = "" if isinstance(given, str) else ()
            logged[in_log] = tuple(value or nothing for value in values)
    return logged
