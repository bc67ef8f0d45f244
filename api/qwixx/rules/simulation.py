"""Seeded legal games, for tests, benchmarks and the demo.

The players pick from the engine's own options, and every turn is then played through the referee.
"""

from collections.abc import Sequence
from random import Random
from typing import Any, Literal

from qwixx.rules.crossing import after_cross
from qwixx.rules.ending import ended_by
from qwixx.rules.games import STARTING_ROLL
from qwixx.rules.known_layouts import CLASSIC
from qwixx.rules.layout import Layout
from qwixx.rules.layout_fields import for_a_log
from qwixx.rules.open_crosses import color_options, white_options
from qwixx.rules.play import PASS, Position, is_legal
from qwixx.rules.rows import Marks
from qwixx.rules.rule_sets import RELAXED, RuleSet
from qwixx.rules.values import Cross, Dice, Game, Move, Sheet, Turn

Style = Literal["careful", "reckless"]
STYLES: tuple[Style, ...] = ("careful", "reckless")

# What a careful player will give up, in skipped cells that are as easy to roll as a 7.
_WORTH_OF_A_CROSS = 0.95
_WORTH_OF_NO_PENALTY = 1.5
_WORTH_OF_A_LOCK = 2.0
_WHIM = 0.5


def simulate(
    seed: int | str,
    *,
    players: int | Sequence[str] = 4,
    layout: Layout = CLASSIC,
    rules: RuleSet = RELAXED,
    style: Style = "careful",
) -> Game:
    """Play one game to its end. The same arguments always give the same game.

    `players` is a number or their names. Careful players skip few cells; reckless ones cross and
    pass at random, and so reach the odd corners of the rules.
    """
    random = Random(seed)
    names = [f"P{seat + 1}" for seat in range(players)] if isinstance(players, int) else players
    blanks = [some_blank_sheet(random, layout) for _ in names]
    rolls = _opening_rolls(random, layout)
    first = (len(rolls) - 1) % len(names) if rolls else random.randrange(len(names))

    position = Position.at_start(layout, rules, blanks)
    table = _Players(position, random, style)
    turns: list[Turn] = []
    while not position.ended_by():
        active = (first + len(turns)) % len(names)
        turn = table.take_turn(active)
        if not is_legal(remarks := position.play(active, *turn)):
            raise AssertionError(f"The referee refused a simulated turn: {remarks}")
        turns.append(turn)
    return Game(tuple(names), tuple(turns), first, rolls, **for_a_log(blanks))


def some_blank_sheet(random: Random, layout: Layout) -> Sheet:
    """Draw a sheet from the pad, with any of the settings that differ between its sheets."""
    given: dict[str, Any] = {}
    for name, _, options, count in layout.printing.settings:
        drawn = sorted(random.sample(range(len(options)), count or 1))
        given[name] = tuple(options[each] for each in drawn) if count else options[drawn[0]]
    return Sheet(**given)


def _opening_rolls(random: Random, layout: Layout) -> tuple[int, ...] | None:
    if layout.die_faces < STARTING_ROLL:
        return None
    rolls: list[int] = []
    while STARTING_ROLL not in rolls:
        rolls.append(random.randint(1, layout.die_faces))
    return tuple(rolls)


class _Players:
    """Everyone's choices in one game."""

    def __init__(self, position: Position, random: Random, style: Style) -> None:
        self.position = position
        self.layout = layout = position.layout
        self.random = random
        self.careful = style == "careful"
        faces = layout.die_faces
        self.odds = {
            name: [1 - abs(number - faces - 1) / faces for number in row.numbers]
            for name, row in layout.tracks.items()
        }

    def take_turn(self, active: int) -> Turn:
        position, layout = self.position, self.layout
        dice = self._roll()
        marks: Marks = position.marks[active]
        locked, early = position.locked, None
        if position.rules.either_order:
            early = self._early_color(active, dice)
            marks, locked = after_cross(layout, early, marks, locked)

        moves, closing = [], locked
        for seat, theirs in enumerate(position.marks):
            own = marks if seat == active else theirs
            options = white_options(layout, own, locked, dice)
            needed = seat == active and not early and self._is_best(options, own, locked, dice)
            white = self._pick(options, own, needed)
            moves.append(Move(white) if white else PASS)
            closing |= after_cross(layout, white, own, locked)[1]

        white = moves[active].white
        if early:
            moves[active] = Move(white, early, color_first=True)
        elif position.rules.plays_out_last_turn or not ended_by(layout, closing.bit_count(), 0):
            marks = after_cross(layout, white, marks, locked)[0]
            options = color_options(layout, marks, closing, dice)
            moves[active] = Move(white, self._pick(options, marks, needed=white is None))
        return Turn(dice, tuple(moves))

    def _roll(self) -> Dice:
        def die() -> int:
            return int(self.random.random() * self.layout.die_faces) + 1

        locked = self.position.locked
        colored = {row.name: die() for row in self.layout.colors if not locked & row.flag}
        return Dice((die(), die()), **colored)

    def _early_color(self, active: int, dice: Dice) -> Cross | None:
        """A color cross to make first. A careful player does so only to fit both in one row."""
        marks, locked = self.position.marks[active], self.position.locked
        if not self.careful and self.random.random() > 0.2:
            return None
        color = self._pick(color_options(self.layout, marks, locked, dice), marks, needed=False)
        if color is None or not self.careful:
            return color
        bits = self.layout.tracks[color.row].bits
        return color if bits.get(sum(dice.white)) == bits[color.number] << 1 else None

    def _is_best(self, whites: list[Cross], marks: Marks, locked: int, dice: Dice) -> bool:
        """Whether a white cross is the active player's cheapest way round the penalty."""
        if not whites or not self.careful:
            return False
        options = whites + color_options(self.layout, marks, locked, dice)
        return min(options, key=lambda cross: self._cost(cross, marks)) in whites

    def _pick(self, options: list[Cross], marks: Marks, needed: bool) -> Cross | None:
        """Choose a cross or none. One that is `needed` avoids a penalty."""
        if not options:
            return None
        if not self.careful:
            return self.random.choice(options) if self.random.random() < 0.7 else None
        best = min(options, key=lambda cross: (self._cost(cross, marks), cross.row, cross.number))
        cost = self._cost(best, marks)
        worth = _WORTH_OF_A_CROSS + _WHIM * (self.random.random() - 0.5)
        return best if cost < worth + needed * _WORTH_OF_NO_PENALTY else None

    def _cost(self, cross: Cross, marks: Marks) -> float:
        """The cells that a cross skips, each weighed by how easy it is to roll."""
        row = self.layout.tracks[cross.row]
        bit = row.bits[cross.number]
        lost = self.odds[row.name][marks[row.index].bit_length() : bit.bit_length() - 1]
        return sum(lost) - (_WORTH_OF_A_LOCK if bit & row.lock_bits else 0)
