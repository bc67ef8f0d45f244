"""Builds a game for a draft in one pass, choosing each tally's numbers as the turns need them.

An ordinary table leaves so much open that no search is needed: enough white sums suit each sheet.
The game is built from its last turn backwards, as the ending is the one part that is not free.
Only plain games are built, with one lock to a turn and no bonus rows. The search does the rest.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import accumulate
from math import ceil
from operator import attrgetter, or_
from typing import NamedTuple

from qwixx.rules.layout import Layout
from qwixx.rules.proofs.drafts import Draft
from qwixx.rules.proofs.effort import Effort
from qwixx.rules.proofs.outlines import Outline
from qwixx.rules.proofs.rolls import Playthrough, roll
from qwixx.rules.rows import Track
from qwixx.rules.values import Cross, FinalSheet, Move, Sheet, Turn

_STEPS_PER_MOVE = 2
# The share of the white sums that can be counted on to suit a tally, and a sheet of given crosses.
_SUITS_A_TALLY = 0.9
_SUITS_CROSSES = 0.65
_SECOND_TRY_LONGER_BY = 1.5

_PASS = Move()
_NO_MERIT = -1_000
_SPARE = attrgetter("spare")


def construct(
    sheets: Sequence[FinalSheet], draft: Draft, layout: Layout, effort: Effort
) -> Playthrough | None:
    """Build a short game that ends in the draft, or failing that a longer one, or give up."""
    if any(sum(outline.plain[len(layout.colors) :]) for outline in draft):
        return None
    order = _order_backwards(draft, layout)
    if order is None:
        return None
    for turns in _lengths(sheets, draft, order):
        effort.spend(_STEPS_PER_MOVE * turns * len(sheets))
        seated = [order[(turns - 1 - seat) % len(order)] for seat in range(len(order))]
        players = [
            _Player(sheets[sheet], draft[sheet], len(range(seat, turns, len(order))), layout)
            for seat, sheet in enumerate(seated)
        ]
        if (played := _Table(players, layout).take_back(turns)) is not None:
            return Playthrough(seated, played)
    return None


def _order_backwards(draft: Draft, layout: Layout) -> list[int] | None:
    """The sheets by their last turns, latest first, or None if the ending is not a plain one.

    Whoever ends the game rolls last. The barer a sheet, the fewer turns it gets.
    """
    order = sorted(range(len(draft)), key=lambda sheet: -draft[sheet].marks)
    locks = reduce(or_, [each.locked for each in draft]).bit_count()
    out = [sheet for sheet in order if draft[sheet].penalties >= layout.penalties_to_end]
    if locks + len(out) > layout.locks_to_end:
        return None
    last = (out or [sheet for sheet in order if draft[sheet].locked] or order)[0]
    return [last, *(sheet for sheet in order if sheet != last)]


def _lengths(sheets: Sequence[FinalSheet], draft: Draft, order: Sequence[int]) -> Iterator[int]:
    seats, fewest, easy = len(order), 0, 0.0
    for place, sheet in enumerate(order):
        outline = draft[sheet]
        suited = _SUITS_CROSSES if isinstance(sheets[sheet], Sheet) else _SUITS_A_TALLY
        fewest = max(fewest, (outline.penalties - 1) * seats + place + 1)
        fewest = max(fewest, outline.actions * seats // (seats + 1))
        easy = max(easy, outline.actions / (suited + 1 / seats), max(outline.plain) + 1)
    most = min(draft[sheet].marks * seats + place for place, sheet in enumerate(order))
    first = min(max(ceil(easy) + 1, fewest), most)
    if fewest <= most:
        yield first
    if first < most:
        yield min(ceil(first * _SECOND_TRY_LONGER_BY), most)


class _Cells(NamedTuple):
    """Cells of a row, left to right. A set of numbers is an integer, with bit n for number n.

    `before[i]` is the set of the numbers left of cell i, and `of` has each number's cell.
    """

    numbers: tuple[int, ...]
    before: tuple[int, ...]
    of: Mapping[int, int]


@lru_cache(maxsize=256)
def _cells(numbers: tuple[int, ...]) -> _Cells:
    before = tuple(accumulate((1 << number for number in numbers), initial=0))
    return _Cells(numbers, before, {number: cell for cell, number in enumerate(numbers)})


@lru_cache(maxsize=64)
def _white_moves(track: Track) -> Mapping[int, Move]:
    """Each number's move, made once, as a game has dozens of them."""
    return {number: Move(Cross(track.name, number)) for number in track.numbers}


