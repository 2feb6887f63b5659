"""B10.5: the zone of a bid is its target and all that lies downhill of it, within range."""

import numpy as np
from numpy.typing import NDArray

from pbem.games.bloodwar.geometry import Cell, ring
from pbem.games.bloodwar.terrain import Terrain
from pbem.games.bloodwar.zone import Zone


def zone_of(terrain: Terrain, target: Cell, refuge: Cell, reach: int) -> Zone:
    key = (target, refuge, reach)
    if key not in terrain.zones:
        left, top = max(0, refuge[0] - reach), max(0, refuge[1] - reach)
        window = terrain.density[top : refuge[1] + reach + 1, left : refuge[0] + reach + 1]
        height, width = window.shape
        terrain.zones[key] = Zone(left, top, width, height, _flood(window, target[0] - left, target[1] - top))
    return terrain.zones[key]


def _flood(density: NDArray[np.uint16], x: int, y: int) -> bytes:
    """A flood fill with a bit a cell in one big integer, since a zone can hold a million cells.

    Single steps run down the slopes. Across level country, runs of open steps are crossed by doubling.
    """
    height, width = density.shape
    stride = (width // 8 + 1) * 8  # at least one spare bit, so that no step wraps round a row
    steps = {
        down * stride + across: _downhill(density, across, down, stride) for across, down in ring((0, 0), 1)
    }
    runs = [run for shift in (1, stride, -1, -stride) for run in _doublings(shift, steps[shift])]
    reached = 1 << (y * stride + x)
    while True:
        before = reached = _sweep(reached, runs)
        reached = _sweep(reached, list(steps.items()))
        if reached == before:
            return reached.to_bytes(height * stride // 8, "little")


def _downhill(density: NDArray[np.uint16], across: int, down: int, stride: int) -> int:
    """The cells that can be entered by a step in this direction."""
    height, width = density.shape
    rows, columns = slice(max(0, down), height + min(0, down)), slice(max(0, across), width + min(0, across))
    before = density[rows.start - down : rows.stop - down, columns.start - across : columns.stop - across]
    enterable = np.zeros((height, stride), np.bool_)
    np.less_equal(density[rows, columns], before, out=enterable[rows, columns])
    return int.from_bytes(np.packbits(enterable, bitorder="little").tobytes(), "little")


def _doublings(shift: int, enterable: int) -> list[tuple[int, int]]:
    """The cells that can be entered by 1, 2, 4... such steps in a row."""
    runs = []
    while enterable:
        runs.append((shift, enterable))
        enterable &= enterable << shift if shift > 0 else enterable >> -shift
        shift *= 2
    return runs


def _sweep(reached: int, moves: list[tuple[int, int]]) -> int:
    for shift, enterable in moves:
        reached |= enterable & (reached << shift if shift > 0 else reached >> -shift)
    return reached
