"""The manual's pages, and the examples on them."""

import re
import subprocess
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


def blocks(page, language):
    found = FENCE.findall(page.read_text(encoding="utf-8"))
    return [textwrap.dedent(text) for _, kind, text in found if kind == language]


def commands(block):
    """Each `$ command` of a console block, with the output that follows it."""
    before, *examples = re.split(r"^\$ ", block, flags=re.MULTILINE)
    assert not before, f"A console block must start with '$ ': {block}"
    for example in examples:
        command, *lines = example.splitlines(keepends=True)
        while lines and _is_unfinished(command):
            command += lines.pop(0).removeprefix("> ")
        yield command, "".join(lines)


def _is_unfinished(command):
    # bash itself knows best where a quotation, a pipeline or a here-document ends.
    checked = subprocess.run(["bash", "-n"], input=command, capture_output=True, text=True)
    return command.endswith("\\\n") or bool(checked.stderr)


def matches(expected, printed):
    """White space does not count, and `...` stands for anything."""
    first, *rest = "".join(expected.split()).split("...")
    printed = "".join(printed.split())
    if not rest:
        return printed == first
    *middle, last = rest
    if not printed.startswith(first):
        return False
    printed = printed.removeprefix(first)
    for piece in filter(None, middle):
        _, found, printed = printed.partition(piece)
        if not found:
            return False
    return printed.endswith(last)
