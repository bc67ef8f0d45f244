"""A ladder at the desk."""

import re

from playwright.sync_api import expect

from tests.support.events import Ladder, game
from tests.support.staff import fill_in, follow, look, open_desk, press, sees, settle, sheet, tab


def games(page):
    return page.get_by_role("list", name="Games", exact=True).get_by_role("listitem")


def test_a_new_ladder_has_the_browsers_time_zone_and_no_screen_speaks_of_rounds(new_page, club):
    page = new_page(timezone_id="Europe/Berlin")
    open_desk(page, Ladder(club))
    sees(page, "No games yet")
    follow(page, "All tournaments")
    press(page, "New ladder")
    settle(page, "Create", {"Name": "Pub"})
    fill_in(page, {"Name": "Ana"})
    press(page, "Add")
    press(page, "Change Ana #1")
    settle(page, "Save", {"Public name": "A."})
    mine = club.items("/v1/tournaments", mine="true")
    (made,) = [each for each in mine if each["name"] == "Pub"]
    assert (made["format"], made["time_zone"]) == ("ladder", "Europe/Berlin")
    result = club.post(f"/v1/tournaments/{made['id']}/results", game(Ana=70, Ben=83)).json
    typo = club.post(f"/v1/tournaments/{made['id']}/entrants", {"name": "Anna"}).json["id"]
    club.post(f"/v1/players/{typo}/merge", {"into": result["players"][0]["id"]})
    for name in ["Players", "Games", "Standings", "Scorekeepers", "Files", "Settings", "Log"]:
        tab(page, name)
        expect(page.locator("main")).not_to_contain_text(re.compile(r"round|Final|R1", re.I))
    sees(page, "Entered game 1.")
    sees(page, "Merged another player into Ana.")
    for score in (70, 71):
        club.post(f"/v1/tournaments/{made['id']}/results", game(Ana=score, Ben=83))
    tab(page, "Standings")
    expect(page.get_by_role("row").first).to_contain_text("AverageGamesWinsBest")
    ana = page.get_by_role("row").last.get_by_role("cell")
    expect(ana).to_have_text(["2", "70.33", "3", "0", "71", ""])
    follow(page, "All tournaments")
    sees(page, "New ladder")
    address = page.get_by_role("link", name="Public page").get_attribute("href")
    assert address == f"/organizers/{made['account_id']}"


def test_games_are_paged_and_can_be_settled_corrected_and_voided(new_page, club):
    page = new_page(timezone_id="Europe/Berlin")
    ladder = Ladder(club)
    first, *_ = [ladder.play(Ana=70, Ben=score) for score in range(26)]
    ladder.post("/results", game(Ana=70, Ben=38) | {"result_id": first["id"]}, expect=409)
    open_desk(page, ladder)
    expect(games(page)).to_have_count(25)
    expect(games(page).first).to_contain_text("Game 26")
    sees(page, "Game 1 was entered in two different ways.")
    follow(page, "Older games")
    expect(games(page)).to_have_count(1)
    look(page)
    follow(page, "Settle game 1")
    press(page, "Use the second")
    settle(page, "Settle", {"Reason": "As on the paper"})

    follow(page, "Correct")
    fill_in(sheet(page, "Sheet 1"), {"Total": 71})
    press(page, "Change the pad, rules or time")
    settle(page, "Use these", {"Time of play": "2025-03-04T20:00"})
    sees(page, "This form has your unsaved changes.")
    fill_in(page, {"Reason for the correction": "Played in March"})
    press(page, "Save the correction")
    press(page, "Void")
    settle(page, "Void", {"Reason": "A trial"})
    (stored,) = ladder.items("/results", void="true")
    assert [score["total"] for score in stored["scores"]] == [71, 38]
    assert stored["played_at"] == "2025-03-04T19:00:00Z"

    follow(page, "All games")
    fill_in(page, {"Game number": 27})
    press(page, "Find")
    sees(page, "There is no game 27.")
    fill_in(page, {"Game number": 1})
    press(page, "Find")
    sees(page, "This result is void")
