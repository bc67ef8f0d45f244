"""The work that a search does, counted in steps and never in time.

So a table gets the same answer on every machine. A step is about the work of weighing one turn.
"""


class LongSearch(Exception):
    """A search that was to be quick has not found its answer in the first few milliseconds."""


class Effort:
    """The steps spent on one question. If it is to be `quick`, too many raise LongSearch."""

    def __init__(self, *, quick: bool, quick_steps: int = 2_500) -> None:
        self._quick = quick
        self._quick_steps = quick_steps
        self.steps = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self._quick and self.steps > self._quick_steps:
            raise LongSearch
