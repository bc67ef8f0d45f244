"""Narrowed leaderboards, held against a calculation that knows only the games that were posted."""

import csv
import io
import random
from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations

import pytest

from qwixx import limits
from qwixx.leaderboards import rebuild
from tests.support.boards import board, derived, play_games, rows
from tests.support.events import Event, totals

METRICS = ("wins", "win-rate", "average-score", "best-score", "rating")
NAMES = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo", "Gus")


@dataclass
class Played:
    """A tournament as the test knows it. Each game is scores by player id."""

    id: str
    account_id: str
    date: str
    layout: str
    kind: str
    games: list
    series: set = field(default_factory=set)

    def counts(self, query):
        own = "account_id" in query or "tournament_id" in query
        return (
            (self.kind == "public" or (self.kind == "excluded" and own))
            and query.get("account_id", self.account_id) == self.account_id
            and query.get("tournament_id", self.id) == self.id
            and ("series_id" not in query or query["series_id"] in self.series)
            and query.get("from", "0") <= self.date <= query.get("to", "9")
        )


def expected(events, metric, query, ratings):
    """List rank, tied, id, value and games, in the board's order."""
    sheets = defaultdict(list)
    for event in events:
        if event.counts(query) and (metric == "rating" or event.layout == "classic"):
            for game in event.games:
                for player, score in game.items():
                    sheets[player].append((score, score == max(game.values())))
    least = query.get("minimum_games", 5 if metric in ("win-rate", "average-score") else 1)
    figures = {}
    for player, own in sheets.items():
        scores, wins = [score for score, _ in own], sum(won for _, won in own)
        value = {
            "wins": wins,
            "win-rate": Fraction(wins, len(own)),
            "average-score": Fraction(sum(scores), len(own)),
            "best-score": max(scores),
        }
        found = ratings.get(player) if metric == "rating" else (value[metric], len(own))
        counted = found[1] if found and query.keys() <= {"minimum_games"} else len(own)
        if found and counted >= least:
            figures[player] = found
    values = [value for value, _ in figures.values()]
    return [
        (1 + sum(other > value for other in values), values.count(value) > 1, player, value, games)
        for player, (value, games) in sorted(
            figures.items(), key=lambda item: (item[1][0], item[0]), reverse=True
        )
    ]


def assert_same(items, wanted, what):
    found = [(r["rank"], r["tied"], r["player"]["id"], r["value"], r["games"]) for r in items]
    rounded = [(*row[:3], pytest.approx(float(row[3]), abs=6e-5), row[4]) for row in wanted]
    assert found == rounded, what


def account_of(client):
    return client.get("/v1/me").json["account"]["id"]


def exclude(admin, event):
    admin.patch(event.url, {"excluded": True, "reason": "Invented"})


def season(organizer, *events, **settings):
    body = {"name": "Season", "tournament_ids": [event.id for event in events]}
    return organizer.post("/v1/series", body | settings).json["id"]


@pytest.fixture
def two_clubs(database, organizer, rival, admin):
    """Tournaments of every kind, with few different scores, so that ties are common."""
    dice, events = random.Random(15), []
    for client, date, layout, kind, state in (
        (organizer, "2025-12-31", "classic", "public", "closed"),
        (organizer, "2026-01-01", "classic", "public", "closed"),
        (organizer, "2026-02-01", "classic", "excluded", "closed"),
        (organizer, "2026-03-01", "classic", "private", "closed"),
        (organizer, "2026-04-01", "classic", "hidden", "open"),
        (organizer, "2026-05-01", "other", "public", "closed"),
        (organizer, "2026-12-31", "classic", "public", "open"),
        (organizer, "2027-01-01", "classic", "public", "closed"),
        (rival, "2026-06-01", "classic", "public", "closed"),
    ):
        settings = {"private": {"visibility": "private"}, "hidden": {"standings_hidden": True}}
        event = Event(client, date=date, layout=layout, **settings.get(kind, {}))
        games = [
            {name: dice.choice((-7, -3, 2, 5)) for name in dice.sample(NAMES, dice.randint(2, 5))}
            for _ in range(6)
        ]
        play_games(database, event, games)
        if state == "closed":
            event.post("/close")
        if kind == "excluded":
            exclude(admin, event)
        ids = event.ids()
        by_id = [{ids[name]: score for name, score in game.items()} for game in games]
        events.append(Played(event.id, account_of(client), date, layout, kind, by_id))
    series_id = season(organizer, *events[:7])
    for event in events[:7]:
        event.series.add(series_id)
    return events, series_id


