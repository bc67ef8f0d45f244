from collections import Counter
from itertools import chain, combinations, product
from random import Random

import pytest

from qwixx.competition import mend_rounds, plan_rounds, seat_at_random, swap_players, table_sizes
from qwixx.competition.first_seats import share_first_seats
from tests.support.competition import field

TARGETS = [(16, 5), (20, 5), (23, 4), (24, 6), (28, 7), (32, 7), (40, 8), (500, 8)]


def meetings(rounds):
    return Counter(pair for table in chain(*rounds) for pair in combinations(sorted(table), 2))


def spread(players, turns):
    counts = Counter(turns)
    return max(counts[p] for p in players) - min(counts[p] for p in players)


def first_seats(rounds):
    return [table[0] for table in chain(*rounds)]


def short_seats(rounds):
    return [player for table in chain(*rounds) if len(table) < 4 for player in table]


def assert_everyone_is_seated(rounds, present, table_size=4):
    for tables, players in zip(rounds, present, strict=True):
        assert sorted(chain(*tables)) == sorted(players)
        assert tuple(map(len, tables)) == table_sizes(len(players), table_size)


@pytest.mark.parametrize(("size", "rounds"), [*TARGETS, (17, 4), (22, 5)])
def test_nobody_meets_twice_and_short_tables_and_first_seats_are_shared(size, rounds):
    players = field(size)
    plan = plan_rounds([players] * rounds, seed=size)
    assert_everyone_is_seated(plan.rounds, [players] * rounds)
    assert max(meetings(plan.rounds).values()) == 1
    assert plan.repeats == ()
    assert spread(players, first_seats(plan.rounds)) <= 1
    assert spread(players, short_seats(plan.rounds)) <= 1


@pytest.mark.parametrize(("size", "rounds", "table_size"), [(10, 9, 2), (15, 7, 3), (25, 6, 5)])
def test_at_other_table_sizes_everyone_can_meet_everyone_once(size, rounds, table_size):
    plan = plan_rounds([field(size)] * rounds, table_size=table_size)
    assert meetings(plan.rounds) == dict.fromkeys(combinations(sorted(field(size)), 2), 1)


@pytest.mark.parametrize(("size", "rounds"), TARGETS)
def test_a_plan_that_still_fits_is_kept_from_round_to_round(size, rounds):
    plan = plan_rounds([field(size)] * rounds).rounds
    for played in range(1, rounds):
        present = [field(size)[::-1]] * (rounds - played)
        again = plan_rounds(present, past=plan[:played], draft=plan[played:], seed=played)
        assert again.rounds == plan[played:]


def test_a_late_arrival_and_an_early_leaver_cause_no_repeat():
    everyone = field(23)
    attendance = [everyone[:-1], everyone, everyone, everyone[1:]]
    past, draft = [], ()
    for played, players in enumerate(attendance):
        first, *draft = plan_rounds([players] * (4 - played), past=past, draft=draft).rounds
        past.append(first)
    assert_everyone_is_seated(past, attendance)
    assert max(meetings(past).values()) == 1
    assert max(Counter(short_seats(past)).values()) == 1


def moved(before, after):
    was_at = {player: number for number, table in enumerate(before) for player in table}
    return sum(was_at.get(p, number) != number for number, table in enumerate(after) for p in table)


@pytest.mark.parametrize(
    ("size", "played", "leavers", "joiners", "movers"),
    [(23, 0, 1, 0, 0), (23, 2, 1, 0, 0), (23, 1, 0, 1, 0), (24, 0, 0, 1, 2), (24, 0, 4, 0, 4)],
)
def test_mending_a_round_moves_only_those_who_must(size, played, leavers, joiners, movers):
    rounds = plan_rounds([field(size)] * 4).rounds
    past, draft = rounds[:played], rounds[played:]
    players = [p for p in field(size + joiners) if p not in draft[0][0][:leavers]]
    plan = mend_rounds([players] * len(draft), past=past, draft=draft)
    assert sorted(chain(*plan.rounds[0])) == sorted(players)
    assert_everyone_is_seated(plan.rounds[1:], [players] * (len(draft) - 1))
    assert moved(draft[0], plan.rounds[0]) == movers
    assert max(meetings([*past, *plan.rounds]).values()) == 1


