"""Limits how many threads use the database and wait for it, so that some stay free to judge."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from time import monotonic
from weakref import WeakValueDictionary

from qwixx.languages import gettext_noop
from qwixx.problems import DatabaseUnavailable

# The longest wait for a turn. On a slow laptop, the largest import blocks writers for minutes.
PATIENCE_SECONDS = 600
# A queue is stalled once no turn has begun or ended for this long.
STANDSTILL_SECONDS = 1


class Queue:
    """Lets `turns` threads use the database at once, while the others wait.

    Any number may wait while the queue moves. Once it stalls, only threads that hold one of
    `seats` keep waiting and the rest are refused, so a stuck database cannot tie up every thread.
    """

    def __init__(self, turns: int, seats: threading.Semaphore) -> None:
        self._turns = threading.Semaphore(turns)
        self._seats = seats
        self._moved_at = monotonic()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Hold a turn for the length of the block, or raise DatabaseUnavailable."""
        if not (self._turns.acquire(blocking=False) or self._wait()):
            raise DatabaseUnavailable(
                gettext_noop("Too many requests wait for the database. Try again shortly.")
            )
        self._moved_at = monotonic()
        try:
            yield
        finally:
            self._moved_at = monotonic()
            self._turns.release()

    def _wait(self) -> bool:
        while not self._seats.acquire(blocking=False):
            left = self._moved_at + STANDSTILL_SECONDS - monotonic()
            if left <= 0:
                return False
            if self._turns.acquire(timeout=left):
                return True
        try:
            return self._turns.acquire(timeout=PATIENCE_SECONDS)
        finally:
            self._seats.release()


class QueuePerKey:
    """A Queue for each key, which lasts only while some thread is in it."""

    def __init__(self, turns: int, seats: threading.Semaphore) -> None:
        self._turns = turns
        self._seats = seats
        self._queues: WeakValueDictionary[str, Queue] = WeakValueDictionary()
        self._adding = threading.Lock()

    def turn(self, key: str | None) -> AbstractContextManager[None]:
        """Take a turn in the key's queue. Without a key there is nothing to wait for."""
        if key is None:
            return nullcontext()
        with self._adding:
            return self._queues.setdefault(key, Queue(self._turns, self._seats)).turn()
