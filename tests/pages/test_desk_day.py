"""One small tournament on a new laptop, from its first start to the end, by the pages alone."""

import re

from playwright.sync_api import expect

from tests.support.events import ANA, BEN
from tests.support.server import Server, eventually
from tests.support.staff import (
    A_PHONE,
    answer,
    dialog,
    fill_in,
    follow,
    keys,
    look,
    mode,
    open_table,
    outbox,
    press,
    reconnect,
    save_without_own_totals,
    sees,
    sent,
    settle,
    sheet,
    tab,
    tap,
    type_totals,
    upload,
)

FIELD = ["Ana", "Ben", "Chloé", "Dag", "Eva", "Finn"]
ROUND_TWO = """round,table,player,total
2,1,Ana,60
2,1,Chloé,50
2,2,Ben,57
2,2,Eva,20
2,3,Dag,40
2,3,Finn,30
"""


def test_a_tournament_runs_from_creation_to_final_standings_by_the_pages_alone(new_page):
    with Server(QWIXX_LOG_LEVEL="info") as laptop:
        desk, phone, keyboard = pages = [new_page(), new_page(**A_PHONE), new_page()]
        addresses = []
        for page in pages:
            page.context.on("request", lambda request: addresses.append(request.url))
        sign_in = re.search(r"http\S+/desk#token=\S+", laptop.output)[0]

        create_and_seat(desk, sign_in)
        links = [make_link(desk, name) for name in ("Mia", "Noor")]
        phone.goto(links[0])
        keyboard.goto(links[1])
        enter_during_an_outage(phone, laptop)
        enter_by_keyboard_and_disagree(keyboard)
        settle_the_dispute(desk)
        rule_on_the_last_table(desk)
        import_round_two(desk)
        cut_after_a_roll_off(desk)
        play_the_final(phone)
        correct_round_one(desk)
        close(desk)

        secrets = [link.partition("=")[2] for link in (sign_in, *links)]
        secrets.append(desk.evaluate("JSON.parse(localStorage['qwixx/keys/desk'])"))
        seen = "\n".join([*addresses, *(page.url for page in pages)])
        log = laptop.output.replace(sign_in, "", 1)
        assert "/v1/sign-ins" in seen
        assert "/v1/sign-ins" in log
        assert [secret for secret in secrets if secret in seen or secret in log] == []


