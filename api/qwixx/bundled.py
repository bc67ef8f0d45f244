"""Finds the files that live at the repository's top level and inside an installed wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def path(name: str) -> Path:
    packed = _PACKAGE / "_bundled" / name
    return packed if packed.exists() else _PACKAGE.parents[1] / name
