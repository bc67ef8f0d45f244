"""Pages of a tournament with many rounds, and of one that many people read."""

import re
import weakref

import pytest
from flask import before_render_template, template_rendered

from qwixx.web.pages import recent_pages
from tests.support.events import Event, at_once


@pytest.fixture
def event(organizer):
    return Event(organizer)


def test_a_club_shows_some_rounds_and_each_players_last_games(event, public):
    event.play(1, 1, Cy=7, Di=8)
    for number in range(2, 21):
        event.play(number, 1, Ana=100 + number, Ben=number)
    home = f"/tournaments/{event.id}"

    def tabs(address):
        return [int(n) for n in re.findall(r"Round </span>(\d+)", public.get(address).text)]

    def games(address, name):
        row = next(row for row in public.get(address).text.split("<tr>") if f">{name}<" in row)
        return [int(score) for score in re.findall(r'#table-1">(\d+)', row)]

    assert tabs(home) == [1, 16, 17, 18, 19, 20]
    assert tabs(f"{home}/rounds/9") == [1, 7, 8, 9, 10, 11, 20]
    assert (games(home, "Ana"), games(home, "Cy")) == ([116, 117, 118, 119, 120], [7])
    assert games(f"{home}?after_round=15", "Ben") == [11, 12, 13, 14, 15]
    assert "absent" not in public.get(home).text


def test_the_standings_can_leave_their_rounds_out(event):
    event.play(1, 1, Ana=60, Ben=50)
    whole = event.items("/standings")
    assert [len(row["results"]) for row in whole] == [1, 1]
    assert event.items("/standings", results="false") == [row | {"results": []} for row in whole]


def test_a_page_is_drawn_once_for_all_its_readers_and_again_after_any_change(
    event, organizer, public
):
    event.play(1, 1, Ana=60, Ben=50)
    home, drawn = f"/tournaments/{event.id}", []
    with template_rendered.connected_to(lambda _, template, **__: drawn.append(template.name)):
        pages = at_once([lambda: public.get(home).text] * 8)
    assert (drawn, len(set(pages))) == (["standings.html"], 1)
    organizer.patch(f"/v1/players/{event.ids()['Ana']}", {"public_name": "A. L."})
    assert "A. L." in public.get(home).text
    event.patch("", {"standings_hidden": True})
    assert "The standings are hidden" in public.get(home).text
    event.patch("", {"visibility": "private"})
    public.get(home, expect=404)


def test_the_oldest_pages_make_room_for_new_ones():
    recent = recent_pages.RecentPages()
    for key in range(20):
        recent.draw_once(key, lambda: "x" * 2**20)
    assert [key for key in range(20) if recent.get(key)] == list(range(4, 20))


def test_a_drawn_page_lets_go_of_its_data_at_once(event, organizer, public, no_garbage_collection):
    """A template in a reference cycle keeps megabytes until the collector's next full pass."""
    event.play(1, 1, Ana=60, Ben=50)
    home, ana = f"/tournaments/{event.id}", event.ids()["Ana"]
    account = organizer.get("/v1/me").json["account"]["id"]
    addresses = [home, f"{home}?player={ana}", f"{home}/projector", f"{home}/rounds/1", "/"]
    addresses += ["/check", "/leaderboards/wins", f"/organizers/{account}", f"/players/{ana}"]
    held = []

    def add_marker(_, context, **__):
        context["marker"] = marker = set()
        held.append(weakref.ref(marker))

    with before_render_template.connected_to(add_marker):
        for address in addresses:
            public.get(address)
    assert [
        address for address, marker in zip(addresses, held, strict=True) if marker() is not None
    ] == []
