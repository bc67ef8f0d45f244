"""An ordinary mistake on the entry page stores no wrong result, and says how to mend it."""

import pytest
from playwright.sync_api import expect

from tests.support.events import Event
from tests.support.rounds import seated_ahead
from tests.support.staff import (
    A_PHONE,
    answer,
    card,
    enter,
    fill_in,
    follow,
    keys,
    link_to,
    look,
    mode,
    open_table,
    outbox,
    press,
    reconnect,
    sees,
    sent,
    settle,
    sheet,
    tap,
    type_totals,
)

STOPPED = "The game was stopped before its end"


def title(page):
    return page.get_by_role("heading", level=2).first


def test_the_list_offers_the_next_round_and_never_switches_to_it(page, club):
    event = seated_ahead(club, 2)
    event.play(1, 1, Ana=70, Ben=38)
    page.goto(link_to(event))
    sees(page, "1 of 2 tables in")
    event.play(1, 2, Cy=50, Di=40)
    reconnect(page)
    sees(page, "Play has moved on to round 2.")
    page.reload()
    expect(page.get_by_label("Table number")).to_be_focused()
    keys(page, 2)
    type_totals(page, {"Cy": 50, "Di": 40})
    press(page, "Save")
    expect(sent(page)).to_contain_text("Confirmed")
    expect(title(page)).to_have_text("Round 1")
    assert event.items("/results", round=2) == []
    follow(page, "Go to round 2")
    expect(title(page)).to_have_text("Round 2")


def test_each_sheet_is_saved_as_it_is_shown_and_checked_against_its_own_total(new_page, club):
    event = seated_ahead(club, 1)
    phone = new_page(**A_PHONE)
    phone.goto(link_to(event))
    open_table(phone, 1)
    ana, ben = sheet(phone, "Ana"), sheet(phone, "Ben")
    tap(phone, "Ana", {"rows": {"red": [2, 3, 4], "blue": [9, 8, 7]}, "penalties": 2})
    mode(phone, "Points")
    fill_in(ben, {"Red": 6, "Penalties": -10})
    sees(ben, "Type how many penalties are crossed")
    sees(ana, "Kept as Tap.")
    fill_in(ben, {"Penalties": 2})
    sees(phone, f"tick “{STOPPED}”")
    fill_in(phone, {STOPPED: True})

    press(ana, "Use Points instead")
    press(phone, "Save")
    sees(ana, "This sheet is still empty.")
    mode(phone, "Tap")
    press(phone, "Save")
    sees(phone, "Type each own total")
    expect(ana.get_by_label("Own total")).to_be_focused()
    look(phone)
    fill_in(ana, {"Own total": 2})
    fill_in(ben, {"Own total": 4})
    press(ben, "Change the sign")
    press(phone, "Save")
    expect(sent(phone)).to_contain_text("Ana 2 · Ben −4")
    (result,) = event.items("/results")
    assert (result["totals_checked"], result["warnings"]) == (True, [])
    assert [score["evidence"] for score in result["scores"]] == ["rows", "points"]


def test_the_picker_takes_only_the_one_player_who_can_be_meant(page, club):
    event = Event(club, table_size=3)
    event.enter("Johanna", "Eva", "Lea Berg-Olsen")
    page.goto(link_to(event))
    press(page, "Enter table 1")
    mode(page, "Totals")
    first, second, third = (page.get_by_role("combobox", name=f"Player {n}") for n in (1, 2, 3))
    for name in ("Evaa", "Hanna"):
        first.fill(name)
        first.press("Enter")
        expect(first).to_be_focused()
        expect(first).to_have_value(name)
    expect(page.get_by_role("option")).to_have_text(["Johanna #1", "Add “Hanna” as a new player"])
    first.press("ArrowUp")
    keys(page, "", 30, "ols", 20)
    sees(sheet(page, "Sheet 1"), "New player")
    expect(second).to_have_value("Lea Berg-Olsen #3")
    third.fill("lea berg-olsen")
    sees(page, "This player has another of these sheets.")
    third.fill("eva")
    fill_in(sheet(page, "Sheet 3"), {"Total": 10})
    expect(third).to_have_value("Eva #2")
    sees(page, "Hanna (new player) 30")
    look(page)

    page.go_back()
    expect(card(page, 1)).to_contain_text("Begun Hanna, Lea Berg-Olsen, Eva")
    open_table(page, 1)
    sees(sheet(page, "Sheet 1"), "New player")
    press(page, "Save")
    expect(sent(page)).to_contain_text("Hanna 30 · Lea Berg-Olsen 20 · Eva 10")
    expect(card(page, 1)).to_contain_text("Unconfirmed")
    expect(card(page, 1)).to_contain_text("Hanna")
    assert len(event.items("/entrants")) == 4
    press(page, "Report a typo Round 1, table 1")
    expect(first).to_have_value("Hanna #4")


def test_an_entry_in_the_wrong_round_is_moved_with_all_that_was_typed(page, club):
    event = Event(club, rounds=2)
    ana, ben, cy, di = event.enter("Ana", "Ben", "Cy", "Di")
    event.seat(1, tables=[[ana, ben], [cy, di]])
    event.seat(2, tables=[[ana, cy], [ben, di]])
    page.goto(link_to(event))
    follow(page, "Round 2")
    expect(title(page)).to_have_text("Round 2")
    page.route("**/results", lambda route: route.abort())
    open_table(page, 1)
    type_totals(page, {"Ana": 70, "Cy": 38})
    press(page, "Save")
    press(page, "Edit Round 2, table 1")
    page.unroute("**/results")
    press(page, "Move")
    answer(page, "Move", {"Round": "Round 1", "Table": 3})
    sees(page, "Round 1 has 2 tables.")
    settle(page, "Move", {"Table": 1})
    expect(title(page)).to_have_text("Round 1, table 1")
    sees(page, "This table is now seated as Ana and Ben.")
    press(page, "Use these names, in this order")
    press(page, "Save")
    expect(sent(page)).to_contain_text("Ana 70 · Ben 38")
    expect(outbox(page)).to_have_count(0)
    assert [(each["round"], each["table"]) for each in event.items("/results")] == [(1, 1)]


@pytest.mark.parametrize("answered", ["during the edit", "after the edit"])
def test_an_entry_that_was_moved_too_late_keeps_its_receipt_and_says_so(page, club, answered):
    event = Event(club, rounds=2)
    ana, ben = event.enter("Ana", "Ben")
    for number in (1, 2):
        event.seat(number, tables=[[ana, ben]])
    page.goto(link_to(event))
    follow(page, "Round 2")
    expect(title(page)).to_have_text("Round 2")
    held = []
    page.route("**/results", lambda route: route.continue_() if held else held.append(route))
    with page.expect_request("**/results"):
        enter(page, 1, Ana=70, Ben=38)
    press(page, "Edit Round 2, table 1")
    if answered == "during the edit":
        held[0].continue_()
        sees(page, "Round 2, table 1 is saved.")
    press(page, "Move")
    settle(page, "Move", {"Round": "Round 1"})
    press(page, "Save")
    if answered == "after the edit":
        expect(outbox(page)).to_contain_text("Round 1, table 1")
        held[0].continue_()
    expect(sent(page)).to_contain_text(["Round 1, table 1", "Round 2, table 1"])
    sees(page, "Round 2, table 1 was already stored when you moved it.")
