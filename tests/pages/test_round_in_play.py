"""Every page agrees with the server on which round is being played."""

from playwright.sync_api import expect

from tests.support.rounds import seated_ahead, with_a_table_that_cannot_play
from tests.support.staff import dialog, link_to, open_desk, press, sees, tab


def html(event, path=""):
    return event.organizer.get(f"/tournaments/{event.id}{path}").text


def test_public_pages_do_not_wait_for_a_table_that_cannot_play(organizer):
    event = with_a_table_that_cannot_play(organizer)
    assert "1 of 1 table in" in html(event, "/projector")
    assert "Round 1: " not in html(event)
    assert "1 of 1 table in" in html(event, "/rounds/1")
    assert "Not played" in html(event, "/rounds/1")
    event.seat(2)
    assert "Round 2 seating" in html(event, "/projector")
    assert "0 of 2 tables in" in html(event, "/projector")


def test_final_standings_wait_for_no_table(organizer):
    event = seated_ahead(organizer, 2)
    event.play(1, 1, Ana=50, Ben=40)
    event.post("/close")
    for page in (html(event), html(event, "/projector")):
        assert "Final standings" in page
        assert "of 2 tables" not in page
        assert "Waiting for" not in page


def test_rounds_seated_ahead_are_not_shown_before_their_turn(organizer):
    event = seated_ahead(organizer, 3, standings_hidden=True)
    assert "See the tables of round 1" in html(event)
    event.play(1, 1, Ana=50, Ben=40)
    assert "Round 1 seating" in html(event, "/projector")
    event.patch("", {"standings_hidden": False})
    assert "Find your table" not in html(event, "/projector")
    assert "Round 1 seating" in html(event, "/projector?show=seating")
    event.play(1, 2, Cy=50, Di=40)
    assert "Round 2 seating" in html(event, "/projector")


def test_the_desk_and_the_entry_page_move_on_from_a_table_that_cannot_play(new_page, club):
    event = with_a_table_that_cannot_play(club)
    desk, phone = new_page(), new_page()
    open_desk(desk, event)
    sees(desk, "1 of 1 table in")
    sees(desk, "Seat round 2.")
    event.seat(2)
    desk.reload()
    tab(desk, "Standings")
    sees(desk, "Round 2 is being played: 0 of 2 tables in.")
    press(desk, "Close the tournament")
    sees(dialog(desk), "Round 2 lacks tables 1 and 2.")
    phone.goto(link_to(event))
    expect(phone.get_by_role("heading", name="Round 2")).to_be_visible()
