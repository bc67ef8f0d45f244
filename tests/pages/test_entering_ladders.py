"""A ladder's games on the entry page."""

import datetime as dt

from playwright.sync_api import expect

from tests.support.events import Ladder
from tests.support.staff import (
    A_PHONE,
    answer,
    fill_in,
    link_to,
    look,
    outbox,
    press,
    reconnect,
    sees,
    sent,
    settle,
    sheet,
    type_totals,
)


def first_game(page, ladder):
    ladder.enter("Ana", "Ben")
    page.goto(link_to(ladder))
    press(page, "Enter a game")
    for seat, name in enumerate(["Ana", "Ben"], 1):
        page.get_by_role("combobox", name=f"Player {seat}").fill(name)
    type_totals(page, {"Sheet 1": 70, "Sheet 2": 83})


def rematch(page):
    press(page, "Same players again")
    type_totals(page, {"Ana": 70, "Ben": 83})
    press(page, "Save")


def test_a_rematch_is_a_second_game_and_a_receipt_leads_to_a_correction(new_page, club):
    page = new_page(**A_PHONE, timezone_id="Europe/Berlin")
    ladder = Ladder(club, table_size=2, standings_hidden=True)
    first_game(page, ladder)
    press(page, "Change the pad, rules or time")
    answer(page, "Use these", {"Time of play": "2999-01-01T20:00"})
    sees(page, "must not be in the future")
    pad = "Another pad (totals only)"
    settle(page, "Use these", {"Time of play": "2025-03-04T20:00", "Score pad": pad})
    page.reload()
    press(page, "Save")
    rematch(page)
    expect(sent(page)).to_contain_text(["Game 2SavedAna 70 · Ben 83", "Game 1Saved"])
    expect(sent(page).last).to_contain_text(f"{pad} · Relaxed rules · played Mar 4, 2025")
    look(page)
    first, second = ladder.items("/results")
    assert (first["layout"], first["played_at"]) == ("other", "2025-03-04T19:00:00Z")
    assert second["layout"] == "classic"

    press(page, "Report a typo Game 2")
    page.go_back()
    expect(sent(page)).to_have_count(2)
    expect(page.get_by_text("Begun")).to_have_count(0)
    press(page, "Report a typo Game 2")
    fill_in(sheet(page, "Ben"), {"Total": 38})
    press(page, "Send to the organizer")
    expect(sent(page).first).to_contain_text("Game 2Disputed")
    ladder.void(second)
    reconnect(page)
    press(page, "Enter again Game 2")
    press(page, "Save")
    expect(sent(page).first).to_contain_text("Game 3SavedAna 70 · Ben 38")
    assert ladder.items("/results")[-1]["played_at"] == second["played_at"]

    (benjamin,) = ladder.enter("Benjamin")
    club.post(f"/v1/players/{ladder.ids()['Ben']}/merge", {"into": benjamin})
    page.reload()
    expect(page.locator("button.primary + p")).to_have_text("Ana")
    press(page, "Same players again")
    expect(page.get_by_role("combobox", name="Player 2")).to_have_value("")


def test_games_typed_offline_keep_their_time_and_count_once_even_with_a_new_link(page, club):
    ladder = Ladder(club, table_size=2)
    page.clock.set_fixed_time(dt.datetime(2025, 3, 4, 19, tzinfo=dt.UTC))
    first_game(page, ladder)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/results", lose_the_answer)
    press(page, "Save")
    sees(page, "1 result is waiting")
    with page.expect_event("requestfailed"):
        page.goto(link_to(ladder, "A new link"))
    outbox(page).get_by_role("button", name="Edit").click()
    fill_in(sheet(page, "Sheet 2"), {"Total": 38})
    press(page, "Save")
    page.clock.set_fixed_time(dt.datetime(2025, 3, 4, 20, tzinfo=dt.UTC))
    rematch(page)
    expect(outbox(page)).to_have_count(2)
    page.clock.set_system_time(dt.datetime.now(dt.UTC))
    page.unroute("**/results")
    reconnect(page)
    expect(outbox(page)).to_have_count(0)
    times = [result["played_at"] for result in ladder.items("/results")]
    assert times == ["2025-03-04T19:00:00Z", "2025-03-04T20:00:00Z"]
    (dispute,) = ladder.items("/disputes", status="open")
    assert (dispute["round"], dispute["sheets"][1]["total"]) == (1, 38)
