"""Why a game is not over, or would have been over sooner."""

from collections.abc import Iterator

from qwixx.rules.sentences.words import Details, Words, color, colors, rule_set, words_its_code

# What ends a game on every layout of release 1.0.0, whose findings do not say so.
_CLASSIC = {"locks_to_end": 2, "penalties_to_end": 4}


@words_its_code
def game_not_finished(words: Words, facts: Details) -> str:
    facts = {**_CLASSIC, **facts}
    ending = words.gettext(
        "It ends at %(locks)s locked rows, or at %(penalties)s penalties on one sheet.",
        locks=facts["locks_to_end"],
        penalties=facts["penalties_to_end"],
    )
    return f"{_not_over(words, facts)} {ending}"


def _not_over(words: Words, facts: Details) -> str:
    locked, locks, penalties = (
        colors(words, facts["locked"]),
        facts["most_locks"],
        facts["penalties"],
    )
    if locks > 1:
        return words.gettext("The game is not over: too few rows are locked.")
    if facts["locked"] and penalties:
        return words.ngettext(
            "The game is not over: only %(color)s is locked, and nobody has more than %(num)s"
            " penalty.",
            "The game is not over: only %(color)s is locked, and nobody has more than %(num)s"
            " penalties.",
            penalties,
            color=locked,
        )
    if facts["locked"]:
        return words.gettext(
            "The game is not over: only %(color)s is locked, and nobody has a penalty.",
            color=locked,
        )
    if locks and penalties:
        return words.ngettext(
            "The game is not over: these scores leave room for only 1 locked row, and nobody has"
            " more than %(num)s penalty.",
            "The game is not over: these scores leave room for only 1 locked row, and nobody has"
            " more than %(num)s penalties.",
            penalties,
        )
    if locks:
        return words.gettext(
            "The game is not over: these scores leave room for only 1 locked row, and nobody has a"
            " penalty."
        )
    if penalties:
        return words.ngettext(
            "The game is not over: no row is locked, and nobody has more than %(num)s penalty.",
            "The game is not over: no row is locked, and nobody has more than %(num)s penalties.",
            penalties,
        )
    return words.gettext("The game is not over: no row is locked, and nobody has a penalty.")


@words_its_code
def impossible_ending(words: Words, facts: Details) -> str:
    facts = {**_CLASSIC, **facts}
    if "most_locks" in facts:
        return " ".join([*_need_for_locks(words, facts), _on_one_sheet(words, facts)])
    if "sheet" in facts or "evidence" in facts:
        return words.gettext(
            "No legal sheet with this score has locked %(colors)s together.",
            colors=colors(words, facts["locked"]),
        )
    if "sheets" not in facts:
        return " ".join([_too_many_locks(words, facts), *_crosses_after_locks(words, facts)])
    sheets = words.listed(sheet + 1 for sheet in facts["sheets"])
    if "locked" not in facts:
        return words.gettext(
            "Sheets %(sheets)s have each reached %(penalties)s penalties, but the game ends as"
            " soon as one player does.",
            sheets=sheets,
            penalties=facts["penalties"],
        )
    if "penalties" not in facts:
        return words.gettext(
            "Sheets %(sheets)s cannot each have locked %(color)s: players lock one row only"
            " together, and no white sum gives all of their last numbers.",
            sheets=sheets,
            color=color(words, facts["locked"][0]),
        )
    return " ".join([_locks_and_penalty(words, facts), *_crosses_after_locks(words, facts)])


def _need_for_locks(words: Words, facts: Details) -> Iterator[str]:
    if facts.get("evidence") == "counts":
        yield words.gettext("These counts can only be made with locks.")
    elif facts.get("evidence") == "points":
        yield words.gettext("These points can only be made with locks.")


def _on_one_sheet(words: Words, facts: Details) -> str:
    locked = colors(words, facts["locked"])
    if len(facts["locked"]) > facts["most_locks"]:
        return words.gettext(
            "This sheet cannot have locked %(colors)s: under the %(rules)s rules the game ends"
            " before a player has more than %(most)s.",
            colors=locked,
            rules=rule_set(words, facts),
            most=facts["most_locks"],
        )
    if facts["penalties"] >= facts["penalties_to_end"]:
        return words.gettext(
            "This sheet cannot have locked %(colors)s: it also has %(penalties)s penalties, and"
            " whichever came first ended the game.",
            colors=locked,
            penalties=facts["penalties"],
        )
    return words.gettext(
        "This sheet cannot have locked %(colors)s: no last turn could end the game so and leave"
        " time for the sheet's other crosses.",
        colors=locked,
    )


def _too_many_locks(words: Words, facts: Details) -> str:
    values = {"locks": facts["locks_to_end"], "rules": rule_set(words, facts)}
    if len(facts["locked"]) < facts["locks_to_end"]:
        return words.gettext(
            "The locks that these scores need cannot fall together: the game ends once %(locks)s"
            " rows are locked, and under the %(rules)s rules no last turn could make all the locks"
            " that were left.",
            **values,
        )
    return words.gettext(
        "These locks in %(colors)s cannot fall together: the game ends once %(locks)s rows are"
        " locked, and under the %(rules)s rules no last turn could make all the locks that were"
        " left.",
        colors=colors(words, facts["locked"]),
        **values,
    )


def _locks_and_penalty(words: Words, facts: Details) -> str:
    values = {"penalties": facts["penalties"], "colors": colors(words, facts["locked"])}
    are_shown = len(facts["locked"]) >= facts["locks_to_end"]
    if facts["rules"] == "official" and are_shown:
        return words.gettext(
            "A sheet with %(penalties)s penalties cannot go with these locks in %(colors)s: under"
            " the official rules whichever came first stopped the game.",
            **values,
        )
    if facts["rules"] == "official":
        return words.gettext(
            "A sheet with %(penalties)s penalties cannot go with the locks that these scores need:"
            " under the official rules whichever came first stopped the game.",
            **values,
        )
    if are_shown:
        return words.gettext(
            "A sheet with %(penalties)s penalties cannot go with these locks in %(colors)s: they"
            " would have had to fall in one turn, and no roll allows that.",
            **values,
        )
    return words.gettext(
        "A sheet with %(penalties)s penalties cannot go with the locks that these scores need:"
        " they would have had to fall in one turn, and no roll allows that.",
        **values,
    )


def _crosses_after_locks(words: Words, facts: Details) -> Iterator[str]:
    stopped_at_once = "penalties" in facts and facts["rules"] == "official"
    if facts.get("crosses_after_locks") and not stopped_at_once:
        yield words.gettext("There must be time for the bonus crosses that follow the locks.")
