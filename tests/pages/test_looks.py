"""Every public page in a browser: accessible, narrow enough for a phone, and with names as text."""

import pytest
from playwright.sync_api import expect

from qwixx.rules import LAYOUTS
from tests.support.browser import DESKTOP, PHONE, assert_accessible, assert_fits
from tests.support.events import ANA, BEN, TABLE, Event, with_rows

MARKUP = '"><img src=x onerror=alert(1)></title>'
LONG = "W" * 100
RIGHT_TO_LEFT = "ليلى عبد الرحمن"
RULING = {"ruling": {"reason": MARKUP + LONG}}
PRINTED = {
    "steps": {"variant": "blue-up"},
    "chain": {"variant": "b"},
    "x-change": {"swaps": [2, 5]},
    "double-a": {"doubles": {"red": [3, 4], "blue": [12]}},
    "bonus-a": {"bar": [1, 2, 3]},
}

CELLS = """(sheet) => [...sheet.querySelectorAll(".cell, .pip, .cell-mark")].map(
    (each) => [each.className, { ...each.dataset, label: "" }, each.textContent])"""
DRAW = """async ([layout, value]) => {
    const { Sheet } = await import("/static/js/sheet.js");
    return new Sheet(layout, { value }).element;
}"""


@pytest.fixture
def addresses(club):
    event = Event(club, name=MARKUP + LONG[:60], layout="mixx-a")
    sheets = [
        ANA | {"player": MARKUP},
        with_rows(BEN, yellow=[12]) | {"player": LONG},
        {"player": RIGHT_TO_LEFT, "counts": {"red": 3}},
        {"player": "Di", "total": 6},
    ]
    result = event.post("/results", TABLE | {"sheets": sheets} | RULING).json
    event.seat(2)
    event.post("/close", {"override": {"reason": "Out of time"}})
    season = club.post("/v1/series", {"name": MARKUP, "tournament_ids": [event.id]}).json
    home, ids = f"/tournaments/{event.id}", event.ids()
    return [
        "/",
        home,
        f"{home}/rounds/1",
        f"{home}/results/{result['id']}",
        f"{home}/projector",
        f"/players/{ids[MARKUP]}?against={ids[LONG]}",
        "/players?q=onerror",
        f"/leaderboards/best-score?layout=mixx-a&around={ids[MARKUP]}",
        f"/series/{season['id']}",
    ]


def test_every_page_is_accessible_fits_a_phone_and_keeps_names_as_text(page, addresses):
    for address in addresses:
        page.set_viewport_size(PHONE)
        assert page.goto(address).ok
        expect(page.locator("main bdi", has_text=MARKUP).first).to_be_visible()
        assert page.locator("[onerror]").count() == 0
        assert_fits(page)
        page.set_viewport_size(DESKTOP)
        assert_accessible(page)
    page.goto("/nowhere")
    assert_accessible(page)


def test_the_server_and_the_browser_draw_every_layout_alike(page, club):
    for layout in LAYOUTS:
        event = Event(club, layout=layout)
        described = club.get(f"/v1/layouts/{layout}").json
        tracks = LAYOUTS[layout].tracks
        rows = {name: list(row.numbers[:6]) for name, row in tracks.items()}
        rows["red"].append(tracks["red"].numbers[-1])
        ana = {"player": "Ana", "rows": rows, "penalties": 2} | PRINTED.get(layout, {})
        sheets = [ana, {"player": "Ben", "total": 0}]
        result = event.post("/results", TABLE | {"sheets": sheets} | RULING).json
        page.goto(f"/tournaments/{event.id}/results/{result['id']}")
        in_browser = page.evaluate_handle(DRAW, [described, sheets[0]]).evaluate(CELLS)
        assert page.locator(".sheet").evaluate(CELLS) == in_browser
