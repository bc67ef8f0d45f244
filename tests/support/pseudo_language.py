"""A made-up translation of every message, which shows the text that no catalog would reach.

It gives each letter an accent, so plain ASCII letters are left only in what was not translated.
It passes for Greek, whose months and conjunctions have none either, and whose numbers are like
German ones. The tests' servers offer it through QWIXX_CATALOG_DIR.
"""

import html
import re
from functools import cache
from string import ascii_lowercase

from babel.messages import Catalog
from babel.messages.pofile import write_po

from qwixx.languages import catalogs, extraction

PSEUDO = "el"
IN_PSEUDO = {"Accept-Language": PSEUDO}

_LETTERS = "áƀçðéƒĝĥíĵķļṁñöṕɋŕšţûṽŵẋýž"
_ACCENTS = str.maketrans(ascii_lowercase + ascii_lowercase.upper(), _LETTERS + _LETTERS.upper())
_NO_WORDS = re.compile(r"(%\(\w+\)s|<[^<>]*>|&\w+;)")
_ADDRESS_OR_ID = r"https?://\S+|\b[a-z]_[0-9a-f]{20}\b"
_LABEL = re.compile(r'\s(?:alt|aria-description|aria-label|label|placeholder|title)="([^"]*)"')
_TAG_OR_CODE = re.compile(r'<(?:code|kbd|[^>]* translate="no")[^>]*>[^<]*|<[^>]*>')
_TEXTS = """() => {
  const isProse = (element) => !element.closest("script, style, code, kbd, [translate=no]");
  const isShown = (element) => (element.closest("select") ?? element).checkVisibility();
  const texts = [document.title];
  for (const element of document.querySelectorAll("body, body *")) {
    if (!isProse(element) || !isShown(element)) continue;
    const own = [...element.childNodes].filter((node) => node instanceof Text);
    const names = ["alt", "aria-description", "aria-label", "label", "placeholder", "title"];
    texts.push(...own.map((node) => node.data), ...names.map((name) => element.getAttribute(name)));
    if (element.matches("input[type=submit], input[type=button]")) texts.push(element.value);
    for (const side of ["::before", "::after"]) {
      texts.push(getComputedStyle(element, side).content.match(/^"(.*)"$/)?.[1]);
    }
  }
  return texts.filter(Boolean);
}"""


def pseudo(english):
    """What the pseudo-language makes of a text, to find a button or to compare an answer."""
    parts = _NO_WORDS.split(english)
    return "".join(part if odd % 2 else part.translate(_ACCENTS) for odd, part in enumerate(parts))


@cache
def extracted():
    """The product's messages, and the mistakes in their marking."""
    return extraction.extract()


def write_catalog(path, template):
    catalog = Catalog(path.stem, fuzzy=False)
    for message in template:
        if message.id:
            forms = tuple(map(pseudo, catalogs.forms(message.id)))
            string = forms if message.pluralizable else forms[0]
            catalog.add(message.id, string, message.locations, context=message.context)
    with path.open("wb") as file:
        write_po(file, catalog)


def english_among(texts, *own):
    """Those texts that have English words in them. `own` is what users typed, such as names."""
    typed = [rf"(?<!\w){re.escape(text)}(?!\w)" for text in sorted(own, key=len, reverse=True)]
    ignored = re.compile("|".join([_ADDRESS_OR_ID, *typed]))
    tidied = dict.fromkeys(" ".join(text.split()) for text in texts)
    return [text for text in tidied if re.search("[A-Za-z]{2}", ignored.sub(" ", text))]


def english_in(markup, *own):
    """The same as `untranslated`, without a browser, and also in the parts that are hidden."""
    texts = _LABEL.findall(markup) + _TAG_OR_CODE.split(markup)
    return english_among(map(html.unescape, texts), *own)


def untranslated(page, *own):
    """A page's visible texts, labels, placeholders and titles that came through no catalog."""
    assert page.evaluate("document.documentElement.lang") == PSEUDO
    return english_among(page.evaluate(_TEXTS), *own)
