"""Numbers, dates and lists follow the current language."""

import datetime as dt

import pytest

from qwixx import languages
from qwixx.competition.wording import figure
from qwixx.languages.language import ENGLISH, Language

GERMAN = """
msgctxt "ordinal"
msgid "%(num)sth"
msgstr "%(num)s."
"""
NOON = dt.datetime(2026, 3, 4, 12, 5, tzinfo=dt.UTC)


@pytest.mark.parametrize(
    ("write", "english", "german"),
    [
        (lambda: languages.number(1234567.5, 2), "1,234,567.50", "1.234.567,50"),
        (lambda: figure(-1234.5), "−1,234.5", "−1.234,5"),
        (lambda: languages.day(NOON.date()), "4 March 2026", "4. März 2026"),
        (lambda: languages.moment(NOON), "2026-03-04 12:05", "04.03.2026 12:05"),
        (lambda: languages.listed([1, "{0}", 3]), "1, {0} and 3", "1, {0} und 3"),
        (lambda: languages.listed("abc", "or"), "a, b or c", "a, b oder c"),
        (
            lambda: " ".join(map(languages.ordinal, (1, 2, 3, 4, 11, 22, 113))),
            "1st 2nd 3rd 4th 11th 22nd 113th",
            "1. 2. 3. 4. 11. 22. 113.",
        ),
    ],
)
def test_a_value_is_written_as_the_language_writes_it(tmp_path, write, english, german):
    (tmp_path / "de.po").write_text(GERMAN)
    with languages.speaking(Language(tmp_path / "de.po")):
        assert write() == german
    assert languages.current() is ENGLISH
    assert write() == english
