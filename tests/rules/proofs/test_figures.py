"""Tables of counts, points or totals are proven with crosses that are made up to fit."""

from itertools import permutations

import pytest

from qwixx.rules import CLASSIC, OFFICIAL, RELAXED, Tally, adjudicate, replay
from qwixx.rules.proofs import proof
from qwixx.rules.proofs.adjudication import adjudicate_table
from tests.support.rules import BIG_POINTS, LOCKED_UP, LONGO, both_rule_sets, sheet
from tests.support.tables import honest_game, proves, thinner_evidence


def played(verdict, layout=CLASSIC):
    """The sheets that the proof ends in, in the order of those that were sent."""
    sheets = replay(verdict.proof, layout=layout).sheets
    return [sheets[seat] for seat in verdict.proof_seats]


def test_the_verdict_says_whose_crosses_are_made_up_and_keeps_the_given_ones():
    sheets = [Tally(total=50), sheet(1, red=LOCKED_UP, blue=(9,)), Tally(points={"green": 28})]
    verdict = adjudicate(sheets)
    assert verdict.made_up_sheets == (0, 2)
    assert played(verdict)[1].rows == {"red": LOCKED_UP, "yellow": (), "green": (), "blue": (9,)}
    assert adjudicate(played(verdict)).made_up_sheets == ()
    assert adjudicate([Tally(total=-20)] * 2).made_up_sheets == ()


def test_a_proof_has_the_locks_penalties_and_lucky_numbers_that_were_given():
    sheets = [
        Tally(total=70, penalties=2, locks=["blue"], lucky_numbers=(6, 11)),
        Tally(counts={"red": 9, "green": 9}, locks=["green"], lucky_numbers=(5, 8)),
    ]
    first, second = played(adjudicate(sheets, layout=LONGO), LONGO)
    assert (first.penalties, first.lucky_numbers, second.lucky_numbers) == (2, (6, 11), (5, 8))
    assert first.rows["blue"][-1] in (3, 2)
    assert second.rows["green"][-1] in (3, 2)


@pytest.mark.parametrize(
    ("sheets", "layout"),
    [
        pytest.param(
            [Tally(counts={"red": 11, "yellow": 11}), Tally(counts={"green": 12, "blue": 4})],
            CLASSIC,
            id="three locks",
        ),
        pytest.param(
            [Tally(counts={"red": 11, "blue": 11}), Tally(counts={"green": 8}, penalties=4)],
            CLASSIC,
            id="two locks and a last penalty",
        ),
        pytest.param(
            [Tally(counts={"red": 15, "yellow": 14}), Tally(total=200)],
            BIG_POINTS,
            id="bonus crosses",
        ),
    ],
)
def test_figures_that_no_plain_game_gives_are_searched_for(sheets, layout):
    assert proves(adjudicate(sheets, layout=layout), sheets, layout, RELAXED)


def test_high_totals_that_the_barest_sheets_cannot_give_together_are_proven_with_fuller_ones():
    sheets = [Tally(total=170, penalties=2), Tally(total=240, penalties=0)]
    assert proves(adjudicate(sheets), sheets, CLASSIC, RELAXED)


def test_figures_of_a_game_that_was_stopped_need_no_ending():
    for sheets in ([Tally(total=0)] * 2, [Tally(total=7, penalties=0), Tally(counts={"red": 2})]):
        verdict = adjudicate(sheets, ended_early=True, rules=OFFICIAL)
        assert proves(verdict, sheets, CLASSIC, OFFICIAL)


def test_a_game_that_misses_a_figure_is_no_proof(monkeypatch):
    outlines_of = proof.outlines_of
    monkeypatch.setattr(
        proof, "outlines_of", lambda tally, *rest: outlines_of(Tally(total=tally.total + 1), *rest)
    )
    verdict = adjudicate([Tally(total=70), Tally(total=38)])
    assert (verdict.reachability, verdict.proof, verdict.made_up_sheets) == ("undecided", None, ())


@both_rule_sets
def test_mixed_evidence_gets_one_quick_proof_in_every_order(rules):
    end = replay(honest_game(2, CLASSIC, rules), rules=rules)
    sheets = [
        [whole, *thinner_evidence(whole, score)][kind]._replace(player=whole.player)
        for whole, score, kind in zip(end.sheets, end.scores, (0, 1, 2, 4), strict=True)
    ]
    (game,) = {
        adjudicate_table(order, CLASSIC, rules, quick=True).proof for order in permutations(sheets)
    }
    assert replay(game, sheets, require_end=True, rules=rules).valid
