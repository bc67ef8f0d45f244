"""The desk's parts that one smooth day does not need."""

from pathlib import Path

import segno
from playwright.sync_api import expect

from qwixx.config import Settings
from qwixx.web.app import create_app
from tests.support.browser import PHONE, assert_fits
from tests.support.events import TABLE, Event, names_at_tables, totals
from tests.support.staff import (
    answer,
    dialog,
    fill_in,
    follow,
    link_to,
    look,
    open_desk,
    open_table,
    outbox,
    press,
    reconnect,
    sees,
    settle,
    tab,
    type_totals,
    upload,
)


def test_only_an_organizers_key_opens_the_desk_and_signing_out_forgets_it(page, club):
    event = Event(club)
    page.goto("/desk#token=used-up")
    sees(page, "This sign-in link was used already")
    assert page.url.endswith("/desk")
    look(page)
    fill_in(page, {"Key or link": event.scorekeeper().key})
    press(page, "Sign in")
    sees(page, "This is a scorekeeper’s key.")
    fill_in(page, {"Key or link": club.key})
    press(page, "Sign in")
    sees(page, "Spring Open")
    look(page)
    press(page, "Sign out")
    settle(page, "Sign out")
    expect(page.get_by_label("Key or link")).to_be_visible()
    assert page.evaluate("localStorage.length") == 0


def test_the_field_changes_and_the_round_is_seated_again(page, club):
    event = Event(club, rounds=2)
    event.enter("Ana", "Ben", "Cleo", "Dag", "Eva", "Finn", "Gus")
    open_desk(page, event)
    press(page, "Add a pair")
    settle(page, "Keep apart", {"One player": "Ana #1", "The other": "Ben #2"})
    follow(page, "Go to round 1")
    press(page, "Seat round 1")
    look(page)
    settle(page, "Seat")
    sees(page, "0 of 2 tables in")

    tab(page, "Players")
    fill_in(page, {"Name": "ana"})
    press(page, "Add")
    settle(page, "Add a namesake")
    press(page, "Change Cleo #3")
    settle(page, "Save", {"Name": "Chloé", "Sits out rounds": "1"})
    press(page, "Change Dag #4")
    answer(page, "Save", {"Withdrawn": "After round 1", "Disqualified: loses their rank": True})
    sees(dialog(page), "Reason: Disqualifying a player, or undoing it, needs a reason.")
    look(page)
    settle(page, "Save", {"Reason": "Loaded dice"})
    sees(page, "Left after round 1")
    look(page)

    tab(page, "Rounds")
    sees(page, "Without a seat: ana #8.")
    page.get_by_role("button", name="Seat again").last.click()
    settle(page, "Seat")
    first, second = names_at_tables(event.get("/rounds/1/seating").json)
    assert sorted(first + second) == ["Ana", "Ben", "Eva", "Finn", "Gus", "ana"]
    anas, bens = (first, second) if "Ana" in first else (second, first)
    numbers = {each["name"]: each["number"] for each in event.items("/entrants")}
    neighbor = next(name for name in anas if name != "Ana")
    press(page, "Swap players")
    settle(page, "Swap", {"One player": "Ben #2", "The other": f"{neighbor} #{numbers[neighbor]}"})
    sees(page, "Not kept apart:")
    assert "Ben" in bens

    follow(page, "Round 2")
    press(page, "Seat round 2")
    settle(page, "Seat", {"Method": "At random", "Seed": 42})
    sees(page, "seed 42")
    sees(page, "met before:")
    press(page, "Change the pad")
    settle(page, "Save", {"Score pad": "Big Points"})
    follow(page, "Print table slips")
    expect(page.locator(".slip")).to_have_count(2)
    expect(page.locator(".slip").first).to_contain_text("Big Points")
    look(page)


