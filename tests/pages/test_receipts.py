"""Receipts on the entry page follow the server, and lead on from a typo or a dispute."""

from playwright.sync_api import expect

from tests.support.events import ANA, BEN, Event, totals
from tests.support.rounds import seated_ahead
from tests.support.staff import (
    card,
    enter,
    fill_in,
    follow,
    link_to,
    look,
    mode,
    open_desk,
    open_table,
    outbox,
    press,
    reconnect,
    sees,
    sent,
    sheet,
    type_numbers,
)


def comes_to_say(page, text):
    reconnect(page)
    expect(sent(page).first).to_contain_text(text)


def test_a_typo_is_reported_from_its_receipt_which_follows_the_organizer(page, club):
    event = seated_ahead(club, 2)
    event.patch("", {"standings_hidden": True})
    page.goto(link_to(event))
    enter(page, 1, Ana=70, Ben=83)
    press(page, "Report a typo Round 1, table 1")
    page.go_back()
    expect(sent(page)).to_contain_text("Saved")
    expect(page.get_by_text("Begun")).to_have_count(0)

    press(page, "Report a typo Round 1, table 1")
    expect(sheet(page, "Ana").get_by_label("Total")).to_have_value("70")
    fill_in(sheet(page, "Ben"), {"Total": 38})
    page.reload()
    press(page, "Send to the organizer")
    expect(sent(page)).to_contain_text("The versions differ in Ben’s total. The organizer settles")
    expect(outbox(page)).to_have_count(0)
    look(page)
    (dispute,) = event.items("/disputes", status="open")
    assert [each["total"] for each in dispute["sheets"]] == [70, 38]

    follow(page, "Round 2")
    (result,) = event.items("/results")
    result = event.correct(result, totals(1, 1, Ana=71, Ben=38)).json
    comes_to_say(page, "CorrectedWas: Ana 70 · Ben 83")
    event.void(result)
    comes_to_say(page, "Voided")
    press(page, "Enter again Round 1, table 1")
    press(page, "Save")
    expect(sent(page).first).to_contain_text("SavedAna 70 · Ben 38")
    event.post("/results", totals(1, 1, Ana=7, Ben=38), expect=409)
    comes_to_say(page, "differ in Ana’s total")


def test_an_abandoned_report_is_not_sent_with_the_next_nor_outlives_its_result(page, club):
    event = seated_ahead(club, 1)
    page.goto(link_to(event))
    enter(page, 1, Ana=70, Ben=38)
    for _ in range(2):
        press(page, "Report a typo Round 1, table 1")
        expect(sheet(page, "Ben").get_by_label("Total")).to_have_value("38")
        fill_in(sheet(page, "Ben"), {"Total": 83})
        page.go_back()
    event.void(*event.items("/results"))
    comes_to_say(page, "Voided")
    open_table(page, 1)
    expect(page.get_by_role("button", name="Save", exact=True)).to_be_visible()
    page.go_back()
    press(page, "Enter again Round 1, table 1")
    press(page, "Save")
    expect(sent(page).first).to_contain_text("SavedAna 70 · Ben 38")


def test_a_conflict_ends_when_its_typist_agrees_or_the_organizer_dismisses_it(page, club):
    event = seated_ahead(club, 1)
    event.play(1, 1, Ana=70, Ben=38)
    event.play(1, 2, Cy=50, Di=40)
    page.goto(link_to(event))
    enter(page, 1, Ana=7, Ben=38)
    expect(card(page, 1)).to_contain_text("differ in Ana’s total")
    press(page, "Edit Round 1, table 1")
    fill_in(sheet(page, "Ana"), {"Total": 70})
    press(page, "Save")
    expect(sent(page)).to_contain_text("Confirmed")
    assert event.items("/disputes", status="open") == []

    enter(page, 2, Cy=50, Di=4)
    expect(outbox(page)).to_contain_text("Conflict")
    (dispute,) = event.items("/disputes", status="open")
    event.post(f"/disputes/{dispute['id']}/dismiss", {"reason": "The paper says 40"})
    comes_to_say(page, "Dispute closedStored: Cy 50 · Di 40")
    expect(page.get_by_text("Conflict")).to_have_count(0)


def test_a_warning_stays_readable_however_many_tables_follow(page, club):
    event = Event(club)
    ids = event.enter("Ana", "Ben", *(f"{side}{n}" for n in range(2, 7) for side in "AB"))
    event.seat(1, tables=[ids[n : n + 2] for n in range(0, 12, 2)])
    page.goto(link_to(event))
    open_table(page, 1)
    mode(page, "Numbers")
    for paper, own_total in ((ANA, 71), (BEN, 38)):
        type_numbers(page, paper)
        fill_in(sheet(page, paper["player"]), {"Own total": own_total})
    sees(page.locator(".verdict:not(.stale)"), "Legal, with 1 warning.")
    press(page, "Save")
    for n in range(2, 7):
        enter(page, n, **{f"A{n}": 20, f"B{n}": 10})
    expect(sent(page).first).to_contain_text("Round 1, table 6")
    expect(sent(page).last).to_contain_text("Ana: The total is 70, not 71.")
    open_table(page, 1)
    sees(page, "Ana: The total is 70, not 71.")

    page.evaluate("localStorage.clear()")
    page.goto("about:blank")
    page.goto(link_to(event, "Back desk"))
    open_table(page, 1)
    sees(page, "A player’s own total differs")
    open_desk(page, event, "rounds/1")
    sees(page.get_by_role("list", name="Tables"), "Own total differs")
    (result,) = (each for each in event.items("/results") if each["table"] == 1)
    page.goto(f"/desk#/{event.id}/results/{result['id']}")
    sees(page, "Ana: The total is 70, not 71.")
    sees(page, "Own total differs")


def test_a_late_result_that_overturns_the_cut_says_so(page, club):
    event = seated_ahead(club, 1)
    event.play(1, 1, Ana=70, Ben=38)
    event.post("/cuts", {"size": 2, "override": {"reason": "Table 2 is late"}}, expect=201)
    page.goto(link_to(event))
    follow(page, "Round 1")
    sees(page, "1 of 2 tables in")
    enter(page, 2, Cy=90, Di=80)
    expect(page.get_by_text("Round 1, table 2 affects the cut.")).to_be_in_viewport()
    enter(page, 1, Ana=70, Ben=38)
    expect(sent(page)).to_have_count(2)
    expect(page.get_by_text("Round 1, table 2 affects the cut.")).to_be_in_viewport()
