"""The JSON loader agrees with the standard parser, except where it is stricter on purpose.

For a longer search: QWIXX_FUZZ_ROUNDS=2000000 scripts/test tests/test_jsontext.py
"""

import json
import math
import os
import random
from collections import Counter

import pytest

from qwixx import jsontext, limits

ROUNDS = int(os.environ.get("QWIXX_FUZZ_ROUNDS", "6000"))
TOO_DEEP = f"nested more than {limits.NESTING} levels"
REFUSED = object()

# Few, so that keys repeat, and with several spellings of the same character.
LETTERS = [
    *("a", r"\u0061", ":", r"\u003a", r"\u003A", r"\\u003a", r"\\", r"\"", "/", r"\/", "[", "{"),
    *("é", r"\u00e9", "🎲", r"\ud83c\udfb2", r"\u0000", r"\n", "\x7f", "\u2028"),
]
ATOMS = [
    "0",
    "-0",
    "7",
    "1.0",
    "-2.5e-3",
    "1E2",
    "1e-400",
    str(2**63),
    str(-(2**64)),
    "true",
    "null",
]
DAMAGE = [
    *(b"", b",", b":", b'"', b"\\", b"[", b"]", b"{", b"}", b"0", b"-", b".", b"e", b"\0", b"\n"),
    *(b"\x0c", b"\xff", b"\xc0\xba", b"\xed\xa0\x80", b"\xef\xbb\xbf", rb"\ud800", b"NaN", b"e999"),
]
DEPTHS = [*range(limits.NESTING - 4, limits.NESTING + 3), 600, 1000, 1022, 1030]


def some_string(dice):
    return '"' + "".join(dice.choices(LETTERS, k=dice.choice([0, 1, 1, 1, 2]))) + '"'


def some_json(dice, depth=3):
    roll = dice.random() if depth else dice.random() * 0.3
    if roll < 0.3:
        return dice.choice(ATOMS) if roll < 0.15 else some_string(dice)
    if roll < 0.32:
        opening, closing = dice.choice([("[", "]"), ('{"a":', "}")])
        levels = dice.choice(DEPTHS)
        return opening * levels + dice.choice(["0", "[]", "{}"]) + closing * levels
    values = [some_json(dice, depth - 1) for _ in range(dice.randrange(4))]
    if roll < 0.5:
        return f"[{','.join(values)}]"
    colon = dice.choice([":", " :\t"])
    return "{" + ",\r\n".join(some_string(dice) + colon + value for value in values) + "}"


def some_text(dice):
    text = some_json(dice).encode()
    if dice.random() < 0.4:
        at = dice.randrange(len(text))
        text = text[:at] + dice.choice(DAMAGE) + text[at + dice.randrange(2) :]
    return text


def strictly(text):
    """The standard parser's value, if the text is JSON that can be read in only one way."""

    def unique(pairs):
        return dict(pairs) if len(dict(pairs)) == len(pairs) else math.nan

    def whole(digits):
        return int(digits) if -(2**63) <= int(digits) < 2**64 else float(digits)

    try:
        value = json.loads(text.decode("utf-8-sig"), object_pairs_hook=unique, parse_int=whole)
        json.dumps(value, allow_nan=False, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        return REFUSED
    return value if depth_of(value) <= limits.NESTING else REFUSED


def depth_of(value):
    depth, level = 0, [value]
    while level := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        level = [item for each in level for item in (each.values() if type(each) is dict else each)]
    return depth


def test_whatever_the_text_the_loader_agrees_with_the_standard_parser():
    dice, outcomes = random.Random(1), Counter()
    for _ in range(ROUNDS):
        text = some_text(dice)
        try:
            value, outcome = jsontext.loads(text), "read"
        except jsontext.JsonError as error:
            value, outcome = REFUSED, str(error)[:7]
        assert repr(value) == repr(strictly(text)), text
        outcomes[outcome] += 1
    assert outcomes.keys() == {"read", "This is", "The key", "The JSO"}
    assert min(outcomes.values()) > ROUNDS / 100


@pytest.mark.parametrize("levels", [limits.NESTING + 1, 1024, 1025, 100_000])
def test_nesting_past_the_limit_is_refused_in_the_same_words_at_any_depth(levels):
    with pytest.raises(jsontext.JsonError, match=TOO_DEEP):
        jsontext.loads(b"[" * levels + b"]" * levels)


def test_deep_nesting_that_a_repeated_key_hides_is_refused():
    with pytest.raises(jsontext.JsonError, match=f"{TOO_DEEP}|appears twice"):
        jsontext.loads(b'{"a": %b, "a": 1}' % (b"[" * 1020 + b"]" * 1020))
