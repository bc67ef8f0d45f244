"""Final tables for the tests of adjudication: honest ones, and the same with less evidence."""

from qwixx.rules import Sheet, Tally, replay
from qwixx.rules.simulation import STYLES, simulate


def honest_game(seed, layout, rules):
    """A whole game. Consecutive seeds go through every table size and style of play."""
    style = STYLES[seed // 4 % len(STYLES)]
    return simulate(seed, players=2 + seed % 4, layout=layout, rules=rules, style=style)


def honest_table(seed, layout, rules):
    return replay(honest_game(seed, layout, rules), layout=layout, rules=rules).sheets


def thinner_evidence(sheet, score):
    """Every tally that a sheet can be handed in as."""
    counts = {row: part.crosses for row, part in score.rows.items()}
    points = {row: part.points for row, part in score.rows.items()}
    rest = {"penalties": sheet.penalties, "extras": score.extras}
    rest["free_penalties"] = bool(sheet.penalties) and not score.penalty_points
    return [
        Tally(counts=counts, **rest),
        Tally(points=points, **rest),
        Tally(total=score.total, penalties=sheet.penalties),
        Tally(total=score.total),
    ]


def from_json(sheet):
    return Sheet(**sheet) if "rows" in sheet else Tally(**sheet)


def proves(verdict, sheets, layout, rules):
    """Whether a verdict's proof is a legal game that puts each sheet in its stated seat."""
    seated = [sheets[verdict.proof_seats.index(seat)] for seat in range(len(sheets))]
    return replay(verdict.proof, seated, layout=layout, rules=rules).valid
