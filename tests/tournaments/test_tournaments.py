import datetime as dt
from zoneinfo import ZoneInfo

import pytest

from tests.support.events import TABLE, Event, totals

SCORE_READS = ["/standings", "/results", "/cuts"]
OTHER_READS = ["", "/entrants", "/rounds", "/rounds/1", "/rounds/1/seating"]


def test_a_name_is_all_that_a_tournament_needs(organizer, public):
    made = organizer.post("/v1/tournaments", {"name": "Open", "layout": None}, expect=201)
    assert public.get(made.location).json == made.json
    defaults = {"layout": "classic", "rules": "relaxed", "scoring": "total-score", "rounds": None}
    assert made.json.items() >= (defaults | {"visibility": "public", "state": "open"}).items()


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_its_date_is_today_where_it_is_played(organizer, zone):
    made = Event(organizer, time_zone=zone).get().json
    local = dt.datetime.fromisoformat(made["created_at"]).astimezone(ZoneInfo(zone))
    assert made["date"] == local.date().isoformat()


@pytest.mark.parametrize(
    ("settings", "pointer"),
    [
        ({"name": None}, "/name"),
        ({"name": "a\x00b"}, "/name"),
        ({"name": "\u200b"}, "/name"),
        ({"time_zone": "../etc/passwd"}, "/time_zone"),
        ({"date": "2026-02-30"}, "/date"),
        ({"rounds": 2**31}, "/rounds"),
        ({"rounds": 3.9}, "/rounds"),
        ({"standings_hidden": "yes"}, "/standings_hidden"),
        ({"layout": "connected"}, "/layout"),
        ({"place_points": [[1, 2, 3]]}, "/place_points/0"),
        ({"place_points": [[2, 1], [3, 1]]}, "/place_points"),
        ({"place_points": [[0.00001, 0]]}, "/place_points/0/0"),
        ({"tie_breaks": ["total_score"]}, "/tie_breaks"),
        ({"demo": True}, "/demo"),
    ],
)
def test_a_bad_setting_is_refused_and_pointed_at(organizer, settings, pointer):
    refusal = organizer.post("/v1/tournaments", {"name": "Open"} | settings, expect=422).json
    assert [error["pointer"] for error in refusal["errors"]] == [pointer]
    assert organizer.items("/v1/tournaments") == []


def test_the_public_list_is_by_date_and_leaves_private_ones_out(organizer, rival, admin, public):
    for name, date in [("B", "2026-05-01"), ("C", "2025-12-31"), ("A", "2026-05-02")]:
        Event(organizer, name=name, date=date)
    Event(rival, name="Secret", visibility="private", date="2020-01-01")

    def names(client, **query):
        return [each["name"] for each in client.items("/v1/tournaments", limit=2, **query)]

    assert names(public) == names(rival) == names(organizer, mine="true") == ["A", "B", "C"]
    assert names(rival, mine="true") == ["Secret"]
    assert names(admin, mine="true") == ["A", "B", "C", "Secret"]
    assert names(public, state="closed") == []
    public.get("/v1/tournaments?mine=true", expect="unauthorized")


def played(organizer, **settings):
    event = Event(organizer, **settings)
    event.enter("Ana", "Ben")
    event.seat(1)
    return event, [*SCORE_READS, f"/results/{event.play(1, 1, Ana=50, Ben=40)['id']}"]


def test_a_private_tournament_is_not_there_for_outsiders(organizer, rival, public):
    event, score_reads = played(organizer, visibility="private")
    volunteer = event.scorekeeper()
    for path in score_reads + OTHER_READS:
        event.get(path, expect=200)
        public.get(event.url + path, expect="not_found")
        rival.get(event.url + path, expect="not_found")
        volunteer.get(event.url + path, expect=200 if path in OTHER_READS else "standings_hidden")


def test_hidden_standings_show_no_score_until_the_tournament_closes(organizer, public):
    event, score_reads = played(organizer, standings_hidden=True)
    for path in score_reads + OTHER_READS:
        public.get(event.url + path, expect=200 if path in OTHER_READS else "standings_hidden")
    event.post("/close")
    for path in score_reads:
        public.get(event.url + path, expect=200)


def test_a_closed_tournament_takes_no_change_until_it_is_reopened_with_a_reason(organizer):
    event = Event(organizer)
    result = event.play(1, 1, Ana=50, Ben=40)
    event.post("/reopen", {"reason": "x"}, expect="tournament_open")
    assert event.post("/close").json["state"] == "closed"
    event.post("/results", TABLE | {"round": 2}, expect="tournament_closed")
    event.void(result, expect="tournament_closed")
    event.patch("", {"scoring": "placement"}, expect="tournament_closed")
    assert event.patch("", {"name": "Renamed"}).json["name"] == "Renamed"
    event.post("/reopen", {}, expect="invalid_request")
    event.post("/reopen", {"reason": "A sheet turned up"})
    event.void(result)
    log = [(entry["action"], entry["reason"]) for entry in event.items("/audit", limit=2)]
    assert log == [
        ("result_voided", "A slip"),
        *[("entrant_removed", None)] * 2,
        ("tournament_reopened", "A sheet turned up"),
        ("tournament_changed", None),
        ("tournament_closed", None),
        ("result_posted", None),
        *[("entrant_added", None)] * 2,
        ("tournament_created", None),
    ]


def test_a_round_can_depart_from_the_tournaments_layout_and_rules(organizer):
    event = Event(organizer, rounds=3, rules="official")
    event.patch("/rounds/2", {"layout": "big-points"})
    event.patch("/rounds/2", {"rules": "relaxed"})
    pads = [(each["layout"], each["rules"]) for each in event.items("/rounds")]
    assert pads == [("classic", "official"), ("big-points", "relaxed"), ("classic", "official")]
    event.post("/results", totals(1, 1, Ana=330, Ben=40), expect="illegal_result")
    assert event.play(2, 1, Ana=330, Ben=40)["layout"] == "big-points"
    event.patch("/rounds/2", {"layout": None}, expect="round_has_results")
    event.patch("/rounds/4", {"layout": "longo"}, expect="not_found")


def test_a_played_round_keeps_its_layout_when_the_default_changes(organizer):
    event = Event(organizer)
    event.play(1, 1, Ana=50, Ben=40)
    event.patch("", {"layout": "longo", "date": "2027-01-01"})
    assert [each["layout"] for each in event.items("/rounds")] == ["classic", "longo"]


def test_the_rounds_cannot_become_fewer_than_those_in_use(organizer):
    event = Event(organizer, rounds=4)
    event.play(3, 1, Ana=50, Ben=40)
    event.patch("", {"rounds": 2}, expect="invalid_request")
    assert event.patch("", {"rounds": 3}).json["rounds"] == 3
    assert event.patch("", {"rounds": None}).json["rounds"] is None


def test_a_scorekeepers_key_outlasts_the_tournaments_day_and_can_be_revoked(organizer):
    day = dt.datetime.now(dt.UTC).date() + dt.timedelta(days=10)
    event = Event(organizer, date=day.isoformat(), time_zone="Pacific/Honolulu")
    volunteer = event.scorekeeper()
    (key,) = event.items("/keys")
    assert key["expires_at"] == f"{day + dt.timedelta(days=2)}T10:00:00Z"
    event.post("/keys", {"name": "x", "expires_at": "2999-01-01T00:00:00Z"}, expect=422)
    organizer.delete(f"/v1/keys/{key['id']}")
    volunteer.post(f"{event.url}/results", TABLE, expect="unauthorized")
