"""The findings of the rules in the reader's language, and what the service adds to them."""

from collections.abc import Mapping

from qwixx import languages
from qwixx.languages import gettext_noop
from qwixx.languages.language import ENGLISH
from qwixx.problems import Fault, InvalidRequest, field_path
from qwixx.rules import MalformedError, sentences
from qwixx.rules.sentences.words import Translatable

# A finding of the rules, or one that is stored: its code, message, pointer and details.
AnyFinding = tuple[str, str, str, Mapping[str, object]]

# Warnings that only a stored result can get.
NOT_CHECKED = "not_checked"
CUT_CHANGED = "cut_changed"
OWN_MESSAGES = {
    NOT_CHECKED: gettext_noop(
        "Nothing was checked: this round's layout is not one that the referee knows."
    ),
    CUT_CHANGED: gettext_noop(
        "With this change, the cut would go differently. Nobody has been reseated."
    ),
}
_MOST_FLAWS = 50


def message_of(finding: AnyFinding, rules: str | None = None) -> str:
    """Word a finding in the reader's language, or else give its English sentence.

    `rules` is the rule set of a stored finding, which release 1.0.0 left out of the details.
    """
    code, message, _, details = finding
    language = languages.current()
    if language is ENGLISH:
        return message
    if code in OWN_MESSAGES:
        return language.translate(OWN_MESSAGES[code])
    try:
        return sentences.word(code, {"rules": rules, **details} if rules else details, language)
    except KeyError:
        return message


def sheet_message_of(finding: AnyFinding, rules: str | None = None) -> str | None:
    """Word a finding about one sheet of a table without that sheet's number. None for any other."""
    code, _, _, details = finding
    facts = {"rules": rules, **details} if rules else details
    try:
        return sentences.word_on_sheet(code, facts, languages.current())
    except KeyError:
        return None


def in_readers_language(sentence: str) -> str:
    """Translate a sentence of the rules that is no finding, such as a flaw's."""
    return sentence.said_in(languages.current()) if isinstance(sentence, Translatable) else sentence


def invalid_request(error: MalformedError) -> InvalidRequest:
    """Refuse input that the rules cannot judge, such as a row that the layout lacks."""
    flaws = error.errors[:_MOST_FLAWS]
    return InvalidRequest([Fault(field_path(at), in_readers_language(text)) for at, text in flaws])
