"""The sentences for a repair, made from its fields alone."""

from qwixx.rules.sentences import with_place
from qwixx.rules.sentences.words import ENGLISH, Details, Words, color, gettext_noop, rule_set

_GUESSES = {
    "add_cross": gettext_noop("Perhaps %(color)s %(number)s was left out."),
    "remove_cross": gettext_noop("Perhaps %(color)s %(number)s is one cross too many."),
    "add_lock": gettext_noop("Perhaps %(color)s %(number)s and its lock were left out."),
    "remove_lock": gettext_noop("Perhaps %(color)s %(number)s and its lock are not crossed."),
    "add_penalty": gettext_noop("Perhaps a penalty was left out."),
    "remove_penalty": gettext_noop("Perhaps there is one penalty too many."),
    "change_count": gettext_noop("Perhaps the count for %(color)s should be %(value)s."),
    "change_points": gettext_noop("Perhaps the points for %(color)s should be %(value)s."),
}
_LOCK_SYMBOL = gettext_noop("Perhaps the %(color)s lock is not crossed.")


def word_repair(facts: Details, words: Words = ENGLISH) -> str:
    """Word a repair, and lead with its sheet if it has one."""
    guess = word_guess(facts, words)
    return guess if facts["sheet"] is None else with_place(guess, facts, words)


def word_guess(facts: Details, words: Words = ENGLISH) -> str:
    """Say what may have gone wrong, and whether the player's own total bears that out."""
    kind, number = facts["kind"], facts["number"]
    if kind == "change_rules":
        return words.gettext(
            "Perhaps the game was played under the %(rules)s rules.", rules=rule_set(words, facts)
        )
    guess = words.translate(
        _LOCK_SYMBOL if kind == "remove_lock" and number is None else _GUESSES[kind],
        color=color(words, facts["row"] or ""),
        number=number,
        value=facts["value"],
    )
    if facts["agrees_with_total"]:
        guess += " " + words.gettext("The player's own total agrees with that.")
    return guess
