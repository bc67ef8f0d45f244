"""Just enough WebDriver to use a page in Debian's Firefox and WebKitGTK.

Playwright drives only its own builds of these. Debian has no geckodriver, so Firefox gets the same
commands over its own protocol, Marionette.
"""

import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager
from itertools import count, takewhile

import httpx

from tests.support.postgres import free_port
from tests.support.server import eventually, listens

_PATIENCE_S = 90
_FINDING = {"timeouts": {"implicit": 30_000}}
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
# Each command's name in Marionette, and its address in a WebDriver session.
_ADDRESSES = {
    "Navigate": "/url",
    "ExecuteScript": "/execute/sync",
    "FindElement": "/element",
    "ElementClick": "/element/{id}/click",
    "ElementSendKeys": "/element/{id}/value",
}


class Browser:
    """Elements are named by XPath, and waited for."""

    def __init__(self, send, capabilities):
        self._send = send
        self.name = f"{capabilities['browserName']} {capabilities['browserVersion']}"

    def open(self, url):
        self._send("Navigate", url=url)

    def find(self, xpath):
        return self._send("FindElement", using="xpath", value=xpath)[_ELEMENT]

    def click(self, xpath):
        self._send("ElementClick", id=self._in_view(xpath))

    def type(self, xpath, text):
        self._send("ElementSendKeys", id=self._in_view(xpath), text=text)

    def _in_view(self, xpath):
        """WebKit's driver does not scroll to an element that is only partly in the window."""
        element = self.find(xpath)
        script = "arguments[0].scrollIntoView({block: 'center'})"
        self._send("ExecuteScript", script=script, args=[{_ELEMENT: element}])
        return element


@contextmanager
def firefox(folder):
    port = free_port()
    # Without DNS, it reaches nothing but the test's server.
    preferences = {"marionette.port": port, "network.dns.disabled": True}
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items())
    (folder / "user.js").write_text("\n".join(lines))
    command = ["firefox-esr", "--headless", "--marionette", "--profile", folder]
    with (
        _running(command, port, folder),
        socket.create_connection(("127.0.0.1", port), _PATIENCE_S) as connection,
        connection.makefile("rb") as answers,
    ):
        numbers = count()

        def receive():
            digits = takewhile(bytes.isdigit, iter(lambda: answers.read(1), b""))
            return json.loads(answers.read(int(b"".join(digits))))

        def send(command, **parameters):
            message = json.dumps([0, next(numbers), f"WebDriver:{command}", parameters]).encode()
            connection.sendall(b"%d:%s" % (len(message), message))
            *_, error, answer = receive()
            assert not error, (command, parameters, error["message"])
            return answer.get("value", answer)

        receive()  # Its greeting.
        yield Browser(send, send("NewSession", **_FINDING)["capabilities"])


@contextmanager
def webkit(folder):
    """It needs a display, such as xvfb-run's."""
    port = free_port()
    with (
        _running(["WebKitWebDriver", f"--port={port}"], port, folder),
        httpx.Client(timeout=_PATIENCE_S, trust_env=False) as http,
    ):

        def post(path, body):
            answer = http.post(f"http://127.0.0.1:{port}/session{path}", json=body)
            assert answer.is_success, (path, body, answer.text)
            return answer.json()["value"]

        session = post("", {"capabilities": {"alwaysMatch": _FINDING}})

        def send(command, **parameters):
            address = _ADDRESSES[command].format(**parameters)
            return post(f"/{session['sessionId']}{address}", parameters)

        yield Browser(send, session["capabilities"])


@contextmanager
def _running(command, port, home):
    direct = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    # The second lets Marionette switch off Firefox's downloads of settings.
    own = {"HOME": str(home), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    process = subprocess.Popen(command, env=direct | own, start_new_session=True)
    try:
        eventually(lambda: listens(port), _PATIENCE_S)
        yield
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
