import re
from functools import partial

import pytest


@pytest.fixture
def keys(qwixx, app):
    return partial(qwixx, "keys", DATABASE_URL=app.extensions["settings"].database_url)


def whose(client):
    me = client.get("/v1/me").json
    return me["account"]["name"], me["key"]["role"]


def test_a_new_key_is_all_that_is_printed(keys, public):
    printed = keys("create", "--role", "admin", "--name", " Zoë ").stdout
    assert re.fullmatch(r"qwx_\w+\n", printed)
    assert whose(public.with_key(printed.strip())) == ("Zoë", "admin")


def test_a_known_name_gets_another_key_but_never_another_role(keys, public, organizer):
    secret = keys("create", "--role", "organizer", "--name", "DICE club").stdout.strip()
    assert whose(public.with_key(secret)) == whose(organizer)
    refused = keys("create", "--role", "admin", "--name", "Dice Club")
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert "already" in refused.stderr


@pytest.mark.parametrize("name", [" ", "a\x1b[2Jb", "x" * 101, "\udcff"])
def test_a_name_that_the_api_would_refuse_is_refused(qwixx, name):
    assert qwixx("keys", "create", "--role", "admin", "--name", name).exit_code == 2


def test_a_lost_key_can_be_found_and_revoked(keys, organizer, admin):
    listed = keys("list").stdout
    assert organizer.key not in listed
    (key_id,) = re.findall(r"(k_\w+) +organizer +\S+ +active +Dice Club", listed)
    assert keys("revoke", key_id).exit_code == 0
    organizer.get("/v1/me", expect="unauthorized")
    assert whose(admin) == ("Admin", "admin")
    assert re.search(f"{key_id} .* revoked", keys("list").stdout)


def test_revoking_what_is_no_key_id_fails_without_repeating_a_secret(keys, organizer):
    assert keys("revoke", "k_0").stderr == "Error: There is no key k_0.\n"
    refused = keys("revoke", organizer.key)
    assert refused.exit_code == 2
    assert organizer.key not in refused.output


@pytest.mark.usefixtures("admin")
@pytest.mark.parametrize(
    ("arguments", "account"),
    [((), ("Organizer", "organizer")), (("--name", "admin"), ("Admin", "admin"))],
)
def test_a_link_signs_in_once(keys, public, arguments, account):
    link = keys("link", *arguments, QWIXX_PUBLIC_URL="https://example.org/").stdout.strip()
    page, token = link.split("#token=")
    assert page == "https://example.org/desk"
    secret = public.post("/v1/sign-ins", {"token": token}).json["secret"]
    assert whose(public.with_key(secret)) == account
    public.post("/v1/sign-ins", {"token": token}, expect="unauthorized")


@pytest.mark.usefixtures("organizer")
def test_a_link_says_whose_it_is_so_that_a_mistyped_name_shows(keys):
    assert "to the account Dice Club." in keys("link", "--name", "dice club").stderr
    assert "to a new account, Dice Clubb." in keys("link", "--name", "Dice Clubb").stderr


def test_the_demos_keys_are_kept_apart(qwixx):
    qwixx("keys", "create", "--demo", "--role", "admin", "--name", "Visitor")
    assert "Visitor" in qwixx("keys", "list", "--demo").stdout
    assert "Visitor" not in qwixx("keys", "list").stdout


def test_the_data_folder_may_have_any_name(qwixx, tmp_path):
    folder = tmp_path / "Zoë's 100%25 fair? cup"
    assert qwixx("keys", "list", QWIXX_DATA_DIR=str(folder)).exit_code == 0
    assert (folder / "qwixx.sqlite3").exists()
