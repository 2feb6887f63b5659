"""A report's two maps: the prince's surroundings, and the world."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from PIL import Image, ImageDraw

from pbem.base.i18n import Translator, msg, term, translator
from pbem.games.bloodwar.data.catalog import CLANS, FACTIONS
from pbem.games.bloodwar.model.chart import Chart
from pbem.games.bloodwar.model.events import Fought
from pbem.games.bloodwar.model.geometry import Cell, corner, distance
from pbem.games.bloodwar.model.routes import Routes
from pbem.games.bloodwar.model.zone import merged
from pbem.games.bloodwar.present import canvas, seascape, sketching
from pbem.games.bloodwar.present.atlas import PRINCE_COLOURS, Atlas
from pbem.games.bloodwar.present.canvas import LETTERS, PALETTE, ZONE, Labels, Mark, Window
from pbem.games.bloodwar.views.types import Board, CityView, View
from pbem.kit.presenter import Layers, Vector
from pbem.reports.drawing import Backdrop, Point, Shape, Surface
from pbem.reports.sketch import Box, Sketch

REFUGE = Mark("house", "text", msg("refuge"))
PRINCE = Mark("star", "gold", msg("prince"))
VAMPIRES = Mark("circle", "own", msg("your vampires"))
CREATURES = Mark("triangle", "own", msg("your creatures"))
UNITS = Mark("circle", "own", msg("your units"))
ROUTE = Mark("line", "own", msg("route"))
SEEN = Mark("diamond", "foe", msg("others’ units"))
FIGHT = Mark("cross", "gold", msg("fight"))
BID = Mark("plus", "zone", msg("open bid"))
FREE_CITY = Mark("ring", "text", msg("free city"))
START = Mark("circle", "gold", msg("start"))
OWN_CITY = Mark("frame", "own", msg("your city"))
HELD_CITY = Mark("dashes", "text", msg("another’s city"))
OWN_CLAIM = Mark("ring", "zone", msg("your claim"))
RIVAL_CLAIM = Mark("ring", "foe", msg("claim on your city"))
ALARM = Mark("bang", "gold", msg("alarm"))
RANGE = Mark("dashes", "gold", msg("range of influence"))
_FACTION_LOOKS: list[tuple[str, Shape, Shape]] = [
    ("gold", "square", "circle"),
    ("foe", "wedge", "diamond"),
    ("zone", "triangle", "plus"),
]
FACTION_CITIES = {
    faction: Mark(shape, "faint", msg("{faction} city", faction=faction))
    for faction, (_, shape, _) in zip(FACTIONS, _FACTION_LOOKS, strict=True)
}
FACTION_UNITS = {
    faction: Mark(shape, ink, msg("{faction} units", faction=faction))
    for faction, (ink, _, shape) in zip(FACTIONS, _FACTION_LOOKS, strict=True)
}

SPANS = (20, 28, 35, 40, 56, 70)
"""Cells across the near map. Each divides its side, so that cells are whole pixels."""
_MARGIN = 3
MOST_ZONES = 12
LEAST_ALARM_MARKED = 2
MOST_CITIES_NAMED = 60
MOST_CITIES_MARKED = 500


class MapImage:
    """A map being drawn. It notes which marks are used, for the legend."""

    def __init__(self, image: Surface, window: Window, backdrop: Backdrop | None = None) -> None:
        self.image, self.window = image, window
        self._backdrop = backdrop
        self.labels = Labels(image)
        self.legend: dict[Mark, None] = {}

    def mark(self, mark: Mark, cells: Iterable[Cell], size: int, shift: int = 0) -> None:
        for x, y in [self.window.centre(cell) for cell in dict.fromkeys(cells) if cell in self.window]:
            mark.stamp(size).put(self.image, x + shift, y + shift)
            self.labels.avoid(x + shift, y + shift, size / 2)
            self.legend[mark] = None

    def count(self, mark: Mark, counts: Counter[Cell], size: int, shift: int = 0) -> None:
        """Writes beside a mark how many units it stands for, where there is room."""
        for cell, count in counts.most_common(12):
            if count > 1 and cell in self.window:
                x, y = self.window.centre(cell)
                word = PALETTE.word(str(count), mark.ink, LETTERS - 2, "Bold")
                self.labels.put(word, x + shift, y + shift, size / 2 + 1)

    def name(self, city: CityView, gap: float, insist: bool = False) -> None:
        word = PALETTE.word(city.name, "text", LETTERS, "Semibold")
        x, y = self.window.centre(city.centre)
        if not self.labels.put(word, x, y, gap) and insist:
            self.labels.put(word, x, y, gap * 3, insist=True)

    def name_in_a_crowd(self, city: CityView, gap: float) -> None:
        """Real cities lie close. A name keeps clear of the others if it can, and else gets smaller."""
        for size, apart in ((18, 10), (18, 5), (15, 5), (18, 0), (15, 0), (13, 0)):
            word = PALETTE.word(city.name, "text", size, "Semibold")
            if self.labels.put(word, *self.window.centre(city.centre), gap, apart=apart):
                return

    def sea(self, chart: Chart | None, port_size: int) -> None:
        if chart:
            if not isinstance(self.image, Sketch):  # which has the sea in its ground
                seascape.paint_sea(self.image, self.window, chart)
            self.mark(seascape.PORT, chart.ports, port_size)
            if any(cell in self.window for ferry in chart.ferries for cell in ferry[::4]):
                self.legend[seascape.FERRY] = None

    def zones(self, view: View) -> None:
        for zone in merged(won.zone for won in view.zones[-MOST_ZONES:]):
            if (
                sketching.hatch(self.image, self.window, zone, self._backdrop)
                if isinstance(self.image, Sketch)
                else canvas.hatch(self.image, self.window, zone)
            ):
                self.legend[ZONE] = None

    def routes(self, lines: Iterable[Sequence[Point]]) -> None:
        ink, box = PALETTE["own"] - 3, self.window.field
        self.legend[ROUTE] = None
        if isinstance(self.image, Sketch):
            self.image.lines(ink, lines, box)
            return
        field = self.image.crop(box)
        for line in lines:
            ImageDraw.Draw(field).line([(x - canvas.LEFT, y - canvas.TOP) for x, y in line], ink, 2)
        self.image.paste(field, box)

    def range_of_influence(self, box: Box) -> None:
        self.legend[RANGE] = None
        if isinstance(self.image, Sketch):
            sketching.dashed_outline(self.image, box, RANGE.ink)
        else:
            canvas.dashed_outline(self.image, box, RANGE.ink)

    def claims(self, view: View, atlas: Atlas, size: int) -> None:
        """A ring round the city, and the greatest claim's points over those that take it."""
        for name, claim in {claim.city: claim for claim in reversed(view.claims)}.items():
            city, mark = (
                atlas.city_named[name],
                OWN_CLAIM if claim.prince == view.prince.name else RIVAL_CLAIM,
            )
            if city.centre in self.window:
                self.mark(mark, [city.centre], size)
                word = PALETTE.word(f"{claim.points}/{city.grip}", mark.ink, LETTERS, "Bold")
                self.labels.put(word, *self.window.centre(city.centre), size / 2 + 4, insist=True)

    def alarms(self, cities: Iterable[CityView], gap: float) -> None:
        for city in cities:
            if city.alarm >= LEAST_ALARM_MARKED:
                x, y = self.window.centre(city.centre)
                # West of the city, unless that is off the map.
                side = -1 if x - gap - 2 * LETTERS > canvas.LEFT else 1
                ALARM.stamp(16).put(self.image, x + side * gap, y)
                word = PALETTE.word(str(city.alarm), ALARM.ink, LETTERS - 2, "Bold")
                word.put(self.image, x + side * (gap + 2), y, across=(1 - side) / 2)
                self.legend[ALARM] = None
                for step in (0, word.width):
                    self.labels.avoid(x + side * (gap + step), y, 6)

    def png(self, tr: Translator) -> bytes:
        return canvas.finish(self.pixels, list(self.legend), tr)

    def layers(self, tr: Translator) -> Layers:
        return PALETTE.layers(self.pixels, canvas.legend_of(tuple(self.legend), tr), self._backdrop)

    def vector(self, tr: Translator) -> Vector:
        assert isinstance(self.image, Sketch)
        svg = self.image.svg(sketching.legend_of(tuple(self.legend), tr))
        return Vector(svg, self._backdrop.png if self._backdrop else None)

    @property
    def pixels(self) -> Image.Image:
        assert not isinstance(self.image, Sketch)
        return self.image


