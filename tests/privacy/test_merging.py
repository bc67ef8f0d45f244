import sqlalchemy as sa

from qwixx.database.tables.base import metadata
from tests.support.boards import board
from tests.support.events import Event, totals


def merge(client, player_id, into, **options):
    return client.post(f"/v1/players/{player_id}/merge", {"into": into}, **options)


def test_a_misspelled_player_is_merged_into_the_right_one(organizer, public):
    event = Event(organizer)
    event.play(1, 1, Ana=50, Ben=40)
    slip = event.play(2, 1, Anna=45, Ben=44)
    event.post("/close")
    ids = event.ids()
    cached = {"If-None-Match": public.get(f"{event.url}/standings").headers["ETag"]}

    assert merge(organizer, ids["Anna"], ids["Ana"]).json["id"] == ids["Ana"]

    public.get(f"{event.url}/standings", headers=cached, expect=200)
    assert event.standings("rank", "total_score") == [("Ana", 1, 95), ("Ben", 2, 84)]
    assert board(public, "wins") == [(1, "Ana", 2), (2, "Ben", 0)]
    assert [name for _, name, _ in board(public, "rating")] == ["Ana", "Ben"]
    assert event.get(f"/results/{slip['id']}").json["players"][0]["id"] == ids["Ana"]
    assert public.items(f"/v1/players/{ids['Anna']}/events")[0]["rank"] == 1
    assert board(public, "wins", around=ids["Anna"]) == board(public, "wins")
    assert event.items("/audit")[0]["details"] == {"player_id": ids["Anna"], "into": ids["Ana"]}
    merge(organizer, ids["Anna"], ids["Ana"], expect=200)


def test_old_ids_lead_to_the_last_survivor_who_keeps_a_public_name(organizer, public):
    event = Event(organizer)
    first = event.post("/entrants", {"name": "Ana Berg", "public_name": "Ana B."}).json["id"]
    second, third = event.enter("Anna Berg", "Ana Bergh")
    merge(organizer, first, second)
    merge(organizer, second, third)
    shown = public.get(f"/v1/players/{first}").json
    assert (shown["id"], shown["name"]) == (third, "Ana B.")
    assert Event(organizer).post("/entrants", {"player_id": first}).json["id"] == third


def test_everything_that_refers_to_an_entrant_follows(organizer, database):
    (ana,) = Event(organizer).enter("Ana")
    event = Event(organizer, rounds=1)
    ben, anna, cy = event.enter("Ben", "Anna", "Cy")
    organizer.put(f"{event.url}/keep-apart", {"pairs": [[anna, cy]]})
    event.seat(1)
    event.play(1, 1, Anna=50, Ben=50, Cy=10)
    event.post("/adjustments", {"player_id": anna, "amount": 0, "reason": "A warning"})
    event.post("/roll-offs", {"player_ids": [anna, ben]})
    event.post("/cuts", {"size": 2})
    before = event.standings("rank", "number", "stage", "decided_by")

    merge(organizer, anna, ana)

    assert event.standings("rank", "number", "stage", "decided_by") == [
        ("Ana", *before[0][1:]),
        *before[1:],
    ]
    assert set(event.get("/keep-apart").json["pairs"][0]) == {ana, cy}
    with database.reading() as db:
        holding = {
            t.name for t in metadata.sorted_tables if anna in str(db.execute(sa.select(t)).all())
        }
    assert holding == {"players", "result_versions", "audit_entries"}


def test_two_entries_of_one_tournament_become_one(organizer):
    event = Event(organizer, rounds=2)
    ana, anna, _ = event.enter("Ana", "Anna", "Ben")
    organizer.put(f"{event.url}/keep-apart", {"pairs": [[ana, anna]]})
    event.play(1, 1, Ana=50, Ben=10)
    event.play(2, 1, Anna=50, Ben=10)
    event.post("/roll-offs", {"player_ids": [anna, ana]})
    event.post("/cuts", {"size": 3, "override": {"reason": "All are in"}})
    event.delete("/rounds/3/seating")
    event.patch(f"/entrants/{ana}", {"withdrawn_after": 1})

    merge(organizer, anna, ana)

    assert event.standings("number", "status", "total_score") == [
        ("Ana", 1, "active", 100),
        ("Ben", 3, "active", 20),
    ]
    assert [each["name"] for each in event.items("/cuts")[0]["players"]] == ["Ana", "Ben"]
    assert event.get("/keep-apart").json["pairs"] == []


def test_two_who_played_in_one_round_are_two_people(organizer):
    event = Event(organizer)
    event.play(1, 1, Ana=50, Ben=40)
    wrong = event.play(1, 2, Anna=45, Cy=44)
    ids = event.ids()
    refusal = merge(organizer, ids["Anna"], ids["Ana"], expect="different_people").json
    assert "result in round 1 of Spring Open" in refusal["detail"]

    event.correct(wrong, totals(2, 1, Anna=45, Cy=44))
    merge(organizer, ids["Anna"], ids["Ana"])
    event.seat(3)
    refusal = merge(organizer, ids["Cy"], ids["Ben"], expect="different_people").json
    assert "seat in round 3" in refusal["detail"]


def test_only_an_admin_merges_across_organizers_and_both_keep_the_player(organizer, rival, admin):
    (ours,), (theirs,) = Event(organizer).enter("Ana"), Event(rival).enter("Ana")
    merge(organizer, ours, ours, expect="invalid_request")
    merge(organizer, ours, "p_nobody", expect="not_found")
    merge(organizer, ours, theirs, expect="forbidden")
    merge(organizer, theirs, ours, expect="forbidden")
    merge(admin, theirs, ours)
    assert Event(rival).post("/entrants", {"player_id": theirs}).json["id"] == ours
