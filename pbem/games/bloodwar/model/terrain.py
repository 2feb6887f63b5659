"""The map: density, capacity and districts. All of it is public."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from pbem.games.bloodwar.model.chart import Chart
from pbem.games.bloodwar.model.districts import Districts
from pbem.games.bloodwar.model.geometry import Cell, distance
from pbem.games.bloodwar.model.state import City
from pbem.games.bloodwar.model.zone import Zone

LEAST_DENSITY, GREATEST_DENSITY = 100, 10_000
INHABITANTS_A_UNIT = 100

_FIRST_GROUNDS = 24

NO_ROOM = 128
"""`Terrain.room` counts from here, since a cell whose density has fallen can be over its capacity."""


class Terrain:
    def __init__(
        self, density: NDArray[np.uint16], cities: list[City], chart: Chart | None = None, room: bytes = b""
    ) -> None:
        """`room` is what `empty_room` gives, if that is at hand."""
        self.density = density
        """0 at sea, and on land that nothing leads to."""
        self.chart = chart
        self.routes = chart.routes if chart else None
        self.height: int = density.shape[0]
        self.width: int = density.shape[1]
        self.cities = cities
        self.city_by_centre = {city.centre: city for city in cities}
        self.room: bytearray = bytearray(room or empty_room(density))
        """Capacity less the units there, row by row. Plain bytes, for the stepping loop."""
        self.zones: dict[tuple[Cell, Cell, int], Zone] = {}
        self._districts = Districts(cities)
        self._inhabitants: dict[City, int] = {}
        self._grounds: dict[City, list[tuple[Cell, int]]] = {}

    def density_at(self, cell: Cell) -> int:
        return self.density.item(cell[1], cell[0])

    def is_land(self, cell: Cell) -> bool:
        """Whether a unit can stop there."""
        return self.density_at(cell) > 0

    def hours(self, start: Cell, goal: Cell, movement: int) -> int:
        """That the way takes if it is clear."""
        if self.routes:
            return self.routes.hours(start, goal, movement)
        return -(-distance(start, goal) // movement)

    def capacity_at(self, cell: Cell) -> int:
        return self.density_at(cell) // INHABITANTS_A_UNIT

    def has_room(self, cell: Cell) -> bool:
        return self.room[cell[1] * self.width + cell[0]] > NO_ROOM

    def add_room(self, cell: Cell, places: int) -> None:
        self.room[cell[1] * self.width + cell[0]] += places

    def city_of(self, cell: Cell) -> City:
        """The city whose district the cell is in."""
        return self._districts.city_of(cell)

    def cities_held(self, prince: str) -> int:
        return [city.holder for city in self.cities].count(prince)

    def inhabitants(self, city: City) -> int:
        """Of the district's urban cells."""
        if city not in self._inhabitants:
            self._inhabitants[city] = int(self.density.take(self.urban_cells(city)).sum())
        return self._inhabitants[city]

    def grounds(self, city: City) -> list[tuple[Cell, int]]:
        """The district's urban cells with their density, the densest first."""
        return list(self.each_ground(city))

    def each_ground(self, city: City) -> Iterator[tuple[Cell, int]]:
        """Hunters seldom look past the first few, so the rest are listed only once one does."""
        if city not in self._grounds:
            self._grounds[city] = self._densest(city, _FIRST_GROUNDS)
        yield from (known := self._grounds[city])
        if len(known) == _FIRST_GROUNDS:
            self._grounds[city] = self._densest(city, None)
            yield from self._grounds[city][_FIRST_GROUNDS:]

    def urban_cells(self, city: City) -> NDArray[np.uint32]:
        return np.frombuffer(city.urban, "<u4")

    def _densest(self, city: City, count: int | None) -> list[tuple[Cell, int]]:
        indexes = self.urban_cells(city)
        densities = self.density.take(indexes).astype(np.int32)
        order = np.argsort(-densities, kind="stable")[:count]
        ys, xs = np.divmod(indexes[order], self.width)
        cells = zip(xs.tolist(), ys.tolist(), strict=True)
        return list(zip(cells, densities[order].tolist(), strict=True))

    def change_density(self, zone: Zone, percent: int) -> None:
        density = self.density[zone.window]
        room = np.frombuffer(self.room, np.uint8).reshape(self.density.shape)[zone.window]
        scaled = (density.astype(np.int32) * (100 + percent) // 100).clip(LEAST_DENSITY, GREATEST_DENSITY)
        room -= _capacity(density)
        np.copyto(density, scaled.astype(np.uint16), where=zone.mask())
        room += _capacity(density)
        for derived in (self.zones, self._inhabitants, self._grounds):
            derived.clear()


def empty_room(density: NDArray[np.uint16]) -> bytes:
    return (_capacity(density) + NO_ROOM).tobytes()


def _capacity(density: NDArray[np.uint16]) -> NDArray[np.uint8]:
    return (density // INHABITANTS_A_UNIT).astype(np.uint8)
