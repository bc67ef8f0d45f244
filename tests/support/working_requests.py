"""What a write needs, beyond its route's example, to succeed again and again in a plain place."""

import json
from itertools import count, cycle
from pathlib import Path

from tests.support.events import totals
from tests.support.probes import renamed
from tests.support.seasons import Season

_ARCHIVE = Path(__file__).parents[1] / "data" / "archive-1.json"
_EXAMPLE_IDS = {"p_7f2a9c04e1b85d36a0c4": "other_id", "p_c3e6081b5a97f4d2e810": "player_id"}
_DICE = {"white": [4, 1], "red": 2, "yellow": 6, "green": 1, "blue": 6}
_CROSSES = {"white": {"row": "red", "number": 5}, "color": {"row": "blue", "number": 10}}
_TURNS = [{"dice": _DICE, "moves": [_CROSSES, {}]}]
_REASON = {"reason": "Again"}
# Neither ever gives a number that is a mark.
_numbers = count(1000)
_rounds = cycle(range(3, 160))


def bodies(route, place):
    """The route's example with this place's players, then other shapes that its body can take."""
    name = route.view.__name__
    ids = [place.parts["other_id"], place.parts["player_id"]]
    example = route.example or dict.fromkeys(route.body().fields, "Text")
    if name == "restore_archive":
        return [_archive()]
    for example_id, part in _EXAMPLE_IDS.items():
        example = renamed(example, example_id, place.parts[part])
    if name in ("post_result", "correct_result"):
        table = {key: value for key, value in example.items() if key != "sheets"}
        table |= {"round": 2 if name == "post_result" else 1, "ended_early": True}
        return [
            table | {"sheets": example["sheets"]},
            table | {"sheets": [{"player_id": each, "total": 20} for each in ids]},
            table | {"game": {"players": ["Ana", "Ben"], "turns": _TURNS}},
            table | {"game": {"player_ids": ids, "turns": _TURNS}},
        ]
    if name == "join_series":
        return [{"invitation": _invite(place)["secret"]}]
    if name == "enter_qualifiers":
        return [{"series_id": _own_series(place), "top": 1, "player_ids": ids[:1]}]
    return {
        "add_entrant": [{"name": "Nia", "namesake": True}, example, {"player_id": ids[0]}],
        "change_entrant": [example, {"disqualified": True} | _REASON],
        "save_entrant": [{"withdrawn_after": 3}, example],
        "seat_round": [example | {"replace": True}, {"tables": [ids], "replace": True}],
        "substitute_player": [{"out": ids[0], "in": ids[1]} | _REASON],
        "make_cut": [{"size": 2, "override": _REASON}],
    }.get(name, [example])


def as_new(route, body):
    """An archive under a new id, since a restore is compared with every earlier one of its id."""
    if route.view.__name__ == "restore_archive":
        return body | {"id": f"t_{next(_numbers):020}"}
    return body


def files(route, text):
    """The route's example file, and each other kind that it takes, with `text` in each cell."""
    rows = "round,table,player,total\n{round},1,{player},70\n{round},1,Ben,38\n"
    scores = [{"playerRefId": 1, "score": "70"}, {"playerRefId": 2, "score": "38"}]
    play = {"uuid": text, "gameRefId": 1, "playDate": "2026-03-14 20:15:00", "playerScores": scores}
    plays = {
        "games": [{"id": 1, "bggId": 131260, "name": "Qwixx"}],
        "players": [{"id": 1, "name": text}, {"id": 2, "name": "Ben"}],
        "plays": [play],
    }
    return [
        route.example.replace("Ana", text),
        rows.format(round=next(_rounds), player=text),
        rows.format(round=text, player="Ana"),
        f"round,table,player,player_id,total\n2,1,,{text},70\n2,1,Ben,,38\n",
        f"round,table,player,player_id,total\n2,1,Ana,{text},70\n2,1,Ben,,38\n",
        f"name,public name\n{text},\nFlo {next(_numbers)},{text}\n",
        json.dumps(plays),
    ]


