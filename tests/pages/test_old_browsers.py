"""Chromium stands in for older browsers, with what they lack taken away."""

from playwright.sync_api import expect

from tests.support.events import Event
from tests.support.staff import A_PHONE, link_to, open_table, press, sees, sent, type_totals

TOO_OLD = "This browser is too old for this page."
SAFARI_15_4 = """
    delete AbortSignal.timeout;
    delete AbortSignal.any;
    delete HTMLFormElement.prototype.requestSubmit;
    delete Object.groupBy;
    delete Map.groupBy;
    for (const name of ["toSorted", "toReversed", "toSpliced"]) delete Array.prototype[name];
"""


def test_a_table_is_entered_with_only_what_safari_15_4_has(new_page, club):
    event = Event(club)
    event.post("/rounds/1/seating", {"tables": [event.enter("Ana", "Ben")]})
    page = new_page(**A_PHONE)
    page.add_init_script(SAFARI_15_4)
    page.goto(link_to(event))
    open_table(page, 1)
    type_totals(page, {"Ana": 70, "Ben": 38})
    press(page, "Save")
    expect(sent(page)).to_have_count(1)
    assert event.standings("total_score") == [("Ana", 70), ("Ben", 38)]
    expect(page.get_by_text(TOO_OLD)).to_be_hidden()


def test_an_older_browser_is_told_so(page):
    page.add_init_script("delete window.HTMLDialogElement")
    for address in ("/desk", "/tournaments/t_0123456789abcdef0123/enter", "/check"):
        page.goto(address)
        sees(page, TOO_OLD)
