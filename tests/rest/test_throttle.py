"""Rate limits, and whose address they count."""

from dataclasses import replace
from ipaddress import ip_network

import pytest

from qwixx import limits
from qwixx.rest.middleware.forwarding import BehindProxies
from qwixx.web.app import create_app
from tests.support.client import Client
from tests.support.traffic import MOVE, result

TABLE = {"sheets": [{"total": 50}, {"total": 40}]}
PROXY, PHONE, OTHER_PHONE = "10.0.0.1", "203.0.113.7", "203.0.113.8"


@pytest.fixture
def limited(app, monkeypatch):
    """A client of the same database, with limits of three a minute and a proxy in front."""
    monkeypatch.setattr(limits, "COSTLY_REQUESTS_PER_MINUTE", 3)
    monkeypatch.setattr(limits, "FAILED_SIGN_INS_PER_MINUTE", 3)
    proxies = (ip_network("10.0.0.0/24"),)
    limited = create_app(
        replace(app.extensions["settings"], rate_limit=True, trusted_proxies=proxies)
    )
    yield Client(limited)
    limited.extensions["database"].close()


def adjudicate(client, peer=PHONE, forwarded=None):
    return client.post(
        "/v1/tables/adjudicate",
        TABLE,
        headers={"X-Forwarded-For": forwarded} if forwarded else {},
        environ_base={"REMOTE_ADDR": peer},
        expect=(200, 429),
    )


def statuses(answers):
    return [answer.status_code for answer in answers]


def test_past_the_limit_only_costly_requests_from_that_address_are_refused(limited):
    answers = [adjudicate(limited) for _ in range(4)]
    assert statuses(answers) == [200, 200, 200, 429]
    assert 1 <= int(answers[-1].headers["Retry-After"]) <= 60
    assert adjudicate(limited, OTHER_PHONE).status_code == 200
    limited.post("/v1/moves/validate", MOVE, environ_base={"REMOTE_ADDR": PHONE}, expect=200)


def test_spectators_cannot_use_up_the_rate_of_those_who_post_results(limited, organizer):
    tournament = organizer.post("/v1/tournaments", {"name": "Spring Open"}).json
    path = f"/v1/tournaments/{tournament['id']}"
    downloads = [limited.get(f"{path}/standings.csv", expect=None) for _ in range(4)]
    assert statuses(downloads) == [200, 200, 200, 429]
    staff = limited.with_key(organizer.key)
    posts = [staff.post(f"{path}/results", result(table), expect=None) for table in range(1, 5)]
    assert statuses(posts) == [201, 201, 201, 429]


def test_an_ipv6_network_counts_as_one_address(limited):
    answers = [adjudicate(limited, f"2001:db8:0:1::{n}") for n in range(4)]
    assert statuses(answers) == [200, 200, 200, 429]
    others = ["2001:db8:0:2::1", *(f"::ffff:203.0.113.{n}" for n in range(4))]
    assert statuses(adjudicate(limited, other) for other in others) == [200] * 5


def test_failed_sign_ins_are_limited_and_do_not_lock_out_good_keys(limited, organizer):
    answers = [limited.with_key("qwx_guess").get("/v1/me", expect=None) for _ in range(2)]
    answers += [limited.post("/v1/sign-ins", {"token": "guess"}, expect=None) for _ in range(2)]
    assert statuses(answers) == [401, 401, 401, 429]
    limited.with_key(organizer.key).get("/v1/me", expect=200)


def test_a_forwarded_address_from_a_stranger_is_ignored(limited):
    answers = [adjudicate(limited, PHONE, f"198.51.100.{n}") for n in range(4)]
    assert statuses(answers) == [200, 200, 200, 429]


def test_behind_a_trusted_proxy_the_address_that_it_saw_counts(limited):
    answers = [adjudicate(limited, PROXY, f"198.51.100.{n}, {PHONE}, 10.0.0.2") for n in range(4)]
    assert statuses(answers) == [200, 200, 200, 429]
    assert adjudicate(limited, PROXY, OTHER_PHONE).status_code == 200


@pytest.mark.parametrize(
    ("peer", "forwarded", "address", "scheme"),
    [
        (PHONE, OTHER_PHONE, PHONE, "http"),
        (PROXY, "", PROXY, "https"),
        (f"::ffff:{PROXY}", PHONE, PHONE, "https"),
        (PROXY, f"{PHONE}:51234", PHONE, "https"),
        (PROXY, "[2001:db8::7]:51234", "2001:db8::7", "https"),
        (PROXY, "2001:db8::7", "2001:db8::7", "https"),
        (PROXY, "10.0.0.3,10.0.0.2", "10.0.0.3", "https"),
        (PROXY, f"{PHONE}, qwx_not_an_address, 10.0.0.2", "10.0.0.2", "https"),
    ],
)
def test_only_an_address_that_a_proxy_vouches_for_is_believed(peer, forwarded, address, scheme):
    environ = {"REMOTE_ADDR": peer, "wsgi.url_scheme": "http"}
    environ |= {"HTTP_X_FORWARDED_FOR": forwarded, "HTTP_X_FORWARDED_PROTO": "https"}
    BehindProxies(lambda *_: [], [ip_network("10.0.0.0/24")])(environ, None)
    assert (environ["REMOTE_ADDR"], environ["wsgi.url_scheme"]) == (address, scheme)


def test_the_limits_can_be_lifted(public):
    for _ in range(limits.FAILED_SIGN_INS_PER_MINUTE + 1):
        public.with_key("qwx_guess").get("/v1/me", expect=401)
