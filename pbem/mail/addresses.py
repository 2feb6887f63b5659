"""Mail addresses, in the one form in which they are compared and written."""

import re
from email.utils import getaddresses

_ADDRESS = re.compile(r"[a-z0-9!#$%&'*+/=?^_`{|}~.-]{1,64}@[a-z0-9_-]+(\.[a-z0-9_-]+)*")
_MAX_LENGTH = 254


def canonical(address: str) -> str | None:
    """Lower case with an ASCII domain, or None if nothing could be sent to it."""
    local, _, domain = address.strip().lower().rpartition("@")
    if len(address) > _MAX_LENGTH or "=?" in local:
        return None
    try:
        plain = f"{local}@{domain.encode('idna').decode()}"
    except UnicodeError:
        return None
    return plain if _ADDRESS.fullmatch(plain) else None


def addresses_in(header: str) -> list[str]:
    try:
        pairs = getaddresses([header])
    except RecursionError:  # comments within comments, hundreds deep
        return []
    return [address for _, written in pairs if (address := canonical(written))]


def domain_of(address: str) -> str:
    return address.rpartition("@")[2]
