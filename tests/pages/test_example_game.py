"""The example game is a page of another origin, and plays by the referee's word alone."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from qwixx.rules import LAYOUTS, RULE_SETS
from tests.support.events import Ladder, game

EXAMPLE = Path(__file__).parents[2] / "examples" / "hot-seat"
SEEDED_DICE = "let seed = 7; Math.random = () => (seed = seed * 48271 % 2147483647) / 2147483647"
# In the page, as a few hundred clicks through Playwright would take many seconds.
PLAY = """async (steps) => {
    const click = async (button) => {
        button?.click();
        while (document.body.ariaBusy) await new Promise((done) => setTimeout(done));
    };
    const byId = (id) => document.getElementById(id);
    for (let step = 0; step < steps && !byId("done").hidden; step++) {
        if (step % 5 === 0 && !byId("color-first").hidden) await click(byId("color-first"));
        for (let seat = 0; seat < byId("sheets").children.length; seat++) {
            await click(byId("sheets").children[seat].querySelector("button:enabled"));
        }
        await click(byId("done"));
        if (byId("trouble").textContent) throw new Error(byId("trouble").textContent);
    }
}"""


@pytest.fixture
def example(page, server):
    page.add_init_script(SEEDED_DICE)
    page.goto(f"{(EXAMPLE / 'index.html').as_uri()}?server={server.url}")
    return page


@pytest.mark.parametrize(
    ("layout", "rules", "players"),
    [("longo", "relaxed", "Ana Ben"), ("big-points", "official", "Ana Ben Cy Dee Eve")],
)
def test_a_game_is_played_to_its_end_and_posted_to_a_ladder(example, club, layout, rules, players):
    ladder = Ladder(club)
    example.get_by_label("Layout").select_option(layout)
    example.get_by_label("Rules").select_option(rules)
    example.get_by_label("Players").fill("Ana")
    example.get_by_role("button", name="Start").click()
    expect(example.get_by_role("alert")).to_contain_text("2 to 5")
    example.get_by_label("Players").fill(players.replace(" ", "\n"))
    example.get_by_role("button", name="Start").click()
    expect(example.get_by_role("status")).to_contain_text("Ana rolled")

    example.evaluate(PLAY, 6)
    example.reload()
    example.evaluate(PLAY, 500)
    expect(example.get_by_role("status")).to_contain_text("The winner")

    example.get_by_label("Ladder's id").fill("Tuesday club")
    example.get_by_label("Key").fill(club.key)
    example.get_by_role("button", name="Post the game").click()
    expect(example.get_by_role("alert")).to_contain_text("Nothing is at this address")
    example.get_by_label("Ladder's id").fill(ladder.id)
    for key, alert in (("mistyped", "key"), (ladder.scorekeeper().key, None)):
        example.get_by_label("Key").fill(key)
        example.get_by_role("button", name="Post the game").click()
        expect(example.get_by_text(alert or "See the result").first).to_be_visible()
        expect(example.locator("body")).not_to_have_attribute("aria-busy", "true")
    with example.expect_response("**/results"):
        example.get_by_role("button", name="Post the game").click()

    (stored,) = ladder.items("/results")
    assert (stored["layout"], stored["rules"]) == (layout, rules)
    assert any(
        move.get("color_first") for turn in stored["game"]["turns"] for move in turn["moves"]
    ) == (rules == "relaxed")
    for name, score in zip(players.split(), stored["scores"], strict=True):
        expect(example.get_by_text(f"{name}: total {score['total']},")).to_be_visible()


def test_a_variant_is_dealt_and_a_swap_is_played_as_picked(example):
    example.on("dialog", lambda question: question.accept())
    example.get_by_label("Players").fill("Ana\nBen")
    for layout, shown in (("chain", "Variant: "), ("x-change", "Swaps:")):
        example.get_by_label("Layout").select_option(layout)
        example.get_by_role("button", name="Start").click()
        expect(example.locator("#sheets")).to_contain_text(shown)
        example.evaluate(PLAY, 8)
        if layout == "chain":
            example.get_by_role("button", name="New game").click()
            expect(example.get_by_label("Layout")).to_be_visible()
    expect(example.locator(".strip s").first).to_be_visible()


def test_a_page_of_another_origin_reads_the_headers_of_a_write(example, club, server):
    ladder = Ladder(club)
    post_and_void = """async ([server, path, key, body]) => {
        const headers = { Authorization: `Bearer ${key}`, "Content-Type": "application/json" };
        const request = { method: "POST", headers, body: JSON.stringify(body) };
        const posted = await fetch(server + path, request);
        const address = `${server}${posted.headers.get("Location")}?reason=Trial`;
        headers["If-Match"] = posted.headers.get("ETag");
        const voided = await fetch(address, { method: "DELETE", headers });
        return [posted.status, voided.status];
    }"""
    request = [server.url, f"{ladder.url}/results", club.key, game(Ana=9, Ben=8)]
    assert example.evaluate(post_and_void, request) == [201, 200]


def test_the_example_names_no_layout_rule_set_or_row():
    source = " ".join(path.read_text() for path in EXAMPLE.iterdir()).lower()
    words = [*LAYOUTS, *RULE_SETS, "yellow", "green", "blue"]
    assert [word for word in words if word in source] == []
