"""The outbox, when the network, the key or the server lets a scorekeeper down."""

from playwright.sync_api import expect

from tests.support.events import TABLE, Event, totals
from tests.support.server import eventually
from tests.support.staff import (
    enter,
    fill_in,
    follow,
    keys,
    link_to,
    look,
    mode,
    open_desk,
    open_table,
    outbox,
    press,
    reconnect,
    save_without_own_totals,
    sees,
    sent,
    settle,
    sheet,
    type_numbers,
    type_totals,
)


def two_tables(club):
    event = Event(club)
    ana, ben, cleo, dag = event.enter("Ana", "Ben", "Cleo", "Dag")
    event.post("/rounds/1/seating", {"tables": [[ana, ben], [cleo, dag]]}, expect=201)
    return event


def type_newcomers(page, **totals):
    mode(page, "Totals")
    for seat, (name, total) in enumerate(totals.items(), 1):
        page.get_by_role("combobox", name=f"Player {seat}").fill(name)
        page.keyboard.press("ArrowDown")
        keys(page, "", total)
    keys(page, "")


def test_an_entry_is_sent_under_one_idempotency_key_until_the_referee_answers(page, club):
    event = two_tables(club)
    mishaps = [
        lambda route: route.abort("timedout"),
        lambda route: route.fulfill(status=429, json={"status": 429, "code": "rate_limited"}),
        lambda route: route.fulfill(status=503, body="The proxy is sorry"),
        lambda route: route.fulfill(status=404, body="The proxy knows no such page"),
        lambda route: route.fulfill(content_type="text/html", body="Welcome to our Wi-Fi"),
        lambda route: route.fulfill(json={"captive": True}),
        lambda route: route.fulfill(status=204),
        lambda route: (route.fetch(), route.abort()),
        lambda route: route.continue_(),
    ]
    tries = []

    def flaky(route):
        tries.append(route.request.headers["idempotency-key"])
        mishaps[min(len(tries), len(mishaps)) - 1](route)

    page.clock.install()
    page.route("**/results", flaky)
    page.goto(link_to(event))
    enter(page, 1, Ana=70, Ben=38)
    expect(outbox(page)).to_contain_text("Waiting")

    def is_sent_a_while_later():
        page.clock.fast_forward(3000)
        return sent(page).count()

    eventually(is_sent_a_while_later)
    expect(sent(page)).to_contain_text("Ana 70 · Ben 38")
    assert len(tries) >= len(mishaps)
    assert len(set(tries)) == 1
    assert [result["confirmed"] for result in event.items("/results")] == [False]


def test_an_entry_that_is_refused_later_waits_with_its_reason_and_can_be_mended(page, club):
    event = two_tables(club)
    page.goto(link_to(event))
    sees(page, "0 of 2 tables in")
    page.context.set_offline(True)
    enter(page, 1, Ana=700, Ben=38)
    enter(page, 2, Cleo=50, Dag=40)
    expect(outbox(page)).to_have_count(2)
    page.context.set_offline(False)

    expect(sent(page)).to_contain_text("Cleo 50 · Dag 40")
    expect(outbox(page)).to_contain_text("Ana: No legal sheet totals 700")
    look(page)
    press(page, "Edit Round 1, table 1")
    expect(sheet(page, "Ben").get_by_label("Total")).to_have_value("38")
    fill_in(sheet(page, "Ana"), {"Total": 70})
    press(page, "Save")
    expect(sent(page)).to_have_count(2)
    expect(outbox(page)).to_have_count(0)
    assert event.standings("total_score")[0] == ("Ana", 70)


def test_a_swap_during_the_typing_keeps_the_sheets_and_asks_whose_they_are(page, club):
    event = two_tables(club)
    ids = event.ids()
    page.goto(link_to(event))
    open_table(page, 1)
    type_totals(page, {"Ana": 70, "Ben": 38})
    event.post("/rounds/1/seating/swaps", {"player_ids": [ids["Ben"], ids["Dag"]]})
    press(page, "Save")
    expect(outbox(page)).to_contain_text("is seated as Ana, Dag")
    sees(page, "Cleo, Ben")
    press(page, "Edit Round 1, table 1")
    sees(page, "This table is now seated as Ana and Dag.")
    page.get_by_role("combobox", name="Player 2").fill("4")
    page.get_by_role("option", name="Dag #4").click()
    press(page, "Save")
    expect(sent(page)).to_contain_text("Ana 70 · Dag 38")


def test_a_revoked_key_loses_nothing_and_a_new_link_sends_it(page, club):
    event = two_tables(club)
    page.goto(link_to(event))
    open_table(page, 1)
    type_totals(page, {"Ana": 70, "Ben": 38})
    club.delete(f"/v1/keys/{event.items('/keys')[0]['id']}")
    press(page, "Save")
    sees(page, "This key was revoked.")
    press(page, "Sign out")
    settle(page, "Sign out")
    page.reload()
    sees(page, "1 result is waiting on this device")
    fill_in(page, {"Key or link": link_to(Event(club))})
    press(page, "Sign in")
    sees(page, "This key is not for this tournament.")
    look(page)

    page.goto(link_to(event, "Second try"))
    expect(sent(page)).to_contain_text("Ana 70 · Ben 38")
    assert "key=" not in page.url


