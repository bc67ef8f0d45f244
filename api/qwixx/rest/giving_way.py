"""Has a computation, such as an import or the standings, give way to the worker's other requests.

A post gives up Python's interpreter at each round trip to the database. Beside a thread that only
computes, it waits a whole switch interval, 5 ms by default, each time to get it back. A short
interval is not the rule because it costs a busy worker up to half of its rate of moves.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_USUAL_SECONDS = sys.getswitchinterval()
_SHORT_SECONDS = 0.0002

_guard = threading.Lock()
_computing: list[int] = []


@contextmanager
def giving_way() -> Iterator[None]:
    """Switch between threads more often, for as long as any thread is in such a block."""
    with _guard:
        _computing.append(threading.get_ident())
        sys.setswitchinterval(_SHORT_SECONDS)
    try:
        yield
    finally:
        with _guard:
            _computing.remove(threading.get_ident())
            if not _computing:
                sys.setswitchinterval(_USUAL_SECONDS)
