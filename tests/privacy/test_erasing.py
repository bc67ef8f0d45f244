import pytest
import sqlalchemy as sa

from qwixx import limits, names
from qwixx.database.tables.accounts import idempotency_records
from qwixx.database.tables.base import metadata
from qwixx.privacy.redaction import Redactor
from tests.support.archives import opened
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
    admin.post(f"/v1/players/{event.ids()['Zoeh']}/merge", {"into": zoe}, **once("merge"))
    late = {"player_id": zoe, "amount": -1, "reason": "(Zoe Quist) was late"}
    event.post("/adjustments", late, **once("late"))
    event.scorekeeper("Zizi's phone")
    organizer.post("/v1/keys", {"name": "Zoe Kvist's laptop"})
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


def shared_player(organizer, admin, name):
    (player_id,) = Event(organizer).enter(name)
    admin.patch(f"/v1/players/{player_id}", {"shared": True})
    return player_id


def note(event, reason):
    """Write a reason into the audit log."""
    event.post("/close")
    event.post("/reopen", {"reason": reason})


def reasons(event):
    return [entry["reason"] for entry in event.items("/audit") if entry["reason"]]


def etag_of(event):
    return event.get("/standings").headers["ETag"]


def erasures_logged(event):
    entries = [entry for entry in event.items("/audit") if entry["action"] == "text_erased"]
    return [(entry["by"]["account_name"], entry["details"]) for entry in entries]


def restored_with(organizer, *facts):
    """A tournament whose archive had an audit entry for each action and its details."""
    event = Event(organizer, name="Mia's cup")
    archive = event.get("/archive").json
    first = archive["audit"][0]
    archive["audit"] += [first | {"action": action, "details": each} for action, each in facts]
    answer = organizer.post("/v1/archives?copy=true", archive, expect=201)
    return opened(organizer, answer.json["tournament"]["id"])


def test_restored_details_of_any_shape_are_redacted_and_nothing_else_is_lost(organizer):
    (mia,) = Event(organizer).enter("Mia")
    shapes = [None, True, 7, 1.5, "", mia, [], [mia], [[mia], {}, None, 7], {}, {mia: [mia]}]
    members = ("result_id", "player_id", "id", "name", "player", "reason")
    details = [dict.fromkeys(members, shape) for shape in shapes if shape != mia]
    unnamed = [None, 7, "Ben", {"Ben": 1}, [[], 7, None, {}], [7, "Ben", "Cy", "Di", "Ed"]]
    details += [{"player_ids": ids, "players": listed} for ids in shapes for listed in unnamed]
    named = {"result_id": [mia], "player_ids": [[mia]], "players": ["Mia", "Ben"]}
    event = restored_with(organizer, *(("odd", each) for each in [*details, named]))

    erase(organizer, mia, expect=200)

    left = [entry["details"] for entry in event.items("/audit") if entry["action"] == "odd"]
    assert left[::-1] == [*details, named | {"players": [ERASED, "Ben"]}]


@pytest.mark.parametrize("eraser", ["organizer", "admin"])
def test_an_id_in_text_or_in_restored_details_brings_no_tournament_into_reach(
    organizer, rival, admin, eraser
):
    (mia,) = Event(organizer).enter("Mia")
    facts = ("result_posted", {"result_id": [mia]}), ("entrant_removed", {"player_id": mia})
    restored, renamed = restored_with(rival, *facts), Event(rival, name=mia)
    renamed.patch("", {"name": "Mia's cup"})
    note(renamed, f"Is {mia} Mia?")
    before = [(event.items("/audit"), etag_of(event)) for event in (restored, renamed)]

    answer = erase({"organizer": organizer, "admin": admin}[eraser], mia, expect=200)

    assert not answer.json["text_may_remain_elsewhere"]
    assert restored.get().json["name"] == renamed.get().json["name"] == "Mia's cup"
    assert [(event.items("/audit"), etag_of(event)) for event in (restored, renamed)] == before


def test_an_organizer_cannot_rewrite_another_organizers_text(organizer, rival, admin):
    player = shared_player(organizer, admin, "Mia")
    masters, own = Event(rival, name="Berlin Masters"), Event(organizer, name="Berlin Open")
    masters.post("/entrants", {"player_id": player})
    masters.scorekeeper("Berlin desk")
    note(masters, "Berlin was snowed in")
    masters.post("/close")
    organizer.patch(f"/v1/players/{player}", {"name": "Berlin"})
    texts = ("/audit", "/keys")
    before, etag = [masters.items(path) for path in texts], etag_of(masters)

    assert erase(organizer, player).json["text_may_remain_elsewhere"]

    assert etag_of(masters) != etag
    assert masters.standings() == [(ERASED,)]
    assert own.get().json["name"] == f"{ERASED} Open"
    # The names are forgotten, so an admin comes too late, and is told so.
    assert erase(admin, player).json["text_may_remain_elsewhere"]
    assert masters.get().json["name"] == "Berlin Masters"
    assert [masters.items(path) for path in texts] == before


