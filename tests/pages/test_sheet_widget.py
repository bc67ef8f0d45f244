"""The sheet that the pages draw in the browser."""

import pytest
from playwright.sync_api import expect

from qwixx.rules import LAYOUTS
from tests.support.browser import PHONE, assert_accessible, assert_fits

DRAW = """async ([id, value, tappable]) => {
    const { Sheet } = await import("/static/js/sheet.js");
    const { get } = await import("/static/js/api.js");
    const onchange = tappable ? () => {} : null;
    window.sheet = new Sheet(await get(`/v1/layouts/${id}`), { value, onchange });
    document.querySelector("main").replaceChildren(sheet.element);
}"""


@pytest.fixture
def page(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/nowhere")
    return page


def draw(page, layout="classic", tappable=True, **value):
    page.evaluate(DRAW, [layout, value, tappable])


def labels(page, selector):
    return page.locator(selector).evaluate_all("(all) => all.map((each) => each.ariaLabel)")


def test_every_layout_has_all_its_cells_at_a_size_for_a_thumb(page):
    for layout in LAYOUTS.values():
        draw(page, layout.id)
        for name, row in layout.tracks.items():
            drawn = page.locator(f"[data-row={name}] button:not(.box)").all_text_contents()
            assert drawn == [str(number) for number in row.numbers]
        sizes = page.locator("button").evaluate_all(
            "(all) => all.flatMap((each) => [each.offsetWidth, each.offsetHeight])"
        )
        assert min(sizes) >= 36
        assert_fits(page)


def test_a_sheet_is_one_tab_stop_and_is_filled_in_with_the_arrow_keys(page):
    draw(page)
    page.evaluate("sheet.focus()")
    keys = "Space ArrowRight ArrowRight Space ArrowDown End Enter ArrowDown ArrowDown Home Space"
    for key in f"{keys} ArrowDown ArrowRight Space Tab".split():
        page.keyboard.press(key)
    assert page.evaluate("sheet.value") == {
        "rows": {"red": [2, 4], "yellow": [12], "green": [], "blue": [12]},
        "penalties": 2,
    }
    expect(page.locator(".sheet :focus")).to_have_count(0)
    assert labels(page, ".lock.crossed") == ["Yellow lock, crossed"]


def test_a_mixed_row_names_each_cells_die_and_gives_it_a_shape(page):
    draw(page, "mixx-a", rows={"red": [2, 5]})
    assert labels(page, ".crossed") == ["Red 2, yellow die", "Red 5, blue die"]
    shapes = page.locator("[data-row=red] .cell .pip").evaluate_all(
        "(all) => all.map((each) => getComputedStyle(each).clipPath)"
    )
    assert len(set(shapes)) == 4
    assert_accessible(page)


def test_only_the_findings_about_this_sheet_are_marked_on_it(page):
    draw(page, tappable=False, rows={"green": [2, 12, 9]})
    pointers = ["/sheets/1/rows/green/2", "/sheets/1/penalties", "/sheets/10/rows/green/0"]
    findings = [{"pointer": pointer, "message": "No."} for pointer in pointers]
    page.evaluate("(findings) => sheet.showFindings(findings, '/sheets/1')", findings)
    assert labels(page, ".flagged") == ["Green 2, crossed", "Penalties"]
    page.evaluate("sheet.showFindings([])")
    assert labels(page, ".flagged") == []
