"""Writes demo.json beside this file, from simulated legal games between invented players."""

import json
from itertools import count
from pathlib import Path
from typing import Any

from qwixx import competition
from qwixx.judging.json_forms import dump_game, dump_sheet
from qwixx.rules import CLASSIC, OFFICIAL, replay
from qwixx.rules.simulation import simulate

TOURNAMENT = {
    "name": "Harbour Town Open (demo)",
    "date": "2026-03-14",
    "time_zone": "Europe/Copenhagen",
    "rules": OFFICIAL.id,
    "rounds": 4,
    "scoring": "placement",
}
PLAYERS = [
    "Ada Lindqvist",
    "Bram de Wilde",
    "Chiara Bellandi",
    "Dagmar Søholt",
    "Emeka Nwadike",
    "Freya Ashcombe",
    "Gustav Reinhold",
    "Hana Morikawa",
    "Ines Carvalhal",
    "Jérôme Vasseur",
    "Katja Weißdorn",
    "Łukasz Brzozek",
    "Maren Tveitan",
    "Nikhil Ranade",
    "Oona Keskitalo",
    "Pieter Hoogeveld",
    "Quinn Farrowly",
    "Rosa Quintanal",
    "Sami Haddouche",
    "Tilde Mørkeberg",
    "Ulrich Tannberg",
    "Vera Dobrovska",
]


def result(round_: int, table: int, players: tuple[str, ...]) -> dict[str, Any]:
    # Tournament players seldom end a game by penalties, so most such games are played again.
    for attempt in count():
        game = simulate(f"demo {round_} {table} {attempt}", players=players, rules=OFFICIAL)
        verdict = replay(game, rules=OFFICIAL)
        if verdict.ended_by == ("locks",) or table == round_ + 1:
            break
    where = {"round": round_, "table": table}
    if (round_, table) == (1, 1):
        return {**where, "game": dump_game(game)}
    sheets = [dump_sheet(sheet, CLASSIC) for sheet in verdict.sheets]
    if (round_, table) == (2, 4):
        # One player forgets a penalty, so that the demo has a warning to show.
        seat = next(seat for seat, sheet in enumerate(verdict.sheets) if sheet.penalties)
        score = verdict.scores[seat]
        sheets[seat]["claimed"] = {"total": score.total - (score.penalty_points or 0)}
    return {**where, "sheets": sheets}


def main() -> None:
    plan = competition.plan_rounds([PLAYERS] * 4)
    results = [
        json.dumps(result(round_, table, players), ensure_ascii=False)
        for round_, tables in enumerate(plan.rounds, 1)
        for table, players in enumerate(tables, 1)
    ]
    head = json.dumps({"tournament": TOURNAMENT, "entrants": PLAYERS}, ensure_ascii=False, indent=2)
    # One line a result keeps the file small enough to read.
    text = head.removesuffix("\n}") + ',\n  "results": [\n    ' + ",\n    ".join(results)
    Path(__file__).with_name("demo.json").write_text(text + "\n  ]\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
