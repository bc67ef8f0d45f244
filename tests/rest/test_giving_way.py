"""Threads switch more often while an upload is worked on, and only then."""

import sys

import sqlalchemy as sa

from tests.support.events import Event


def test_an_import_shortens_the_switch_interval_until_it_ends(organizer, database):
    usual, at_commit = sys.getswitchinterval(), []
    sa.event.listen(database.engine, "commit", lambda _: at_commit.append(sys.getswitchinterval()))
    event = Event(organizer)
    assert at_commit[-1] == usual
    file = "round,table,player,total\n1,1,Ana,70\n1,1,Ben,38\n"
    event.post("/imports", data=file, content_type="text/csv", expect=201)
    assert at_commit[-1] < usual == sys.getswitchinterval()
