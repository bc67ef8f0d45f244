"""Using the desk and the entry page as a person would, in few words."""

import re

from playwright.sync_api import expect

from tests.support import browser
from tests.support.browser import PHONE
from tests.support.server import eventually

A_PHONE = {"viewport": PHONE, "has_touch": True, "is_mobile": True}
_IS_KEPT = """async () => {
  const kept = await (await caches.open(location.origin + location.pathname)).keys();
  return kept.some(({ url }) => url.includes("/messages/"));
}"""


def look(page):
    """The screen as it stands is accessible, and fits a phone."""
    browser.assert_accessible(page)
    size = page.viewport_size
    page.set_viewport_size(PHONE)
    browser.assert_fits(page)
    page.set_viewport_size(size)


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def follow(within, name):
    within.get_by_role("link", name=name, exact=True).click()


def sees(within, text):
    expect(within.get_by_text(text).first).to_be_visible()


def fill_in(within, values):
    for label, value in values.items():
        control = within.get_by_label(label, exact=True)
        if isinstance(value, bool):
            control.set_checked(value)
        elif isinstance(value, dict):
            control.set_input_files(value)
        elif control.evaluate("(control) => control.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(str(value))


def dialog(page):
    return page.get_by_role("dialog").last


def answer(page, submit, values=None):
    """Fill in the topmost dialog and submit it."""
    expect(dialog(page).get_by_role("button", name=submit, exact=True)).to_be_visible()
    fill_in(dialog(page), values or {})
    press(dialog(page), submit)


def settle(page, submit, values=None):
    """Answer the dialog, which works."""
    answer(page, submit, values)
    expect(page.get_by_role("dialog")).to_have_count(0)


def upload(text, name="file.csv"):
    return {"name": name, "mimeType": "text/csv", "buffer": text.encode()}


def tab(page, name):
    tabs = page.get_by_role("navigation", name="Tournament", exact=True)
    follow(tabs, name)
    expect(tabs.locator("[aria-current]")).to_have_text(name)


def open_desk(page, event, screen=""):
    page.goto(f"/desk#/{event.id}/{screen}".removesuffix("/"))
    fill_in(page, {"Key or link": event.organizer.key})
    press(page, "Sign in")
    sees(page, "All tournaments")


def link_to(event, name="Front desk"):
    secret = event.post("/keys", {"name": name}).json["secret"]
    return f"/tournaments/{event.id}/enter#key={secret}"


def card(page, table):
    return page.get_by_role("button", name=re.compile(f"^Table {table} "))


def open_table(page, number):
    card(page, number).click()
    expect(page.get_by_role("heading", name=f"table {number}", level=2)).to_be_visible()


def sheet(page, player):
    return page.get_by_role("group", name=player, exact=True)


def mode(page, name):
    page.get_by_role("radio", name=name).check()


def type_totals(page, totals):
    mode(page, "Totals")
    for player, total in totals.items():
        sheet(page, player).get_by_label("Total", exact=True).fill(str(total))


def enter(page, table, **totals):
    open_table(page, table)
    type_totals(page, totals)
    press(page, "Save")


def save_without_own_totals(page):
    fill_in(page, {"Save without own totals": True})
    press(page, "Save")


def type_numbers(page, paper):
    rows = {row.capitalize(): " ".join(map(str, each)) for row, each in paper["rows"].items()}
    fill_in(sheet(page, paper["player"]), rows | {"Penalties": paper["penalties"]})


def tap(page, player, paper):
    """Copy a paper sheet's crosses and penalties."""
    for row, numbers in paper["rows"].items():
        for number in numbers:
            press(sheet(page, player), f"{row.capitalize().replace('_', '-')} {number}")
    if paper.get("penalties"):
        press(sheet(page, player), f"Penalty {paper['penalties']}")


def keys(page, *fields):
    """Type each of these and Enter, with no mouse and no pause."""
    for text in fields:
        page.keyboard.type(str(text))
        page.keyboard.press("Enter")


def outbox(page):
    return page.get_by_role("list", name="Outbox").get_by_role("listitem")


def sent(page):
    return page.get_by_role("list", name="Sent").get_by_role("listitem")


def wait_until_kept_for_offline(page):
    eventually(lambda: page.evaluate(_IS_KEPT))


def reconnect(page):
    """Spares a test the wait for the next retry, as the browser's own event would."""
    page.evaluate("dispatchEvent(new Event('online'))")
