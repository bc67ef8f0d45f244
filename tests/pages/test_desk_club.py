"""What the desk does between tournaments: the roster, namesakes and discarding."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.events import Event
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
)


@pytest.fixture
def page(new_page):
    return new_page(**A_PHONE)


def choose(within, text):
    within.get_by_role("radio", name=re.compile(text)).check()


def listed(page):
    return page.get_by_role("list", name="Players").get_by_role("listitem")


def test_the_roster_renames_merges_and_erases(page, club):
    event = Event(club)
    event.play(1, 1, **{"Anna Müller": 50, "Ben Dahl": 40})
    event.play(2, 1, **{"Anna Miller": 50, "Ben Dahll": 40})
    event.post("/close")
    open_desk(page, event)
    follow(page, "All tournaments")
    follow(page, "Roster")
    fill_in(page, {"Find a player": "anna m"})
    expect(listed(page)).to_have_count(2)
    page.reload()
    expect(listed(page)).to_have_count(2)

    press(page, "Change Anna Miller")
    answer(page, "Save", {"Name": "anna müller", "Public name": "Anna M."})
    choose(dialog(page), "merge with Anna Müller")
    look(page)
    settle(page, "Continue")
    expect(listed(page)).to_have_text([re.compile("Anna Müller.*Anna M\\..*2 games")])

    fill_in(page, {"Find a player": "ben"})
    press(page, "Change Ben Dahl")
    press(dialog(page), "Erase")
    answer(page, "Erase", {"I know that this cannot be undone": True})
    press(dialog(page), "Erase Ben Dahll")
    answer(page, "Erase", {"I know that this cannot be undone": True})
    sees(page, "Nobody has such a name.")
    assert sorted(event.standings()) == [("Anna Müller",), ("Erased player",), ("Erased player",)]
    page.goto("/desk#/roster/log")
    sees(page, "Merged Anna Miller into Anna Müller.")


def test_pasting_namesakes_again_asks_who_is_meant(page, club):
    known = [
        Event(club, name=name).post("/entrants", {"name": "Ana", "namesake": True}).json["id"]
        for name in ("Spring", "Summer")
    ]
    event = Event(club)
    open_desk(page, event, "players")
    press(page, "Paste a list")
    answer(page, "Preview", {"Names": "Ana\nBen\nAna"})
    answer(page, "Add them as namesakes")
    first, second = (page.get_by_role("radiogroup", name=f"Line {n}: Ana") for n in (1, 3))
    for group in (first, second):
        choose(group, r"Last at Summer \(#1\)")
    press(dialog(page), "Continue")
    sees(dialog(page), "One player is chosen twice.")
    choose(second, "Last at Spring")
    press(dialog(page), "Continue")
    settle(page, "Import")
    assert [each["id"] for each in event.items("/entrants", q="Ana")] == known[::-1]

    later = Event(club)
    page.goto(f"/desk#/{later.id}/players")
    sees(page, "Nobody is entered yet.")
    fill_in(page, {"Name": "Ana"})
    press(page, "Add")
    choose(dialog(page), "Someone new")
    settle(page, "Add")
    assert later.ids()["Ana"] not in known

    (typo,) = later.enter("Bne")
    page.reload()
    press(page, "Change Bne #2")
    answer(page, "Save", {"Name": "Ben"})
    choose(page, "merge with Ben")
    settle(page, "Continue")
    assert later.ids()["Ben"] == event.ids()["Ben"] != typo


def test_a_closed_tournament_is_discarded_found_and_recovered(page, club):
    event = Event(club, name="Trial")
    event.post("/close")
    open_desk(page, event, "settings")
    press(page, "Discard the tournament")
    settle(page, "Discard", {"Reason": "Only a trial"})
    sees(page, "You have no tournament yet.")
    page.go_back()
    sees(page, "This tournament is discarded.")
    follow(page, "All tournaments")
    follow(page, "Discarded tournaments")
    press(page, "Recover Trial")
    expect(page.get_by_role("navigation", name="Tournament", exact=True)).to_be_visible()
    assert not event.get().json["discarded"]
