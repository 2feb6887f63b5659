"""Hunting: enough hunters in each district in range to take all its prey."""

import math

from pbem.games.bloodwar.bot.plan import Plan, by_rank, last_leg, promotion_cost, quoted
from pbem.games.bloodwar.events import Fought
from pbem.games.bloodwar.geometry import distance
from pbem.games.bloodwar.rules.making import EMBRACE_COST
from pbem.games.bloodwar.view import CityView, UnitView
from pbem.games.bloodwar.world import HOURS_A_DAY

HOURS_A_HUNT = 3.5
KM_A_BOUND_RANK = 14
"""A far district needs faster hunters, with bigger loads."""
MOST_DISTRICTS = 8
PREY_WITHOUT_BRAKE = 120
LEAST_PREY = 8
RANK_FOR_PROGENY_TO_HUNT = 3
LEAST_RETURN = 1.5
"""PS a day that a bound hunter must bring for each PS of upkeep."""


def feed(plan: Plan) -> None:
    spare = [unit for unit in by_rank(plan.unclaimed("hunt")) if last_leg(unit)[1].kind != "hunt"]
    districts = _districts(plan)
    for city in districts:
        short = (PREY_WITHOUT_BRAKE if city.prey is None else city.prey) - _keep_hunters(plan, city)
        while short >= LEAST_PREY and (hunter := _spare_hunter(plan, spare)):
            _send(plan, plan.claim([hunter]), city)
            short -= _daily_catch(plan, city, hunter.rank, hunter.movement)
        if short >= LEAST_PREY:
            _hire(plan, city, short)
    _release_the_rest(plan)


def _districts(plan: Plan) -> list[CityView]:
    def is_open(city: CityView) -> bool:
        if city is plan.cities[0] or city.holder in (None, plan.me.name):
            return True
        return plan.strategy.poaches and city.holder in plan.rivals and city.holder not in _victors(plan)

    reach = plan.strategy.hunting_range + (4 * plan.rank if plan.clan.ability == "hunt" else 0)
    near = [city for city in plan.cities if distance(city.centre, plan.me.refuge) <= reach and is_open(city)]
    return near[:MOST_DISTRICTS]


def _victors(plan: Plan) -> set[str | None]:
    return {fight.foe.owner for fight in plan.events(Fought) if fight.result == "lost"}


def _daily_catch(plan: Plan, city: CityView, rank: int, movement: int) -> float:
    road = 2 * math.ceil(distance(city.centre, plan.me.refuge) / movement)
    return rank * HOURS_A_DAY / (HOURS_A_HUNT + max(road, 0.5))


def _keep_hunters(plan: Plan, city: CityView) -> float:
    """Claims the district's hunters until they would empty it. Returns what they can catch in a day."""
    catch = 0.0
    hunters = [
        unit
        for unit in plan.followers
        if (task := last_leg(unit)[1]).kind == "hunt" and task.cell == city.centre
    ]
    for unit in sorted(hunters, key=lambda unit: (unit.origin == "bound", -unit.rank)):
        if unit.id in plan.free:
            if city.prey is not None and catch >= city.prey:
                continue
            plan.claim([unit])
        catch += _daily_catch(plan, city, unit.rank, unit.movement)
        plan.hunted.add(city.centre)
    return catch


def _spare_hunter(plan: Plan, spare: list[UnitView]) -> UnitView | None:
    """Progeny with a post are soldiers."""
    for unit in spare:
        if unit.id in plan.free and (unit.origin == "bound" or unit.task.kind == "idle"):
            return unit
    return None


def _send(plan: Plan, hunters: list[UnitView], city: CityView) -> None:
    plan.command("HUNT", hunters, quoted(city.name))
    plan.set_stance(hunters, "defensive")
    plan.hunted.add(city.centre)


def _hire(plan: Plan, city: CityView, short: float) -> None:
    clan = plan.clan_that_can("hunt")
    if clan is plan.clan:
        _come_of_age(plan)
        rank = max(1, plan.rank - 1)
    else:
        rank = 1 + distance(city.centre, plan.me.refuge) // KM_A_BOUND_RANK
    stats = clan.stats.at_rank(rank)
    catch = _daily_catch(plan, city, rank, stats.attack + stats.defence)
    if clan is not plan.clan and catch < LEAST_RETURN * rank:
        return
    if group := plan.recruit(clan, max(1, round(short / catch)), "Fangs", rank):
        plan.write(f"HUNT {group} {quoted(city.name)}")
        plan.write(f"STANCE {group} DEFENSIVE")
        plan.hunted.add(city.centre)


def _come_of_age(plan: Plan) -> None:
    """A clan of hunters cannot bind any, so its prince needs rank before it has blood."""
    cost = promotion_cost(plan.rank, RANK_FOR_PROGENY_TO_HUNT)
    if cost and plan.ps >= cost + EMBRACE_COST:
        plan.promote_prince(RANK_FOR_PROGENY_TO_HUNT)


def _release_the_rest(plan: Plan) -> None:
    """Bound hunters with no district would only eat. Progeny join the army."""
    idle = plan.claim(unit for unit in plan.unclaimed("hunt") if unit.origin == "bound")
    if plan.stewarding:
        plan.command("HUNT", (unit for unit in idle if unit.task.kind == "idle"))
    else:
        plan.command("DISMISS", (unit for unit in idle if not unit.carried))
