"""The look of BloodWar's maps: cities glowing in the night, with coordinates and a legend."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import product
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from pbem.base.i18n import Msg, Translator, msg
from pbem.games.bloodwar.model.geometry import Cell
from pbem.games.bloodwar.model.terrain import LEAST_DENSITY
from pbem.games.bloodwar.model.zone import Zone
from pbem.reports.drawing import Backdrop, Palette, Pixels, Point, Shape, Stamp, Surface, paint
from pbem.reports.sketch import Box

S = TypeVar("S", bound=Surface)

SIDE = 560
TALLEST = 720
LEFT, TOP, RIGHT = 48, 28, 12
WIDTH = LEFT + SIDE + RIGHT
# A phone shows the map at about half its size, so lettering is large.
LETTERS = 20
_LEGEND_ROW = 30

BANDS = (200, 2000, 4000, 6000, 8000, 10_000)
"""The least density of each band after the countryside. Few bands keep the PNG small."""
GLOW = ("#171320", "#282038", "#382a4c", "#4c345e", "#65406e", "#844e7a", "#b56d8c")
INKS = {
    "text": "#f3ebdd",
    "faint": "#a99fb5",
    "own": "#6fe3ff",
    "gold": "#ffd45e",
    "foe": "#ff6b4f",
    "zone": "#8cf0a0",
    "shore": "#7fb2dd",
}
# The first are the farthest apart, since a small game uses only those.
_PRINCE_COLOURS = (
    *("#ff5d73", "#4da3ff", "#ffe14d", "#3ddc84", "#c792ff", "#ff9f40", "#2ee6d6", "#ff8ad8"),
    *("#b5e048", "#e8e8e8", "#c9966b", "#8585ff", "#9fd8ff", "#ffb9a3", "#3fae9a", "#d94fe0"),
)
PRINCE_INKS = {f"prince {index}": colour for index, colour in enumerate(_PRINCE_COLOURS)}
_TINTS = {
    f"land of {ink}": "#" + "".join(f"{14 + part * 3 // 10:02x}" for part in ImageColor.getrgb(colour))
    for ink, colour in PRINCE_INKS.items()
}
_NIGHT = "#0e0b13"
PALETTE = Palette(
    {
        **{f"band {index}": colour for index, colour in enumerate(GLOW)},
        **_TINTS,
        "night": _NIGHT,
        "grid": "#3a3149",
        "sea": "#15344f",
        "abroad": "#242a36",
        "beyond": "#1b2330",
        "road": "#66527c",
    },
    INKS | PRINCE_INKS,
    halo=_NIGHT,
)
EDGED_SCALE = 8
STRIPE = 16
_TINT_GRAIN = 2
_BAND_OF = np.digitize(np.arange(BANDS[-1] + 1), BANDS).astype(np.uint8)


@dataclass(frozen=True, slots=True, eq=False)
class Mark:
    """A symbol and its line in the legend."""

    shape: Shape
    ink: str
    label: Msg

    def stamp(self, size: int) -> Stamp:
        return PALETTE.mark(self.shape, self.ink, size)


ZONE = Mark("hatch", "zone", msg("zone you won"))


@dataclass(frozen=True)
class Window:
    """The cells that a map shows, and how many pixels each one gets."""

    west: int
    north: int
    columns: int
    rows: int
    tallest: int = SIDE
    """In pixels."""

    @cached_property
    def scale(self) -> float:
        return min(SIDE / self.columns, self.tallest / self.rows)

    @property
    def size(self) -> tuple[int, int]:
        return max(1, round(self.columns * self.scale)), max(1, round(self.rows * self.scale))

    @property
    def field(self) -> Box:
        """The pixels that show cells, without the margins."""
        width, height = self.size
        return LEFT, TOP, LEFT + width, TOP + height

    def __contains__(self, cell: tuple[int, int]) -> bool:
        return 0 <= cell[0] - self.west < self.columns and 0 <= cell[1] - self.north < self.rows

    def cells_of(self, whole_map: NDArray[Any]) -> NDArray[Any]:
        return whole_map[self.north : self.north + self.rows, self.west : self.west + self.columns]

    def centre(self, cell: tuple[float, float]) -> tuple[float, float]:
        scale = self.scale
        return LEFT + (cell[0] - self.west + 0.5) * scale, TOP + (cell[1] - self.north + 0.5) * scale

    def box(self, west: int, north: int, east: int, south: int) -> tuple[int, int, int, int]:
        """The pixels of these cells, both corners included, cut to the window."""
        left, top = self.centre((max(west, self.west) - 0.5, max(north, self.north) - 0.5))
        right, bottom = self.centre(
            (min(east + 1, self.west + self.columns) - 0.5, min(south + 1, self.north + self.rows) - 0.5)
        )
        return round(left), round(top), round(right), round(bottom)


def ground(density: NDArray[np.integer], window: Window) -> Image.Image:
    """The window's density, grid and coordinates. Its cost follows the pixels, not the size of the world."""
    width, height = window.size
    image, cells = PALETTE.canvas(WIDTH, TOP + height, "night"), Image.fromarray(bands(density, window))
    image.paste(cells.resize((width, height), Image.Resampling.NEAREST), (LEFT, TOP))
    draw_grid(image, window)
    return image


