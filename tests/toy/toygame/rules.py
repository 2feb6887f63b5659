"""Miners dig for gold and give it away. The first to reach the goal wins."""

from dataclasses import dataclass, field

from pydantic import BaseModel, Field

from pbem.base.dice import Dice
from pbem.base.errors import Refusal
from pbem.base.i18n import msg
from pbem.base.text import fold
from pbem.kit.game import Outcome
from pbem.orders import KnownName, Language, Number, Text, Word

DIGS_A_TURN = 3


class Settings(BaseModel):
    seats: int = Field(12, ge=1, frozen=True, description="How many miners can play.")
    goal: int = Field(1000, ge=1, description="The gold that wins.")


@dataclass(slots=True)
class Miner:
    player: int
    name: str
    tool: str
    gold: int = 0
    digs: int = 0
    outcomes: list[Outcome] = field(default_factory=list)


@dataclass(slots=True)
class World:
    seed: int
    settings: Settings
    day: int = 0
    miners: dict[int, Miner] = field(default_factory=dict)
    talk: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Shift:
    """What an order's handler is given."""

    world: World
    miner: Miner
    dice: Dice


LANGUAGE = Language()


@LANGUAGE.declare(Word("DIG", "SCAVA"), help=msg("Dig for gold."), example=msg("DIG"))
def dig(shift):
    if shift.miner.digs == DIGS_A_TURN:
        raise Refusal(msg("You are too tired to dig."))
    shift.miner.digs += 1
    shift.miner.gold += shift.dice.d(6)
    return msg("You dig.")


@LANGUAGE.declare(
    Word("GIVE", "DAI"),
    KnownName(msg("miner"), lambda scope: scope),
    Number(msg("gold")),
    help=msg("Give gold to another miner."),
    example=msg("GIVE Ada 2"),
)
def give(shift, player, gold):
    if gold > shift.miner.gold:
        raise Refusal(msg("You have only {gold} gold.", gold=shift.miner.gold))
    shift.miner.gold -= gold
    shift.world.miners[player].gold += gold
    return msg("You give {gold} gold.", gold=gold)


@LANGUAGE.declare(Word("SAY", "DICI"), Text(), help=msg("Speak in the saloon."), example=msg('SAY "Howdy"'))
def say(shift, text):
    shift.world.talk.append(f"{shift.miner.name}: {text}")
    return msg("You speak.")


def carry_out(order, shift):
    try:
        return Outcome(order.text, True, order.run(shift))
    except Refusal as refusal:
        return Outcome(order.text, False, refusal.reason)


def advance(world, inputs):
    world.day += 1
    world.talk = list(inputs.notices)
    names = scope_of({player: miner.name for player, miner in world.miners.items()})
    for player, miner in sorted(world.miners.items()):
        shift = Shift(world, miner, Dice(world.seed, world.day, "dig", player))
        readings = LANGUAGE.read("\n".join(inputs.sheets.get(player, [])), names)
        miner.digs = 0
        miner.outcomes = [carry_out(reading.order, shift) for reading in readings if reading.order]


def scope_of(names):
    return {fold(name): (name, player) for player, name in names.items()}
