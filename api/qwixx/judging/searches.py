"""Runs a search for a proof or for repairs, and moves a long one to a process of lower priority.

Python runs one thread at a time, so a quarter of a second of searching in a worker would slow every
other request in it. Callers with and without a key each have a process, and so a queue, of their
own: spectators cannot hold up an organizer.
"""

import pickle
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Protocol, TypeVar

from qwixx import limits
from qwixx.judging import search_process
from qwixx.languages import gettext
from qwixx.problems import RateLimited
from qwixx.rules import Repair
from qwixx.rules.proofs.effort import LongSearch
from qwixx.rules.proofs.objections import FinalTable
from qwixx.rules.proofs.repair_search import find_repairs

V = TypeVar("V", covariant=True)


class Searcher(Protocol[V]):
    """A rules function with its arguments, which can be pickled.

    With `quick` it gives the same answer as without, or else raises LongSearch. The other process
    has no current language, so a search that words its answer takes one among its arguments.
    """

    def __call__(self, *, quick: bool) -> V: ...


def run(search: Searcher[V], *, with_key: bool) -> V:
    """Return the search's answer, or raise RateLimited if too many long ones are waiting."""
    with suppress(LongSearch):
        return search(quick=True)
    return (_WITH_KEY if with_key else _WITHOUT_KEY).run(partial(search, quick=False))


def repairs(table: FinalTable, *, with_key: bool) -> tuple[Repair, ...]:
    """Find an impossible table's repairs. A full queue costs these, and never the verdict."""
    try:
        return run(partial(find_repairs, table), with_key=with_key)
    except RateLimited:
        return ()


class _SearchQueue:
    """Has one process run searches in turn. It starts when first needed, and again if it dies.

    A ProcessPoolExecutor would outlive a worker that is killed, and keep one from stopping.
    """

    def __init__(self, places: int, niceness: int) -> None:
        self._places = threading.Semaphore(places)
        self._niceness = niceness
        self._turn = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, search: Callable[[], V]) -> V:
        if not self._places.acquire(blocking=False):
            raise RateLimited(
                gettext("Too many tables that are hard to prove are waiting. Try again in 2 s."),
                headers={"Retry-After": "2"},
            )
        try:
            with self._turn:
                with suppress(OSError, EOFError, pickle.UnpicklingError):
                    return self._ask(search)
                return self._ask(search)
        finally:
            self._places.release()

    def _ask(self, search: Callable[[], V]) -> V:
        # After a fork, `poll` reports the parent's process as ended, so the two never share one.
        if self._process is None or self._process.poll() is not None:
            self._process = search_process.start(self._niceness)
        process = self._process
        assert process.stdin
        assert process.stdout
        try:
            process.stdin.write(pickle.dumps(search))
            process.stdin.flush()
            answer: V | Exception = pickle.load(process.stdout)
        except BaseException:
            process.kill()
            process.wait()
            raise
        if isinstance(answer, Exception):
            raise answer
        return answer


_WITH_KEY = _SearchQueue(limits.LONG_SEARCHES_WITH_KEY, niceness=5)
_WITHOUT_KEY = _SearchQueue(limits.LONG_SEARCHES_WITHOUT_KEY, niceness=19)
