"""A seated tournament, run through the API as an organizer's app would."""

import random
import uuid
from collections.abc import Iterator
from typing import Any, NamedTuple

from benchmarks.games import SEATS, final_sheets
from benchmarks.load import Client, Request


class Table(NamedTuple):
    round: int
    number: int
    player_ids: list[str]

    def result(self, sheets: list[dict[str, Any]]) -> dict[str, Any]:
        signed = [s | {"player_id": p} for s, p in zip(sheets, self.player_ids, strict=True)]
        return {"round": self.round, "table": self.number, "sheets": signed}


class Event:
    def __init__(self, client: Client, key: str, players: int) -> None:
        self._client = client
        self._dice = random.Random(players)
        self.signed = {"Authorization": f"Bearer {key}"}
        new = Request("POST", "/v1/tournaments", {"name": "Invented Open"}, self.signed, 201)
        self.path = f"/v1/tournaments/{client.send(new).json['id']}"
        self.page = self.path.removeprefix("/v1")
        names = (f"Player {number} of {players}" for number in range(players))
        self._player_ids = [
            client.send(self._post("entrants", {"name": n})).json["id"] for n in names
        ]

    def tables(self, rounds: int) -> Iterator[Table]:
        """Seats each round when its first table is asked for."""
        for round_ in range(1, rounds + 1):
            seating = self._client.send(self._post(f"rounds/{round_}/seating", {})).json
            for table in seating["tables"]:
                yield Table(round_, table["table"], [player["id"] for player in table["players"]])

    def posting(self, table: Table) -> Request:
        """Four whole sheets of a game of their own, with an Idempotency-Key."""
        request = self._post("results", table.result(final_sheets(self._dice.getrandbits(32))))
        return request._replace(headers=self.signed | {"Idempotency-Key": str(uuid.uuid4())})

    def play(self, rounds: int) -> None:
        """Post every table, as totals: those are quick, and all that the standings read."""
        for table in self.tables(rounds):
            self._play(table)

    def play_freely(self, rounds: int, tables: int) -> None:
        """Post totals without a seating, as a club does: a few of its members play each round."""
        for round_ in range(1, rounds + 1):
            present = self._dice.sample(self._player_ids, SEATS * tables)
            for number in range(tables):
                self._play(Table(round_, number + 1, present[number::tables]))

    def change(self) -> None:
        """Correct the last result that `play` posted."""
        table, result_id = self._latest
        body, headers = self._totals(table) | {"reason": "A typo"}, self.signed | {"If-Match": "*"}
        self._client.send(Request("PUT", f"{self.path}/results/{result_id}", body, headers))

    def _play(self, table: Table) -> None:
        posted = self._client.send(self._post("results", self._totals(table)))
        self._latest = table, posted.json["id"]

    def _totals(self, table: Table) -> dict[str, Any]:
        return table.result([{"total": self._dice.randint(40, 99)} for _ in table.player_ids])

    def _post(self, path: str, body: Any) -> Request:
        return Request("POST", f"{self.path}/{path}", body, self.signed, 201)
