"""A season, an invitation, the qualifiers and a director, at the desk on a phone."""

import os

import pytest
from playwright.sync_api import expect

from tests.support.events import Event
from tests.support.seasons import qualifier
from tests.support.staff import (
    A_PHONE,
    answer,
    dialog,
    fill_in,
    follow,
    look,
    open_desk,
    press,
    sees,
    settle,
    tab,
)


@pytest.fixture
def shop(club, server):
    return club.with_key(server.key(f"Shop {os.urandom(4).hex()}"))


def take_link(page):
    address = dialog(page).get_by_label("Link", exact=True).input_value()
    press(dialog(page), "Done")
    return address


def test_a_season_from_its_invitation_to_the_final_s_entry_list(new_page, club, shop):
    final, page, guest = Event(club, name="Final"), new_page(**A_PHONE), new_page(**A_PHONE)
    spring = qualifier(shop, 1, {"Mia": 50, "Ben": 40, "Cy": 40}, public_names={"Mia": "Kid 1"})
    open_desk(page, final, "season")
    follow(page, "Create a season")
    press(page, "New season")
    answer(page, "Create", {"Name": "Cup", "Points": "10 six"})
    sees(page, "Points: give numbers")
    look(page)
    settle(
        page, "Create", {"Points": "10, 6,5", "Players with equal points": "Best results decide"}
    )
    press(page, "Invite")
    answer(page, "Make a link")
    invitation = take_link(page)
    sees(page, "For 1 more tournament")

    guest.goto(invitation)
    guest.reload()
    fill_in(guest, {"Key or link": shop.key})
    press(guest, "Sign in")
    guest.get_by_label("Your tournament").select_option(spring.id)
    press(guest, "Continue")
    sees(dialog(guest), "full names")
    look(guest)
    press(dialog(guest), "Cancel")
    assert shop.items("/v1/memberships") == []
    press(guest, "Continue")
    settle(guest, "Agree and join")
    sees(guest, "Run by Club")

    page.reload()
    sees(page, "Kid 1")
    look(page)
    page.go_back()
    page.go_back()
    press(page, "Preview")
    sees(dialog(page), "Tied for 1 place")
    answer(page, "Enter them", {"Ben": True, "Cy": True})
    sees(dialog(page), "Choose no more players")
    look(page)
    settle(page, "Enter them", {"Ben": False})
    sees(page, "2 players are entered")
    assert list(final.ids()) == ["Mia", "Cy"]
    (season,) = club.items("/v1/series", mine="true")
    assert (season["points"], season["tie_break"]) == ([10, 6.5], "best-results")


def test_a_season_s_screens_show_who_is_in_it_until_it_is_deleted(page, club, shop):
    own, guest = Event(club), Event(shop, name="Shop cup", scoring="average-score")
    guest.play(1, 1, Mia=50, Ben=40)
    guest.play(2, 1, Mia=70, Ben=40)
    guest.post("/close")
    season = club.post("/v1/series", {"name": "Cup", "tournament_ids": []}).json["id"]
    invitation = club.post(f"/v1/series/{season}/invitations", {"uses": 3}).json["secret"]
    guest.post("/series", {"invitation": invitation})
    open_desk(page, own, "season")
    sees(page, "To add this tournament, open the season")
    follow(page, "Open Cup")
    press(page, "Standings Shop cup")
    expect(dialog(page).get_by_role("row")).to_have_text(["RankPlayerAverage", "1Mia60", "2Ben40"])
    press(dialog(page), "Close")
    guest.delete(f"/series/{season}")
    press(page, "Take out Shop cup")
    sees(page, "Shop cup is no longer in this season.")
    sees(page, "0 tournaments")

    guest.post("/series", {"invitation": invitation})
    press(page, "Change")
    dialog(page).get_by_role("checkbox").check()
    settle(page, "Save")
    press(page, "Take out Shop cup")
    settle(page, "Take it out")
    assert shop.items("/v1/memberships") == []
    page.get_by_role("button", name="Revoke the invitation").click()
    sees(page, "No invitation is open.")
    page.go_back()
    sees(page, "This tournament is in it.")
    follow(page, "Open Cup")
    press(page, "Delete")
    settle(page, "Delete the season")
    assert club.items("/v1/series", mine="true") == []


def test_a_director_uses_the_desk_beside_an_account_of_their_own(new_page, club, shop):
    final, page, deputy = Event(club, name="Final"), new_page(**A_PHONE), new_page(**A_PHONE)
    final.enter("Ana")
    open_desk(page, final, "scorekeepers")
    press(page, "Add a director")
    answer(page, "Make a link", {"Director’s name": "Dora"})
    link = take_link(page)

    deputy.goto(link)
    sees(deputy, "You direct it")
    press(deputy, "Change Ana #1")
    settle(deputy, "Save", {"Number": 7})
    deputy.reload()
    tab(deputy, "Log")
    sees(deputy, "Dora")
    expect(deputy.get_by_role("link", name="Season", exact=True)).to_have_count(0)

    token = shop.post("/v1/sign-in-links", {"name": "Dora at work"}).json["secret"]
    deputy.goto(f"/desk#token={token}")
    sees(deputy, "You have no tournament yet")
    follow(deputy, "People")
    sees(deputy, "Dora at work")
    look(deputy)
    deputy.go_back()
    follow(deputy, "Final")
    sees(deputy, "You direct it")
