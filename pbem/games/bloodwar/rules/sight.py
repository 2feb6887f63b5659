"""B7: who is seen."""

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from pbem.base.dice import Dice
from pbem.games.bloodwar.model.geometry import Cell
from pbem.games.bloodwar.model.journal import Glimpse
from pbem.games.bloodwar.model.state import Prince, Unit
from pbem.games.bloodwar.model.world import World
from pbem.games.bloodwar.rules.crowds import Crowds
from pbem.games.bloodwar.rules.scent_field import SIGHT_RANGE, Places, best_scents
from pbem.games.bloodwar.rules.stats import OBFUSCATION, SCENT, stat

__all__ = [
    "SIGHT_DIE",
    "SIGHT_RANGE",
    "at_last_roll",
    "beats",
    "look_around",
    "note_those_lost",
    "record_positions",
    "search",
    "units_near",
]

SIGHT_DIE = 10


def beats(dice: Dice, value: int, opposed: int) -> bool:
    """The opposed roll of sight, flight and spying."""
    return value + dice.d(SIGHT_DIE) > opposed + dice.d(SIGHT_DIE)


def look_around(world: World, crowds: Crowds) -> None:
    """Each prince rolls once for each foreign unit in range, with the best Scent less distance."""
    princes = world.living()
    slots, cells = record_positions(world)
    if world.units:
        _roll_for_all(world, princes, slots, cells)
    else:
        for prince in princes:
            prince.seen = {}
    crowds.show()


def record_positions(world: World) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    units = world.units.values()
    slots = np.fromiter([unit.slot for unit in units], np.int64, len(units))
    cells = np.fromiter(chain.from_iterable([unit.cell for unit in units]), np.int64, 2 * len(units))
    cells = cells.reshape(-1, 2)
    world.journal.frames.append((slots, cells))
    return slots, cells


def at_last_roll(world: World, prince: Prince) -> list[tuple[Prince, Cell]]:
    """The owner and cell of each unit that the prince saw, whatever has become of it since."""
    journal = world.journal
    known = {unit.id: (unit.owner, cell) for unit, cell in _last_frame(world) if unit.id in prince.seen}
    if len(journal.frames) == 1:  # that frame is no roll, but the turn's opening
        lost = (each for each in prince.lost_from_sight.items() if each[0] in prince.seen)
        known |= {unit_id: (world.princes[owner], cell) for unit_id, (owner, cell) in lost}
    return list(known.values())


def note_those_lost(world: World) -> None:
    """The next turn opens on a world that no longer shows where they were seen."""
    frame = _last_frame(world) if world.settings.lasting_sight else ()
    gone = {unit.id: (unit.owner.name, cell) for unit, cell in frame if not unit.on_map or unit.cell != cell}
    for prince in world.princes.values():
        prince.lost_from_sight = {unit_id: gone[unit_id] for unit_id in sorted(gone.keys() & prince.seen)}


def _last_frame(world: World) -> Iterator[tuple[Unit, Cell]]:
    slots, cells = world.journal.frames[-1]
    units = map(world.journal.roster.__getitem__, slots.tolist())
    return zip(units, zip(*cells.T.tolist(), strict=True), strict=True)


def _roll_for_all(
    world: World, princes: list[Prince], slots: NDArray[np.int64], cells: NDArray[np.int64]
) -> None:
    number = {prince: index for index, prince in enumerate(princes)}
    units = list(world.units.values())
    at_home = [prince for prince in princes if not prince.body.on_map]
    watchers = units + [prince.body for prince in at_home]
    owners = np.fromiter([number[unit.owner] for unit in watchers], np.int64, len(watchers))
    refuges = np.array([prince.refuge for prince in at_home], np.int64).reshape(-1, 2)

    def scents(indexes: list[int]) -> list[int]:
        return [
            stat(world, unit, SCENT) if unit.on_map else unit.kind.stats.scent + unit.rank - 1
            for unit in map(watchers.__getitem__, indexes)
        ]

    lookers, targets, scent = best_scents(
        Places(np.concatenate([cells, refuges]), owners), Places(cells, owners[: len(units)]), scents
    )
    obfuscation = np.zeros(len(units), np.int64)
    in_range = np.flatnonzero(np.bincount(targets, minlength=len(units)))
    obfuscation[in_range] = [stat(world, units[index], OBFUSCATION) for index in in_range.tolist()]
    both_dice = np.frombuffer(world.dice("sight").block(2 * len(targets)), "<u2").astype(np.int32)
    mine, theirs = np.divmod(both_dice * SIGHT_DIE**2 >> 16, SIGHT_DIE)
    seen = scent + mine > obfuscation[targets] + theirs
    lookers, targets = lookers[seen], targets[seen]

    ids = np.fromiter(world.units, np.int64, len(units))[targets].tolist()
    bounds = np.searchsorted(lookers, np.arange(len(princes) + 1)).tolist()
    seen_slots = slots[targets]
    for prince, start, end in zip(princes, bounds, bounds[1:], strict=False):
        prince.seen = dict.fromkeys(ids[start:end])
        if end > start:
            world.journal.sighted[prince].append(Glimpse(world.hour, seen_slots[start:end]))


def units_near(world: World, centre: Cell, radius: int) -> list[Unit]:
    """The oldest first."""
    x, y = centre
    square = (
        (x + across, y + down) for across in range(-radius, radius + 1) for down in range(-radius, radius + 1)
    )
    found = [unit for here in filter(None, map(world.occupants.get, square)) for unit in here.values()]
    return sorted(found, key=lambda unit: unit.serial)


def search(world: World, dice: Dice, prince: Prince, scented: Iterable[tuple[Unit, int]]) -> int:
    """Rolls for these units, each against its own Scent less distance. Returns how many are seen."""
    found = 0
    for unit, scent in scented:
        if unit.owner is not prince and beats(dice, scent, stat(world, unit, OBFUSCATION)):
            world.reveal(prince, unit)
            found += 1
    return found
