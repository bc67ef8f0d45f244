"""What the server itself does for the desk and the entry page."""

import re

import pytest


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
