"""Queues in which a request can wait for its turn without holding up anybody else.

A worker works on QWIXX_THREADS requests at once. One that has to wait gives up its place among
those, and keeps only a thread, of which the server has one more for each seat in a waiting room.
So a queue that is stuck never stops the requests that need another queue, or none.
"""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from queue import SimpleQueue
from time import monotonic
from weakref import WeakValueDictionary

from qwixx.languages import gettext_noop
from qwixx.problems import DatabaseUnavailable, Problem

# The longest wait for a turn. On a slow laptop, the largest import blocks writers for minutes.
PATIENCE_SECONDS = 600
# A queue in which nobody has got a turn for this long counts as stuck.
STANDSTILL_SECONDS = 5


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
        self.places = places
        self.waiting = 0
        self._guard = threading.Lock()
        self._by_queue: Counter[Queue] = Counter()

    def take_seat(self, queue: "Queue") -> bool:
        """Take a seat, unless the room is full or this queue has all the seats that it may."""
        with self._guard:
            if self._by_queue[queue] >= queue.seats or self.waiting >= self.seats:
                return False
            self.waiting += 1
            self._by_queue[queue] += 1
            return True

    def leave_seat(self, queue: "Queue") -> None:
        with self._guard:
            self.waiting -= 1
            self._by_queue[queue] -= 1
            if not self._by_queue[queue]:
                del self._by_queue[queue]


def _overloaded() -> Problem:
    return DatabaseUnavailable(
        gettext_noop("Too many requests wait for the database. Try again shortly.")
    )


class Queue:
    """Lets `turns` requests through at once, while the others wait in up to `seats` of `room`.

    Those who find no seat wait too for as long as the queue moves, unless it is `seats_only`. So a
    burst is served, and a queue that is stuck keeps no more threads than it has seats.

    Never wait in one while holding a connection: those who hold every work place may need it.
    """

    def __init__(
        self,
        turns: int,
        room: WaitingRoom,
        seats: int | None = None,
        refusal: Callable[[], Problem] = _overloaded,
        *,
        seats_only: bool = False,
    ) -> None:
        self.seats = seats or room.seats
        self._turns = threading.Semaphore(turns)
        self._room = room
        self._refusal = refusal
        self._seats_only = seats_only
        self._moved_at = monotonic()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Hold a turn for the length of the block, or raise the queue's refusal."""
        if not (self._turns.acquire(blocking=False) or self._wait()):
            raise self._refusal()
        self._moved_at = monotonic()
        try:
            yield
        finally:
            self._turns.release()

    def _wait(self) -> bool:
        """Wait for a turn without a work place, and tell whether one came."""
        deadline = monotonic() + PATIENCE_SECONDS
        self._room.places.leave()
        try:
            while not self._room.take_seat(self):
                left = min(self._moved_at + STANDSTILL_SECONDS, deadline) - monotonic()
                if self._seats_only or left <= 0:
                    return False
                if self._turns.acquire(timeout=left):
                    return True
            try:
                return self._turns.acquire(timeout=deadline - monotonic())
            finally:
                self._room.leave_seat(self)
        finally:
            self._room.places.take()


class QueuePerKey:
    """A Queue for each key, which lasts only while some request is in it.

    By default one key's requests can take half of the room's seats.
    """

    def __init__(
        self,
        turns: int,
        room: WaitingRoom,
        seats: int | None = None,
        refusal: Callable[[], Problem] = _overloaded,
        *,
        seats_only: bool = False,
    ) -> None:
        seats = seats or room.seats // 2
        self._new_queue = partial(Queue, turns, room, seats, refusal, seats_only=seats_only)
        self._queues: WeakValueDictionary[str, Queue] = WeakValueDictionary()
        self._adding = threading.Lock()

    def turn(self, key: str | None) -> AbstractContextManager[None]:
        """Take a turn in the key's queue. Without a key there is nothing to wait for."""
        if key is None:
            return nullcontext()
        with self._adding:
            return self._queues.setdefault(key, self._new_queue()).turn()
