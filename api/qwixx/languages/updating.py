"""Brings a catalog up to date with the messages in the code, and lists what it still needs."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po

from qwixx.languages import catalogs


def update(path: Path, template: Catalog) -> None:
    """Write the catalog, or begin it. Without line numbers, it changes only when messages do."""
    catalog = catalogs.read(path) if path.exists() else _begun(path.stem)
    catalog.update(template, update_creation_date=False)
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)


def _begun(code: str) -> Catalog:
    return Catalog(
        code,
        header_comment="# docs/languages.md explains this file, and has the glossary.",
        project="Qwixx referee",
        version="1",
        msgid_bugs_address="none",
        last_translator="none",
        language_team="none",
        fuzzy=False,
    )


def shortcomings(path: Path, template: Catalog) -> list[str]:
    """Give a line for each message that the catalog lacks, or whose translation cannot be used."""
    catalog = catalogs.read(path)
    found = []
    for wanted in (message for message in template if message.id):
        message = catalog.get(wanted.id, wanted.context)
        if message is None or catalogs.forms(message.id) != catalogs.forms(wanted.id):
            fault: str | None = "is missing"
        # The files decide which messages the scripts are sent.
        elif _kinds(message.locations) != _kinds(wanted.locations):
            fault = "is used in other files than the catalog says"
        else:
            fault = catalogs.fault(message, catalog.num_plurals)
        if fault:
            found.append(f"{path.name}: {catalogs.forms(wanted.id)[0]!r} {fault}")
    return found


def _kinds(locations: list[tuple[str, int]]) -> set[str]:
    return {Path(file).suffix for file, _ in locations}
