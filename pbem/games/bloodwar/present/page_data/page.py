"""The data of one turn's pages. A report's comes from the board and that prince's view, and nothing else."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import product
from typing import Any

import msgspec

from pbem.base.i18n import Translator, msg
from pbem.games.bloodwar.data.catalog import FIELDS, KINDS, Clan
from pbem.games.bloodwar.model import history, lowland
from pbem.games.bloodwar.model.claims import ClaimStep
from pbem.games.bloodwar.model.directory import other_names
from pbem.games.bloodwar.model.events import Fought
from pbem.games.bloodwar.model.gazette import CityChanged
from pbem.games.bloodwar.model.geometry import Cell
from pbem.games.bloodwar.model.journal import Clash
from pbem.games.bloodwar.model.terrain import GREATEST_DENSITY, INHABITANTS_A_UNIT, LEAST_DENSITY
from pbem.games.bloodwar.model.world import HOURS_A_DAY
from pbem.games.bloodwar.model.zone import Zone
from pbem.games.bloodwar.orders.words import STANCES
from pbem.games.bloodwar.present.atlas import Atlas
from pbem.games.bloodwar.present.canvas import PRINCE_INKS
from pbem.games.bloodwar.present.front import Front
from pbem.games.bloodwar.present.page_data import packing
from pbem.games.bloodwar.present.page_data.packing import TILE, PackedSea, PackedTracks, PackedZone, Patch
from pbem.games.bloodwar.rules.fields import KM_A_RANK
from pbem.games.bloodwar.rules.influence import DENSITY_A_PI, TIER_RESERVES
from pbem.games.bloodwar.rules.scent_field import SIGHT_RANGE
from pbem.games.bloodwar.views.types import (
    Board,
    Chronicle,
    CityView,
    ClaimView,
    Figure,
    Fortune,
    OwnPrince,
    Sighting,
    UnitView,
    View,
)
from pbem.kit.presenter import SharedData
from pbem.kit.site import Charts
from pbem.orders.outline import MOST_NAMES

# A report carries the whole of a small world, and of a large one what lies round the prince.
SMALL_WORLD_TILES = 36
SMALL_REAL_WORLD_TILES = 100  # most of them are sea or open country, and take no room
MOST_TILES = 16
MOST_CITIES = 120
MOST_ZONES = 12

_CHARTED = (msg("PS"), msg("PI"), msg("status"), msg("units"))
_RULE_CONSTANTS = {
    "DENSITY_A_PI": DENSITY_A_PI,
    "GREATEST_DENSITY": GREATEST_DENSITY,
    "HOURS_A_DAY": HOURS_A_DAY,
    "INHABITANTS_A_UNIT": INHABITANTS_A_UNIT,
    "KM_A_RANK": KM_A_RANK,
    "LEAST_DENSITY": LEAST_DENSITY,
    "LEAST_PI_KEPT": TIER_RESERVES[0],
    "SIGHT_RANGE": SIGHT_RANGE,
    "STANCES": [word.en for word in STANCES.values()],
    "TILE": TILE,
}


class KindCard(msgspec.Struct, frozen=True, omit_defaults=True):
    label: str
    faction: str | None = None
    ability: str | None = None


class Scene(msgspec.Struct, frozen=True, rename="camel"):
    """What both maps draw."""

    width: int
    height: int
    tiles: list[Patch]
    cities: Sequence[CityView]
    kinds: dict[str, KindCard]
    clans: dict[str, str]
    """Of the princes whom the page names."""
    tracks: PackedTracks
    clashes: list[Clash]


class ReportScene(Scene, frozen=True):
    is_partial: bool
    prince: OwnPrince
    fields: dict[str, str]
    units: list[UnitView]
    fallen: list[UnitView]
    sightings: list[Sighting]
    in_sight: list[int]
    zones: list[PackedZone]
    bids: list[Cell]
    charts: Charts
    names: dict[str, list[str]]
    """For completion. The script takes cities and units from the map."""
    rules: dict[str, Any] = msgspec.field(default_factory=_RULE_CONSTANTS.copy)
    colours: dict[str, str] = {}
    """Of the princes whom the page names, as on the mailed map."""
    other_names: dict[str, list[str]] = {}
    """What else orders may call its cities."""
    claims: list[ClaimView] = []
    offices: list[str] = []
    """The orders that the prince's offices allow, of RALLY, PROPOSE and DECREE."""
    cell_km: float = 1
    sea: PackedSea | None = None


