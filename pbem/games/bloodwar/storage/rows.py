"""The world to and from the rows of its tables. Order matters to the dice, so rows keep their position."""

from functools import lru_cache
from operator import attrgetter

import numpy as np
from msgspec.json import Decoder, decode

from pbem.games.bloodwar.data.catalog import CLANS, KINDS
from pbem.games.bloodwar.model.chart import chart_of
from pbem.games.bloodwar.model.claims import Claim
from pbem.games.bloodwar.model.events import AnyEvent
from pbem.games.bloodwar.model.gazette import AnyItem
from pbem.games.bloodwar.model.intrigue import Bid, Contest, Hold, NewsItem
from pbem.games.bloodwar.model.journal import Journal
from pbem.games.bloodwar.model.offices import Government
from pbem.games.bloodwar.model.society import Assembly, ClanSeat, Decree, Favour, Motion, Offer, Society
from pbem.games.bloodwar.model.state import City, Prince, Task, Unit
from pbem.games.bloodwar.model.terrain import Terrain
from pbem.games.bloodwar.model.world import World
from pbem.games.bloodwar.settings import Settings
from pbem.games.bloodwar.storage import tables
from pbem.kit.rows import Codec, RowMap, to_json
from pbem.kit.storage import Rows

_XY = ("x", "y")
_WORLD = RowMap(
    tables.WorldTable,
    World,
    elsewhere="seed settings terrain princes units contests holds news society today journal "
    "last_journal occupants auras claims",
)
_SOCIETY = RowMap(
    tables.WorldTable, Society, elsewhere="offers favours clans assemblies motions votes decrees governments"
)
_CITIES = RowMap(tables.CityTable, City, elsewhere="holder alarm settled_until", centre=_XY)
_PRINCES = RowMap(
    tables.PrinceTable,
    Prince,
    elsewhere="units",
    clan=Codec(attrgetter("key"), CLANS.__getitem__),
    refuge=("refuge_x", "refuge_y"),
    seen=Codec(lambda seen: to_json(list(seen)), lambda text: dict.fromkeys(decode(text))),
)
_UNITS = RowMap(
    tables.UnitTable,
    Unit,
    elsewhere="slot",
    owner=Codec(attrgetter("name")),
    kind=Codec(attrgetter("key"), KINDS.__getitem__),
    cell=_XY,
    ground=("ground_x", "ground_y"),
    # Whole armies share a task, and a task is immutable.
    task=Codec(to_json, lru_cache(1024)(Decoder(Task).decode)),
)
_CONTESTS = RowMap(tables.BidTable, Contest, elsewhere="bids", cell=_XY)
_BIDS = RowMap(tables.BidTable, Bid)
_HOLDS = RowMap(tables.HoldTable, Hold, cell=_XY)
_NEWS = RowMap(tables.NewsTable, NewsItem, cell=_XY)
_OFFERS = RowMap(tables.OfferTable, Offer)
_FAVOURS = RowMap(tables.FavourTable, Favour)
_CLAN_SEATS = RowMap(tables.ClanTable, ClanSeat, elsewhere="ballots")
_ASSEMBLIES = RowMap(tables.AssemblyTable, Assembly)
_MOTIONS = RowMap(tables.MotionTable, Motion)
_CLAIMS = RowMap(tables.ClaimTable, Claim)
_GOVERNMENTS = RowMap(tables.GovernmentTable, Government)
_DECREES = RowMap(tables.DecreeTable, Decree)


