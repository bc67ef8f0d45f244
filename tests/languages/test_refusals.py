"""Refusals come in the reader's language, and what a request stores stays English."""

import ast
import re
from pathlib import Path

import pytest

import qwixx
from tests.support.events import Event, totals
from tests.support.pseudo_language import IN_PSEUDO, english_among

PACKAGE = Path(qwixx.__file__).parent
# The command line and the examples in openapi.yaml stay English.
ENGLISH_PACKAGES = (PACKAGE / "cli", PACKAGE / "web" / "openapi")
COMMAND_LINE_FUNCTIONS = {"local_caller"}
# What tells of a fault in a file, with the position of its message among the arguments.
ABOUT_FILES = {
    "CellError": 1,
    "FileError": 1,
    "FileProblem": 1,
    "Unreadable": 1,
    "_Unranked": 1,
    "refuse": 1,
    "report": 2,
}


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def refusals_among(nodes):
    """The names of all that take a message for the caller, with each subclass of Problem."""
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    names = {"Problem", "Fault", "ValidationError"}
    while more := {each.name for each in classes if names & set(map(name_of, each.bases))} - names:
        names |= more
    return names


def has_bare_words(node):
    """Whether an expression spells out words. It may join sentences that are translated."""
    match node:
        case ast.Constant(str(text)):
            return bool(re.search("[A-Za-z]", text))
        case ast.JoinedStr(parts) | ast.BoolOp(_, parts) | ast.List(parts) | ast.Dict(_, parts):
            return any(map(has_bare_words, parts))
        case ast.BinOp(one, _, other) | ast.IfExp(_, one, other):
            return has_bare_words(one) or has_bare_words(other)
        case ast.Call(ast.Attribute(template, "format")):
            return has_bare_words(template)
    return False


def message_given(call, refusals):
    name = name_of(call.func)
    if name == "at" and name_of(getattr(call.func, "value", None)) in {*refusals, "refusal"}:
        position = 1
    elif name in refusals:
        position = 1 if name == "Fault" else 0
    elif name in ABOUT_FILES:
        position = ABOUT_FILES[name]
    else:
        return None
    named = [each.value for each in call.keywords if each.arg in ("detail", "message")]
    return next(iter(call.args[position:] + named), None)


def bare_messages(tree, refusals):
    """The lines that give a refusal unmarked words, directly or through a variable."""
    nodes = list(ast.walk(tree))
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    english = [each for each in functions if each.name in COMMAND_LINE_FUNCTIONS]
    exempt = {node for each in english for node in ast.walk(each)}
    lines = set()
    for call in nodes:
        if not isinstance(call, ast.Call) or call in exempt:
            continue
        message = message_given(call, refusals)
        values = [message]
        if isinstance(message, ast.Name):
            around = [each for each in functions if each.lineno <= call.lineno <= each.end_lineno]
            statements = [*tree.body, *(node for each in around for node in ast.walk(each))]
            values = [each.value for each in statements if message.id in assigned_by(each)]
        lines |= {value.lineno for value in values if has_bare_words(value)}
    return sorted(lines)


def assigned_by(node):
    match node:
        case ast.Assign(targets):
            return [name_of(target) for target in targets]
        case ast.AugAssign(target) | ast.AnnAssign(target):
            return [name_of(target)]
    return []


def test_every_refusal_is_marked_for_translation():
    trees = {path: ast.parse(path.read_bytes()) for path in sorted(PACKAGE.rglob("*.py"))}
    refusals = refusals_among(node for tree in trees.values() for node in tree.body)
    assert {"NotAsSeated", "InvalidParameter"} <= refusals
    bare = [
        f"{path.relative_to(PACKAGE)}:{line}"
        for path, tree in trees.items()
        if not any(map(path.is_relative_to, ENGLISH_PACKAGES))
        for line in bare_messages(tree, refusals)
    ]
    assert bare == []


@pytest.mark.parametrize(
    ("code", "is_bare"),
    [
        ('Late("Too late.")', True),
        ('rounds.Later(f"Round {n} is over.")', True),
        ('Late(detail=gettext("Too late.") + " Sorry.")', True),
        ('Late.at("round", "Is over." if over else gettext("Too late."))', True),
        ('Fault((), "Round {} is over.".format(n))', True),
        ('ValidationError({0: ["Too late."]})', True),
        ('detail = f"Round {n} is over."; raise Late(detail)', True),
        ('formats.FileProblem("late", "Too late.", place)', True),
        ('CellError("late", f"{text} is too late.")', True),
        ('message = "Too late."; reader.report("date", "late", message)', True),
        ('reader.report("date", "late", gettext("Too late."))', False),
        ('Late.at("round", gettext("Too late."))', False),
        ('ValidationError(gettext("Too late."), "round")', False),
        ('Late(f"{sentence} {remedy}", code_of="round")', False),
    ],
)
def test_an_unmarked_refusal_is_found(code, is_bare):
    tree = ast.parse(f"class Later(Late): ...\nclass Late(Problem): ...\ndef refuse(): {code}")
    assert bare_messages(tree, refusals_among(tree.body)) == ([3] if is_bare else [])


def test_the_desk_is_refused_in_its_own_language_and_leaves_an_english_log(organizer):
    event = Event(organizer, rounds=2, entries_closed=True)
    players = ["Ana", "Benjamin", "Cleo", "Dag"]
    ids = event.enter(*players)
    event.seat(1, method="manual", tables=[ids[:2], ids[2:]])
    sentences = []

    def send(path, body, expect):
        answer = event.post(path, body, headers=IN_PSEUDO, expect=expect).json
        told = answer.get("errors") or answer.get("warnings") or [answer]
        sentences.extend(each.get("message") or each["detail"] for each in told)

    event.post("/results", totals(1, 1, Ana=50, Benjamin=40), headers=IN_PSEUDO, expect=201)
    send("/entrants", {"name": "Ana"}, "already_entered")
    send("/results", totals(1, 1, Ana=51, Benjamin=40), "result_conflict")
    send("/results", totals(1, 2, Ana=50, Dag=40), "not_as_seated")
    send("/results", totals(2, 1, Ana=50, Benjamim=40), "unknown_player")
    send("/results", totals(3, 1, Ana=50, Dag=40), "invalid_request")
    send("/rounds/1/seating", {}, "already_seated")
    send("/rounds/2/seating", {"method": "manual", "tables": [ids[:2]]}, "invalid_request")
    send("/cuts", {"size": 2}, "results_missing")
    send("/close", None, 200)
    send("/results", totals(1, 2, Cleo=50, Dag=40), "tournament_closed")
    assert english_among(sentences, *players, "Benjamim") == []

    log = event.get("/audit")
    assert "tournament_closed" in [entry["action"] for entry in log.json["items"]]
    stored = [log, event.get("/results"), event.get("/disputes"), event.get("/archive")]
    assert [answer.request.path for answer in stored if not answer.text.isascii()] == []
