"""Scorekeepers who keep posting results to a real server, and the check that none went astray."""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import httpx

from tests.support.server import bearer

MOVE = {
    "sheet": {"rows": {}},
    "active": True,
    "dice": {"white": [4, 1]},
    "move": {"white": {"row": "red", "number": 5}},
}


def judges(http, **options):
    return http.post("/v1/moves/validate", json=MOVE, **options).json()["valid"]


def result(table):
    """Two players of its own, with 10 and -17 points."""
    ana = {"player": f"Ana {table}", "rows": {"red": [2, 3, 4, 5]}}
    ben = {"player": f"Ben {table}", "rows": {"blue": [12, 11]}, "penalties": 4}
    return {"round": 1, "table": table, "sheets": [ana, ben]}


class Event:
    """A new tournament, and the ids of the results that the server has acknowledged, by table."""

    def __init__(self, http, key):
        self.http = http
        self.headers = bearer(key)
        created = http.post("/v1/tournaments", json={"name": "Stress Cup"}, headers=self.headers)
        self.id = created.raise_for_status().json()["id"]
        self.path = f"/v1/tournaments/{self.id}"
        self.acknowledged = {}
        self.unanswered = set()
        self.attempts = 0

    def post(self, table):
        self.unanswered.add(table)
        self.attempts += 1
        headers = self.headers | {"Idempotency-Key": f"table-{table}"}
        answer = self.http.post(f"{self.path}/results", json=result(table), headers=headers)
        if answer.status_code < 500:
            assert answer.status_code == 201, answer.text
            self.acknowledged[table] = answer.json()["id"]
            self.unanswered.remove(table)
        return answer

    @contextmanager
    def posting(self, scorekeepers=4, most=2000, then=lambda answer: None):
        """Results flow during the block. Each scorekeeper repeats one until it is acknowledged."""
        tables = itertools.count(len(self.acknowledged) + 1)
        over = threading.Event()

        def keep_score():
            while not over.is_set() and (table := next(tables)) <= most:
                while not over.is_set():
                    with suppress(httpx.TransportError):
                        if (answer := self.post(table)).is_success:
                            then(answer)
                            break
                    time.sleep(0.05)

        with ThreadPoolExecutor(scorekeepers) as pool:
            running = [pool.submit(keep_score) for _ in range(scorekeepers)]
            try:
                yield
            finally:
                over.set()
                for each in running:
                    each.result()

    def items(self, what):
        query = {"limit": 200}
        while True:
            answer = self.http.get(f"{self.path}/{what}", params=query, headers=self.headers)
            page = answer.raise_for_status().json()
            yield from page["items"]
            if not page["next"]:
                return
            query["cursor"] = page["next"]

    def stored(self):
        """The ids of the stored results by table, having checked that each is whole and single."""
        results = list(self.items("results"))
        for each in results:
            assert each["version"] == 1
            assert [score["total"] for score in each["scores"]] == [10, -17]
        rows = [(row["games"], row["total_score"]) for row in self.items("standings")]
        assert rows == [(1, 10)] * len(results) + [(1, -17)] * len(results)
        return {each["table"]: each["id"] for each in results}

    def check_nothing_is_lost_or_doubled(self):
        assert self.acknowledged.items() <= self.stored().items()
        for table in list(self.unanswered):
            self.post(table).raise_for_status()
        assert self.stored() == self.acknowledged