def bands(density: NDArray[np.integer], window: Window) -> Pixels:
    """One for each cell, or for each pixel if those are fewer."""
    (width, height), cells = window.size, window.cells_of(density)
    if window.scale < 1:
        cells = cells[np.ix_(samples(window.rows, height), samples(window.columns, width))]
    return _BAND_OF.take(cells)


def draw_grid(image: Surface, window: Window) -> None:
    width, height = window.size
    step = next(step for step in _steps() if step * window.scale >= 62)
    for x in range(-(-window.west // step) * step, window.west + window.columns, step):
        across = int(window.centre((x, 0))[0])
        image.paste(PALETTE["grid"], (across, TOP - 4, across + 1, TOP + height))
        label = PALETTE.word(str(x), "faint", LETTERS - 2)
        label.put(image, min(across, WIDTH - label.width / 2), TOP / 2 - 2)
    for y in range(-(-window.north // step) * step, window.north + window.rows, step):
        down = int(window.centre((0, y))[1])
        image.paste(PALETTE["grid"], (LEFT - 4, down, LEFT + width, down + 1))
        PALETTE.word(str(y), "faint", LETTERS - 2).put(image, LEFT - 4, min(down, TOP + height - 8), across=1)


def tint_districts(image: Image.Image, window: Window, cities: Sequence[tuple[Cell, str | None]]) -> None:
    """Colours the countryside of each city's district with its holder's ink, if it has one."""
    width, height = window.size
    x = (samples(window.columns, -(-width // _TINT_GRAIN)) + window.west).astype(np.int32)
    y = (samples(window.rows, -(-height // _TINT_GRAIN)) + window.north).astype(np.int32)[:, None]
    least = np.full((len(y), len(x)), np.iinfo(np.int32).max, np.int32)
    tints = np.zeros(least.shape, np.uint8)
    reach = _widest_district([cell for cell, _ in cities], window) if cities else 0
    for (city_x, city_y), ink in cities:
        columns = slice(*x.searchsorted((city_x - reach, city_x + reach + 1)))
        rows = slice(*y[:, 0].searchsorted((city_y - reach, city_y + reach + 1)))
        across, down = np.abs(x[columns] - city_x), np.abs(y[rows] - city_y)
        remoteness = (np.maximum(across, down) << 16) + np.minimum(across, down)
        tints[rows, columns][remoteness < least[rows, columns]] = PALETTE[f"land of {ink}"] if ink else 0
        np.minimum(least[rows, columns], remoteness, out=least[rows, columns])
    countryside = Image.fromarray(np.asarray(image.crop(window.field)) == 0)
    image.paste(
        Image.fromarray(tints).resize((width, height), Image.Resampling.NEAREST), (LEFT, TOP), countryside
    )


def _widest_district(centres: Sequence[Cell], window: Window) -> int:
    """No cell of the window is farther than this from its nearest city."""
    step, (x, y) = max(window.columns, window.rows) // 32 + 1, np.array(centres, np.int32).T
    across = np.abs(np.arange(window.west, window.west + window.columns, step)[:, None] - x)
    down = np.abs(np.arange(window.north, window.north + window.rows, step)[:, None, None] - y)
    return int(np.maximum(across, down).min(axis=2).max()) + step


def samples(cells: int, pixels: int) -> NDArray[np.intp]:
    return ((np.arange(pixels) + 0.5) * cells / pixels).astype(np.intp)


def _steps() -> Iterable[int]:
    return (digit * 10**power for power in range(7) for digit in (1, 2, 5) if digit * 10**power != 2)


def zone_shown(window: Window, zone: Zone) -> tuple[NDArray[np.bool_], Box] | None:
    """The zone's cells that are in the window, if any, and their pixels."""
    west, north = max(window.west, zone.left), max(window.north, zone.top)
    east = min(window.west + window.columns, zone.left + zone.width) - 1
    south = min(window.north + window.rows, zone.top + zone.height) - 1
    if west > east or north > south:
        return None
    part = zone.mask(slice(north - zone.top, south + 1 - zone.top))[
        :, west - zone.left : east + 1 - zone.left
    ]
    left, top, right, bottom = window.box(west, north, east, south)
    return (part, (left, top, max(right, left + 1), max(bottom, top + 1))) if part.any() else None


def hatch(image: Image.Image, window: Window, zone: Zone) -> bool:
    """False if none of the zone is in the window."""
    if (shown := zone_shown(window, zone)) is None:
        return False
    part, (left, top, right, bottom) = shown
    width, height = right - left, bottom - top
    pixels = np.array(image.crop((left, top, left + width, top + height)))
    rows, columns = samples(part.shape[0], height), samples(part.shape[1], width)
    inside = part.take(columns, axis=1).take(rows, axis=0)
    # Only the ground is hatched, so that the names on it stay legible.
    inked = inside & _stripes()[:height, :width] & (pixels < len(GLOW) + len(_TINTS))
    paint(pixels, PALETTE["zone"] - 4, inked)
    if window.scale >= EDGED_SCALE:
        core = inside.copy()
        for near, far in ((np.s_[2:], np.s_[:-2]), (np.s_[:, 2:], np.s_[:, :-2])):
            core[near] &= inside[far]
            core[far] &= inside[near]
        paint(pixels, PALETTE["zone"] - 1, inside ^ core)
    image.paste(Image.fromarray(pixels), (left, top))
    return True


@cache
def _stripes() -> NDArray[np.bool_]:
    """The pixels on the diagonals."""
    steps = np.arange(STRIPE)
    return np.tile((steps[:, None] + steps) % STRIPE == 0, (TALLEST // STRIPE + 1,) * 2)


def dashed_outline(image: Image.Image, box: tuple[int, int, int, int], ink: str) -> None:
    left, top, right, bottom = box
    across, down = _dashes().crop((0, 0, right - left, 2)), _dashes().crop((0, 0, 2, bottom - top))
    for corner, mask in (
        ((left, top), across),
        ((left, bottom - 2), across),
        ((left, top), down),
        ((right - 2, top), down),
    ):
        image.paste(PALETTE[ink], corner, mask)


@cache
def _dashes() -> Image.Image:
    on = np.arange(TALLEST + 1) % 12 < 6
    return Image.fromarray(on[:, None] & on[None, :])


class Labels:
    """Puts words beside marks, on the first side where they cover nothing."""

    def __init__(self, image: Surface) -> None:
        self._image = image
        self._taken: list[tuple[float, float, float, float]] = []

    def avoid_all_of(self, other: Labels) -> None:
        self._taken += other._taken

    def avoid(self, x: float, y: float, reach: float) -> None:
        self._taken.append((x - reach, y - reach, x + reach, y + reach))

    def put(self, word: Stamp, x: float, y: float, gap: float, insist: bool = False, apart: int = 0) -> bool:
        """False if there was no such side, and so the word was left out. It keeps `apart` from the rest."""
        width, height = word.width, word.height
        places = [
            (x - width / 2, y + gap - 3),
            (x - width / 2, y - gap - height + 3),
            (x + gap, y - height / 2),
            (x - gap - width, y - height / 2),
            *product((x + gap / 3, x - gap / 3 - width), (y + gap / 3, y - gap / 3 - height)),
        ]
        inside = [
            (min(max(left, LEFT), WIDTH - width), top)
            for left, top in places
            if TOP - 4 <= top <= self._image.height - height + 4
        ]
        free = (place for place in inside if self._is_free(place[0], place[1] + 5, width, height - 10))
        if apart:
            free = (
                place
                for place in free
                if self._is_free(
                    place[0] - apart,
                    place[1] + 5 - apart,
                    width + 2 * apart,
                    height - 10 + 2 * apart,
                    but=(x, y),
                )
            )
        if place := next(free, inside[0] if insist and inside else None):
            word.put(self._image, *place, across=0, down=0)
            self._taken.append((place[0], place[1] + 4, place[0] + width, place[1] + height - 4))
        return place is not None

    def _is_free(self, x: float, y: float, width: int, height: int, but: Point = (-1, -1)) -> bool:
        """Whatever covers the point `but` does not count."""
        return not any(
            x < right
            and left < x + width
            and y < bottom
            and top < y + height
            and not (left < but[0] < right and top < but[1] < bottom)
            for left, top, right, bottom in self._taken
        )


def finish(image: Image.Image, marks: Sequence[Mark], tr: Translator) -> bytes:
    return PALETTE.stacked(image, legend_of(tuple(marks), tr))


@lru_cache(maxsize=128)
def legend_of(marks: tuple[Mark, ...], tr: Translator) -> Backdrop:
    return PALETTE.backdrop(draw_legend(marks, tr, lambda height: PALETTE.canvas(WIDTH, height, "night")))


def draw_legend(marks: Sequence[Mark], tr: Translator, blank_of_height: Callable[[int], S]) -> S:
    places, x, y = [], LEFT, _LEGEND_ROW - 6
    for mark in marks:
        word = PALETTE.word(tr(mark.label), "text", LETTERS)
        if x + 24 + word.width > WIDTH:
            x, y = LEFT, y + _LEGEND_ROW
        places.append((mark, word, x, y))
        x += word.width + 42
    y += _LEGEND_ROW if marks else 0
    image = blank_of_height(y + _LEGEND_ROW - 8)
    for mark, word, left, middle in places:
        mark.stamp(18).put(image, left + 9, middle)
        word.put(image, left + 22, middle, across=0)
    _density_scale(image, y, tr)
    return image


def _density_scale(image: Surface, y: int, tr: Translator) -> None:
    least = PALETTE.word(tr.gettext("people a cell: {least}", least=LEAST_DENSITY), "faint", LETTERS)
    least.put(image, LEFT - 2, y, across=0)
    x = LEFT + least.width + 4
    image.paste(PALETTE["grid"], (x - 1, y - 9, x + 26 * len(GLOW) + 1, y + 9))
    for band in range(len(GLOW)):
        image.paste(band, (x + 26 * band, y - 8, x + 26 * (band + 1), y + 8))
    most = PALETTE.word(tr.word(float(BANDS[-1])), "faint", LETTERS)
    most.put(image, x + 26 * len(GLOW) + 6, y, across=0)
