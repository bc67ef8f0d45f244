"""Whose address a request has, when it comes through the operator's proxies."""

import re
from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from qwixx.config import Network

Address = IPv4Address | IPv6Address

# Some balancers add the caller's port, which is another for each connection.
_WITH_PORT = re.compile(r"([\d.]+):\d+|\[(.+)\](?::\d+)?")


def read_address(text: str) -> Address | None:
    if found := _WITH_PORT.fullmatch(text):
        text = found[1] or found[2]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    # A socket that listens on :: shows IPv4 callers as ::ffff:203.0.113.7.
    return getattr(address, "ipv4_mapped", None) or address


class BehindProxies:
    def __init__(self, app: WSGIApplication, proxies: Sequence[Network]) -> None:
        self._app = app
        self._proxies = proxies

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        sender = read_address(environ.get("REMOTE_ADDR", ""))
        if sender and self._is_proxy(sender):
            environ["REMOTE_ADDR"] = str(self._origin(sender, environ))
            if (scheme := environ.get("HTTP_X_FORWARDED_PROTO")) in ("http", "https"):
                environ["wsgi.url_scheme"] = scheme
        return self._app(environ, start_response)

    def _origin(self, sender: Address, environ: WSGIEnvironment) -> Address:
        """Each proxy adds its sender on the right. Left of a stranger, anything may be made up."""
        hops = environ.get("HTTP_X_FORWARDED_FOR", "").split(",")
        while hops and (earlier := read_address(hops.pop().strip())):
            sender = earlier
            if not self._is_proxy(sender):
                break
        return sender

    def _is_proxy(self, address: Address) -> bool:
        return any(address in network for network in self._proxies)
