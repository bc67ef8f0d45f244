"""The findings that only the layouts with further rules can have."""

from qwixx.rules.sentences.words import (
    WORDINGS,
    Details,
    Words,
    cell,
    color,
    colors,
    words_its_code,
)


@words_its_code
def bonus_without_neighbor(words: Words, facts: Details) -> str:
    beside = (cell(words, {**facts, "row": row}) for row in facts["neighbors"])
    return words.gettext(
        "%(cell)s cannot be crossed: %(cells)s must be crossed first.",
        cell=cell(words, facts),
        cells=words.listed(beside, "or"),
    )


@words_its_code
def half_a_pair(words: Words, facts: Details) -> str:
    return words.gettext(
        "%(cell)s is crossed without %(other)s, to which it is chained on sheet %(variant)s.",
        cell=cell(words, facts),
        other=cell(words, facts["partner"]),
        variant=facts["variant"].upper(),
    )


WORDINGS["perhaps_half_a_pair"] = half_a_pair


@words_its_code
def illegal_double(words: Words, facts: Details) -> str:
    values = {"cell": cell(words, facts)}
    if facts["reason"] == "no_box":
        return words.gettext(
            "%(cell)s cannot be crossed a second time: the row has no box for that.", **values
        )
    if facts["reason"] == "not_crossed":
        return words.gettext(
            "%(cell)s cannot be crossed a second time: it is not crossed a first time.", **values
        )
    return words.gettext("%(cell)s cannot be crossed a third time.", **values)


@words_its_code
def impossible_bar(words: Words, facts: Details) -> str:
    return words.gettext(
        "The bar's used fields cannot be %(fields)s: each crossed box uses the next field that no"
        " lock has made void, and the sheet has %(boxes)s.",
        fields=words.listed(facts["bar"]),
        boxes=facts["boxes"],
    )


@words_its_code
def illegal_swap(words: Words, facts: Details) -> str:
    reason, swap = facts["reason"], facts["swap"]
    if reason == "no_such_field":
        return words.gettext(
            "There is no swap field %(swap)s: they run from 1 to %(most)s.",
            swap=swap,
            most=facts["most"],
        )
    if reason == "listed_twice":
        return words.gettext(
            "Swap field %(swap)s is listed twice, and can be used once.", swap=swap
        )
    name = cell(words, facts)
    if reason == "color_action":
        return words.gettext(
            "%(cell)s cannot be crossed: only the white action can swap.", cell=name
        )
    if reason == "used":
        return words.gettext(
            "%(cell)s cannot be crossed: the swap fields up to %(last)s are used or passed over.",
            cell=name,
            last=facts["last_used"],
        )
    values = {"cell": name, "swap": swap, "numbers": words.listed(facts["numbers"])}
    if reason == "other_number":
        return words.gettext(
            "%(cell)s cannot be crossed: field %(swap)s swaps %(numbers)s.", **values
        )
    return words.gettext(
        "%(cell)s cannot be crossed: the white dice make %(sum)s, and field %(swap)s swaps"
        " %(numbers)s.",
        sum=sum(facts["white"]),
        **values,
    )


@words_its_code
def wrong_forced_row(words: Words, facts: Details) -> str:
    chosen = color(words, facts["forced_row"])
    if not facts["rows"]:
        return words.gettext(
            "The two free crosses cannot go in %(color)s: this cross earns none.", color=chosen
        )
    return words.gettext(
        "The two free crosses cannot go in %(color)s: they belong in %(colors)s.",
        color=chosen,
        colors=colors(words, facts["rows"], "or"),
    )


@words_its_code
def forced_row_assumed(words: Words, facts: Details) -> str:
    return words.gettext(
        "The two free crosses could go in %(colors)s. No row was chosen, so they went in"
        " %(color)s.",
        color=color(words, facts["forced_row"]),
        colors=colors(words, facts["rows"], "or"),
    )


@words_its_code
def bar_assumed(words: Words, facts: Details) -> str:
    return words.gettext(
        "The sheet does not say which of the bar's fields were used, so they are taken to be"
        " %(fields)s. If a lock made one void, the forced crosses may differ.",
        fields=words.listed(facts["bar"]),
    )


@words_its_code
def forced_cross_missing(words: Words, facts: Details) -> str:
    return words.gettext(
        "The %(color)s row seems to lack a cross that the sheet's other crosses forced.",
        color=color(words, facts["row"]),
    )
