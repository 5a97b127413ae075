"""Where the server can be reached, and which host names are its own."""

import socket
from dataclasses import dataclass
from functools import cached_property
from ipaddress import ip_address
from urllib.parse import urlsplit

import psutil


@dataclass(frozen=True)
class Address:
    ip: str
    port: int
    names: tuple[str, ...] = ()

    @property
    def local(self) -> str:
        """The address for a browser on this computer."""
        if ip_address(self.ip).is_unspecified:
            return self._url("::1" if ":" in self.ip else "127.0.0.1")
        return self._url(self.ip)

    @cached_property
    def public(self) -> str | None:
        """The address for other devices, or None if the server listens on loopback only."""
        if ip_address(self.ip).is_loopback:
            return None
        named = [name for name in self.names if not _is_ip(name)]
        found = _network_ips() if ip_address(self.ip).is_unspecified else [self.ip]
        return self._url([*named, *found, socket.gethostname()][0])

    def answers_to(self, host_header: str) -> bool:
        """A foreign name that resolves here is DNS rebinding; a bare IP address cannot be."""
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
        except ValueError:
            return False
        machine = socket.gethostname()
        ours = ("localhost", *self.names, *((machine, f"{machine}.local") if self.public else ()))
        return _is_ip(name) or name in map(str.lower, ours)

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


def _is_ip(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def _network_ips() -> list[str]:
    """This computer's IPv4 addresses, those of a home or school network first."""
    cards = psutil.net_if_addrs().values()
    ips = [ip_address(found.address) for card in cards for found in card if found.family == socket.AF_INET]
    usable = [str(ip) for ip in ips if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: not ip.startswith("192.168."))
