"""Whether a table's final sheets can come from one legal game.

`objections` can rule a table out, and never vouches for it. `proof` can find a game, by
`construction` or failing that by `search`, and never rules a table out. `adjudication`
puts the two together, and `repair_search` asks both about tables that are one change away.
"""

from qwixx.rules.proofs.adjudication import adjudicate
from qwixx.rules.values import Reachability
from qwixx.rules.verdicts import TableVerdict

__all__ = ["Reachability", "TableVerdict", "adjudicate"]
