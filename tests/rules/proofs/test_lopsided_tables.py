"""Tables at the edge of what a game allows, where one sheet is far barer than the others."""

import json
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random

from qwixx.rules import CLASSIC, OFFICIAL, RULE_SETS, adjudicate
from qwixx.rules.proofs import proof, rewind, search
from qwixx.rules.proofs.schedules import Schedules
from qwixx.rules.proofs.sheet_evidence import read_evidence
from tests.support.rules import MIXX_A, MIXX_B, codes, sheet
from tests.support.tables import from_json, honest_table, proves

BORDERLINE = Path(__file__).parents[2] / "data" / "borderline-tables.jsonl"


def test_tables_labelled_by_an_exact_solver_get_no_wrong_answer_and_few_undecided():
    answers = Counter()
    for line in BORDERLINE.read_text().splitlines():
        case = json.loads(line)
        sheets, rules = list(map(from_json, case["sheets"])), RULE_SETS[case["rules"]]
        verdict = adjudicate(sheets, rules=rules)
        answers[case["expect"], verdict.reachability] += 1
        if verdict.proof:
            assert proves(verdict, sheets, CLASSIC, rules)
    assert answers["possible", "impossible"] == 0
    assert answers["impossible", "impossible"] == 32
    assert answers["possible", "undecided"] <= 2


def test_the_search_by_itself_proves_the_ordinary_tables_that_are_usually_built(monkeypatch):
    monkeypatch.setattr(proof, "construct", lambda *_: None)
    for layout, rules, seed in product([CLASSIC, MIXX_A, MIXX_B], RULE_SETS.values(), range(8)):
        sheets = honest_table(seed, layout, rules)
        assert proves(adjudicate(sheets, layout=layout, rules=rules), sheets, layout, rules)


def test_a_table_that_is_too_tight_for_the_first_seating_tried_is_proven():
    sheets = [
        sheet(4),
        sheet(red=(4, 6, 7), yellow=(3, 5), green=(10, 9, 8, 7, 6, 4), blue=(10, 9, 7, 6, 5)),
        sheet(red=(3, 5, 7), yellow=(4, 6), green=(10, 7, 6, 5, 4, 3), blue=(8, 7, 6, 5, 4)),
    ]
    assert proves(adjudicate(sheets, rules=OFFICIAL), sheets, CLASSIC, OFFICIAL)


def test_a_search_that_finds_nothing_ends_with_its_budget_and_accuses_nobody(monkeypatch):
    # No game ends in these sheets, but counting cannot show it.
    sheets = [
        sheet(4),
        sheet(red=(3, 4, 5, 7, 8, 10), yellow=(3, 4), green=(9, 7, 6, 5, 4, 3), blue=(12,)),
        sheet(red=(5, 6, 7, 9, 10), yellow=(3,), green=(10, 9, 7, 5, 4), blue=(10, 9, 7, 6, 4)),
    ]
    efforts = []

    class Counted(rewind.Rewind):
        def turns(self, breadth):
            steps = super().turns(breadth)
            efforts.append(self.effort + len(steps))
            return steps

    monkeypatch.setattr(search, "Rewind", Counted)
    verdict = adjudicate(sheets)
    assert (verdict.valid, verdict.reachability) == (True, "undecided")
    assert 70_000 <= sum(efforts) < 80_000


def thinned_out(sheets, random, layout, rules):
    """The table with one sheet's unlocked rows rubbed out for as long as counting allows it."""
    first, *others = sheets
    lockless = [
        (name, number)
        for name, numbers in first.rows.items()
        for number in numbers
        if layout.tracks[name].numbers[-1] not in numbers
    ]
    for name, number in random.sample(lockless, len(lockless)):
        rows = {**first.rows, name: [each for each in first.rows[name] if each != number]}
        table = read_evidence([first._replace(rows=rows), *others], layout, rules)
        if Schedules(table, layout, rules).objections():
            break
        first = first._replace(rows=rows)
    return [first, *others]


def test_most_tables_are_decided_even_one_cross_from_impossible():
    random = Random(2)
    answers = Counter()
    for seed in range(48):
        layout = random.choice([CLASSIC, MIXX_A, MIXX_B])
        rules = random.choice(list(RULE_SETS.values()))
        sheets = thinned_out(honest_table(seed, layout, rules), random, layout, rules)
        verdict = adjudicate(sheets, layout=layout, rules=rules)
        answers[verdict.reachability] += 1
        assert verdict.reachability == "undecided" or proves(verdict, sheets, layout, rules)
    assert answers["possible"] >= 0.9 * answers.total()


def test_sheets_from_different_games_get_a_reason_or_a_proof_in_either_order():
    random = Random(3)
    for rules in RULE_SETS.values():
        pile = [sheet for seed in range(16) for sheet in honest_table(seed, CLASSIC, rules)]
        answers = Counter()
        for _ in range(60):
            sheets = [
                sheet._replace(player=None, penalties=random.choice([sheet.penalties, 0, 3]))
                for sheet in random.sample(pile, random.randint(2, 5))
            ]
            verdict, mirrored = (
                adjudicate(sheets, rules=rules),
                adjudicate(sheets[::-1], rules=rules),
            )
            assert verdict.reachability == mirrored.reachability
            assert codes(verdict) == codes(mirrored)
            answers[verdict.reachability] += 1
        assert answers.keys() == {"possible", "impossible"}
