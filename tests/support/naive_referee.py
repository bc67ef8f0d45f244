"""A second, slow referee to test the real one against. It shares only the rows' cells with it.

The marks of the six layouts with further rules are written out here a second time.
"""

import re
from typing import NamedTuple

STEPS = {
    "yellow-down": ((7,), (2, 6, 8, 12), (11, 9, 5, 3), (10, 4)),
    "blue-up": ((5, 11), (4, 6, 10, 12), (11, 7, 5), (12, 6)),
    "green-down": ((6, 12), (5, 7, 11), (12, 10, 6, 4), (11, 5)),
    "yellow-up": ((3, 9), (2, 4, 8, 10), (9, 7, 3), (8, 2)),
    "red-down": ((2, 8), (3, 7, 9), (10, 8, 4, 2), (9, 3)),
    "green-up": ((4, 10), (3, 5, 9, 11), (12, 8, 6, 2), (7,)),
}
CHAINS = {
    "a": "r6y6 r11y11 y3g11 y8g6 g9b9 g4b4",
    "b": "r4y4 r9y9 y6g8 y11g3 g11b11 g6b6",
    "c": "r3y3 r8y8 y6g8 y11g3 g10b10 g5b5",
    "d": "r5y5 r10y10 y3g11 y8g6 g8b8 g3b3",
    "e": "r6y6 r9y9 y3g11 y11g3 g9b9 g6b6",
}
SWAPS = [None, {8, 5}, {9, 7}, {11, 3}, {7, 4}, {10, 3}, {8, 6}, {10, 5}, {11, 9}, {6, 4}]
COLOR = {"r": "red", "y": "yellow", "g": "green", "b": "blue"}
BAR = [None, *(COLOR[initial] for initial in "rygbgrbyrybg")]


def cells(text):
    return {(COLOR[initial], int(number)) for initial, number in re.findall(r"(\D)(\d+)", text)}


BOXES = cells("r3r6r9y5y8y11g11g7g4b10b8b5")
TWO_CROSSES, EVERY_ROW = cells("y11g9"), cells("y7b7")
LOWEST_ROW, THIRTEEN, FREE_PENALTIES = cells("r8b10"), cells("r6b4"), cells("y3g5")


class Outcome(NamedTuple):
    """Each seat's crosses, penalties and total, and whether the game is over."""

    rows: list
    penalties: list
    totals: list
    over: bool


class Illegal(Exception):
    pass


def require(condition):
    if not condition:
        raise Illegal


