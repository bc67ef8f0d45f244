"""Why one cross cannot be made."""

from qwixx.rules.sentences.words import Details, Words, cell, color, colors, words_its_code


@words_its_code
def number_not_in_row(words: Words, facts: Details) -> str:
    return words.gettext(
        "%(cell)s cannot be crossed: the row has no such number.", cell=cell(words, facts)
    )


@words_its_code
def row_locked(words: Words, facts: Details) -> str:
    return words.gettext(
        "%(cell)s cannot be crossed: the %(color)s row is locked.",
        cell=cell(words, facts),
        color=color(words, facts["row"]),
    )


@words_its_code
def already_crossed(words: Words, facts: Details) -> str:
    return words.gettext("%(cell)s cannot be crossed: it already is.", cell=cell(words, facts))


@words_its_code
def not_left_to_right(words: Words, facts: Details) -> str:
    return words.gettext(
        "%(cell)s cannot be crossed: %(other)s, further right, already is.",
        cell=cell(words, facts),
        other=cell(words, {**facts, "number": facts["rightmost"]}),
    )


@words_its_code
def lock_too_early(words: Words, facts: Details) -> str:
    return words.ngettext(
        "%(cell)s cannot be crossed: locking the row takes %(num)s cross first, and it has"
        " %(made)s.",
        "%(cell)s cannot be crossed: locking the row takes %(num)s crosses first, and it has"
        " %(made)s.",
        facts["needed"],
        cell=cell(words, facts),
        made=facts["crosses"],
    )


@words_its_code
def impossible_die(words: Words, facts: Details) -> str:
    values = {"pips": facts["value"], "faces": facts["faces"]}
    if facts["die"] == "white":
        return words.gettext(
            "The white die cannot show %(pips)s: its faces are 1 to %(faces)s.", **values
        )
    if facts["die"] == "opening":
        return words.gettext(
            "The opening die cannot show %(pips)s: its faces are 1 to %(faces)s.", **values
        )
    return words.gettext(
        "The %(color)s die cannot show %(pips)s: its faces are 1 to %(faces)s.",
        color=color(words, facts["die"]),
        **values,
    )


@words_its_code
def wrong_white_sum(words: Words, facts: Details) -> str:
    first, second = facts["white"]
    values = {"cell": cell(words, facts), "first": first, "second": second, "sum": first + second}
    if "lucky_crosses" in facts:
        return words.gettext(
            "%(cell)s cannot be crossed: the white dice, %(first)s and %(second)s, make %(sum)s,"
            " and as a lucky number that offers only %(cells)s.",
            cells=words.listed((cell(words, each) for each in facts["lucky_crosses"]), "or"),
            **values,
        )
    if "lucky_numbers" in facts:
        return words.gettext(
            "%(cell)s cannot be crossed: the white dice, %(first)s and %(second)s, make %(sum)s,"
            " and no lucky numbers were given for this sheet.",
            **values,
        )
    return words.gettext(
        "%(cell)s cannot be crossed: the white dice, %(first)s and %(second)s, make %(sum)s.",
        **values,
    )


@words_its_code
def die_removed(words: Words, facts: Details) -> str:
    return words.gettext(
        "%(cell)s cannot be crossed: it takes the %(color)s die, which a lock has removed.",
        cell=cell(words, facts),
        color=colors(words, facts["dice"], "or"),
    )


@words_its_code
def missing_die(words: Words, facts: Details) -> str:
    return words.gettext(
        "%(cell)s cannot be crossed: it takes the %(color)s die, which the roll leaves out.",
        cell=cell(words, facts),
        color=colors(words, facts["dice"], "or"),
    )


@words_its_code
def wrong_color_sum(words: Words, facts: Details) -> str:
    return words.gettext(
        "%(cell)s cannot be crossed: a white die and the %(color)s die make %(sums)s.",
        cell=cell(words, facts),
        color=colors(words, facts["dice"], "or"),
        sums=words.listed(facts["sums"], "or"),
    )
