"""Every message is marked so that it can be extracted, and every catalog translates all of them."""

import pytest

from qwixx.config import SettingError, Settings
from qwixx.languages import catalogs, extraction, updating
from qwixx.languages.language import Language
from tests.support.pseudo_language import extracted

TEMPLATE = """
{{ _("Hello, <b>%(name)s</b>.", name=name) }}
{% trans num=3 %}One
    table{% pluralize %}{{ num }} tables{% endtrans %}
"""
GERMAN = {
    "Hello, <b>%(name)s</b>.": "Hallo, <b>%(name)s</b>.",
    "One table": ("%(num)s Tisch", "%(num)s Tische"),
}


def extract(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text)
    return extraction.extract(folder)


def translate(path, template, translations):
    updating.update(path, template)
    text = path.read_text()
    for english, german in translations.items():
        start = text.index(f'msgid "{english}"')
        for form in catalogs.forms(german):
            text = text[:start] + text[start:].replace(' ""\n', f' "{form}"\n', 1)
    path.write_text(text)


def test_the_catalogs_translate_every_message():
    template, mistakes = extracted()
    assert mistakes == []
    for path in catalogs.BUNDLED.glob("*.po"):
        assert updating.shortcomings(path, template) == [], "Run scripts/update-catalogs."


def test_calls_are_found_however_they_are_nested(tmp_path):
    files = {
        "a.py": """f"{t.gettext('A %(x)s', x=str(pgettext('c', 'B' 'C')))}"; gettext_noop("D")""",
        "b.html": """{{ _("E %(x)s", x=ngettext("F", "Fs", 2)) }}""",
        "c.js": """// gettext("no")\n`${gettext("G" +\n 'H"', { x: ngettext("I", "Is", n) })}`""",
    }
    template, mistakes = extract(tmp_path, files)
    found = [message.id for message in template if message.id]
    assert (found, mistakes) == (
        ["D", "A %(x)s", "BC", "E %(x)s", ("F", "Fs"), 'GH"', ("I", "Is")],
        [],
    )


@pytest.mark.parametrize(
    ("name", "code", "mistake"),
    [
        ("a.py", 'gettext(f"Round {n}")', "not a literal"),
        ("a.py", 'gettext("Round " + n)', "not a literal"),
        ("a.py", 'ngettext("A round", many, 2)', "not a literal"),
        ("a.html", '{{ _("Round " ~ n) }}', "not a literal"),
        ("a.js", "gettext(`Round ${n}`)", "not a literal"),
        ("a.js", 'gettext("Round " + n)', "not a literal"),
        ("a.js", 'gettext(won ? "Won" : "Lost")', "not a literal"),
        ("a.py", 'gettext("Round %(n)s", m=1)', "no value is given for n"),
        ("a.html", '{{ _("Round %(n)s") }}', "no value is given for n"),
        ("a.js", 'gettext("Round %d, 5% in")', "write a placeholder as"),
    ],
)
def test_a_wrong_call_is_caught(tmp_path, name, code, mistake):
    _, (found,) = extract(tmp_path, {name: code})
    assert found.startswith(f"{name}:1: ")
    assert mistake in found


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('msgid "Hello', 'msgid "Hi', "is missing"),
        ('"%(num)s tables"', '"%(num)s desks"', "is missing"),
        ('"Hallo, <b>%(name)s</b>."', '""', "is not translated"),
        ('"%(num)s Tische"', '""', "is not translated"),
        ('msgid "Hello', '#, fuzzy\nmsgid "Hello', "is marked as fuzzy"),
        ("Hallo, <b>%(name)s", "Hallo, <b>%(Name)s", "other placeholders"),
        ("%(num)s Tische", "Tische", "other placeholders"),
        ("Hallo", "100 % hallo", "other placeholders"),
        ("Hallo, <b>", "Hallo, <i>", "other markup"),
        ("Hallo", r"\"Hallo\"", "straight quotation marks"),
        ("#: a.html", "#: a.js", "other files"),
    ],
)
def test_a_shortcoming_of_a_catalog_is_caught(tmp_path, old, new, fault):
    template, _ = extract(tmp_path, {"a.html": TEMPLATE})
    path = tmp_path / "de.po"
    translate(path, template, GERMAN)
    assert updating.shortcomings(path, template) == []
    path.write_text(path.read_text().replace(old, new, 1))
    (found,) = updating.shortcomings(path, template)
    assert fault in found


def test_an_update_keeps_translations_and_ignores_moved_lines(tmp_path):
    path = tmp_path / "de.po"
    translate(path, extract(tmp_path, {"a.html": TEMPLATE})[0], GERMAN)
    before = path.read_text()
    updating.update(path, extract(tmp_path, {"a.html": "\n\n" + TEMPLATE})[0])
    assert path.read_text() == before


def test_a_translation_that_cannot_be_used_gives_way_to_the_english(tmp_path):
    path = tmp_path / "de.po"
    wrong = {"Hello, <b>%(name)s</b>.": "Hallo, <b>%(wer)s</b>."}
    translate(path, extract(tmp_path, {"a.html": TEMPLATE})[0], GERMAN | wrong)
    german = Language(path)
    assert german.gettext("Hello, <b>%(name)s</b>.", name="Ana") == "Hello, <b>Ana</b>."
    assert german.ngettext("One table", "%(num)s tables", 2) == "2 Tische"


def test_a_folder_without_a_catalog_is_refused_as_a_setting(tmp_path):
    (tmp_path / "german.po").touch()
    with pytest.raises(SettingError, match="QWIXX_CATALOG_DIR must be a folder with catalogs"):
        Settings.from_environment({"QWIXX_CATALOG_DIR": str(tmp_path)})
