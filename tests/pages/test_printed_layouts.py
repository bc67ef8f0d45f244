"""Layouts with marks, strips, settings and score lines, on the pages that take a sheet."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.events import TABLE, Event, Ladder
from tests.support.staff import (
    fill_in,
    keys,
    link_to,
    look,
    mode,
    open_desk,
    open_table,
    press,
    save_without_own_totals,
    sees,
    sent,
    settle,
    sheet,
)


def tap(within, *names):
    for name in names:
        within.get_by_role("button", name=name, exact=True).dispatch_event("click")


def test_the_checker_asks_for_a_variant_and_scores_what_it_cannot_shade(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/check")
    verdict = page.get_by_role("status")
    tap(page, "Red 2", "Red 3", "Red 4", "Red 5", "Red 6", "Red 12")
    page.get_by_label("Connected A").check()
    expect(verdict).to_contain_text("Under “Variant”, choose")
    fill_in(page, {"Variant": "green-down (Red 6, 12)"})
    expect(verdict).to_have_text("A legal sheetTotal 31")
    expect(page.locator(".score-line")).to_have_text("Steps 3")
    for name in ("Bonus A", "Connected B"):
        with page.expect_response("**/v1/sheets/mark"):
            page.get_by_label(name).check()
        expect(verdict).not_to_have_attribute("aria-busy", "true")
        expect(verdict).to_contain_text("Total 28")
    page.get_by_label("Connected A").check()
    expect(page.get_by_role("button", name="Red 12, Step")).to_be_visible()
    page.get_by_label("Double A").check()
    expect(page.locator(".box.cell")).to_have_count(40)
    page.get_by_role("button", name="Red 7", exact=True).press("ArrowDown")
    page.keyboard.press("Space")
    expect(page.locator(".box.flagged")).to_have_accessible_name("Red 7, Second cross")
    look(page)


def test_a_game_is_saved_as_shown_after_its_layout_and_modes_have_changed(page, club):
    ladder = Ladder(club, table_size=2, layout="longo")
    ladder.enter("Ana", "Ben")
    page.goto(link_to(ladder))
    press(page, "Enter a game")
    for seat, name in enumerate(["Ana", "Ben"], 1):
        page.get_by_role("combobox", name=f"Player {seat}").fill(name)
    ana, ben = sheet(page, "Sheet 1"), sheet(page, "Sheet 2")
    mode(page, "Tap")
    fill_in(ana, {"Lucky numbers, 1 of 2": "6"})
    tap(ana, "Red 2", "Red 14", "Penalty 4")
    press(page, "Change the pad, rules or time")
    settle(page, "Use these", {"Score pad": "Connected A"})
    sees(ana, "has no place on the drawn sheet")
    fill_in(ana, {"Red": "2 8"})
    press(ana, "Use Tap instead")
    expect(ana.locator(".notice.info")).to_contain_text("Under “Variant”, choose")
    mode(page, "Points")
    ben.get_by_label("Red").focus()
    keys(page, 3, 1, 0, 0, 1)
    expect(ben.locator(".sheet-score")).to_have_text("Total 5")
    save_without_own_totals(page)
    expect(ana.get_by_label("Variant")).to_be_focused()
    fill_in(ana, {"Variant": "red-down (Red 2, 8)"})
    page.reload()
    press(page, "Save")
    expect(sent(page)).to_contain_text("Ana −14 · Ben 5")
    first, second = ladder.items("/results")[0]["sheets"]
    assert (first["variant"], "lucky_numbers" in first) == ("red-down", False)
    assert second["extras"] == {"steps": 1}


def test_a_correction_starts_from_all_that_is_stored(page, club):
    stored = {
        "double-a": [{"rows": {"red": [3]}, "doubles": {"red": [3]}}, {"counts": {"red": 2}}],
        "x-change": [{"rows": {"red": [5]}, "swaps": [1]}, {"total": -4}],
        "longo": [
            {"points": {"red": 36}, "locks": ["red"]},
            {"total": 31, "lucky_numbers": [6, 9]},
        ],
        "bonus-b": [
            {"points": {"yellow": 1, "green": 1}, "extras": {}, "free_penalties": True},
            {"counts": {"red": 1, "blue": 1}, "extras": {"thirteen": 13}},
        ],
    }
    ladder, results = Ladder(club), []
    for layout, (ana, ben) in stored.items():
        sheets = [ana | {"player": "Ana", "penalties": 1}, ben | {"player": "Ben", "penalties": 1}]
        game = {"layout": layout, "sheets": sheets, "ended_early": True}
        results.append(ladder.post("/results", game).json)
    open_desk(page, ladder)
    for result in results:
        page.goto(f"/desk#/{ladder.id}/correct/{result['id']}")
        mode(page, "Tap")
        fill_in(page, {"Reason for the correction": "The hall closed"})
        expect(page.locator(".verdict:not(.stale) .notice")).to_contain_text("Legal")
        press(page, "Save the correction")
        sees(page, "Corrected by")
        assert ladder.get(f"/results/{result['id']}").json["sheets"] == result["sheets"]


def test_two_versions_are_compared_on_their_second_crosses(page, club):
    event = Event(club, layout="double-a")
    event.post("/rounds/1/seating", {"tables": [event.enter("Ana", "Ben")]})
    ana = {"player": "Ana", "rows": {"red": [3, 4]}, "doubles": {"red": [3]}, "penalties": 4}
    ben = {"player": "Ben", "rows": {"blue": [9, 8, 7, 6, 5]}}
    event.post("/results", TABLE | {"sheets": [ana, ben]})
    page.goto(link_to(event))
    open_table(page, 1)
    mode(page, "Numbers")
    fill_in(sheet(page, "Ana"), {"Red": "3 4", "Second cross (Red)": "4", "Penalties": 4})
    fill_in(sheet(page, "Ben"), {"Blue": "9 8 7 6 5"})
    save_without_own_totals(page)
    expect(page.locator(".differs")).to_have_text("Second cross (Red) differs3 4")
