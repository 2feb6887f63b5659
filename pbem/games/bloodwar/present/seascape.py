"""Paints a real map's sea, shores, foreign land, ferries and roads over its density."""

import math

import numpy as np
from PIL import Image, ImageDraw

from pbem.base.i18n import msg
from pbem.games.bloodwar.model.chart import CLOSED, FOREIGN, Chart
from pbem.games.bloodwar.present.canvas import GLOW, LEFT, PALETTE, TOP, Mark, Window
from pbem.reports.drawing import Pixels

PORT = Mark("ring", "shore", msg("port"))
FERRY = Mark("line", "shore", msg("ferry"))

_FILLS = {CLOSED: PALETTE["sea"], FOREIGN: PALETTE["abroad"], CLOSED | FOREIGN: PALETTE["beyond"]}
_CLOSE_UP = 4
"""In pixels a cell. From afar, roads and shores are drawn as lines, since single cells would not show."""
DASH_PIXELS = 5


def paint_sea(image: Image.Image, window: Window, chart: Chart) -> None:
    surface = window.cells_of(chart.surface)
    if not surface.any() and window.scale >= _CLOSE_UP:
        return
    width, height = window.size
    kinds = np.asarray(Image.fromarray(surface).resize((width, height), Image.Resampling.NEAREST))
    pixels = np.array(image.crop(window.field))
    fill_sea(pixels, kinds)
    field = Image.fromarray(pixels)
    if window.scale < _CLOSE_UP:
        home = np.pad(kinds == 0, 1, "edge")
        inland = home[:-2, 1:-1] & home[2:, 1:-1] & home[1:-1, :-2] & home[1:-1, 2:]
        field = Image.fromarray(np.where((kinds == 0) & ~inland, np.uint8(PALETTE["shore"] - 2), pixels))
        for road in chart.roads:
            ImageDraw.Draw(field).line([_point(window, cell) for cell in road], PALETTE["road"])
    for ferry in chart.ferries:
        _dashed_line(ImageDraw.Draw(field), _point(window, ferry[0]), _point(window, ferry[-1]))
    image.paste(field, (LEFT, TOP))


def fill_sea(pixels: Pixels, kinds: Pixels) -> None:
    is_peopled = (pixels > 0) & (pixels < len(GLOW))
    for kind, fill in _FILLS.items():
        np.putmask(pixels, (kinds == kind) & ~is_peopled & (pixels != PALETTE["grid"]), fill)


def _point(window: Window, cell: tuple[int, int]) -> tuple[float, float]:
    x, y = window.centre(cell)
    return x - LEFT, y - TOP


def _dashed_line(draw: ImageDraw.ImageDraw, start: tuple[float, float], end: tuple[float, float]) -> None:
    dashes = int(math.dist(start, end) / DASH_PIXELS / 2) + 1
    points = np.linspace(start, end, 2 * dashes).reshape(dashes, 4)
    for dash in points.tolist():
        draw.line(dash, PALETTE["shore"], 2)
