"""The default seating: all the remaining rounds planned together."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from itertools import chain, permutations
from random import Random
from typing import NamedTuple, TypeVar

from qwixx.competition.first_seats import share_first_seats
from qwixx.competition.rotation import Round, rotated_rounds
from qwixx.competition.search import SeatingSearch
from qwixx.competition.seating import Meeting, Pair, not_kept_apart, renumbered, repeats, shuffled
from qwixx.competition.tables import USUAL_SEATS, Seating, table_sizes

T = TypeVar("T")

# A field is tight if each player must meet this share of it. Below that, local search is enough.
TIGHT = 0.45
# The largest field to try a rotation for. Beyond it, the setup takes longer than the search.
MAX_ROTATED_PLAYERS = 250
RECASTING_STEPS = 20_000


class Plan(NamedTuple):
    """A seating for each remaining round, and the meetings that could not be avoided."""

    rounds: tuple[Seating, ...]
    repeats: tuple[Meeting, ...]
    not_kept_apart: tuple[Meeting, ...]


def plan_rounds(
    present: Sequence[Sequence[str]],
    *,
    past: Sequence[Seating] = (),
    keep_apart: Collection[Pair] = (),
    table_size: int = USUAL_SEATS,
    seed: int = 0,
    draft: Sequence[Seating] = (),
) -> Plan:
    """Seat the players `present` in each remaining round, after the `past` rounds.

    Keeping pairs apart matters most, then avoiding repeats, then sharing out the short tables.
    `draft` is an earlier plan for the same rounds. It is mended where the field has changed, and
    otherwise kept unless a strictly better one turns up. The same arguments give the same plan.

    Raises ValueError for a round of fewer than two players or a table size outside 2 to 5.
    """
    random = Random(seed)
    names = list(dict.fromkeys(chain(*present, *chain(*past))))
    numbers = {name: number for number, name in enumerate(names)}

    def numbered(groups: Iterable[Iterable[str]]) -> Round:
        return [[numbers[p] for p in dict.fromkeys(group) if p in numbers] for group in groups]

    fields, history = numbered(present), [numbered(tables) for tables in past]
    apart = [(pair[0], pair[1]) for pair in numbered(keep_apart) if len(pair) == 2]
    drafts = map(numbered, draft)
    start = [_fitted(next(drafts, []), field, table_size, random) for field in fields]
    search = SeatingSearch(len(names), table_size, history, apart, start)
    if not search.is_perfect() and (turned := _rotated(fields, history, apart, table_size, random)):
        rival = SeatingSearch(len(names), table_size, history, apart, turned)
        search = min(search, rival, key=lambda candidate: candidate.cost)
    found = [
        tuple(tuple(names[number] for number in table) for table in tables)
        for tables in search.improve(random)
    ]
    rounds = share_first_seats(found, past)
    return Plan(rounds, repeats(rounds, past), not_kept_apart(rounds, keep_apart))


def mend_rounds(
    present: Sequence[Sequence[str]],
    *,
    past: Sequence[Seating] = (),
    keep_apart: Collection[Pair] = (),
    table_size: int = USUAL_SEATS,
    seed: int = 0,
    draft: Sequence[Seating],
) -> Plan:
    """Plan like `plan_rounds`, for players who already sit as the draft's first round has them.

    In that round, only as many move as the table sizes need, unless moving more saves a repeat or
    keeps a pair apart. Its tables keep their numbers.
    """
    plan = partial(plan_rounds, keep_apart=keep_apart, table_size=table_size, seed=seed)

    def begun_with(first: Seating, later: Iterable[Seating]) -> Plan:
        rounds = (renumbered(first, like=draft[0]), *later)
        return Plan(rounds, repeats(rounds, past), not_kept_apart(rounds, keep_apart))

    kept = tuple(map(tuple, _fitted(draft[0], present[0], table_size, Random(seed))))
    mended = begun_with(kept, plan(present[1:], past=[*past, kept], draft=draft[1:]).rounds)
    if not (mended.not_kept_apart or mended.repeats):
        return mended
    first, *later = plan(present, past=past, draft=draft).rounds
    rivals = mended, begun_with(first, later)
    return min(rivals, key=lambda each: (len(each.not_kept_apart), len(each.repeats)))


def _fitted(
    draft: Iterable[Iterable[T]], field: Sequence[T], table_size: int, random: Random
) -> list[list[T]]:
    """Seat the field at tables of the right sizes, keeping as much of the draft as possible."""
    waiting = dict.fromkeys(shuffled(field, random))
    drafted = iter(_largest_first([[p for p in table if p in waiting] for table in draft]))
    sizes = table_sizes(len(field), table_size)
    tables: list[list[T]] = []
    for size in sizes:
        tables.append([player for player in next(drafted, []) if player in waiting][:size])
        for player in tables[-1]:
            del waiting[player]
    for table, size in zip(tables, sizes, strict=True):
        table += [waiting.popitem()[0] for _ in range(size - len(table))]
    return tables


def _largest_first(tables: list[list[T]]) -> list[list[T]]:
    return sorted(tables, key=len, reverse=True)


def _rotated(
    fields: list[list[int]],
    past: list[Round],
    apart: list[tuple[int, int]],
    table_size: int,
    random: Random,
) -> list[Round] | None:
    """Build a schedule without repeats, for a tight field that has played one round at most."""
    field, rounds = list(dict.fromkeys(chain(*fields))), len(past) + len(fields)
    sizes = table_sizes(len(field), table_size)
    is_tight = rounds * (sizes[0] - 1) >= TIGHT * len(field)
    if not is_tight or len(past) > 1 or len(field) > MAX_ROTATED_PLAYERS:
        return None
    opening = _largest_first(past[0]) if past else []
    if past and (set(chain(*opening)) != set(field) or tuple(map(len, opening)) != sizes):
        return None
    turned = rotated_rounds(len(field), sizes, rounds)
    if turned is None:
        return None
    turned = [_largest_first(tables) for tables in turned]
    if past:
        cast = dict(zip(chain(*turned[0]), chain(*opening), strict=True))
    else:
        cast = _cast(turned, field, apart, random)
    return [
        _fitted([[cast[role] for role in table] for table in tables], present, table_size, random)
        for tables, present in zip(turned[len(past) :], fields, strict=True)
    ]


def _cast(
    schedule: list[Round], field: list[int], apart: list[tuple[int, int]], random: Random
) -> dict[int, int]:
    """Assign players to the schedule's roles. Pairs to keep apart get roles that never meet."""
    meet = {pair for table in chain(*schedule) for pair in permutations(table, 2)}
    role = {player: number for number, player in enumerate(shuffled(field, random))}

    def clashing() -> list[tuple[int, int]]:
        return [(a, b) for a, b in apart if (role[a], role[b]) in meet]

    clashes = clashing()
    for _ in range(0, RECASTING_STEPS, len(apart) or 1):
        if not clashes:
            break
        one, other = random.choice(random.choice(clashes)), random.choice(field)
        role[one], role[other] = role[other], role[one]
        if len(now := clashing()) <= len(clashes):
            clashes = now
        else:
            role[one], role[other] = role[other], role[one]
    return {number: player for player, number in role.items()}
