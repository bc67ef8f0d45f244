"""Other organizers join a series, and its owner enters their best in a final."""

import datetime as dt
from functools import partial

import pytest

from qwixx import limits
from qwixx.leaderboards.qualifiers import membership
from tests.support.events import Event, at_once
from tests.support.seasons import Season, qualifier, statuses

CHILDREN = {"Mia Holm": "Kid 1", "Ida Berg": "Kid 2"}


@pytest.fixture
def season(organizer):
    return Season(organizer)


@pytest.fixture
def shop(rival, season):
    """A private qualifier that has joined. One child is first, and the other last."""
    scores = {"Mia Holm": 90, "Ben": 80, "Ida Berg": 70}
    event = qualifier(rival, 1, scores, public_names=CHILDREN, visibility="private")
    season.admit(event)
    return event


@pytest.fixture
def final(organizer):
    return Event(organizer, name="Final")


def join(event, invitation, **options):
    return event.post("/series", {"invitation": invitation}, **options).json


def why(refusal):
    return refusal["errors"][0]["detail"]


def test_an_invitation_works_as_often_as_it_says(season, rival, public):
    invitation, first, second = season.invite(), Event(rival), Event(rival)

    preview = join(first, invitation, query_string={"dry_run": "true"}, expect=200)
    assert (preview["series_name"], preview["series_organizer"]) == ("Championship", "Dice Club")
    assert rival.items("/v1/memberships") == []
    assert join(first, invitation, expect=201) == join(first, invitation, expect=200) == preview
    assert "used already" in why(join(second, invitation, expect="invalid_request"))
    assert "not known" in why(join(second, invitation[:-1], expect="invalid_request"))

    assert rival.items("/v1/memberships") == [preview]
    assert rival.items("/v1/memberships", tournament_id=second.id) == []
    assert season.owner.items("/v1/memberships") == []
    assert season.owner.items(f"{season.url}/invitations") == []
    for reader, guest in ((season.owner, "Rival Club"), (public, None)):
        assert reader.get(season.url).json["tournaments"][0]["guest_organizer"] == guest


def test_only_one_of_two_who_join_at_once_gets_the_last_use(season, rival):
    body = {"invitation": season.invite()}
    joins = [partial(Event(rival).post, "/series", body, expect=None) for _ in range(2)]
    assert sorted(answer.status_code for answer in at_once(joins)) == [201, 422]


def test_an_invitation_expires_and_only_its_owner_manages_it(season, rival, monkeypatch):
    event, revoked = Event(rival), season.invite(uses=5)
    (listed,) = season.owner.items(f"{season.url}/invitations")
    address = f"{season.url}/invitations/{listed['id']}"
    rival.post(f"{season.url}/invitations", expect="forbidden")
    rival.get(f"{season.url}/invitations", expect="forbidden")
    rival.delete(address, expect="forbidden")
    rival.delete(f"{Season(rival).url}/invitations/{listed['id']}", expect="not_found")
    season.owner.delete(address, expect=204)
    join(event, revoked, expect="invalid_request")

    monkeypatch.setattr(membership, "INVITATION_LIFE", dt.timedelta())
    assert "expired" in why(join(event, season.invite(), expect="invalid_request"))


def test_a_full_series_takes_no_more(season, shop, rival, final, monkeypatch):
    invitation = season.invite()
    monkeypatch.setattr(limits, "SERIES_TOURNAMENTS", 1)
    join(Event(rival), invitation, expect="limit_reached")
    season.owner.patch(season.url, {"tournament_ids": [final.id]}, expect="limit_reached")
    season.owner.post(f"{season.url}/invitations", expect="limit_reached")

    shop.delete("?reason=A+duplicate")
    season.owner.patch(season.url, {"tournament_ids": [final.id]})
    final.delete("?reason=A+trial")
    twin = Event(rival)
    join(twin, invitation)
    for event in (shop, final):
        event.post("/recover")
    assert [each["id"] for each in season.owner.get(season.url).json["tournaments"]] == [twin.id]