class Maps:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas, self._board = atlas, atlas.board
        tallest = canvas.TALLEST if self._board.chart else canvas.SIDE
        self._world = Window(0, 0, self._board.settings.width, self._board.settings.height, tallest)

    def near(self, view: View, window: Window, tr: Translator) -> bytes:
        return self.draw_near(view, window).png(tr)

    def draw_near(self, view: View, window: Window, as_sketch: bool = False) -> MapImage:
        density, chart = self._board.density, self._board.chart
        ground = sketching.ground(density, window, chart) if as_sketch else canvas.ground(density, window)
        sheet = MapImage(ground, window)
        size = min(max(round(window.scale) - 4, 13), 22)
        east, south = window.west + window.columns - 1, window.north + window.rows - 1
        cities = self._atlas.within(window.west, window.north, east, south)
        sheet.sea(chart, size)
        sheet.zones(view)
        _draw_routes(sheet, view, chart)
        for city in cities:
            mark = OWN_CITY if city.holder == view.prince.name else HELD_CITY if city.holder else FREE_CITY
            sheet.mark(mark, [city.centre], size + 10)
        sheet.mark(REFUGE, [view.prince.refuge], size + 2)
        sheet.mark(BID, (bid.cell for bid in view.bids), size + 4)
        _draw_units(sheet, view, size)
        sheet.alarms(cities, size + 22)
        sheet.claims(view, self._atlas, 2 * size + 18)
        for city in cities:
            sheet.name(city, size / 2 + 8, insist=True)
        return sheet

    def window(self, view: View) -> Window:
        """The closest view that holds the refuge and as much as it can of what the prince has and sees."""
        refuge = view.prince.refuge
        cells = {unit.cell for unit in view.units} | {seen.cell for seen in view.sightings}
        cells |= {won.cell for won in view.zones} | {bid.cell for bid in view.bids}
        (west, north), (east, south) = refuge, refuge
        for x, y in sorted(cells, key=lambda cell: (distance(cell, refuge), cell)):
            if max(max(east, x) - min(west, x), max(south, y) - min(north, y)) < SPANS[-1] - 2 * _MARGIN:
                west, north, east, south = min(west, x), min(north, y), max(east, x), max(south, y)
        span = next(span for span in SPANS if max(east - west, south - north) < span - 2 * _MARGIN)
        # A landscape map is quicker to scroll past, and to draw.
        rows = min(span, max(span * 4 // 5, south - north + 2 * _MARGIN + 1), self._world.rows)
        columns = min(span, self._world.columns)
        return Window(
            min(max((west + east + 1 - columns) // 2, 0), self._world.columns - columns),
            min(max((north + south + 1 - rows) // 2, 0), self._world.rows - rows),
            columns,
            rows,
        )

    def world(self, view: View, reach: int, tr: Translator) -> bytes:
        return self.draw_world(view, reach).png(tr)

    def draw_world(self, view: View, reach: int, as_sketch: bool = False) -> MapImage:
        sheet = self.draw_public(as_sketch)
        x, y = refuge = view.prince.refuge
        sheet.zones(view)
        if reach < max(x, y, self._world.columns - 1 - x, self._world.rows - 1 - y):
            sheet.range_of_influence(self._world.box(x - reach, y - reach, x + reach, y + reach))
        # Units in and around one town would be a blot at this scale: one mark stands for them.
        apart = max(round(8 / self._world.scale), 1)
        sheet.mark(OWN_CITY, (city.centre for city in self._atlas.held_by.get(view.prince.name, ())), 24)
        sheet.mark(UNITS, _thinned((unit.cell for unit in view.units), apart), 10)
        sheet.mark(SEEN, _thinned((seen.cell for seen in view.sightings if not seen.destroyed), apart), 12)
        sheet.mark(REFUGE, [refuge], 18)
        if view.claims:
            sheet.labels.avoid_all_of(self._shared_world.labels)
            sheet.claims(view, self._atlas, 32)
        if len(self._board.cities) > MOST_CITIES_NAMED:
            sheet.name(self._atlas.city_at[refuge], 14, insist=True)
        return sheet

    def public(self, tr: Translator) -> bytes:
        return self.draw_public().png(tr)

    def everything(self, units: Iterable[tuple[str, Cell]], tr: Translator) -> bytes:
        sheet, cards = self.draw_public(), self._board.prince_named
        if (chart := self._board.chart) and len(cards) < self._board.settings.seats:
            sheet.mark(START, (cell for cell in chart.starts if not self._atlas.city_at[cell].holder), 15)
        cells: dict[str, list[Cell]] = {faction: [] for faction in FACTIONS}
        for owner, cell in units:
            cells[CLANS[cards[owner].clan].faction].append(cell)
        for faction, mark in FACTION_UNITS.items():
            sheet.mark(mark, _thinned(cells[faction], max(round(3 / self._world.scale), 1)), 8)
        return sheet.png(tr)

    def draw_public(self, as_sketch: bool = False) -> MapImage:
        ground = sketching.over(self._backdrop) if as_sketch else self._shared_world.pixels.copy()
        sheet = MapImage(ground, self._world, self._backdrop)
        sheet.legend.update(self._shared_world.legend)
        return sheet

    @cached_property
    def _backdrop(self) -> Backdrop:
        return PALETTE.backdrop(self._shared_world.pixels)

    @cached_property
    def _shared_world(self) -> MapImage:
        sheet = MapImage(canvas.ground(self._board.density, self._world), self._world)
        cities, cards, chart = self._board.cities, self._board.prince_named, self._board.chart
        inks, held = self._atlas.inks, self._atlas.held_by
        named = len(cities) <= MOST_CITIES_NAMED
        if len(cities) <= MOST_CITIES_MARKED:
            canvas.tint_districts(
                sheet.pixels, self._world, [(city.centre, inks.get(city.holder or "")) for city in cities]
            )
        sheet.sea(chart, 9)
        if len(cities) <= MOST_CITIES_MARKED:
            looks = {
                name: FACTION_CITIES[CLANS[cards[name].clan].faction] for name in cards if held.get(name)
            }
            for name, look in looks.items():
                mark = Mark(look.shape, inks[name], term(name, name))
                sheet.mark(mark, (city.centre for city in held[name]), 15 if named else 8)
            if len(looks) > PRINCE_COLOURS:  # too many to list: the table of cities has the colours
                sheet.legend.clear()
            sheet.legend.update(dict.fromkeys(looks.values()))
            sheet.mark(FREE_CITY, (city.centre for city in held.get(None, ())), 15 if named else 8)
        sheet.alarms(cities if named else (), 24)
        for city in cities if named and not chart else ():
            sheet.name(city, 12)
        if chart:
            for city in cities[:MOST_CITIES_NAMED]:
                sheet.name_in_a_crowd(city, 9)
            credit = PALETTE.word(chart.credit, "faint", 12)
            credit.put(sheet.image, canvas.LEFT + 2, sheet.image.height, across=0, down=1)
        return sheet


def whole_world(board: Board, units: Iterable[tuple[str, Cell]]) -> bytes:
    """The game master's map. Each unit is given as its owner's name and its cell."""
    return Maps(Atlas(board)).everything(units, translator("en"))


def _thinned(cells: Iterable[Cell], apart: int) -> Iterable[Cell]:
    return {(x // apart, y // apart): (x, y) for x, y in cells}.values()


def _draw_routes(sheet: MapImage, view: View, chart: Chart | None = None) -> None:
    legs = {
        (unit.task.other or unit.cell, unit.task.cell)
        for unit in view.units
        if unit.task.kind in ("move", "patrol") and unit.task.cell and unit.cell in sheet.window
    }
    routes = chart.routes if chart else None
    if legs:
        lines = (
            (start, *(_bends(routes, start, goal) if routes else [goal])) for start, goal in sorted(legs)
        )
        sheet.routes([*map(sheet.window.centre, line)] for line in lines)


def _bends(routes: Routes, start: Cell, goal: Cell) -> Iterable[Cell]:
    for end, crossing in routes.legs(start, goal):
        yield from (end,) if crossing else (corner(start, end), end)
        start = end


def _draw_units(sheet: MapImage, view: View, size: int) -> None:
    vampires = Counter(unit.cell for unit in view.units if unit.origin in ("progeny", "bound"))
    creatures = Counter(unit.cell for unit in view.units if unit.origin == "summoned")
    seen = Counter(each.cell for each in view.sightings if not each.destroyed)
    # Marks that share a cell are set a little apart, so that none hides another.
    nudge = size // 3
    sheet.mark(VAMPIRES, (cell for cell in vampires if cell != view.prince.refuge), size - 4)
    sheet.mark(VAMPIRES, vampires.keys() & {view.prince.refuge}, size // 2, nudge // 2)
    sheet.mark(CREATURES, sorted(creatures.keys() - vampires.keys()), size)
    sheet.mark(CREATURES, sorted(creatures.keys() & vampires.keys()), size - 3, -nudge - 2)
    own = vampires + creatures
    sheet.mark(SEEN, sorted(seen.keys() - own.keys()), size)
    sheet.mark(SEEN, sorted(seen.keys() & own.keys()), size - 4, nudge + 1)
    fought = (event.cell for event in view.events if isinstance(event, Fought))
    sheet.mark(FIGHT, fought, size * 2 // 3 + 1, -size // 3 - 1)
    if view.prince.on_map:
        sheet.mark(PRINCE, [view.prince.body.cell], size + 6, -nudge)
    sheet.count(VAMPIRES, own, size + 14)
    sheet.count(SEEN, seen, size + 2)
