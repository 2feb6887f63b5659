"""Arrays made small without compression, which would cost more than all the rest of a page's data.

`templates/bloodwar/viewer/unpack.js` reads what this writes.
"""

from itertools import product
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from pbem.games.bloodwar.model import lowland
from pbem.games.bloodwar.model.chart import Chart
from pbem.games.bloodwar.model.geometry import Cell
from pbem.games.bloodwar.model.routes import STEPS_AT_SEA
from pbem.games.bloodwar.model.terrain import LEAST_DENSITY
from pbem.games.bloodwar.model.zone import Zone
from pbem.games.bloodwar.views.types import Tracks

TILE = 64
"""The side of the squares in which a page carries the density."""
_LOWLAND_TILE = 128


class Runs(msgspec.Struct, frozen=True, array_like=True):
    """A bit for each element, set where it differs from the one before, and the values at those places.

    The bits end with the last that is set.
    """

    length: int
    changes: bytes
    values: bytes


class Patch(msgspec.Struct, frozen=True, array_like=True):
    """A rectangle of the map, row by row."""

    left: int
    top: int
    width: int
    height: int
    runs: Runs


class PackedZone(msgspec.Struct, frozen=True, array_like=True):
    """The cells that are either among the differences or in the lowland, but not in both."""

    differences: Patch
    lowland: list[Patch]
    level: int


class PackedTracks(msgspec.Struct, frozen=True, rename="camel"):
    first_hour: int
    frames: int
    ids: list[int]
    seen: bytes
    """A bit for each unit and frame."""
    cells: Runs
    """One for each bit that is set, as x + 65536 y."""


class PackedSea(msgspec.Struct, frozen=True, rename="camel"):
    runs: list[int]
    """The chart's surface row by row: each run as four times its length, plus its kind."""
    ferries: list[list[Cell]]
    waypoints: list[Cell]
    steps_at_sea: int


def sea(chart: Chart) -> PackedSea | None:
    if chart.routes is None:
        return None
    kinds = chart.surface.ravel()
    starts = np.flatnonzero(np.append(True, kinds[1:] != kinds[:-1]))
    lengths = np.diff(starts, append=kinds.size)
    return PackedSea(
        (4 * lengths + kinds[starts]).tolist(), chart.ferries, chart.routes.waypoints, STEPS_AT_SEA
    )


def runs(values: NDArray[Any]) -> Runs:
    flat = values.ravel()
    changes = np.ones(flat.size, np.bool_)
    np.not_equal(flat[1:], flat[:-1], out=changes[1:])
    return Runs(flat.size, _bits(changes).rstrip(b"\0"), flat.compress(changes).tobytes())


def tile(density: NDArray[np.uint16], column: int, row: int) -> Patch:
    left, top = column * TILE, row * TILE
    cells = density[top : top + TILE, left : left + TILE]
    # The sea comes apart, and as open country here it packs better.
    return Patch(left, top, cells.shape[1], cells.shape[0], runs(np.maximum(cells, LEAST_DENSITY)))


def zone(cells: Zone) -> Patch:
    """Its runs are of bytes, eight cells to each."""
    return Patch(cells.left, cells.top, cells.width, cells.height, runs(np.frombuffer(cells.bits, np.uint8)))


class Lowland:
    """That of one level, in tiles that the pages share."""

    def __init__(self, density: NDArray[np.uint16], level: int) -> None:
        self._whole = whole = lowland.up_to(density, level)
        self._level = level
        self.tiles: list[Patch] = []
        for top, left in product(range(0, whole.height, _LOWLAND_TILE), range(0, whole.width, _LOWLAND_TILE)):
            rows = whole.rows[top : top + _LOWLAND_TILE, left // 8 : (left + _LOWLAND_TILE) // 8]
            self.tiles.append(Patch(left, top, min(_LOWLAND_TILE, whole.width - left), len(rows), runs(rows)))

    def packed(self, cells: Zone) -> PackedZone:
        under = [
            tile
            for tile in self.tiles
            if -tile.width < tile.left - cells.left < cells.width
            and -tile.height < tile.top - cells.top < cells.height
        ]
        return PackedZone(zone(lowland.toggled(cells, self._whole)), under, self._level)


def tracks(whole: Tracks) -> PackedTracks:
    cells = np.frombuffer(whole.cells, "<i4")
    seen = cells >= 0
    return PackedTracks(whole.first_hour, whole.frames, whole.ids, _bits(seen), runs(cells.compress(seen)))


def _bits(flags: NDArray[np.bool_]) -> bytes:
    return np.packbits(flags, bitorder="little").tobytes()
