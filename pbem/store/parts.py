"""What each turn keeps: snapshots, inputs and boards, as compressed parts that turns share."""

import hashlib
import zlib
from collections.abc import Mapping
from contextlib import suppress
from typing import TypeAlias

from sqlmodel import Session, col, delete, insert, select

from pbem.base import compression
from pbem.base.errors import PbemError
from pbem.store import recall
from pbem.store.tables import Blob, Part, Role

Parts: TypeAlias = Mapping[str, bytes]

_LEVEL = 3
_LEVEL_BESIDE_A_BASE = 6  # lower ones forget the start of a long base
_LEAST_BYTES_FOR_A_BASE = 500_000
_HAS_BASE, _DIGEST_DIGITS = b"B", 64


class Damaged(PbemError):
    """Stored data is not what was written."""


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def hash_of(parts: Parts) -> str:
    return digest("".join(f"{name} {digest(parts[name])}\n" for name in sorted(parts)).encode())


def compress(data: bytes) -> bytes:
    return compression.compressor(_LEVEL)(data)


def expand(data: bytes, sample: bytes = b"") -> bytes:
    try:
        if data.startswith(compression.MAGIC):
            return compression.expand(data, sample)
        return zlib.decompress(data)  # as 0.1.0 stored it
    except (ValueError, zlib.error) as error:
        raise Damaged("Stored data is damaged; `pbem restore` puts a backup back.") from error


def put(session: Session, turn: int, role: Role, parts: Parts) -> None:
    """Stores the parts, in place of any that the turn had in this role."""
    mine = (col(Part.turn) == turn) & (col(Part.role) == role)
    replaced = set(session.exec(select(Part.digest).where(mine)))
    session.exec(delete(Part).where(mine))
    keys = {name: digest(data) for name, data in parts.items()}
    known = set(session.exec(select(Blob.digest).where(col(Blob.digest).in_(keys.values()))))
    new = {keys[name]: data for name, data in parts.items() if keys[name] not in known}
    if new:
        blobs = [{"digest": key, "data": _packed(session, turn, data)} for key, data in new.items()]
        session.exec(insert(Blob), params=blobs)
    if parts:
        rows = [{"turn": turn, "role": role, "name": name, "digest": keys[name]} for name in parts]
        session.exec(insert(Part), params=rows)
    _sweep(session, replaced)


def get(session: Session, turn: int, role: Role) -> Parts:
    """Empty if the turn has none."""
    joined = select(Part.name, Blob.data).join(Blob, col(Blob.digest) == Part.digest)
    found = session.exec(joined.where(Part.turn == turn, Part.role == role))
    return {name: _unpacked(session, data) for name, data in found.all()}


def _packed(session: Session, turn: int, data: bytes) -> bytes:
    """A very large part, such as a map, is kept as its changes from one that the game began with."""
    if not turn or len(data) < _LEAST_BYTES_FOR_A_BASE or not (base := _base_of_size(session, len(data))):
        return compress(data)
    key = digest(base)
    session.merge(Part(turn=turn, role=Role.BASE, name=key, digest=key))  # so that it is not swept
    return _HAS_BASE + key.encode() + compression.compressor(_LEVEL_BESIDE_A_BASE, base)(data)


def _base_of_size(session: Session, size: int) -> bytes | None:
    with suppress(Damaged):
        for data in get(session, 0, Role.BOARD).values():
            if abs(len(data) - size) <= size // 1000:
                return data
    return None


def _unpacked(session: Session, data: bytes) -> bytes:
    if not data.startswith(_HAS_BASE):
        return expand(data)
    base = session.get(Blob, data[1 : 1 + _DIGEST_DIGITS].decode(errors="replace"))
    return expand(data[1 + _DIGEST_DIGITS :], expand(base.data) if base else b"")


@recall.until_changed(Part)
def digests(session: Session, turn: int, role: Role) -> frozenset[tuple[str, str]]:
    """Tells, without reading them, whether the parts are the same as before."""
    return frozenset(session.exec(select(Part.name, Part.digest).where(Part.turn == turn, Part.role == role)))


def forget_from(session: Session, turn: int) -> None:
    dropped = set(session.exec(select(Part.digest).where(Part.turn >= turn)))
    session.exec(delete(Part).where(col(Part.turn) >= turn))
    _sweep(session, dropped)


def _sweep(session: Session, candidates: set[str]) -> None:
    for each in candidates:
        if session.exec(select(Part.turn).where(Part.digest == each).limit(1)).first() is None:
            session.exec(delete(Blob).where(col(Blob.digest) == each))