def test_over_plain_http_the_link_opens_again_while_offline(new_page, server, club):
    event = two_tables(club)
    # With our server as its proxy, the browser reaches it under a name that is not its own host's.
    phone = new_page(proxy={"server": server.url}, base_url="http://laptop.test")
    link = link_to(event)
    phone.goto(link)
    sees(phone, "0 of 2 tables in")
    assert not phone.evaluate("isSecureContext")
    phone.context.set_offline(True)
    enter(phone, 1, Ana=70, Ben=38)
    expect(outbox(phone)).to_have_count(1)
    with phone.expect_event("dialog") as warning:
        phone.evaluate("setTimeout(() => location.reload())")
    warning.value.dismiss()
    phone.close()

    again = phone.context.new_page()
    again.goto(link)
    expect(outbox(again)).to_contain_text("Round 1, table 1")
    enter(again, 2, Cleo=50, Dag=40)
    expect(outbox(again)).to_have_count(2)
    again.context.set_offline(False)
    reconnect(again)
    expect(sent(again)).to_have_count(2)


def test_an_entry_is_held_back_while_it_is_edited_and_a_conflict_marks_its_crosses(page, club):
    event = two_tables(club)
    event.post("/results", TABLE, expect=201)
    page.goto(link_to(event))
    open_table(page, 1)
    page.context.set_offline(True)
    mode(page, "Numbers")
    for paper in TABLE["sheets"]:
        type_numbers(page, paper)
    save_without_own_totals(page)
    press(page, "Edit Round 1, table 1")
    page.context.set_offline(False)
    fill_in(sheet(page, "Ana"), {"Red": "2 3 6 9"})
    follow(page, "All tables")
    expect(outbox(page)).to_contain_text("Held back")
    open_table(page, 1)
    press(page, "Save")
    expect(outbox(page).locator("mark")).to_have_text(["8", "9"])
    look(page)
    assert [result["confirmed"] for result in event.items("/results")] == [False]


def test_an_entry_that_was_only_looked_at_or_whose_edit_was_discarded_is_still_sent(page, club):
    event = two_tables(club)
    page.goto(link_to(event))
    sees(page, "0 of 2 tables in")
    page.context.set_offline(True)
    enter(page, 1, Ana=70, Ben=38)
    enter(page, 2, Cleo=50, Dag=40)
    open_table(page, 1)
    page.go_back()
    open_table(page, 2)
    fill_in(sheet(page, "Dag"), {"Total": 4})
    press(page, "Discard")
    settle(page, "Discard")
    page.context.set_offline(False)
    expect(sent(page)).to_contain_text(["Cleo 50 · Dag 40", "Ana 70 · Ben 38"])
    expect(page.get_by_text("Begun")).to_have_count(0)


def test_a_new_link_that_arrives_during_a_try_with_the_old_one_sends_the_entry(page, club):
    event = two_tables(club)
    page.goto(link_to(event))
    held = []
    page.route("**/results", lambda route: held.append(route), times=1)
    with page.expect_request("**/results"):
        enter(page, 1, Ana=70, Ben=38)
    club.delete(f"/v1/keys/{event.items('/keys')[0]['id']}")
    page.goto(link_to(event, "Second try"))
    sees(page, "Second try")
    held[0].continue_()
    expect(sent(page)).to_contain_text("Ana 70 · Ben 38")


def test_two_games_under_one_table_number_are_both_kept(new_page, club):
    event = Event(club, table_size=2)
    phone, desk = new_page(), new_page()
    phone.goto(link_to(event))
    press(phone, "Enter table 1")
    open_desk(desk, event, "enter/1/1")
    first = event.post("/results", totals(1, 1, Ana=70, Ben=38)).json

    type_newcomers(phone, Cleo=50, Dag=40)
    sees(outbox(phone), "Other players have this table number")
    expect(phone.get_by_role("button", name="Leave it")).to_have_count(0)
    press(phone, "Edit Round 1, table 1")
    press(phone, "Move")
    settle(phone, "Move", {"Table": 2})
    press(phone, "Save")
    expect(sent(phone)).to_contain_text("Cleo 50 · Dag 40")

    type_newcomers(desk, Eva=30, Finn=20)
    sees(desk, "Other players have this table number")
    fill_in(desk, {"Table": 3})
    press(desk, "Save")
    sees(desk, "3 tables in")

    desk.goto(f"/desk#/{event.id}/results/{first['id']}")
    sees(desk, "these are probably two games")
    lines = desk.get_by_role("table", name="The two versions").get_by_role("row", name="Total")
    assert {"Total\t–\t50", "Total\t–\t40"} <= set(map(str.strip, lines.all_inner_texts()))


def test_a_browser_that_stores_nothing_says_so_and_still_sends(page, club):
    event = two_tables(club)
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('Full') }")
    page.goto(link_to(event))
    sees(page, "This browser stores nothing.")
    sees(page, "0 of 2 tables in")
    eventually(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    page.context.set_offline(True)
    enter(page, 1, Ana=70, Ben=38)
    expect(outbox(page)).to_have_count(1)
    with page.expect_event("dialog") as warning:
        page.evaluate("setTimeout(() => location.reload())")
    warning.value.dismiss()
    page.context.set_offline(False)
    expect(sent(page)).to_contain_text("Ana 70 · Ben 38")
