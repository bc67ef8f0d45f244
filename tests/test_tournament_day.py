"""One whole day, on a real server with two workers. docs/tournaments.md tells the same story."""

import uuid
from collections import Counter
from functools import partial
from itertools import chain, combinations

import pytest

from qwixx.judging.json_forms import dump_sheet
from qwixx.rules import CLASSIC, LAYOUTS, replay
from qwixx.rules.simulation import simulate
from tests.support.events import at_once, names_at_tables
from tests.support.server import Server, bearer

FIELD = [f"Player {number}" for number in range(1, 23)]
LATECOMER, LEAVER = "Jérôme", "Player 7"
# These five never meet, and hand in the same total every round, so the last two end up level.
BEST = dict(zip(FIELD, [190, 180, 170, 160, 160], strict=False))


class Day:
    def __init__(self, server):
        self.http, self.key, self.url = server.http, server.key(), "/v1/tournaments"
        settings = {"name": "Spring Open", "rounds": 4, "standings_hidden": True}
        self.url += "/" + self.call("POST", "", settings)["id"]

    def send(self, method, path, body=None, key=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers |= bearer(key or self.key)
        return self.http.request(method, self.url + path, json=body, headers=headers)

    def call(self, *request, **options):
        answer = self.send(*request, **options)
        assert answer.is_success, answer.text
        return answer.json()

    def standings(self, query=""):
        return {
            row["player"]["name"]: row for row in self.call("GET", f"/standings{query}")["items"]
        }

    def statuses(self, round):
        return [
            table["status"] for table in self.call("GET", f"/rounds/{round}/progress")["tables"]
        ]

    def type_in(self, key, sheets):
        """Over bad Wi-Fi: the phone gives up on an answer and sends the same request again."""
        post = partial(
            self.send, "POST", "/results", sheets, key, Idempotency_Key=str(uuid.uuid4())
        )
        first, retry = at_once([post, post])
        assert (first.status_code, first.content) == (retry.status_code, retry.content)
        return retry


def paper(round, table, players, layout=CLASSIC):
    game = simulate(f"{round} {table}", players=players, layout=layout)
    sheets = [dump_sheet(sheet, layout) for sheet in replay(game, layout=layout).sheets]
    for seat, name in enumerate(players):
        if name in BEST and round < 5:
            sheets[seat] = {"player": name, "total": BEST[name]}
    return {"round": round, "table": table, "sheets": sheets}


def only_totals(result, totals):
    sheets = [
        {"player": p["name"], "total": t} for p, t in zip(result["players"], totals, strict=True)
    ]
    return {"round": result["round"], "table": result["table"], "sheets": sheets}


@pytest.fixture
def day(new_database_url):
    with Server("--workers", "2", DATABASE_URL=new_database_url()) as server:
        yield Day(server)


def test_a_whole_tournament_day(day):
    ids = {name: day.call("POST", "/entrants", {"name": name})["id"] for name in FIELD}
    day.call("PATCH", "", {"entries_closed": True})
    day.call("PUT", "/keep-apart", {"pairs": [*combinations([ids[name] for name in BEST], 2)]})
    volunteers = [day.call("POST", "/keys", {"name": name})["secret"] for name in ("Vera", "Vic")]
    seated = []

    def play_round(round, *, by_both=True):
        seated.append(names_at_tables(day.call("POST", f"/rounds/{round}/seating", {"seed": 1})))
        assert set(day.statuses(round)) == {"missing"}
        for table, players in enumerate(seated[-1], 1):
            typists = volunteers if by_both else volunteers[:1]
            answers = at_once(
                [partial(day.type_in, k, paper(round, table, players)) for k in typists]
            )
            assert sorted(answer.status_code for answer in answers) == [200, 201][not by_both :]

    play_round(1, by_both=False)
    assert day.statuses(1) == ["unconfirmed"] * 6

    ids[LATECOMER] = day.call("POST", "/entrants", {"name": LATECOMER, "first_round": 2})["id"]
    play_round(2)
    assert [len(table) for table in seated[1]] == [4, 4, 4, 4, 4, 3]
    play_round(3)
    assert day.statuses(3) == ["confirmed"] * 6

    # Checking round 1 against the paper, the second volunteer finds a typo.
    (wrong,) = day.call("GET", "/results?round=1&table=1")["items"]
    totals = [score["total"] for score in wrong["scores"]]
    seat = totals.index(min(totals))
    totals[seat] += 4
    right = only_totals(wrong, totals)
    assert day.type_in(volunteers[1], right).json()["code"] == "result_conflict"
    assert day.statuses(1)[0] == "disputed"
    name, before = wrong["players"][seat]["name"], day.standings()
    day.call(
        "PUT", f"/results/{wrong['id']}", right | {"reason": "A cross was left out"}, If_Match='"1"'
    )
    assert day.standings()[name]["total_score"] == before[name]["total_score"] + 4
    assert day.statuses(1)[0] == "unconfirmed"

    day.call("PATCH", f"/entrants/{ids[LEAVER]}", {"withdrawn_after": 3})
    play_round(4)
    met = Counter(pair for table in chain(*seated) for pair in combinations(sorted(table), 2))
    assert set(met.values()) == {1}
    rows = day.standings()
    assert (
        rows[LATECOMER]["results"][0]["status"] == rows[LEAVER]["results"][3]["status"] == "absent"
    )
    assert day.http.get(f"{day.url}/standings").json()["code"] == "standings_hidden"

    top = list(BEST)
    assert [rows[name]["rank"] for name in top] == [1, 2, 3, 4, 4]
    final = {"size": 4, "layout": "mixx-a"}
    assert day.send("POST", "/cuts", final).json()["code"] == "roll_off_needed"
    day.call("POST", "/roll-offs", {"player_ids": [ids[top[4]], ids[top[3]]]})
    finalists = [player["name"] for player in day.call("POST", "/cuts", final)["players"]]
    assert finalists == [*top[:3], top[4]]

    opening = [name for name in day.standings() if name not in finalists]
    result = day.type_in(volunteers[0], paper(5, 1, finalists, LAYOUTS["mixx-a"])).json()
    day.call("POST", "/close")
    table = day.http.get(f"{day.url}/standings").json()["items"]
    podium = sorted(finalists, key=lambda name: result["places"][finalists.index(name)])
    assert [row["player"]["name"] for row in table] == podium + opening
    assert len(day.call("GET", "/results")["items"]) == 4 * 6 + 1
    actions = Counter(entry["action"] for entry in day.call("GET", "/audit?limit=200")["items"])
    assert (actions["result_posted"], actions["result_confirmed"]) == (25, 18)
