"""A form shows the pad and rules that its result will be judged by, whatever changes under it."""

from playwright.sync_api import expect

from tests.support.events import TABLE, Event
from tests.support.staff import (
    enter,
    fill_in,
    link_to,
    open_desk,
    open_table,
    outbox,
    press,
    reconnect,
    sees,
    sent,
    sheet,
    type_totals,
)

EARLY = "The game was stopped before its end"


def test_a_correction_follows_the_round_that_it_is_moved_to(page, club):
    event = Event(club, rounds=3)
    event.patch("/rounds/2", {"layout": "longo", "rules": "official"})
    event.patch("/rounds/3", {"layout": "other"})
    result = event.post("/results", TABLE).json
    open_desk(page, event, f"correct/{result['id']}")
    red = sheet(page, "Sheet 1").get_by_label("Red", exact=True)
    red.fill("2 3 6 8 14")
    fill_in(page, {"Reason for the correction": "It was Longo", "Round": 9})
    sees(page, "This tournament has rounds 1 to 3.")
    fill_in(page, {"Round": 3})
    expect(red).to_have_count(0)
    fill_in(page, {"Round": 2})
    expect(red).to_have_value("2 3 6 8 14")
    expect(page.get_by_label("Round", exact=True)).to_be_focused()

    page.reload()
    press(page, "Bring it back")
    sees(page, "Longo · Official")
    fill_in(page, {EARLY: True})
    fill_in(sheet(page, "Sheet 1"), {"Green": "11 10 8"})
    expect(sheet(page, "Sheet 1")).to_contain_text("Total 53")
    press(page, "Save the correction")
    sees(page, "Version 2")
    (stored,) = event.items("/results")
    assert (stored["round"], stored["layout"], stored["scores"][0]["total"]) == (2, "longo", 53)


def test_an_entry_is_not_stored_on_a_pad_that_its_form_did_not_show(page, club):
    event = Event(club, rounds=1)
    event.seat(1, tables=[event.enter("Ana", "Ben")])
    page.goto(link_to(event))
    page.route("**/results", lambda route: route.abort())
    enter(page, 1, Ana=70, Ben=38)
    event.patch("/rounds/1", {"layout": "longo"})
    page.unroute("**/results")
    reconnect(page)
    expect(outbox(page)).to_contain_text("This round now has another pad")
    assert event.items("/results") == []

    open_table(page, 1)
    type_totals(page, {"Ana": 71})
    event.patch("/rounds/1", {"layout": "other"})
    reconnect(page)
    sees(page, "The referee does not know this pad")
    press(page, "Save")
    expect(sent(page)).to_contain_text("Ana 71 · Ben 38")
