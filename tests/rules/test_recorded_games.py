"""One whole game on each pad.

The logs are simulated. Their scores were worked out without the engine, by listing each seat's
crosses from the log and applying the scoring table to them. On the layouts with further rules, the
naive referee did that.
"""

import json
from pathlib import Path

from qwixx.rules import RULE_SETS, Dice, Game, Move, Turn, replay
from qwixx.rules.values import cross_of
from tests.support.rules import every_layout

GAMES = Path(__file__).parents[1] / "data" / "games"

# For each seat: the points of red, yellow, green and blue, the penalty points, any further score
# lines, the total and the place.
RESULTS = {
    "classic": [
        (28, 3, 28, 45, 0, 104, 1),
        (10, 10, 21, 28, -5, 64, 4),
        (6, 10, 28, 28, 0, 72, 2),
        (10, 10, 21, 28, 0, 69, 3),
    ],
    "mixx-a": [
        (15, 10, 28, 45, 0, 98, 2),
        (28, 15, 10, 15, -5, 63, 3),
        (21, 6, 36, 36, 0, 99, 1),
    ],
    "mixx-b": [
        (15, 3, 36, 10, -5, 59, 2),
        (15, 10, 21, 36, 0, 82, 1),
    ],
    "big-points": [
        (66, 55, 105, 120, -5, 341, 1),  # Blue has 9 crosses and 7 bonus crosses, capped at 15.
        (66, 105, 45, 66, 0, 282, 3),
        (78, 66, 91, 91, 0, 326, 2),
    ],
    "longo": [
        (55, 15, 21, 10, 0, 101, 2),
        (21, 28, 45, 36, 0, 130, 1),  # Blue is locked at 3, the last number but one.
        (15, 21, 36, 6, -5, 73, 3),
    ],
    "steps": [
        (28, 6, 45, 36, 0, 10, 125, 1),
        (36, 6, 28, 28, 0, 15, 113, 2),
        (3, 15, 45, 36, -10, 15, 104, 3),
    ],
    "chain": [
        (28, 21, 15, 45, -10, 99, 2),
        (45, 6, 10, 45, -10, 96, 3),
        (45, 10, 21, 55, -10, 121, 1),
    ],
    "x-change": [
        (10, 6, 36, 28, 0, 80, 2),
        (21, 15, 28, 1, 0, 65, 3),
        (10, 36, 45, 36, 0, 127, 1),
    ],
    "double-a": [
        (21, 3, 66, 21, 0, 111, 2),
        (15, 3, 45, 55, 0, 118, 1),
        (3, 6, 21, 55, 0, 85, 3),
    ],
    "bonus-a": [
        (28, 36, 21, 45, 0, 130, 1),
        (21, 10, 21, 28, 0, 80, 3),
        (36, 15, 28, 36, 0, 115, 2),
    ],
    "bonus-b": [
        (1, 3, 21, 21, 0, 0, 0, 46, 3),
        (10, 28, 15, 21, -5, 0, 0, 69, 2),
        (28, 1, 28, 21, 0, 1, 13, 92, 1),
    ],
}


def read_move(move):
    crosses = (
        cross_of(**move[action]) if action in move else None for action in ("white", "color")
    )
    return Move(*crosses, move.get("color_first", False))


def read_game(game):
    turns = [Turn(Dice(**turn["dice"]), [*map(read_move, turn["moves"])]) for turn in game["turns"]]
    return Game(**{**game, "turns": turns})


@every_layout
def test_a_recorded_game_ends_in_the_scores_worked_out_for_it(layout):
    record = json.loads((GAMES / f"{layout.id}.json").read_text())
    verdict = replay(read_game(record["game"]), layout=layout, rules=RULE_SETS[record["rules"]])
    assert (verdict.valid, verdict.ended_by) == (True, ("locks",))
    assert RESULTS[layout.id] == [
        (
            *(row.points for row in score.rows.values()),
            score.penalty_points,
            *(score.extras or {}).values(),
            score.total,
            place,
        )
        for score, place in zip(verdict.scores, verdict.places, strict=True)
    ]
