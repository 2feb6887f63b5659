"""B7.1: the units that fill a cell which bars a prince's way are always seen."""

import numpy as np

from pbem.games.bloodwar.model.geometry import Cell
from pbem.games.bloodwar.model.journal import Glimpse
from pbem.games.bloodwar.model.state import Prince, Unit
from pbem.games.bloodwar.model.world import World


class _Crowd:
    """Who fills a cell at one moment. In a packed city dozens of princes meet the same one."""

    def __init__(self, cell: Cell, units: list[Unit]) -> None:
        self.cell = cell
        self.ids = dict.fromkeys([unit.id for unit in units])
        self.slots = np.array([unit.slot for unit in units], np.int64)
        self.players = np.array([unit.owner.player for unit in units], np.int64)


class Crowds:
    """The full cells that princes run into during one hour's movement."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._filling: dict[Cell, _Crowd | Prince] = {}
        """A prince stands for a cell that has only that prince's units, as long as no other has met it."""
        self._met: dict[Prince, dict[_Crowd, None]] = {}

    def meet(self, prince: Prince, cell: Cell) -> None:
        crowd = self._filling.get(cell)
        if crowd is prince:
            return
        if not isinstance(crowd, _Crowd):
            units = self._world.occupants[cell].values()
            if all(unit.owner is prince for unit in units):
                self._filling[cell] = prince
                return
            crowd = self._filling[cell] = _Crowd(cell, sorted(units, key=lambda unit: unit.serial))
        self._met.setdefault(prince, {})[crowd] = None

    def someone_left(self, cell: Cell) -> None:
        if cell in self._filling:
            del self._filling[cell]

    def show(self) -> None:
        for prince, crowds in self._met.items():
            glimpses = self._world.journal.sighted[prince]
            for crowd in crowds:
                prince.seen.update(crowd.ids)
                glimpses.append(
                    Glimpse(self._world.hour, crowd.slots[crowd.players != prince.player], crowd.cell)
                )
            for own in (prince.body.id, *prince.units):
                prince.seen.pop(own, None)
