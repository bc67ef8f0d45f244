"""A table can be entered in Firefox and in WebKit. scripts/check-browsers runs this."""

import pytest

from tests.support.browser import _app_on_the_servers_database, club, server  # noqa: F401
from tests.support.events import ANA, BEN, Event
from tests.support.server import eventually
from tests.support.staff import link_to
from tests.support.webdriver import firefox, webkit


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_scorekeeper_taps_in_a_table(start, server, club, tmp_path):  # noqa: F811
    event = Event(club)
    event.post("/rounds/1/seating", {"tables": [event.enter("Ana", "Ben")]})
    with start(tmp_path) as browser:
        browser.open(server.url + link_to(event))
        browser.click("//button[.//b='Table 1']")
        browser.click("//label[.='Tap']/input")
        for paper, total in ((ANA, 70), (BEN, 38)):
            sheet = f"//*[@aria-label='{paper['player']}']"
            for row, numbers in paper["rows"].items():
                for number in numbers:
                    browser.click(f"{sheet}//button[@aria-label='{row.title()} {number}']")
            browser.click(f"{sheet}//button[@aria-label='Penalty {paper['penalties']}']")
            browser.type(f"{sheet}//input[@data-part='claimed']", str(total))
        browser.find("//strong[.='Legal.']")
        browser.click("//button[.='Save']")
        (result,) = eventually(lambda: event.items("/results"))
        browser.find("//*[@aria-label='Sent']/li")
        browser.find("//*[@id='old-browser'][@hidden]")
        print(f"\nEntered a table in {browser.name}.")
    assert [score["total"] for score in result["scores"]] == [70, 38]
    assert [sheet["claimed"]["total"] for sheet in result["sheets"]] == [70, 38]
