"""The process for long searches. It reads pickled calls from its worker, and writes their answers.

It ends when its standard input closes, which happens however the worker ends.
"""

import os
import pickle
import signal
import subprocess
import sys
from contextlib import suppress


def start(niceness: int) -> subprocess.Popen[bytes]:
    # -P keeps the working directory's files from being imported.
    command = [sys.executable, "-P", "-m", __name__, str(niceness)]
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, creationflags=flags)


def _serve(niceness: int) -> None:
    # Ctrl-C and the like reach the whole process group, but the worker's requests must finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        # End silently if the worker has died by the time that an answer is ready.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        os.nice(niceness)
    with suppress(EOFError):
        while True:
            search = pickle.load(sys.stdin.buffer)
            try:
                answer = search()
            except Exception as error:
                answer = error
            sys.stdout.buffer.write(pickle.dumps(answer))
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
