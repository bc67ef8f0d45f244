from tests.support.boards import play_games, ratings, replayed, rows
from tests.support.events import Event, totals


def test_tournaments_are_rated_in_order_of_date_whenever_they_close(organizer, public):
    march, may, same_day, january = (
        Event(organizer, date=f"2026-{month}-01") for month in ("03", "05", "05", "01")
    )
    first = march.play(1, 1, Ana=9, Ben=8)
    may.play(1, 1, Ben=9, Cy=8)
    same_day.play(1, 1, Cy=9, Ben=8, Dee=7)
    january.play(1, 1, Eve=9, Ana=8)
    assert ratings(public) == {}

    for event in (same_day, may, march):
        event.post("/close")
    assert ratings(public) == replayed("Ana Ben", "Ben Cy", "Cy Ben Dee")

    january.post("/close")
    assert ratings(public) == replayed("Eve Ana", "Ana Ben", "Ben Cy", "Cy Ben Dee")

    march.post("/reopen", {"reason": "The sheets were swapped"})
    assert ratings(public) == replayed("Eve Ana", "Ben Cy", "Cy Ben Dee")

    march.correct(first, totals(1, 1, Ana=8, Ben=9))
    march.patch("", {"date": "2026-06-01"})
    march.post("/close")
    assert ratings(public) == replayed("Eve Ana", "Ben Cy", "Cy Ben Dee", "Ben Ana")


def test_a_rating_is_provisional_before_ten_games(organizer, public, database):
    event = Event(organizer)
    play_games(database, event, [{"Ana": 9, "Ben": 8}] * 9 + [{"Ana": 9, "Cy": 8}])
    event.post("/close")
    marked = {row["player"]["name"]: row["provisional"] for row in rows(public, "rating")}
    assert marked == {"Ana": False, "Ben": True, "Cy": True}
