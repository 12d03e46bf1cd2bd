"""This machine's address on the local network."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

from formulade.errors import FormuladeError

_VIRTUAL = re.compile(
    # Linux and macOS give an adapter's short name, and Windows gives its maker's description.
    r"^(docker|br-|bridge|veth|virbr|lxc|lxd|vmnet|vmenet|vnic|vboxnet|u?tun|tap|ppp|ipsec|wg|zt|feth)"
    r"|virtual|vmware|hyper-v|vpn|tunnel|wintun|tailscale|zerotier|hamachi|loopback",
    re.IGNORECASE,
)


def best_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """Of pairs of a name and an address, those that a phone might reach: a home network's before a VPN's."""
    ranked = [
        # At home the router has the first address, so a computer that has it made that network itself.
        (bool(_VIRTUAL.search(name)), ip.endswith(".1"), not ip.startswith("192.168."), address.is_global, ip)
        for name, ip in interfaces
        if not (address := IPv4Address(ip)).is_loopback and not address.is_link_local
    ]
    return [ip for *_, ip in sorted(ranked)]


def local_addresses() -> list[str]:
    found = best_first(
        (adapter.nice_name, each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    )
    if not found:
        raise FormuladeError("This computer is on no network, so there is nobody to share the game with.")
    return found
