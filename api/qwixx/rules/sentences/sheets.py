"""What is wrong with one sheet or its figures."""

from qwixx.rules.sentences.words import Details, Words, cell, color, words_its_code


@words_its_code
def duplicate_cross(words: Words, facts: Details) -> str:
    return words.gettext("%(cell)s is listed twice, and counts once.", cell=cell(words, facts))


@words_its_code
def cross_after_lock(words: Words, facts: Details) -> str:
    return words.gettext(
        "%(cell)s cannot be crossed: %(number)s had locked the row.",
        cell=cell(words, facts),
        number=facts["locked_at"],
    )


@words_its_code
def lock_without_last_number(words: Words, facts: Details) -> str:
    return words.gettext(
        "The %(color)s lock is crossed without %(color)s %(numbers)s, so it does not score: only"
        " the player who locks a row crosses its lock.",
        color=color(words, facts["row"]),
        numbers=words.listed(facts["numbers"], "or"),
    )


@words_its_code
def too_many_penalties(words: Words, facts: Details) -> str:
    return words.gettext(
        "A sheet cannot have %(penalties)s penalties: the game ends at %(most)s.",
        penalties=facts["penalties"],
        most=facts["most"],
    )


@words_its_code
def impossible_score(words: Words, facts: Details) -> str:
    if "total" in facts:
        return _impossible_total(words, facts)
    if "free_penalties" in facts:
        return words.gettext("Beside these rows, the penalties cannot be free.")
    if "line" in facts:
        return words.gettext(
            'Beside these rows, the line "%(line)s" cannot have %(points)s. The nearest that it'
            " can have is %(nearest)s.",
            line=words.translate(facts["label"]),
            points=facts["points"],
            nearest=words.listed(facts["nearest"], "or"),
        )
    if "points" in facts:
        return words.gettext(
            "%(color)s cannot score %(points)s: no number of crosses is worth that. The nearest on"
            " the scoring table is %(nearest)s.",
            color=color(words, facts["row"]),
            points=facts["points"],
            nearest=words.listed(facts["nearest"], "or"),
        )
    if "most" in facts:
        return words.gettext(
            "%(color)s cannot have %(crosses)s crosses: it holds 0 to %(most)s.",
            color=color(words, facts["row"]),
            crosses=facts["crosses"],
            most=facts["most"],
        )
    counts = (
        words.ngettext(
            "%(num)s cross in %(color)s", "%(num)s crosses in %(color)s", n, color=color(words, row)
        )
        for row, n in facts["crosses"].items()
    )
    return words.gettext(
        "No sheet has %(counts)s: a bonus cross counts for each row beside it.",
        counts=words.listed(counts),
    )


def _impossible_total(words: Words, facts: Details) -> str:
    values = {name: facts[name] for name in ("total", "lowest", "highest")}
    values["nearest"] = words.listed(facts["nearest"])
    penalties, is_between = facts["penalties"], facts["lowest"] < facts["total"] < facts["highest"]
    if penalties is None and is_between:
        return words.gettext(
            "No legal sheet totals %(total)s: the nearest totals are %(nearest)s.", **values
        )
    if penalties is None:
        return words.gettext(
            "No legal sheet totals %(total)s: totals run from %(lowest)s to %(highest)s.", **values
        )
    if is_between:
        return words.ngettext(
            "No legal sheet with %(num)s penalty totals %(total)s: the nearest totals are"
            " %(nearest)s.",
            "No legal sheet with %(num)s penalties totals %(total)s: the nearest totals are"
            " %(nearest)s.",
            penalties,
            **values,
        )
    return words.ngettext(
        "No legal sheet with %(num)s penalty totals %(total)s: totals run from %(lowest)s to"
        " %(highest)s.",
        "No legal sheet with %(num)s penalties totals %(total)s: totals run from %(lowest)s to"
        " %(highest)s.",
        penalties,
        **values,
    )
