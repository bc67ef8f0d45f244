"""PostgreSQL stops, hangs or is merely busy, and a replica lags or goes away."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest

from qwixx.database.hang_detector import GREETING_SECONDS, QUIET_SECONDS
from tests.support.postgres import Cluster
from tests.support.server import Server, eventually
from tests.support.traffic import Event, judges

THREADS = 16


@pytest.fixture(scope="module")
def cluster():
    with Cluster() as cluster:
        yield cluster


@pytest.fixture(scope="module")
def server(cluster):
    with Server(DATABASE_URL=cluster.url, QWIXX_THREADS=THREADS, QWIXX_POOL_SIZE=4) as server:
        server.http.timeout = 15
        yield server


@pytest.fixture
def event(server):
    event = Event(server.http, server.key())
    event.post(1).raise_for_status()
    return event


@contextmanager
def stopped(cluster):
    cluster.stop()
    try:
        yield
    finally:
        cluster.start()


@contextmanager
def holding_the_lock(cluster, event):
    """As a long import or seating does."""
    with psycopg.connect(cluster.url) as other:
        other.execute("SELECT FROM tournaments WHERE id = %s FOR UPDATE", [event.id])
        yield other


def waits_for_a_lock(connection):
    return connection.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0]


def assert_unavailable(answer):
    assert (answer.status_code, answer.json()["code"]) == (503, "database_unavailable")
    assert int(answer.headers["Retry-After"]) > 0


def logged(server, answer):
    """The messages that the log has under an answer's request id."""
    lines = [line for line in server.output.splitlines() if answer.headers["X-Request-Id"] in line]
    return " ".join(json.loads(line)["message"] for line in lines)


@pytest.mark.parametrize(("outage", "cause"), [(stopped, "refused"), (Cluster.frozen, "silent")])
def test_judging_goes_on_through_an_outage_and_the_rest_recovers(
    cluster, server, event, outage, cause
):
    with outage(cluster):
        refused = event.post(2)
        assert_unavailable(refused)
        assert cause in logged(server, refused)
        assert_unavailable(server.http.get(f"{event.path}/standings"))
        assert_unavailable(server.http.get("/readyz"))
        assert server.http.get("/healthz").is_success
        assert judges(server.http)
    eventually(lambda: server.http.get("/readyz").is_success)
    event.check_nothing_is_lost_or_doubled()


def test_a_hang_ends_the_wait_of_every_request(cluster, server, event):
    with ThreadPoolExecutor(3 * THREADS) as crowd, cluster.frozen():
        for answer in crowd.map(event.post, range(2, 2 + 3 * THREADS)):
            assert_unavailable(answer)
    eventually(lambda: server.http.get("/readyz").is_success)
    event.check_nothing_is_lost_or_doubled()


def test_a_restart_between_two_requests_goes_unnoticed(cluster, event):
    cluster.stop()
    cluster.start()
    assert event.post(2).status_code == 201


def test_a_long_wait_for_a_lock_is_not_cut_off_and_a_crowd_starves_nothing(cluster, server, event):
    with ThreadPoolExecutor(2 * THREADS) as crowd:
        with holding_the_lock(cluster, event) as other:
            first = crowd.submit(event.post, 2)
            eventually(lambda: waits_for_a_lock(other))
            later = [crowd.submit(event.post, table) for table in range(3, 2 * THREADS)]
            time.sleep(QUIET_SECONDS + GREETING_SECONDS + 1)
            assert judges(server.http)
            assert server.http.get(f"{event.path}/standings").is_success
            assert not first.done()
        assert first.result().status_code == 201
    assert {each.result().status_code for each in later} == {201}
    event.check_nothing_is_lost_or_doubled()


def test_the_loser_of_a_deadlock_is_told_to_try_again(cluster, server, event):
    with ThreadPoolExecutor() as pool, holding_the_lock(cluster, event) as other:
        other.execute("SET deadlock_timeout = '1min'")
        posted = pool.submit(event.post, 2)
        eventually(lambda: waits_for_a_lock(other))
        other.execute("LOCK TABLE tournaments")
    assert_unavailable(posted.result())
    assert "deadlock" in logged(server, posted.result())
    event.check_nothing_is_lost_or_doubled()


def test_the_public_reads_the_replica_while_it_lasts_and_organizers_never_do(cluster, event):
    with (
        Cluster(replica_of=cluster) as replica,
        Server(DATABASE_URL=cluster.url, DATABASE_READ_URL=replica.url) as server,
    ):

        def results(**options):
            return len(server.http.get(f"{event.path}/results", **options).json()["items"])

        with psycopg.connect(replica.url, autocommit=True) as lagging:
            lagging.execute("SELECT pg_wal_replay_pause()")
            state = "SELECT pg_get_wal_replay_pause_state()"
            eventually(lambda: lagging.execute(state).fetchone() == ("paused",))
        event.post(2)
        assert (results(), results(headers=event.headers)) == (1, 2)
        with stopped(cluster):
            assert results() == 1
            assert_unavailable(server.http.get("/readyz"))
        replica.stop()
        assert results() == 2
        assert "the replica failed" in server.output
