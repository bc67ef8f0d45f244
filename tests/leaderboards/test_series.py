from tests.support.events import Event


def closed(organizer, day, **scores):
    event = Event(organizer, name=f"Day {day}", date=f"2026-01-{day:02}")
    event.play(1, 1, **scores)
    event.post("/close")
    return event


def series(organizer, *events, **settings):
    body = {"name": "Winter League", "tournament_ids": [event.id for event in events]} | settings
    return organizer.post("/v1/series", body, expect=201).headers["Location"]


def table(client, address):
    rows = client.items(f"{address}/standings", limit=2)
    return [(row["rank"], row["player"]["name"], row["points"]) for row in rows]


def test_the_best_events_count_and_a_shared_rank_splits_its_points(organizer, public):
    last = closed(organizer, 3, Ana=10, Ben=20, Cy=30)
    first = closed(organizer, 1, Ana=30, Ben=20, Cy=10)
    second = closed(organizer, 2, Ana=30, Ben=30)
    address = series(organizer, last, first, second, points=[10, 5, 0.1], best=2)

    assert table(public, address) == [(1, "Ana", 17.5), (2, "Ben", 12.5), (3, "Cy", 10.1)]
    results = public.items(f"{address}/standings")[0]["results"]
    assert [(each["tournament_id"], each["rank"], each["counted"]) for each in results] == [
        (first.id, 1, True),
        (second.id, 1, True),
        (last.id, 3, False),
    ]
    organizer.patch(address, {"best": None, "tournament_ids": [first.id, last.id]})
    assert table(public, address) == [(1, "Ana", 10.1), (1, "Cy", 10.1), (3, "Ben", 10)]


def test_only_closed_tournaments_with_public_scores_count_in_public(organizer, public):
    events = reopened, hidden, private, _ = [
        closed(organizer, day, Ana=9, Ben=8) for day in (1, 2, 3, 4)
    ]
    address = series(organizer, *events, points=[1])
    reopened.post("/reopen", {"reason": "A late sheet"})
    hidden.patch("", {"standings_hidden": True})
    private.patch("", {"visibility": "private"})
    organizer.patch(f"/v1/players/{private.ids()['Ana']}", {"public_name": "A."})

    assert table(public, address) == [(1, "A.", 1), (2, "Ben", 0)]
    assert table(organizer, address) == [(1, "Ana", 3), (2, "Ben", 0)]
    (listed,) = public.items("/v1/series")
    assert listed == public.get(address).json
    assert [(each["name"], each["counted"]) for each in listed["tournaments"]] == [
        ("Day 1", False),
        ("Day 2", False),
        ("Day 4", True),
    ]


def test_absent_and_disqualified_entrants_earn_nothing(organizer, public):
    event = Event(organizer)
    cheat, _ = event.enter("Cy", "Absent")
    event.play(1, 1, Ana=30, Ben=20, Cy=99)
    event.patch(f"/entrants/{cheat}", {"disqualified": True, "reason": "Loaded dice"})
    event.post("/close")
    assert table(public, series(organizer, event)) == [(1, "Ana", 25), (2, "Ben", 20)]


def test_a_series_belongs_to_its_organizer(organizer, rival, admin, public):
    series(organizer, name="Open League")
    address = series(organizer, visibility="private")
    theirs = {"tournament_ids": [Event(rival).id]}

    public.get(address, expect="not_found")
    rival.get(f"{address}/standings", expect="not_found")
    rival.patch(address, {"name": "Ours"}, expect="forbidden")
    refusal = admin.patch(address, theirs, expect="invalid_request").json
    assert refusal["errors"][0]["pointer"] == "/tournament_ids/0"
    organizer.patch(address, {"points": [1, 2]}, expect="invalid_request")
    assert [each["name"] for each in public.items("/v1/series")] == ["Open League"]
    own = organizer.items("/v1/series", mine="true", limit=1)
    assert [each["name"] for each in own] == ["Winter League", "Open League"]
    assert rival.items("/v1/series", mine="true") == []


def test_a_series_can_separate_level_players_by_their_best_results(organizer, public):
    events = [
        closed(organizer, 1, Ben=30, Cy=20, Ana=10),
        closed(organizer, 2, Ana=30, Cy=20, Ben=10),
        closed(organizer, 3, Di=40, Ed=30, Flo=20, Ana=10),
    ]
    address = series(organizer, *events, points=[3, 2, 1])
    assert [row[0] for row in table(public, address)[:3]] == [1, 1, 1]

    organizer.patch(address, {"tie_break": "best-results"})
    assert table(public, address)[:3] == [(1, "Ana", 4), (2, "Ben", 4), (3, "Cy", 4)]
    organizer.patch(address, {"tournament_ids": [event.id for event in events[:2]]})
    assert [row[0] for row in table(public, address)] == [1, 1, 3]


def test_deleting_a_series_keeps_its_tournaments(organizer, rival, public):
    event = closed(organizer, 1, Ana=9, Ben=8)
    address, other = series(organizer, event), series(organizer, event)
    rival.delete(address, expect="forbidden")
    organizer.delete(address, expect=204)

    organizer.delete(address, expect="not_found")
    public.get(address, expect="not_found")
    assert table(public, other) == [(1, "Ana", 25), (2, "Ben", 20)]
