import datetime as dt

import pytest
import sqlalchemy as sa

from qwixx.accounts import service as accounts
from qwixx.database.tables.accounts import keys, sign_in_tokens
from qwixx.database.tables.base import metadata, now
from tests.support.events import Event


def test_a_key_tells_whose_it_is(organizer):
    me = organizer.get("/v1/me").json
    assert (me["account"]["name"], me["key"]["role"]) == ("Dice Club", "organizer")


@pytest.mark.parametrize(
    "header", [None, "", "Bearer", "Bearer qwx_guess", "Basic eDp5", "Bearer é"]
)
def test_nothing_but_a_known_key_signs_in(public, header):
    headers = {} if header is None else {"Authorization": header}
    refusal = public.get("/v1/me", headers=headers, expect="unauthorized")
    assert refusal.headers["WWW-Authenticate"] == "Bearer"


def test_a_secret_is_shown_once_and_stored_nowhere(organizer, database):
    headers = {"Idempotency-Key": "would store the answer"}
    secret = organizer.post("/v1/keys", {"name": "Laptop"}, headers=headers).json["secret"]
    assert organizer.with_key(secret).get("/v1/me").json["key"]["name"] == "Laptop"
    assert secret not in organizer.get("/v1/keys").text
    with database.reading() as db:
        stored = [db.execute(sa.select(table)).all() for table in metadata.sorted_tables]
    assert secret not in repr(stored)


def test_a_revoked_key_stops_and_the_others_go_on(organizer):
    key = organizer.post("/v1/keys", {"name": "Lost phone"}).json
    organizer.delete(f"/v1/keys/{key['id']}", expect=204)
    refusal = organizer.with_key(key["secret"]).get("/v1/me", expect="unauthorized")
    assert "revoked" in refusal.json["detail"]
    assert [bool(key["revoked_at"]) for key in organizer.items("/v1/keys", limit=1)] == [
        True,
        False,
    ]


def test_an_expired_key_stops(organizer, database):
    with database.writing() as db:
        db.execute(sa.update(keys).values(expires_at=now() - dt.timedelta(seconds=1)))
    assert "expired" in organizer.get("/v1/me", expect="unauthorized").json["detail"]


def test_a_key_cannot_be_made_already_expired(organizer):
    body = {"name": "Old", "expires_at": "2001-01-01T00:00:00Z"}
    refusal = organizer.post("/v1/keys", body, expect="invalid_request").json
    assert refusal["errors"] == [{"pointer": "/expires_at", "detail": "Must be in the future."}]


def test_a_key_that_expires_makes_none_that_outlasts_it(organizer):
    def in_hours(hours):
        return {"name": "Helper", "expires_at": (now() + dt.timedelta(hours=hours)).isoformat()}

    lent = organizer.post("/v1/keys", in_hours(2)).json
    helper = organizer.with_key(lent["secret"])
    for path in ("/v1/keys", f"{Event(organizer).url}/keys"):
        for body in ({"name": "For good"}, in_hours(3)):
            assert helper.post(path, body).json["expires_at"] == lent["expires_at"]
        assert helper.post(path, in_hours(1)).json["expires_at"] < lent["expires_at"]


def test_an_organizer_cannot_touch_anothers_keys(organizer, rival):
    me = organizer.get("/v1/me").json
    rival.delete(f"/v1/keys/{me['key']['id']}", expect="forbidden")
    rival.post("/v1/keys", {"name": "Mine", "account_id": me["account"]["id"]}, expect="forbidden")
    rival.get(f"/v1/keys?account_id={me['account']['id']}", expect="forbidden")


def test_an_admin_makes_an_account_and_its_first_key(admin, organizer):
    organizer.post("/v1/accounts", {"name": "New Club"}, expect="forbidden")
    account = admin.post("/v1/accounts", {"name": "New Club"}, expect=201).json
    admin.post("/v1/accounts", {"name": "new  club"}, expect="name_taken")
    key = admin.post("/v1/keys", {"name": "First", "account_id": account["id"]}).json
    assert admin.with_key(key["secret"]).get("/v1/me").json["account"] == account
    names = [account["name"] for account in admin.items("/v1/accounts", limit=2)]
    assert names == ["Admin", "Dice Club", "New Club"]


def test_an_account_made_on_the_command_line_is_in_the_audit_log_once(admin, sign_up):
    sign_up("Admin", "admin")
    actions = [entry["action"] for entry in admin.items("/v1/audit")]
    assert actions == ["key_created", "key_created", "account_created"]


def test_the_command_line_does_not_change_an_accounts_role(organizer, database):
    with pytest.raises(accounts.NameTaken), database.writing() as db:
        accounts.local_caller(db, "Dice Club", "admin")


@pytest.fixture
def token(database):
    with database.writing() as db:
        caller = accounts.local_caller(db, "Club", "organizer")
        return accounts.create_sign_in_token(db, caller).secret


def test_a_sign_in_link_works_once(public, token):
    key = public.post("/v1/sign-ins", {"token": token}, expect=201).json
    assert public.with_key(key["secret"]).get("/v1/me").json["account"]["name"] == "Club"
    public.post("/v1/sign-ins", {"token": token}, expect="unauthorized")


def test_a_sign_in_link_expires(public, database, token):
    with database.writing() as db:
        db.execute(sa.update(sign_in_tokens).values(expires_at=now()))
    public.post("/v1/sign-ins", {"token": token}, expect="unauthorized")


def test_a_sign_in_link_names_its_key_after_a_person(organizer, public):
    token = organizer.post("/v1/sign-in-links", {"name": "Maria"}, expect=201).json["secret"]
    key = public.post("/v1/sign-ins", {"token": token, "name": "Desk"}).json

    (entry,) = Event(public.with_key(key["secret"])).items("/audit")
    assert (entry["by"]["key_name"], entry["by"]["account_name"]) == ("Maria", "Dice Club")


def test_a_lent_key_cannot_outlast_itself_through_a_sign_in_link(organizer):
    lent = organizer.post("/v1/keys", {"name": "Lent", "expires_at": "2999-01-01T00:00:00Z"}).json
    organizer.with_key(lent["secret"]).post("/v1/sign-in-links", {"name": "Me"}, expect="forbidden")
