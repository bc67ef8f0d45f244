"""The projector, in a browser whose clock the tests move."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, WALL, assert_fits
from tests.support.events import Event

NAMES_IN_FULL_VIEW = """() => [...document.querySelectorAll("#lists li")].filter((item) => {
    const [own, list] = [item, item.parentElement].map((each) => each.getBoundingClientRect());
    return own.height && own.bottom <= Math.min(list.bottom + 1, innerHeight);
}).map((item) => item.querySelector("bdi").textContent)"""
WATCH_REQUESTS = """{
    const { send } = XMLHttpRequest.prototype;
    XMLHttpRequest.prototype.send = function () {
        window.answered = new Promise((done) =>
            this.addEventListener("loadend", () => done(this.status)));
        send.call(this);
    };
}"""


@pytest.fixture
def event(club):
    return Event(club)


@pytest.fixture
def page(new_page):
    page = new_page(viewport=WALL)
    page.add_init_script(WATCH_REQUESTS)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    return page


def project(page, event):
    page.goto(f"/tournaments/{event.id}/projector")


def refresh(page):
    """Let the next request go out, and return its status once the page has dealt with it."""
    page.clock.run_for(5_000)
    return page.evaluate("answered")


def test_it_follows_results_and_keeps_them_with_their_age_while_offline(page, event):
    event.play(1, 1, Ana=60, Ben=50)
    project(page, event)
    leader, trouble = page.locator("#lists li").first, page.get_by_role("status")
    event.play(1, 2, Cy=70, Di=40)
    assert refresh(page) == 200
    expect(leader).to_contain_text("Cy")
    assert refresh(page) == 304

    page.context.set_offline(True)
    page.clock.fast_forward("03:00")
    expect(trouble).to_have_text("No connection. Last updated 3 minutes ago.")
    expect(leader).to_contain_text("Cy")
    page.context.set_offline(False)
    assert refresh(page) == 304
    expect(page.get_by_text("No connection")).to_be_hidden()

    event.patch("", {"visibility": "private"})
    assert refresh(page) == 404
    expect(page.get_by_role("main")).to_contain_text("This tournament is not public")
    expect(leader).to_have_count(0)


def test_a_player_whose_table_is_still_out_has_no_score_yet(page, event):
    event.enter("Cy")
    event.play(1, 1, Ana=60, Ben=0)
    project(page, event)
    for name, score in {"Ana": "60", "Ben": "0", "Cy": "–"}.items():
        expect(page.locator("#lists li", has_text=name).locator("b")).to_have_text(score)


def test_a_long_list_turns_its_pages_until_paused_and_leaves_nobody_out(page, event):
    names = [f"Player {number:02}" for number in range(45)]
    event.enter(*names)
    event.seat(1, method="random")
    for screen in (WALL, PHONE):
        page.set_viewport_size(screen)
        project(page, event)
        count = int(page.locator("#position").text_content().split()[-1])
        seen = []
        for _ in range(count):
            seen += page.evaluate(NAMES_IN_FULL_VIEW)
            page.clock.run_for(10_000)
        assert count > 1
        assert seen == names
        assert_fits(page)

    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(10_000)
    assert page.locator("#position").text_content() == f"Page 1 of {count}"
    page.get_by_role("button", name="Next page").click()
    assert page.locator("#position").text_content() == f"Page 2 of {count}"


def test_long_names_are_shown_whole(page, event):
    family = "Maximiliane von Hohenzollern-Sigmaringen und Wolfenbüttel"
    event.enter(f"{family} senior", f"{family} junior", "W" * 100, *map("P{}".format, range(25)))
    event.seat(1, method="random")
    project(page, event)
    spills = """(names) => names.filter((name) => {
        const [text, row] = [name, name.closest("li")].map((each) => each.getBoundingClientRect());
        return text.top < row.top || text.bottom > row.bottom || text.right > row.right;
    }).length"""
    expect(page.locator("#lists li:visible")).to_have_count(28)
    assert page.locator("#lists bdi").evaluate_all(spills) == 0
