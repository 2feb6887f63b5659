"""B6 and B8.2: where each unit goes this hour."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from msgspec import UNSET

from pbem.games.bloodwar.model.events import Arrived, Crowded, TrailLost, Withdrew
from pbem.games.bloodwar.model.geometry import Cell, distance
from pbem.games.bloodwar.model.state import IDLE, Task, Unit
from pbem.games.bloodwar.model.world import World, own
from pbem.games.bloodwar.rules import hunting, princes, sea, stats
from pbem.games.bloodwar.rules.crowds import Crowds
from pbem.games.bloodwar.rules.passing import way_through
from pbem.games.bloodwar.rules.sight import SIGHT_RANGE
from pbem.games.bloodwar.rules.targets import AGGRESSIVE, REACH, Targets
from pbem.games.bloodwar.rules.walking import walk

STATIONARY = frozenset({"defend", "gather", "spy", "aura"})
FREE_TO_CLOSE_IN = frozenset({"idle", "move", "patrol"})


def assign(unit: Unit, task: Task) -> None:
    """Gives a standing order. Repeating the present one does not start a hunt afresh."""
    if task.first:
        unit.errands, task = unit.errands + task.first, replace(task, first=UNSET)
    if task != unit.task:
        unit.task, unit.ground, unit.hours_hunting, unit.homeward = task, None, 0, False


def move_all(world: World) -> Crowds:
    """Returns the crowds that barred the way, for the sight phase to show."""
    hour = _Hour(world)
    movers = [unit for unit in world.units.values() if unit.task.kind not in STATIONARY and not unit.errands]
    hour.dice.shuffle(movers)
    afloat = (
        [(unit, unit.cell) for unit in world.units.values() if not hour.routes.is_land(unit.cell)]
        if hour.routes
        else []
    )
    # Followers go last, or they would make for where their quarry no longer is.
    followers = [unit for unit in movers if unit.task.kind == "follow"]
    for unit in [unit for unit in movers if unit.task.kind != "follow"] + followers:
        if not (unit.charms and stats.is_chained(unit)):
            hour.move(unit)
    for unit, cell in afloat:  # nobody lingers at sea
        if hour.routes and unit.cell == cell and not stats.is_chained(unit):
            sea.make_for_port(world, hour.routes, unit, stats.movement(unit))
    world.journal.activity["moves"] += hour.moves
    return hour.crowds


@lru_cache(maxsize=4096)
def _patrol(goal: Cell | None, other_end: Cell) -> Task:
    """A patrol turns several times an hour, and a frozen dataclass is slow to make."""
    return Task("patrol", goal, other_end)


class _Hour:
    def __init__(self, world: World) -> None:
        self.world = world
        self.dice = world.dice("movement")
        self.targets = Targets(world)
        self.crowds = Crowds(world)
        self.moves = 0
        self.routes = world.terrain.routes
        self._go: Callable[..., int] = (
            partial(sea.journey, world, self.routes, self._walk) if self.routes else self._walk
        )

    def move(self, unit: Unit) -> None:
        kind, start = unit.task.kind, unit.cell
        if kind == "hunt":
            self._go_hunting(unit)
        elif kind == "follow":
            self._follow(unit)
        elif kind in FREE_TO_CLOSE_IN and not self._close_in(unit) and kind != "idle":
            self._travel(unit)
        if unit.cell != start or not unit.on_map:
            self.crowds.someone_left(start)
            self.moves += 1
        if unit.carried and unit.ground is None and unit.cell == unit.owner.refuge:
            hunting.deliver(self.world, unit)

    def _close_in(self, unit: Unit) -> bool:
        if unit.stance not in AGGRESSIVE or not unit.owner.seen:
            return False
        target = self.targets.nearest(unit, SIGHT_RANGE, self.dice)
        if target is None or (self.routes and not self.routes.is_clear(unit.cell, target.cell)):
            return False
        self._walk(unit, target.cell, stats.movement(unit), stop_at=REACH)
        return True

    def _travel(self, unit: Unit) -> None:
        steps = stats.movement(unit)
        while (task := unit.task).kind in ("move", "patrol") and task.cell is not None and not unit.errands:
            steps = self._go(unit, task.cell, steps)
            if unit.cell != task.cell:
                return
            if task.kind == "patrol":
                unit.task = _patrol(task.other, task.cell)
            elif task.then and task.then.kind == "withdraw":
                princes.withdraw(self.world, unit.owner)
                self.world.tell(unit.owner, Withdrew())
            else:
                assign(unit, task.then or IDLE)
                self.world.tell(unit.owner, Arrived(own(unit), unit.cell))

    def _follow(self, unit: Unit) -> None:
        wanted = unit.task.target or 0
        quarry = self.world.units.get(wanted)
        if quarry is not None and (quarry.owner is unit.owner or wanted in unit.owner.seen):
            self._go(
                unit, quarry.cell, stats.movement(unit), 0 if self.world.has_room(quarry.cell) else REACH
            )
        else:
            assign(unit, IDLE)
            self.world.tell(unit.owner, TrailLost(own(unit), wanted))

    def _go_hunting(self, unit: Unit) -> None:
        goal = hunting.destination(self.world, unit)
        if goal is None or (goal == unit.cell and not unit.homeward):
            return
        # A refuge that is full takes its blood at the door, or a crowd there would starve its prince.
        stop_at = REACH if unit.homeward and not self.world.has_room(goal) else 0
        self._go(unit, goal, stats.movement(unit), stop_at)
        if unit.homeward and distance(unit.cell, goal) <= stop_at:
            hunting.deliver(self.world, unit)

    def _walk(self, unit: Unit, goal: Cell, steps: int, stop_at: int = 0) -> int:
        start = unit.cell
        barred: list[Cell] = []
        allowed, steps = steps, walk(self.world, unit, goal, steps, barred, stop_at)
        if not barred:
            return steps
        at_start, away = distance(start, goal), distance(unit.cell, goal)
        if away > stop_at and (steps or away >= at_start) and self.world.settings.pass_own_units:
            # Side steps that gained no ground were spent in looking for this way.
            steps = self._pass_own(unit, goal, allowed if away >= at_start else steps, barred, stop_at)
            away = distance(unit.cell, goal)
        for cell in filter(self.routes.is_land, barred) if self.routes else barred:
            self.crowds.meet(unit.owner, cell)
        if away > stop_at and (steps or away >= at_start):
            self.world.tell_once(unit.owner, unit.id, Crowded(own(unit), unit.cell))
        return steps

    def _pass_own(self, unit: Unit, goal: Cell, steps: int, barred: list[Cell], stop_at: int) -> int:
        """A passage once begun is finished, or a crowd deeper than an hour of walking would be a wall."""
        while steps and distance(unit.cell, goal) > stop_at and (cell := way_through(self.world, unit, goal)):
            steps = max(steps - distance(unit.cell, cell), 0)
            self.world.relocate(unit, cell)
            steps = walk(self.world, unit, goal, steps, barred, stop_at)
        return steps
