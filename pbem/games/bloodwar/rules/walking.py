"""B6.2: stepping from cell to cell, past those that are full."""

from functools import lru_cache

from pbem.games.bloodwar.model.geometry import Cell, distance, ring
from pbem.games.bloodwar.model.state import Unit
from pbem.games.bloodwar.model.terrain import NO_ROOM
from pbem.games.bloodwar.model.world import World

_STEPS = ring((0, 0), 1)
_IS_FULL = bytes(room <= NO_ROOM for room in range(256))


def walk(world: World, unit: Unit, goal: Cell, steps: int, barred: list[Cell], stop_at: int = 0) -> int:
    """Walks until `stop_at` km from the goal. Returns the steps left; adds the full cells met to `barred`.

    A busy turn takes millions of steps, so this is one loop over plain numbers, which takes a whole
    straight stretch at once where it is clear.
    """
    room, width = world.terrain.room, world.terrain.width
    x, y = unit.cell
    goal_x, goal_y = goal
    start = here = came_from = y * width + x
    room[start] += 1
    while steps:
        if goal_x > x:
            step_x, longer = 1, goal_x - x
        else:
            step_x, longer = -1 if goal_x < x else 0, x - goal_x
        if goal_y > y:
            step_y, shorter = 1, goal_y - y
        else:
            step_y, shorter = -1 if goal_y < y else 0, y - goal_y
        if shorter > longer:
            longer, shorter = shorter, longer
        if (left := longer - stop_at) <= 0:
            break
        stride = step_y * width + step_x
        ahead = here + stride
        if ahead != came_from:
            if room[ahead] > NO_ROOM:
                stretch = shorter if shorter and shorter < left else left
                if stretch > steps:
                    stretch = steps
                if stretch > 1:
                    end = ahead + stride * stretch
                    full = room[ahead : end if end >= 0 else None : stride].translate(_IS_FULL)
                    if 1 in full:
                        stretch = full.index(1)
                x += step_x * stretch
                y += step_y * stretch
                here += stride * stretch
                steps -= stretch
                if stretch == left:
                    break
                came_from = here - stride
                continue
            if unit.owner.pacts and (beyond := _past_partners(world, unit, (x, y), goal, steps)):
                steps -= distance((x, y), beyond)
                x, y = beyond
                came_from, here = here, y * width + x
                continue
            barred.append((x + step_x, y + step_y))
        for step_x, step_y in _detours(goal_x - x, goal_y - y):
            ahead = here + step_y * width + step_x
            if (
                0 <= ahead < len(room)
                and room[ahead] > NO_ROOM
                and ahead != came_from
                and 0 <= x + step_x < width
            ):
                break
        else:
            break
        x += step_x
        y += step_y
        came_from, here = here, ahead
        steps -= 1
    room[here] -= 1
    if here != start:
        world.step_to(unit, (x, y))
    return steps


def _past_partners(world: World, unit: Unit, start: Cell, goal: Cell, steps: int) -> Cell | None:
    """B12.9: the first cell with room on the way, if it is in reach and partners fill those before."""
    (x, y), pacts = start, unit.owner.pacts
    for _ in range(min(steps, distance(start, goal))):
        x += (goal[0] > x) - (goal[0] < x)
        y += (goal[1] > y) - (goal[1] < y)
        if world.has_room((x, y)):
            return x, y
        others = {each.owner.name for each in world.occupants.get((x, y), {}).values()} - {unit.owner.name}
        if not others or not others <= pacts.keys():
            break
    return None


@lru_cache(maxsize=32768)
def _detours(across: int, down: int) -> list[Cell]:
    """The steps that take a unit no farther from its goal, the best first; none if the goal is full."""

    away = max(abs(across), abs(down))
    if away == 1:
        return []
    ranked = []
    for place, (x, y) in enumerate(_STEPS):
        left_across, left_down = abs(across - x), abs(down - y)
        if left_across <= away >= left_down:
            ranked.append((max(left_across, left_down), left_across**2 + left_down**2, place))
    return [_STEPS[place] for _, _, place in sorted(ranked)]
