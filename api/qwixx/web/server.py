"""Runs the application on granian."""

import ctypes
import gc
import logging
import multiprocessing
import os
import platform
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial

from flask import Flask
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from qwixx import limits
from qwixx.config import Settings
from qwixx.rest.middleware import logs
from qwixx.web.app import create_app

# The most connections a worker accepts. Idle ones count too, and a hall of phones keeps many open.
CONNECTIONS = 4096
SECONDS_TO_FINISH = 25
_M_ARENA_MAX = -8  # from glibc's malloc.h

Factory = Callable[[Settings], Flask]


def run(
    settings: Settings, address: str, port: int, workers: int, factory: Factory = create_app
) -> None:
    """Serve until a signal says to stop. Only the benchmarks' baselines have another `factory`."""
    _allow_open_files(2 * CONNECTIONS)
    server = Granian(
        "qwixx",
        address,
        port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        blocking_threads=_threads_needed(settings.threads),
        backpressure=CONNECTIONS,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_FINISH,
        log_level=LogLevels.error,
        log_dictconfig=logs.configuration(settings.log_level),
    )
    if sys.platform != "win32":
        # granian takes SIGHUP for a reload, and so would outlive its terminal and keep the port.
        under_nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
        on_hangup = signal.SIG_IGN if under_nohup else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hangup))
    with ExitStack() as stack:
        if settings.metrics_token:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="qwixx-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        server.serve(target_loader=partial(_start_worker, factory, settings), wrap_loader=False)


def _threads_needed(at_work: int) -> int:
    """Add the threads of requests that wait for their body or their turn. Each starts on demand."""
    waiting = limits.AWAITED_BODIES + limits.WAITING_WITH_KEY + limits.WAITING_WITHOUT_KEY
    # With exactly one, granian skips its pool, and that speed is the only reason to ask for one.
    return 1 if at_work == 1 else at_work + waiting


def _start_worker(factory: Factory, settings: Settings) -> Flask:
    if sys.platform != "win32":
        # The main process stops the workers, once their requests are answered.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    _share_one_heap()
    logging.captureWarnings(True)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    app = factory(settings)
    # Exempt what is loaded by now from garbage collection. Scanning it again would pause requests.
    gc.collect()
    gc.freeze()
    # At the default of 700, a large answer spends a third of its time having its rows scanned.
    # And at 10 passes to a generation, an archive's millions of objects are scanned over and over.
    gc.set_threshold(50_000, 100)
    return app


def _share_one_heap() -> None:
    """Have all threads allocate from one heap, since Python runs only one of them at a time.

    glibc would make eight heaps for each core, and each keeps the most memory that it ever needed.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _stop_with_parent() -> None:
    """Stop this worker when the main process dies, so that a new server can take the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        # Repeat the signal, because a worker that is still starting ignores it.
        for _ in range(SECONDS_TO_FINISH):
            if sys.platform == "win32":
                signal.raise_signal(signal.SIGTERM)
            else:
                signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)
            time.sleep(1)
        os._exit(1)


def _allow_open_files(wanted: int) -> None:
    """Raise the limit on open files towards `wanted`, since each connection takes one."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < wanted:
            with suppress(ValueError, OSError):
                raised = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
                resource.setrlimit(resource.RLIMIT_NOFILE, (raised, most))
