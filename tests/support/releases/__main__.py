import json
import tempfile
from importlib.metadata import version

import click

from qwixx import bundled
from qwixx.web import openapi
from tests.support.releases import RECORDS, snapshot, surface


def lines(value, levels):
    """JSON with one entry a line, down to `levels` deep, so that it is short and can be diffed."""
    if not (levels and value and isinstance(value, dict | list)):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, list):
        return "[\n" + ",\n".join(lines(item, levels - 1) for item in value) + "\n]"
    entries = (f"{json.dumps(key)}: {lines(item, levels - 1)}" for key, item in value.items())
    return "{\n" + ",\n".join(entries) + "\n}"


@click.command()
@click.option("--again", is_flag=True, help="Replace the record of a version not yet released.")
def record(again):
    """Write openapi.yaml, and record this version's promises and a database that it filled."""
    folder = RECORDS / version("qwixx-referee")
    if folder.exists() and not again:
        raise click.ClickException(
            f"{folder.name} is recorded. Raise the version in pyproject.toml or, if {folder.name}"
            " is not released yet, add --again."
        )
    with tempfile.TemporaryDirectory() as scratch:
        database, answers = snapshot.take(f"sqlite:///{scratch}/qwixx.sqlite3")
    specification = openapi.text()
    files = {
        bundled.path("openapi.yaml"): specification,
        folder / "openapi.yaml": specification,
        folder / "surface.json": lines(surface.current(), 1) + "\n",
        folder / "database.json": lines(database, 3) + "\n",
        folder / "answers.json": lines(answers, 2) + "\n",
    }
    folder.mkdir(parents=True, exist_ok=True)
    for path, text in files.items():
        path.write_text(text, encoding="utf-8", newline="\n")
        click.echo(f"Wrote {path}")


record(prog_name="scripts/record-release")
