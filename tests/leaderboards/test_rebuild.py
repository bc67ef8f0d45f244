"""What is kept up to date change by change must equal what a rebuild computes from scratch."""

import datetime as dt
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import nullcontext
from functools import partial

import pytest
import sqlalchemy as sa
from click.testing import CliRunner

from qwixx.accounts import service as accounts
from qwixx.cli import main
from qwixx.database.tables.leaderboards import histograms, key_changes, totals
from qwixx.database.tables.players import players as players_table
from qwixx.database.tables.tournaments import entrants
from qwixx.leaderboards import rebuild
from qwixx.leaderboards import service as leaderboards
from qwixx.patches import Patch
from qwixx.players import queries as player_queries
from qwixx.privacy import erasure
from qwixx.privacy import merging as privacy_merging
from qwixx.problems import DatabaseUnavailable, Problem
from qwixx.tournaments import access
from qwixx.tournaments import queries as tournament_queries
from qwixx.tournaments import service as tournaments
from qwixx.tournaments.leaderboard_updates import service as leaderboard_updates
from qwixx.tournaments.leaderboard_updates.queries import histograms as histogram_queries
from qwixx.tournaments.results import corrections
from qwixx.tournaments.results.queries import results as result_queries
from qwixx.tournaments.results.schemas import NewResultSchema
from qwixx.tournaments.schemas import NewTournamentSchema
from tests.support import events
from tests.support.boards import DERIVED, derived, judged, post_table
from tests.support.events import at_once

NAMES = ("Ana", "Ben", "Cy", "Dee", "Eve", "Finn", "Gus", "Hal", "Ida", "Jo")


@pytest.fixture(autouse=True)
def _frequent_folds(monkeypatch):
    monkeypatch.setattr(histogram_queries, "CHANGES_PER_FOLD", 15)


class Club:
    """Makes random changes to a few tournaments that share their players."""

    def __init__(self, database, dice):
        self.database = database
        self.done = Counter()
        with database.writing() as db:
            self.caller = accounts.local_caller(db, "Dice Club", "organizer")
            layouts = ("classic", "classic", "classic", "big-points", "other")
            self.ids = [self._create(db, layout, dice) for layout in layouts]

    def _create(self, db, layout, dice):
        settings = {"name": "Open", "layout": layout, "date": f"2026-01-0{dice.randint(1, 3)}"}
        return tournaments.create(db, self.caller, NewTournamentSchema().read(settings)).id

    def act(self, dice, steps):
        weights = {self.post: 12, self.correct: 3, self.void: 1, self.close: 4, self.reopen: 7}
        weights |= {self.show_or_hide: 2, self.redate: 1, self.merge: 3, self.erase: 0.3}
        for change in dice.choices(list(weights), list(weights.values()), k=steps):
            try:
                with self.database.writing() as db:
                    change(db, dice.choice(self.ids), dice)
                self.done[change.__name__] += 1
            except DatabaseUnavailable:  # which is how a deadlock shows
                raise
            except (Problem, IndexError):
                continue

    def table(self, dice):
        scores = {name: dice.randint(30, 34) for name in dice.sample(NAMES, dice.randint(2, 3))}
        return NewResultSchema().read(events.totals(dice.randint(1, 500), 1, **scores))

    def post(self, db, id_, dice):
        post_table(
            db, self.caller, access.lock_open_as_staff(db, self.caller, id_), self.table(dice)
        )

    def correct(self, db, id_, dice):
        result = dice.choice(result_queries.current(db, id_))
        tournament = access.lock_open_as_owner(db, self.caller, id_)
        table = judged(db, self.caller, tournament, self.table(dice))
        correction = corrections.JudgedCorrection(table.submission, table)
        corrections.correct(db, self.caller, id_, result.result_id, ["*"], correction, "A slip")

    def void(self, db, id_, dice):
        result = dice.choice(result_queries.current(db, id_))
        corrections.void(db, self.caller, id_, result.result_id, ["*"], "A slip")

    def close(self, db, id_, dice):
        tournaments.close(db, self.caller, id_)

    def reopen(self, db, id_, dice):
        tournaments.reopen(db, self.caller, id_, "A late sheet")

    def show_or_hide(self, db, id_, dice):
        visibility = dice.choice(["private", "public", "public", "public"])
        wanted = {"visibility": visibility, "standings_hidden": dice.random() < 0.2}
        tournaments.change(db, self.caller, id_, Patch(wanted))

    def redate(self, db, id_, dice):
        tournaments.change(
            db, self.caller, id_, Patch({"date": dt.date(2026, 1, dice.randint(1, 3))})
        )

    def someone(self, db, name):
        return player_queries.named(db, self.caller.account_id, name)[0].id

    def merge(self, db, _, dice):
        privacy_merging.merge(
            db, self.caller, *(self.someone(db, name) for name in dice.sample(NAMES, 2))
        )

    def erase(self, db, _, dice):
        player_id = self.someone(db, dice.choice(NAMES))
        traces = erasure.trace(lambda: nullcontext(db), self.caller, player_id)
        erasure.erase(db, self.caller, player_id, traces)


