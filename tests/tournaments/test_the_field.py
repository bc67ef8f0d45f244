"""Categories, fixed tables, and seating near the standings."""

import pytest

from tests.support.events import Event

PLAYERS = "ABCDEFGHIJKL"


def test_a_category_has_ranks_of_its_own_everywhere(organizer, public):
    event = Event(organizer)
    listed = "Name;Kategorie;Fester Tisch\nAna;;\nBen;Youth;2\nCy;-;-\nDi; youth ;\n"
    event.post("/imports", data=listed.encode())
    event.play(1, 1, Ana=90, Ben=80, Cy=70, Di=60)
    assert event.standings("rank", "total_score", category="YOUTH") == [
        ("Ben", 1, 80),
        ("Di", 2, 60),
    ]
    assert event.standings(category="Seniors") == []
    header, *rows = public.get(f"{event.url}/standings.csv?category=youth").text.splitlines()
    assert (header[-9:], [row[:7] for row in rows]) == (",category", ["1,2,Ben", "2,4,Di,"])
    for page in ("", "/projector"):
        text = public.get(f"/tournaments/{event.id}{page}?category=youth").text
        assert (">Ben<" in text, ">Ana<" in text) == (True, False)
        assert public.get(f"/tournaments/{event.id}{page}?category=x", expect=404)
    ben = f"{event.url}/entrants/{event.ids()['Ben']}"
    assert [reader.get(ben).json["fixed_table"] for reader in (organizer, public)] == [2, None]
    again = event.post("/imports", data=b"Name,Category\nAna,Youth\nBen,youth\n").json
    assert [each["code"] for each in again["warnings"]] == ["entry_not_changed"]


def test_a_merge_keeps_the_category_and_the_fixed_table(organizer):
    event = Event(organizer)
    old = event.post("/entrants", {"name": "Anna", "category": "Youth", "fixed_table": 2}).json
    new = event.post("/entrants", {"name": "Ana", "fixed_table": 3}).json
    organizer.post(f"/v1/players/{old['id']}/merge", {"into": new["id"]})
    (entrant,) = event.items("/entrants")
    assert (entrant["category"], entrant["fixed_table"]) == ("Youth", 3)


@pytest.fixture
def event(organizer):
    """Twelve players after round 1, ranked as they sat. A and B are fixed at tables 3 and 1."""
    event = Event(organizer, rounds=3)
    scores = {name: 100 - 5 * index for index, name in enumerate(PLAYERS)}
    for table in range(3):
        event.play(1, table + 1, **{name: scores[name] for name in PLAYERS[4 * table :][:4]})
    event.id_of = event.ids()
    for name, table in (("A", 3), ("B", 1)):
        event.patch(f"/entrants/{event.id_of[name]}", {"fixed_table": table})
    return event


@pytest.mark.parametrize("method", ["avoid-repeats", "random", "standings", "near-standings"])
def test_a_fixed_table_holds_under_every_method(event, method):
    for round_ in (2, 3):
        tables = event.seat(round_, method=method)
        assert ("A" in tables[2], "B" in tables[0]) == (True, True)
        assert sorted(name for table in tables for name in table) == [*PLAYERS]


def test_a_cut_keeps_fixed_tables_and_reports_one_that_does_not_exist(event, public):
    event.patch(f"/entrants/{event.id_of['C']}", {"fixed_table": 1})
    event.post("/cuts", {"size": 8, "after_round": 1})
    seating = event.get("/rounds/2/seating").json
    assert [player["name"] for player in seating["tables"][0]["players"]] == [*"BCFG"]
    assert [player["name"] for player in seating["not_at_fixed_table"]] == ["A"]
    assert public.get(f"{event.url}/rounds/2/seating").json["not_at_fixed_table"] == []


def test_seating_near_the_standings_has_fewer_repeats(event):
    def repeats(method):
        body = {"method": method, "replace": True}
        return len(event.post("/rounds/2/seating", body).json["repeats"])

    assert repeats("near-standings") <= 4 < 12 <= repeats("standings")
