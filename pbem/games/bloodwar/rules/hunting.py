"""B9: hunting for blood."""

from typing import Literal

from pbem.base.dice import Dice
from pbem.games.bloodwar.model.events import BloodDelivered, HuntBarred, PreyExhausted, Sated
from pbem.games.bloodwar.model.geometry import Cell
from pbem.games.bloodwar.model.state import City, Prince, Unit
from pbem.games.bloodwar.model.terrain import GREATEST_DENSITY, INHABITANTS_A_UNIT
from pbem.games.bloodwar.model.world import World, own
from pbem.games.bloodwar.rules import alarm, news
from pbem.games.bloodwar.rules.stats import ATTACK, OBFUSCATION, SCENT, stat

LONGEST_HUNT = 6
SKILL_OFFSET = 2
"""A stat `v` counts as `v / (v + SKILL_OFFSET)`."""
BASE_CHANCE, CHANCE_FROM_DENSITY = 0.35, 0.25
CROWD_THAT_HALVES = 10

_ENDLESS = 10**9

Way = Literal["hunts", "spells"]


def daily_prey(world: World, city: City) -> int | None:
    per_victim = world.settings.inhabitants_per_victim
    if not per_victim:
        return None
    prey = world.terrain.inhabitants(city) // per_victim
    return round(prey * alarm.prey_left(world.settings, city.alarm)) if city.alarm else prey


def prey_left(world: World, prince: Prince, city: City, way: Way = "hunts") -> int:
    """What this prince can still take there today."""
    if _is_barred(world, prince, city):
        return 0
    prey = daily_prey(world, city)
    # Counted under the city's name, which is nobody else's.
    left = _ENDLESS if prey is None else prey - world.done_today(None, city.name)
    return max(0, min(left, _thirst(world, prince, way)))


def _is_barred(world: World, prince: Prince, city: City) -> bool:
    """Poachers who cannot be fought could starve a prince. A prince's own refuge is never barred."""
    if city.holder is None or city.holder == prince.name or city.centre == prince.refuge:
        return False
    return world.in_truce(prince) or world.in_truce(world.princes[city.holder])


def _thirst(world: World, prince: Prince, way: Way) -> int:
    """Hunts and spells each have the day's allowance."""
    if not world.settings.daily_victims:
        return _ENDLESS
    if not world.done_today(prince, "victims allowed"):
        cities = world.terrain.cities_held(prince.name)
        world.count_today(prince, "victims allowed", world.settings.victims_allowed(cities) or 0)
    return world.done_today(prince, "victims allowed") - world.done_today(prince, f"victims of {way}")


def take_minds(world: World, prince: Prince, wanted: int) -> int:
    """Swaying counts among the victims of spells, but costs the district no prey."""
    taken = max(0, min(wanted, _thirst(world, prince, "spells")))
    if taken:
        world.count_today(prince, "victims of spells", taken)
    return taken


def take_prey(world: World, prince: Prince, city: City, wanted: int, way: Way = "hunts") -> int:
    taken = min(wanted, prey_left(world, prince, city, way))
    if taken:
        world.count_today(None, city.name, taken)
        world.count_today(prince, f"victims of {way}", taken)
    return taken


def _tell_why_not(world: World, prince: Prince, city: City) -> None:
    if _is_barred(world, prince, city):
        world.tell_once(prince, city.name, HuntBarred(city.name))
    elif _thirst(world, prince, "hunts") <= 0:
        world.tell_once(prince, prince.name, Sated())
    else:
        world.tell_once(prince, city.name, PreyExhausted(city.name))


def ground_quality(density: int, others: int) -> float:
    return (BASE_CHANCE + CHANCE_FROM_DENSITY * density / GREATEST_DENSITY) / (1 + others / CROWD_THAT_HALVES)


def destination(world: World, hunter: Unit) -> Cell | None:
    """Where a hunter must be this hour. None if it waits for tomorrow's prey."""
    if hunter.hours_hunting and hunter.ground == hunter.cell:
        return hunter.cell
    city = _district(world, hunter)
    if hunter.carried >= hunter.rank or (
        hunter.carried and (hunter.homeward or not prey_left(world, hunter.owner, city))
    ):
        _turn_home(hunter)
        return hunter.owner.refuge
    hunter.homeward = False
    # From afar it cannot know that others have emptied the district.
    if world.terrain.city_of(hunter.cell) is city and not prey_left(world, hunter.owner, city):
        hunter.ground = None
        _tell_why_not(world, hunter.owner, city)
    elif hunter.ground is None or (hunter.ground != hunter.cell and not world.has_room(hunter.ground)):
        hunter.ground = _best_ground(world, hunter, city)
    return hunter.ground


def _district(world: World, hunter: Unit) -> City:
    return world.terrain.city_by_centre[hunter.task.cell or hunter.owner.refuge]


def _best_ground(world: World, hunter: Unit, city: City) -> Cell | None:
    best, best_quality, occupants = None, 0.0, world.occupants
    for cell, density in world.terrain.each_ground(city):
        is_here = cell == hunter.cell
        others = len(occupants.get(cell, ())) - is_here
        if is_here or others < density // INHABITANTS_A_UNIT:
            if (quality := ground_quality(density, others)) > best_quality:
                best, best_quality = cell, quality
            if not others:
                break  # no cell after an empty one is denser
    return best


def hunt_all(world: World) -> None:
    dice = world.dice("hunting")
    hunters = [
        unit for unit in world.units.values() if unit.ground and unit.ground == unit.cell and not unit.errands
    ]
    dice.shuffle(hunters)
    for hunter in hunters:
        hunt_for_an_hour(world, dice, hunter)


def hunt_for_an_hour(world: World, dice: Dice, hunter: Unit) -> None:
    city = _district(world, hunter)
    hunter.hours_hunting += 1
    wanted = max(0, hunter.rank - hunter.carried)
    if hunter.hours_hunting < LONGEST_HUNT:
        wanted = min(wanted, _victims_found(world, dice, hunter))
    for _ in range(take_prey(world, hunter.owner, city, wanted) if wanted else 0):
        hunter.carried += 1
        if news.is_noticed(world, dice, stat(world, hunter, OBFUSCATION), hunter.cell):
            news.report(world, "hunt", hunter.cell)
    if hunter.carried >= hunter.rank or not prey_left(world, hunter.owner, city):
        _turn_home(hunter)


def _victims_found(world: World, dice: Dice, hunter: Unit) -> int:
    scent, attack = stat(world, hunter, SCENT), stat(world, hunter, ATTACK)
    quality = ground_quality(world.terrain.density_at(hunter.cell), len(world.occupants[hunter.cell]) - 1)
    finds = scent / (scent + SKILL_OFFSET) * quality
    takes = attack / (attack + SKILL_OFFSET)
    return sum([dice.chance(finds * takes) for _ in range(hunter.rank)])


def _turn_home(hunter: Unit) -> None:
    hunter.ground, hunter.hours_hunting, hunter.homeward = None, 0, hunter.carried > 0


def deliver(world: World, unit: Unit) -> None:
    """PS count only once they are at the refuge."""
    if unit.carried:
        world.book(unit.owner, "ps", unit.carried, "hunt")
        world.tell(unit.owner, BloodDelivered(own(unit), unit.carried))
        world.journal.activity["hunts"] += 1
    unit.carried = 0
    _turn_home(unit)
