"""This machine's address on the local network."""

from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

from formulade.errors import FormuladeError

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "wg", "vethernet", "hyper-v")


def best_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """Of pairs of a name and an address, those that a phone might reach: a home network's before a VPN's."""
    ranked = [
        (name.lower().startswith(_VIRTUAL), not ip.startswith("192.168."), not address.is_private, ip)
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
