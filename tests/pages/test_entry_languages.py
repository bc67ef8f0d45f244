"""The entry page has no text that a catalog cannot reach, on a phone, online or not."""

import re

from playwright.sync_api import expect

from tests.support.browser import assert_fits
from tests.support.events import Event, Ladder
from tests.support.pseudo_language import PSEUDO, pseudo, untranslated
from tests.support.staff import (
    A_PHONE,
    dialog,
    fill_in,
    link_to,
    mode,
    press,
    reconnect,
    sees,
    sheet,
    wait_until_kept_for_offline,
)

_OWN = ("Spring Open", "Front desk", "Ana", "Ben", "Cleo", "Dag", "Eva", "English")


def shows(page, english):
    """Wait for this text, and check the screen that has it."""
    sees(page, pseudo(english))
    assert untranslated(page, *_OWN) == []
    assert_fits(page)


def choose(page, english):
    """Press the button whose name starts like this."""
    page.get_by_role("button", name=re.compile(f"^{pseudo(english)}")).first.click()


def type_in(page, player, **values):
    fill_in(sheet(page, player), {pseudo(label): text for label, text in values.items()})


def type_an_illegal_table(page):
    for way, advice in {
        "Tap": "Tap what is crossed",
        "Counts": "Type how many crosses",
        "Points": "Type each color’s points",
        "Totals": "Type each player’s total",
        "Numbers": "Type each row’s crossed numbers",
    }.items():
        mode(page, pseudo(way))
        shows(page, advice)
    type_in(page, "Ana", Red="2 4 5 7 12", Penalties=0)
    type_in(page, "Ben", Blue="9", Penalties=4)
    shows(page, "One change would make it legal.")
    guess = pseudo("Perhaps red 12 and its lock are not crossed.")
    sees(page, f"Ana: {guess}")
    expect(sheet(page, "Ana").get_by_text(guess, exact=True)).to_be_visible()


def save_with_a_warning(page):
    type_in(page, "Ana", Red="2 4 5 7", **{"Own total": 11})
    press(page, pseudo("Save"))
    shows(page, "Type the total that the player wrote.")
    type_in(page, "Ben", **{"Own total": -19})
    expect(page.locator(".verdict:not(.stale)")).to_contain_text(pseudo("Legal, with 1 warning."))
    press(page, pseudo("Save"))
    shows(page, "Report a typo")
    expect(page.get_by_role("list", name=pseudo("Sent")).locator(".warn")).to_contain_text("Ana: ")


def save_offline(page):
    wait_until_kept_for_offline(page)
    page.context.set_offline(True)
    # A page that is reloaded from its service worker gets past the emulated outage.
    page.context.route("**/v1/**", lambda route: route.abort())
    choose(page, "Table 2 ")
    mode(page, pseudo("Totals"))
    type_in(page, "Cleo", Total=70)
    type_in(page, "Dag", Total=38)
    shows(page, "Not checked.")
    press(page, pseudo("Save"))
    shows(page, "1 result is waiting on this device.")


def enter_a_ladders_game(page, ladder):
    ladder.enter("Ana")
    page.goto(link_to(ladder))
    shows(page, "Next game")
    choose(page, "Enter a game")
    page.get_by_role("combobox", name=pseudo("Player 1")).fill("Ana")
    page.get_by_role("combobox", name=pseudo("Player 2")).fill("Eva")
    shows(page, "as a new player")
    page.get_by_role("option").click()
    type_in(page, pseudo("Sheet 1"), Total=70)
    type_in(page, pseudo("Sheet 2"), Total=83)
    shows(page, "Legal.")
    press(page, pseudo("Save"))
    shows(page, "Report a typo")


def test_the_entry_page_has_no_english_but_names(new_page, club):
    event = Event(club, name="Spring Open")
    ids = event.enter("Ana", "Ben", "Cleo", "Dag")
    event.post("/rounds/1/seating", {"tables": [ids[:2], ids[2:]]})
    page = new_page(locale=PSEUDO, **A_PHONE)
    page.goto(link_to(event))
    shows(page, "0 of 2 tables in")
    choose(page, "Table 1 ")
    choose(page, "Move")
    shows(page, "Everything that you typed goes along.")
    press(dialog(page), pseudo("Cancel"))
    type_an_illegal_table(page)
    save_with_a_warning(page)
    save_offline(page)
    # Before the reload, during which a request can slip past the emulated outage.
    event.play(1, 2, Cleo=70, Dag=83)
    page.reload()
    shows(page, "1 result is waiting on this device.")

    page.context.unroute("**/v1/**")
    page.context.set_offline(False)
    reconnect(page)
    shows(page, "This table has a different result.")
    choose(page, "Leave it to the organizer")
    shows(page, "The versions differ in")

    enter_a_ladders_game(page, Ladder(club, name="Spring Open", table_size=2))
