"""The sentence for every finding, made from its code and its details alone.

So a finding that is stored can be worded again, in any language. Release 1.0.0 stored fewer
details for some codes, and their sentences do without the later ones where they can.
"""

from qwixx.rules.sentences import (
    claims,
    crosses,
    endings,
    logs,
    mechanisms,
    schedules,
    sheets,
    turns,
)
from qwixx.rules.sentences.words import ENGLISH, WORDINGS, Details, Words, capitalized

__all__ = ["claims", "crosses", "endings", "logs", "mechanisms", "schedules", "sheets", "turns"]

# In these, `sheet` or `seat` is a part of the sentence, and not where the finding is.
_ABOUT_THE_TABLE = ("no_legal_game", "wrong_first_player")


def word(code: str, details: Details, words: Words = ENGLISH) -> str:
    """Word a finding. Raise KeyError if its code is unknown or a detail is missing."""
    sentence = capitalized(WORDINGS[code](words, details))
    return sentence if code in _ABOUT_THE_TABLE else with_place(sentence, details, words)


def word_on_sheet(code: str, details: Details, words: Words = ENGLISH) -> str | None:
    """Word a finding without the sheet's number that leads it. None if no sheet leads it."""
    if code in _ABOUT_THE_TABLE or "sheet" not in details:
        return None
    return capitalized(WORDINGS[code](words, details))


def with_place(sentence: str, details: Details, words: Words = ENGLISH) -> str:
    """Lead with the sheet, turn or player that the details name. People count these from 1."""
    sheet, turn, player = (
        details[name] + 1 if name in details else None for name in ("sheet", "turn", "seat")
    )
    if sheet:
        return words.gettext("Sheet %(sheet)s: %(message)s", sheet=sheet, message=sentence)
    if turn and player:
        values = {"turn": turn, "player": player, "message": sentence}
        return words.gettext("Turn %(turn)s, player %(player)s: %(message)s", **values)
    if turn:
        return words.gettext("Turn %(turn)s: %(message)s", turn=turn, message=sentence)
    if player:
        return words.gettext("Player %(player)s: %(message)s", player=player, message=sentence)
    return sentence
