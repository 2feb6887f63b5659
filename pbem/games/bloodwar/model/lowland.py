"""The lowland is all land up to some density. A wide zone is nearly that, and is kept as what differs."""

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from pbem.games.bloodwar.model.zone import Zone

_SAMPLED = 8
_LEAST_SAMPLES = 64
"""A level with fewer of a zone's sampled cells is no plain, but a slope."""


def level_of(zone: Zone, density: NDArray[np.uint16]) -> int:
    """The density of the zone's highest plain; 0 if it is too small to have one."""
    every = slice(None, None, _SAMPLED)
    counts = np.bincount(density[zone.window][every, every][zone.mask(every)[:, every]])
    return int(np.flatnonzero(counts >= _LEAST_SAMPLES).max(initial=0))


def up_to(density: NDArray[np.uint16], level: int) -> Zone:
    """Of the whole map. Each row ends in a spare byte, for `toggled`."""
    height, width = density.shape
    rows = np.packbits((density > 0) & (density <= level), axis=1, bitorder="little")
    return Zone(0, 0, width, height, np.column_stack([rows, np.zeros(height, np.uint8)]).tobytes())


def toggled(zone: Zone, lowland: Zone) -> Zone:
    """With the lowland of its rectangle turned over. Doing it twice gives the zone back."""
    (byte, bit), count = divmod(zone.left, 8), -(-zone.width // 8)
    wide = lowland.rows[zone.top : zone.top + zone.height, byte : byte + count + 1].flatten()
    # The zone may begin at any bit, so each byte takes some from the next.
    wide[:-1] = wide[:-1] >> bit | wide[1:] << 8 - bit
    low = wide.reshape(zone.height, -1)[:, :-1]
    low[:, -1] &= 0xFF >> -zone.width % 8
    rows = zone.rows.copy()
    rows[:, :count] ^= low
    return replace(zone, bits=rows.tobytes())
