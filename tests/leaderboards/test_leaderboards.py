import random
from fractions import Fraction

import pytest

from tests.support.boards import board, play_games, rows
from tests.support.events import Event, totals

SCORE_BOARDS = ("wins", "average-score", "best-score")


@pytest.fixture
def event(organizer):
    return Event(organizer)


def test_boards_follow_every_post_correction_and_void(event, public):
    first = event.play(1, 1, Ana=70, Ben=38)
    second = event.play(2, 1, Ana=50, Ben=50, Cy=20)
    assert board(public, "wins") == [(1, "Ana", 2), (2, "Ben", 1), (3, "Cy", 0)]
    assert board(public, "best-score") == [(1, "Ana", 70), (2, "Ben", 50), (3, "Cy", 20)]

    event.correct(first, totals(1, 1, Ana=30, Dee=38))
    assert board(public, "best-score") == [
        (1, "Ana", 50),
        (1, "Ben", 50),
        (3, "Dee", 38),
        (4, "Cy", 20),
    ]

    event.void(second)
    assert board(public, "wins") == [(1, "Dee", 1), (2, "Ana", 0)]


def test_layouts_never_mix_and_unknown_pads_rank_only_wins(organizer, public):
    Event(organizer).play(1, 1, Ana=70, Ben=38)
    Event(organizer, layout="other").play(1, 1, Ana=100, Ben=900)
    mixed = Event(organizer)
    mixed.patch("/rounds/1", {"layout": "big-points"})
    mixed.play(1, 1, Ana=90, Ben=120)

    assert board(public, "best-score") == [(1, "Ana", 70), (2, "Ben", 38)]
    assert board(public, "best-score", layout="big-points") == [(1, "Ben", 120), (2, "Ana", 90)]
    assert board(public, "wins") == [(1, "Ana", 1), (2, "Ben", 0)]
    assert board(public, "wins", layout="other") == [(1, "Ben", 1), (2, "Ana", 0)]
    public.get("/v1/leaderboards/best-score?layout=other", expect="invalid_request")
    assert public.get("/v1/leaderboards/rating?layout=other").json["layout"] is None


def test_an_average_needs_the_stated_games_and_equal_fractions_share_a_rank(event, public):
    for round_, score in enumerate([-10, -10, -10, -10, -10, -9] * 2, 1):
        others = {"Ben": score} if round_ <= 6 else {"Cy": 90} if round_ <= 10 else {"Dee": 90}
        event.play(round_, 1, Ana=score, **others)

    answer = public.get("/v1/leaderboards/average-score").json
    assert answer["minimum_games"] == 5
    assert board(public, "average-score") == [(1, "Ana", -9.8333), (1, "Ben", -9.8333)]
    event.play(13, 1, Cy=91, Dee=0)
    assert board(public, "average-score")[0] == (1, "Cy", 90.2)


def test_every_page_and_every_view_around_a_player_has_the_true_ranks(event, public, database):
    dice = random.Random(1)
    names = [f"P{number}" for number in range(14)]
    games = [{name: dice.randint(40, 42) for name in dice.sample(names, 3)} for _ in range(30)]
    play_games(database, event, games)
    played = {name: [game for game in games if name in game] for name in names}
    values = {
        "wins": {n: sum(g[n] == max(g.values()) for g in own) for n, own in played.items()},
        "best-score": {n: max(g[n] for g in own) for n, own in played.items()},
        "average-score": {
            n: Fraction(sum(g[n] for g in own), len(own))
            for n, own in played.items()
            if len(own) >= 5
        },
    }
    event.post("/close")
    values["rating"] = {row["player"]["name"]: row["value"] for row in rows(public, "rating")}

    for metric, by_name in values.items():
        whole = rows(public, metric)
        every = list(by_name.values())
        assert {row["player"]["name"]: (row["rank"], row["tied"]) for row in whole} == {
            name: (1 + sum(other > own for other in every), every.count(own) > 1)
            for name, own in by_name.items()
        }
        assert rows(public, metric, limit=1) == rows(public, metric, limit=3) == whole
        for index in (0, 1, len(whole) // 2, len(whole) - 1):
            around = whole[index]["player"]["id"]
            assert rows(public, metric, around=around, limit=5) == whole[max(index - 2, 0) :]
            alone = public.get(f"/v1/leaderboards/{metric}?around={around}&limit=1")
            assert alone.json["items"] == [whole[index]]


@pytest.mark.parametrize(
    ("hidden", "shown"),
    [
        ({"visibility": "private"}, {"visibility": "public"}),
        ({"standings_hidden": True}, {"standings_hidden": False}),
    ],
)
def test_scores_count_only_while_they_are_public(organizer, public, hidden, shown):
    event = Event(organizer, **hidden)
    event.play(1, 1, Ana=70, Ben=38)
    assert board(public, "wins") == board(organizer, "best-score") == []
    event.patch("", shown)
    assert board(public, "wins") == [(1, "Ana", 1), (2, "Ben", 0)]
    event.post("/close")
    assert len(board(public, "rating")) == 2
    event.patch("", hidden)
    assert [board(public, metric) for metric in (*SCORE_BOARDS, "rating")] == [[]] * 4


def test_closing_reveals_hidden_scores(organizer, public):
    event = Event(organizer, standings_hidden=True)
    event.play(1, 1, Ana=70, Ben=38)
    event.post("/close")
    assert board(public, "best-score") == [(1, "Ana", 70), (2, "Ben", 38)]


def test_what_is_not_on_a_board_is_refused_by_name(event, public):
    (ana,) = event.enter("Ana")
    assert "best-score" in public.get("/v1/leaderboards/luck", expect="not_found").json["detail"]
    public.get("/v1/leaderboards/%00", expect="not_found")
    public.get(f"/v1/leaderboards/wins?around={ana}", expect="not_ranked")
    public.get("/v1/leaderboards/wins?around=p_nobody", expect="not_ranked")
    public.get("/v1/leaderboards/wins?layout=round", expect="invalid_request")
    public.get("/v1/leaderboards/wins?cursor=abc", expect="invalid_request")
