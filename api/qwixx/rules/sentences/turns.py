"""What is wrong with the order of play."""

from qwixx.rules.sentences.words import Details, Words, cell, color, colors, words_its_code


@words_its_code
def not_active_player(words: Words, facts: Details) -> str:
    if "locked" in facts:
        return words.gettext(
            "No other player can lock %(colors)s before the white action: only the player who"
            " rolled can act before it.",
            colors=colors(words, facts["locked"]),
        )
    return words.gettext(
        "%(cell)s cannot be crossed: only the player who rolled has a color action.",
        cell=cell(words, facts),
    )


@words_its_code
def color_before_white(words: Words, facts: Details) -> str:
    if "locked" in facts:
        return words.gettext(
            "Another player locks %(colors)s before the white action, but under the official rules"
            " the white action comes first.",
            colors=colors(words, facts["locked"]),
        )
    return words.gettext(
        "%(cell)s is crossed before the white action, but under the official rules the white"
        " action comes first.",
        cell=cell(words, facts),
    )


@words_its_code
def not_official(words: Words, facts: Details) -> str:
    match facts["difference"]:
        case "color_before_white":
            sentences = _color_first(words, facts)
        case "color_after_end":
            sentences = _color_after_the_end(words, facts)
        case _:
            sentences = _penalty_after_the_end(words, facts)
    return f"""{sentences} {words.gettext('To judge by those, set "rules" to "official".')}"""


def _color_first(words: Words, facts: Details) -> str:
    if "locked" in facts:
        return words.gettext(
            "Another player locks %(colors)s before the white action. That is legal here, but"
            " under the official rules the white action always comes first.",
            colors=colors(words, facts["locked"]),
        )
    return words.gettext(
        "%(cell)s is crossed before the white action. That is legal here, but under the official"
        " rules the white action always comes first.",
        cell=cell(words, facts),
    )


def _color_after_the_end(words: Words, facts: Details) -> str:
    if "locked" not in facts:
        return words.gettext(
            "%(cell)s is crossed in the last turn. That is legal here, but under the official"
            " rules the game ends with the white action, so there would be no color action.",
            cell=cell(words, facts),
        )
    return words.gettext(
        "%(cell)s is crossed in the last turn. That is legal here, but under the official rules"
        " the game ends with the white action, which leaves %(colors)s locked, so there would be"
        " no color action.",
        cell=cell(words, facts),
        colors=colors(words, facts["locked"]),
    )


def _penalty_after_the_end(words: Words, facts: Details) -> str:
    if "locked" not in facts:
        return words.gettext(
            "Crossing nothing costs a penalty. That is legal here, but under the official rules"
            " the game ends with the white action, so there would be no penalty."
        )
    return words.gettext(
        "Crossing nothing costs a penalty. That is legal here, but under the official rules the"
        " game ends with the white action, which leaves %(colors)s locked, so there would be no"
        " penalty.",
        colors=colors(words, facts["locked"]),
    )


@words_its_code
def game_over(words: Words, facts: Details) -> str:
    locked = colors(words, facts["locked"])
    if "row" in facts:
        return words.gettext(
            "%(cell)s cannot be crossed: the game ends with the white action, which leaves"
            " %(colors)s locked.",
            cell=cell(words, facts),
            colors=locked,
        )
    if "penalties" not in facts["ended_by"]:
        return words.ngettext(
            "The game is already over: %(colors)s is locked.",
            "The game is already over: %(colors)s are locked.",
            len(facts["locked"]),
            colors=locked,
        )
    if "locks" not in facts["ended_by"]:
        return words.ngettext(
            "The game is already over: a player has %(num)s penalty.",
            "The game is already over: a player has %(num)s penalties.",
            facts["penalties"],
        )
    return words.ngettext(
        "The game is already over: %(colors)s are locked, and a player has %(num)s penalty.",
        "The game is already over: %(colors)s are locked, and a player has %(num)s penalties.",
        facts["penalties"],
        colors=locked,
    )


@words_its_code
def prevents_stated_lock(words: Words, facts: Details) -> str:
    return words.gettext(
        "%(cell)s locks its row before the white action, so no other player can lock %(color)s in"
        " that action.",
        cell=cell(words, facts),
        color=color(words, facts["row"]),
    )
