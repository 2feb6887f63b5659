"""B6.2: stepping from cell to cell, past those that are full."""

from functools import lru_cache

from pbem.games.bloodwar.geometry import Cell, ring
from pbem.games.bloodwar.state import Unit
from pbem.games.bloodwar.world import World


def walk(world: World, unit: Unit, goal: Cell, steps: int, barred: list[Cell], stop_at: int = 0) -> int:
    """Walks until `stop_at` km from the goal. Returns the steps left; adds the full cells met to `barred`.

    A busy turn takes millions of steps, so this is one loop over plain numbers.
    """
    crowd, capacity = world.crowd, world.terrain.capacity
    width, height = world.terrain.width, world.terrain.height
    x, y = unit.cell
    goal_x, goal_y = goal
    start = here = came_from = y * width + x
    crowd[start] -= 1
    while steps:
        across, down = goal_x - x, goal_y - y
        if -stop_at <= across <= stop_at and -stop_at <= down <= stop_at:
            break
        step_x = 1 if across > 0 else -1 if across else 0
        step_y = 1 if down > 0 else -1 if down else 0
        there = here + step_y * width + step_x
        if crowd[there] >= capacity[there] or there == came_from:
            if there != came_from:
                barred.append((x + step_x, y + step_y))
            for step_x, step_y in _detours(across, down):
                there = here + step_y * width + step_x
                on_map = 0 <= x + step_x < width and 0 <= y + step_y < height
                if on_map and there != came_from and crowd[there] < capacity[there]:
                    break
            else:
                break
        x += step_x
        y += step_y
        came_from, here = here, there
        steps -= 1
    crowd[start] += 1
    if here != start:
        world.relocate(unit, (x, y))
    return steps


@lru_cache(maxsize=4096)
def _detours(across: int, down: int) -> list[Cell]:
    """The steps that take a unit no farther from its goal, the best first; none if the goal is full."""

    def remaining(step: Cell) -> tuple[int, int]:
        left_across, left_down = abs(across - step[0]), abs(down - step[1])
        return max(left_across, left_down), left_across**2 + left_down**2

    away = remaining((0, 0))[0]
    if away == 1:
        return []
    return sorted((step for step in ring((0, 0), 1) if remaining(step)[0] <= away), key=remaining)