def test_mending_moves_more_players_only_to_save_a_repeat_or_keep_a_pair_apart():
    draft = [(tuple("ab"), tuple("cd"), tuple("ef"))]
    for reason in ({"past": [(tuple("ab"),)]}, {"keep_apart": [("a", "b")]}):
        plan = mend_rounds(["abcdef"], draft=draft, table_size=2, **reason)
        assert (moved(draft[0], plan.rounds[0]), plan.repeats, plan.not_kept_apart) == (2, (), ())
    everyone_has_met = [(tuple("abcdef"),)]
    assert mend_rounds(["abcdef"], draft=draft, table_size=2, past=everyone_has_met).rounds == (
        *draft,
    )


def test_a_tight_field_is_planned_around_someone_who_will_sit_out():
    present = [field(28)] * 3 + [field(27)] + [field(28)] * 3
    plan = plan_rounds(present)
    assert_everyone_is_seated(plan.rounds, present)
    assert max(meetings(plan.rounds).values()) == 1


def test_a_tight_field_recovers_from_a_swap_in_its_first_round():
    first, *draft = plan_rounds([field(28)] * 7).rounds
    swapped = swap_players(first, first[0][0], first[1][0])
    plan = plan_rounds([field(28)] * 6, past=[swapped], draft=draft)
    assert max(meetings([swapped, *plan.rounds]).values()) == 1


@pytest.mark.parametrize(("size", "rounds"), [(23, 3), (28, 7)])
def test_pairs_are_kept_apart_without_a_repeat_where_there_is_room(size, rounds):
    apart = [("p0", "p1"), ("p1", "p2"), ("p3", "p4"), ("p5", "gone home")]
    met = meetings(plan_rounds([field(size)] * rounds, keep_apart=apart).rounds)
    assert [met[pair] for pair in apart] == [0, 0, 0, 0]
    assert max(met.values()) == 1


def test_keeping_a_pair_apart_matters_more_than_a_repeat_or_the_draft():
    draft = plan_rounds([field(9)] * 4, table_size=3).rounds
    plan = plan_rounds([field(9)] * 4, table_size=3, draft=draft, keep_apart=[("p0", "p1")])
    assert ("p0", "p1") not in meetings(plan.rounds)
    assert plan.repeats


def test_what_cannot_be_avoided_is_reported():
    plan = plan_rounds([list("abc")] * 2, keep_apart=[("c", "a")])
    assert plan.repeats == tuple((1, 0, pair) for pair in combinations("abc", 2))
    assert plan.not_kept_apart == ((0, 0, ("a", "c")), (1, 0, ("a", "c")))


def test_unavoidable_repeats_are_spread_evenly():
    assert set(meetings(plan_rounds([field(8)] * 7).rounds).values()) == {3}


def test_the_same_seed_gives_the_same_plan_and_another_seed_another():
    one, again, other = (plan_rounds([field(18)] * 3, seed=seed) for seed in (1, 1, 2))
    assert one == again != other


def test_with_no_round_left_there_is_nothing_to_plan():
    assert plan_rounds([], past=[(("a", "b"),)]) == ((), (), ())


@pytest.mark.parametrize("seed", range(25))
def test_any_field_history_and_draft_give_a_full_seating_and_a_true_report(seed):
    random = Random(seed)
    players, table_size = field(random.randint(3, 14)), random.randint(2, 5)

    def some_fields(least):
        sizes = [random.randint(2, len(players)) for _ in range(random.randint(least, 3))]
        return [random.sample(players, size) for size in sizes]

    past, draft = (
        [seat_at_random(some, seed, random.randint(2, 5)) for some in some_fields(0)]
        for _ in range(2)
    )
    present = some_fields(1)
    plan = plan_rounds(present, past=past, draft=draft, table_size=table_size)
    assert_everyone_is_seated(plan.rounds, present, table_size)
    new_pairs = meetings(plan.rounds).keys() - meetings(past).keys()
    assert len(plan.repeats) == meetings(plan.rounds).total() - len(new_pairs)


@pytest.mark.parametrize("seed", range(25))
def test_no_choice_of_first_seats_is_more_even(seed):
    random = Random(seed)
    rounds = [seat_at_random(random.sample(field(7), 5), seed + n, 3) for n in range(7)]
    past, planned = rounds[:3], rounds[3:]

    def unevenness(starters):
        return sum(count**2 for count in Counter([*first_seats(past), *starters]).values())

    best = min(map(unevenness, product(*chain(*planned))))
    assert unevenness(first_seats(share_first_seats(planned, past))) == best
