from hypothesis import given
from hypothesis import strategies as st

from qwixx.competition.qualifying import Places, qualify


def ranked(*levels):
    """Ranks from words whose letters are the players who share one."""
    return {p: len("".join(levels[:at])) + 1 for at, level in enumerate(levels) for p in level}


def placed(places):
    return [player for each in places.values() for player in each.taken]


def test_the_later_of_two_places_is_passed_on():
    places = qualify({"may": ranked(*"abc"), "june": ranked(*"adbef")}, 2)
    assert places == {
        "may": Places(["a", "b"], [], [], 0),
        "june": Places(["d", "e"], ["a", "b"], [], 0),
    }


def test_a_tie_across_the_line_stays_open_until_somebody_is_preferred():
    events = {"may": ranked("a", "bcd", "e")}
    assert qualify(events, 3)["may"] == Places(["a"], [], ["b", "c", "d"], 2)
    assert qualify(events, 3, preferred=["e", "d"])["may"] == Places(["a", "d"], [], ["b", "c"], 1)
    assert qualify(events, 3, preferred=list("dcb"))["may"] == Places(list("acd"), [], [], 0)
    assert qualify(events, 4)["may"] == Places(list("abcd"), [], [], 0)


def test_a_clear_place_elsewhere_ends_a_tie():
    places = qualify({"may": ranked("ab"), "june": ranked("a", "c")}, 1, preferred=["a"])
    assert places == {"may": Places(["b"], ["a"], [], 0), "june": Places(["a"], [], [], 0)}


def test_a_short_field_leaves_places_free():
    places = qualify({"may": ranked("a", "b")}, 3, unavailable={("may", "b")})
    assert places["may"] == Places(["a"], ["b"], [], 2)


_scores = st.dictionaries(st.sampled_from("abcdefgh"), st.integers(0, 3))
_ranks = _scores.map(lambda s: {p: 1 + sum(other > s[p] for other in s.values()) for p in s})


@given(st.lists(_ranks, max_size=4), st.integers(1, 3), st.lists(st.sampled_from("abcdefgh")))
def test_nobody_is_skipped_or_placed_twice_and_a_repeat_adds_nobody(all_ranks, top, chosen):
    events = dict(enumerate(all_ranks))
    places = qualify(events, top, preferred=chosen)
    entered = placed(places)

    assert len(entered) == len(set(entered))
    for event, ranks in events.items():
        assert len(places[event].taken) + places[event].left == top
        line = max((ranks[player] for player in places[event].taken), default=0)
        assert {player for player in ranks if ranks[player] < line} <= set(entered)
    assert set(placed(qualify(events, top, preferred=entered))) <= set(entered)
