"""A turn's views are much alike, so they are compressed beside a few of them, which are stored once more."""

from collections.abc import Mapping, Sequence
from itertools import chain, islice
from typing import Any

import msgspec
from sqlalchemy import event, inspect
from sqlmodel import Session

from pbem.base import compression
from pbem.host.core.progress import Step
from pbem.kit.game import AnyGame
from pbem.store import parts, recall
from pbem.store.parts import Parts
from pbem.store.tables import Part, Role, StoredView

_LEVEL = 6
_NEEDS_SHARED = b"S"
_SAMPLE = ""
"""Among the shared parts, whose other names are the game's."""


def pack_all(
    game: AnyGame, world: Any, players: Sequence[int], step: Step
) -> tuple[Mapping[int, bytes], Parts]:
    """The data of each player's view, and the parts to store with them as `Role.VIEWS`."""
    shared: dict[str, bytes] = {}
    views = (
        msgspec.msgpack.encode(game.fold_view(world, each, shared)) for each in game.views(world, players)
    )
    samples = list(islice(views, compression.samples_worth_taking(len(players))))
    shared[_SAMPLE] = b"".join(samples)
    compress, packed = compression.compressor(_LEVEL, shared[_SAMPLE]), {}
    for player, view in zip(players, chain(samples, views), strict=True):
        packed[player] = _NEEDS_SHARED + compress(view)
        step()
    return packed, shared


def opened(stored: StoredView) -> tuple[bytes, Parts]:
    """The folded view in MessagePack, and what the game needs to unfold it."""
    if not stored.data.startswith(_NEEDS_SHARED):
        return parts.expand(stored.data), {}
    shared: Parts = inspect(stored).info[Role.VIEWS]
    return parts.expand(stored.data.removeprefix(_NEEDS_SHARED), shared.get(_SAMPLE, b"")), shared


@event.listens_for(StoredView, "load")
def _bring_shared_parts(stored: StoredView, context: Any) -> None:
    """So that a view can be read after its session has ended, as the workers do."""
    if stored.data.startswith(_NEEDS_SHARED):
        inspect(stored).info[Role.VIEWS] = _shared(context.session, stored.turn)


@recall.until_changed(Part)
def _shared(session: Session, turn: int) -> Parts:
    return parts.get(session, turn, Role.VIEWS)
