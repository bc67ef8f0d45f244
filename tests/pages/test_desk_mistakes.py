"""An organizer's ordinary mistakes store nothing wrong, and the desk says what to do next."""

import pytest
from playwright.sync_api import expect

from qwixx.config import Settings
from qwixx.web.app import create_app
from tests.support.events import ANA, BEN, Event, totals
from tests.support.staff import (
    A_PHONE,
    answer,
    dialog,
    fill_in,
    follow,
    open_desk,
    press,
    reconnect,
    sees,
    settle,
    sheet,
    tab,
    type_totals,
    upload,
)

REASON = "Reason for the correction"


@pytest.fixture
def page(new_page):
    return new_page(**A_PHONE)


def total_of(page, seat):
    return sheet(page, f"Sheet {seat}").get_by_label("Total", exact=True)


def stored_totals(event):
    return [[score["total"] for score in result["scores"]] for result in event.items("/results")]


def entered(event, *fields):
    return [tuple(entrant[field] for field in fields) for entrant in event.items("/entrants")]


def test_an_abandoned_correction_is_saved_only_if_it_is_brought_back(page, club):
    event = Event(club)
    result = event.play(1, 1, Ana=70, Ben=38)
    open_desk(page, event, f"results/{result['id']}")
    follow(page, "Correct")
    total_of(page, 1).fill("17")
    page.go_back()
    follow(page, "Correct")
    sees(page, "You left a correction of this result unsaved.")
    expect(total_of(page, 1)).to_have_value("70")
    total_of(page, 2).fill("39")
    fill_in(page, {REASON: " "})
    press(page, "Save the correction")
    sees(page, f"{REASON}: Must not be blank.")
    fill_in(page, {REASON: "Ben has 39"})
    press(page, "Save the correction")
    sees(page, "Version 2")
    assert stored_totals(event) == [[70, 39]]

    follow(page, "Correct")
    total_of(page, 1).fill("71")
    page.reload()
    press(page, "Bring it back")
    sees(page, "This form has your unsaved changes.")
    fill_in(page, {REASON: "Ana has 71"})
    press(page, "Save the correction")
    sees(page, "Version 3")
    assert stored_totals(event) == [[71, 39]]


def test_players_are_added_pasted_and_changed_whole_or_not_at_all(page, club):
    event = Event(club, rounds=3)
    open_desk(page, event, "players")
    fill_in(page, {"Name": "Ana Berg", "Public name": "Ana B.", "First round": 2})
    press(page, "Add")
    sees(page, "Ana Berg #1 is entered.")
    expect(page.get_by_label("Public name")).to_have_value("")

    press(page, "Paste a list")
    pasted = "Ben Dahl = Ben D.\n\nCleo\nBen Dahl = Big Ben"
    answer(page, "Preview", {"Names": pasted, "First round": 3})
    sees(dialog(page), "Different people of the same name?")
    sees(dialog(page), 'Line 4: "Ben Dahl" is listed twice.')
    press(dialog(page), "Cancel")
    expect(dialog(page).get_by_label("Names")).to_have_value(pasted)
    for choice in ("Cancel", "Import"):
        answer(page, "Preview")
        answer(page, "Add them as namesakes")
        sees(dialog(page), "In public: Big Ben")
        answer(page, choice)
    expect(page.get_by_role("dialog")).to_have_count(0)
    field = [("Ana Berg", 1, 2), ("Ben Dahl", 2, 3), ("Cleo", 3, 3), ("Ben Dahl", 4, 3)]
    assert entered(event, "name", "number", "first_round") == field
    in_public = page.request.get(f"{event.url}/entrants").json()["items"]
    assert [each["name"] for each in in_public] == ["Ana B.", "Ben D.", "Cleo", "Big Ben"]

    press(page, "Change Cleo #3")
    answer(page, "Save", {"Name": "Chloé", "Number": 1})
    sees(dialog(page), "Another entrant has the number 1.")
    assert entered(event, "name", "number", "first_round") == field
    settle(page, "Save", {"Number": 9})
    assert entered(event, "name", "number")[-1] == ("Chloé", 9)


