"""Puts into words how a file's table differs from the result that is stored for it."""

from collections.abc import Mapping

from qwixx import languages
from qwixx.languages import gettext, gettext_noop, pgettext, translate
from qwixx.rules.sentences.words import color
from qwixx.spreadsheets.formats import FileTable
from qwixx.tournaments.results.model import Difference

# By the difference's subject. A file has no logs, so its moves never differ.
_ON_A_SHEET = {
    "row": gettext_noop(
        "For %(player)s's %(color)s row it has %(stored)s, where the file has %(written)s."
    ),
    "crosses": gettext_noop(
        "For %(player)s's %(color)s crosses it has %(stored)s, where the file has %(written)s."
    ),
    "total": gettext_noop(
        "For %(player)s's total it has %(stored)s, where the file has %(written)s."
    ),
    "penalties": gettext_noop(
        "For %(player)s's penalties it has %(stored)s, where the file has %(written)s."
    ),
    "lucky_numbers": gettext_noop(
        "For %(player)s's lucky numbers it has %(stored)s, where the file has %(written)s."
    ),
}


def in_words(
    table: FileTable, difference: Difference, name_of: Mapping[str, str], *, is_ladder: bool
) -> str:
    """Say which table differs, how, and what to do. `name_of` has the stored players, by id."""
    if is_ladder:
        which = gettext(
            "Game %(game)s of the ladder is stored already, and differs.", game=table.round
        )
    else:
        which = gettext(
            "Table %(table)s of round %(round)s is stored already, and differs.",
            table=table.table,
            round=table.round,
        )
    remedy = gettext("Mend the file, or correct the result.")
    return f"{which} {_how(table, difference, name_of)} {remedy}"


def _how(table: FileTable, difference: Difference, name_of: Mapping[str, str]) -> str:
    if difference.subject == "players":
        return gettext(
            "Its players are %(stored)s, where the file has %(written)s.",
            stored=", ".join(name_of.values()),
            written=", ".join(seat.player for seat in table.seats),
        )
    if difference.subject == "ended_early":
        if difference.stored:
            return gettext("It ended early, unlike in the file.")
        return gettext("It did not end early, unlike in the file.")
    return translate(
        _ON_A_SHEET[difference.subject],
        player=name_of[difference.player_id or ""],
        color=difference.row and color(languages.current(), difference.row),
        stored=_spelled(difference.stored),
        written=_spelled(difference.posted),
    )


def _spelled(value: object) -> str:
    if isinstance(value, list | tuple):
        return " ".join(map(str, value)) or pgettext("empty list", "none")
    return str(value)