class _Row:
    """One player's row, with `left` crosses still to take back from the cells before `end`.

    `offers` are the numbers that the latest of them can have. Given crosses are a row with no other
    cells, and so with no choice. A cell's merit is its index plus the row's `lead`: it is best to
    take back a cross of a full row, and to skip few cells.
    """

    __slots__ = ("before", "cell_of", "end", "lead", "left", "moves", "numbers", "offers", "track")

    def __init__(self, track: Track, numbers: tuple[int, ...], left: int) -> None:
        self.track = track
        self.numbers, self.before, self.cell_of = _cells(numbers)
        self.moves = _white_moves(track)
        self.left = left
        self.end = len(numbers)
        self.offers = self.lead = 0

    def open(self) -> None:
        left, end = self.left, self.end
        self.offers = left and self.before[end] - self.before[left - 1]
        self.lead = left - end

    def take(self, number: int) -> Move:
        """Take back a cross, and give the move that makes it in the white action."""
        self.left -= 1
        self.end = self.cell_of[number]
        self.open()
        return self.moves[number]


class _Player:
    """What is left on one sheet.

    Each of the `own_turns` needs a mark, so only the `spare` ones can be made in any other way.
    `locks` has the numbers with which each of the player's locks can be made.
    """

    __slots__ = ("locks", "own_turns", "penalties", "rows", "spare")

    def __init__(self, sheet: FinalSheet, outline: Outline, own_turns: int, layout: Layout) -> None:
        self.own_turns = own_turns
        self.penalties = outline.penalties
        self.spare = outline.marks - own_turns
        self.rows: list[_Row] = []
        self.locks: dict[str, tuple[int, ...]] = {}
        for track in layout.colors:
            numbers, plain = track.numbers, outline.plain[track.index]
            room = len(numbers) - layout.locking_cells
            if isinstance(sheet, Sheet):
                numbers = tuple(sorted(sheet.rows.get(track.name, ()), key=numbers.index))
                room = plain
            if plain:
                self.rows.append(_Row(track, numbers[:room], plain))
            if outline.locked & track.flag:
                self.locks[track.name] = numbers[room:]

    def offers(self) -> int:
        numbers = 0
        for row in self.rows:
            numbers |= row.offers
        return numbers

    def best(self, numbers: int, but: str | None = None) -> tuple[_Row | None, int]:
        """The row with the most merit for one of these numbers, and that number."""
        best_row, best_number, most = None, 0, _NO_MERIT
        for row in self.rows:
            if (fitting := row.offers & numbers) and row.track.name != but:
                cell = row.end - 1
                while not fitting >> row.numbers[cell] & 1:
                    cell -= 1
                if (merit := row.lead + cell) > most:
                    best_row, best_number, most = row, row.numbers[cell], merit
        return best_row, best_number

    def take_white(self, number: int) -> Move | None:
        """Take back a white cross of this number, if a row offers it."""
        best, most = None, _NO_MERIT
        for row in self.rows:
            if row.offers >> number & 1 and (merit := row.lead + row.cell_of[number]) > most:
                best, most = row, merit
        return best.take(number) if best else None


