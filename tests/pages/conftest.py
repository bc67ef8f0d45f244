from tests.support.browser import (  # noqa: F401
    _app_on_the_servers_database,
    browser,
    club,
    new_page,
    page,
    server,
)
