"""B4, B6.1, B8.1 and B8.7: what a unit's stats are at this moment."""

from pbem.games.bloodwar.data.catalog import Clan, Stats
from pbem.games.bloodwar.model.state import Unit
from pbem.games.bloodwar.model.world import World

LEAST_STAT = 1
STANCE_BONUS = {
    "peaceful": Stats(0, 0, 0, 1),
    "defensive": Stats(0, 0, 1, 0),
    "legal": Stats(1, 0, 0, 0),
    "hostile": Stats(0, 0, 0, 0),
}
DEFEND_BONUS = Stats(0, 1, 0, 1)
DENSITY_A_POINT = 1000

ATTACK, DEFENCE, SCENT, OBFUSCATION = range(4)


def stat(world: World, unit: Unit, which: int) -> int:
    """By rank, with every bonus and curse."""
    value = unit.kind.stats[which] + unit.rank - 1 + STANCE_BONUS[unit.stance][which]
    if unit.task.kind == "defend":
        value += DEFEND_BONUS[which]
    if unit.cell in world.auras:
        value += _aura_on(world, unit)
    for charm in unit.charms:
        if charm.effect == "ward" and which == DEFENCE:
            value += charm.dots
        elif charm.effect == "dread" and which in (ATTACK, DEFENCE):
            value -= charm.dots
    return value if value > LEAST_STAT else LEAST_STAT


def movement(unit: Unit) -> int:
    """Cells an hour. Rank counts, bonuses do not."""
    kind = unit.kind
    if isinstance(kind, Clan):
        return kind.stats.attack + kind.stats.defence + 2 * (unit.rank - 1)
    return kind.movement + unit.rank - 1


def chance_against_density(value: int, density: int) -> float:
    """Certain in open country, and less than even for an 8 in a city centre."""
    return value / (value + max(density - 100, 0) / DENSITY_A_POINT)


def is_chained(unit: Unit) -> bool:
    return any(charm.effect == "chain" for charm in unit.charms)


def raise_auras(world: World) -> None:
    world.auras = {}
    for unit in world.units.values():
        if unit.task.kind == "aura":
            world.auras.setdefault(unit.cell, []).append(unit)


def _aura_on(world: World, unit: Unit) -> int:
    """A blessing and a blight can cancel out, but two of a sort do not stack."""
    if not isinstance(unit.kind, Clan):
        return 0
    blessing = blight = 0
    for source in world.auras[unit.cell]:
        clan = source.clan
        if clan is None or source is unit or not source.on_map or source.cell != unit.cell:
            continue
        if clan.faction == unit.kind.faction:
            blessing = max(blessing, clan.aura)
        elif source.owner.name not in unit.owner.pacts:
            blight = min(blight, clan.aura)
    return blessing + blight


def let_charms_fade(world: World) -> None:
    for unit in world.units.values():
        if unit.charms:
            unit.charms = tuple(charm for charm in unit.charms if charm.until > world.hour)
