"""B8: fights."""

from typing import Literal

from pbem.base.dice import Dice
from pbem.games.bloodwar.model.events import Blow, Fought, LeftPost, RankGained
from pbem.games.bloodwar.model.geometry import Cell
from pbem.games.bloodwar.model.journal import Clash
from pbem.games.bloodwar.model.state import Spell, Task, Unit
from pbem.games.bloodwar.model.world import World, foreign, own
from pbem.games.bloodwar.rules import news, princes, sight
from pbem.games.bloodwar.rules.movement import STATIONARY
from pbem.games.bloodwar.rules.sea import journey
from pbem.games.bloodwar.rules.stats import ATTACK, DEFENCE, OBFUSCATION, SCENT, is_chained, stat
from pbem.games.bloodwar.rules.support import support
from pbem.games.bloodwar.rules.targets import AGGRESSIVE, REACH, Targets
from pbem.games.bloodwar.rules.walking import walk

LEAST_DIE = 4
DENSITY_A_FACE = 1000
MOST_BLOWS = 20
FLIGHT_CELLS = 3

BlowResult = Literal["miss", "wound", "kill", "fled", "caught"]


def combat_die(density: int, scale: int = 1) -> int:
    return scale * (LEAST_DIE + density // DENSITY_A_FACE)


def fight_all(world: World) -> None:
    dice, targets = world.dice("combat"), Targets(world)
    fighters = [unit for unit in world.units.values() if unit.stance in AGGRESSIVE and unit.owner.seen]
    dice.shuffle(fighters)
    for unit in fighters:
        if unit.on_map and (target := targets.nearest(unit, REACH, dice)):
            fight(world, dice, unit, target)


def fight(world: World, dice: Dice, attacker: Unit, defender: Unit) -> None:
    bout = _Fight(world, dice, attacker, defender)
    actor, other = attacker, defender
    last: BlowResult | None = None
    while len(bout.blows) < MOST_BLOWS and last not in ("kill", "fled"):
        shaken = actor.stance == "defensive" and last == "wound" and not is_chained(actor)
        last = bout.flee(actor, other) if shaken or actor.stance == "peaceful" else bout.strike(actor, other)
        actor, other = other, actor
    bout.end()


def strike_by_magic(world: World, dice: Dice, caster: Unit, target: Unit, spell: Spell, bonus: int) -> None:
    """One blow, with no counter-attack."""
    bout = _Fight(world, dice, caster, target)
    bout.strike(caster, target, bonus)
    bout.end(spell)


class _Fight:
    def __init__(self, world: World, dice: Dice, attacker: Unit, defender: Unit) -> None:
        self.world, self.dice = world, dice
        self.attacker, self.defender = attacker, defender
        self.cell = defender.cell
        self.support = {unit: support(world, unit) for unit in (attacker, defender)}
        self.blows: list[tuple[Unit, BlowResult, int, int]] = []
        """Who acted, what came of it, that unit's total and the other's."""

    def strike(self, striker: Unit, struck: Unit, bonus: int = 0) -> BlowResult:
        faces = combat_die(self.world.terrain.density_at(struck.cell), self.world.settings.die_scale)
        attack = stat(self.world, striker, ATTACK) + self.support[striker] + bonus + self.dice.d(faces)
        defence = stat(self.world, struck, DEFENCE) + self.support[struck] + self.dice.d(faces)
        result: BlowResult = "miss" if attack <= defence else "wound" if struck.carried else "kill"
        if result == "wound":
            struck.carried -= 1
        self.blows.append((striker, result, attack, defence))
        return result

    def flee(self, runner: Unit, enemy: Unit) -> BlowResult:
        stealth = stat(self.world, runner, OBFUSCATION) + self.dice.d(sight.SIGHT_DIE)
        scent = stat(self.world, enemy, SCENT) + self.dice.d(sight.SIGHT_DIE)
        result: BlowResult = "fled" if stealth > scent and not is_chained(runner) else "caught"
        self.blows.append((runner, result, stealth, scent))
        return result

    def end(self, spell: Spell | None = None) -> None:
        world, pair = self.world, (self.attacker, self.defender)
        actor, last, _, _ = self.blows[-1]
        other = self.defender if actor is self.attacker else self.attacker
        for unit, foe in (pair, pair[::-1]):
            unit.still_since = world.hour
            world.reveal(unit.owner, foe)
            world.tell(unit.owner, self._account(unit, foe, spell))
        if news.is_noticed(world, self.dice, min(stat(world, unit, OBFUSCATION) for unit in pair), self.cell):
            crowd = {*pair, *world.occupants[self.cell].values()}
            news.report(world, "fight", self.cell, news.story_of(crowd))
        destroyed = other.id if last == "kill" else None
        world.journal.clashes.append(
            Clash(world.hour, self.cell, self.attacker.id, self.defender.id, destroyed)
        )
        if last == "kill":
            _destroy(world, other, actor)
        elif last == "fled":
            _run_away(world, actor)

    def _account(self, unit: Unit, foe: Unit, spell: Spell | None) -> Fought:
        actor, last, _, _ = self.blows[-1]
        result: Literal["won", "lost", "fled", "foe_fled", "standoff"] = "standoff"
        if last == "kill":
            result = "won" if actor is unit else "lost"
        elif last == "fled":
            result = "fled" if actor is unit else "foe_fled"
        blows = [
            Blow(who is unit, what, mine if who is unit else theirs) for who, what, mine, theirs in self.blows
        ]
        rank = foe.rank if self.world.settings.open_ranks else None
        return Fought(own(unit), foreign(foe), self.cell, unit is self.attacker, result, blows, spell, rank)


def _run_away(world: World, unit: Unit) -> None:
    post, returning = unit.cell, bool(world.settings.guards_return)

    def run(unit: Unit, goal: Cell, steps: int, stop_at: int = 0) -> int:
        return walk(world, unit, goal, steps, [], stop_at)

    if routes := world.terrain.routes:
        journey(world, routes, run, unit, unit.owner.refuge, FLIGHT_CELLS)
    else:
        run(unit, unit.owner.refuge, FLIGHT_CELLS)
    if unit.cell != post and unit.task.kind in STATIONARY and world.terrain.is_land(post):
        world.tell(unit.owner, LeftPost(own(unit), post, unit.cell, returning))
        if returning:
            unit.task = Task("move", post, then=unit.task)


def _destroy(world: World, loser: Unit, winner: Unit) -> None:
    world.journal.kills[winner.owner].add(loser.id)
    del winner.owner.seen[loser.id]
    if loser.origin == "prince":
        princes.die(world, loser.owner, "slain")
    else:
        world.remove(loser)
    tally = f"kill ranks {winner.id}"
    is_worthy = loser.rank >= winner.rank or not world.settings.seniority_hours
    if (
        winner.is_vampire
        and is_worthy
        and not world.at_daily_limit(winner.owner, tally, world.settings.daily_kill_ranks)
    ):
        world.count_today(winner.owner, tally)
        winner.rank += 1
        world.tell(winner.owner, RankGained(own(winner), winner.rank))
