"""The addresses by which people reach the server."""

import socket
import subprocess
import sys
from ipaddress import ip_address
from pathlib import Path

import psutil

from .options import Options

EVERY_ADDRESS = ("0.0.0.0", "::")
#: A VPN often takes the default route, but never leads to the room.
TUNNELS = ("ppp", "tailscale", "tun", "utun", "wg")
#: Adapters that lead to containers or virtual machines.
VIRTUAL = ("br", "docker", "vbox", "veth", "virbr", "vm")


def url(host: str, port: int, prefix: str) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}{prefix}/"


def own_host(host: str) -> str:
    """The address for a browser on this machine."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)


def room_urls(options: Options, port: int) -> list[str]:
    hosts = room_hosts(options.host) if options.room else []
    return [url(host, port, options.prefix) for host in hosts]


def room_hosts(host: str) -> list[str]:
    """The addresses for other machines, the likeliest first."""
    if host not in EVERY_ADDRESS:
        return [host]
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    running = {name for name, adapter in psutil.net_if_stats().items() if adapter.isup}
    routes = _default_routes(_routing_table())

    def rank(adapter: str, address: str) -> tuple[bool, int, bool]:
        places = (at for at, route in enumerate(routes) if route in (adapter, address))
        name = adapter.lower()
        return name.startswith(TUNNELS), next(places, len(routes)), name.startswith(VIRTUAL)

    found = sorted(
        (rank(adapter, entry.address), ip_address(entry.address))
        for adapter, entries in psutil.net_if_addrs().items()
        for entry in entries
        if adapter in running and entry.family == family
    )
    return [str(each) for _, each in found if not (each.is_loopback or each.is_link_local)]


def _routing_table() -> str:
    try:
        if sys.platform == "linux":
            return Path("/proc/net/route").read_text()
        return subprocess.check_output(["netstat", "-rn"], text=True, errors="replace", timeout=5)
    except (OSError, subprocess.SubprocessError):
        return ""


def _default_routes(table: str) -> list[str]:
    """The adapter's name or address for each default route, the preferred one first."""
    routes: list[tuple[int, str]] = []
    for line in table.splitlines():
        match line.split():
            case [adapter, "00000000", _, _, _, _, metric, "00000000", *_]:  # Linux
                routes.append((int(metric), adapter))
            case ["0.0.0.0", "0.0.0.0", *_, address, metric] if metric.isdecimal():  # Windows
                routes.append((int(metric), address))
            case ["default", _, _, adapter, *_]:  # macOS, which lists them in order
                routes.append((len(routes), adapter))
    return [route for _, route in sorted(routes)]
