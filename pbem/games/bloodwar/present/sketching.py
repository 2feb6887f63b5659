"""What `canvas` and `seascape` paint pixel by pixel, for a sketch. The archive keeps long pages' maps so."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pbem.base.i18n import Translator
from pbem.games.bloodwar.model.chart import Chart
from pbem.games.bloodwar.model.zone import Zone
from pbem.games.bloodwar.present import canvas, seascape
from pbem.games.bloodwar.present.canvas import PALETTE, STRIPE, TOP, WIDTH, Mark, Window
from pbem.kit.presenter import Vector
from pbem.reports.drawing import Backdrop
from pbem.reports.sketch import Box, Sketch

_DASH = 6


def ground(density: NDArray[np.integer], window: Window, chart: Chart | None) -> Sketch:
    """Of a close-up, in which a cell has several pixels."""
    sketch, cells = Sketch(PALETTE, WIDTH, TOP + window.size[1]), canvas.bands(density, window)
    sketch.paste(PALETTE["night"], (0, 0, sketch.width, sketch.height))
    if chart:
        seascape.fill_sea(cells, window.cells_of(chart.surface))
    sketch.cells(cells, window.field)
    canvas.draw_grid(sketch, window)
    if chart:
        ferries = ((window.centre(ferry[0]), window.centre(ferry[-1])) for ferry in chart.ferries)
        sketch.lines(PALETTE["shore"], ferries, window.field, seascape.DASH_PIXELS)
    return sketch


def over(backdrop: Backdrop) -> Sketch:
    height, width = backdrop.pixels.shape
    sketch = Sketch(PALETTE, width, height)
    sketch.picture(Vector.BACKDROP, (0, 0, width, height))
    return sketch


def hatch(sketch: Sketch, window: Window, zone: Zone, backdrop: Backdrop | None) -> bool:
    """False if none of the zone is in the window."""
    if (shown := canvas.zone_shown(window, zone)) is None:
        return False
    part, (left, top, right, bottom) = shown
    x, y, is_inside = _diagonals(right - left, bottom - top)
    rows, columns = canvas.samples(part.shape[0], bottom - top), canvas.samples(part.shape[1], right - left)
    inked = part.take(rows.take(y) * part.shape[1] + columns) & is_inside
    if backdrop:  # so that the names on it stay legible
        inked &= backdrop.pixels.take((y + top) * sketch.width + (x + left)) <= PALETTE["grid"]
    sketch.runs(PALETTE["zone"] - 4, inked, 1, (1, -1, 0, 1, left, top + 1), STRIPE)
    if (side := window.scale) >= canvas.EDGED_SCALE:
        edge = PALETTE["zone"] - 1
        sketch.runs(edge, part[1:] ^ part[:-1], 2 / side, (side, 0, 0, side, left, top + side))
        sketch.runs(edge, part.T[1:] ^ part.T[:-1], 2 / side, (0, side, side, 0, left + side, top))
    return True


@lru_cache(maxsize=8)
def _diagonals(width: int, height: int) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.bool_]]:
    """The pixels of the stripes, a row for each, and which of them are in the box."""
    x = np.arange(width, dtype=np.int32)
    y = np.arange(0, width + height, STRIPE, dtype=np.int32)[:, None] - x
    return x, y.clip(0, height - 1), (y >= 0) & (y < height)


def dashed_outline(sketch: Sketch, box: Box, ink: str) -> None:
    left, top, right, bottom = box
    corners = (left + 1, top + 1), (right - 1, top + 1), (right - 1, bottom - 1), (left + 1, bottom - 1)
    sketch.lines(PALETTE[ink], [(*corners, corners[0])], box, _DASH)


@lru_cache(maxsize=128)
def legend_of(marks: tuple[Mark, ...], tr: Translator) -> Sketch:
    return canvas.draw_legend(marks, tr, _night)


def _night(height: int) -> Sketch:
    sketch = Sketch(PALETTE, WIDTH, height)
    sketch.paste(PALETTE["night"], (0, -1, WIDTH, height))  # overlapping, or a seam would show when scaled
    return sketch
