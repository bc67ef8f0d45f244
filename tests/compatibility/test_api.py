"""The HTTP API keeps what each release's openapi.yaml promised."""

import orjson
import pytest
import yaml

from tests.support.client import specification
from tests.support.releases import RELEASES
from tests.support.releases.api_changes import breaks

GONE = object()
LIST = "paths /v1/tournaments get"
CREATE = "paths /v1/tournaments post"
NEW = "components schemas NewTournament"
ROW = "components schemas Standing"
JSON = "content application/json"


def changed(place, change):
    """The specification, with the part at `place` replaced by a value or by a function of it."""
    part = document = orjson.loads(orjson.dumps(specification()))
    *parents, last = place.split()
    for name in parents:
        part = part[name]
    if change is GONE:
        del part[last]
    else:
        part[last] = change(part[last]) if callable(change) else change
    return document


def only(document, *paths):
    """Comparing a few routes is enough for one change, and quicker."""
    return document | {"paths": {path: document["paths"][path] for path in paths}}


def breaks_of(place, change):
    paths = ("/v1/tournaments", "/v1/tournaments/{tournament_id}/standings", "/v1/moves/validate")
    return breaks(only(specification(), *paths), changed(place, change))


def without(word):
    return lambda text: text.replace(word, "")


def plus(item):
    return lambda items: [*items, item]


def parameter(**options):
    return {"name": "q", "in": "query", "schema": {"type": "string"}, **options}


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_nothing_that_a_release_promised_is_broken(release):
    promised = yaml.load((release / "openapi.yaml").read_bytes(), yaml.CSafeLoader)
    assert breaks(promised, specification()) == []


@pytest.mark.parametrize(
    ("place", "change", "complaint"),
    [
        (LIST, GONE, "the route GET /v1/tournaments is gone"),
        (f"{LIST} operationId", "list_events", "operationId changed"),
        (f"{LIST} security", [{"key": []}], "now needs a key"),
        ("security", [{"key": []}], "now needs a key"),
        (f"{LIST} parameters", lambda all_: all_[1:], "the parameter limit in query is gone"),
        (f"{LIST} parameters", plus(parameter(required=True)), "q in query is now required"),
        (f"{LIST} requestBody", {"required": True}, "a body is now required"),
        ("components parameters limit schema maximum", 150, "maximum is stricter"),
        ("components parameters limit schema default", 50, "the default changed"),
        (f"{CREATE} requestBody {JSON}", GONE, "the media type application/json is gone"),
        (f"{CREATE} responses 201", GONE, "the status 201 is gone"),
        (f"{CREATE} responses 201 headers Location", GONE, "the header Location is gone"),
        ("components responses NotFound description", "", "the word not_found is gone"),
        ("components schemas Swap", GONE, "the schema Swap is gone"),
        (f"{NEW} properties date", GONE, "NewTournament: the field date is gone"),
        (f"{NEW} required", plus("date"), "date is now required"),
        (f"{NEW} properties rounds type", "integer", "no longer takes null"),
        (f"{NEW} properties name maxLength", 20, "maxLength is stricter"),
        (f"{NEW} properties name pattern", "^[A-Z]", "pattern is stricter"),
        (f"{NEW} properties rounds minimum", 2, "minimum is stricter"),
        (f"{NEW} properties layout enum", ["classic"], "enum is stricter"),
        (f"{NEW} properties layout description", without(", `longo`"), "the word longo is gone"),
        (f"{NEW} properties time_zone description", "By default `CET`.", "the default changed"),
        (f"{NEW} properties tie_breaks items type", "integer", "no longer takes string"),
        ("components schemas Rows additionalProperties maxItems", 3, "maxItems is stricter"),
        ("components schemas Move properties white anyOf", lambda both: both[:1], "takes null"),
        (f"{ROW} properties wins", GONE, "Standing: the field wins is gone"),
        (f"{ROW} required", lambda names: names[1:], "may now be absent"),
        (f"{ROW} properties wins type", ["integer", "null"], "Standing.wins: may now be null"),
        (f"{ROW} properties wins type", "number", "may now be number"),
        (f"{ROW} properties wins type", "string", "may now be string"),
        (f"{ROW} properties player", lambda one: {"anyOf": [one, {"type": "null"}]}, "be null"),
        (f"{ROW} properties status description", without("`active`, "), "the word active is gone"),
        ("components schemas Tournament properties date format", "date-time", "format changed"),
        (
            "components schemas Finding properties code description",
            without("- `die_removed`"),
            "Finding.code: the word die_removed is gone",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_break_is_caught(place, change, complaint):
    found = breaks_of(place, change)
    assert any(complaint in each for each in found), found


@pytest.mark.parametrize(
    ("place", "change"),
    [
        ("paths /v1/dice", {"get": {}}),
        (f"{LIST} parameters", plus(parameter())),
        (f"{LIST} responses 206", {"description": "A part."}),
        (f"{LIST} description", "In other words."),
        (f"{CREATE} security", plus({})),
        ("components responses NotFound description", lambda text: text + "\n- `gone`: No more."),
        (f"{NEW} properties venue", {"type": "string"}),
        (f"{NEW} required", []),
        (f"{NEW} properties name maxLength", GONE),
        (f"{NEW} properties rounds type", ["number", "null"]),
        (f"{NEW} properties rules description", lambda text: text.replace("s: `", "s: `new`, `")),
        (f"{ROW} properties losses", {"type": "integer"}),
        (f"{ROW} required", plus("losses")),
        (f"{ROW} properties rank type", "integer"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_addition_passes(place, change):
    assert breaks_of(place, change) == []
