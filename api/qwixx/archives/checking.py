"""Whether an archive's parts fit together as a tournament that could have been run."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from itertools import islice

from qwixx import limits
from qwixx.archives.schemas import UNKNOWN_PLAYER
from qwixx.problems import Fault, InvalidRequest, field_path
from qwixx.tournaments.results.model import Submission
from qwixx.tournaments.results.stored_json import Json

_MOST_FAULTS = 50

# A pointer into the archive, and what is wrong there.
Faults = Iterator[tuple[str, str]]


def check(archive: Json) -> None:
    if faults := list(islice(_Checker(archive).faults(), _MOST_FAULTS)):
        raise InvalidRequest([Fault(field_path(where), what) for where, what in faults])


def player_ids(submission: Submission) -> list[str]:
    return [who.player_id or "" for who in submission.players]


def _each(archive: Json, name: str, within: str = "") -> Iterator[tuple[str, Json]]:
    return ((f"{within}/{name}/{index}", item) for index, item in enumerate(archive[name]))


def _repeats(keys: Iterable[tuple[str, Hashable]], what: str) -> Faults:
    seen = set()
    for pointer, key in keys:
        if key is not None and key in seen:
            yield pointer, f"An earlier one has the same {what}."
        seen.add(key)


def _among(pointer: str, ids: Collection[str], allowed: Collection[str], who: str) -> Faults:
    for id_ in ids:
        if id_ not in allowed:
            yield pointer, f"{id_ or 'A name without an id'} is not among {who}."


class _Checker:
    def __init__(self, archive: Json) -> None:
        self.archive = archive
        self.last_round = archive["tournament"].get("rounds") or limits.ROUNDS
        self.authors = {author["id"] for author in archive["authors"]}
        self.players = {player["id"] for player in archive["players"]} - {UNKNOWN_PLAYER}
        self.entrants = {entrant["player_id"] for entrant in archive["entrants"]}
        self.stages = [(cut["first_round"], set(cut["player_ids"])) for cut in archive["cuts"]]
        self.overrides = {each["round"]: each for each in archive["rounds"]}
        self.seated = {seating["round"]: seating["tables"] for seating in archive["seatings"]}

    def faults(self) -> Faults:
        archive = self.archive
        for name, field in (
            *(("rounds", "round"), ("authors", "id"), ("players", "id"), ("seatings", "round")),
            *(("entrants", "player_id"), ("entrants", "number"), ("adjustments", "id")),
            *(("results", "id"), ("results", "source")),
        ):
            yield from _repeats(((at, item[field]) for at, item in _each(archive, name)), field)
        for at, entrant in _each(archive, "entrants"):
            yield from _among(at, [entrant["player_id"]], self.players, "the players")
        for at, pair in _each(archive, "keep_apart"):
            yield from self._entered(at, pair)
        for at, adjustment in _each(archive, "adjustments"):
            yield from self._entered(at, [adjustment["player_id"]])
        for at, seating in _each(archive, "seatings"):
            seated = [id_ for table in seating["tables"] for id_ in table]
            yield from self._playing(at, seating["round"], seated)
        for at, entry in _each(archive, "audit"):
            yield from _among(at, [entry["by"]], self.authors, "the authors")
        yield from self._stages()
        yield from self._results()

    def _entered(self, at: str, ids: Collection[str]) -> Faults:
        yield from _among(at, ids, self.entrants, "the entrants")
        if len(set(ids)) < len(ids):
            yield at, "A player is listed twice."

    def _playing(self, at: str, round_: int, ids: Collection[str]) -> Faults:
        yield from self._entered(at, ids)
        if round_ > self.last_round:
            yield at, f"The tournament has rounds 1 to {self.last_round}."
        through = next((cut for first, cut in reversed(self.stages) if first <= round_), None)
        if through:
            yield from _among(at, ids, through, "those who made the cut")

    def _stages(self) -> Faults:
        previous = 1
        for at, cut in _each(self.archive, "cuts"):
            yield from self._playing(at, cut["first_round"], cut["player_ids"])
            if cut["first_round"] <= previous:
                yield at, "Must start in a later round than the cut before it."
            previous = cut["first_round"]
        for at, roll_off in _each(self.archive, "roll_offs"):
            yield from self._entered(at, roll_off["player_ids"])
            if roll_off["stage"] > len(self.stages):
                yield at, f"The tournament has stages 0 to {len(self.stages)}."

    def _results(self) -> Faults:
        current = []
        for result_at, result in _each(self.archive, "results"):
            versions = list(_each(result, "versions", result_at))
            for number, (at, version) in enumerate(versions, 1):
                yield from self._history(at, version)
                if number > 1 and not version["reason"]:
                    yield at, "A correction or voiding needs a reason."
            current += [pair for pair in versions[-1:] if not pair[1]["void"]]
        for at, version in current:
            yield from self._current(at, version)
        yield from _repeats(((at, (v["round"], v["table"])) for at, v in current), "table")
        games = ((at, (v["round"], p)) for at, v in current for p in player_ids(v["submission"]))
        yield from _repeats(games, "player in the same round")

    def _history(self, at: str, version: Json) -> Faults:
        for where, posted in [(at, version), *_each(version, "disputes", at)]:
            ids = player_ids(posted["submission"])
            named = [id_ for id_ in ids if posted is version or id_ != UNKNOWN_PLAYER]
            yield from _among(where, named, self.players, "the players")
            yield from _among(where, [posted["by"]], self.authors, "the authors")

    def _current(self, at: str, version: Json) -> Faults:
        round_, table, ids = version["round"], version["table"], player_ids(version["submission"])
        yield from self._playing(at, round_, ids)
        for name in ("layout", "rules"):
            wanted = self.overrides.get(round_, {}).get(name) or self.archive["tournament"][name]
            if version[name] != wanted:
                yield f"{at}/{name}", f"Must be {wanted}, as for its round."
        tables = self.seated.get(round_)
        if tables and (table > len(tables) or not set(ids) <= set(tables[table - 1])):
            yield at, f"Table {table} of round {round_} is seated with other players."