def test_progress_refreshes_by_itself_without_disturbing_the_typing(page, club):
    event = Event(club)
    event.post("/rounds/1/seating", {"tables": [event.enter("Ana", "Ben")]}, expect=201)
    open_desk(page, event, "players")
    page.get_by_label("Name", exact=True).press_sequentially("Cle")
    event.play(1, 1, Ana=70, Ben=38)
    sees(page, "Seat round 2.")
    page.keyboard.type("o")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Cleo")


def test_a_key_that_is_revoked_in_mid_sentence_is_replaced_on_the_spot(page, club):
    event = Event(club)
    spare = club.post("/v1/keys", {"name": "Spare"}).json["secret"]
    open_desk(page, event, "players")
    fill_in(page, {"Name": "Ana"})
    club.delete(f"/v1/keys/{club.get('/v1/me').json['key']['id']}")
    press(page, "Add")
    sees(page.locator(".screen"), "This key was revoked.")
    reconnect(page)
    fill_in(page, {"Key or link": spare})
    press(page, "Sign in")
    expect(page.get_by_label("Key or link")).to_have_count(0)
    press(page, "Add")
    sees(page, "Ana #1 is entered.")


def test_a_dispute_is_dismissed_and_a_result_is_voided_and_brought_back(page, club):
    event = Event(club)
    result = event.post("/results", TABLE).json
    event.scorekeeper().post(f"{event.url}/results", totals(1, 1, Ana=71, Ben=38), expect=409)
    open_desk(page, event, f"results/{result['id']}")
    expect(page.locator("mark")).to_have_text(["70", "71"])
    press(page, "Keep the first")
    settle(page, "Settle", {"Reason": "Checked against the paper"})
    press(page, "Void")
    settle(page, "Void", {"Reason": "Wrong round"})
    follow(page, "Back to the round")
    follow(page, "Open the void table 1")
    follow(page, "Correct")
    fill_in(page, {"Round": 2, "Reason for the correction": "It was round 2"})
    look(page)

    event.correct(result | {"version": 2}, TABLE)
    press(page, "Save the correction")
    sees(page, "This result has changed since you began.")
    press(page, "Save the correction")
    sees(page, "Version 4")
    (stored,) = event.items("/results")
    assert (stored["round"], stored["sheets"]) == (2, result["sheets"])


def test_own_points_adjustments_an_overridden_cut_and_reopening(page, club):
    event = Event(club, rounds=2, table_size=2)
    event.play(1, 1, Ana=70, Ben=38, Cleo=20)
    open_desk(page, event, "settings")
    fill_in(page, {"Ranked by": "Points for places", "At a table of 3": "10 4 0"})
    fill_in(page, {"Hide all scores from the public until closing": True, "Time zone": "Mars"})
    press(page, "Save the settings")
    sees(page, "Time zone: Must be an IANA time zone")
    fill_in(page, {"Time zone": "Europe/Oslo"})
    press(page, "Save the settings")
    sees(page, "Standings hidden")

    tab(page, "Standings")
    press(page, "Adjust a player")
    page.route("**/adjustments", lose_the_first_answer())
    answer(page, "Adjust", {"Player": "Cleo #3", "Amount": 4.5, "Reason": "A lost sheet"})
    sees(dialog(page), "The server cannot be reached.")
    settle(page, "Adjust")
    assert event.standings("points") == [("Ana", 10), ("Cleo", 4.5), ("Ben", 4)]
    look(page)
    press(page, "Take back Cleo +4.5")
    settle(page, "Take back", {"Reason": "It turned up"})

    tab(page, "Final")
    press(page, "Make a cut")
    answer(page, "Cut")
    sees(dialog(page), "Round 2 has no results.")
    settle(page, "Cut", {"Reason to cut without them": "The hall closes"})
    expect(page.get_by_role("list", name="Tables")).to_contain_text("AnaBen")
    tab(page, "Final")
    press(page, "Undo the cut")
    settle(page, "Undo", {"Reason": "There is time"})
    assert event.items("/cuts") == []

    event.post("/close")
    tab(page, "Standings")
    press(page, "Reopen")
    settle(page, "Reopen", {"Reason": "A sheet turned up"})
    tab(page, "Log")
    sees(page, "Adjusted Cleo by 4.5.")
    sees(page, "Reason: A sheet turned up")


