"""B10.6 and B10.7: the Underworld finds, hides, unmasks and fakes contests."""

from collections.abc import Iterable
from typing import TypeAlias

from pbem.games.bloodwar.events import BidderUnmasked, ContestFound
from pbem.games.bloodwar.geometry import Cell, distance
from pbem.games.bloodwar.intrigue import Hold
from pbem.games.bloodwar.rules.zones import zone_of
from pbem.games.bloodwar.world import World

WATCH_HOURS = 24

Rumours: TypeAlias = dict[tuple[str, Cell], set[str]]


def keep_watch(world: World, holds: Iterable[Hold]) -> None:
    """Tells the searchers and unmaskers among these what they have not yet heard."""
    watches = [
        hold for hold in holds if hold.action.verb in ("search", "unmask") and hold.until >= world.hour
    ]
    if not watches:
        return
    bidders, hidden = _word_on_the_street(world)
    for hold in watches:
        if hold.action.verb == "search":
            _search(world, hold, bidders, hidden)
        else:
            _unmask(world, hold, bidders)


def _word_on_the_street(world: World) -> tuple[Rumours, set[tuple[str, Cell]]]:
    """Real and faked contests in one sorted table, so that nothing tells them apart; and the hidden ones."""
    bidders = {key: set(contest.bids) for key, contest in world.contests.items()}
    hidden = set()
    for hold in world.holds:
        action = hold.action
        if action.field and action.cell and hold.until >= world.hour:
            if action.verb == "fake" and action.text:
                bidders.setdefault((action.field, action.cell), set()).add(action.text)
            elif action.verb == "hide":
                hidden.add((action.field, action.cell))
    return dict(sorted(bidders.items())), hidden


def _search(world: World, hold: Hold, bidders: Rumours, hidden: set[tuple[str, Cell]]) -> None:
    prince = world.princes[hold.prince]
    for (field, cell), names in bidders.items():
        if distance(cell, prince.refuge) > hold.reach or (field, cell, "") in hold.told:
            continue
        if names == {prince.name} or (field, cell) in hidden:
            continue
        if cell in zone_of(world.terrain, hold.cell, prince.refuge, hold.reach):
            hold.told.append((field, cell, ""))
            world.tell(prince, ContestFound(field, cell))


def _unmask(world: World, hold: Hold, bidders: Rumours) -> None:
    field, cell = hold.action.field, hold.action.cell
    assert field is not None and cell is not None
    for name in sorted(bidders.get((field, cell), set()) - {hold.prince}):
        if (field, cell, name) not in hold.told:
            hold.told.append((field, cell, name))
            world.tell(world.princes[hold.prince], BidderUnmasked(field, cell, name))
