"""The API answers in the language of Accept-Language, on every path that an answer can take."""

from functools import partial

import marshmallow
import pytest

from qwixx import languages
from qwixx.config import Settings
from qwixx.judging import searches
from qwixx.languages.language import Language
from qwixx.problems import DatabaseUnavailable
from qwixx.rest.schemas.base import STOCK_MESSAGES
from qwixx.web.app import create_app
from tests.support.client import Client
from tests.support.events import TABLE, Event
from tests.support.pseudo_language import IN_PSEUDO, PSEUDO, english_among, pseudo

MOVES = "/v1/moves/validate"


@pytest.fixture(scope="module")
def trilingual(tmp_path_factory):
    folder = tmp_path_factory.mktemp("catalogs")
    for code in ("de", "nl"):
        (folder / f"{code}.po").touch()
    return Client(create_app(Settings("sqlite:///never-opened", catalog_dir=folder)))


@pytest.mark.parametrize(
    ("header", "chosen"),
    [
        ("de", "de"),
        ("DE-ch, en;q=0.9", "de"),
        ("fr, de;q=0.5, nl;q=0.8", "nl"),
        ("nl, de", "nl"),
        ("en-US,en;q=0.9,de;q=0.8", "en"),
        ("fr", "en"),
        ("de;q=0", "en"),
        ("*", "en"),
        ("de;q=0.5, *", "en"),
        ("", "en"),
        (";;q=x,,é", "en"),
    ],
)
def test_the_best_language_on_offer_is_chosen(trilingual, header, chosen):
    answer = trilingual.get("/v1/layouts", headers={"Accept-Language": header})
    assert answer.headers["Content-Language"] == chosen
    assert "Accept-Language" in answer.vary


@pytest.mark.parametrize(
    ("method", "path", "options"),
    [
        ("POST", MOVES, {"json": []}),
        ("POST", MOVES, {"json": {"surplus": 1, "dice": {"white": [10**9, "x"]}}}),
        ("POST", MOVES, {"data": b"\xff", "content_type": "application/json"}),
        ("GET", MOVES, {}),
        ("GET", "/v1/nowhere", {}),
        ("GET", "/nowhere", {}),
        ("GET", "/v1/layouts?surplus=1", {}),
    ],
)
def test_a_refusal_changes_only_its_sentences(referee, method, path, options):
    send = partial(referee.send, method, path, expect=range(400, 500), **options)
    translated, english = send(headers=IN_PSEUDO), send()
    assert [each.headers["Content-Language"] for each in (translated, english)] == [PSEUDO, "en"]
    assert translated.json["code"] == english.json["code"]
    assert "Accept-Language" in translated.vary
    details = [each["detail"] for each in translated.json.get("errors", [translated.json])]
    assert english_among(details, "OPTIONS", "POST") == []
    assert english.json["detail"].isascii()


def test_marshmallow_still_words_its_refusals_as_the_catalogs_expect():
    class Plain(marshmallow.Schema):
        absent = marshmallow.fields.Raw(required=True)
        null = marshmallow.fields.Raw()
        details = marshmallow.fields.Dict()

    faults = Plain().validate({"null": None, "details": 1, "surplus": 1}) | Plain().validate(1)
    assert {message for (message,) in faults.values()} == set(STOCK_MESSAGES)


def test_an_outage_is_logged_in_english(catalog_dir):
    english = "What this request depends on keeps changing. Try again shortly."
    with languages.speaking(Language(catalog_dir / f"{PSEUDO}.po")):
        outage = DatabaseUnavailable(english)
    assert (outage.detail, str(outage)) == (pseudo(english), english)


def test_a_language_can_be_handed_to_the_search_process(catalog_dir):
    language = Language(catalog_dir / f"{PSEUDO}.po")
    assert searches._WITH_KEY.run(partial(language.gettext, "The body")) == pseudo("The body")


def test_a_copy_is_good_only_in_its_own_language(organizer, public):
    event = Event(organizer)
    result = event.post("/results", TABLE).json
    tournament = f"/v1/tournaments/{event.id}"
    pages = ["/", f"/tournaments/{event.id}"]
    for address in ["/v1/layouts", tournament, f"{tournament}/results/{result['id']}", *pages]:
        for own, other in (({}, IN_PSEUDO), (IN_PSEUDO, {})):
            first = public.get(address, headers=own)
            holding = {"If-None-Match": first.headers["ETag"]}
            same = public.get(address, headers=own | holding, expect=304)
            assert (same.headers["ETag"], same.vary) == (first.headers["ETag"], first.vary)
            public.get(address, headers=other | holding, expect=200)


def test_a_version_that_was_read_in_one_language_is_corrected_in_another(organizer):
    event = Event(organizer)
    posted = event.post("/results", TABLE, headers=IN_PSEUDO)
    correct = partial(organizer.put, posted.headers["Location"], TABLE | {"reason": "A typo"})
    compressed = posted.headers["ETag"][:-1] + '-gzip"'
    assert correct(headers={"If-Match": compressed}).headers["ETag"] == '"2"'
    correct(headers={"If-Match": posted.headers["ETag"]} | IN_PSEUDO, expect="stale_version")
    correct(headers={"If-Match": '"2"'} | IN_PSEUDO)


def test_a_replay_says_that_it_has_the_first_answers_language(organizer):
    event, key = Event(organizer), {"Idempotency-Key": "once"}
    first = event.post("/results", TABLE, headers=key | IN_PSEUDO)
    replay = event.post("/results", TABLE, headers=key)
    assert (replay.data, replay.headers["Idempotent-Replayed"]) == (first.data, "true")
    assert replay.headers.getlist("Content-Language") == [PSEUDO]


def test_the_api_ignores_the_choice_that_a_device_made_for_pages(referee):
    browser = referee.app.test_client()
    assert browser.put("/language", json={"code": "xx"}).status_code == 422
    assert browser.put("/language", json={"code": PSEUDO}).status_code == 204
    page = browser.get("/check")
    assert (page.headers["Content-Language"], "Cookie" in page.vary) == (PSEUDO, True)
    assert browser.get("/check?lang=en").headers["Content-Language"] == "en"
    assert browser.get("/v1/layouts").headers["Content-Language"] == "en"
