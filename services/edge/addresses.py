"""Where a request really comes from."""

import asyncio
from collections.abc import Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from aiohttp import web

Networks = Sequence[IPv4Network | IPv6Network]
_REMEMBERED_ADDRESSES = 20_000
_MOST_HOP_CHARACTERS = 100


def client_address(request: web.BaseRequest, proxies: Networks) -> str:
    """Returns the nearest hop that is not a trusted proxy. An IPv6 client counts as the /64 it owns."""
    remote = request.remote or ""
    if not proxies and ":" not in remote:
        return remote
    address = _parse(remote)
    hops = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
    while (
        _is_trusted(address, proxies) and hops and (hop := _parse(hops.pop().strip()[:_MOST_HOP_CHARACTERS]))
    ):
        address = hop
    return _name_of(address)


def peer_address(transport: asyncio.BaseTransport, proxies: Networks) -> tuple[str, bool]:
    """Returns the address at the other end of a connection, and whether that is a trusted proxy."""
    peer = (transport.get_extra_info("peername") or ("",))[0]
    if not proxies and ":" not in peer:
        return peer, False
    address = _parse(peer)
    return _name_of(address), _is_trusted(address, proxies)


def public_origin(request: web.BaseRequest, proxies: Networks) -> str:
    """Returns the scheme and host by which the client reached this server."""
    forwarded = (
        request.headers.get("X-Forwarded-Proto")
        if _is_trusted(_parse(request.remote or ""), proxies)
        else None
    )
    host = request.host.encode("ascii", "replace").decode()
    return f"{forwarded if forwarded in ('http', 'https') else request.scheme}://{host}"


def _name_of(address: IPv4Address | IPv6Address | None) -> str:
    return str(ip_network((address, 64), strict=False) if isinstance(address, IPv6Address) else address)


def _is_trusted(address: IPv4Address | IPv6Address | None, proxies: Networks) -> bool:
    return address is not None and any(address in network for network in proxies)


@lru_cache(maxsize=_REMEMBERED_ADDRESSES)
def _parse(text: str) -> IPv4Address | IPv6Address | None:
    text = text.strip().partition("%")[0]
    if text.count(":") == 1 or text.startswith("["):  # Some proxies add the port.
        text = text.rpartition(":")[0].strip("[]")
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address
