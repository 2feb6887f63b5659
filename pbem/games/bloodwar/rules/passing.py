"""B6.2: passing through the cells that a prince's own units fill."""

from functools import lru_cache

from pbem.games.bloodwar.model.geometry import Cell, distance, ring
from pbem.games.bloodwar.model.state import Unit
from pbem.games.bloodwar.model.world import World


def way_through(world: World, unit: Unit, goal: Cell) -> Cell | None:
    """The nearest cell with room beyond the unit's own crowd, by steps that each bring it nearer the goal."""
    width, height = world.terrain.width, world.terrain.height
    front = [unit.cell]
    for _ in range(distance(unit.cell, goal)):
        ahead = {
            (x + across, y + down)
            for x, y in front
            for across, down in _steps_nearer(goal[0] - x, goal[1] - y)
            if 0 <= x + across < width and 0 <= y + down < height
        }
        if free := [cell for cell in ahead if world.has_room(cell)]:
            return min(free, key=lambda cell: (abs(cell[0] - goal[0]) + abs(cell[1] - goal[1]), cell))
        front = [
            cell
            for cell in ahead
            if world.terrain.is_land(cell)
            and all(
                other.owner is unit.owner or other.owner.name in unit.owner.pacts
                for other in world.occupants.get(cell, {}).values()
            )
        ]
        if not front:
            break
    return None


@lru_cache(maxsize=4096)
def _steps_nearer(across: int, down: int) -> list[Cell]:
    away = distance((0, 0), (across, down))
    return [step for step in ring((0, 0), 1) if distance(step, (across, down)) < away]
