"""Queues in which a request can wait for its turn without holding up anybody else.

A worker works on QWIXX_THREADS requests at once. One that has to wait gives up its place among
those, and keeps only a thread, of which the server has one more for each seat in a waiting room.
So a crowd in one queue never stops the requests that need another queue, or none.
"""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from queue import SimpleQueue
from weakref import WeakValueDictionary

from qwixx.languages import gettext_noop
from qwixx.problems import DatabaseUnavailable, Problem

# The longest wait for a turn. On a slow laptop, the largest import blocks writers for minutes.
PATIENCE_SECONDS = 600


class WorkPlaces:
    """The places of the requests that a worker works on at once."""

    def __init__(self, count: int) -> None:
        # Serves as a semaphore, which in `threading` would cost microseconds for each use.
        free: SimpleQueue[None] = SimpleQueue()
        self.take: Callable[[], None] = free.get
        self.leave: Callable[[], None] = partial(free.put, None)
        for _ in range(count):
            self.leave()


class WaitingRoom:
    """The seats that several queues share for their waiting requests."""

    def __init__(self, seats: int, places: WorkPlaces) -> None:
        self.seats = seats
        self.waiting = 0
        self._places = places
        self._guard = threading.Lock()
        self._by_queue: Counter[threading.Semaphore] = Counter()

    def wait_for(self, turns: threading.Semaphore, most_waiting: int) -> bool:
        """Wait for one of `turns`. False if too many wait already, or if patience runs out."""
        with self._guard:
            if self._by_queue[turns] >= most_waiting or self.waiting >= self.seats:
                return False
            self.waiting += 1
            self._by_queue[turns] += 1
        self._places.leave()
        try:
            return turns.acquire(timeout=PATIENCE_SECONDS)
        finally:
            self._places.take()
            with self._guard:
                self.waiting -= 1
                self._by_queue[turns] -= 1
                if not self._by_queue[turns]:
                    del self._by_queue[turns]


def _overloaded() -> Problem:
    return DatabaseUnavailable(
        gettext_noop("Too many requests wait for the database. Try again shortly.")
    )


class Queue:
    """Lets `turns` requests through at once, while the others wait in `room`.

    Never wait in one while holding a connection: those who hold every work place may need it.
    """

    def __init__(
        self,
        turns: int,
        room: WaitingRoom,
        most_waiting: int | None = None,
        refusal: Callable[[], Problem] = _overloaded,
    ) -> None:
        self._turns = threading.Semaphore(turns)
        self._room = room
        self._most_waiting = most_waiting or room.seats
        self._refusal = refusal

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Hold a turn for the length of the block, or raise the queue's refusal."""
        turns = self._turns
        if not (turns.acquire(blocking=False) or self._room.wait_for(turns, self._most_waiting)):
            raise self._refusal()
        try:
            yield
        finally:
            turns.release()


class QueuePerKey:
    """A Queue for each key, which lasts only while some request is in it.

    By default one key's requests can take half of the room's seats.
    """

    def __init__(
        self,
        turns: int,
        room: WaitingRoom,
        most_waiting: int | None = None,
        refusal: Callable[[], Problem] = _overloaded,
    ) -> None:
        self._new_queue = partial(Queue, turns, room, most_waiting or room.seats // 2, refusal)
        self._queues: WeakValueDictionary[str, Queue] = WeakValueDictionary()
        self._adding = threading.Lock()

    def turn(self, key: str | None) -> AbstractContextManager[None]:
        """Take a turn in the key's queue. Without a key there is nothing to wait for."""
        if key is None:
            return nullcontext()
        with self._adding:
            return self._queues.setdefault(key, self._new_queue()).turn()