def test_an_admin_erases_wherever_the_player_took_part_and_it_is_logged_there(
    organizer, rival, admin, database
):
    mia = shared_player(organizer, admin, "Mia Holm")
    entered, left, disputed, silent = (Event(rival) for _ in range(4))
    for event in (entered, left, silent):
        event.post("/entrants", {"player_id": mia}, **once("entry"))
    left.delete(f"/entrants/{mia}")
    disputed.play(1, 1, Ana=70, Ben=38)
    sheets = [{"player_id": mia, "total": 70}, {"player": "Ben", "total": 38}]
    disputed.post("/results", totals(1, 1) | {"sheets": sheets}, expect=409, **once("clash"))
    for event in (entered, left, disputed):
        note(event, "Mia Holm protests")

    assert not erase(admin, mia).json["text_may_remain_elsewhere"]

    assert tables_with(database, "holm") == set()
    for event in (entered, left, disputed):
        assert reasons(event) == [f"{ERASED} protests"]
        assert erasures_logged(event) == [("Admin", {"player_id": mia})]
    assert erasures_logged(silent) == []
    assert not erase(organizer, mia).json["text_may_remain_elsewhere"]


def test_a_longer_name_is_spared_only_for_an_organizer_who_knows_that_player(
    organizer, rival, admin
):
    mia, guest = shared_player(organizer, admin, "Mia"), shared_player(rival, admin, "Mia Berg")
    own, other = Event(organizer), Event(rival, visibility="private")
    own.enter("Mia Lund")
    own.post("/entrants", {"player_id": guest})
    other.enter("Mia Holm")
    other.post("/entrants", {"player_id": mia})
    for event in (own, other):
        note(event, "Mia Holm, Mia Lund, Mia Berg, Mia Dahl")

    erase(admin, mia)

    assert reasons(own) == [f"{ERASED} Holm, Mia Lund, Mia Berg, {ERASED} Dahl"]
    assert reasons(other) == [f"Mia Holm, {ERASED} Lund, Mia Berg, {ERASED} Dahl"]


def test_an_organizers_erasure_reveals_and_reads_nothing_of_another_organizers(
    organizer, rival, admin, database
):
    mia = shared_player(organizer, admin, "Mia")
    own, other = Event(organizer), Event(rival, visibility="private")
    other.enter("Mia Holm")
    other.post("/entrants", {"player_id": mia}, **once("entry"))
    admin.post(f"{other.url}/entrants", {"name": "Mia Berg"}, **once("admin"))
    note(own, "Mia Holm or Mia Dahl")
    # These are no longer JSON, so an erasure that took one up would fail.
    with database.writing() as db:
        db.execute(sa.update(idempotency_records).values(body=f"Mia {own.id} {{"))

    assert erase(organizer, mia, expect=200).json["similar_players"] == []

    assert reasons(own) == [f"{ERASED} Holm or {ERASED} Dahl"]


def test_the_answer_points_to_the_organizers_players_with_near_names(organizer, rival):
    event = Event(organizer)
    slip = event.play(1, 1, **{"Mia Hlom": 70, "Ben": 38})
    misspelled = event.ids()["Mia Hlom"]
    event.correct(slip, totals(1, 1, **{"Mia Holm": 70, "Ben": 38}))
    first_name, _ = event.enter("Mia", "Mia Andersen")
    Event(rival).enter("Mia Holme")

    answer = erase(organizer, event.ids()["Mia Holm"]).json

    assert answer["similar_players"] == [
        {"id": misspelled, "name": "Mia Hlom"},
        {"id": first_name, "name": "Mia"},
    ]


def test_only_the_ten_nearest_names_are_listed(organizer):
    ana, *_ = Event(organizer).enter("Ana", *(f"Ana {'x' * n}" for n in range(12, 0, -1)))
    listed = [each["name"] for each in erase(organizer, ana).json["similar_players"]]
    assert listed == [f"Ana {'x' * n}" for n in range(1, 11)]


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


def test_text_stays_within_its_limit_so_that_the_archive_still_restores(organizer, rival):
    name, reason = (
        "Al's cup ".ljust(limits.NAME_LENGTH, "x"),
        "Al ".ljust(limits.REASON_LENGTH, "y"),
    )
    event = Event(organizer, name=name)
    (al,) = event.enter("Al")
    event.scorekeeper(name)
    for text in (reason, "Al was late"):
        event.post("/adjustments", {"player_id": al, "amount": -1, "reason": text})

    erase(organizer, al)

    archive = event.get("/archive").json
    restored = rival.post("/v1/archives", archive, expect=201).json["tournament"]
    assert restored["name"] == name.replace("Al", "…")
    reasons = [each["reason"] for each in opened(rival, restored["id"]).items("/adjustments")]
    assert reasons == [reason.replace("Al", "…"), f"{ERASED} was late"]