def to_rows(world: World) -> Rows:
    terrain, society, journal = world.terrain, world.society, world.journal
    off_map = [prince.body for prince in world.princes.values() if not prince.body.on_map]
    contests = world.contests.values()
    counts = [(name, *count) for name, counts in world.today.items() for count in counts.items()]
    ledger = [(name, *key, amount) for name, each in journal.ledgers.items() for key, amount in each.items()]
    untold: list[tuple[str | None, object]] = [(None, item) for item in journal.gazette]
    untold[:0] = [(name, event) for name, events in journal.events.items() for event in events]
    rows: Rows = {
        "world": _WORLD.rows([world], **_SOCIETY.columns([society])),
        "map": [(terrain.width, terrain.height, terrain.density.astype("<u2", copy=False).tobytes())],
        "city": _CITIES.rows(terrain.cities),
        "holding": [(position, city.holder) for position, city in enumerate(terrain.cities) if city.holder],
        "prince": _PRINCES.rows(world.princes.values()),
        "unit": sorted(_UNITS.rows([*world.units.values(), *off_map])),
        "bid": _BIDS.rows(
            [bid for contest in contests for bid in contest.bids.values()],
            prince=[name for contest in contests for name in contest.bids],
            **_CONTESTS.columns([contest for contest in contests for _ in contest.bids]),
        ),
        "hold": _HOLDS.rows(world.holds),
        "news": _NEWS.rows(world.news),
        "offer": _OFFERS.rows(society.offers.values()),
        "favour": _FAVOURS.rows(society.favours),
        "clan": _CLAN_SEATS.rows(society.clans.values(), clan=society.clans),
        "assembly": _ASSEMBLIES.rows(society.assemblies.values(), body=society.assemblies),
        "motion": _MOTIONS.rows(society.motions.values()),
        "decree": _DECREES.rows(society.decrees),
        "district": [
            (position, city.alarm, city.settled_until)
            for position, city in enumerate(terrain.cities)
            if city.alarm or city.settled_until
        ],
        "claim": _CLAIMS.rows([claim for each in world.claims.values() for claim in each.values()]),
        "government": _GOVERNMENTS.rows(society.governments.values(), faction=society.governments),
        "daily_count": [(position, *row) for position, row in enumerate(counts)],
        "ledger": [(position, *row) for position, row in enumerate(ledger)],
        "untold": [(position, name, to_json(event)) for position, (name, event) in enumerate(untold)],
    }
    return {f"bloodwar_{name}": table for name, table in rows.items()}


def from_rows(rows: Rows, seed: int, settings: Settings) -> World:
    rows = {name.removeprefix("bloodwar_"): table for name, table in rows.items()}
    [world] = _WORLD.records(
        rows["world"], seed=[seed], settings=[settings], terrain=[_terrain(rows, settings)]
    )
    world.princes = _PRINCES.records_by("name", rows["prince"])
    owners = map(world.princes.__getitem__, _UNITS.column("owner", rows["unit"]))
    for unit in _UNITS.records(rows["unit"], owner=owners):
        if unit.origin == "prince":
            unit.owner.body = unit
        if unit.on_map:
            world.restore(unit)
    bids = rows["bid"]
    contests = _CONTESTS.records(bids, bids=[{} for _ in bids])
    for contest, name, bid in zip(contests, _BIDS.column("prince", bids), _BIDS.records(bids), strict=True):
        world.contests.setdefault((contest.field, contest.cell), contest).bids[name] = bid
    world.holds = _HOLDS.records(rows["hold"])
    world.news = _NEWS.records(rows["news"])
    for claim in _CLAIMS.records(rows["claim"]):
        world.claims.setdefault(claim.city, {})[claim.prince] = claim
    for _, name, what, count in rows["daily_count"]:
        world.today.setdefault(name, {})[what] = count
    world.society, world.journal = _society(rows), _journal(rows, world.hour)
    return world


def _terrain(rows: Rows, settings: Settings) -> Terrain:
    [(width, height, density)] = rows["map"]
    cities = _CITIES.records(rows["city"])
    for position, holder in rows["holding"]:
        cities[position].holder = holder
    for position, alarm, settled_until in rows["district"]:
        cities[position].alarm, cities[position].settled_until = alarm, settled_until
    cells = np.frombuffer(density, "<u2").reshape(height, width).astype(np.uint16)
    return Terrain(cells, cities, chart_of(settings.chart))


def _society(rows: Rows) -> Society:
    [society] = _SOCIETY.records(rows["world"])
    society.offers = _OFFERS.records_by("id", rows["offer"])
    society.favours = _FAVOURS.records(rows["favour"])
    society.clans = _CLAN_SEATS.records_by("clan", rows["clan"])
    society.assemblies = _ASSEMBLIES.records_by("body", rows["assembly"])
    society.motions = _MOTIONS.records_by("id", rows["motion"])
    society.decrees = _DECREES.records(rows["decree"])
    society.governments = _GOVERNMENTS.records_by("faction", rows["government"])
    return society


def _journal(rows: Rows, hour: int) -> Journal:
    journal = Journal(hour)
    for _, name, resource, reason, amount in rows["ledger"]:
        journal.ledgers[name][resource, reason] = amount
    for _, name, event in rows["untold"]:
        if name is None:
            journal.gazette.append(decode(event, type=AnyItem))
        else:
            journal.events[name].append(decode(event, type=AnyEvent))
    return journal
