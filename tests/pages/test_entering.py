"""Typing a table's sheets on the entry page."""

import re

from playwright.sync_api import expect

from tests.support.events import ANA, BEN, Event
from tests.support.staff import (
    A_PHONE,
    fill_in,
    follow,
    keys,
    link_to,
    look,
    mode,
    open_table,
    press,
    save_without_own_totals,
    sees,
    sent,
    sheet,
    tap,
    type_numbers,
    type_totals,
)


def seated(club, **settings):
    event = Event(club, **settings)
    event.post("/rounds/1/seating", {"tables": [event.enter("Ana", "Ben")]}, expect=201)
    return event


def test_a_finding_shows_on_its_cell_and_an_illegal_table_is_not_saved(new_page, club):
    event = seated(club)
    phone = new_page(**A_PHONE)
    phone.goto(link_to(event))
    open_table(phone, 1)
    tap(phone, "Ana", {"rows": {"red": [2, 12]}})
    expect(sheet(phone, "Ana").locator(".flagged")).to_have_accessible_name("Red 12")
    press(phone, "Save")
    sees(sheet(phone, "Ben"), "This sheet is still empty.")
    tap(phone, "Ben", {"rows": {"blue": [9]}, "penalties": 4})
    press(phone, "Save")
    sees(phone, "take it to the organizer")
    expect(phone.get_by_label("Ruling")).to_be_hidden()
    tap(phone, "Ana", {"rows": {"red": [4, 5, 7]}})
    sees(phone, "Ana: Perhaps red 12 and its lock are not crossed.")
    expect(sheet(phone, "Ana").locator(".suggested")).to_have_text(["6", "8", "12"])
    look(phone)
    assert event.items("/results") == []

    tap(phone, "Ana", {"rows": {"red": [12]}})
    expect(phone.locator(".suggested")).to_have_count(0)
    save_without_own_totals(phone)
    expect(sent(phone)).to_contain_text("Ana 10 · Ben −19")


def test_every_pad_is_entered_with_its_own_rows(page, club):
    event = Event(club, rounds=4)
    players = event.enter("Ana", "Ben")
    typed = {
        "mixx-a": {"Red": "2 3"},
        "mixx-b": {"Red": "2, 10"},
        "big-points": {"Red": "2 3", "Red-yellow": "3"},
        "longo": {"Red": "2 13", "Lucky numbers": "6 11"},
    }
    for number, layout in enumerate(typed, 1):
        event.patch(f"/rounds/{number}", {"layout": layout})
        event.post(f"/rounds/{number}/seating", {"tables": [players]}, expect=201)
    page.goto(link_to(event))
    for number, (layout, fields) in enumerate(typed.items(), 1):
        follow(page, f"Round {number}")
        expect(page.get_by_role("heading", name=f"Round {number}", exact=True)).to_be_visible()
        open_table(page, 1)
        mode(page, "Numbers")
        fill_in(sheet(page, "Ana"), fields)
        if layout == "longo":
            look(page)
        mode(page, "Tap")
        sheet(page, "Ben").get_by_role("button", name=re.compile("^Blue 9")).click()
        fill_in(page, {"The game was stopped before its end": True})
        if layout == "big-points":
            sees(page, "Legal.")
            look(page)
        save_without_own_totals(page)
        expect(sent(page)).to_have_count(number)

    results = event.items("/results")
    assert [result["scores"][0]["total"] for result in results] == [3, 3, 7, 3]
    assert all(result["ended_early"] for result in results)
    assert results[1]["sheets"][0]["rows"]["red"] == [10, 2]
    assert results[3]["sheets"][0]["lucky_numbers"] == [6, 11]


