"""When entrants joined and were disqualified, for the standings after an earlier round."""

from collections.abc import Collection
from dataclasses import replace

from qwixx import competition
from qwixx.tournaments.entrants.model import Entrant


def with_dates(event: competition.Event, field: Collection[Entrant]) -> competition.Event:
    """Add the rounds in which people came and were sent away.

    Whoever was entered by a result came with their first. A disqualification from release 1.0.0 has
    no round, and is taken to follow the player's last game or cut.
    """
    seats = list(zip(event.games.players, event.games.seat_rounds, strict=True))
    first, last = dict(reversed(seats)), dict(seats)
    for stage in event.stages:
        last |= {player: max(last.get(player, 1), stage.first_round) for player in stage.players}
    return replace(
        event,
        joined_in={e.id: first.get(e.id, 1) if e.on_the_spot else e.first_round for e in field},
        disqualified_in={
            e.id: e.disqualified_in or last.get(e.id, 1) for e in field if e.disqualified
        },
    )
