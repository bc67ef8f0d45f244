"""Whether a table's final sheets can come from one legal game.

`endings` and `schedules` can rule a table out, and never vouch for it. `search` can find a game,
and never rules a table out. `adjudication` puts the two together.
"""

from qwixx.rules.proofs.adjudication import adjudicate
from qwixx.rules.values import Reachability
from qwixx.rules.verdicts import TableVerdict

__all__ = ["Reachability", "TableVerdict", "adjudicate"]
