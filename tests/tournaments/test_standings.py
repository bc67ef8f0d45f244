import pytest

from tests.support.events import Event


@pytest.fixture
def event(organizer):
    return Event(organizer)


def test_total_score_ranks_then_wins_then_best_score(event):
    event.play(1, 1, Ana=60, Ben=50, Cleo=55, Dan=55, Eve=45)
    event.play(2, 1, Ana=40, Ben=50, Cleo=45, Dan=45, Eve=70)
    assert event.standings("rank", "tied", "total_score", "decided_by") == [
        ("Eve", 1, False, 115, None),
        ("Ana", 2, False, 100, "total_score"),
        ("Cleo", 3, True, 100, "wins"),
        ("Dan", 3, True, 100, None),
        ("Ben", 5, False, 100, "best_score"),
    ]


def test_a_row_says_why_it_is_behind_even_at_the_top_of_a_page(event):
    event.play(1, 1, Ana=60, Ben=50)
    event.play(2, 1, Ana=40, Ben=50, Cleo=70)
    reason = "Level on total score, behind on wins: 0 to 1"
    assert event.standings("reason", limit=1) == [("Ana", None), ("Ben", reason), ("Cleo", None)]
    event.post("/cuts", {"size": 2, "override": {"reason": "Cleo came late"}}, expect=201)
    event.play(3, 1, Ana=2, Ben=1)
    assert event.standings("reason")[2] == ("Cleo", "Behind those who made the cut")


def test_placement_splits_tied_places_and_rounds_only_what_it_sends(organizer):
    event = Event(organizer, scoring="placement")
    event.play(1, 1, Ana=50, Ben=50, Cleo=50, Dan=-5)
    assert event.standings("points", "share", "wins")[2:] == [
        ("Cleo", 3.3333, 0.3333, 1),
        ("Dan", 1, 0, 0),
    ]


def test_an_organizers_own_points_add_up_exactly(organizer):
    event = Event(
        organizer, scoring="placement", place_points=[[0.3, 0.2, 0.1], [0, 0]], tie_breaks=[]
    )
    event.play(1, 1, Ana=3, Ben=2, Cleo=1)
    event.play(2, 1, Cleo=3, Dan=4, Eve=1)
    assert event.standings("rank", "points")[:3] == [
        ("Ana", 1, 0.3),
        ("Cleo", 1, 0.3),
        ("Dan", 1, 0.3),
    ]
    assert event.get().json["metrics"] == ["points"]


def test_a_missed_round_is_absent_and_one_in_play_is_pending(event):
    event.play(1, 1, Ana=50, Ben=40)
    event.play(2, 1, Ana=30, Cleo=0)
    rounds = {
        name: [(each["status"], each["score"]) for each in results]
        for name, results in event.standings("results")
    }
    assert rounds["Cleo"] == [("absent", None), ("played", 0)]
    assert rounds["Ben"] == [("played", 40), ("pending", None)]
    event.post("/close")
    assert dict(event.standings("results"))["Ben"][1]["status"] == "absent"


def test_standings_can_be_read_as_of_any_round_and_in_pages(event):
    event.play(1, 1, Ana=50, Ben=40, Cleo=30)
    event.play(2, 1, Ana=10, Ben=40, Cleo=40)
    assert event.standings("rank", after_round=1, limit=2) == [("Ana", 1), ("Ben", 2), ("Cleo", 3)]
    assert event.standings("rank", limit=1) == [("Ben", 1), ("Cleo", 2), ("Ana", 3)]


def test_an_adjustment_counts_until_it_is_taken_back(event):
    event.play(1, 1, Ana=50, Ben=45)
    body = {"player_id": event.ids()["Ana"], "amount": -7.5, "reason": "Late"}
    event.post("/adjustments", body | {"player_id": "p_nobody"}, expect="invalid_request")
    made = event.post("/adjustments", body).json
    assert event.items("/adjustments") == [made]
    assert event.standings("total_score", "adjustment") == [("Ben", 45, 0), ("Ana", 42.5, -7.5)]
    event.delete(f"/adjustments/{made['id']}?reason=Not+late")
    event.delete(f"/adjustments/{made['id']}?reason=Not+late", expect="not_found")
    assert event.standings("total_score") == [("Ana", 50), ("Ben", 45)]


def test_unchanged_standings_answer_304_until_anything_changes(event, public):
    result = event.play(1, 1, Ana=50, Ben=45)
    ana, address = event.ids()["Ana"], f"{event.url}/standings"
    for change in [
        lambda: event.play(2, 1, Ana=1, Ben=2),
        lambda: event.void(result),
        lambda: event.patch("", {"scoring": "placement"}),
        lambda: event.patch(f"/entrants/{ana}", {"withdrawn_after": 2}),
        lambda: event.post("/adjustments", {"player_id": ana, "amount": 1, "reason": "Bye"}),
    ]:
        tag = public.get(address).headers["ETag"]
        for sent in (tag, f"W/{tag}"):
            same = public.get(address, headers={"If-None-Match": sent}, expect=304)
            assert (same.data, same.headers["ETag"]) == (b"", tag)
        change()
        public.get(address, headers={"If-None-Match": tag}, expect=200)


def test_a_tag_does_not_carry_one_readers_view_to_another(event, public):
    event.play(1, 1, Ana=50, Ben=45)
    staff = event.get("/standings")
    assert "no-store" in staff.headers["Cache-Control"]
    seen = {"If-None-Match": staff.headers["ETag"]}
    public.get(f"{event.url}/standings", headers=seen, expect=200)


@pytest.mark.parametrize(
    ("change", "refusal"),
    [({"visibility": "private"}, "not_found"), ({"standings_hidden": True}, "standings_hidden")],
)
def test_a_poll_is_refused_like_a_read(event, public, change, refusal):
    event.patch("", change)
    public.get(f"{event.url}/standings", headers={"If-None-Match": "*"}, expect=refusal)