def test_joining_shows_the_final_standings_under_public_names_and_no_more(season, shop, public):
    owner, address = season.owner, f"{season.url}/tournaments/{shop.id}/standings"
    rows = [(row["player"]["name"], row["total_score"]) for row in owner.items(address)]
    assert rows == [("Kid 1", 90), ("Ben", 80), ("Kid 2", 70)]
    for reader, first in ((owner, "Kid 1"), (shop.organizer, "Mia Holm")):
        assert reader.items(f"{season.url}/standings")[0]["player"]["name"] == first
    assert public.items(f"{season.url}/standings") == []
    assert public.get(season.url).json["tournaments"] == []
    owner.get(f"{shop.url}/results", expect="not_found")
    owner.post(f"{shop.url}/reopen", {"reason": "Mine"}, expect="forbidden")
    shop.organizer.get(address, expect="forbidden")

    shop.post("/reopen", {"reason": "A late sheet"})
    owner.get(address, expect="standings_not_final")
    assert owner.items(f"{season.url}/standings") == []


def test_only_those_who_qualified_are_entered_and_known_by_name(season, shop, final, public):
    owner, ids = season.owner, shop.ids()
    preview = season.send_on(final, 2, dry_run=True)
    assert statuses(preview) == [{"Kid 1": "new", "Ben": "new"}]
    assert final.ids() == {}
    final.post("/entrants", {"player_id": ids["Mia Holm"]}, expect="forbidden")

    assert season.send_on(final, 2) == preview | {"dry_run": False}

    assert final.ids() == {name: ids[name] for name in ("Mia Holm", "Ben")}
    assert [each["name"] for each in public.items(f"{final.url}/entrants")] == ["Kid 1", "Ben"]
    assert [each["name"] for each in owner.items("/v1/players", mine="true")] == ["Ben", "Mia Holm"]
    final.post("/entrants", {"player_id": ids["Ida Berg"]}, expect="forbidden")
    owner.patch(f"/v1/players/{ids['Mia Holm']}", {"public_name": None}, expect="forbidden")
    final.delete(f"/entrants/{ids['Mia Holm']}")
    assert final.enter("Mia Holm") == [ids["Mia Holm"]]


def test_a_repeat_adds_only_what_is_new_and_a_second_place_is_passed_on(season, shop, final):
    later = Event(shop.organizer, date="2026-05-02")
    later.play(1, 1, Ben=50, Cy=40, Di=30, Ed=20)
    season.admit(later)
    season.owner.patch(season.url, {"tournament_ids": [final.id]})

    first = season.send_on(final, 2)
    assert [each["counted"] for each in first["tournaments"]] == [True, False]
    later.post("/close")
    second = season.send_on(final, 2)

    assert statuses(second) == [
        {"Kid 1": "entered", "Ben": "entered"},
        {"Ben": "qualified_elsewhere", "Cy": "new", "Di": "new"},
    ]
    assert [report["added"] for report in (first, second, season.send_on(final, 2))] == [2, 2, 0]
    assert list(final.ids()) == ["Mia Holm", "Ben", "Cy", "Di"]


def test_a_tie_is_reported_and_a_choice_settles_it_for_good(season, rival, final):
    event = qualifier(rival, 1, {"Ana": 50, "Ben": 40, "Cy": 40, "Di": 30})
    season.admit(event)
    ids = event.ids()

    report = season.send_on(final, 2)
    assert statuses(report) == [{"Ana": "new", "Ben": "tied", "Cy": "tied"}]
    assert report["tournaments"][0]["places_tied"] == 1
    for wrong in ([ids["Di"]], [ids["Ben"], ids["Cy"]]):
        refusal = season.send_on(final, 2, player_ids=wrong, expect="invalid_request")
        assert refusal["errors"][0]["pointer"] == f"/player_ids/{len(wrong) - 1}"
    assert list(final.ids()) == ["Ana"]

    season.send_on(final, 2, player_ids=[ids["Cy"]])
    assert statuses(season.send_on(final, 2)) == [{"Ana": "entered", "Cy": "entered"}]


