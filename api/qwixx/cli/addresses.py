"""Where a server can be reached, found without sending anything."""

import errno
import ipaddress
import os
import socket

import click
import ifaddr

# Containers, virtual machines and tunnels have addresses that no phone in the hall can reach.
_VIRTUAL = ("docker", "br-", "veth", "vir", "vbox", "vm", "tun", "utun", "wg", "hyper-v", "bridge")


def claim(host: str, port: int) -> str:
    """The IP address to listen on, once it is known to be free.

    On Linux granian shares its port, so a second server would silently take half the requests.
    """
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        with socket.socket(family) as probe:
            if os.name == "posix":
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(address)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = f"Port {port} is in use. Stop what uses it, or choose another with --port."
        else:
            message = f"Cannot listen on {host}, port {port}: {getattr(error, 'strerror', error)}."
        raise click.ClickException(message) from None
    return str(address[0])


def own_url(address: str, port: int) -> str:
    """For a browser on this computer."""
    return _url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address), port)


def network_urls(address: str, port: int) -> list[str]:
    """For other devices, the likeliest first."""
    listening = ipaddress.ip_address(address)
    if not listening.is_unspecified:
        return [] if listening.is_loopback else [_url(address, port)]
    found = sorted(
        (adapter.nice_name.lower().startswith(_VIRTUAL), not own.ip.startswith("192.168."), own.ip)
        for adapter in ifaddr.get_adapters()
        for own in adapter.ips
        if isinstance(own.ip, str) and not own.ip.startswith(("127.", "169.254."))
    )
    real = [ip for virtual, _, ip in found if not virtual]
    return [_url(ip, port) for ip in real or [ip for *_, ip in found]]


def _url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
