"""Pages and scripts speak the reader's language. The pseudo-language stands in for a real one."""

import re
from pathlib import Path

import pytest
from jinja2 import nodes
from playwright.sync_api import expect

from qwixx import languages, limits
from qwixx.tournaments.results.result_views import WITHHELD
from tests.support import apps, page_tour
from tests.support.browser import BROWSER, PHONE
from tests.support.events import Event, totals
from tests.support.pseudo_language import (
    IN_PSEUDO,
    PSEUDO,
    english_among,
    english_in,
    pseudo,
    untranslated,
)
from tests.support.staff import (
    enter,
    follow,
    link_to,
    look,
    open_table,
    sees,
    type_totals,
    wait_until_kept_for_offline,
)

POLISH = """self.qwixxCatalog = {
  plural: (n) => Number(n == 1 ? 0 : n % 10 >= 2 && n % 10 <= 4 ? 1 : 2),
  messages: { "%(num)s table": ["%(num)s stół", "%(num)s stoły", "%(num)s stołów"] },
}"""


def test_the_front_page_and_an_error_have_no_english_but_names(new_page, club):
    event = Event(club, name="Spring Open")
    event.play(1, 1, Ana=70, Ben=38)
    page = new_page(locale=f"{PSEUDO}-GR", viewport=PHONE)
    page.goto("/")
    typed = page.locator("bdi").all_text_contents()
    assert "Spring Open" in untranslated(page)
    assert untranslated(page, *typed) == []
    look(page)
    page.goto("/nowhere")
    assert untranslated(page) == []
    page.evaluate("document.querySelector('h1').title = 'Left out'")
    assert untranslated(page) == ["Left out"]


def fetch(client, address, status=200):
    return client.get(
        address, headers=BROWSER | IN_PSEUDO, follow_redirects=True, expect=status
    ).text


@pytest.mark.parametrize("backend", ["sqlite"], indirect=True)
def test_no_public_page_has_english_in_any_state(app, public, sign_up, new_page):
    """The browsers' server holds other tests' names, and is never empty, so `app` draws these."""
    routes, english, last_by_route = app.url_map.bind("localhost"), {}, {}
    for scene in page_tour.SCENES:
        apps.empty(app.extensions["database"])
        for stop in scene(sign_up("Dice Club"), sign_up("Admin", "admin")):
            address, status = (stop, 200) if isinstance(stop, str) else stop
            markup = fetch(public, address, status)
            english |= dict.fromkeys(english_in(markup, *page_tour.TYPED), address)
            if status == 200:
                last_by_route[routes.match(address.partition("?")[0])[0]] = markup
    assert english == {}

    # The staff's pages have a blueprint within this one, and tests of their own.
    pages = {name for name in app.view_functions if re.fullmatch(r"pages\.\w+", name)}
    assert last_by_route.keys() == pages
    page = new_page(java_script_enabled=False)
    for markup in set(last_by_route.values()):
        page.set_content(markup)
        assert untranslated(page, *page_tour.TYPED) == []


@pytest.mark.parametrize("backend", ["sqlite"], indirect=True)
def test_a_page_that_cannot_be_given_says_so_in_the_language(
    organizer, public, referee, monkeypatch
):
    event = Event(organizer)
    event.play(1, 1, Ana=70, Ben=38)
    account = event.get().json["account_id"]
    monkeypatch.setattr(limits, "SCOPE_PLAYER_DAYS", 1)
    for markup in (
        fetch(referee, "/players", 503),
        fetch(public, f"/organizers/{account}"),
        fetch(public, f"/leaderboards/wins?account_id={account}", 422),
    ):
        assert english_in(markup, *page_tour.TYPED) == []


def test_no_template_or_stylesheet_has_a_bare_word_even_where_no_test_leads(referee):
    jinja, english = referee.app.jinja_env, {}
    for name in jinja.list_templates():
        tree = jinja.parse(jinja.loader.get_source(jinja, name)[0])
        markup = " ".join(each.data for each in tree.find_all(nodes.TemplateData))
        # Leave out the addresses that macros write.
        english |= dict.fromkeys(
            english_in(markup, "/tournaments/", "games/", "rounds/", "#table-"), name
        )
    for sheet in Path(referee.app.static_folder).glob("*.css"):
        contents = re.findall(r'content: *"([^"]*)"', sheet.read_text(encoding="utf-8"))
        english |= dict.fromkeys(english_among(contents), sheet.name)
    assert english == {}


def test_the_standings_give_reasons_in_the_language_and_a_download_stays_english(organizer, public):
    event = Event(organizer)
    event.post("/entrants", {"name": "Ana", "public_name": "A"})
    event.post("/results", totals(1, 1, Ana=50, Ben=50) | {"ruling": {"reason": "Agreed"}})
    row = public.get(f"{event.url}/standings", headers=IN_PSEUDO).json["items"][0]
    assert row["reason"] == pseudo("Level on everything, so the place is shared")
    (result,) = public.get(f"{event.url}/results", headers=IN_PSEUDO).json["items"]
    assert result["ruling"] == {"reason": pseudo(WITHHELD)}
    assert WITHHELD in public.get(f"{event.url}/results.csv", headers=IN_PSEUDO).text