def snapshot(database):
    with database.reading() as db:
        return derived(db)


def check_rebuild_changes_nothing(database):
    kept = snapshot(database)
    rebuild.everything(database)
    assert snapshot(database) == kept
    return kept


def test_after_any_changes_a_rebuild_changes_nothing(database):
    dice = random.Random(2)
    club = Club(database, dice)
    filled = set()
    for _ in range(15):
        club.act(dice, 8)
        filled |= {name for name, rows in check_rebuild_changes_nothing(database).items() if rows}
    assert filled == {table.name for table in DERIVED}
    assert club.done.keys() >= {"post", "correct", "close", "reopen", "show_or_hide", "merge"}


def test_changes_at_the_same_time_neither_deadlock_nor_get_lost(database):
    club = Club(database, random.Random(0))
    for turn in range(3):
        writers = [partial(club.act, random.Random(f"{turn} {n}"), 15) for n in range(4)]
        at_once([*writers, partial(rebuild.everything, database)] if turn == 1 else writers)
        check_rebuild_changes_nothing(database)
    with database.reading() as db:
        merged = sa.select(entrants).join(players_table).where(players_table.c.merged_into != "")
        assert db.execute(merged).all() == []
    assert club.done["merge"]


def test_posts_and_closes_in_different_tournaments_all_count(database):
    club = Club(database, random.Random(0))

    def run(id_, dice):
        for round_ in range(1, 6):
            table = events.totals(round_, 1, **dict.fromkeys(dice.sample(NAMES[:4], 4), 30))
            with database.writing() as db:
                post_table(
                    db,
                    club.caller,
                    access.lock_open_as_staff(db, club.caller, id_),
                    NewResultSchema().read(table),
                )

    def close(id_):
        with database.writing() as db:
            tournaments.close(db, club.caller, id_)

    at_once([partial(run, id_, random.Random(n)) for n, id_ in enumerate(club.ids)])
    at_once([partial(close, id_) for id_ in club.ids])
    with database.reading() as db:
        assert [row.value for row in leaderboards.read(db, "wins").items] == [15] * 4
        assert [row.games for row in leaderboards.read(db, "rating").items] == [25] * 4
    check_rebuild_changes_nothing(database)


def test_a_merge_takes_in_a_result_that_is_being_posted_elsewhere(database):
    club = Club(database, random.Random(0))

    def post(db, id_, **scores):
        post_table(
            db,
            club.caller,
            access.lock_open_as_staff(db, club.caller, id_),
            NewResultSchema().read(events.totals(1, 1, **scores)),
        )

    def merge():
        with database.writing() as db:
            privacy_merging.merge(
                db, club.caller, club.someone(db, "Anna"), club.someone(db, "Ana")
            )

    with database.writing() as db:
        post(db, club.ids[0], Ana=9, Ben=8)
        post(db, club.ids[1], Anna=9, Ben=8)
    with ThreadPoolExecutor(1) as pool, database.writing() as db:
        post(db, club.ids[2], Anna=9, Ben=8)
        merging = pool.submit(merge)
        wait([merging], timeout=0.5)
    merging.result()
    with database.reading() as db:
        assert [row.value for row in leaderboards.read(db, "wins").items] == [3, 0]


@pytest.fixture
def season(database):
    """A club whose tournaments are played and closed."""
    dice = random.Random(3)
    club = Club(database, dice)
    with database.writing() as db:
        for id_ in club.ids:
            for change in (club.post, club.post, club.close):
                change(db, id_, dice)
    return club


def test_tournaments_whose_rows_were_inserted_are_admitted_in_any_order(database, season):
    kept = snapshot(database)
    with database.writing() as db:
        for table in (*DERIVED, histograms, key_changes):
            db.execute(sa.delete(table))
        for id_ in season.ids:
            leaderboard_updates.add_tournament(db, tournament_queries.get(db, id_))
    assert snapshot(database) == kept


def test_the_command_mends_damage_and_shows_its_progress(app, database, season):
    kept = snapshot(database)
    with database.writing() as db:
        db.execute(sa.update(totals).values(wins=99))
        db.execute(sa.update(histograms).values(players=7))
    url = app.extensions["settings"].database_url

    done = CliRunner(env={"DATABASE_URL": url}).invoke(main, ["rebuild"])

    assert done.exit_code == 0
    assert done.stderr.split() == ["Final", "ranks", "Ratings", "Wins", "and", "scores"]
    assert snapshot(database) == kept
