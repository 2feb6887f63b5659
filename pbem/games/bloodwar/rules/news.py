"""B10.8: what humans notice, and who may read it."""

from collections.abc import Collection
from functools import lru_cache
from typing import Literal

from pbem.base.dice import Dice
from pbem.base.errors import Refusal
from pbem.base.i18n import msg
from pbem.games.bloodwar.data.catalog import NEWS_KINDS
from pbem.games.bloodwar.model.geometry import Cell
from pbem.games.bloodwar.model.intrigue import NewsItem, Story
from pbem.games.bloodwar.model.state import Prince, Unit
from pbem.games.bloodwar.model.world import HOURS_A_DAY, World
from pbem.games.bloodwar.model.zone import Zone
from pbem.games.bloodwar.rules.stats import chance_against_density

NEWS_HOURS = 72
READING_HOURS = 24
ROUND_NUMBERS = (1, 2, 5, 10, 20)
RANKS_A_BAND = 3
LONE_DEEDS = ("hunt", "scandal")


def is_noticed(world: World, dice: Dice, obfuscation: int, cell: Cell) -> bool:
    return not dice.chance(chance_against_density(obfuscation, world.terrain.density_at(cell)))


def story_of(units: Collection[Unit], heading: str | None = None) -> Story:
    return _roughly(len(units), sum(unit.rank for unit in units) / len(units), heading)


@lru_cache(maxsize=1024)
def _roughly(number: int, rank: float, heading: str | None) -> Story:
    rough = min(ROUND_NUMBERS, key=lambda each: abs(each - number))
    return Story(rough, RANKS_A_BAND * max(1, round(rank / RANKS_A_BAND)), heading)


def made_up(world: World, forger: Prince, kind: str, wish: Story | None) -> Story | None:
    """The story of a forgery, in the round figures and the shape that a true item of its kind has."""
    if not world.settings.news_an_alarm:
        if wish or kind == "column":
            raise Refusal(msg("In this game the news tells no numbers and no marches."))
        return None
    if kind in LONE_DEEDS:
        if wish:
            raise Refusal(msg("A hunt or a scandal is told without numbers."))
        return None
    wish = wish or Story(ROUND_NUMBERS[-1], 0)
    if (kind == "column") != (wish.heading is not None):
        raise Refusal(msg("A column, and nothing else, heads for a city: FORGE Column 10 TO Verona."))
    least = {"column": 5, "fight": 2}.get(kind, 1)
    return _roughly(max(least, wish.number), wish.rank or forger.rank, wish.heading)


def report(world: World, kind: str, cell: Cell, story: Story | None = None) -> None:
    """Prints an item of a real kind. Forgers come through here too, so their items obey the same habits."""
    hour = world.hour
    if kind == "hunt":
        already = f"police {cell[0]},{cell[1]}"
        if world.done_today(None, already):
            return
        world.count_today(None, already)
    elif kind == "scandal":
        hour += -hour % HOURS_A_DAY  # true scandals break only at a day's end
    story = story if world.settings.news_an_alarm else None
    if story and not _is_fresh(world, kind, cell, story):
        return
    for channel in NEWS_KINDS[kind]:
        world.news.append(NewsItem(world.new_id("news"), channel, kind, hour, cell, None, story))


def _is_fresh(world: World, kind: str, cell: Cell, story: Story) -> bool:
    """The same thing makes a district's news again that day only if it weighs more."""
    key = f"{kind} in {world.terrain.city_of(cell).name}" + (f" for {story.heading}" if story.heading else "")
    more = story.number * world.terrain.density_at(cell) - world.done_today(None, key)
    if more > 0:
        world.count_today(None, key, more)
    return more > 0


def print_text(world: World, channel: str, cell: Cell, text: str) -> None:
    world.news.append(NewsItem(world.new_id("news"), channel, "text", world.hour, cell, text))


def erase(world: World, channel: str, zone: Zone, item_id: int | None) -> int:
    """Erases one item of the zone, or all. Returns how many went."""
    before = len(world.news)
    world.news = [
        item
        for item in world.news
        if item.channel != channel
        or item_id not in (None, item.id)
        or item.cell not in zone
        or not is_out(world, item)
    ]
    return before - len(world.news)


def is_out(world: World, item: NewsItem) -> bool:
    return 0 <= world.hour - item.hour < NEWS_HOURS


def forget_old(world: World) -> None:
    world.news = [item for item in world.news if world.hour - item.hour < NEWS_HOURS]


def home_access(prince: Prince, channel: str) -> Literal["open", "no_field", "no_pi"]:
    """Whether a prince reads this channel in the refuge's district, without bidding."""
    if channel not in prince.fields:
        return "no_field"
    return "open" if prince.pi >= 1 else "no_pi"
