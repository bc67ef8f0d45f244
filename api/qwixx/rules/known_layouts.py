"""The layouts that the referee knows. A new one needs only its definition in this list."""

from collections.abc import Mapping
from types import MappingProxyType

from qwixx.rules.layout import Layout
from qwixx.rules.mechanisms.bonus_bar import BonusBar
from qwixx.rules.mechanisms.bonus_rows import BonusRow
from qwixx.rules.mechanisms.chains import Chains
from qwixx.rules.mechanisms.paired_rewards import PairedRewards
from qwixx.rules.mechanisms.second_crosses import SecondCrosses
from qwixx.rules.mechanisms.steps import Steps
from qwixx.rules.mechanisms.swaps import Swaps
from qwixx.rules.rows import Row
from qwixx.rules.sentences.words import gettext_noop

_UP = tuple(range(2, 13))
_DOWN = _UP[::-1]
_CLASSIC_ROWS = (
    Row.of("red", _UP),
    Row.of("yellow", _UP),
    Row.of("green", _DOWN),
    Row.of("blue", _DOWN),
)

_LAYOUTS = (
    Layout(
        id="classic",
        name=gettext_noop("Classic"),
        description=gettext_noop(
            "The original pad: red and yellow run from 2 to 12, green and blue back down."
        ),
        rows=_CLASSIC_ROWS,
    ),
    Layout(
        id="mixx-a",
        name=gettext_noop("Mixx A"),
        description=gettext_noop("The classic numbers, with the colors changing along each row."),
        rows=(
            Row.of("red", _UP, "YYYBBBGGGRR"),
            Row.of("yellow", _UP, "RRGGGGBBYYY"),
            Row.of("green", _DOWN, "BBBYYYRRRGG"),
            Row.of("blue", _DOWN, "GGRRRRYYBBB"),
        ),
    ),
    Layout(
        id="mixx-b",
        name=gettext_noop("Mixx B"),
        description=gettext_noop("One color to a row, with the numbers out of order."),
        rows=(
            Row.of("red", (10, 6, 2, 8, 3, 4, 12, 5, 9, 7, 11)),
            Row.of("yellow", (9, 12, 4, 6, 7, 2, 5, 8, 11, 3, 10)),
            Row.of("green", (8, 2, 10, 12, 6, 9, 7, 4, 5, 11, 3)),
            Row.of("blue", (5, 7, 11, 9, 12, 3, 8, 10, 2, 6, 4)),
        ),
    ),
    Layout(
        id="big-points",
        name=gettext_noop("Big Points"),
        description=gettext_noop(
            "The classic rows and two bonus rows, whose crosses score for both neighbors."
        ),
        rows=_CLASSIC_ROWS,
        bonus_rows=(
            BonusRow("red_yellow", _UP, neighbors=("red", "yellow")),
            BonusRow("green_blue", _DOWN, neighbors=("green", "blue")),
        ),
        score_cap=15,
    ),
    Layout(
        id="longo",
        name=gettext_noop("Longo"),
        description=gettext_noop(
            "Eight-sided dice, rows up to 16 with two locking cells, and lucky numbers."
        ),
        rows=(
            Row.of("red", range(2, 17)),
            Row.of("yellow", range(2, 17)),
            Row.of("green", range(16, 1, -1)),
            Row.of("blue", range(16, 1, -1)),
        ),
        die_faces=8,
        locking_cells=2,
        crosses_to_lock=6,
        lucky_numbers=2,
    ),
    Layout(
        id="steps",
        name=gettext_noop("Connected A"),
        description=gettext_noop(
            "The classic rows, with a zigzag of eleven steps that scores as a fifth row."
        ),
        rows=_CLASSIC_ROWS,
        mechanisms=(Steps(),),
    ),
    Layout(
        id="chain",
        name=gettext_noop("Connected B"),
        description=gettext_noop(
            "The classic rows, with six pairs of chained cells that are crossed together."
        ),
        rows=_CLASSIC_ROWS,
        mechanisms=(Chains(),),
    ),
    Layout(
        id="x-change",
        name=gettext_noop("X-Change"),
        description=gettext_noop(
            "The classic rows, and nine fields that each swap a white sum for another."
        ),
        rows=_CLASSIC_ROWS,
        mechanisms=(Swaps(),),
    ),
    Layout(
        id="double-a",
        name=gettext_noop("Double A"),
        description=gettext_noop(
            "The classic rows, in which the latest cross can be made a second time."
        ),
        rows=_CLASSIC_ROWS,
        crosses_to_lock=7,
        score_cap=16,
        mechanisms=(SecondCrosses(),),
    ),
    Layout(
        id="bonus-a",
        name=gettext_noop("Bonus A"),
        description=gettext_noop(
            "The classic rows, with boxed cells that each force a cross along a color bar."
        ),
        rows=_CLASSIC_ROWS,
        mechanisms=(BonusBar(),),
    ),
    Layout(
        id="bonus-b",
        name=gettext_noop("Bonus B"),
        description=gettext_noop(
            "The classic rows, with five pairs of symbols that each give a reward."
        ),
        rows=_CLASSIC_ROWS,
        mechanisms=(PairedRewards(),),
    ),
)

LAYOUTS: Mapping[str, Layout] = MappingProxyType({layout.id: layout for layout in _LAYOUTS})
CLASSIC = LAYOUTS["classic"]
