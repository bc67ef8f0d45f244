"""Check a sheet, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits


@pytest.fixture
def page(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/check")
    expect(page.get_by_role("status")).to_contain_text("Total 0")
    return page


def tap(page, row, *numbers):
    for number in numbers:
        page.get_by_role("button", name=f"{row} {number}", exact=True).dispatch_event("click")


def test_a_lock_that_comes_too_early_is_marked_on_its_cell_until_it_is_earned(page):
    verdict = page.get_by_role("status")
    page.get_by_role("button", name="Red 12").click()
    tap(page, "Red", 2, 3, 4, 5)
    expect(verdict).to_contain_text("takes 5 crosses first, and it has 4")
    expect(page.locator(".flagged")).to_have_accessible_name("Red 12")
    assert_accessible(page)
    assert_fits(page)
    tap(page, "Red", 6)
    tap(page, "Penalty", 2)
    expect(verdict).to_have_text("A legal sheetTotal 18")
    expect(page.locator(".flagged")).to_have_count(0)
    page.get_by_label("The total on the paper").fill("11")
    expect(verdict).to_contain_text("look again")
    page.get_by_role("button", name="Clear the sheet").click()
    expect(verdict).to_have_text("A legal sheetTotal 0")


def test_the_cells_that_are_passed_over_are_shaded(page):
    tap(page, "Red", 3, 6)
    expect(page.locator(".lost")).to_have_text(["2", "4", "5"])
    tap(page, "Red", 6)
    expect(page.locator(".lost")).to_have_text(["2"])


def test_the_same_crosses_are_judged_again_on_another_pad_or_by_other_rules(page):
    verdict = page.get_by_role("status")
    tap(page, "Red", 2, 3, 4, 5, 6, 12)
    tap(page, "Yellow", 2, 3, 4, 5, 6, 12)
    page.get_by_label("Longo").check()
    expect(verdict).to_have_text("A legal sheetTotal 42")
    page.get_by_label("Lucky numbers, 1 of 2").select_option("6")
    page.get_by_label("Lucky numbers, 2 of 2").select_option("11")
    page.get_by_label("Classic").check()
    expect(verdict).to_have_text("A legal sheetTotal 56")
    with page.expect_response("**/v1/sheets/score") as answer:
        page.get_by_label("Official").check()
    assert answer.value.json()["rules"] == "official"


def test_a_slow_answer_does_not_replace_a_newer_one(page):
    held = []
    page.route("**/v1/sheets/score", lambda route: held.append(route), times=1)
    with page.expect_request("**/v1/sheets/score"):
        tap(page, "Red", 2)
    tap(page, "Red", 3)
    expect(page.get_by_role("status")).to_contain_text("Total 3")
    with page.expect_request_finished():
        held[0].continue_()
    # A request of the page's own, by the end of which the late answer has been handled.
    page.evaluate("async () => (await fetch('/healthz')).text()")
    assert page.get_by_role("status").text_content() == "A legal sheetTotal 3"


def test_without_a_network_no_old_score_is_left_standing(page):
    page.context.set_offline(True)
    tap(page, "Blue", 12)
    expect(page.get_by_role("status")).to_contain_text("Not checked")
    expect(page.locator(".sheet-total")).to_have_text("Total –")
    page.context.set_offline(False)
    expect(page.get_by_role("status")).to_contain_text("Total 1")


def test_an_unreadable_total_is_named_and_a_reload_keeps_everything(page):
    verdict, total = page.get_by_role("status"), page.get_by_label("The total on the paper")
    page.get_by_label("Longo").check()
    tap(page, "Red", 2, 14)
    total.fill("3o")
    expect(verdict).to_contain_text("The total on the paper was not compared")
    page.reload()
    expect(verdict).to_contain_text("Total 3The total on the paper was not compared")
    expect(page.get_by_label("Longo")).to_be_checked()
    total.fill(" +3")
    expect(verdict).to_have_text("A legal sheetTotal 3")
    page.get_by_role("button", name="Clear the sheet").click()
    expect(verdict).to_contain_text("Total 0")
    page.reload()
    expect(verdict).to_have_text("A legal sheetTotal 0")