class _Table:
    """The players in their seats, and the rows whose locks are still to be taken back."""

    def __init__(self, players: Sequence[_Player], layout: Layout) -> None:
        self._players = players
        self._layout = layout
        locked = {name for each in players for name in each.locks}
        self._closed = [row.name for row in layout.colors if row.name in locked]
        self._open_rows()

    def take_back(self, turns: int) -> list[Turn] | None:
        """The game's turns from the first to the last, if they leave every sheet empty."""
        played = []
        for number in reversed(range(turns)):
            active = self._players[number % len(self._players)]
            turn = self._turn_with_lock(active) if self._closed else None
            if turn is None and not self._is_over:
                turn = self._plain_turn(active)
            if turn is None:
                return None
            played.append(turn)
        return None if any(each.spare for each in self._players) else played[::-1]

    def _open_rows(self) -> None:
        self._is_over = len(self._closed) >= self._layout.locks_to_end
        for player in self._players:
            for row in player.rows:
                if not row.offers and row.track.name not in self._closed:
                    row.open()

    def _turn_with_lock(self, active: _Player) -> Turn | None:
        """Take back a lock as soon as can be, since it holds up its row on every sheet."""
        for name in self._closed:
            lockers = [each for each in self._players if name in each.locks]
            sums = set.intersection(*[set(each.locks[name]) for each in lockers])
            able = all(
                not self._owes_penalty(each) if each is active else each.spare for each in lockers
            )
            if sums and able and (active in lockers or not self._is_over):
                lock = Move(Cross(name, white_sum := min(sums)))
                if turn := self._turn(active, white_sum, dict.fromkeys(lockers, lock)):
                    self._closed.remove(name)
                    self._open_rows()
                    return turn
        return None

    def _plain_turn(self, active: _Player) -> Turn | None:
        """Roll the sum that suits the neediest, or else one that gives the active player a mark."""
        needy = sorted(filter(_SPARE, self._players), key=_SPARE, reverse=True)
        return self._turn(active, self._white_sum(needy or [active]), {}) or self._turn(
            active, self._white_sum([active, *needy]), {}
        )

    def _white_sum(self, players: Sequence[_Player]) -> int:
        """A sum that suits the first of the players who can use any, and each other if it can."""
        sums = -1
        for player in players:
            sums = sums & player.offers() or sums
        for player in players:
            row, number = player.best(sums)
            if row:
                return number
        return self._layout.die_faces + 1

    def _owes_penalty(self, active: _Player) -> bool:
        """Whether the turn must be a penalty: the game's last, or one that has no other turn."""
        left = active.penalties
        return left >= active.own_turns or left >= self._layout.penalties_to_end

    def _turn(self, active: _Player, white_sum: int, locks: Mapping[_Player, Move]) -> Turn | None:
        """Take back a turn with this sum, unless it would leave the active player with no mark."""
        own = self._own_move(active, white_sum, locks.get(active))
        if own is None:
            return None
        moves = []
        for player in self._players:
            if player is active:
                moves.append(own)
            elif player.spare and (move := locks.get(player) or player.take_white(white_sum)):
                moves.append(move)
                player.spare -= 1
            else:
                moves.append(_PASS)
        color = own.color and (self._die(own.color), own.color.number)
        return Turn(roll(white_sum, color, self._layout.die_faces), tuple(moves))

    def _own_move(self, active: _Player, white_sum: int, lock: Move | None) -> Move | None:
        """Take back the active player's move. Penalties go to the turns whose sum is of no use."""
        move, color = _PASS, None
        if not self._owes_penalty(active):
            move = lock or active.take_white(white_sum) or _PASS
            wants_color = active.spare if move.white else not active.penalties
            if wants_color and not self._is_over:
                color = self._color(active, white_sum, move.white)
        if move.white and color:
            active.spare -= 1
        elif not move.white and not color:
            if not active.penalties:
                return None
            active.penalties -= 1
        active.own_turns -= 1
        return Move(move.white, color) if color else move

    def _color(self, active: _Player, white_sum: int, white: Cross | None) -> Cross | None:
        """Take back a color cross, in a row of its own. Its sum shares a die with the white one."""
        faces = self._layout.die_faces
        in_reach = (1 << white_sum + faces) - (1 << max(white_sum - faces + 1, 0))
        row, number = active.best(in_reach, white.row if white else None)
        if row is None or row.track.dice[number] in self._closed:
            return None
        return row.take(number).white

    def _die(self, cross: Cross) -> str:
        return self._layout.tracks[cross.row].dice[cross.number]