class NaiveTable:
    def __init__(self, sheets, layout, official):
        self.layout, self.official = layout, official
        self.to_lock = layout.crosses_to_lock
        self.numbers = {row.name: [cell.number for cell in row.cells] for row in layout.rows}
        self.colors = list(self.numbers)
        self.numbers |= {row.name: list(row.numbers) for row in layout.bonus_rows}
        self.neighbors = {row.name: row.neighbors for row in layout.bonus_rows}
        self.die = {(row.name, cell.number): cell.die for row in layout.rows for cell in row.cells}
        self.rows = [{name: set(s.rows.get(name, ())) for name in self.numbers} for s in sheets]
        self.penalties = [sheet.penalties for sheet in sheets]
        self.lucky = [sheet.lucky_numbers or () for sheet in sheets]
        self.variants = [sheet.variant for sheet in sheets]
        self.last_swap = [max(sheet.swaps or [0]) for sheet in sheets]
        self.last_on_bar = [max(sheet.bar or [0]) for sheet in sheets]
        self.doubles = [
            {name: set((sheet.doubles or {}).get(name, ())) for name in self.numbers}
            for sheet in sheets
        ]

    def has(self, seat, wanted):
        return all(number in self.rows[seat][row] for row, number in wanted)

    def count(self, seat, row):
        return len(self.rows[seat][row]) + len(self.doubles[seat][row])

    def locking(self, row):
        return set(self.numbers[row][-self.layout.locking_cells :] if row in self.colors else ())

    def locked(self):
        return {row for rows in self.rows for row in rows if rows[row] & self.locking(row)}

    def over(self):
        return len(self.locked()) >= 2 or 4 in self.penalties

    def free(self, seat, row):
        numbers = self.numbers[row]
        return [n for at, n in enumerate(numbers) if not self.rows[seat][row] & set(numbers[at:])]

    def points(self, seat, color):
        rows = self.rows[seat]
        crosses = self.count(seat, color) + bool(rows[color] & self.locking(color))
        crosses += sum(len(rows[row]) for row, near in self.neighbors.items() if color in near)
        return sum(range(min(crosses, 16 if self.layout.id == "double-a" else 15) + 1))

    def total(self, seat):
        points = [self.points(seat, color) for color in self.colors]
        total = sum(points) - 5 * self.penalties[seat]
        if self.layout.id == "steps":
            steps = zip(self.colors, STEPS[self.variants[seat]], strict=True)
            total += sum(range(sum(len(self.rows[seat][row] & {*own}) for row, own in steps) + 1))
        if self.layout.id == "bonus-b":
            total += min(points) * self.has(seat, LOWEST_ROW) + 13 * self.has(seat, THIRTEEN)
            total += 5 * self.penalties[seat] * self.has(seat, FREE_PENALTIES)
        return total

    def play(self, active, dice, moves):
        require(not self.over())
        require(not any(move.color for seat, move in enumerate(moves) if seat != active))
        white, color, color_first = moves[active]
        if color and color_first:
            require(not self.official)
            self.color_action(active, color, dice)
        closed = self.locked()
        for seat, move in enumerate(moves):
            if move.white:
                self.white_action(seat, move.white, sum(dice.white), closed)
        if self.official and self.over():
            require(not color)
        elif color and not color_first:
            self.color_action(active, color, dice)
        elif not white and not color:
            self.penalties[active] += 1

    def white_action(self, seat, cross, rolled, closed):
        if cross.swap is not None:
            require(self.last_swap[seat] < cross.swap < len(SWAPS))
            require(SWAPS[cross.swap] == {rolled, cross.number})
            self.last_swap[seat] = cross.swap
        elif cross.number != rolled:
            counts = {row: len(self.rows[seat][row]) for row in self.colors if row not in closed}
            require(rolled in self.lucky[seat] and counts.get(cross.row) == min(counts.values()))
            require(self.free(seat, cross.row)[:1] == [cross.number])
        self.cross(seat, cross, closed)

    def color_action(self, seat, cross, dice):
        row, number = cross.row, cross.number
        require(cross.swap is None)
        closed = self.locked()
        self.cross(seat, cross, closed)
        near = [name for name in self.neighbors.get(row, [row]) if number in self.rows[seat][name]]
        usable = {self.die[name, number] for name in near} - closed
        pips = [getattr(dice, die) for die in usable]
        require(any(one and one + white == number for one in pips for white in dice.white))

    def may_cross(self, seat, row, number, closed):
        rows = self.rows[seat]
        return (
            row not in closed
            and number in self.free(seat, row)
            and (number not in self.locking(row) or self.count(seat, row) >= self.to_lock)
            and (row in self.colors or any(number in rows[name] for name in self.neighbors[row]))
        )

    def cross(self, seat, cross, closed):
        rows, (row, number) = self.rows[seat], cross[:2]
        if self.layout.id == "double-a" and number in rows[row]:
            require(row not in closed and number not in self.doubles[seat][row])
            require(number == max(rows[row], key=self.numbers[row].index))
            require(number not in self.locking(row))
            self.doubles[seat][row].add(number)
            return
        require(self.may_cross(seat, row, number, closed))
        unearned = [pair for pair in (TWO_CROSSES, EVERY_ROW) if not self.has(seat, pair)]
        rows[row].add(number)
        if self.layout.id == "chain":
            for pair in map(cells, CHAINS[self.variants[seat]].split()):
                for other_row, other in pair if (row, number) in pair else ():
                    rows[other_row].add(other)
        if self.layout.id == "bonus-a":
            self.use_bar(seat, (row, number), closed)
        if self.layout.id == "bonus-b":
            used_choice = self.reward(seat, unearned, cross.forced_row, closed)
            require(used_choice or not cross.forced_row)

    def next_cell(self, seat, row, closed):
        return next(
            (n for n in self.free(seat, row)[:1] if self.may_cross(seat, row, n, closed)), 0
        )

    def force(self, seat, row, closed):
        if number := self.next_cell(seat, row, closed):
            self.rows[seat][row].add(number)
        return row, number

    def use_bar(self, seat, cell, closed):
        free = [at for at in range(self.last_on_bar[seat] + 1, 13) if BAR[at] not in closed]
        if cell in BOXES and free:
            self.last_on_bar[seat] = free[0]
            self.use_bar(seat, self.force(seat, BAR[free[0]], closed), closed)

    def reward(self, seat, unearned, chosen, closed):
        """Give the rewards of pairs that are newly whole. True if that takes a choice of row."""
        for pair in unearned:
            if self.has(seat, pair):
                rows = self.colors if pair is EVERY_ROW else self.two(seat, chosen, closed)
                for row in rows:
                    self.force(seat, row, closed)
                rest = [other for other in unearned if other is not pair]
                return self.reward(seat, rest, chosen, closed) or pair is TWO_CROSSES
        return False

    def two(self, seat, chosen, closed):
        rows = self.rows[seat]
        unlocked = [r for r in self.colors if r not in closed and not rows[r] & self.locking(r)]
        usable = [row for row in unlocked if self.next_cell(seat, row, closed)]
        allowed = [
            row
            for among in (usable, unlocked)
            for row in among
            if len(rows[row]) == min(len(rows[other]) for other in among)
        ]
        require(chosen in (None, *allowed))
        return [chosen or allowed[0]] * 2


def naive_turn(sheets, active, dice, moves, layout, official):
    """The outcome of a turn, or None if it is illegal."""
    table = NaiveTable(sheets, layout, official)
    try:
        table.play(active, dice, moves)
    except Illegal:
        return None
    totals = [table.total(seat) for seat in range(len(sheets))]
    return Outcome(table.rows, table.penalties, totals, table.over())