def make_ready(route, place):
    """Bring about what the route's write uses up. Returns the parts of the path that lead to it."""
    event, parts = place.event, place.parts
    pair = [parts["other_id"], parts["player_id"]]
    match route.view.__name__:
        case "close_tournament":
            event.post("/reopen", _REASON, expect=None)
        case "reopen_tournament":
            event.post("/close")
        case "remove_entrant" | "merge_player" | "erase_player":
            return {"player_id": event.enter(f"Guest {next(_numbers)}")[0]}
        case "change_round" | "seat_round":
            return {"round": 2}
        case "unseat_round" | "swap_players":
            event.post("/rounds/2/seating", {"replace": True})
            return {"round": 2}
        case "post_result":
            for result in event.items("/results", round=2):
                event.void(result)
        case "correct_result":
            return {"result_id": parts["first_result"]}
        case "void_result":
            return {"result_id": event.play(next(_rounds), 1, Ana=1, Ben=2)["id"]}
        case "dismiss_dispute":
            # The same claim again would lead to the dispute that is dismissed already.
            claim = totals(1, 1, Ana=next(_numbers) % 50, Ben=2)
            conflict = event.post("/results", claim, expect=409)
            return {"dispute_id": conflict.json["dispute_id"]}
        case "remove_adjustment":
            adjustment = {"player_id": pair[0], "amount": 1} | _REASON
            return {"adjustment_id": event.post("/adjustments", adjustment).json["id"]}
        case "make_cut":
            event.delete("/cuts/1", query_string=_REASON, expect=None)
        case "undo_cut":
            event.post("/cuts", {"size": 2, "override": _REASON}, expect=None)
        case "change_stage":
            event.delete("/cuts/1", query_string=_REASON, expect=None)
            event.post("/cuts", {"size": 2, "override": _REASON}, expect=None)
        case "substitute_player":
            event.delete("/cuts/1", query_string=_REASON, expect=None)
            chosen = [pair[0], *event.enter(f"Guest {next(_numbers)}")]
            cut = {"method": "manual", "player_ids": chosen, "override": _REASON}
            event.post("/cuts", cut | _REASON)
        case "remove_roll_off":
            return {"number": event.post("/roll-offs", {"player_ids": pair}).json["number"]}
        case "change_series" | "create_invitation":
            _own_series(place)
        case "delete_series":
            return {"series_id": Season(event.organizer).id}
        case "revoke_invitation":
            return {"invitation_id": _invite(place)["id"]}
        case "leave_series":
            event.post("/series", {"invitation": _invite(place)["secret"]})
        case "revoke_key":
            return {"key_id": event.post("/keys", {"name": "Spare"}).json["id"]}
    return {}


def _own_series(place):
    if "series_id" not in place.parts:
        place.parts["series_id"] = Season(place.event.organizer).id
    return place.parts["series_id"]


def _invite(place):
    return place.event.organizer.post(f"/v1/series/{_own_series(place)}/invitations").json


def _archive():
    """A tournament with each kind of field and little else, since every result is judged again."""
    archive = json.loads(_ARCHIVE.read_text())
    first, disputed, *_ = archive["results"]
    version, dispute = first["versions"][0], disputed["versions"][0]["disputes"][0]
    players = [sheet["player_id"] for sheet in version["sheets"]]
    game = {"players": ["Ana", "Ben"], "player_ids": players, "turns": _TURNS}
    logged = {"sheets": None, "game": game, "ended_early": True}
    version |= logged | {"disputes": [dispute | logged | {"id": "d_" + "0" * 20}]}
    for posted in (disputed["versions"][0], dispute):
        posted["sheets"][0]["player"] = "Cy"
    details = {name: value for each in archive["audit"] for name, value in each["details"].items()}
    audit = [archive["audit"][0] | {"details": details}]
    return archive | {"results": [first, disputed], "audit": audit}
