"""B11.1: animals and other creatures."""

from contextlib import suppress

from pbem.base.dice import Dice
from pbem.base.errors import Refusal
from pbem.base.i18n import msg, nmsg
from pbem.games.bloodwar.data import ANIMALS, CREATURES, Creature
from pbem.games.bloodwar.events import Summoned
from pbem.games.bloodwar.rules import making, news
from pbem.games.bloodwar.rules.stats import SCENT, chance_against_density, stat
from pbem.games.bloodwar.state import Unit
from pbem.games.bloodwar.world import World, own

SUMMON_COST = 1


def called_by(summoner: Unit, animals: tuple[str, ...]) -> list[Creature]:
    """What would come. With no animals named, the largest that the points allow."""
    clan = summoner.clan
    if clan is None or clan.ability != "summon":
        raise Refusal(msg("{kind}: these cannot summon.", kind=summoner.kind.word.shown))
    if clan.creature is not None:
        if animals:
            raise Refusal(msg("Only Animalisti summon animals."))
        return [CREATURES[clan.creature]]
    called = [ANIMALS[key] for key in animals] or _largest_animals(summoner.rank)
    points = sum(animal.points for animal in called)
    if points > summoner.rank:
        raise Refusal(
            msg(
                "Those animals take {points} points, and the summoner's rank is {rank}.",
                points=points,
                rank=summoner.rank,
            )
        )
    return called


def _largest_animals(points: int) -> list[Creature]:
    called = []
    for animal in reversed(ANIMALS.values()):
        count, points = divmod(points, animal.points)
        called += [animal] * count
    return called


def chance_to_summon(world: World, summoner: Unit, creature: Creature) -> float:
    if creature.certain:
        return 1
    return chance_against_density(stat(world, summoner, SCENT), world.terrain.density_at(summoner.cell))


def is_spent(world: World, summoner: Unit) -> bool:
    return world.at_daily_limit(summoner.owner, f"summons {summoner.id}", world.settings.daily_summons)


def check_ready(world: World, summoner: Unit) -> None:
    if is_spent(world, summoner):
        raise Refusal(
            nmsg(
                "A summoner can succeed only {n} time a day.",
                "A summoner can succeed only {n} times a day.",
                world.settings.daily_summons,
            )
        )
    making.place_for_new_unit(world, summoner.owner, summoner.cell)


def summon(world: World, dice: Dice, summoner: Unit, animals: tuple[str, ...]) -> None:
    """One try."""
    prince, called = summoner.owner, called_by(summoner, animals)
    check_ready(world, summoner)
    making.pay(world, prince, SUMMON_COST, "summon")
    came = []
    if dice.chance(chance_to_summon(world, summoner, called[0])):
        world.count_today(prince, f"summons {summoner.id}")
        world.journal.activity["summons"] += 1
        with suppress(Refusal):  # the rest of a large pack may find no place
            for creature in called:
                cell = making.place_for_new_unit(world, prince, summoner.cell)
                rank = 1 if creature.points else summoner.rank
                came.append(own(making.create(world, prince, creature, "summoned", rank, cell, None)))
        if called[0].channel:
            news.report(world, called[0].key, summoner.cell)
    world.tell(prince, Summoned(own(summoner), came))
