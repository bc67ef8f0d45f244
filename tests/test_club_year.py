"""A club plays for a year. Its boards are checked against a notebook with code of its own."""

import datetime as dt
import random
from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from qwixx.leaderboards import rebuild
from tests.support.boards import board, derived, ratings
from tests.support.events import Event, Ladder, game

MEMBERS = ["Ana", "Ben", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal", "Ivy"]
# At this hour in Berlin, it is still the day before in UTC.
FIRST_NIGHT = dt.datetime.fromisoformat("2025-01-01T00:10:00+01:00")
METRICS = {
    "wins": lambda games: sum(won for _, won in games),
    "win-rate": lambda games: Fraction(sum(won for _, won in games), len(games)),
    "average-score": lambda games: Fraction(sum(score for score, _ in games), len(games)),
    "best-score": lambda games: max(score for score, _ in games),
}


class Noted(NamedTuple):
    when: dt.datetime
    layout: str
    scores: dict[str, int]


def notebook_board(notebook, metric, minimum):
    played = defaultdict(list)
    for each in notebook:
        for name, score in each.scores.items():
            played[name].append((score, score == max(each.scores.values())))
    values = {name: METRICS[metric](own) for name, own in played.items() if len(own) >= minimum}
    return sorted(
        (1 + sum(other > value for other in values.values()), name, round(float(value), 4))
        for name, value in values.items()
    )


def notebook_ratings(notebook):
    model = BradleyTerryFull()
    skills = defaultdict(model.rating)
    for _, _, scores in sorted(notebook, key=lambda each: each.when):
        rated = model.rate([[skills[name]] for name in scores], ranks=[-n for n in scores.values()])
        skills.update({name: new for name, (new,) in zip(scores, rated, strict=True)})
    return {name: round(1000 + 20 * (s.mu - 3 * s.sigma)) for name, s in skills.items()}


def play_the_year(organizer):
    """Return the ladder, and every game that should count."""
    dice, notebook = random.Random(2025), []
    ladder = Ladder(organizer, time_zone="Europe/Berlin")

    def enter(when, layout, scores, typed=None):
        notebook.append(Noted(when, layout, scores))
        body = game(when.isoformat(), **typed or scores) | {"layout": layout}
        return ladder.post("/results", body, expect=201).json

    for week in range(54):
        night = FIRST_NIGHT + dt.timedelta(weeks=week)
        present = dice.sample(MEMBERS[: 6 + week // 15], dice.randint(2, 5))
        for layout in ["classic", "longo"][: 1 + week % 2]:
            night += dt.timedelta(minutes=20)
            enter(night, layout, {name: dice.randint(60, 75) for name in present})

    spring, summer, autumn = (FIRST_NIGHT + dt.timedelta(days=n, hours=12) for n in (80, 171, 290))
    enter(spring, "classic", {"Ana": 99, "Ivy": 40}, typed={"Anna": 99, "Ivy": 40})
    ids = ladder.ids()
    organizer.post(f"/v1/players/{ids['Anna']}/merge", {"into": ids["Ana"]})

    swapped = enter(autumn, "classic", {"Ben": 30, "Cy": 90}, typed={"Ben": 90, "Cy": 30})
    ladder.correct(swapped, game(Ben=30, Cy=90))
    ladder.void(ladder.play(spring.isoformat(), Dee=120, Eve=5))

    cup = Event(organizer, name="Midsummer cup", date=summer.date().isoformat())
    for round_, scores in enumerate([{"Flo": 81, "Ana": 55}, {"Flo": 44, "Gus": 62}], 1):
        cup.play(round_, 1, **scores)
        notebook.append(Noted(summer + dt.timedelta(hours=round_), "classic", scores))
    cup.post("/close")
    return ladder, notebook


def test_the_boards_of_a_year_equal_the_notebook_and_a_rebuild(organizer, rival, public, database):
    ladder, notebook = play_the_year(organizer)
    assert ratings(public) == notebook_ratings(notebook)

    Ladder(rival).play("2025-06-01T19:00:00Z", Zed=150, Yan=10)
    club = {"account_id": ladder.get().json["account_id"], "minimum_games": 3}
    for first, last in [("2025-01-01", "2025-12-31"), ("2025-03-05", "2025-06-25")]:
        within = [each for each in notebook if first <= each.when.date().isoformat() <= last]
        for layout in ("classic", "longo"):
            games = [each for each in within if each.layout == layout]
            scope = club | {"from": first, "to": last, "layout": layout}
            for metric in METRICS:
                assert board(public, metric, **scope) == notebook_board(games, metric, 3) != []

    with database.reading() as db:
        kept = derived(db)
    rebuild.everything(database)
    with database.reading() as db:
        assert derived(db) == kept
