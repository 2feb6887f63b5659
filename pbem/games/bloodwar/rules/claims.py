"""B16: cities are won over time, by force, influence, magic and backing."""

import math
from collections.abc import Iterable

from pbem.games.bloodwar.data.catalog import Clan
from pbem.games.bloodwar.model.claims import Claim, Means, Pressure
from pbem.games.bloodwar.model.events import ClaimPressed, ClaimsResisted
from pbem.games.bloodwar.model.geometry import Cell, distance
from pbem.games.bloodwar.model.state import City, Prince, Spell, Unit
from pbem.games.bloodwar.model.terrain import Terrain
from pbem.games.bloodwar.model.world import HOURS_A_DAY, World
from pbem.games.bloodwar.model.zone import Zone
from pbem.games.bloodwar.rules import alarm, sides
from pbem.games.bloodwar.rules.zones import zone_of
from pbem.games.bloodwar.settings import Settings

OUTSKIRTS = 8
"""Spies and casters work on a city from this near its centre, which is out of its guards' sight."""
RITES = ("warding", "mind", "dread")
"""A path of each school."""
MOST_SPY_RANKS = 5
MOST_GUARDS = 24


def holder_of(world: World, city: City) -> Prince | None:
    return world.princes[city.holder] if city.holder else None


def may_claim(world: World, prince: Prince, city: City) -> bool:
    if world.in_truce(prince) or world.hour <= city.settled_until:
        return False
    holder = holder_of(world, city)
    return holder is None or not (world.in_truce(holder) or sides.keep_peace(world, prince, holder))


def defends(world: World, prince: Prince, city: City) -> bool:
    holder = holder_of(world, city)
    return holder is not None and sides.stand_together(world, prince, holder)


def grip(world: World, city: City) -> int:
    """The points at which the city passes."""
    return math.ceil(world.settings.claim_to_win * alarm.grip_left(world.settings, city.alarm))


def pace(world: World, prince: Prince, city: City) -> float:
    """What this prince's points there are multiplied by."""
    rules = world.settings
    percent = 100 + rules.spy_percent * min(MOST_SPY_RANKS, spy_rank(prince, city))
    if world.society.clans[prince.clan.key].rally == city.name:
        percent += rules.rally_percent
    if city.holder and sides.has_outlawed(world, prince, city.holder):
        percent += rules.outlaw_percent
    if defends(world, prince, city):
        percent += rules.home_percent
    return percent / 100


def spy_rank(prince: Prince, city: City) -> int:
    """Of the prince's best spy at work in the city; 0 without one."""
    spies = (unit for unit in prince.units.values() if unit.task.kind == "spy")
    return max((spy.rank for spy in spies if distance(spy.cell, city.centre) <= OUTSKIRTS), default=0)


# Force


def hold_centres(world: World) -> None:
    """An hour counts for the side that has strictly the most in a centre."""
    if not world.settings.claim_to_win:
        return
    for city in world.terrain.cities:
        units = world.occupants.get(city.centre, {}).values()
        if city.name in world.claims or any(unit.owner.name != city.holder for unit in units):
            _hold_centre(world, city, units)


def _hold_centre(world: World, city: City, units: Iterable[Unit]) -> None:
    """Creatures guard a city, but claim none. Kin count together, and the one with most has the claim."""
    by_owner: dict[Prince, list[Unit]] = {}
    for unit in units:
        by_owner.setdefault(unit.owner, []).append(unit)
    guards, creatures, clans = 0, 0, dict[Clan, dict[Prince, int]]()
    for prince, own in by_owner.items():
        if defends(world, prince, city):
            guards += len(own)
            creatures += sum([not unit.is_vampire for unit in own])
        elif may_claim(world, prince, city):
            clans.setdefault(prince.clan, {})[prince] = sum([unit.is_vampire for unit in own])
    most, second, *_ = [*sorted([sum(kin.values()) for kin in clans.values()], reverse=True), 0, 0]
    if guards > most:
        for claim in list(world.claims.get(city.name, {}).values()):
            _guard_against(world, claim, daily_wear(world.settings, guards, creatures))
    elif most > max(guards, second):
        kin = max(clans.values(), key=lambda each: sum(each.values()))
        leader = max(kin, key=lambda prince: (kin[prince], -prince.player))
        _add(world, leader, city, "force", pace(world, leader, city))


def _guard_against(world: World, claim: Claim, wear: int) -> None:
    """Guards undo what was won by force first, and the rest as fast as their number allows."""
    if claim.parts.get("force", 0) > 1:
        claim.parts["force"] -= 1
    else:
        was_forced = claim.parts.pop("force", None)
        _wear(world, claim, 0 if was_forced else wear / HOURS_A_DAY)


def daily_wear(rules: Settings, guards: int, creatures: int = 0) -> int:
    """What guards take in a day from a claim not won by force. The creatures among them count twice."""
    return rules.claim_a_guard * min(MOST_GUARDS, guards + creatures)


# Influence, magic and backing


