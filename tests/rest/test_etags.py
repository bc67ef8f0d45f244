"""Every read has an ETag, which holds exactly as long as its answer, and only for its reader."""

import re

import pytest
import sqlalchemy as sa

from qwixx.web.resources import RESOURCES
from tests.support.events import TABLE, Event, totals

READS = [
    route.path
    for routes in RESOURCES
    for route in routes
    if route.method == "GET" and route.path.startswith("/v1/")
]


def holding(answer):
    return {"If-None-Match": answer.headers["ETag"]}


@pytest.fixture
def event(organizer):
    return Event(organizer)


def test_every_read_answers_304_to_its_own_etag(event, admin):
    ana, ben = event.enter("Ana", "Ben")
    event.seat(1)
    series = event.organizer.post(
        "/v1/series", {"name": "League", "tournament_ids": [event.id]}
    ).json
    parts = {"tournament_id": event.id, "player_id": ana, "other_id": ben, "round": "1"}
    parts |= {"result_id": event.post("/results", TABLE).json["id"], "series_id": series["id"]}
    parts |= {
        "metric": "wins",
        "layout_id": "classic",
        "account_id": event.get().json["account_id"],
    }
    event.post("/close")
    addresses = [re.sub(r"<(?:\w+:)?(\w+)>", lambda found: parts[found[1]], path) for path in READS]
    addresses += ["/", f"/players/{ana}", f"/tournaments/{event.id}"]
    for address, answer in [(each, admin.get(each, expect=200)) for each in addresses]:
        same = admin.get(address, headers=holding(answer), expect=304)
        assert (same.data, same.headers["ETag"]) == (b"", answer.headers["ETag"])


def test_an_unchanged_read_under_a_tournament_takes_one_statement(event, public, database):
    event.post("/results", TABLE)
    copy, statements = holding(public.get(f"{event.url}/results")), []

    def note(*arguments):
        statements.append(arguments[2])

    sa.event.listen(database.engine, "before_cursor_execute", note)
    public.get(f"{event.url}/results", headers=copy, expect=304)
    sa.event.remove(database.engine, "before_cursor_execute", note)
    assert len(statements) == 1


def test_a_tag_holds_for_no_other_reader_and_no_other_address(event, public, rival):
    event.post("/entrants", {"name": "Mia Holm", "public_name": "Kid 1"})
    entrants, keeper = f"{event.url}/entrants", event.scorekeeper()
    for reader in (public, rival, keeper):
        reader.get(entrants, headers=holding(event.get("/entrants")), expect=200)
    keeper.get(f"{event.url}/audit", headers=holding(keeper.get(entrants)), expect="forbidden")
    rival.get(f"{event.url}/keys", headers=holding(event.get("/keys")), expect="forbidden")
    copy = holding(public.get(entrants))
    public.get(f"{entrants}?limit=0", headers=copy, expect="invalid_request")
    event.patch("", {"visibility": "private"})
    public.get(entrants, headers=copy, expect="not_found")


def test_revoking_a_key_changes_the_organizers_tags_and_ends_that_keys_polls(event, organizer):
    keeper = event.scorekeeper()
    copies = {path: holding(event.get(path)) for path in ("", "/keys", "/audit")}
    own = holding(keeper.get(event.url))
    organizer.delete(f"/v1/keys/{event.items('/keys')[0]['id']}")
    for path, copy in copies.items():
        event.get(path, headers=copy, expect=200)
    keeper.get(event.url, headers=own, expect="unauthorized")


def test_renaming_a_player_changes_the_tag_of_a_history_that_they_have_left(event, organizer):
    result = event.play(1, 1, Ana=50, Bne=40)
    typo, versions = event.ids()["Bne"], f"/results/{result['id']}/versions"
    event.correct(result, totals(1, 1, Ana=50, Ben=40))
    copy = holding(event.get(versions))
    organizer.patch(f"/v1/players/{typo}", {"name": "Benita"})
    assert "Benita" in event.get(versions, headers=copy, expect=200).text


def test_a_read_outside_a_tournament_changes_its_tag_with_its_content(event, public):
    copy = holding(public.get("/v1/leaderboards/wins"))
    event.post("/results", TABLE)
    public.get("/v1/leaderboards/wins", headers=copy, expect=200)


@pytest.mark.parametrize("change", ["confirm", "rename", "hide name", "merge", "erase"])
def test_a_result_that_changes_within_its_version_is_sent_again(event, organizer, change):
    address = event.post("/results", TABLE).location
    (other,), ana = event.enter("Anna"), f"/v1/players/{event.ids()['Ana']}"
    copy = holding(organizer.get(address))
    organizer.get(address, headers=copy, expect=304)
    {
        "confirm": lambda: event.scorekeeper().post(f"{event.url}/results", TABLE),
        "rename": lambda: organizer.patch(ana, {"name": "Ana Ruiz"}),
        "hide name": lambda: organizer.patch(ana, {"public_name": "Kid 1"}),
        "merge": lambda: organizer.post(f"{ana}/merge", {"into": other}),
        "erase": lambda: organizer.post(f"{ana}/erase"),
    }[change]()
    organizer.get(address, headers=copy, expect=200)


@pytest.mark.parametrize("form", ['W/"{}"', '"{}-gzip"', '"{}-br"', 'W/"{}-zstd"'])
def test_tags_work_as_a_compressing_proxy_rewrites_them(event, organizer, form):
    address = event.post("/results", TABLE).location
    for read in (address, f"{event.url}/standings", "/v1/layouts"):
        tag, _ = organizer.get(read).get_etag()
        organizer.get(read, headers={"If-None-Match": form.format(tag)}, expect=304)
    correction = totals(1, 1, Ana=5, Ben=4) | {"reason": "A typo"}
    for outcome in (200, "stale_version"):
        organizer.put(address, correction, headers={"If-Match": form.format(1)}, expect=outcome)


def test_an_empty_tag_matches_nothing(referee):
    referee.get("/v1/layouts", headers={"If-None-Match": 'W/""'}, expect=200)
