import pickle
import subprocess
import sys
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from statistics import median

import pytest

import qwixx.rules
from qwixx.rules import CLASSIC, BonusRow, Code, Row, Sheet, Tally, adjudicate, replay
from qwixx.rules.sentences.claims import MISTAKES
from qwixx.rules.simulation import simulate

DOCS = Path(__file__).parents[2] / "docs"


def test_importing_the_rules_loads_nothing_outside_the_standard_library():
    script = """
import sys
before = set(sys.modules)
import qwixx.rules
print(*{name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["qwixx"]


def test_the_docs_cover_every_public_name_code_and_mistake():
    api, rules = (DOCS / "python-api.md").read_text(), (DOCS / "rules.md").read_text()
    assert [name for name in qwixx.rules.__all__ if f"`{name}" not in api] == []
    judging = (DOCS / "judging.md").read_text()
    assert [code for code in Code if f"| `{code}` |" not in judging] == []
    assert [name for name in MISTAKES if f"`{name}`" not in rules] == []


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"rows": (Row.of("pink", range(2, 13)),)}, "different names"),
        ({"rows": (Row.of("red", [*range(2, 12), 2]),)}, "different numbers"),
        ({"die_faces": 5}, "two dice can roll"),
        ({"crosses_to_lock": 11}, "too short"),
        ({"rows": (Row.of("red", range(2, 13), "RRRRRRRRRRB"),)}, "a row named after it"),
        ({"bonus_rows": (BonusRow("x", tuple(range(2, 13)), ("red", "blue")),)}, "neighbors"),
        (
            {
                "rows": (Row.of("red", range(2, 13), "RRRRRRRRRRB"), Row.of("blue", range(2, 13))),
                "bonus_rows": (BonusRow("x", tuple(range(2, 13)), ("red", "blue")),),
            },
            "their own die",
        ),
    ],
)
def test_a_pad_that_cannot_be_played_is_refused(changes, complaint):
    with pytest.raises(ValueError, match=complaint):
        replace(CLASSIC, **changes)


def test_values_and_verdicts_can_be_copied_and_sent_to_another_process():
    game = simulate(1)
    for value in (Sheet(), game, replay(game), adjudicate([Sheet(), Tally(total=999)])):
        assert pickle.loads(pickle.dumps(value)) == deepcopy(value) == value


def test_no_cross_can_get_onto_every_blank_sheet():
    with pytest.raises(TypeError, match="Make a new Sheet"):
        Sheet().rows["red"] = [2]
    with pytest.raises(TypeError, match="Make a new Sheet"):
        Sheet().rows.setdefault("red", [])


def test_a_seed_always_gives_the_same_game():
    assert simulate(7) == simulate(7) != simulate(8)


def test_careful_players_score_like_people():
    totals = [score.total for seed in range(20) for score in replay(simulate(seed)).scores]
    assert 60 <= median(totals) <= 90
