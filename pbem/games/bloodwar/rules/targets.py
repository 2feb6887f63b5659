"""B8.1 and B8.2: whom a unit would attack."""

from collections.abc import Iterator
from functools import cache

from pbem.base.dice import Dice
from pbem.games.bloodwar.geometry import Cell, ring
from pbem.games.bloodwar.state import Prince, Stance, Unit
from pbem.games.bloodwar.world import World

REACH = 1
AGGRESSIVE = frozenset({"legal", "hostile"})

# Past this many cells it is quicker to search outward from the unit than to try them all.
_FEW_CELLS = 12


def can_harm(world: World, prince: Prince, other: Prince) -> bool:
    return other is not prince and not world.in_truce(prince) and not world.in_truce(other)


def is_target(world: World, prince: Prince, stance: Stance, other: Prince) -> bool:
    """The owners' clans decide, whatever the units' own."""
    if stance == "legal":
        opposed = other.clan.faction != prince.clan.faction
    else:
        opposed = stance == "hostile" and other.clan is not prince.clan
    return opposed and can_harm(world, prince, other)


class Targets:
    """The targets that each prince has in sight, by the cell where they stood when first asked for."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._by_cell: dict[tuple[Prince, Stance], dict[Cell, list[Unit]]] = {}

    def nearest(self, unit: Unit, within: int, dice: Dice) -> Unit | None:
        """Chance breaks a tie."""
        by_cell = self._by_cell.get((unit.owner, unit.stance))
        if by_cell is None:
            by_cell = self._by_cell[unit.owner, unit.stance] = self._index(unit.owner, unit.stance)
        if not by_cell:
            return None
        x, y = unit.cell
        for cells in self._cells_by_distance(by_cell, x, y, within):
            found = [
                target
                for cell in cells
                for target in by_cell[cell]
                if target.on_map and abs(target.cell[0] - x) <= within >= abs(target.cell[1] - y)
            ]
            if found:
                return dice.choice(found)
        return None

    def _cells_by_distance(
        self, by_cell: dict[Cell, list[Unit]], x: int, y: int, within: int
    ) -> Iterator[list[Cell]]:
        if len(by_cell) > _FEW_CELLS * within:
            for radius in range(within + 1):
                yield [cell for across, down in _ring(radius) if (cell := (x + across, y + down)) in by_cell]
            return
        near = [(a, b) for a, b in by_cell if -within <= a - x <= within and -within <= b - y <= within]
        by_distance: dict[int, list[Cell]] = {}
        for cell in near:
            by_distance.setdefault(max(abs(cell[0] - x), abs(cell[1] - y)), []).append(cell)
        for radius in sorted(by_distance):
            yield by_distance[radius]

    def _index(self, prince: Prince, stance: Stance) -> dict[Cell, list[Unit]]:
        seen = list(filter(None, map(self._world.units.get, prince.seen)))
        owners = {unit.owner for unit in seen}
        opposed = {owner for owner in owners if is_target(self._world, prince, stance, owner)}
        by_cell: dict[Cell, list[Unit]] = {}
        for unit in seen if opposed else ():
            if unit.owner in opposed:
                by_cell.setdefault(unit.cell, []).append(unit)
        return by_cell


@cache
def _ring(radius: int) -> list[Cell]:
    return ring((0, 0), radius)
