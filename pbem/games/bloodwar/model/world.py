"""The whole truth of a game, and the few ways in which the rules change it."""

from dataclasses import dataclass, field
from typing import Literal

from pbem.base.dice import Dice
from pbem.games.bloodwar.model.claims import Claim
from pbem.games.bloodwar.model.events import AnyEvent, Who
from pbem.games.bloodwar.model.gazette import AnyItem, Victory
from pbem.games.bloodwar.model.geometry import Cell, outward
from pbem.games.bloodwar.model.ids import scrambled
from pbem.games.bloodwar.model.intrigue import Contest, Hold, NewsItem
from pbem.games.bloodwar.model.journal import Journal
from pbem.games.bloodwar.model.society import Society
from pbem.games.bloodwar.model.state import RESOURCES, Prince, Reason, Resource, Unit
from pbem.games.bloodwar.model.terrain import Terrain
from pbem.games.bloodwar.settings import Settings

HOURS_A_DAY = 24
UNIT_IDS_A_SEAT = 500

Counted = Literal["arrival", "unit", "news", "paper"]


@dataclass(slots=True, eq=False)
class World:
    seed: int
    settings: Settings
    terrain: Terrain
    turn: int = 0
    """The turn being played; between turns, the last one."""
    hour: int = 0
    """Likewise."""
    princes: dict[str, Prince] = field(default_factory=dict)
    """By name, the longest in the game first. The dead stay."""
    units: dict[int, Unit] = field(default_factory=dict)
    """Those on the map by id, the oldest first."""
    contests: dict[tuple[str, Cell], Contest] = field(default_factory=dict)
    holds: list[Hold] = field(default_factory=list)
    news: list[NewsItem] = field(default_factory=list)
    society: Society = field(default_factory=Society)
    counters: dict[str, int] = field(default_factory=dict)
    today: dict[str, dict[str, int]] = field(default_factory=dict)
    """Counts against the daily limits, by prince; the world's own are under the empty name."""
    map_filled: bool = False
    """Once no city is free, joining is closed for good."""
    victory: Victory | None = None
    journal: Journal = field(default_factory=lambda: Journal(0))

    last_journal: Journal | None = None
    """Of the turn just played; None in a world that has just been loaded."""
    occupants: dict[Cell, dict[int, Unit]] = field(default_factory=dict)
    """In no order that survives a save, so sort before rolling dice over them."""
    auras: dict[Cell, list[Unit]] = field(default_factory=dict)
    claims: dict[str, dict[str, Claim]] = field(default_factory=dict)
    """By city and by prince. A city without claims has no entry."""

    def dice(self, *purpose: str | int) -> Dice:
        return Dice(self.seed, self.hour, *purpose)

    def living(self) -> list[Prince]:
        return [prince for prince in self.princes.values() if prince.alive]

    def truce_until(self, prince: Prince) -> int:
        return prince.joined_hour + HOURS_A_DAY * self.settings.truce_days

    def in_truce(self, prince: Prince) -> bool:
        return self.hour <= self.truce_until(prince)

    def next_serial(self, counted: Counted) -> int:
        serial = self.counters.get(counted, 0)
        self.counters[counted] = serial + 1
        return serial

    def new_id(self, counted: Counted) -> int:
        """Ids start long enough that their length seldom has to grow, which would hint at the count."""
        expected = UNIT_IDS_A_SEAT * self.settings.seats * (10 if counted == "news" else 1)
        return scrambled(self.seed, counted, self.next_serial(counted), max(4, len(str(expected))))

    def done_today(self, prince: Prince | None, what: str) -> int:
        counts = self.today.get(prince.name if prince else "")
        return counts.get(what, 0) if counts else 0

    def count_today(self, prince: Prince | None, what: str, amount: int = 1) -> None:
        counts = self.today.setdefault(prince.name if prince else "", {})
        counts[what] = counts.get(what, 0) + amount

    def at_daily_limit(self, prince: Prince, what: str, limit: int) -> bool:
        return 0 < limit <= self.done_today(prince, what)

    # Resources and words

    def book(self, prince: Prince, resource: Resource, amount: int, reason: Reason) -> None:
        """The one way a resource changes, so that the ledger is whole."""
        if amount:
            setattr(prince, resource, getattr(prince, resource) + amount)
            ledger = self.journal.ledgers[prince.name]
            ledger[resource, reason] = ledger.get((resource, reason), 0) + amount

    def open_ledger(self, prince: Prince) -> None:
        self.journal.ledgers[prince.name] = {(each, "opening"): getattr(prince, each) for each in RESOURCES}

    def tell(self, prince: Prince, event: AnyEvent) -> None:
        event.hour = self.hour
        self.journal.events[prince.name].append(event)

    def tell_once(self, prince: Prince, about: int | str, event: AnyEvent) -> None:
        """At most once a turn for each unit or place."""
        if (prince.name, about) not in self.journal.said:
            self.journal.said.add((prince.name, about))
            self.tell(prince, event)

    def publish(self, item: AnyItem) -> None:
        item.hour = self.hour
        self.journal.gazette.append(item)

    def reveal(self, prince: Prince, unit: Unit) -> None:
        """Shows a foreign unit without a roll, to a prince and to that prince's partners."""
        for watcher in (prince, *map(self.princes.__getitem__, prince.pacts)) if prince.pacts else (prince,):
            if watcher is not unit.owner:
                watcher.seen[unit.id] = None
                self.journal.revealed[watcher][unit.slot, self.hour] = unit.cell

    # Units on the map

    def has_room(self, cell: Cell) -> bool:
        return self.terrain.has_room(cell)

    def room_near(self, cell: Cell) -> Cell | None:
        return next(filter(self.has_room, outward(cell, self.terrain.width, self.terrain.height)), None)

    def enter(self, unit: Unit, cell: Cell) -> None:
        """Brings a unit onto the map, as the youngest there."""
        unit.serial, unit.cell, unit.still_since = self.next_serial("arrival"), cell, self.hour
        self.restore(unit)
        if unit.slot < 0:
            unit.slot = len(self.journal.roster)
            self.journal.roster.append(unit)

    def restore(self, unit: Unit) -> None:
        """Puts a unit where it says it is."""
        unit.on_map = True
        self.units[unit.id] = unit.owner.units[unit.id] = unit
        self.terrain.add_room(unit.cell, -1)
        self._occupy(unit)

    def relocate(self, unit: Unit, cell: Cell) -> None:
        self.terrain.add_room(unit.cell, 1)
        self.terrain.add_room(cell, -1)
        self.step_to(unit, cell)

    def step_to(self, unit: Unit, cell: Cell) -> None:
        """As `relocate`, for a walker, who keeps the count of the room itself."""
        self._vacate(unit)
        unit.cell, unit.still_since = cell, self.hour
        self._occupy(unit)

    def remove(self, unit: Unit) -> None:
        self.terrain.add_room(unit.cell, 1)
        self._vacate(unit)
        unit.on_map = False
        del self.units[unit.id], unit.owner.units[unit.id]
        self.journal.fallen[unit.owner].append(unit)

    def _occupy(self, unit: Unit) -> None:
        if (here := self.occupants.get(unit.cell)) is None:
            self.occupants[unit.cell] = {unit.id: unit}
        else:
            here[unit.id] = unit

    def _vacate(self, unit: Unit) -> None:
        here = self.occupants[unit.cell]
        del here[unit.id]
        if not here:
            del self.occupants[unit.cell]


def own(unit: Unit) -> Who:
    return Who(unit.id, unit.kind.key, unit.owner.name if unit.origin == "prince" else unit.name)


def foreign(unit: Unit) -> Who:
    return Who(unit.id, unit.kind.key, owner=unit.owner.name)
