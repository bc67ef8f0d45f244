"""Where a player's own arithmetic is out, and which mistake may explain it."""

from qwixx.rules.rows import COLORS
from qwixx.rules.sentences.words import (
    Details,
    Words,
    color,
    gettext_noop,
    words_its_code,
)

# Each is a clause in a list of guesses. Simplest first.
MISTAKES = {
    "lock_not_counted": gettext_noop("the %(color)s lock was not counted"),
    "locks_not_counted": gettext_noop("none of the locks was counted"),
    "penalties_forgotten": gettext_noop("the penalties were forgotten"),
    "penalties_added": gettext_noop("the penalties were added instead of subtracted"),
    "one_cross_fewer": gettext_noop("one cross too few was counted in %(color)s"),
    "one_cross_more": gettext_noop("one cross too many was counted in %(color)s"),
    "one_penalty_fewer": gettext_noop("one penalty too few was counted"),
    "one_penalty_more": gettext_noop("one penalty too many was counted"),
    "digits_swapped": gettext_noop("two digits were swapped"),
    "row_left_out": gettext_noop("%(color)s was left out"),
    "crosses_as_points": gettext_noop(
        "the number of crosses in %(color)s was written as its points"
    ),
    "wrong_table_entry": gettext_noop(
        "the wrong entry of the scoring table was read for %(color)s"
    ),
}
_MOST_IN_A_SENTENCE = 3


@words_its_code
def claimed_score_mismatch(words: Words, facts: Details) -> str:
    sentence = _right_figure(words, facts)
    if guesses := [_guess(words, each) for each in facts["explanations"][:_MOST_IN_A_SENTENCE]]:
        perhaps = words.gettext("Perhaps %(guesses)s.", guesses=words.listed(guesses, "or"))
        return f"{sentence} {perhaps}"
    return sentence


def _right_figure(words: Words, facts: Details) -> str:
    field, values = facts["field"], {"computed": facts["computed"], "claimed": facts["claimed"]}
    if field == "total":
        return words.gettext("The total is %(computed)s, not %(claimed)s.", **values)
    if field == "penalty_points":
        return words.gettext("The penalties come to %(computed)s, not %(claimed)s.", **values)
    if field in COLORS:
        row = color(words, field)
        return words.gettext("%(color)s scores %(computed)s, not %(claimed)s.", color=row, **values)
    line = words.translate(facts["label"])
    return words.gettext(
        'The line "%(line)s" has %(computed)s, not %(claimed)s.', line=line, **values
    )


def _guess(words: Words, explanation: Details) -> str:
    row = explanation["row"]
    if row and row not in COLORS:
        return words.gettext("a score line was left out")
    return words.translate(MISTAKES[explanation["slip"]], color=row and color(words, row))
