from qwixx.tournaments.leaderboard_updates.queries import ratings as rating_queries
from tests.support.boards import play_games, ratings, replayed, rows
from tests.support.events import Event, Ladder, totals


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


def test_a_late_game_reads_the_games_that_it_affects_and_no_other_clubs(
    organizer, rival, public, monkeypatch
):
    ladder, other_ladder = Ladder(organizer), Ladder(rival)
    cup, final, other_cup = (
        Event(club, date=f"2026-04-0{day}") for day, club in enumerate([organizer] * 2 + [rival], 1)
    )
    cup.play(1, 1, Ben=9, Cy=8)
    final.play(1, 1, Cy=9, Dee=8)
    other_cup.play(1, 1, Yan=9, Zoe=8)
    for event in (cup, final, other_cup):
        event.post("/close")
    other_ladder.play("2026-05-01T19:00:00Z", Zoe=9, Yan=8)
    read, periods_since = [], rating_queries.periods_since

    def noting(*arguments):
        periods = periods_since(*arguments)
        read.extend(period.tournament_id for period in periods)
        return periods

    monkeypatch.setattr(rating_queries, "periods_since", noting)
    ladder.play("2026-03-01T19:00:00Z", Ana=9, Ben=8)
    assert read == [ladder.id, cup.id, final.id]
    assert ratings(public) == replayed("Ana Ben", "Ben Cy", "Cy Dee", "Yan Zoe", "Zoe Yan")


def test_a_rating_is_provisional_before_ten_games(organizer, public, database):
    event = Event(organizer)
    play_games(database, event, [{"Ana": 9, "Ben": 8}] * 9 + [{"Ana": 9, "Cy": 8}])
    event.post("/close")
    marked = {row["player"]["name"]: row["provisional"] for row in rows(public, "rating")}
    assert marked == {"Ana": False, "Ben": True, "Cy": True}