class WorldScene(Scene, frozen=True):
    princes: list[Fortune]
    units: list[Figure]
    rules: dict[str, Any] = msgspec.field(default_factory=_RULE_CONSTANTS.copy)
    claims: list[ClaimView] = []
    claim_steps: list[ClaimStep] = []
    handovers: list[tuple[int, str, str | None]] = []
    """The hour, the city, and who held it until then."""
    sea: PackedSea | None = None


class Viewer:
    """Builds the data of the report pages and of the replay. One serves a whole turn."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._atlas = Atlas(board)
        self._width, self._height = board.settings.width, board.settings.height
        self._columns, self._rows = range(-(-self._width // TILE)), range(-(-self._height // TILE))
        tiles = len(self._columns) * len(self._rows)
        self._sea = packing.sea(board.chart) if board.chart else None
        self._is_large = (
            tiles > (SMALL_REAL_WORLD_TILES if board.chart else SMALL_WORLD_TILES)
            or len(board.cities) > MOST_CITIES
        )
        self._first_princes = [prince.name for prince in board.princes if prince.alive][:MOST_NAMES]
        self._tiles: dict[Cell, Patch] = {}
        self._lowlands: dict[int, packing.Lowland] = {}

    def report(self, view: View, tr: Translator) -> ReportScene:
        prince = view.prince
        cities = self._atlas.nearest(prince.refuge, MOST_CITIES)
        places: Iterable[Cell] = product(self._columns, self._rows)
        if self._is_large:
            places = self._tiles_round(view)
            # A cell's district is its nearest city, so the cities round the tiles must come too.
            cities = list({city.name: city for city in [*cities, *self._cities_round(places)]}.values())
        named = {sighting.owner for sighting in view.sightings} | {prince.name}
        named.update(city.holder for city in cities if city.holder)
        clans, others = self._clans(sorted(named)), other_names(self._board.chart)
        return ReportScene(
            width=self._width,
            height=self._height,
            tiles=[self._tile(place) for place in places],
            cities=cities,
            kinds=_kinds(tr),
            clans=clans,
            tracks=packing.tracks(view.tracks),
            clashes=[_clash(event) for event in view.events if type(event) is Fought],
            claims=view.claims,
            offices=self._offices(view),
            is_partial=self._is_large,
            prince=prince,
            fields={key: tr(FIELDS[key].word.shown) for key in prince.fields},
            units=view.units,
            fallen=view.fallen,
            sightings=view.sightings,
            in_sight=view.in_sight,
            zones=[self._zone(won.zone) for won in view.zones[-MOST_ZONES:]],
            bids=[bid.cell for bid in view.bids],
            charts=Charts([tr(label) for label in _CHARTED], history.points(view.history)),
            names={"prince": list(dict.fromkeys([*clans, *self._first_princes]))[:MOST_NAMES]},
            colours={name: PRINCE_INKS[self._atlas.inks[name]] for name in clans},
            other_names={each.name: others[each.name] for each in cities if each.name in others},
            cell_km=self._board.settings.cell_km,
            sea=self._sea,
        )

    def replay(self, stored: Any, tr: Translator) -> WorldScene:
        """The whole world, from a `Chronicle` or the plain data that the host keeps of one."""
        chronicle = msgspec.convert(stored, Chronicle)
        return WorldScene(
            width=self._width,
            height=self._height,
            tiles=self._all_tiles,
            cities=self._board.cities,
            kinds=_kinds(tr),
            clans=self._clans(self._board.prince_named),
            tracks=packing.tracks(chronicle.tracks),
            clashes=chronicle.clashes,
            princes=chronicle.princes,
            units=chronicle.units,
            claims=chronicle.claims,
            sea=self._sea,
            claim_steps=chronicle.claim_steps,
            handovers=[
                (each.hour, each.city, each.former)
                for each in self._board.gazette
                if isinstance(each, CityChanged)
            ],
        )

    def shared(self, scene: Scene) -> list[SharedData]:
        """What other pages of the turn carry too."""
        parts = [SharedData(scene.tiles, self._all_tiles), SharedData(scene.cities, self._board.cities)]
        if isinstance(scene, ReportScene):
            parts += (
                SharedData(zone.lowland, self._lowlands[zone.level].tiles)
                for zone in scene.zones
                if zone.level
            )
        if isinstance(scene, WorldScene):  # the same in every language
            parts += [
                SharedData([each]) for each in (scene.tracks, scene.clashes, scene.princes, scene.units)
            ]
        return [*parts, SharedData([scene.kinds]), *([SharedData([self._sea])] if self._sea else [])]

    @cached_property
    def _all_tiles(self) -> list[Patch]:
        return [self._tile(place) for place in product(self._columns, self._rows)]

    def _offices(self, view: View) -> list[str]:
        if not self._board.settings.power_turns:
            return []
        front = Front(self._atlas, view)
        allowed = {"RALLY": front.is_head, "PROPOSE": front.seat, "DECREE": front.is_grand_master}
        return [verb for verb in allowed if allowed[verb]]

    def _zone(self, zone: Zone) -> PackedZone:
        if not (level := lowland.level_of(zone, self._board.density)):
            return PackedZone(packing.zone(zone), [], 0)
        if level not in self._lowlands:
            self._lowlands[level] = packing.Lowland(self._board.density, level)
        return self._lowlands[level].packed(zone)

    def _tile(self, place: Cell) -> Patch:
        if place not in self._tiles:
            self._tiles[place] = packing.tile(self._board.density, *place)
        return self._tiles[place]

    def _tiles_round(self, view: View) -> list[Cell]:
        """The refuge's tile, then those with most units, then their neighbours."""
        crowded = Counter(_tile_of(unit.cell) for unit in view.units).most_common()
        held = [_tile_of(view.prince.refuge), *(place for place, _ in crowded)][:MOST_TILES]
        beside = (place for centre in held for place in self._neighbours(centre))
        return list(dict.fromkeys([*held, *beside]))[:MOST_TILES]

    def _neighbours(self, place: Cell) -> Iterable[Cell]:
        column, row = place
        return product(self._columns[max(column - 1, 0) : column + 2], self._rows[max(row - 1, 0) : row + 2])

    def _cities_round(self, places: Iterable[Cell]) -> Iterable[CityView]:
        for column, row in sorted({near for place in places for near in self._neighbours(place)}):
            west, north = column * TILE, row * TILE
            yield from self._atlas.within(west, north, west + TILE - 1, north + TILE - 1)

    def _clans(self, names: Iterable[str]) -> dict[str, str]:
        cards = self._board.prince_named
        return {name: cards[name].clan for name in names if name in cards}


def _tile_of(cell: Cell) -> Cell:
    return cell[0] // TILE, cell[1] // TILE


def _clash(fight: Fought) -> Clash:
    own, foe = fight.unit.id, fight.foe.id
    attacker, defender = (own, foe) if fight.attacked else (foe, own)
    return Clash(fight.hour, fight.cell, attacker, defender, {"won": foe, "lost": own}.get(fight.result))


@cache
def _kinds(tr: Translator) -> dict[str, KindCard]:
    return {
        key: KindCard(tr(kind.word.shown), kind.faction, kind.ability)
        if isinstance(kind, Clan)
        else KindCard(tr(kind.word.shown))
        for key, kind in KINDS.items()
    }