def test_a_quick_typist_is_stopped_by_a_slip_and_once_by_a_warning(page, club):
    event = seated(club)
    page.goto(link_to(event))
    open_table(page, 1)
    keys(page, 10, 6, "3b", 28, 2, 71, 28, 6, 6, 3, 1, 38, "")
    sees(sheet(page, "Ana"), "“3b” is not a number.")
    expect(sheet(page, "Ana").get_by_label("Green")).to_be_focused()

    # The verdict is held back, so that Save comes first.
    held = []
    page.route("**/adjudicate", lambda route: held.append(route))
    with page.expect_request("**/adjudicate"):
        page.keyboard.type("36")
        press(page, "Save")
    page.unroute("**/adjudicate")
    sees(page, "Not saved yet.")
    sees(sheet(page, "Ana"), "The total is 70, not 71.")
    assert event.items("/results") == []
    press(page, "Save")
    expect(sent(page)).to_contain_text("Ana 70 · Ben 38")
    assert event.items("/results")[0]["sheets"][0]["claimed"] == {"total": 71}


def test_an_unseated_table_finds_its_players_and_tells_namesakes_apart(page, club):
    event = Event(club, table_size=2)
    jerome, _ = event.enter("Jérôme Weiß", "Ana")
    namesake = event.post("/entrants", {"name": "Ana", "namesake": True}).json["id"]
    page.goto(link_to(event))
    sees(page, "This round is not seated")
    keys(page, 7)
    mode(page, "Totals")
    keys(page, "", "jerome weiss", 50)
    page.keyboard.type("ana")
    expect(page.get_by_role("option")).to_have_text(["Ana #2", "Ana #3"])
    sees(sheet(page, "Sheet 1"), "Total 50")
    expect(page.locator(".notice.bad:visible")).to_have_count(0)
    look(page)
    page.keyboard.press("ArrowUp")
    keys(page, "", -4)
    press(page, "Add a player")
    page.keyboard.type("Zoë")
    page.keyboard.press("ArrowDown")
    keys(page, "", 61, "")
    expect(sent(page)).to_contain_text("Jérôme Weiß 50 · Ana #3 −4 · Zoë 61")
    (result,) = event.items("/results")
    assert result["table"] == 7
    assert [player["id"] for player in result["players"]][:2] == [jerome, namesake]


def test_a_reload_and_a_second_tab_both_carry_on_with_what_was_typed(page, club):
    event = seated(club)
    page.goto(link_to(event))
    open_table(page, 1)
    mode(page, "Numbers")
    type_numbers(page, ANA | {"penalties": 1})
    page.reload()
    expect(sheet(page, "Ana").get_by_label("Red")).to_have_value("2 3 6 8")

    other = page.context.new_page()
    other.goto(f"/tournaments/{event.id}/enter")
    sees(other, "Begun")
    open_table(other, 1)
    fill_in(sheet(other, "Ana"), {"Penalties": 2})
    expect(sheet(page, "Ana").get_by_label("Penalties")).to_have_value("2")
    mode(other, "Tap")
    tap(other, "Ben", BEN)
    save_without_own_totals(other)
    expect(sent(page)).to_contain_text("Ana 70 · Ben 38")
    assert len(event.items("/results")) == 1


def test_a_table_that_played_without_someone_is_entered_and_confirmed_without_them(page, club):
    event = Event(club)
    players = event.enter("Ana", "Ben", "Cleo")
    event.post("/rounds/1/seating", {"tables": [players]}, expect=201)
    event.patch(f"/entrants/{players[2]}", {"sits_out": [1]})
    page.goto(link_to(event))
    open_table(page, 1)
    type_totals(page, {"Ana": 70, "Ben": 38})
    press(page, "Save")
    sees(page, "Unconfirmed")

    page.goto(link_to(event, "Back desk"))
    sees(page, "Back desk")
    open_table(page, 1)
    type_totals(page, {"Ana": 70, "Ben": 38})
    press(page, "Other players sat here")
    press(page, "Remove sheet 3")
    press(page, "Save")
    expect(sent(page).first).to_contain_text("Confirmed")
