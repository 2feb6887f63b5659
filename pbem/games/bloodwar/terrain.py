"""The map: density, capacity and districts. All of it is public."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pbem.games.bloodwar.geometry import Cell
from pbem.games.bloodwar.state import City
from pbem.games.bloodwar.zone import Zone

LEAST_DENSITY, GREATEST_DENSITY = 100, 10_000
INHABITANTS_A_UNIT = 100


@dataclass(frozen=True, slots=True)
class District:
    inhabitants: int
    grounds: list[tuple[Cell, int]]
    """Its urban cells with their density, the densest first."""


class Terrain:
    def __init__(self, density: NDArray[np.uint16], cities: list[City]) -> None:
        self.density = density
        self.height: int = density.shape[0]
        self.width: int = density.shape[1]
        self.cities = cities
        self.city_by_centre = {city.centre: city for city in cities}
        # Flat bytes, because the stepping loop reads them five times as fast as an array.
        self.capacity: bytearray = bytearray((density // INHABITANTS_A_UNIT).astype(np.uint8))
        self.zones: dict[tuple[Cell, Cell, int], Zone] = {}
        self._centres = np.array([city.centre for city in cities], np.int64).T
        self._city_of: dict[Cell, City] = {}
        self._districts: dict[City, District] = {}

    def density_at(self, cell: Cell) -> int:
        return self.density.item(cell[1], cell[0])

    def capacity_at(self, cell: Cell) -> int:
        return self.capacity[cell[1] * self.width + cell[0]]

    def city_of(self, cell: Cell) -> City:
        """The city whose district the cell is in."""
        if cell not in self._city_of:
            self._city_of[cell] = self.cities[int(remoteness(self._centres, *cell).argmin())]
        return self._city_of[cell]

    def inhabitants(self, city: City) -> int:
        return int(self.density.take(np.frombuffer(city.urban, "<u4")).sum())

    def district(self, city: City) -> District:
        if city not in self._districts:
            indexes = np.frombuffer(city.urban, "<u4")
            densities = self.density.take(indexes).astype(np.int32)
            order = np.argsort(-densities, kind="stable")
            ys, xs = np.divmod(indexes[order], self.width)
            cells = zip(xs.tolist(), ys.tolist(), strict=True)
            grounds = list(zip(cells, densities[order].tolist(), strict=True))
            self._districts[city] = District(int(densities.sum()), grounds)
        return self._districts[city]

    def change_density(self, zone: Zone, percent: int) -> None:
        window = np.s_[zone.top : zone.top + zone.height, zone.left : zone.left + zone.width]
        scaled = np.arange(GREATEST_DENSITY + 1) * (100 + percent) // 100
        changed = scaled.clip(LEAST_DENSITY, GREATEST_DENSITY).astype(np.uint16)
        np.copyto(self.density[window], changed.take(self.density[window]), where=zone.mask())
        capacity = np.frombuffer(self.capacity, np.uint8).reshape(self.density.shape)
        capacity[window] = self.density[window] // INHABITANTS_A_UNIT
        self.zones.clear()
        self._districts.clear()


def remoteness(
    centres: NDArray[np.int64], x: int | NDArray[np.int64], y: int | NDArray[np.int64]
) -> NDArray[np.int64]:
    """Orders cities by king's moves from a cell, and then as the crow flies."""
    across, down = np.abs(centres[0] - x), np.abs(centres[1] - y)
    order: NDArray[np.int64] = (np.maximum(across, down) << 16) + np.minimum(across, down)
    return order
