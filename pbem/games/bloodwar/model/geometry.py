"""Cells and distances. A cell measures `cell_km`, which is 1 on a generated map; 0,0 is north-west."""

from collections.abc import Iterator
from itertools import count
from typing import TypeAlias

Cell: TypeAlias = tuple[int, int]


def distance(one: Cell, other: Cell) -> int:
    """In king's moves."""
    x, y = one
    other_x, other_y = other
    across = x - other_x if x > other_x else other_x - x  # quicker than calling `abs`
    down = y - other_y if y > other_y else other_y - y
    return across if across > down else down


def ring(centre: Cell, radius: int) -> list[Cell]:
    """The cells at exactly this distance, on the map or off it."""
    x, y = centre
    if radius == 0:
        return [centre]
    cells = [(x + step, y + side) for side in (-radius, radius) for step in range(-radius, radius + 1)]
    return cells + [(x + side, y + step) for side in (-radius, radius) for step in range(1 - radius, radius)]


def towards(start: Cell, goal: Cell, steps: int) -> Cell:
    """Where a plain walk, diagonal and then straight, is after so many steps."""
    across, down = (max(-steps, min(steps, there - here)) for here, there in zip(start, goal, strict=True))
    return start[0] + across, start[1] + down


def corner(start: Cell, goal: Cell) -> Cell:
    """Where that walk turns."""
    return towards(start, goal, min(abs(goal[0] - start[0]), abs(goal[1] - start[1])))


def line(start: Cell, end: Cell) -> list[Cell]:
    """The cells nearest to the straight line, both ends included."""
    (x, y), across, down, steps = start, end[0] - start[0], end[1] - start[1], distance(start, end)
    return [start] + [
        (x + (2 * step * across + steps) // (2 * steps), y + (2 * step * down + steps) // (2 * steps))
        for step in range(1, steps + 1)
    ]


def outward(centre: Cell, width: int, height: int) -> Iterator[Cell]:
    """Every cell of the map, the nearest first."""
    for radius in count():
        cells = [(x, y) for x, y in ring(centre, radius) if 0 <= x < width and 0 <= y < height]
        if not cells:
            return
        yield from cells


def written(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"