def test_a_template_escapes_values_and_keeps_nothing_of_its_first_language(referee):
    source = """{{ _("Error %(status)s", status=name) }} {{ 1000|figure }}"""
    with referee.app.test_request_context():
        template = referee.app.jinja_env.from_string(source)
        assert template.render(name="<b>") == "Error &lt;b&gt; 1,000"
        with languages.speaking(referee.app.extensions["languages"][PSEUDO]):
            assert template.render(name="<b>") == pseudo("Error") + " &lt;b&gt; 1.000"


def test_scripts_get_their_own_messages_and_build_sentences_of_nodes(page, server):
    script = server.http.get(f"/static/@0/messages/{PSEUDO}.js").text
    assert pseudo("The server cannot be reached.") in script
    assert "Skip to the content" not in script
    page.add_init_script(POLISH)
    page.goto("/check")
    written = page.evaluate("""async () => {
      const { gettext, ngettext, listed, ordinal } = await import("/static/js/languages.js");
      const { h } = await import("/static/js/dom.js");
      const values = { who: listed([h("b", "Ana"), "<i>%(x)s"]), n: 2, a: (text) => h("a", text) };
      return [
        ...[1, 2, 5].map((count) => ngettext("%(num)s table", "%(num)s tables", count)),
        h("p", gettext("%(who)s: <a>round %(n)s</a>, 5%%", values)).innerHTML,
        [1, 12, 23].map(ordinal).join(),
      ];
    }""")
    sentence = '<b class="">Ana</b> and &lt;i&gt;%(x)s: <a class="">round 2</a>, 5%'
    assert written == ["1 stół", "2 stoły", "5 stołów", sentence, "1st,12th,23rd"]


def test_a_form_keeps_the_language_of_its_address(page):
    page.goto("/players?lang=de")
    page.get_by_role("searchbox").fill("Ana")
    page.get_by_role("button", name="Suchen").click()
    page.wait_for_url("**q=Ana*")
    expect(page.locator("html")).to_have_attribute("lang", "de")


def test_the_wall_keeps_its_language_to_itself(page, club):
    event = Event(club)
    event.enter("Ana", "Ben")
    event.seat(1)
    wall = f"/tournaments/{event.id}/projector"
    page.clock.install()
    page.goto(f"{wall}?lang={PSEUDO}")
    with page.expect_response("**/projector?*") as refresh:
        page.clock.run_for(5000)
    assert refresh.value.headers["content-language"] == PSEUDO
    page.locator("footer a[href*='show=seating']").click()
    page.wait_for_url("**show=seating**")
    expect(page.locator("html")).to_have_attribute("lang", PSEUDO)
    page.goto(wall)
    expect(page.locator("html")).to_have_attribute("lang", "en")
    assert f'<html lang="{PSEUDO}">' in club.get(wall, headers=IN_PSEUDO).text


def test_the_wall_has_no_english_after_a_refresh_or_a_lost_connection(page, club):
    event = Event(club)
    event.enter("Ana", "Ben", "C", "D")
    page.clock.install()
    page.goto(f"/tournaments/{event.id}/projector?lang={PSEUDO}")

    def after_a_refresh_it_says(english):
        page.clock.run_for(5000)
        expect(page.locator(".wall")).to_contain_text(pseudo(english))
        assert untranslated(page, *page_tour.TYPED) == []

    event.play(1, 1, Ana=70, Ben=38)
    event.seat(2)
    after_a_refresh_it_says("Find your table")
    page.get_by_role("button", name=pseudo("Pause")).click()
    page.context.set_offline(True)
    after_a_refresh_it_says("No connection.")
    page.context.set_offline(False)
    event.patch("", {"visibility": "private"})
    after_a_refresh_it_says("This tournament is not public")


def test_the_entry_page_changes_language_with_nothing_lost_and_keeps_it_offline(page, club):
    event = Event(club)
    ids = event.enter("Ana", "Ben", "Cleo", "Dag")
    event.post("/rounds/1/seating", {"tables": [ids[:2], ids[2:]]})
    page.goto(link_to(event))
    sees(page, "0 of 2 tables in")
    page.context.route("**/results", lambda route: route.abort())
    enter(page, 1, Ana=70, Ben=38)
    open_table(page, 2)
    type_totals(page, {"Cleo": 51})
    follow(page, "Ελληνικά")
    expect(page.locator("html")).to_have_attribute("lang", PSEUDO)
    wait_until_kept_for_offline(page)

    page.context.set_offline(True)
    follow(page, "English")
    sees(page, pseudo("The language can be changed once the server can be reached again."))
    page.reload()
    sees(page, pseudo("The server cannot be reached."))
    assert "51" in page.locator("input").evaluate_all("(all) => all.map(({ value }) => value)")

    page.context.unroute("**/results")
    with page.expect_response("**/results") as posted:
        page.context.set_offline(False)
    assert posted.value.request.headers["accept-language"] == PSEUDO
    assert event.standings("total_score")[0] == ("Ana", 70)
