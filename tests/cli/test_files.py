import re
from pathlib import Path

import pytest

from qwixx.config import Settings
from qwixx.web.app import create_app
from tests.support.client import Client
from tests.support.events import Event
from tests.support.files import SAMPLES

ARCHIVE = str(Path(__file__).parents[1] / "data" / "archive-1.json")


def tournament_in(outcome):
    assert outcome.exit_code == 0, outcome.output
    return re.search("t_[0-9a-f]+", outcome.output)[0]


@pytest.fixture
def empty_tournament(qwixx, tmp_path):
    key = qwixx("keys", "create", "--role", "organizer", "--name", "Club").stdout.strip()
    app = create_app(Settings(f"sqlite:///{next(tmp_path.glob('*.sqlite3'))}"))
    yield Event(Client(app, key)).id
    app.extensions["database"].close()


def test_import_takes_the_order_of_day_and_month(qwixx, empty_tournament, tmp_path):
    file = tmp_path / "results.csv"
    file.write_text("Date,Round,Table,Name,Total\n05/01/2020,1,1,Ana,70\n,,,Ben,60")
    outcome = qwixx("import", empty_tournament, str(file), "--date-order", "month-first")
    assert "1 May 2020" in outcome.output


def test_import_previews_stores_and_then_finds_nothing_new(qwixx, empty_tournament):
    command = ("import", empty_tournament, str(SAMPLES / "counts.csv"))
    assert qwixx(*command, "--dry-run").output.splitlines() == [
        "Read as: results, with colors as counts",
        "Encoding: utf-8",
        "Tables: 3 new, 0 already there",
        "Entrants: 4 new, 0 already there",
        "New players: Ana, Jörg Müller, Søren, Zoë",
        "This was a dry run: nothing was stored.",
    ]
    assert qwixx(*command).output.endswith("Stored.\n")
    assert qwixx(*command).output.endswith("Nothing was new.\n")
    plays = qwixx("import", empty_tournament, str(SAMPLES / "bgstats.json")).output
    assert "Plays of other games: 1\nPlays left out: 1 (missing_score)" in plays


def test_import_takes_an_encoding(qwixx, empty_tournament):
    command = ("import", empty_tournament, str(SAMPLES / "mac-roman.csv"))
    assert 'the option "encoding"' in qwixx(*command, "--dry-run").output
    assert "Jürgen Müller, Søren Bæk" in qwixx(*command, "--encoding", "mac-roman").output


def test_import_lists_each_problem_and_fails(qwixx, empty_tournament, tmp_path):
    file = tmp_path / "slips.csv"
    file.write_text("round,table,player,total\n1,1,Ana,seventy\n1,1,Ben,many\n")
    outcome = qwixx("import", empty_tournament, str(file))
    assert outcome.exit_code == 1
    assert re.findall("At (.*?):", outcome.stderr) == ["row 2, column D", "row 3, column D"]
    assert "no tournament t_0" in qwixx("import", "t_0", str(file)).stderr


def test_an_exported_tournament_restores_on_another_laptop_once(qwixx, tmp_path):
    assert "--organizer" in qwixx("restore", ARCHIVE).stderr
    qwixx("keys", "create", "--role", "organizer", "--name", "Club")
    first = tournament_in(qwixx("restore", ARCHIVE))
    file = tmp_path / "day.json"
    assert qwixx("export", first, str(file)).exit_code == 0
    assert qwixx("export", first).stdout_bytes == file.read_bytes()
    assert "File exists" in qwixx("export", first, str(file)).stderr

    other = {"QWIXX_DATA_DIR": str(tmp_path / "other")}
    for name in ("Club", "League"):
        qwixx("keys", "create", "--role", "organizer", "--name", name, **other)
    assert "--organizer" in qwixx("restore", str(file), **other).stderr
    command = ("restore", str(file), "--organizer", "league")
    assert "New players: Ana, Anna, Ben, Cy, Di, Ed" in qwixx(*command, **other).output
    assert "was here already" in qwixx(*command, **other).output
    assert "not valid JSON" in qwixx("restore", str(SAMPLES / "counts.csv")).stderr
