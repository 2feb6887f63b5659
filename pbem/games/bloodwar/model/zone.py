"""The cells that a bid acts on."""

from collections.abc import Iterable

import msgspec
import numpy as np
from numpy.typing import NDArray

from pbem.games.bloodwar.model.geometry import Cell


class Zone(msgspec.Struct, frozen=True):
    """A set of cells within a rectangle: a bit a cell, each row padded to `stride` bytes."""

    left: int
    top: int
    width: int
    height: int
    bits: bytes

    @property
    def stride(self) -> int:
        return len(self.bits) // self.height

    @property
    def rows(self) -> NDArray[np.uint8]:
        return np.frombuffer(self.bits, np.uint8).reshape(self.height, self.stride)

    @property
    def window(self) -> tuple[slice, slice]:
        """Its rectangle in an array of the whole map."""
        return slice(self.top, self.top + self.height), slice(self.left, self.left + self.width)

    @property
    def size(self) -> int:
        return int(np.bitwise_count(np.frombuffer(self.bits, np.uint8)).sum())

    def __contains__(self, cell: Cell) -> bool:
        x, y = cell[0] - self.left, cell[1] - self.top
        inside = 0 <= x < self.width and 0 <= y < self.height
        return inside and bool(self.bits[y * self.stride + (x >> 3)] >> (x & 7) & 1)

    def among(self, cells: NDArray[np.int64]) -> NDArray[np.int64]:
        """The indexes of those of these cells that are in the zone."""
        x, y = cells[:, 0] - self.left, cells[:, 1] - self.top
        inside = np.flatnonzero((x >= 0) & (x < self.width) & (y >= 0) & (y < self.height))
        x, y = x[inside], y[inside]
        return inside.compress(np.frombuffer(self.bits, np.uint8)[y * self.stride + (x >> 3)] >> (x & 7) & 1)

    def mask(self, rows: slice = slice(None)) -> NDArray[np.bool_]:
        """Indexed [y - top, x - left]."""
        return np.unpackbits(self.rows[rows], axis=1, count=self.width, bitorder="little").view(np.bool_)


def merged(zones: Iterable[Zone]) -> list[Zone]:
    """The same cells in fewer zones: one for each rectangle, which is one for each rank of the prince."""
    bits: dict[tuple[int, int, int, int], list[NDArray[np.uint8]]] = {}
    for zone in zones:
        rectangle = zone.left, zone.top, zone.width, zone.height
        bits.setdefault(rectangle, []).append(np.frombuffer(zone.bits, np.uint8))
    return [Zone(*rectangle, np.bitwise_or.reduce(each).tobytes()) for rectangle, each in bits.items()]
