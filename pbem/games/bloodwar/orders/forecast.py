"""The hours of a dry run: the prince's own units move, hunt and cast by the turn's rules, with even luck."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from pbem.base.dice import Dice
from pbem.games.bloodwar.model.state import City, Prince
from pbem.games.bloodwar.model.terrain import LEAST_DENSITY, Terrain
from pbem.games.bloodwar.model.world import HOURS_A_DAY, World
from pbem.games.bloodwar.rules import (
    gathering,
    hunting,
    influence,
    learning,
    making,
    movement,
    queued_actions,
    stats,
    tribute,
)
from pbem.games.bloodwar.views.types import Board

_TOWN_RADIUS = 6


class EvenDice(Dice):
    """Of the tries at any one chance, just that share succeeds."""

    def __init__(self) -> None:
        super().__init__(0)
        self._owed: defaultdict[float, float] = defaultdict(lambda: 0.5)

    def fraction(self) -> float:
        return 0.5

    def chance(self, probability: float) -> bool:
        successes, self._owed[probability] = divmod(self._owed[probability] + probability, 1)
        return successes > 0


class KnownTerrain(Terrain):
    """The board gives each district's prey, but not which cells are urban: the dense ones near its centre."""

    def __init__(self, board: Board) -> None:
        super().__init__(
            board.density,
            [
                City(each.name, each.centre, b"", each.holder, each.alarm, each.settled_until)
                for each in board.cities
            ],
            board.chart,
            board.empty_room,
        )
        per_victim = board.settings.inhabitants_per_victim
        self._townspeople = {each.name: (each.prey or 0) * per_victim for each in board.cities}

    def inhabitants(self, city: City) -> int:
        return self._townspeople[city.name]

    def urban_cells(self, city: City) -> NDArray[np.uint32]:
        city.urban = city.urban or self._town(*city.centre).astype("<u4").tobytes()
        return super().urban_cells(city)

    def _town(self, x: int, y: int) -> NDArray[np.intp]:
        left, top = max(0, x - _TOWN_RADIUS), max(0, y - _TOWN_RADIUS)
        ys, xs = np.nonzero(
            self.density[top : y + _TOWN_RADIUS + 1, left : x + _TOWN_RADIUS + 1] > LEAST_DENSITY
        )
        return (ys + top) * self.width + xs + left


def finish_hour(world: World, prince: Prince) -> None:
    """What follows the hour's orders. Nobody else is on the map, so nobody fights, poaches or outbids."""
    movement.move_all(world)
    stats.raise_auras(world)
    hunting.hunt_all(world)
    queued_actions.run_all(world)
    for (field, cell), contest in list(world.contests.items()):
        is_due = all(bid.hour + influence.CONTEST_HOURS <= world.hour for bid in contest.bids.values())
        if is_due and field != "health":  # no other field brings anything in
            del world.contests[field, cell]
    influence.resolve_due(world)
    stats.let_charms_fade(world)
    if world.hour % HOURS_A_DAY == 0:
        gathering.gather_all(world)
        tribute.collect(world, prince)
        making.pay_upkeep(world, prince)
        learning.learn_all_owed(world)
        world.today.clear()


def income(world: World, prince: Prince) -> int:
    """The PS that the hours so far have brought in."""
    ledger = world.journal.ledgers[prince.name]
    return sum(ledger.get(("ps", reason), 0) for reason in ("hunt", "magic", "health", "tribute"))
