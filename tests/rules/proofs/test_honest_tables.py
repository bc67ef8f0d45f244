"""Tables from legal games are never accused, however little of them is handed in."""

from dataclasses import replace
from random import Random

from qwixx.rules import adjudicate, replay, score_sheet
from qwixx.rules.proofs.objections import FinalTable, objections
from qwixx.rules.proofs.sheet_evidence import read_evidence
from qwixx.rules.simulation import simulate
from tests.support.rules import both_rule_sets, every_layout
from tests.support.tables import honest_game, honest_table, proves, thinner_evidence

pytestmark = [every_layout, both_rule_sets]
# The search tries no forced cross, swap or second cross.
PARTLY_SEARCHED = ("chain", "x-change", "double-a", "bonus-a", "bonus-b")


def test_an_honest_table_gets_a_proof_that_the_referee_accepts(layout, rules):
    for seed in range(32):
        played = replay(honest_game(seed, layout, rules), layout=layout, rules=rules)
        verdict = adjudicate(played.sheets, layout=layout, rules=rules)
        assert verdict.valid, seed
        assert verdict.proof or layout.id in PARTLY_SEARCHED, seed
        assert not verdict.proof or proves(verdict, played.sheets, layout, rules), seed
        assert (verdict.places, verdict.ended_by) == (played.places, played.ended_by)


def test_an_honest_table_stays_valid_with_less_evidence(layout, rules):
    random = Random(1)
    for seed in range(100, 116):
        played = replay(honest_game(seed, layout, rules), layout=layout, rules=rules)
        tallies = list(map(thinner_evidence, played.sheets, played.scores))
        mixed = [
            random.choice([sheet, *each])
            for sheet, each in zip(played.sheets, tallies, strict=True)
        ]
        for sheets in [*zip(*tallies, strict=True), [tallies[0][0], *mixed[1:]]]:
            verdict = adjudicate(sheets, layout=layout, rules=rules)
            assert verdict.valid, sheets
            # Made-up crosses are not chosen to fit a score line either.
            assert verdict.proof or layout.id in ("steps", *PARTLY_SEARCHED), sheets
            assert not verdict.proof or proves(verdict, sheets, layout, rules), sheets
            assert verdict.places == played.places
            assert set(verdict.ended_by) <= set(played.ended_by)


def test_a_game_with_many_locks_is_not_accused(layout, rules):
    """With no crosses needed before a lock, several often fall in the last turn."""
    layout = replace(layout, crosses_to_lock=0)
    most_locks = 0
    for seed in range(40):
        game = simulate(seed, players=2 + seed % 4, layout=layout, rules=rules, style="reckless")
        played = replay(game, layout=layout, rules=rules)
        table = FinalTable(played.sheets, layout, rules, ended_early=False)
        assert all(score_sheet(each, layout=layout, rules=rules).valid for each in table.sheets)
        assert objections(table, read_evidence(table.sheets, layout, rules)) == [], seed
        most_locks = max(most_locks, len(played.locked))
    assert most_locks >= layout.locks_to_end


def test_a_game_stopped_after_any_turn_is_valid_if_it_ended_early(layout, rules):
    for seed in range(200, 208):
        game = honest_game(seed, layout, rules)
        for turns in (0, 1 + seed % 5, len(game.turns) // 2, len(game.turns) - 1, len(game.turns)):
            played = replay(game._replace(turns=game.turns[:turns]), layout=layout, rules=rules)
            verdict = adjudicate(played.sheets, layout=layout, rules=rules, ended_early=True)
            assert verdict.valid, (seed, turns)
            assert verdict.ended_by == played.ended_by
            # A lucky cross is another kind that the search does not try.
            assert verdict.proof or layout.id in ("longo", *PARTLY_SEARCHED), (seed, turns)


def test_the_order_of_the_sheets_changes_only_who_is_who(layout, rules):
    for seed in range(300, 304):
        sheets = honest_table(seed, layout, rules)
        forwards = adjudicate(sheets, layout=layout, rules=rules)
        backwards = adjudicate(sheets[::-1], layout=layout, rules=rules)
        assert forwards.proof == backwards.proof
        assert forwards.proof_seats == (backwards.proof and backwards.proof_seats[::-1])
