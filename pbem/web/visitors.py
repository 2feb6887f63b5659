"""Who a request came from, as far as an address can tell."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

# One IPv6 subscriber has at least this whole network.
IPV6_PREFIX = 64

_WITH_PORT = re.compile(r"\[(?P<six>[^\]]*)\](:\d+)?|(?P<four>[\d.]+):\d+")


def visitor_of(peer: str, forwarded_for: str, trusted_proxy: str | None) -> str:
    """The visitor's IPv4 address, or IPv6 network.

    Each proxy adds the address it saw to the end of X-Forwarded-For, and the client may have written
    anything before that. So the header is read from its end, and only for as long as a trusted proxy speaks.
    """
    proxies = ip_network(trusted_proxy, strict=False) if trusted_proxy else ()
    address, hops = _parse(peer), forwarded_for.split(",")
    if address is None:
        return peer
    while address in proxies and hops and (before := _parse(hops.pop())):
        address = before
    if isinstance(address, IPv6Address):
        return str(ip_network((address.packed, IPV6_PREFIX), strict=False))
    return str(address)


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    ported = _WITH_PORT.fullmatch(text.strip())
    try:
        address = ip_address((ported["six"] or ported["four"]) if ported else text.strip())
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
