"""Warns of new players whose names look as if the file was read in the wrong encoding."""

import re
from collections.abc import Iterator

from qwixx.languages import gettext
from qwixx.spreadsheets.formats import Entrants, FileProblem, Place, Plays
from qwixx.spreadsheets.formats.problems import quoted
from qwixx.spreadsheets.imports.report import Report
from qwixx.spreadsheets.imports.snapshot import FileContent

# What the letters of other encodings become in Windows-1252, and the other way round.
_GARBLED = re.compile(
    "[¡¢£¤¥¦§¨©¬®¯°±²³µ¶¸¹¼½¾¿×÷€ƒ†‡ˆ‰˜™•…‚√∫≈∂\ufffd]"
    # Names do have these, but not in such a place: "RenŽ", "JŸrgen", "Zo‘", "Mu–oz".
    "|(?<=[a-z])[À-ÖØ-ÞŠŒŽŸ‘]"
    "|(?<=[A-Z])[ŠŒŽŸ](?=[a-z])"
    "|(?<=[A-Za-z])[–—„“”‹›](?=[a-z])"
    "|(?<=[ÃÅ])[«»–—“”„‘’‹›ŸŒœ]"
)


def warn(report: Report, content: FileContent) -> None:
    """Add one warning for each such name among the report's new players, where it first stands."""
    suspects = {name: found[0] for name in report.new_players if (found := _GARBLED.search(name))}
    if not suspects:
        return
    for name, place in _names(content):
        if character := suspects.pop(name, None):
            message = gettext(
                'The name %(name)s has an unlikely "%(character)s". If the file was saved in '
                'another encoding, name that with the option "%(option)s", such as %(example)s.',
                name=quoted(name),
                character=character,
                option="encoding",
                example="mac-roman",
            )
            report.warnings.append(FileProblem("garbled_name", message, place))


def _names(content: FileContent) -> Iterator[tuple[str, Place]]:
    if isinstance(content, Entrants):
        return ((row.name, row.place) for row in content.entrants)
    games = content.plays if isinstance(content, Plays) else content.tables
    return ((seat.player, seat.locate("/player")) for game in games for seat in game.seats)
