"""A championship's last stages at the desk."""

from playwright.sync_api import expect

from tests.support.events import Event, totals
from tests.support.staff import answer, dialog, fill_in, look, open_desk, press, sees, settle, tab


def test_the_desk_asks_first_cuts_by_table_winners_and_lets_an_alternate_in(page, club):
    event = Event(club, rounds=1, tie_breaks=["best_score"])
    event.play(1, 1, Ana=100, Ben=95)
    event.play(1, 2, Cy=80, Di=70)
    event.scorekeeper().post(f"{event.url}/results", totals(1, 2, Cy=8, Di=70), expect=409)
    open_desk(page, event, "final")
    press(page, "Make a cut")
    choices = {"Who goes on": "The table winners", "A full tie is settled by": "A roll-off"}
    answer(page, "Cut", choices | {"Ranked by": "Points for places"})
    sees(dialog(page), "Round 1 has an open dispute at table 2.")
    assert event.items("/cuts") == []
    settle(page, "Cut anyway")
    expect(page.get_by_role("list", name="Tables")).to_contain_text("AnaCy")
    tab(page, "Final")
    sees(page, "Players are ranked by points")
    press(page, "Let an alternate in")
    settle(page, "Substitute", {"Who leaves": "Cy #3", "Reason": "Went home"})
    sees(page, "Ben plays in place of Cy.")
    press(page, "Change the ranking")
    settle(page, "Save", {"Ranked by": "Wins"})
    sees(page, "Players are ranked by wins")
    assert event.items("/cuts")[0]["tie_breaks"] == ["best_score"]
    sees(page, "A full tie in this stage is rolled off.")
    look(page)


def test_the_desk_sets_a_category_and_shows_its_ranks(page, club):
    event = Event(club)
    event.play(1, 1, Ana=100, Ben=95)
    open_desk(page, event, "players")
    press(page, "Change Ben #2")
    settle(page, "Save", {"Category": "Youth", "Fixed table": 1})
    sees(page, "Stays at table 1")
    tab(page, "Standings")
    fill_in(page, {"Category": "Youth"})
    expect(page.get_by_role("row", name="Ben").get_by_role("cell").first).to_have_text("1")
    expect(page.get_by_role("row", name="Ana")).to_have_count(0)