def test_every_mix_of_parameters_gives_the_calculated_board(public, two_clubs):
    events, series_id = two_clubs
    dice = random.Random(1)
    ratings = {r["player"]["id"]: (r["value"], r["games"]) for r in rows(public, "rating")}
    choices = {
        "account_id": [events[0].account_id] * 5 + [events[-1].account_id],
        "series_id": [series_id],
        "tournament_id": [event.id for event in events[1:3]],
        "from": ["2026-01-01", "2026-01-02"],
        "to": ["2026-12-31", "2026-12-30"],
        "minimum_games": [1, 2, 3, 8],
    }
    listed = tied = 0
    for names in (mix for size in range(7) for mix in combinations(choices, size)):
        for metric in METRICS if len(names) < 3 else dice.sample(METRICS, 2):
            query = {name: dice.choice(choices[name]) for name in names}
            wanted, what = expected(events, metric, query, ratings), (metric, query)
            assert_same(rows(public, metric, limit=4, **query), wanted, what)
            if wanted:
                at, limit = dice.randrange(len(wanted)), dice.randint(1, 5)
                start = max(at - (limit - 1) // 2, 0)
                asked = query | {"around": wanted[at][2], "limit": limit}
                page = public.get(f"/v1/leaderboards/{metric}", query_string=asked).json
                assert_same(page["items"], wanted[start : start + limit], (*what, asked))
                assert bool(page["next"]) == (start + limit < len(wanted))
            listed, tied = listed + len(wanted), tied + sum(row[1] for row in wanted)
    assert listed > 500
    assert tied > 100


def test_a_narrowed_board_follows_every_change_and_equals_a_rebuild(database, organizer, public):
    event = Event(organizer, date="2025-06-01")
    first = event.play(1, 1, Ana=70, Ben=60)
    second = event.play(2, 1, Anna=50, Ben=90)
    third = event.play(3, 1, Ana=20, Ben=99)

    def best(**query):
        with database.reading() as db:
            before = derived(db)
        rebuild.everything(database)
        with database.reading() as db:
            assert derived(db) == before
        return board(public, "best-score", **query)

    assert best(to="2025-12-31") == [(1, "Ben", 99), (2, "Ana", 70), (3, "Anna", 50)]
    event.void(third)
    event.correct(first, totals(1, 1, Ana=40, Cy=60))
    assert best(to="2025-12-31") == [(1, "Ben", 90), (2, "Cy", 60), (3, "Anna", 50), (4, "Ana", 40)]
    ids = event.ids()
    organizer.post(f"/v1/players/{ids['Anna']}/merge", {"into": ids["Ana"]})
    assert best(to="2025-12-31", minimum_games=2) == [(1, "Ana", 50)]
    assert board(public, "wins", to="2025-12-31", around=ids["Anna"], limit=200)[-1][1] == "Ana"
    event.patch("", {"date": "2026-06-01"})
    event.correct(second, totals(2, 1, Ana=50, Ben=91))
    assert best(to="2025-12-31") == []
    assert best(**{"from": "2026-06-01"}) == [(1, "Ben", 91), (2, "Cy", 60), (3, "Ana", 50)]


def test_a_ladders_games_count_on_their_own_days_in_its_time_zone(organizer, public):
    ladder = Event(organizer, format="ladder", date="2025-01-01", time_zone="Europe/Berlin")
    for played_at, score in (("2025-12-31T22:30:00Z", 90), ("2025-12-31T23:30:00Z", 70)):
        sheets = [{"player": "Ana", "total": score}, {"player": "Ben", "total": 60}]
        ladder.post("/results", {"played_at": played_at, "sheets": sheets})

    assert board(public, "best-score", to="2025-12-31")[0] == (1, "Ana", 90)
    assert board(public, "best-score", **{"from": "2026-01-01"})[0] == (1, "Ana", 70)
    assert [each["id"] for each in public.items("/v1/tournaments", year=2026)] == [ladder.id]
    years = public.get(f"/v1/organizers/{account_of(organizer)}").json["years"]
    assert [each["year"] for each in years] == [2026, 2025]


def test_what_is_private_answers_like_what_does_not_exist(organizer, public):
    event = Event(organizer, visibility="private")
    event.play(1, 1, Ana=70, Ben=60)
    secret = season(organizer, event, visibility="private")

    for name, known in (("tournament_id", event.id), ("series_id", secret)):
        unknown = known[:2] + "0" * 20
        for reader in (public, organizer):
            for path in ("wins", "rating", "wins.csv"):
                one, other = (
                    reader.get(f"/v1/leaderboards/{path}?{name}={id_}", expect=404).json["detail"]
                    for id_ in (known, unknown)
                )
                assert one.replace(known, unknown) == other
    assert rows(organizer, "wins", account_id=account_of(organizer)) == []


def test_hidden_scores_join_their_board_when_they_are_shown(organizer, public):
    event = Event(organizer, standings_hidden=True)
    event.play(1, 1, Ana=70, Ben=60)

    refused = public.get(f"/v1/leaderboards/wins?tournament_id={event.id}", expect=403)
    assert refused.json["code"] == "standings_hidden"
    event.post("/close")
    assert board(public, "wins", tournament_id=event.id) == [(1, "Ana", 1), (2, "Ben", 0)]


def test_provisional_ratings_are_left_out_only_when_asked(database, organizer, public):
    event = Event(organizer)
    play_games(database, event, [{"Ana": 50, "Ben": 60}] * 9 + [{"Ana": 50, "Cy": 60}])
    event.post("/close")

    assert board(public, "rating")[0][:2] == (1, "Ben")
    for scope in ({}, {"tournament_id": event.id}):
        assert [row[:2] for row in board(public, "rating", provisional="false", **scope)] == [
            (1, "Ana")
        ]
    asked = f"/v1/leaderboards/rating?provisional=false&around={event.ids()['Ben']}"
    assert public.get(asked, expect=404).json["code"] == "not_ranked"


def test_a_win_rate_is_in_downloads_and_profiles_on_any_layout(database, organizer, public):
    event = Event(organizer, layout="other", date="2026-03-14")
    play_games(database, event, [{"Ana": 2, "Ben": 1}] * 4 + [{"Ana": 1, "Ben": 1}] * 2)
    Event(organizer, layout="other", date="2025-03-14").play(1, 1, Ana=1, Ben=2)

    file = public.get("/v1/leaderboards/win-rate.csv?layout=other&from=2026-01-01")
    assert list(csv.reader(io.StringIO(file.data.decode("utf-8-sig")))) == [
        ["rank", "player", "win_rate", "games"],
        ["1", "Ana", "1", "6"],
        ["2", "Ben", "0.3333", "6"],
    ]
    (played,) = public.get(f"/v1/players/{event.ids()['Ben']}").json["layouts"]
    assert (played["win_rate"], played["win_rate_rank"]) == (0.4286, 2)
    assert public.get("/v1/leaderboards/win-rate?minimum_games=2").json["minimum_games"] == 2


@pytest.mark.parametrize(
    ("query", "parameter"),
    [
        ("from=2026-02-30", "from"),
        ("from=2026-03-02&to=2026-03-01", "to"),
        ("minimum_games=0", "minimum_games"),
        ("minimum_games=99999999999", "minimum_games"),
    ],
)
def test_a_wrong_parameter_is_named(public, query, parameter):
    refused = public.get(f"/v1/leaderboards/wins?{query}", expect=422)
    assert refused.json["errors"][0]["parameter"] == parameter


def test_a_scope_past_the_limit_is_refused(organizer, public, monkeypatch):
    Event(organizer, date="2025-01-01").play(1, 1, Ana=70, Ben=60)
    Event(organizer, date="2026-01-01").play(1, 1, Ana=70, Ben=60)
    monkeypatch.setattr(limits, "SCOPE_PLAYER_DAYS", 2)

    refused = public.get("/v1/leaderboards/wins?to=2026-12-31", expect=422)
    assert refused.json["code"] == "scope_too_large"
    assert board(public, "wins", to="2025-12-31") == [(1, "Ana", 1), (2, "Ben", 0)]
    assert board(public, "wins", minimum_games=2) == [(1, "Ana", 2), (2, "Ben", 0)]


def test_an_organizer_is_public_only_with_something_public(organizer, public):
    address = f"/v1/organizers/{account_of(organizer)}"
    Event(organizer, visibility="private", date="2020-01-01").play(1, 1, Ana=1, Ben=2)
    season(organizer, visibility="private")
    public.get(address, expect=404)

    Event(organizer, date="2024-01-01", standings_hidden=True).play(1, 1, Ana=1, Ben=2)
    Event(organizer, date="2026-01-01").play(1, 1, Ana=1, Ben=2)
    Event(organizer, date="2026-02-01", layout="other").play(1, 1, Ana=1, Ben=2, Cy=3)
    found = public.get(address).json
    assert found["layouts"] == ["other", "classic"]
    assert found["years"] == [
        {"year": 2026, "layouts": ["other", "classic"]},
        {"year": 2024, "layouts": []},
    ]


def test_tournaments_and_series_are_listed_by_organizer_year_and_name(organizer, rival, public):
    Event(organizer, name="Été Open", date="2025-12-31")
    Event(organizer, name="Open d'ÉTÉ 100%", date="2026-01-01")
    Event(organizer, name="Winter Cup", date="2026-12-31")
    Event(organizer, name="Secret été", date="2026-06-01", visibility="private")
    Event(rival, name="Rival Open", date="2026-05-01")
    own, _, _ = season(organizer), season(organizer, visibility="private"), season(rival)
    club = account_of(organizer)

    def listed(reader=public, **query):
        return [each["name"] for each in reader.items("/v1/tournaments", limit=1, **query)]

    assert listed(account_id=club, year=2026) == ["Winter Cup", "Open d'ÉTÉ 100%"]
    assert listed(q="open ete") == ["Open d'ÉTÉ 100%", "Été Open"]
    assert listed(q="%") == ["Open d'ÉTÉ 100%"]
    assert listed(organizer, mine="true", q="secret") == ["Secret été"]
    assert listed(rival, mine="true", account_id=club) == []
    assert [each["id"] for each in public.get(f"/v1/organizers/{club}").json["series"]] == [own]
