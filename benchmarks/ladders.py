"""The time to post tonight's game to a short ladder and to a long one, and what grows with it."""

import datetime as dt
import random
import sys
from contextlib import ExitStack, closing

from benchmarks import servers
from benchmarks.games import SEATS, final_sheets
from benchmarks.load import Client, Request
from benchmarks.report import Row, latency, ratio, show

SHORT, LONG = 500, 50_000
MEMBERS, GAMES_A_DAY, GAMES_A_FILE, POSTS = 40, 25, 5000, 100
TIMES_THE_SHORT = 1.2


class Ladder:
    """A club with a history that ends yesterday."""

    def __init__(self, client: Client, key: str, games: int) -> None:
        self._client, self._dice = client, random.Random(games)
        self._signed = {"Authorization": f"Bearer {key}"}
        self._members = [f"Member {number} of {games}" for number in range(MEMBERS)]
        settings = {"name": "Invented club", "format": "ladder"}
        created = client.send(Request("POST", "/v1/tournaments", settings, self._signed, 201))
        self.page = f"/tournaments/{created.json['id']}"
        first_day = dt.datetime.now(dt.UTC).date() - dt.timedelta(days=games // GAMES_A_DAY + 1)
        for start in range(0, games, GAMES_A_FILE):
            lines = [
                f"{first_day + dt.timedelta(days=game // GAMES_A_DAY)},{game + 1},{name},{total}"
                for game in range(start, min(start + GAMES_A_FILE, games))
                for name, total in self._totals()
            ]
            file = "\n".join(["date,game,player,total", *lines]).encode()
            path = f"/v1{self.page}/imports"
            client.send(Request("POST", path, file, self._signed, 201))

    def _totals(self) -> list[tuple[str, int]]:
        present = self._dice.sample(self._members, SEATS)
        return [(name, self._dice.randint(40, 99)) for name in present]

    def post(self, seed: int, days_ago: int = 0) -> float:
        """Post four whole sheets, and return the milliseconds that it took."""
        present = self._dice.sample(self._members, SEATS)
        sheets = [s | {"player": p} for s, p in zip(final_sheets(seed), present, strict=True)]
        body = {"sheets": sheets, "played_at": dt.datetime.now(dt.UTC) - dt.timedelta(days_ago)}
        request = Request("POST", f"/v1{self.page}/results", body, self._signed, 201)
        return self._client.send(request).ms

    def read_after_a_post(self) -> float:
        self.post(0)
        return self._client.send(Request("GET", self.page)).ms


def main() -> int:
    with ExitStack() as stack:
        server = stack.enter_context(servers.product(stack.enter_context(servers.postgres())))
        client = stack.enter_context(closing(Client(server.port)))
        both = [Ladder(client, server.key(), games) for games in (SHORT, LONG)]
        tonight = [[ladder.post(seed) for ladder in both] for seed in range(POSTS)]
        late = [[ladder.post(seed, days_ago=7) for ladder in both] for seed in range(5)]
        page = [[ladder.read_after_a_post() for ladder in both] for _ in range(5)]

    def row(name: str, pairs: list[list[float]], most: float | None = None) -> Row:
        short, long = zip(*pairs, strict=True)
        cells = [name, latency(short), latency(long), f"{ratio(long, short):.1f}"]
        return Row(cells, f"at most {most}", ratio(long, short) <= most) if most else Row(cells)

    rows = [
        row("Posting tonight's game", tonight, TIMES_THE_SHORT),
        row("Posting a game of a week ago", late),
        row("The standings' page after a change", page),
    ]
    return show(
        ["Median (95th percentile), ms", f"{SHORT} games", f"{LONG:,} games", "Ratio"], rows
    )


if __name__ == "__main__":
    sys.exit(main())
