"""Collects the messages that the Python code, the templates and the scripts mark.

Babel's own extractors pass over a call that is nested in another's values, or whose message is
computed. Such a message would stay English without anybody noticing, so the calls are found here.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import jinja2
from babel.messages import Catalog
from jinja2 import nodes

from qwixx.languages import catalogs, templates

PACKAGE = Path(__file__).parents[1]

# Each marking function, with the meaning of its first arguments.
_FUNCTIONS = {
    "_": ("message",),
    "gettext": ("message",),
    "gettext_noop": ("message",),
    "ngettext": ("message", "plural"),
    "pgettext": ("context", "message"),
    "npgettext": ("context", "message", "plural"),
}
# These define the functions, and so hand on messages that are marked elsewhere.
_DEFINITIONS = ("languages/__init__.py", "languages/language.py", "languages/templates.py")

_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_SCRIPT_CALL = re.compile(r"(?<!function )\b([np]?gettext)\(")
_SCRIPT_LITERAL = re.compile(rf"\s*((?:{_STRING})(?:\s*\+\s*(?:{_STRING}))*)\s*[,)]")
_SCRIPT_COMMENT = re.compile(r"^[ \t]*(?://|/\*|\* ).*", re.MULTILINE)


class _Call(NamedTuple):
    line: int
    function: str
    # None stands for an argument that is not a literal string.
    arguments: Sequence[str | None]
    # The names of the values that it gives, if they can be told.
    values: set[str] | None = None


def extract(folder: Path = PACKAGE) -> tuple[Catalog, list[str]]:
    """Return the messages in the order of their files, and a line for each call that is wrong."""
    template, mistakes = Catalog(), []
    readers = {".py": _python_calls, ".html": _template_calls, ".js": _script_calls}
    files = (path.relative_to(folder) for path in folder.rglob("*") if path.suffix in readers)
    for file in sorted(files, key=Path.as_posix):
        name = file.as_posix()
        calls = readers[file.suffix]((folder / file).read_text(encoding="utf-8"))
        for call in sorted(calls, key=lambda call: call.line):
            meanings = _FUNCTIONS[call.function]
            parts = {key: text for key, text in zip(meanings, call.arguments, strict=False) if text}
            if len(parts) < len(meanings):
                if name not in _DEFINITIONS:
                    mistakes.append(f"{name}:{call.line}: the message is not a literal string")
                continue
            context = parts.pop("context", None)
            forms = tuple(parts.values())
            if mistake := _mistake(forms, call.values):
                mistakes.append(f"{name}:{call.line}: {mistake}")
            key = forms if len(forms) > 1 else forms[0]
            template.add(key, locations=[(name, call.line)], context=context)
    return template, mistakes


def _mistake(forms: Sequence[str], values: set[str] | None) -> str | None:
    if any(map(catalogs.has_stray_percent, forms)):
        return "write a placeholder as %(name)s, and a percent sign as %%"
    wanted = {name for form in forms for name in catalogs.PLACEHOLDER.findall(form)}
    counted = {"num"} if len(forms) > 1 else set()
    if values is not None and (missing := wanted - values - counted):
        return f"no value is given for {', '.join(sorted(missing))}"
    return None


def _python_calls(source: str) -> Iterator[_Call]:
    """Methods count too, such as the `gettext` of a translator that the rules are given."""
    for node in ast.walk(ast.parse(source)) if "gettext" in source else ():
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(_, name)) if name in _FUNCTIONS:
                given = [arg.value if isinstance(arg, ast.Constant) else None for arg in node.args]
                names = {keyword.arg or "**" for keyword in node.keywords}
                is_open = "**" in names or name == "gettext_noop"
                yield _Call(node.lineno, name, _strings(given), None if is_open else names)


def _template_calls(source: str) -> Iterator[_Call]:
    environment = jinja2.Environment()
    templates.add_translation(environment)
    for node in environment.parse(source).find_all(nodes.Call):
        if isinstance(node.node, nodes.Name) and node.node.name in _FUNCTIONS:
            given = [each.value if isinstance(each, nodes.Const) else None for each in node.args]
            names = None if node.dyn_kwargs else {keyword.key for keyword in node.kwargs}
            yield _Call(node.lineno, node.node.name, _strings(given), names)


def _script_calls(source: str) -> Iterator[_Call]:
    source = _SCRIPT_COMMENT.sub("", source)
    for call in _SCRIPT_CALL.finditer(source):
        arguments, position = [], call.end()
        while literal := _SCRIPT_LITERAL.match(source, position):
            arguments.append("".join(map(ast.literal_eval, re.findall(_STRING, literal[1]))))
            position = literal.end()
        yield _Call(source.count("\n", 0, call.start()) + 1, call[1], arguments)


def _strings(values: Sequence[object]) -> list[str | None]:
    return [value if isinstance(value, str) else None for value in values]
