"""The values in the API's examples, in which Ana beats Ben at the Spring Open.

Fields have examples of their own. These are the values that must agree with others.
"""

from typing import Any

_ANA = {"id": "p_7f2a9c04e1b85d36a0c4", "name": "Ana"}
_BEN = {"id": "p_c3e6081b5a97f4d2e810", "name": "Ben"}
_CY = {"id": "p_19d4b7e2f60a83c5d7b1", "name": "Cy"}
_DI = {"id": "p_e85a3f1c92d7064b8a2f", "name": "Di"}
_IDS = [_ANA["id"], _BEN["id"]]

_ANAS_ROWS = {"red": [2, 4, 5, 7, 9, 12], "yellow": [3, 6], "green": [], "blue": [11, 9, 8, 6]}
_BENS_ROWS = {"red": [], "yellow": [4, 5, 8], "green": [12, 10, 9, 7, 5, 2], "blue": []}
_ANAS_SHEET = {"player": "Ana", "player_id": _ANA["id"], "rows": _ANAS_ROWS, "penalties": 1}
_BENS_SHEET = {"player": "Ben", "player_id": _BEN["id"], "rows": _BENS_ROWS, "penalties": 0}
_MISREAD_RED = [2, 4, 5, 7, 8, 12]
_TABLE = {"table": 1, "sheets": [_ANAS_SHEET, _BENS_SHEET], "game": None}


def _score(total: int, penalty_points: int, **rows: tuple[int, int]) -> dict[str, Any]:
    by_row = {name: {"crosses": row[0], "points": row[1]} for name, row in rows.items()}
    return {"rows": by_row, "penalty_points": penalty_points, "total": total}


def _standing(player: dict[str, str], place: int, score: int, **figures: Any) -> dict[str, Any]:
    scores = dict.fromkeys(("total_score", "best_score", "average_score"), score)
    result = {"table": 1, "score": score, "place": place, "points": figures["points"]}
    row = {"rank": place, "player": player, "number": place, "results": [result]}
    return row | scores | figures | {"category": None, "dropped_rounds": []}


_RESULT = _TABLE | {
    "players": [_ANA, _BEN],
    "scores": [
        _score(36, -5, red=(7, 28), yellow=(2, 3), green=(0, 0), blue=(4, 10)),
        _score(34, 0, red=(0, 0), yellow=(3, 6), green=(7, 28), blue=(0, 0)),
    ],
    "places": [1, 2],
    "ruling": None,
    "played_at": None,
}
_FIRST = {"decided_by": None, "reason": None}
_SECOND = {"decided_by": "total_score", "reason": None}
_STANDINGS = [
    _standing(_ANA, 1, 36, wins=1, points=5, share=0.2571, opponents_points=1, **_FIRST),
    _standing(_BEN, 2, 34, wins=0, points=1, share=0.2429, opponents_points=5, **_SECOND),
]
_COMPLETE_ROUND = {
    "tables_seated": 1,
    "tables_in": 1,
    "tables_awaited": [],
    "tables_expected": 1,
    "status": "complete",
}
_NOWHERE = {"worksheet": None, "pointer": None}
_LASTING_KEY = {"tournament_id": None, "expires_at": None, "revoked_at": None}
_SCOREKEEPERS_KEY = {
    "name": "Front desk",
    "role": "scorekeeper",
    "tournament_id": "t_7f2a9c04e1b85d36a0c4",
    "expires_at": "2026-03-16T09:30:00Z",
}

# By the name of a schema.
VALUES: dict[str, dict[str, Any]] = {
    "Tournament": dict.fromkeys(("place_points", "tie_breaks", "minimum_games", "best_games")),
    "AuditEntry": {"reason": "Red 9 was typed as 8", "details": {"round": 1, "table": 1}},
    "Author": {"key_name": "Club laptop"},
    "Entrant": {"number": 1, "sits_out": []}
    | dict.fromkeys(("withdrawn_after", "category", "fixed_table")),
    "Round": _COMPLETE_ROUND,
    "Progress": _COMPLETE_ROUND,
    "TableProgress": {"warnings": []},
    "SeatedTable": {"players": [_ANA, _BEN]},
    "KeepApart": {"pairs": [_IDS]},
    "Result": _RESULT,
    "Version": _RESULT,
    "Dispute": _TABLE
    | {"sheets": [_ANAS_SHEET | {"rows": _ANAS_ROWS | {"red": _MISREAD_RED}}, _BENS_SHEET]},
    "Difference": {"stored": _ANAS_ROWS["red"], "posted": _MISREAD_RED},
    "StandingPage": {"items": _STANDINGS},
    "Adjustment": {"round": None},
    "Cut": {"players": [_ANA, _BEN, _CY, _DI]},
    "RollOff": {"player_ids": _IDS},
    "ImportReport": {
        "cells": None,
        "new_players": ["Ana", "Ben"],
        "entrants": [_ANA | {"number": 1}, _BEN | {"number": 2}],
        "warnings": [],
        "skipped_worksheets": [],
        "left_out": {},
    },
    "ImportedTable": _NOWHERE
    | {"row": 2, "table": 1, "players": [_ANA, _BEN | {"total": 38, "place": 2}]},
    "Leaderboard": {"layout": None},
    "Player": {"public_name": None},
    "Profile": {"public_name": None},
    "LayoutTotals": {"average_score": 31.25, "best_score": 36},
    "PlayerSheet": {"table": 1, "score": 36},
    "PlayerGame": {"table": 1, "score": 36, "opponents": [{"player": _BEN, "score": 34}]},
    "HeadToHead": {"other": _BEN},
    "SeriesEvent": {"counted": True, "guest_organizer": None},
    "SeriesStanding": {"points": 10, "results": [{"points": 10}]},
    "Key": _LASTING_KEY,
    "IssuedKey": _LASTING_KEY,
}

# By the name of an operation: what its example request changes.
AFTER: dict[str, dict[str, Any]] = {
    "change_tournament": {"entries_closed": True, "standings_hidden": True},
    "close_tournament": {"state": "closed"},
    "change_entrant": {"status": "withdrawn", "withdrawn_after": 3},
    "change_round": {
        "layout": "big-points",
        "tables_in": 0,
        "tables_awaited": [1],
        "status": "seated",
    },
    "correct_result": {"version": 2},
    "void_result": {"version": 2, "void": True},
    "dismiss_dispute": {"status": "dismissed"},
    "change_player": {"public_name": "Ana K."},
    "erase_player": {
        "name": "Erased player",
        "erased": True,
        "text_may_remain_elsewhere": False,
        "similar_players": [{"id": "p_5b8e2d71c4a09f36e1d2", "name": "Anna"}],
    },
    "create_series": {"tournaments": []},
    "change_series": {"best": 4},
    "create_scorekeeper_key": _SCOREKEEPERS_KEY,
    "list_scorekeeper_keys": {"items": [_SCOREKEEPERS_KEY]},
}
