"""An archive holds all of a tournament, and is still the document that release 1.0.0 wrote."""

import json
import re
from dataclasses import dataclass, fields
from pathlib import Path

import sqlalchemy as sa

from qwixx.archives import document
from qwixx.archives.schemas.archive import ArchiveSchema
from qwixx.database.tables.base import metadata
from qwixx.rest.schemas import fields as schema_fields
from qwixx.rest.schemas.base import RequestSchema
from qwixx.tournaments.model import TournamentSettings
from tests.support.archives import full_history, opened
from tests.support.events import Event, Ladder, game, totals
from tests.support.imports import export
from tests.support.releases.snapshot import LOG

DATA = Path(__file__).parents[1] / "data"
# What refers to a tournament, but is left out of its archive on purpose.
NOT_ARCHIVED = {
    "keys": "secrets stay on their server",
    "series_tournaments": "a series is not part of its tournaments",
    "rating_steps": "it is worked out from the results",
    "tournaments.revision": "it counts changes on one server",
    "tournaments.excluded": "the admin of each server decides",
    "tournaments.discarded": "whoever restores it wants it back",
    "tournaments.origin": "restoring sets it",
    "tournaments.archive_digest": "restoring sets it",
    "seatings.plan": "later rounds are planned again",
    "audit_entries.id": "only its order counts",
}


def unusual_event(organizer, database):
    """Has another value than `full_history` in every column that an archive holds."""
    event = Event(
        organizer,
        name="Café night",
        date="2026-04-01",
        time_zone="Europe/Copenhagen",
        layout="big-points",
        rules="official",
        rounds=6,
        table_size=3,
        tie_breaks=["best_score"],
        visibility="private",
        standings_hidden=True,
        minimum_games=1,
        best_games=3,
    )
    event.patch("/rounds/1", {"layout": "classic", "rules": "relaxed"})
    logged = {"round": 1, "table": 1, "game": LOG, "ended_early": True}
    event.correct(event.post("/results", logged).json, logged | {"table": 2})
    swapped = LOG | {"players": LOG["players"][::-1]}
    event.post("/results", logged | {"table": 2, "game": swapped}, expect="result_conflict")
    event.patch("/rounds/2", {"layout": "classic"})
    event.post("/imports", data=export((1, 50, 50, 50), names=("Flo", "Gus", "Hal")))
    ids = event.ids()
    late = event.post(
        "/entrants", {"name": "Ivy", "first_round": 2, "category": "Youth", "fixed_table": 2}
    ).json["id"]
    event.patch(f"/entrants/{late}", {"disqualified": True, "reason": "Loaded dice"})
    event.post("/adjustments", {"player_id": late, "amount": 2, "round": 2, "reason": "Helped"})
    event.post("/roll-offs", {"player_ids": event.enter("Jo", "Kim")})
    event.seat(3, method="random", seed=7)
    event.post("/cuts", {"size": 3, "after_round": 3, "override": {"reason": "Out of time"}})
    event.post("/results", totals(4, 1, Flo=9, Gus=9, Hal=9))
    event.post("/roll-offs", {"player_ids": [ids["Hal"], ids["Flo"], ids["Gus"]]})
    event.post("/cuts", {"size": 2, "method": "table-winners", "ties": "roll-off", "best_games": 1})
    event.post("/cuts/2/substitutions", {"out": ids["Flo"], "in": ids["Gus"], "reason": "Left"})
    event.patch("", {"scoring": "wins"})
    event.patch("", {"entries_closed": True})
    with database.writing() as db:
        table = metadata.tables["tournaments"]
        db.execute(sa.update(table).filter_by(id=event.id).values(demo=True))
    return event


def ladder(organizer):
    club = Ladder(organizer, time_zone="Asia/Tokyo")
    club.play("2026-03-03T20:00:00.25Z", Ana=50, Ben=40)
    club.correct(
        club.play(Ana=1, Cy=2), game("2026-01-06T19:00:00Z", Ana=3, Cy=2) | {"layout": "longo"}
    )
    club.void(club.play(Ana=1, Ben=2))
    return club


def stored(database, tournament_id):
    """Read each row that belongs to the tournament, by table, with the archived columns."""
    results = metadata.tables["results"]
    own_results = sa.select(results.c.id).filter_by(tournament_id=tournament_id)
    found = {}
    with database.reading() as db:
        for name, table in metadata.tables.items():
            if name == "tournaments":
                belongs = table.c.id == tournament_id
            elif "tournament_id" in table.c:
                belongs = table.c.tournament_id == tournament_id
            elif "result_id" in table.c:
                belongs = table.c.result_id.in_(own_results)
            else:
                continue
            columns = [each for each in table.c if f"{name}.{each.name}" not in NOT_ARCHIVED]
            rows = db.execute(sa.select(*columns).where(belongs)).mappings()
            if name not in NOT_ARCHIVED:
                found[name] = [row for row in rows if row.get("action") != "tournament_restored"]
    return found


def without_ids(row):
    return re.sub("[a-z]_[0-9a-f]{20}", "id", json.dumps(dict(row), sort_keys=True, default=str))


def test_a_restored_tournament_has_every_column_of_the_original(organizer, database):
    seen = {}
    for event in (full_history(organizer), unusual_event(organizer, database), ladder(organizer)):
        archive = event.get("/archive").json | {"id": f"{event.id}_copy"}
        copy = opened(organizer, organizer.post("/v1/archives", archive).json["tournament"]["id"])
        restored = stored(database, copy.id)
        for table, rows in stored(database, event.id).items():
            assert sorted(map(without_ids, restored[table])) == sorted(map(without_ids, rows))
            for name in metadata.tables[table].c.keys():  # noqa: SIM118
                values = seen.setdefault(f"{table}.{name}", set())
                values.update(repr(row[name]) for row in rows if name in row)
    # A column with one value would come back by its default, even if the archive forgot it.
    untried = [
        column
        for column, values in seen.items()
        if len(values) < 2 and column not in NOT_ARCHIVED and not column.endswith("_id")
    ]
    assert untried == [], "Archive these, and give them another value in unusual_event."


def test_the_archive_reads_every_setting():
    archived = ArchiveSchema().fields["tournament"].schema.fields
    assert {field.name for field in fields(TournamentSettings)} <= archived.keys()


def test_an_archive_of_the_first_release_is_written_again_to_the_byte():
    answers = json.loads((DATA / "releases" / "1.0.0" / "answers.json").read_text())["admin"]
    written = [answer for path, answer in answers.items() if path.endswith("/archive")]
    written += [json.loads(path.read_text()) for path in DATA.glob("archive-1-*.json")]
    assert len(written) == 3
    for original in written:
        received = ArchiveSchema().read(original)
        assert json.dumps(document.dump(received.archive)) == json.dumps(original)
        assert document.digest_of(received.archive) == received.digest


def test_a_field_added_after_the_first_format_is_left_out_while_it_has_its_default():
    @dataclass
    class Settings:
        closed: bool
        ladder: bool

    class SettingsSchema(RequestSchema):
        closed = schema_fields.Boolean(load_default=False)
        ladder = schema_fields.Boolean(load_default=False)

    writer = document.GrowingRecord(Settings, SettingsSchema(), last_in_format_1="closed")
    assert writer.dump(Settings(False, False)) == {"closed": False}
    assert writer.dump(Settings(False, True)) == {"closed": False, "ladder": True}
