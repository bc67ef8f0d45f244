"""A second, slow referee to test the real one against. It shares only the layouts' data with it."""


class Illegal(Exception):
    pass


def require(condition):
    if not condition:
        raise Illegal


class NaiveTable:
    def __init__(self, sheets, layout, official):
        self.layout, self.official = layout, official
        self.numbers = {row.name: [cell.number for cell in row.cells] for row in layout.rows}
        self.colors = list(self.numbers)
        self.numbers |= {row.name: list(row.numbers) for row in layout.bonus_rows}
        self.neighbors = {row.name: row.neighbors for row in layout.bonus_rows}
        self.die = {(row.name, cell.number): cell.die for row in layout.rows for cell in row.cells}
        self.rows = [{name: set(s.rows.get(name, ())) for name in self.numbers} for s in sheets]
        self.penalties = [sheet.penalties for sheet in sheets]
        self.lucky = [sheet.lucky_numbers or () for sheet in sheets]

    def locking(self, row):
        return set(self.numbers[row][-self.layout.locking_cells :] if row in self.colors else ())

    def locked(self):
        return {row for rows in self.rows for row in rows if rows[row] & self.locking(row)}

    def over(self):
        return len(self.locked()) >= 2 or 4 in self.penalties

    def free(self, seat, row):
        numbers = self.numbers[row]
        return [n for at, n in enumerate(numbers) if not self.rows[seat][row] & set(numbers[at:])]

    def total(self, seat):
        rows, total = self.rows[seat], -5 * self.penalties[seat]
        for color in self.colors:
            crosses = len(rows[color]) + bool(rows[color] & self.locking(color))
            crosses += sum(len(rows[row]) for row, near in self.neighbors.items() if color in near)
            total += sum(range(min(crosses, 15) + 1))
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
        if cross.number != rolled:
            counts = {row: len(self.rows[seat][row]) for row in self.colors if row not in closed}
            require(rolled in self.lucky[seat] and counts.get(cross.row) == min(counts.values()))
            require(self.free(seat, cross.row)[:1] == [cross.number])
        self.cross(seat, *cross, closed)

    def color_action(self, seat, cross, dice):
        row, number = cross
        closed = self.locked()
        self.cross(seat, row, number, closed)
        near = [name for name in self.neighbors.get(row, [row]) if number in self.rows[seat][name]]
        usable = {self.die[name, number] for name in near} - closed
        pips = [getattr(dice, die) for die in usable]
        require(any(one and one + white == number for one in pips for white in dice.white))

    def cross(self, seat, row, number, closed):
        rows = self.rows[seat]
        require(row not in closed and number in self.free(seat, row))
        if number in self.locking(row):
            require(len(rows[row]) >= self.layout.crosses_to_lock)
        if row in self.neighbors:
            require(any(number in rows[name] for name in self.neighbors[row]))
        rows[row].add(number)


def naive_turn(sheets, active, dice, moves, layout, official):
    """Each seat's crosses, penalties and total after the turn, and whether the game is over.

    None if the turn is illegal.
    """
    table = NaiveTable(sheets, layout, official)
    try:
        table.play(active, dice, moves)
    except Illegal:
        return None
    return table.rows, table.penalties, [table.total(n) for n in range(len(sheets))], table.over()
