"""Why no number of turns suits all of a table's sheets."""

from collections.abc import Iterator

from qwixx.rules.sentences.words import Details, Words, words_its_code


@words_its_code
def no_legal_game(words: Words, facts: Details) -> str:
    return " ".join([*_the_limit(words, facts), *_what_exceeds_it(words, facts)])


def _the_limit(words: Words, facts: Details) -> Iterator[str]:
    yield words.gettext("Each of a player's own turns leaves a mark: a cross or a penalty.")
    sheets = words.listed(sheet + 1 for sheet in facts["barest_sheets"])
    if len(facts["barest_sheets"]) == 1:
        yield words.ngettext(
            "Sheet %(sheet)s has no more than %(num)s mark.",
            "Sheet %(sheet)s has no more than %(num)s marks.",
            facts["marks"],
            sheet=sheets,
        )
    else:
        yield words.ngettext(
            "Sheets %(sheets)s have no more than %(num)s mark each.",
            "Sheets %(sheets)s have no more than %(num)s marks each.",
            facts["marks"],
            sheets=sheets,
        )
    yield words.ngettext(
        "So the game had at most %(num)s turn.",
        "So the game had at most %(num)s turns.",
        facts["most_turns"],
    )


def _what_exceeds_it(words: Words, facts: Details) -> Iterator[str]:
    if "sheet" not in facts:
        yield words.gettext(
            "That is too few for the other sheets, in whatever order the players sat."
        )
        return
    yield words.ngettext(
        "That is too few for sheet %(sheet)s, whose player made at least %(num)s cross.",
        "That is too few for sheet %(sheet)s, whose player made at least %(num)s crosses.",
        facts["crosses"],
        sheet=facts["sheet"] + 1,
    )
    if facts["penalties"]:
        yield words.ngettext(
            "That player also took %(num)s penalty.",
            "That player also took %(num)s penalties.",
            facts["penalties"],
        )
