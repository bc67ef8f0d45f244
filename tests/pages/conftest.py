import html
import re

import pytest

from tests.support.browser import (  # noqa: F401
    BROWSER,
    _app_on_the_servers_database,
    browser,
    club,
    new_page,
    page,
    server,
)


@pytest.fixture
def read(public):
    """A page's text, without its markup."""

    def read(address, expect=200):
        markup = public.get(address, headers=BROWSER, expect=expect).text
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())

    return read
