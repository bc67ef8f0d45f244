"""An organizer's page and narrowed leaderboards, on a phone."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_fits
from tests.support.events import Event

PHONE = {"width": 360, "height": 740}


def two_years(club):
    """Ben leads 2025 and Ana 2026. Cy wins the only game that he plays."""
    earlier = Event(club, name="Autumn Cup", date="2025-10-01")
    later = Event(club, name="Spring Open", date="2026-03-14")
    for round_ in range(1, 6):
        earlier.play(round_, 1, Ana=40, Ben=90)
        later.play(round_, 1, Ana=70 + round_, Ben=60)
    later.play(6, 1, Cy=99, Ben=0)
    for event in (earlier, later):
        event.post("/close")
    club.post("/v1/series", {"name": "Club Year 2026", "tournament_ids": [later.id]})
    return later


def names(page):
    return page.locator("table.ranking tbody .name")


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def test_a_member_finds_the_best_average_of_a_year(club, new_page):
    page = new_page(viewport=PHONE)
    page.goto(f"/tournaments/{two_years(club).id}")
    link(page, "More from this organizer").click()
    link(page, "Average score").click()
    expect(names(page)).to_have_text(["Ben", "Ana"])
    link(page, "2026").click()
    expect(names(page)).to_have_text(["Ana", "Ben"])
    expect(page.locator("h3")).to_have_text(["Club Year 2026", "Spring Open"])
    expect(page.get_by_role("navigation", name="Pad")).to_have_text("Classic")
    assert_fits(page)
    assert_accessible(page)

    page.get_by_label("A tournament's name").fill("sprnig")
    page.keyboard.press("Enter")
    expect(page.get_by_text("No public tournament in 2026 has")).to_be_visible()
    page.go_back()
    link(page, "The whole leaderboard, with more choices").click()
    page.get_by_label("Minimum games").fill("1")
    page.get_by_label("To", exact=True).fill("2025-12-31")
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_role("alert")).to_contain_text("To: Must not be before the first day")
    page.get_by_label("To", exact=True).fill("2026-12-31")
    page.get_by_role("button", name="Show").click()
    link(page, "Win rate").click()
    page.reload()
    expect(page.locator("td.leading")).to_have_text(["100.0%", "100.0%", "0.0%"])
    assert_fits(page)
    assert_accessible(page)
    file = page.request.get(link(page, "CSV").get_attribute("href")).text()
    assert file.splitlines()[-1] == "3,Ben,0,6"


def test_the_rating_page_leaves_out_provisional_players_where_there_are_others(club, page):
    account_id = two_years(club).get().json["account_id"]
    page.goto(f"/leaderboards/rating?account_id={account_id}")
    expect(names(page)).to_have_count(2)
    assert "provisional=false" in link(page, "CSV").get_attribute("href")
    link(page, "Show them too").click()
    expect(names(page)).to_have_count(3)
    link(page, "Leave them out").click()
    expect(names(page)).to_have_count(2)

    newcomers = Event(club)
    newcomers.play(1, 1, Di=70, Ed=60)
    newcomers.post("/close")
    page.goto(f"/leaderboards/rating?tournament_id={newcomers.id}")
    expect(names(page)).to_have_text(["Di", "Ed"])


def test_an_organizer_with_nothing_public_has_no_page(club, page):
    account_id = Event(club, visibility="private").get().json["account_id"]
    name = club.get("/v1/me").json["account"]["name"]
    for address in (f"/organizers/{account_id}", f"/leaderboards/wins?account_id={account_id}"):
        assert page.goto(address).status == 404
        assert name not in page.content()
