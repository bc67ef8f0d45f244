"""The desk's preview says how a file was read, before anything is stored."""

from playwright.sync_api import expect

from tests.support.events import Event
from tests.support.staff import answer, dialog, open_desk, press, sees, settle, upload


def test_the_preview_names_what_is_garbled_or_left_out_and_takes_an_encoding(new_page, club):
    page, event = new_page(), Event(club)
    text = "Navn;<b>Klub;Kamp 1\rSøren Bæk;Vejle;70\r"
    open_desk(page, event, "files")
    press(page, "Import a file")
    answer(page, "Preview", {"File": upload("") | {"buffer": text.encode("mac-roman")}})
    sees(dialog(page), 'The name "S¿ren B¾k" has an unlikely "¿".')
    answer(page, "Cancel")

    answer(page, "Preview", {"Encoding": "Mac Roman"})
    sees(dialog(page), "The text was read as Mac Roman.")
    sees(dialog(page), "Columns that were left out: <b>Klub (column B) and Kamp 1 (column C).")
    sees(dialog(page), 'the scores under "Kamp 1" are not imported')
    expect(dialog(page)).not_to_contain_text("unlikely")
    settle(page, "Import")
    assert list(event.ids()) == ["Søren Bæk"]


def test_the_preview_asks_whether_day_or_month_comes_first(new_page, club):
    page, ladder = new_page(), Event(club, format="ladder")
    open_desk(page, ladder, "files")
    press(page, "Import a file")
    answer(page, "Preview", {"File": upload("Date,Ana,Ben\n05/01/2026,70,60")})
    sees(dialog(page), "5 January 2026 or 1 May 2026")
    answer(page, "Preview", {"Dates are written": "Month first"})
    sees(dialog(page), "May 1, 2026, Classic")
    settle(page, "Import")
    assert [game["played_at"][:10] for game in ladder.items("/results")] == ["2026-05-01"]
