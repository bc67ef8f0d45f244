"""Turns at the database, handed out so that waiting for one cannot take up every thread."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from qwixx.problems import DatabaseUnavailable

# The largest import, on a slow laptop, keeps other writers waiting for minutes.
PATIENCE_SECONDS = 600
STANDSTILL_SECONDS = 1


class Queue:
    """Anyone may wait while the queue moves. At a standstill, only those who get one of `seats`."""

    def __init__(self, turns: int, seats: threading.Semaphore) -> None:
        self._turns = threading.Semaphore(turns)
        self._seats = seats
        self._moved_at = monotonic()

    @contextmanager
    def turn(self) -> Iterator[None]:
        if not (self._turns.acquire(blocking=False) or self._wait()):
            raise DatabaseUnavailable("Too many requests wait for the database. Try again shortly.")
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
