import pytest
import sqlalchemy as sa

from qwixx import names
from qwixx.services.redaction import Redactor
from qwixx.store.tables import metadata
from tests.support.boards import derived
from tests.support.events import Event, totals

ERASED = "Erased player"


def erase(client, player_id, **options):
    return client.post(f"/v1/players/{player_id}/erase", **options)


def once(key):
    return {"headers": {"Idempotency-Key": key}}


def tables_with(database, *words):
    with database.reading() as db:
        text = {
            table.name: names.search_key(str([tuple(row) for row in db.execute(sa.select(table))]))
            for table in metadata.sorted_tables
        }
    return {table for table in text if any(word in text[table] for word in words)}


def test_every_name_that_a_player_has_had_is_gone_from_every_table(organizer, admin, database):
    event = Event(organizer, name="Zoë Quist's birthday cup")
    entry = {"name": "Zoe Kvist", "public_name": "Zuzu"}
    zoe = event.post("/entrants", entry, **once("entry")).json["id"]
    ruled = totals(1, 1, **{"Zoe Kvist": 70, "Ben": 38}) | {
        "ruling": {"reason": "ZOE  KVIST agrees"}
    }
    ruled["sheets"][0] = {"player": "Zoe Kvist", "rows": {"red": [2, 12]}}
    result = event.post("/results", ruled, **once("result")).json
    event.post("/results", totals(1, 1, **{"Zoe Kvist": 7, "Ben": 8}), expect=409, **once("clash"))
    event.correct(result, ruled | {"reason": "Zuzu asked"})
    organizer.patch(f"/v1/players/{zoe}", {"name": "Zoë Quist", "public_name": "Zizi"})
    admin.post(f"{event.url}/results", totals(2, 1, Zoeh=5, Ben=6), **once("admin"))
    organizer.post(f"/v1/players/{event.ids()['Zoeh']}/merge", {"into": zoe})
    late = {"player_id": zoe, "amount": -1, "reason": "(Zoe Quist) was late"}
    event.post("/adjustments", late, **once("late"))
    event.scorekeeper("Zizi's phone")
    organizer.post("/v1/series", {"name": "Zoë Quist Memorial"}, **once("series"))
    left = Event(organizer)
    left.post("/entrants", {"player_id": zoe}, **once("left"))
    left.delete(f"/entrants/{zoe}")
    file = {
        "data": "Round,Table,Player,Total\n1,1,Zoë Quist,9\n1,1,Cy,8",
        "content_type": "text/csv",
    }
    Event(organizer).post("/imports?dry_run=true", **file, **once("file"))
    event.post("/close")
    words = ("zoe", "kvist", "quist", "zuzu", "zizi")
    assert tables_with(database, *words) == {
        *("players", "former_names", "replays", "result_versions", "audit_entries"),
        *("adjustments", "keys", "tournaments", "series"),
    }
    standings = event.standings("rank", "total_score")
    with database.reading() as db:
        before = derived(db)

    assert erase(organizer, zoe).json["erased"]

    assert tables_with(database, *words) == set()
    assert event.standings("rank", "total_score") == [
        (name if name == "Ben" else ERASED, *figures) for name, *figures in standings
    ]
    with database.reading() as db:
        assert derived(db) == before
    replayed = event.post("/results", ruled, **once("result")).json
    assert [player["name"] for player in replayed["players"]] == [ERASED, "Ben"]
    assert (replayed["scores"], replayed["ruling"]) == (
        result["scores"],
        {"reason": f"{ERASED} agrees"},
    )


def test_namesakes_and_longer_names_keep_theirs(organizer):
    event, elsewhere = Event(organizer), Event(organizer)
    ana, _ = event.enter("Ana", "Ana Maria")
    other = event.post("/entrants", {"name": "Ana", "namesake": True}, **once("other")).json["id"]
    elsewhere.post("/entrants", {"player_id": other})
    for whose, reason in ((ana, "Ana gave Ana Maria a banana"), (other, "Ana was late")):
        event.post("/adjustments", {"player_id": whose, "amount": 1, "reason": reason})
    for each in (event, elsewhere):
        each.post("/close")
        each.post("/reopen", {"reason": "Ana protests"})

    erase(organizer, ana)

    assert [entry["reason"] for entry in event.items("/audit") if entry["reason"]] == [
        f"{ERASED} protests",
        "Ana was late",
        f"{ERASED} gave Ana Maria a banana",
    ]
    assert event.items("/adjustments")[1]["reason"] == "Ana was late"
    assert elsewhere.items("/audit")[0]["reason"] == "Ana protests"
    again = event.post("/entrants", {"name": "Ana", "namesake": True}, **once("other"))
    assert again.json["name"] == "Ana"


def test_an_erased_player_cannot_come_back_but_their_table_can_be_corrected(
    organizer, rival, public
):
    event = Event(organizer)
    result = event.play(1, 1, Ana=70, Ben=38)
    ana, ben = event.ids().values()
    erase(rival, ana, expect="forbidden")
    assert erase(organizer, ana).json == erase(organizer, ana).json

    assert [each["name"] for each in public.items("/v1/players")] == ["Ben"]
    assert public.get(f"/v1/players/{ana}").json["name"] == ERASED
    assert ana not in event.enter("Ana", ERASED)
    Event(organizer).post("/entrants", {"player_id": ana}, expect="unknown_player")
    organizer.patch(f"/v1/players/{ana}", {"name": "Ana"}, expect="player_erased")
    organizer.post(f"/v1/players/{ben}/merge", {"into": ana}, expect="player_erased")
    sheets = [{"player_id": ana, "total": 70}, {"player_id": ben, "total": 83}]
    assert event.correct(result, totals(1, 1) | {"sheets": sheets}).json["places"] == [2, 1]


@pytest.mark.parametrize(
    ("name", "written", "left"),
    [
        ("Red", {"row": "red", "reason": "red, not Fred"}, {"reason": f"{ERASED}, not Fred"}),
        ("Jo (x+)", {"reason": "Jo\n(x+) left"}, {"reason": f"{ERASED} left"}),
        ("Zoë Groß", {"reason": "Zoe\u0308 GROSS"}, {"reason": ERASED}),
        ("田中", {"reason": "昨日田中が遅刻"}, {"reason": f"昨日{ERASED}が遅刻"}),
        (
            "Ana",
            {"player_ids": ["p_2", "p_1"], "players": ["Ana", "Ana"]},
            {"players": ["Ana", ERASED]},
        ),
    ],
)
def test_a_name_is_found_however_it_is_written_and_codes_stay(name, written, left):
    assert Redactor(["p_1"], [name], {}).redact(written, []) == written | left