def test_refusals_are_in_the_words_of_the_screen(page, club):
    event = Event(club, rounds=2)
    event.enter("Ana", "Ben", "Cleo")
    open_desk(page, event, "seat/1")
    fill_in(page, {"Ana #1": 1, "Ben #2": 1, "Cleo #3": 2})
    press(page, "Seat")
    sees(page, "Table 2: Must have from 2 to 5 players, not 1.")

    result = event.play(1, 1, Ana=70, Ben=38, Cleo=20)
    tab(page, "Final")
    press(page, "Make a cut")
    answer(page, "Cut")
    sees(dialog(page), "cut after an earlier round, or give a reason to cut without them.")

    page.goto(f"/desk#/{event.id}/results/{result['id']}")
    press(page, "Void")
    answer(page, "Void", {"Reason": "  "})
    sees(dialog(page), "Reason: Must not be blank.")

    page.goto(f"/desk#/{event.id}/files")
    press(page, "Import a file")
    answer(page, "Preview", {"File": upload("Who,A,B,C\nAna,1,2,3\n")})
    sees(dialog(page), "must be uploaded as an entrant list.")

    page.goto("/desk#/")
    press(page, "Restore an archive")
    workbook = upload("", "results.xlsx") | {"buffer": event.get("/results.xlsx").data}
    for file in (workbook, upload('{"plays": []}', "plays.json")):
        answer(page, "Restore", {"Archive": file})
        sees(dialog(page), "To use a spreadsheet, create a tournament and import it under Files.")


def test_an_unseated_round_shows_names_what_is_disputed_and_what_was_checked(page, club):
    event = Event(club)
    event.play(1, 1, Ana=70, Ben=38)
    event.scorekeeper().post(f"{event.url}/results", totals(1, 1, Ana=71, Ben=38), expect=409)
    sheets = [ANA | {"player": "Cleo", "claimed": {"total": 70}}]
    sheets.append(BEN | {"player": "Dag", "claimed": {"total": 38}})
    event.post("/results", {"round": 1, "table": 2, "sheets": sheets}, expect=201)
    open_desk(page, event, "rounds/1")
    sees(page, "1 without own totals")
    checks = page.get_by_role("list", name="Tables").get_by_text("Own totals")
    expect(checks).to_have_text(["Own totals not checked", "Own totals checked"])
    expect(page.get_by_role("list", name="Tables")).to_contain_text("Ana70Ben38")
    sees(page, "The versions differ. Ana, total: 70 or 71.")
    follow(page, "Enter another table")
    type_totals(page, {"Sheet 1": 50})
    fill_in(page, {"Table": ""})
    page.reload()
    sees(page, "This is what you typed earlier. It is not saved yet.")
    expect(page.get_by_role("heading", level=2)).to_have_text("A table of round 1")


def test_a_late_result_that_overturns_the_cut_warns_whoever_typed_it(page, club):
    event = Event(club, rounds=1, table_size=2)
    ids = event.enter("Ana", "Ben", "Cleo", "Dag", "Eva", "Finn")
    event.post("/rounds/1/seating", {"tables": [ids[:2], ids[2:4], ids[4:]]})
    event.play(1, 1, Ana=70, Ben=38)
    event.post("/cuts", {"size": 2, "override": {"reason": "No time"}})
    open_desk(page, event, "players")
    event.scorekeeper().post(f"{event.url}/results", totals(1, 2, Cleo=60, Dag=20), expect=201)
    reconnect(page)
    sees(page, "Would now be in: Cleo. Would now be out: Ben.")

    page.goto(f"/desk#/{event.id}/enter/1/3")
    type_totals(page, {"Eva": 90, "Finn": 10})
    press(page, "Save")
    sees(dialog(page), "Would now be in: Eva. Would now be out: Ben.")
    follow(dialog(page), "See the cut")
    sees(page, "Top 2, from round 2")


def test_the_sign_in_screen_names_the_command_that_scripts_run_installs(page, server, monkeypatch):
    monkeypatch.setattr("sys.prefix", "/home/mia/qwixx/.venv")
    settings = Settings.from_environment({"QWIXX_DATA_DIR": str(server.folder)}, demo=True)
    shell = create_app(settings).test_client().get("/desk").text
    assert "/home/mia" not in shell
    page.route("**/desk", lambda route: route.fulfill(body=shell, content_type="text/html"))
    page.goto("/desk")
    command = f".venv/bin/qwixx keys link --demo --url {server.url}"
    expect(page.locator("code")).to_have_text(command)
