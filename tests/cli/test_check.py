import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from qwixx.cli.check import check

SHEET = {"player": "Zoë", "rows": {"red": [2, 3, 6]}, "penalties": 1}
TABLE = [SHEET, {"rows": {"blue": [9]}, "penalties": 4}]
TURN = {"dice": {"white": [4, 1]}, "moves": [{}, {"white": {"row": "red", "number": 5}}]}
GAME = {"players": ["Ana", "Ben"], "turns": [TURN]}


def run(document, *options, charset="utf-8"):
    content = document if isinstance(document, bytes) else json.dumps(document)
    return CliRunner(charset).invoke(check, ["-", *options], content, catch_exceptions=False)


def test_a_legal_table_is_scored_and_placed():
    result = run(TABLE)
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [
        "Legal (classic, relaxed rules).",
        "One legal game can end in these sheets.",
        "",
        "  red  yellow  green  blue  penalties  total  place  player",
        "    6       0      0     0         -5      1      1  Zoë",
        "    0       0      0     1        -20    -19      2  Sheet 2",
    ]


def test_a_proof_of_figures_says_that_its_crosses_are_made_up():
    assert run([{"total": 70}, TABLE[1] | {"rows": {"blue": [9, 8, 7]}}]).stdout.splitlines()[
        1:3
    ] == [
        "One legal game can end in these sheets.",
        "For sheet 1, that game has made-up crosses that fit the figures.",
    ]


def test_repairs_are_printed_and_point_into_the_file():
    lines = run([SHEET, TABLE[1] | {"penalties": 3}]).stdout.splitlines()
    assert "Repair: Sheet 2: Perhaps a penalty was left out. [add_penalty at /1/penalties]" in lines


def test_a_game_says_how_far_it_has_come():
    assert "After 1 turn the game is not over." in run(GAME).stdout


def test_what_cannot_be_counted_is_left_blank():
    rows = run([{"points": {"red": 11}}, {"total": 30}]).stdout.splitlines()[-2:]
    assert [row.split()[:6] for row in rows] == [["-"] * 6, ["-"] * 5 + ["30"]]


@pytest.mark.parametrize(
    ("path", "name", "bare"),
    [
        ("/v1/sheets/score", "sheet", SHEET),
        ("/v1/tables/adjudicate", "sheets", TABLE),
        ("/v1/games/replay", "game", GAME),
    ],
)
def test_bare_or_wrapped_the_answer_is_that_of_the_api(referee, path, name, bare):
    answer = referee.post(path, {name: bare}).json
    assert json.loads(run(bare, "--json").stdout) == answer
    assert json.loads(run({name: bare}, "--json").stdout) == answer


@pytest.mark.parametrize(
    ("document", "pointer"),
    [
        ({"rows": {"red": [12]}}, "/rows/red/0"),
        ({"sheet": {"rows": {"red": [12]}}}, "/sheet/rows/red/0"),
        ([{"penalties": 4}, {"rows": {"red": [12]}}], "/1/rows/red/0"),
    ],
)
def test_a_violation_exits_with_1_and_points_into_the_file(document, pointer):
    result = run(document)
    assert result.exit_code == 1
    assert f"[lock_too_early at {pointer}]" in result.stdout


def test_a_warning_is_shown_and_is_still_legal():
    result = run(SHEET | {"claimed": {"total": 6}})
    assert result.exit_code == 0
    assert "Warning: " in result.stdout


def test_an_option_goes_before_what_the_file_names():
    sheet = {"layout": "longo", "rules": "official", "rows": {"red": [12]}}
    assert run(sheet).stdout.startswith("Legal (longo, official rules).")
    assert run(sheet, "--layout", "classic").stdout.startswith("Illegal (classic, official rules).")
    assert run(sheet, "--rules", "relaxed").stdout.startswith("Legal (longo, relaxed rules).")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_is_read_as_windows_saves_it(tmp_path, encoding):
    file = tmp_path / "sheet.json"
    file.write_text(json.dumps(SHEET, ensure_ascii=False, indent=2), encoding, newline="\r\n")
    assert CliRunner().invoke(check, [str(file)]).stdout == run(SHEET).stdout


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (b"", "not valid JSON"),
        (b"\xff\xfe{", "does not look like text"),
        (b'{"total": 1, "total": 2}', "appears twice"),
        (b" " * (10 * 1024 * 1024 + 1), "larger than"),
        (7, "Must be a sheet, a list of sheets or a game."),
        ([SHEET], "Must have from 2 to 5 players"),
        ({"rows": {"pink": []}}, "/rows/pink: The classic layout has no such row."),
        ({"players": ["Ana", "Ben"]}, "/turns: This field is required."),
        ({"\x1b[2J": 1}, r"/\x1b[2J: There is no such field."),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_what_cannot_be_read_exits_with_2_and_names_the_cause(document, cause):
    result = run(document)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_another_encoding_is_read_when_it_is_named():
    mac = json.dumps(SHEET, ensure_ascii=False).encode("mac-roman")
    assert run(mac, "--encoding", "macintosh").stdout == run(SHEET).stdout
    for name, cause in [("utf8", "not text in utf-8"), ("zlib", "Must name a text encoding")]:
        refused = run(mac, "--encoding", name)
        assert refused.exit_code == 2
        assert cause in refused.stderr


def test_a_refusal_is_json_too_on_request():
    result = run({"penalties": -1}, "--json")
    assert result.exit_code == 2
    assert json.loads(result.stdout)["errors"][0]["pointer"] == "/penalties"


def test_a_missing_file_exits_with_2(tmp_path):
    assert CliRunner().invoke(check, [str(tmp_path / "none.json")]).exit_code == 2


def test_a_name_that_the_terminal_cannot_show_is_escaped():
    assert run({"player": "李"}, charset="cp1252").stdout.endswith("\\u674e\n")


def test_the_command_runs_without_the_server_or_the_database():
    command = [sys.executable, "-X", "importtime", "-m", "qwixx.cli", "check", "-"]
    result = subprocess.run(command, input="{}", capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}

    assert result.stdout.startswith("Legal")
    assert "marshmallow" in imported
    assert not imported & {"flask", "sqlalchemy"}
