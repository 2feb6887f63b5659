"""The best Scent less distance that each prince has on each foreign unit, without trying every pair.

The map is cut into tiles. Where a prince's watchers are in range of a tile that holds a foreign unit,
their Scents are written on a small sheet and spread outward, losing 1 a step. The cost follows the number
of such sheets, so thousands of units in one city are no harder than a few.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

SIGHT_RANGE = 5

_TILE = 12
_SHEET = _TILE + 2 * SIGHT_RANGE
_NO_SCENT = -1000
_KEENEST = 30_000

Numbers = NDArray[np.int64]


class Places(NamedTuple):
    cells: Numbers
    owners: Numbers


def best_scents(
    watchers: Places, targets: Places, scents_of: Callable[[list[int]], list[int]]
) -> tuple[Numbers, Numbers, Numbers]:
    """For each owner and foreign target in range: the owner, the target's index and the value. By owner."""
    # A spare tile on each side saves checking the map's edges.
    columns, rows = (watchers.cells.max(axis=0) // _TILE + 3).tolist()
    target_tiles = _tile(targets.cells[:, 0], targets.cells[:, 1], columns)
    who, tiles = _watched_tiles(watchers, targets.owners, target_tiles, columns, rows)
    keys, sheet_of = np.unique(watchers.owners[who] * (columns * rows) + tiles, return_inverse=True)
    sheet_owners, sheet_tiles = np.divmod(keys, columns * rows)

    needed, position = np.unique(who, return_inverse=True)
    scents = np.array(scents_of(needed.tolist()), np.int64).clip(max=_KEENEST).astype(np.int16)
    sheets = np.full((_SHEET, _SHEET, len(keys)), _NO_SCENT, np.int16)
    x = watchers.cells[who, 0] - (tiles % columns - 1) * _TILE + SIGHT_RANGE
    y = watchers.cells[who, 1] - (tiles // columns - 1) * _TILE + SIGHT_RANGE
    np.maximum.at(sheets.reshape(-1), (y * _SHEET + x) * len(keys) + sheet_of, scents[position])
    sheets = _spread(sheets)

    sheet, target = _pair_up(sheet_tiles, target_tiles)
    within_tile = targets.cells[:, 1] % _TILE * _TILE + targets.cells[:, 0] % _TILE
    best = sheets.reshape(-1)[within_tile[target] * len(keys) + sheet]
    owner = sheet_owners[sheet]
    wanted = (best > _NO_SCENT) & (owner != targets.owners[target])
    return owner[wanted], target[wanted], best[wanted].astype(np.int64)


def _tile(x: Numbers, y: Numbers, columns: int) -> Numbers:
    return (y // _TILE + 1) * columns + x // _TILE + 1


def _watched_tiles(
    watchers: Places, target_owners: Numbers, target_tiles: Numbers, columns: int, rows: int
) -> tuple[Numbers, Numbers]:
    """Pairs of a watcher and a tile in its range that holds a foreign unit."""
    lowest = np.full(columns * rows, np.iinfo(np.int64).max)
    highest = np.full(columns * rows, -1)
    np.minimum.at(lowest, target_tiles, target_owners)
    np.maximum.at(highest, target_tiles, target_owners)
    x, y = watchers.cells.T
    sides = (-SIGHT_RANGE, SIGHT_RANGE)
    corners = np.array([_tile(x + across, y + down, columns) for across in sides for down in sides])
    foreign = (lowest[corners] < watchers.owners) | (highest[corners] > watchers.owners)
    return np.nonzero(foreign)[1], corners[foreign]


def _spread(sheets: NDArray[np.int16]) -> NDArray[np.int16]:
    """Each step trims the border, leaving at last the tile itself."""
    for _ in range(SIGHT_RANGE):
        down = np.maximum(np.maximum(sheets[:-2], sheets[2:]), sheets[1:-1])
        around = np.maximum(np.maximum(down[:, :-2], down[:, 2:]), down[:, 1:-1])
        around -= 1
        sheets = np.maximum(around, sheets[1:-1, 1:-1])
    return sheets


def _pair_up(sheet_tiles: Numbers, target_tiles: Numbers) -> tuple[Numbers, Numbers]:
    """Each sheet with each target on its tile."""
    by_tile = np.argsort(target_tiles, kind="stable")
    in_order = target_tiles[by_tile]
    first = np.searchsorted(in_order, sheet_tiles)
    counts = np.searchsorted(in_order, sheet_tiles, side="right") - first
    sheet = np.repeat(np.arange(len(sheet_tiles)), counts)
    return sheet, by_tile[np.arange(len(sheet)) + (first - (np.cumsum(counts) - counts))[sheet]]
