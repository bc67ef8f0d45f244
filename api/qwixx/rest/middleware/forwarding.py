"""Finds the caller's address and scheme for a request that came through trusted proxies.

granian's own wrapper does not do: it keeps ports, takes any text for an address, and does not
recognize a proxy that connects as ::ffff:10.0.0.1.
"""

import re
from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from qwixx.config import Network

Address = IPv4Address | IPv6Address

# Some load balancers add the caller's port. It is removed, as it changes with each connection.
_WITH_PORT = re.compile(r"([\d.]+):\d+|\[(.+)\](?::\d+)?")


def read_address(text: str) -> Address | None:
    """Parse an IP address, with or without a port. Return None for any other text."""
    if found := _WITH_PORT.fullmatch(text):
        text = found[1] or found[2]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    # A socket that listens on :: shows IPv4 callers as ::ffff:203.0.113.7.
    return getattr(address, "ipv4_mapped", None) or address


class BehindProxies:
    """WSGI middleware that applies X-Forwarded-For and -Proto, if a trusted proxy sent them."""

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
        """Return the last forwarded address that is not a trusted proxy's.

        Each proxy appends the address that it saw, so the entries before that one can be forged.
        """
        hops = environ.get("HTTP_X_FORWARDED_FOR", "").split(",")
        while hops and (earlier := read_address(hops.pop().strip())):
            sender = earlier
            if not self._is_proxy(sender):
                break
        return sender

    def _is_proxy(self, address: Address) -> bool:
        return any(address in network for network in self._proxies)