def contest_points(world: World, city: City, zone: Zone) -> float:
    """By the zone's people, as a share of those whom a bid on the centre would reach."""
    terrain = world.terrain
    whole = zone_of(
        terrain, city.centre, city.centre, max(terrain.width, terrain.height), world.settings.urban_zone_km
    )
    return world.settings.claim_a_contest * min(1, _people(terrain, zone) / _people(terrain, whole))


def _people(terrain: Terrain, zone: Zone) -> int:
    return int(terrain.density[zone.window].sum(where=zone.mask()))


def win_contest(world: World, prince: Prince, field: str, cell: Cell, zone: Zone) -> None:
    if world.settings.claim_to_win:
        city = world.terrain.city_of(cell)
        if claim := press(world, prince, city, "influence", contest_points(world, city, zone)):
            claim.last_field = field


def rite_city(world: World, caster: Unit, spell: Spell) -> City | None:
    """The city on which this casting would work as a rite, if any."""
    if not (world.settings.claim_to_win and world.settings.claim_a_dot and spell.path in RITES):
        return None
    city, prince = world.terrain.city_of(caster.cell), caster.owner
    if distance(caster.cell, city.centre) > OUTSKIRTS or world.done_today(prince, f"rite {city.name}"):
        return None
    if world.at_daily_limit(prince, "rites", world.settings.daily_rites):
        return None
    return city if may_claim(world, prince, city) or defends(world, prince, city) else None


def perform_rite(world: World, prince: Prince, city: City, spell: Spell) -> None:
    world.count_today(prince, f"rite {city.name}")
    world.count_today(prince, "rites")
    press(world, prince, city, "magic", world.settings.claim_a_dot * spell.dots)


def worth(world: World, prince: Prince, city: City, points: float) -> float:
    """What a contest, a rite or a backing counts for."""
    return points * pace(world, prince, city)


def press(world: World, prince: Prince, city: City, means: Pressure, points: float) -> Claim | None:
    """Adds to the prince's claim, and returns it. On a friendly city it wears down every other."""
    points = worth(world, prince, city, points)
    if defends(world, prince, city):
        rivals = list(world.claims.get(city.name, {}).values())
        for claim in rivals:
            _wear(world, claim, points)
        if rivals and prince.name == city.holder:
            world.tell(prince, ClaimsResisted(city.name, means, round(points)))
    elif points and may_claim(world, prince, city):
        world.tell(prince, ClaimPressed(city.name, means, round(points)))
        return _add(world, prince, city, means, points)
    return None


def unmask(world: World, prince: Prince, city: City) -> None:
    """The holder learns whose the claims are."""
    if city.holder == prince.name:
        for claim in world.claims.get(city.name, {}).values():
            claim.signed = True


def _add(world: World, prince: Prince, city: City, means: Means, points: float) -> Claim:
    """A claim stops at half as much again as it takes, so that an answer is never hopeless."""
    claims = world.claims.setdefault(city.name, {})
    claim = claims.setdefault(prince.name, Claim(city.name, prince.name))
    claim.parts[means] = claim.parts.get(means, 0) + points
    claim.signed |= means in ("force", "backing")
    _scale(claim, min(1, 1.5 * world.settings.claim_to_win / claim.points))
    return claim


def _wear(world: World, claim: Claim, points: float) -> None:
    if points >= claim.points:
        _drop(world, claim)
    else:
        _scale(claim, 1 - points / claim.points)


def _scale(claim: Claim, factor: float) -> None:
    for means in claim.parts:
        claim.parts[means] *= factor


def _drop(world: World, claim: Claim) -> None:
    del world.claims[claim.city][claim.prince]
    if not world.claims[claim.city]:
        del world.claims[claim.city]


# The day's and the turn's end


def ripe(world: World, city: City) -> Claim | None:
    """The greatest claim, if it is enough now and was so in the holder's last report."""
    claims = world.claims.get(city.name, {}).values()
    ready = [
        claim
        for claim in claims
        if round(claim.points) >= grip(world, city)
        and (claim.shown or city.holder is None)
        and may_claim(world, world.princes[claim.prince], city)
    ]
    return max(ready, key=lambda claim: claim.points, default=None)


def fade(world: World) -> None:
    """Every claim loses a little each day. Those that a peace or a pact forbids are dropped."""
    for city in world.terrain.cities if world.claims else ():
        if (holder := holder_of(world, city)) and city.name in world.claims and spy_rank(holder, city):
            unmask(world, holder, city)
        for claim in list(world.claims.get(city.name, {}).values()):
            allowed = may_claim(world, world.princes[claim.prince], city)
            _wear(world, claim, world.settings.claim_fading if allowed else claim.points)


def mark_shown(world: World) -> None:
    """The report that follows warns the holder of the claims that have reached the grip."""
    for city in world.terrain.cities if world.claims else ():
        for claim in world.claims.get(city.name, {}).values():
            claim.shown = round(claim.points) >= grip(world, city)


def part_with(world: World, prince: Prince) -> None:
    for claim in [claims[prince.name] for claims in world.claims.values() if prince.name in claims]:
        _drop(world, claim)
