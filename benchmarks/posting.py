"""The time to post a result durably, against writing the same rows with plain psycopg."""

import statistics
import sys
from contextlib import ExitStack, closing

from benchmarks import servers
from benchmarks.baselines.plain_sql import Twin
from benchmarks.events import Event
from benchmarks.load import Client
from benchmarks.report import Row, latency, ratio, show
from tests.support.postgres import throwaway_database

PLAYERS, ROUNDS = 200, 8
MEDIAN_MS_ALLOWED = 20
TIMES_PLAIN = 3


def main() -> int:
    ours, plain = [], []
    with ExitStack() as stack:
        url = stack.enter_context(servers.postgres())
        server = stack.enter_context(servers.product(url))
        client = stack.enter_context(closing(Client(server.port)))
        event = Event(client, server.key(), PLAYERS)
        twin_url = stack.enter_context(throwaway_database(url))
        twin = stack.enter_context(closing(Twin(url, twin_url)))
        for table in event.tables(ROUNDS):
            posted = client.send(event.posting(table))
            if posted.json["reachability"] != "possible":
                raise RuntimeError(f"An honest table was not proven: {posted.json}")
            ours.append(posted.ms)
            plain.append(twin.repeat(posted.json["id"]))
    rows = [
        Row(
            ["Posting four sheets, with their proof and the leaderboards", latency(ours), ""],
            f"under {MEDIAN_MS_ALLOWED} ms",
            statistics.median(ours) < MEDIAN_MS_ALLOWED,
        ),
        Row(
            ["The same rows by plain psycopg", latency(plain), f"{ratio(ours, plain):.1f}"],
            f"at most {TIMES_PLAIN}",
            ratio(ours, plain) <= TIMES_PLAIN,
        ),
    ]
    heads = [f"{len(ours)} results", "Median (95th percentile), ms", "First row's time over this"]
    return show(heads, rows)


if __name__ == "__main__":
    sys.exit(main())
