"""Running a tournament through the API, in few words."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

ANA = {
    "player": "Ana",
    "rows": {
        "red": [2, 3, 6, 8],
        "yellow": [3, 5, 8],
        "green": [11, 10, 8, 7, 6, 3, 2],
        "blue": [12, 10, 9, 8, 7, 5, 3],
    },
    "penalties": 2,
}
BEN = {
    "player": "Ben",
    "rows": {"red": [3, 4, 6, 7, 9, 12], "yellow": [2, 5, 6], "green": [11, 9, 8], "blue": [10, 7]},
    "penalties": 1,
}
# A finished game, which Ana wins by 70 to 38.
TABLE = {"round": 1, "table": 1, "sheets": [ANA, BEN]}


def totals(round, table, /, **scores):
    sheets = [{"player": name, "total": total} for name, total in scores.items()]
    return {"round": round, "table": table, "sheets": sheets}


def game(played_at=None, /, **scores):
    """A ladder's game."""
    return {"sheets": totals(1, 1, **scores)["sheets"]} | (
        {"played_at": played_at} if played_at else {}
    )


def with_rows(sheet, **rows):
    return sheet | {"rows": sheet["rows"] | rows}


def at_once(calls):
    """Run these functions in threads that start together, and return what each returned."""
    start = Barrier(len(calls))

    def run(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


class Event:
    """A new tournament. Its methods act as its organizer."""

    def __init__(self, organizer, **settings):
        self.organizer = organizer
        self.id = organizer.post("/v1/tournaments", {"name": "Spring Open"} | settings).json["id"]
        self.url = f"/v1/tournaments/{self.id}"

    def get(self, path="", **options):
        return self.organizer.get(self.url + path, **options)

    def post(self, path, json=None, **options):
        return self.organizer.post(self.url + path, json, **options)

    def patch(self, path, json, **options):
        return self.organizer.patch(self.url + path, json, **options)

    def delete(self, path, **options):
        return self.organizer.delete(self.url + path, **options)

    def items(self, path, **query):
        return self.organizer.items(self.url + path, **query)

    def enter(self, *names):
        """Enter these players, and return their ids."""
        return [self.post("/entrants", {"name": name}).json["id"] for name in names]

    def ids(self):
        return {entrant["name"]: entrant["id"] for entrant in self.items("/entrants")}

    def play(self, round, table, /, **scores):
        """Post totals by name, and return the result."""
        return self.post("/results", totals(round, table, **scores), expect=201).json

    def correct(self, result, body, **options):
        headers = {"If-Match": f'"{result["version"]}"'}
        address = f"{self.url}/results/{result['id']}"
        return self.organizer.put(address, {"reason": "A typo"} | body, headers=headers, **options)

    def void(self, result, **options):
        headers = {"If-Match": f'"{result["version"]}"'}
        return self.delete(f"/results/{result['id']}?reason=A+slip", headers=headers, **options)

    def seat(self, round, **order):
        """Seat a round, and return the names at each table."""
        return names_at_tables(self.post(f"/rounds/{round}/seating", order, expect=201).json)

    def scorekeeper(self, name="Front desk"):
        return self.organizer.with_key(self.post("/keys", {"name": name}).json["secret"])

    def director(self, name="Deputy"):
        key = self.post("/keys", {"name": name, "role": "director"}).json
        return self.organizer.with_key(key["secret"])

    def standings(self, *fields, **query):
        """Each row as its player's name followed by these fields."""
        rows = self.items("/standings", **query)
        return [(row["player"]["name"], *(row[field] for field in fields)) for row in rows]


class Ladder(Event):
    def __init__(self, organizer, **settings):
        super().__init__(organizer, **{"name": "Tuesday club", "format": "ladder"} | settings)

    def play(self, played_at=None, /, **scores):
        return self.post("/results", game(played_at, **scores), expect=201).json


def names_at_tables(seating):
    return [[player["name"] for player in table["players"]] for table in seating["tables"]]
