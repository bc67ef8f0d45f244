"""What is wrong with a log's first player, and where a final sheet differs from the log."""

from qwixx.rules.sentences.words import Details, Words, color, words_its_code


@words_its_code
def wrong_first_player(words: Words, facts: Details) -> str:
    if "seat" not in facts:
        return words.gettext("Nobody can start: none of the opening rolls is a 6.")
    if "first" in facts:
        return words.gettext(
            "Player %(player)s rolled the first 6 and starts, not player %(other)s.",
            player=facts["seat"] + 1,
            other=facts["first"] + 1,
        )
    return words.ngettext(
        "Player %(player)s rolled the first 6 and starts, yet the log has %(num)s more opening"
        " roll.",
        "Player %(player)s rolled the first 6 and starts, yet the log has %(num)s more opening"
        " rolls.",
        facts["extra_rolls"],
        player=facts["seat"] + 1,
    )


@words_its_code
def sheet_mismatch(words: Words, facts: Details) -> str:
    if facts["field"] == "locks":
        row = color(words, facts["row"])
        return words.gettext("The %(color)s lock is crossed only on the sheet.", color=row)
    if "extra" in facts:
        return _other_crosses(words, facts)
    if isinstance(facts["given"], list):
        return _other_list(words, facts)
    return _other_figure(words, facts)


def _other_crosses(words: Words, facts: Details) -> str:
    row, extra, missing = color(words, facts["row"]), facts["extra"], facts["missing"]
    on_the_sheet = words.ngettext(
        "In the %(color)s row, %(numbers)s is crossed only on the sheet.",
        "In the %(color)s row, %(numbers)s are crossed only on the sheet.",
        len(extra),
        color=row,
        numbers=words.listed(extra),
    )
    in_the_log = words.ngettext(
        "In the %(color)s row, %(numbers)s is crossed only in the log.",
        "In the %(color)s row, %(numbers)s are crossed only in the log.",
        len(missing),
        color=row,
        numbers=words.listed(missing),
    )
    sentences = [words.gettext("The second crosses differ.")] if facts["field"] != "rows" else []
    return " ".join(sentences + [on_the_sheet] * bool(extra) + [in_the_log] * bool(missing))


def _other_list(words: Words, facts: Details) -> str:
    values = {"given": words.listed(facts["given"]), "logged": words.listed(facts["logged"])}
    if facts["field"] == "lucky_numbers":
        return words.gettext(
            "The lucky numbers are %(given)s, but %(logged)s in the log.", **values
        )
    return words.gettext("The used fields are %(given)s, but %(logged)s in the log.", **values)


def _other_figure(words: Words, facts: Details) -> str:
    values = {"given": facts["given"], "logged": facts["logged"]}
    match facts["field"]:
        case "total":
            return words.gettext(
                "The total is %(given)s on the sheet, but %(logged)s by the log.", **values
            )
        case "penalties":
            return words.gettext(
                "The number of penalties is %(given)s on the sheet, but %(logged)s by the log.",
                **values,
            )
        case "free_penalties":
            return words.gettext(
                "The penalties come to %(given)s on the sheet, but %(logged)s by the log.", **values
            )
        case "counts":
            return words.gettext(
                "The number of %(color)s crosses is %(given)s on the sheet, but %(logged)s by the"
                " log.",
                color=color(words, facts["row"]),
                **values,
            )
        case "points":
            return words.gettext(
                "%(color)s scores %(given)s on the sheet, but %(logged)s by the log.",
                color=color(words, facts["row"]),
                **values,
            )
        case "extras":
            return words.gettext(
                'The line "%(line)s" has %(given)s on the sheet, but %(logged)s by the log.',
                line=words.translate(facts["label"]),
                **values,
            )
    return words.gettext("The variant is %(given)s, but %(logged)s in the log.", **values)
