"""Where the server can be reached, and which host names are its own."""

import re
import socket
from dataclasses import dataclass
from functools import cached_property, lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import psutil

from kletka.errors import BadInputError

#: The cards of virtual machines, containers and tunnels.
_VIRTUAL_CARD = re.compile(
    r"^(docker|br-|bridge\d|veth(?!ernet)|virbr|lx[cd]br|podman|cni|vboxnet|vnic|u?tun|tap|wg|ppp|zt)"
    r"|virtualbox|vmnet|wsl|default switch|vpn|tailscale|zerotier|hamachi|wireguard",
    re.IGNORECASE,
)
#: Windows may call any card "Ethernet 2". These are the host's ends in VirtualBox and VMware, and TAP.
_VIRTUAL_HARDWARE = re.compile("0a:00:27|00:50:56:c0|00:ff", re.IGNORECASE)


@dataclass(frozen=True)
class Address:
    ip: str
    port: int
    names: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name in self.names:
            if not _is_ip(name) and re.search(r"[:/\s]", name):
                raise BadInputError("cli.serve.not-a-name", name=name)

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
        found = _network_ips() if ip_address(self.ip).is_unspecified else [self.ip]
        return self._url([*self.names, *found, socket.gethostname()][0])

    def answers_to(self, host_header: str) -> bool:
        """A foreign name that resolves here is DNS rebinding; a bare IP address cannot be."""
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
        except ValueError:
            return False
        if _is_ip(name):
            return True
        machine = socket.gethostname()
        ours = ("localhost", *((machine, f"{machine}.local") if self.public else ()))
        return self.is_named(name) or name in map(_as_sent, ours)

    def is_named(self, host: str) -> bool:
        return host in map(_as_sent, self.names)

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


@lru_cache
def _as_sent(name: str) -> str:
    """A browser sends a Cyrillic name in Punycode."""
    try:
        return name.lower().encode("idna").decode()
    except UnicodeError:
        return name.lower()


@lru_cache
def _is_ip(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def _network_ips() -> list[str]:
    """The IPv4 addresses of the connected network cards, the likeliest to be the classroom's first."""
    states, ranked = psutil.net_if_stats(), []
    for card, addresses in psutil.net_if_addrs().items():
        if card in states and not states[card].isup:
            continue
        hardware = "".join(each.address for each in addresses if each.family == psutil.AF_LINK)
        made_up = bool(_VIRTUAL_CARD.search(card) or _VIRTUAL_HARDWARE.match(hardware.replace("-", ":")))
        for ip in (ip_address(each.address) for each in addresses if each.family == socket.AF_INET):
            if not (ip.is_loopback or ip.is_link_local):
                # On a real network the first address is the router's; on a made-up one it is ours.
                ranked.append(((made_up, not hardware, ip.packed[-1] == 1, not ip.is_private), str(ip)))
    return [ip for _, ip in sorted(ranked, key=lambda pair: pair[0])]
