"""A downhill flood fill, with a bit a cell and 64 cells at a time, since a zone can hold a million."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pbem.games.bloodwar.model.geometry import ring

Bits = NDArray[np.uint64]

WALL = 0xFFFF

_WORD = 64
_SHIFTS = [np.array(bits, np.uint64) for bits in range(_WORD)]
_STEPS_BETWEEN_STRIDES = 3
_LONGEST_STRIDE = 128
_SLOPE = 10
"""About the radius of a city. The first steps need only the rows that near."""


def flood(density: NDArray[np.uint16], x: int, y: int) -> bytes:
    """Single steps run down the slopes. Level country is crossed in strides of 1, 2, 4... cells."""
    height, width = density.shape
    words = width // _WORD + 1  # at least one spare bit, so that no step wraps round a row
    enterable = _downhill_steps(density, words * _WORD)
    reached = np.zeros(height * words, "<u8")
    first_row = max(0, y - _SLOPE)
    near = slice(first_row * words, (y + _SLOPE + 1) * words)
    reached[near] = _down_the_slope(enterable, near, (y - first_row) * words * _WORD + x)
    plains = _Plains(reached, enterable, words)
    while True:
        plains.cross()
        for _ in range(_STEPS_BETWEEN_STRIDES):
            before = reached.tobytes()
            _step(reached, enterable, words)
            if reached.tobytes() == before:
                return before


def _downhill_steps(density: NDArray[np.uint16], row: int) -> dict[int, Bits]:
    """For each of the eight steps, as a shift of the bits: the cells that it can enter."""
    height, width = density.shape
    walled = np.empty((height + 4, row), np.uint16)
    walled[:2] = walled[-2:] = walled[:, width:] = WALL
    walled[2:-2, :width] = density
    cells, start, end = walled.reshape(-1), 2 * row, (height + 2) * row
    inside = _packed(cells[start:end] < WALL)
    shifts = (down * row + across for across, down in ring((0, 0), 1))
    return {
        shift: inside & _packed(cells[start:end] <= cells[start - shift : end - shift]) for shift in shifts
    }


def _packed(flags: NDArray[np.bool_]) -> Bits:
    return np.packbits(flags, bitorder="little").view("<u8")


def _down_the_slope(enterable: dict[int, Bits], part: slice, start: int) -> Bits:
    """On so few rows, one long integer is quicker than an array."""
    steps = [(shift, int.from_bytes(cells[part].data, "little")) for shift, cells in enterable.items()]
    reached = 1 << start
    for shift, cells in steps * _SLOPE:
        reached |= (reached << shift if shift > 0 else reached >> -shift) & cells
    return np.frombuffer(reached.to_bytes(enterable[1][part].nbytes, "little"), "<u8")


def _step(reached: Bits, enterable: dict[int, Bits], words: int) -> None:
    row, east, west = words * _WORD, _east(reached), _west(reached, 1)
    reached |= east & enterable[1]
    reached |= west & enterable[-1]
    above, below = reached[:-words], reached[words:]
    for across, moved in ((1, east), (-1, west), (0, reached)):
        below |= moved[:-words] & enterable[across + row][words:]
        above |= moved[words:] & enterable[across - row][:-words]


def _east(cells: Bits) -> Bits:
    moved = cells << _SHIFTS[1]
    moved[1:] |= cells[:-1] >> _SHIFTS[_WORD - 1]
    return moved


def _west(cells: Bits, by: int) -> Bits:
    moved = cells >> _SHIFTS[by]
    moved[:-1] |= cells[1:] << _SHIFTS[_WORD - by]
    return moved


class _Plains:
    """The pairs of cells that have only level ground between them. If one is reached, so is the other."""

    def __init__(self, reached: Bits, enterable: dict[int, Bits], words: int) -> None:
        self._reached, row = reached, words * _WORD
        level = enterable[row][words:] & enterable[-row][:-words]
        self._columns = list(_strides(reached, level, words, _LONGEST_STRIDE * words))
        self._within_bytes = []
        level = enterable[-1] & _west(enterable[1], 1)
        for bits in (1, 2, 4):
            self._within_bytes.append((_SHIFTS[bits], level))
            level = level & _west(level, bits)
        self._rows = list(
            _strides(reached.view(np.uint8), level.view(np.uint8)[:-1], 1, _LONGEST_STRIDE // 8)
        )

    def cross(self) -> None:
        """It only saves steps, so it need not reach all that it could."""
        for _ in range(2):
            for shift, level in self._within_bytes:
                either = ((self._reached >> shift) | self._reached) & level
                self._reached |= either | (either << shift)
            for near, far, level in self._rows + self._columns:
                either = near | far
                either &= level
                near |= either
                far |= either


def _strides(reached: NDArray[Any], level: NDArray[Any], stride: int, longest: int) -> Iterator[Any]:
    """Live windows on both ends of each pair, and which pairs are joined."""
    while stride <= longest and len(level):
        yield reached[:-stride], reached[stride:], level
        level, stride = level[:-stride] & level[stride:], 2 * stride
