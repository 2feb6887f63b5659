"""Where things are, as everyone knows it. It is worked out once for all of a turn's reports."""

import math
from collections import defaultdict
from functools import cached_property

import msgspec
import numpy as np
from numpy.typing import NDArray

from pbem.games.bloodwar.model.districts import Districts
from pbem.games.bloodwar.model.geometry import Cell
from pbem.games.bloodwar.views.types import Board, CityView

_TILE = 64
PRINCE_COLOURS = 16


class Atlas:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.city_at = {city.centre: city for city in board.cities}
        self.city_named = {city.name: city for city in board.cities}
        self._tiles: defaultdict[Cell, list[CityView]] = defaultdict(list)
        self.held_by: defaultdict[str | None, list[CityView]] = defaultdict(list)
        for city in board.cities:
            self._tiles[city.centre[0] // _TILE, city.centre[1] // _TILE].append(city)
            self.held_by[city.holder].append(city)
        self._centres = np.array([city.centre for city in board.cities], np.int32).T.copy()
        self._districts = Districts(board.cities)

    def district(self, cell: Cell) -> CityView:
        return self._districts.city_of(cell)

    def nearest(self, cell: Cell, count: int) -> list[CityView]:
        order = self._remoteness(cell)
        few = np.argpartition(order, count)[:count] if count < len(order) else np.arange(len(order))
        return [self.board.cities[index] for index in few[np.lexsort((few, order[few]))].tolist()]

    def _remoteness(self, cell: Cell) -> NDArray[np.int32]:
        """Orders the cities by king's moves, and then as the crow flies."""
        across, down = np.abs(self._centres[0] - cell[0]), np.abs(self._centres[1] - cell[1])
        order: NDArray[np.int32] = (np.maximum(across, down) << 16) + np.minimum(across, down)
        return order

    def within(self, west: int, north: int, east: int, south: int) -> list[CityView]:
        return [
            city
            for across in range(west // _TILE, east // _TILE + 1)
            for down in range(north // _TILE, south // _TILE + 1)
            for city in self._tiles.get((across, down), ())
            if west <= city.centre[0] <= east and north <= city.centre[1] <= south
        ]

    @cached_property
    def cities_to_win(self) -> int:
        # Two thirds of 24 cities is 16, whichever way the share was rounded when it was written down.
        return max(math.ceil((self.board.settings.victory_share - 1e-6) * len(self.board.cities)), 1)

    @cached_property
    def inks(self) -> dict[str, str]:
        """Each prince's colour, for the whole game. In a large one they repeat."""
        return {
            card.name: f"prince {index % PRINCE_COLOURS}" for index, card in enumerate(self.board.princes)
        }

    @cached_property
    def city_records(self) -> msgspec.Raw:
        """For the JSON report. Every prince gets them all, so they are encoded once."""
        cities = [
            {"name": city.name, "cell": city.centre, "owner": city.holder} for city in self.board.cities
        ]
        return msgspec.Raw(msgspec.json.encode(cities))

    @cached_property
    def district_records(self) -> list[dict[str, object]]:
        return [
            {"city": city.name, "alarm": city.alarm, "grip": city.grip, "settled_until": city.settled_until}
            for city in self.board.cities
            if city.grip or city.alarm
        ]

    @cached_property
    def clans(self) -> dict[str, list[str]]:
        """The living princes of each clan, the longest in the game first."""
        clans: dict[str, list[str]] = {}
        for prince in self.board.princes:
            if prince.alive:
                clans.setdefault(prince.clan, []).append(prince.name)
        return clans

    @cached_property
    def clan_cities(self) -> dict[str, int]:
        """The leading clan first."""
        cards = self.board.prince_named
        counts = {clan: sum(cards[name].cities for name in names) for clan, names in self.clans.items()}
        return dict(sorted(counts.items(), key=lambda count: -count[1]))
