"""What every route does with a request that is odd as HTTP or as JSON."""

import io
import re
import weakref

import pytest
from werkzeug.test import EnvironBuilder

from qwixx import limits, rules
from qwixx.archives.schemas.archive import ArchiveSchema
from qwixx.problems import InvalidRequest

SCORE = "/v1/sheets/score"
JSON = "application/json"


def send(referee, body, expect, content_type=JSON, **options):
    return referee.post(SCORE, data=body, content_type=content_type, expect=expect, **options)


@pytest.mark.parametrize("media_type", [None, "text/plain", "application/x-www-form-urlencoded"])
def test_json_under_another_media_type_is_refused(referee, media_type):
    answer = send(referee, '{"sheet": {}}', "unsupported_media_type", media_type)
    assert (answer.status_code, answer.mimetype) == (415, "application/problem+json")


def test_a_charset_and_a_byte_order_mark_do_no_harm(referee):
    body = '{"sheet": {"penalties": 1}}'.encode("utf-8-sig")
    assert send(referee, body, 200, "Application/JSON; charset=utf-8").json["score"]["total"] == -5


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "not valid JSON"),
        (b'{"sheet":\n{,}}', "line 2"),
        (b'{"sheet": {}} {}', "not valid JSON"),
        (b'{"sheet": {"penalties": NaN}}', "not valid JSON"),
        (b'{"sheet": {"player": "\xe9"}}', "not valid JSON"),
        (rb'{"sheet": {"player": "\ud800"}}', "surrogate"),
        (b'{"sheet": {"rows": {"red": [2], "red": [3]}}}', "'red' appears twice"),
        (rb'{"sheet": {"player": "\u003a", "total": 1, "tot\u0061l": 2}}', "'total' appears twice"),
        (b'{"sheet": {"penalties": ' + b"9" * 5000 + b"}}", "not valid JSON"),
        (b"[" * 300 + b"]" * 300, "nested"),
        (b"[" * 100_000 + b"]" * 100_000, "nested"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_what_is_not_plainly_json_is_unparsable(referee, body, cause):
    answer = send(referee, body, "unparsable")
    assert answer.status_code == 400
    assert cause in answer.json["detail"]


@pytest.mark.parametrize(
    ("sheet", "pointer"),
    [
        (f'{{"penalties": {2**31}}}', "/sheet/penalties"),
        (f'{{"total": {-(10**30)}}}', "/sheet/total"),
        ('{"penalties": 1e2}', "/sheet/penalties"),
        (r'{"player": "A\u0000na"}', "/sheet/player"),
        (r'{"rows": {"\u0000": []}}', "/sheet/rows/\0"),
        ('{"rows": ' + "[" * 200 + "]" * 200 + "}", "/sheet/rows"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_an_absurd_value_is_refused_where_it_stands(referee, sheet, pointer):
    answer = send(referee, f'{{"sheet": {sheet}}}', "invalid_request")
    assert [error["pointer"] for error in answer.json["errors"]] == [pointer]


@pytest.mark.parametrize(("extra", "expect"), [(0, 200), (1, "too_large")])
@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_may_reach_its_limit_but_not_pass_it(referee, chunked, extra, expect):
    body = b'{"sheet": {}}'.ljust(limits.BODY_BYTES + extra)
    stream = {"wsgi.input": io.BytesIO(body), "wsgi.input_terminated": True, "CONTENT_LENGTH": ""}
    answer = send(referee, body, expect, environ_overrides=stream if chunked else {})
    assert answer.status_code == (413 if extra else 200)


@pytest.mark.parametrize(
    ("method", "address", "parameter"),
    [
        ("POST", f"{SCORE}?layout=longo", "layout"),
        ("GET", "/v1/layouts/classic?limit=1", "limit"),
        ("GET", "/v1/layouts?limit=0", "limit"),
        ("GET", "/v1/layouts?limit=1&limit=2", "limit"),
        ("GET", "/v1/rules?cursor=nonsense", "cursor"),
    ],
)
def test_a_wrong_query_parameter_is_named(referee, method, address, parameter):
    answer = referee.send(method, address, json={"sheet": {}}, expect="invalid_request")
    assert [error["parameter"] for error in answer.json["errors"]] == [parameter]


@pytest.mark.parametrize("address", ["/v1/nothing", "/v1/layouts/", "/v1//layouts", "/v1/rules/x"])
def test_an_unknown_address_is_a_problem_too(referee, address):
    answer = referee.get(address, expect="not_found")
    assert (answer.status_code, answer.mimetype) == (404, "application/problem+json")


def test_a_wrong_method_is_told_the_right_ones(referee):
    answer = referee.get(SCORE, expect="method_not_allowed")
    assert (answer.status_code, answer.headers["Allow"]) == (405, "OPTIONS, POST")


def test_a_fault_of_the_server_is_logged_and_not_shown(referee, monkeypatch, caplog):
    def broken(**_):
        raise RuntimeError("the inner workings")

    monkeypatch.setattr(rules, "score_sheet", broken)
    answer = referee.post(SCORE, {"sheet": {}}, expect="internal_error")

    assert (answer.status_code, answer.mimetype) == (500, "application/problem+json")
    assert "the inner workings" not in answer.text
    assert "the inner workings" in caplog.text


@pytest.mark.parametrize(("body", "status"), [({"sheet": {}}, 200), ({}, 422)])
def test_a_page_of_any_origin_can_read_verdicts_and_refusals(referee, body, status):
    answer = referee.post(SCORE, body, headers={"Origin": "https://app.example"}, expect=status)
    assert answer.headers.getlist("Access-Control-Allow-Origin") == ["*"]


def test_a_preflight_opens_judging_and_writing(referee):
    headers = {"Origin": "https://app.example", "Access-Control-Request-Method": "POST"}
    judging = referee.send("OPTIONS", SCORE, headers=headers, expect=204)
    writing = referee.send("OPTIONS", "/v1/keys", headers=headers, expect=204)

    assert judging.access_control_allow_origin == "*"
    assert "POST" in judging.access_control_allow_methods
    assert "Content-Type" in judging.access_control_allow_headers
    assert writing.access_control_allow_origin == "*"
    assert {"Authorization", "Idempotency-Key", "If-Match"} <= {
        *writing.access_control_allow_headers
    }


def test_only_a_preflight_passes_at_an_unknown_address_of_the_api(referee):
    headers = {"Origin": "https://app.example", "Access-Control-Request-Method": "DELETE"}
    passed = referee.send("OPTIONS", "/v1/tournaments/Tuesday", headers=headers, expect=204)

    assert passed.headers.getlist("Access-Control-Allow-Origin") == ["*"]
    assert "DELETE" in passed.access_control_allow_methods
    referee.send("OPTIONS", "/v1/tournaments/Tuesday", expect=404)
    referee.send("OPTIONS", "/elsewhere", headers=headers, expect=404)


def test_the_explorer_loads_only_what_this_server_holds(public):
    page = public.get("/docs", buffered=True)
    addresses = re.findall(r'(?:src|href)="([^"]+)"', page.text)

    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert any("swagger-ui-bundle" in address for address in addresses)
    for address in addresses:
        assert re.match("/([a-z]|$)", address)
        assert public.get(address, expect=200, buffered=True).data


def test_a_judged_request_is_freed_without_the_garbage_collector(referee):
    environ = EnvironBuilder(SCORE, method="POST", json={"sheet": {}}).get_environ()
    seen = []
    referee.app(environ, lambda *_: seen.append(weakref.ref(environ["werkzeug.request"])))
    assert [request() for request in seen] == [None]


def test_a_refused_document_is_freed_at_once(no_garbage_collection):
    """Otherwise each refused archive would keep its hundreds of megabytes for a long time."""
    marker = set()
    held = weakref.ref(marker)
    document = {"format": "qwixx-archive/1", "tournament": {"name": marker}}
    with pytest.raises(InvalidRequest):
        ArchiveSchema().read(document)
    del document, marker
    assert held() is None
