"""B8.1 and B8.2: whom a unit would attack."""

from collections import defaultdict
from collections.abc import Container
from functools import cache

from pbem.base.dice import Dice
from pbem.games.bloodwar.model.geometry import Cell, distance, ring
from pbem.games.bloodwar.model.state import Prince, Stance, Unit
from pbem.games.bloodwar.model.world import World
from pbem.games.bloodwar.rules import sides

REACH = 1
AGGRESSIVE = frozenset({"legal", "hostile"})

# Past this many cells it is quicker to search outward from the unit than to try them all.
_FEW_CELLS = 12


def can_harm(world: World, prince: Prince, other: Prince) -> bool:
    if sides.under_imposed_peace(world, prince, other):
        return False
    if other is prince or other.name in prince.pacts:
        return False
    return not world.in_truce(prince) and not world.in_truce(other)


def is_target(world: World, prince: Prince, stance: Stance, other: Prince) -> bool:
    """The owners' clans decide, whatever the units' own, unless the prince has declared otherwise."""
    if attitude := prince.declared.get(other.name):
        opposed = attitude == "enemy" and stance in AGGRESSIVE
    elif stance == "legal":
        opposed = other.clan.faction != prince.clan.faction or sides.has_outlawed(world, prince, other.name)
    else:
        opposed = stance == "hostile" and other.clan is not prince.clan
    return opposed and can_harm(world, prince, other)


class Targets:
    """The targets that each prince has in sight, by the cell where they stood when first asked for."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._by_cell: defaultdict[Stance, dict[Prince, dict[Cell, list[Unit]]]] = defaultdict(dict)

    def nearest(self, unit: Unit, within: int, dice: Dice) -> Unit | None:
        """Chance breaks a tie."""
        by_prince = self._by_cell[unit.stance]
        if (by_cell := by_prince.get(unit.owner)) is None:
            by_cell = by_prince[unit.owner] = self._index(unit.owner, unit.stance)
        if not by_cell:
            return None
        x, y = centre = unit.cell
        found: list[Unit] = []
        least = within
        for cell in by_cell if len(by_cell) <= _FEW_CELLS * within else _round(centre, within, by_cell):
            if abs(cell[0] - x) > least or abs(cell[1] - y) > least:
                continue
            to_cell = distance(cell, centre)
            for target in by_cell[cell]:
                if target.on_map:
                    away = to_cell if target.cell == cell else distance(target.cell, centre)
                    if away < least:
                        found, least = [target], away
                    elif away == least:
                        found.append(target)
        return dice.choice(found) if found else None

    def _index(self, prince: Prince, stance: Stance) -> dict[Cell, list[Unit]]:
        world = self._world
        by_cell: dict[Cell, list[Unit]] = {}
        if world.in_truce(prince):
            return by_cell
        opposed: dict[Prince, bool] = {}
        for unit in filter(None, map(world.units.get, prince.seen)):
            if unit.owner not in opposed:
                opposed[unit.owner] = is_target(world, prince, stance, unit.owner)
            if opposed[unit.owner]:
                by_cell.setdefault(unit.cell, []).append(unit)
        return by_cell


def _round(centre: Cell, radius: int, wanted: Container[Cell]) -> list[Cell]:
    x, y = centre
    return [cell for across, down in _outward(radius) if (cell := (x + across, y + down)) in wanted]


@cache
def _outward(radius: int) -> list[Cell]:
    return [step for each in range(radius + 1) for step in ring((0, 0), each)]
