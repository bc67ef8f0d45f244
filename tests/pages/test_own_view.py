"""Players find themselves on a tournament's page."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.events import Event


@pytest.fixture
def event(organizer):
    return Event(organizer, table_size=2)


@pytest.fixture
def find(event, read):
    return lambda name: read(f"/tournaments/{event.id}?name={name}")


def seat(event, round_, *tables):
    ids = event.ids()
    event.seat(round_, method="manual", tables=[[ids[name] for name in each] for each in tables])


def test_a_player_is_told_their_table_their_rank_and_their_results(event, find):
    event.enter("Jérôme Petit", "Ben", "Cy", "Di")
    assert "No table has been given to you yet." in find("jerome")
    seat(event, 1, ["Ben", "Cy"], ["Jérôme Petit", "Di"])
    assert "Round 1: table 2. You play with Di" in find("petit j")
    event.play(1, 2, **{"Jérôme Petit": 40, "Di": 50})
    assert "Round 1: your result is in. You are 2nd. Round 1, table 2 2nd 40" in find("jerome")
    seat(event, 2, ["Jérôme Petit", "Ben"], ["Cy", "Di"])
    assert "Round 2: table 1. You are 2nd." in find("jerome")
    assert "Round 1: table 1. You play" in find("ben")
    event.play(1, 1, Ben=40, Cy=50)
    event.post("/close")
    assert "Ben You finished joint 3rd." in find("ben")


def test_a_player_without_a_table_is_told_why(event, find):
    ids = dict(zip("abcdef", event.enter(*"abcdef"), strict=True))
    event.play(1, 1, a=60, b=50, c=40)
    event.patch(f"/entrants/{ids['d']}", {"sits_out": [1]})
    event.patch(f"/entrants/{ids['e']}", {"disqualified": True, "reason": "Loaded dice"})
    event.patch(f"/entrants/{ids['f']}", {"withdrawn_after": 0})
    assert "Round 1: you are marked absent." in find("d")
    assert "You are disqualified." in find("e")
    assert "You have withdrawn." in find("f")
    event.post("/cuts", {"size": 2})
    assert "You did not make the cut. You are 3rd." in find("c")


def test_a_doubtful_name_is_asked_about_and_never_guessed(event, find):
    event.enter("Johanna", "Eva Berg", "Eva Lund")
    event.post("/entrants", {"name": "Eva Berg", "namesake": True})
    assert "Which one are you? Eva Berg #2 Eva Berg #4 Eva Lund" in find("eva")
    assert "Nobody here is called Hanna . Did you mean: Johanna" in find("Hanna")
    assert "Did you mean: Eva Lund" in find("Lnud")
    assert "Nobody here is called <b>Zed . Try a part" in find("<b>Zed")


def test_only_public_names_are_searched(event, organizer, find):
    (ana,) = event.enter("Anastasia Lopez")
    organizer.patch(f"/v1/players/{ana}", {"public_name": "Sparrow"})
    assert "Sparrow No table" in find("spar")
    assert find("Lopez").replace("Lopez", "Smith") == find("Smith")


def test_hidden_standings_show_the_table_alone(event, find):
    event.patch("", {"standings_hidden": True})
    event.play(1, 1, Ana=187, Ben=143)
    assert "Ana No table has been given to you yet. Refresh" in find("ana")
    seat(event, 2, ["Ana", "Ben"])
    assert "Ana Round 2: table 1. You play with Ben . Refresh" in find("ana")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_name_is_typed_once(club, new_page, scripts):
    event = Event(club)
    event.play(1, 1, Ana=60, Ben=50)
    page, home = new_page(viewport=PHONE, java_script_enabled=scripts), f"/tournaments/{event.id}"
    own, field = page.locator("#own"), page.get_by_label("Playing here?")
    page.goto(home)
    field.fill("Benn")
    field.press("Enter")
    own.get_by_role("link", name="Ben").click()
    expect(own).to_contain_text("You are 2nd.")
    event.play(2, 1, Ana=10, Ben=50)
    page.reload()
    expect(own).to_contain_text("You are 1st.")
    if scripts:
        assert_accessible(page)
        assert_fits(page)
        page.goto(f"{home}?player={event.ids()['Ana']}")
        page.goto(home, wait_until="commit")
        expect(own.get_by_role("heading")).to_have_text("Ben")
    page.get_by_role("link", name="Not you?").click()
    expect(field).to_be_empty()
    page.reload()
    expect(field).to_be_visible()