def lose_the_first_answer():
    lost = []

    def handle(route):
        if lost or route.request.method != "POST":
            return route.continue_()
        lost.append(route.fetch())
        return route.abort()

    return handle


def test_a_private_tournament_is_downloaded_with_the_key_and_restored(page, club):
    event = Event(club, name="Små terninger", visibility="private")
    event.play(1, 1, Ana=70, Ben=38)
    open_desk(page, event, "files")
    with page.expect_download() as standings:
        press(page, "CSV Standings")
    assert standings.value.suggested_filename == "små-terninger-standings.csv"
    assert "Ana" in Path(standings.value.path()).read_text()
    with page.expect_download() as archive:
        press(page, "Download the archive")
    text = Path(archive.value.path()).read_text()

    event.play(2, 1, Ana=10, Ben=90)
    follow(page, "All tournaments")
    press(page, "Restore an archive")
    copy = "Make a copy if the tournament is here in another state"
    settle(page, "Restore", {"Archive": upload(text, "archive.json"), copy: True})
    tab(page, "Standings")
    expect(page.get_by_role("rowheader")).to_have_text(["Ana", "Ben"])
    assert event.id not in page.url


def test_a_link_is_drawn_for_the_public_address_or_warns_that_phones_cannot_open_it(page, club):
    event = Event(club)
    open_desk(page, event, "scorekeepers")
    fill_in(page, {"Scorekeeper’s name": "Mia"})
    press(page, "Make a link")
    sees(dialog(page), "Phones cannot open a link to 127.0.0.1.")
    link = dialog(page).get_by_label("Link", exact=True).input_value()
    drawn = segno.make_qr(link, error="m").svg_data_uri(light="#fff")
    expect(dialog(page).get_by_role("img")).to_have_attribute("src", drawn)
    look(page)
    settle(page, "Done")
    look(page)
    press(page, "Revoke Mia")
    settle(page, "Revoke")
    club.with_key(link.partition("=")[2]).get("/v1/me", expect=401)

    app = create_app(Settings("sqlite:///never-opened", public_url="https://dice.example"))
    shell = app.test_client().get("/desk").text
    page.route("**/desk", lambda route: route.fulfill(body=shell, content_type="text/html"))
    page.reload()
    fill_in(page, {"Scorekeeper’s name": "Noor"})
    press(page, "Make a link")
    link = dialog(page).get_by_label("Link", exact=True).input_value()
    assert link.startswith(f"https://dice.example/tournaments/{event.id}/enter#key=")
    expect(page.get_by_text("Phones cannot open")).to_have_count(0)


def test_markup_in_names_and_reasons_stays_text_on_every_screen(page, club):
    markup = '<img src=x onerror="alert(1)"><i>' + "W" * 50
    event = Event(club, name=markup)
    event.post("/rounds/1/seating", {"tables": [event.enter(markup, "Ben")]}, expect=201)
    sheets = {markup: 70, "Ben": 38}
    result = event.post("/results", totals(1, 1, **sheets) | {"ruling": {"reason": markup}}).json
    link = link_to(event, markup)

    def check():
        sees(page.locator(".screen, .enter").last, markup)
        expect(page.locator("main :is(img, i)")).to_have_count(0)
        assert_fits(page)

    page.set_viewport_size(PHONE)
    page.goto(link)
    open_table(page, 1)
    check()
    type_totals(page, sheets | {"Ben": 39})
    press(page, "Save")
    expect(outbox(page)).to_contain_text("Conflict")
    check()
    open_desk(page, event)
    screens = ["players", "rounds/1", "slips/1", "seat/1", "standings", "scorekeepers", "log"]
    for screen in [*screens, f"results/{result['id']}", f"correct/{result['id']}"]:
        page.locator(".screen").evaluate("(screen) => screen.remove()")
        page.goto(f"/desk#/{event.id}/{screen}")
        check()
