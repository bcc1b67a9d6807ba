"""Inside a snippet's process: whether a local address is that of a server which the snippet started."""

from __future__ import annotations

from contextlib import suppress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from socket import socket

_EVERYWHERE = {"0.0.0.0", "::"}


def local_host(sender: socket, address: object) -> str | None:
    """The loopback host that this address stands for, if it does."""
    import ipaddress
    from socket import AF_INET, AF_INET6

    if sender.family not in (AF_INET, AF_INET6) or not isinstance(address, tuple) or len(address) < 2:
        return None
    host = address[0].decode(errors="replace") if isinstance(address[0], bytes) else str(address[0])
    if host.lower() in {"", "localhost", *_EVERYWHERE}:
        return "127.0.0.1" if sender.family == AF_INET else "::1"
    with suppress(ValueError):
        if (parsed := ipaddress.ip_address(host.removeprefix("::ffff:"))).is_loopback:
            return str(parsed)
    return None


def is_served(sender: socket, host: str, port: int, supervisor: int, may_serve: bool) -> bool:
    """By the snippet or anything that it started, which are all that descend from its supervisor.

    `may_serve` is whether it has bound a socket or started a process.
    """
    from importlib.util import find_spec
    from socket import SOCK_STREAM

    # A reader's download has only what its example imports, and so can't tell whose a port is.
    if not find_spec("psutil"):
        return may_serve
    import psutil

    # A server on "::" takes both families.
    hosts = {host, "::"} if ":" in host else {host, *_EVERYWHERE}
    state = psutil.CONN_LISTEN if sender.type == SOCK_STREAM else psutil.CONN_NONE

    def serves(process: psutil.Process) -> bool:
        with suppress(psutil.Error):
            bound = (each.laddr for each in process.net_connections() if each.status == state)
            return any(each and each.port == port and each.ip.removeprefix("::ffff:") in hosts for each in bound)
        return False

    return serves(psutil.Process()) or any(map(serves, psutil.Process(supervisor).children(recursive=True)))