def test_the_erased_pass_their_place_on_and_the_excluded_send_nobody(season, shop, final, admin):
    shop.organizer.post(f"/v1/players/{shop.ids()['Ben']}/erase")
    assert statuses(season.send_on(final, 2, dry_run=True)) == [
        {"Kid 1": "new", "Erased player": "unavailable", "Kid 2": "new"}
    ]
    admin.patch(shop.url, {"excluded": True, "reason": "Invented"})
    assert statuses(season.send_on(final, 2)) == [{}]
    assert season.owner.items(f"{season.url}/standings") == []


def test_qualifiers_come_only_from_one_s_own_series_and_within_the_limit(
    season, shop, final, monkeypatch
):
    season.send_on(Event(shop.organizer), 2, expect="forbidden")
    monkeypatch.setattr(limits, "ENTRANTS", 1)
    season.send_on(final, 2, dry_run=True, expect="limit_reached")


@pytest.mark.parametrize("ending", ["the guest leaves", "the owner removes it", "deletion"])
def test_the_owner_s_reach_ends_with_the_membership(season, shop, final, ending):
    owner, mia = season.owner, shop.ids()["Mia Holm"]
    season.send_on(final, 2)
    season.invite()

    if ending == "deletion":
        owner.delete(season.url, expect=204)
    else:
        leaver = shop.organizer if ending == "the guest leaves" else owner
        leaver.delete(f"{shop.url}/series/{season.id}", expect=204)
        shop.delete(f"/series/{season.id}", expect="not_found")

    owner.get(f"{season.url}/tournaments/{shop.id}/standings", expect="not_found")
    assert owner.get(f"/v1/players/{mia}").json["name"] == "Kid 1"
    Event(owner).post("/entrants", {"player_id": mia}, expect="forbidden")
    final.play(1, 1, **{"Mia Holm": 50, "Ben": 40})
    final.post("/close")
    again = Season(owner, tournament_ids=[final.id]).send_on(Event(owner), 1)
    assert statuses(again) == [{"Mia Holm": "unavailable", "Ben": "unavailable"}]


def test_the_owner_s_reach_rests_while_a_qualifier_is_discarded(season, shop, final):
    def known():
        return [each["name"] for each in season.owner.items("/v1/roster")]

    season.send_on(final, 2)
    shop.delete("?reason=A+duplicate")
    assert known() == []
    Event(season.owner).post("/entrants", {"player_id": shop.ids()["Ben"]}, expect="forbidden")
    shop.post("/recover")
    assert known() == ["Ben", "Mia Holm"]

    shop.delete("?reason=A+duplicate")
    season.admit(qualifier(shop.organizer, 2, {"Ben": 50, "Cy": 40}))
    season.send_on(Event(season.owner), 1)
    assert known() == ["Ben"]


def test_setting_a_series_tournaments_keeps_its_guests(season, shop, final):
    for listed, expected in (([final.id, shop.id], {final.id, shop.id}), ([], {shop.id})):
        changed = season.owner.patch(season.url, {"tournament_ids": listed}).json
        assert {each["id"] for each in changed["tournaments"]} == expected


def test_the_right_to_a_qualifier_follows_a_merge_and_still_ends(season, shop, final):
    season.send_on(final, 2)
    (benjamin,) = Event(shop.organizer).enter("Benjamin")
    shop.organizer.post(f"/v1/players/{shop.ids()['Ben']}/merge", {"into": benjamin})

    assert season.send_on(final, 2)["added"] == 0
    Event(season.owner).post("/entrants", {"player_id": benjamin}, expect=201)
    shop.delete(f"/series/{season.id}")
    Event(season.owner).post("/entrants", {"player_id": benjamin}, expect="forbidden")
