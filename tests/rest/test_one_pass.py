"""The quick readers take exactly what the published schemas promise."""

import copy

import marshmallow
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qwixx import limits
from qwixx.judging.schemas import moves, requests
from qwixx.problems import InvalidRequest
from qwixx.rest.schemas import fields
from qwixx.rest.schemas.base import RequestSchema
from qwixx.rest.schemas.one_pass import Map, Number, OnePassSchema, RowName
from tests.support.client import validator

SHEET = {
    "player": "Ana",
    "rows": {"red": [2, 3]},
    "penalties": 1,
    "locks": ["red"],
    "claimed": {"total": 3},
    "lucky_numbers": [6, 11],
}
DICE = {"white": [4, 1], "red": 2}
MOVE = {"white": {"row": "red", "number": 5}, "color_first": False}
TURN = {"dice": DICE, "moves": [MOVE, {}]}
GAME = {
    "players": ["Ana", "Ben"],
    "first": 0,
    "opening_rolls": [6],
    "lucky_numbers": [[6, 11], []],
    "turns": [TURN],
}
OTHERS = {"locked": ["red"], "locked_by_others": {"before_white": ["blue"], "in_white": []}}
REQUESTS = {
    "SheetRequest": {"sheet": SHEET, "layout": None, "rules": None},
    "MoveRequest": {"sheet": SHEET, "active": True, "dice": DICE, "move": MOVE, **OTHERS},
    "TurnRequest": {"sheets": [SHEET, {}], "active": 0, **TURN},
    "GameRequest": {"game": GAME, "sheets": [{"counts": {"red": 1}}, {"total": 1}]},
    "TableRequest": {"sheets": [{"points": {"red": 1}}, {}], "ended_early": True, "proof": True},
}
LEFT_OUT = object()
EDGES = [
    *(LEFT_OUT, None, True, 0, -1, 1.5, "red", "x" * 41, "x" * (limits.NAME_LENGTH + 1)),
    *(sign * (limits.NUMBER + beyond) for sign in (1, -1) for beyond in (0, 1)),
    *([], {}, {"unknown": 1}, {"unknown": None}),
]
LENGTHS = (1, 2, 5, limits.ROWS, limits.NUMBERS_IN_ROW, limits.OPENING_ROLLS, limits.TURNS)


def places(value, path=()):
    inner = {dict: dict.items, list: enumerate}.get(type(value), lambda _: ())(value)
    return [(path, value), *(place for key, each in inner for place in places(each, (*path, key)))]


def changes(request):
    """Each part of a request with each edge value, and each list and map around its limit."""
    for path, value in places(request)[1:]:
        # OpenAPI shows these two as open strings, so that values can be added.
        open_string = path in [("layout",), ("rules",)]
        yield from ((path, edge) for edge in EDGES if not (open_string and isinstance(edge, str)))
        if value and isinstance(value, list):
            sizes = [size + beyond for size in LENGTHS for beyond in (0, 1)]
            yield from ((path, value[-1:] * size) for size in sizes if size <= 51 or "game" in path)
        if path[-1] == "claimed":
            for size in (limits.ROWS, limits.ROWS + 1):
                yield path, dict.fromkeys(map(str, range(size)), 1)


def changed(request, path, value):
    if not path:
        return value
    result = copy.copy(request)
    if len(path) == 1 and value is LEFT_OUT:
        del result[path[0]]
    else:
        result[path[0]] = changed(request[path[0]], path[1:], value)
    return result


def assert_agreement(name, request):
    try:
        getattr(requests, f"{name}Schema")().read(request)
        faults = []
    except InvalidRequest as problem:
        faults = problem.document()["errors"]
    assert validator(f"#/components/schemas/{name}").is_valid(request) == (not faults), faults


@pytest.mark.parametrize("name", REQUESTS)
def test_reader_and_specification_agree_at_every_edge(name):
    for path, value in changes(REQUESTS[name]):
        assert_agreement(name, changed(REQUESTS[name], path, value))


KEYS = st.sampled_from([*DICE, *MOVE, *TURN, "row", "number", "penalties", "claimed", "unknown"])
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["classic", 0.5]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=300)
@given(st.sampled_from(["MoveRequest", "TurnRequest", "GameRequest"]), ANY_JSON, st.data())
def test_reader_and_specification_agree_on_any_json_anywhere(name, value, data):
    path, _ = data.draw(st.sampled_from(places(REQUESTS[name])))
    assert_agreement(name, changed(REQUESTS[name], path, value))


@pytest.mark.parametrize(
    "hook",
    [
        marshmallow.pre_load,
        marshmallow.post_load,
        marshmallow.validates("row"),
        marshmallow.validates_schema,
    ],
)
def test_a_hook_that_would_not_run_is_refused_whether_declared_or_inherited(hook):
    members = {"row": RowName(), "check": hook(lambda *_, **__: None)}
    mixin = type("Mixin", (marshmallow.Schema,), members)
    for bases, own in [((OnePassSchema,), members), ((mixin, OnePassSchema), {})]:
        with pytest.raises(TypeError, match=r"Checked .* would ignore @\w+ on check"):
            type("Checked", bases, own)


ONLY_RED = marshmallow.validate.Equal("red")


@pytest.mark.parametrize(
    ("option", "field"),
    [
        ("validate", lambda: RowName(validate=ONLY_RED)),
        ("validate", lambda: Number(validate=ONLY_RED)),
        ("validate", lambda: fields.Boolean(validate=ONLY_RED)),
        ("validate", lambda: fields.Choice("", ["red"], validate=ONLY_RED)),
        ("validate", lambda: fields.Nested(moves.DiceSchema, validate=ONLY_RED)),
        ("validate", lambda: fields.List(RowName(), length=(0, 1), validate=ONLY_RED)),
        ("validate", lambda: fields.List(RowName(validate=ONLY_RED), length=(0, 1))),
        ("validate", lambda: Map("Rows", RowName(validate=ONLY_RED), "", {})),
        ("pre_load", lambda: RowName(pre_load=str.lower)),
        ("post_load", lambda: Number(post_load=abs)),
        ("data_key", lambda: fields.Text(data_key="other")),
        ("attribute", lambda: fields.Text(attribute="other")),
    ],
)
def test_a_field_option_that_would_be_ignored_is_refused(option, field):
    with pytest.raises(TypeError, match=f"would ignore `{option}`"):
        type("Checked", (OnePassSchema,), {"value": field()})


@pytest.mark.parametrize(
    "field",
    [
        fields.Name,
        lambda: fields.Text(longest=40, pre_load=str),
        lambda: fields.Integer(within=(0, limits.NUMBER)),
        lambda: fields.Points(bounded=True),
        lambda: fields.Timestamp(validate=fields.in_calendar),
    ],
)
def test_a_scalar_is_read_as_marshmallow_would(field):
    def outcome(base, value):
        values = fields.List(field(), length=(1, 1))
        try:
            return list(type("Checked", (base,), {"values": values})().read(value)["values"])
        except InvalidRequest as problem:
            return problem.faults

    for edge in [*EDGES[1:], " A  b ", "2026-03-14T09:30:00+01:00", "1969-03-14T09:30:00Z"]:
        request = {"values": [edge]}
        assert outcome(OnePassSchema, request) == outcome(RequestSchema, request), edge


def test_a_validator_is_allowed_on_a_field_that_runs_it():
    class Checked(OnePassSchema):
        value = fields.Text(validate=ONLY_RED)

    assert Checked().read({"value": "red"}) == {"value": "red"}
    with pytest.raises(InvalidRequest):
        Checked().read({"value": "blue"})