def create_and_seat(desk, sign_in):
    desk.goto(sign_in)
    sees(desk, "You have no tournament yet")
    look(desk)
    press(desk, "New tournament")
    look(desk)
    settle(desk, "Create", {"Name": "Spring Open", "Rounds": 2, "Table size": "2"})
    sees(desk, "Nobody is entered yet")
    look(desk)
    press(desk, "Paste a list")
    answer(desk, "Preview", {"Names": "\n".join(FIELD)})
    sees(desk, "This adds 6 players")
    settle(desk, "Import")
    follow(desk, "Go to round 1")
    press(desk, "Seat round 1")
    settle(desk, "Seat", {"Method": "By hand"})
    fill_in(desk, {f"{name} #{seat + 1}": seat // 2 + 1 for seat, name in enumerate(FIELD)})
    look(desk)
    press(desk, "Seat")
    sees(desk, "3 missing")


def make_link(desk, name):
    tab(desk, "Scorekeepers")
    fill_in(desk, {"Scorekeeper’s name": name})
    press(desk, "Make a link")
    expect(desk.get_by_role("img", name="The link as a QR code")).to_be_visible()
    link = dialog(desk).get_by_label("Link", exact=True).input_value()
    settle(desk, "Done")
    return link


def enter_during_an_outage(phone, laptop):
    sees(phone, "0 of 3 tables in")
    look(phone)
    eventually(lambda: phone.evaluate("caches.match(location.pathname).then(Boolean)"))
    laptop.kill()
    open_table(phone, 1)
    tap(phone, "Ana", ANA)
    phone.reload()
    tap(phone, "Ben", BEN)
    sees(phone, "Not checked.")
    save_without_own_totals(phone)
    open_table(phone, 2)
    type_totals(phone, {"Chloé": 54, "Dag": 41})
    press(phone, "Save")
    expect(outbox(phone)).to_have_count(2)
    phone.reload()
    sees(phone, "2 results are waiting on this device")
    look(phone)

    laptop.start()
    lost = []

    def lose_the_answer(route):
        lost.append(route.fetch().status)
        route.abort()

    phone.context.route("**/results", lose_the_answer, times=1)
    reconnect(phone)
    expect(sent(phone)).to_have_count(2)
    expect(sent(phone).last).to_contain_text("Ana 70 · Ben 38")
    expect(outbox(phone)).to_have_count(0)
    assert lost == [201]


def enter_by_keyboard_and_disagree(page):
    page.reload()
    expect(page.get_by_label("Table number")).to_be_focused()
    keys(page, 1)
    expect(page.get_by_role("radio", name="Points")).to_be_checked()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("ArrowLeft")
    keys(page, "", 4, 3, 8, 7, 2, 70)
    keys(page, 7, 3, 3, 2, 1, 38)
    sees(page, "Legal.")
    look(page)
    page.keyboard.press("Enter")
    expect(sent(page)).to_contain_text("Confirmed")

    keys(page, 2)
    page.keyboard.press("Shift+Tab")
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    keys(page, "", 45, 41, "")
    expect(outbox(page)).to_contain_text("Conflict")
    expect(outbox(page).locator("mark")).to_have_text(["54", "45"])
    look(page)
    press(page, "Leave it to the organizer Round 1, table 2")


def settle_the_dispute(desk):
    tab(desk, "Rounds")
    sees(desk, "1 disputed")
    look(desk)
    follow(desk, "Settle it")
    expect(desk.locator("mark")).to_have_text(["54", "45"])
    look(desk)
    press(desk, "Use the second")
    settle(desk, "Settle", {"Reason": "The paper says 45"})
    sees(desk, "Chloé 45 · Dag 41")
    follow(desk, "Back to the round")


def rule_on_the_last_table(desk):
    follow(desk, "Enter table 3")
    mode(desk, "Numbers")
    fill_in(sheet(desk, "Eva"), {"Red": "2 3 12", "Blue": "12, 11"})
    fill_in(sheet(desk, "Finn"), {"Green": "12 11 10 9 8 2"})
    press(desk, "Save")
    sees(desk, "Against the rules.")
    expect(sheet(desk, "Eva").get_by_label("Red")).to_be_focused()
    look(desk)
    fill_in(desk, {"Ruling": "Nobody objected to the lock"})
    save_without_own_totals(desk)
    follow(desk, "Open table 3")
    sees(desk, "Ruling: Nobody objected to the lock")
    look(desk)


def import_round_two(desk):
    tab(desk, "Files")
    look(desk)
    press(desk, "Import a file")
    answer(desk, "Preview", {"File": upload(ROUND_TWO.replace("60", "sixty"))})
    expect(dialog(desk).get_by_role("alert")).to_contain_text(
        "Nothing was imported.Row 2, column D"
    )
    answer(desk, "Preview", {"File": upload(ROUND_TWO)})
    sees(desk, "This adds 3 tables")
    look(desk)
    settle(desk, "Import")


def cut_after_a_roll_off(desk):
    # Ben and Chloé both have 95, and with no tie-break nothing parts them.
    tab(desk, "Settings")
    fill_in(desk, {"Use my own tie-breaks": True})
    look(desk)
    press(desk, "Save the settings")
    sees(desk, "Players are ranked by total score.")
    follow(desk, "Cut to a final")
    press(desk, "Make a cut")
    answer(desk, "Cut", {"Score pad": "Another pad (totals only)"})
    sees(dialog(desk), "Ben, Chloé are level on everything")
    look(desk)
    settle(desk, "Record", {"Winner": "Chloé #3", "Place 2": "Ben #2"})
    expect(desk.get_by_role("list", name="Tables")).to_contain_text("AnaChloé")


def play_the_final(phone):
    follow(phone, "Round 3")
    sees(phone, "0 of 1 table in")
    open_table(phone, 1)
    fill_in(sheet(phone, "Ana"), {"Total": 301})
    fill_in(sheet(phone, "Chloé"), {"Total": 340})
    sees(phone, "checks nothing")
    press(phone, "Save")
    expect(sent(phone).first).to_contain_text("Ana 301 · Chloé 340")


def correct_round_one(desk):
    follow(desk, "Round 1")
    follow(desk, "Open table 1")
    follow(desk, "Correct")
    fill_in(sheet(desk, "Ben"), {"Blue": "10 7 5"})
    fill_in(desk, {"Reason for the correction": "Blue 5 was overlooked"})
    press(desk, "Save the correction")
    sees(dialog(desk), "Would now be in: Ben. Would now be out: Chloé.")
    follow(desk, "See the cut")
    sees(desk, "Top 2, from round 3")
    sees(desk, "Roll-off: Chloé, then Ben")
    look(desk)


def close(desk):
    follow(desk, "Close the tournament")
    press(desk, "Close the tournament")
    settle(desk, "Close it")
    ranking = desk.get_by_role("group", name="Standings", exact=True).get_by_role("rowheader")
    expect(ranking).to_have_text(["Chloé", "Ana", "Ben", "Dag", "Finn", "Eva"])
    look(desk)
    tab(desk, "Log")
    expect(desk.get_by_text("Entered round 1, table 1.")).to_have_count(1)
    sees(desk, "Recorded a roll-off: Chloé, then Ben.")
    look(desk)
