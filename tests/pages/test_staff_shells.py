"""What the server itself does for the desk and the entry page."""

import re

import pytest

from tests.support.events import Event
from tests.support.imports import state


def test_the_entry_page_and_its_files_may_be_cached_but_not_under_an_old_address(server):
    shell = server.http.get("/tournaments/t_0123456789abcdef0123/enter")
    assert shell.headers["Cache-Control"] == "private, max-age=86400"
    assert "script-src 'self';" in shell.headers["Content-Security-Policy"]
    addresses = re.findall(r'"(/static/[^"]+)"', shell.text)
    caching = {server.http.get(address).headers["Cache-Control"] for address in addresses}
    assert caching == {"public, max-age=31536000"}
    assert server.http.get("/static/@old/style.css").headers["Cache-Control"] == "no-cache"


@pytest.mark.parametrize(
    ("body", "status"),
    [({"text": "🎲" * 300}, 200), ({"text": "x" * 501}, 422), ({"text": 7}, 422), ({}, 422)],
)
def test_a_qr_code_is_drawn_of_any_short_text_and_nothing_else(server, body, status):
    assert server.http.post("/desk/qr", json=body).status_code == status


def test_an_entrants_form_is_saved_whole_and_only_by_the_organizer(organizer, rival, database):
    event = Event(organizer)
    ana, _ = event.enter("Ana", "Ben")
    address = f"/desk/tournaments/{event.id}/entrants/{ana}"
    scorekeeper, elsewhere = event.scorekeeper(), Event(organizer)
    before = state(database)
    organizer.patch(address, {"name": "Anna", "number": 2}, expect="number_taken")
    organizer.patch(address.replace(event.id, elsewhere.id), {"name": "Anna"}, expect=404)
    for stranger in (rival, scorekeeper):
        stranger.patch(address, {"name": "Anna"}, expect=403)
    assert state(database) == before
    organizer.patch(address, {"name": "Anna", "number": 3}, expect=204)
    assert [event.get(f"/entrants/{ana}").json[key] for key in ("name", "number")] == ["Anna", 3]
