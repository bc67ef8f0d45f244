import re

from qwixx import limits
from tests.support.docs import ROOT
from tests.support.events import Event, totals

UNITS = {"": 1, "KiB": 2**10, "MiB": 2**20}


def test_the_docs_state_every_limit_as_it_is():
    page = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| ([\d,]+) ?(\w*) \| `(\w+)` \|", page)
    stated = {name: int(figure.replace(",", "")) * UNITS[unit] for figure, unit, name in rows}
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}


def test_a_tournaments_history_cannot_grow_without_end(organizer, monkeypatch):
    for name, most in {"VERSIONS": 2, "DISPUTES": 1, "ADJUSTMENTS": 1, "ROLL_OFFS": 1}.items():
        monkeypatch.setattr(limits, name, most)
    event = Event(organizer)
    result = event.play(1, 1, Ana=50, Ben=40)
    level = totals(1, 1, Ana=50, Ben=50) | {"reason": "A typo"}
    result = event.correct(result, level).json
    event.correct(result, level, expect="limit_reached")

    for total, code in [(41, "result_conflict"), (41, "result_conflict"), (42, "limit_reached")]:
        event.post("/results", totals(1, 1, Ana=50, Ben=total), expect=code)

    ids = list(event.ids().values())
    adjustment = {"player_id": ids[0], "amount": 1, "reason": "Bye"}
    for path, body in [("/roll-offs", {"player_ids": ids}), ("/adjustments", adjustment)]:
        event.post(path, body, expect=201)
        event.post(path, body, expect="limit_reached")
    assert event.void(result).json["void"]
