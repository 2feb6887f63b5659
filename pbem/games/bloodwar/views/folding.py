"""A view as it is stored: each wide zone as its differences from a lowland that all views share."""

from collections.abc import Mapping

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from pbem.games.bloodwar.model import lowland
from pbem.games.bloodwar.model.journal import WonZone
from pbem.games.bloodwar.model.zone import Zone
from pbem.games.bloodwar.views.types import View


def fold(view: View, density: NDArray[np.uint16], shared: dict[str, bytes]) -> View:
    zones = []
    for won in view.zones:
        if level := lowland.level_of(won.zone, density):
            if _name(level) not in shared:
                shared[_name(level)] = msgspec.msgpack.encode(lowland.up_to(density, level))
            won = replace(_toggled(won, shared[_name(level)]), folded_at=level)
        zones.append(won)
    return replace(view, zones=zones)


def unfold(view: View, shared: Mapping[str, bytes]) -> View:
    zones = [
        replace(_toggled(won, shared[_name(won.folded_at)]), folded_at=0) if won.folded_at else won
        for won in view.zones
    ]
    return replace(view, zones=zones)


def _name(level: int) -> str:
    return f"lowland {level}"


def _toggled(won: WonZone, whole_map: bytes) -> WonZone:
    return replace(won, zone=lowland.toggled(won.zone, msgspec.msgpack.decode(whole_map, type=Zone)))
