"""Maps as SVG. A sketch takes the same stamps as a canvas, and compresses far better."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pbem.reports.filters import data_uri

if TYPE_CHECKING:
    from pbem.reports.drawing import Palette, Pixels, Point

Box: TypeAlias = tuple[int, int, int, int]
"""Left, top, right and bottom."""


class Sketch:
    """Colours are the palette's indexes. Each call draws over what is there."""

    def __init__(self, palette: Palette, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._palette = palette
        self._figures: dict[str, int] = {}
        self._drawn: list[str] = []

    def paste(self, index: int, box: Box) -> None:
        """Fills the box, as an image's `paste` does."""
        self._drawn.append(f"<rect {_placed(box)} fill='{self._palette.colour(index)}'/>")

    def figure(self, element: str, x: int, y: int) -> None:
        number = self._figures.setdefault(element, len(self._figures))
        self._drawn.append(f"<use href='#f{number}' x='{x}' y='{y}'/>")

    def picture(self, address: str, box: Box) -> None:
        self._drawn.append(f"<image {_placed(box)} href='{address}'/>")

    def cells(self, indexes: Pixels, box: Box) -> None:
        """Stretches them over the box, with sharp edges."""
        self._drawn.append(
            f"<image {_placed(box)} preserveAspectRatio='none' style='image-rendering:pixelated' "
            f"href='{data_uri(self._palette.small_png(indexes))}'/>"
        )

    def lines(self, index: int, lines: Iterable[Iterable[Point]], within: Box, dash: int = 0) -> None:
        path = "".join("M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in line) for line in lines)
        (left, top, right, bottom), ink = within, self._palette.colour(index)
        self._drawn.append(
            f"<svg {_placed(within)} viewBox='{left} {top} {right - left} {bottom - top}'>"
            f"<path d='{path}' fill='none' stroke='{ink}' stroke-width='2' stroke-dasharray='{dash}'/></svg>"
        )

    def runs(
        self,
        index: int,
        flags: NDArray[np.bool_],
        thickness: float,
        matrix: Iterable[float],
        spacing: int = 1,
    ) -> None:
        """A line along each run of set flags. The SVG matrix takes columns, rows and thickness to pixels.

        Rows are `spacing` apart. A matrix that stretched them so would change how thin lines are drawn.
        """
        fenced = np.zeros((flags.shape[0], flags.shape[1] + 2), np.bool_)
        fenced[:, 1:-1] = flags
        y, x = np.divmod(np.flatnonzero(fenced[:, 1:] != fenced[:, :-1]), flags.shape[1] + 1)
        # Each end is given as a step from the one before: the same few small numbers compress best.
        x[1:], y[1:] = x[1:] - x[:-1], y[1:] - y[:-1]
        steps = np.stack((x[::2], y[::2] * spacing, x[1::2]), axis=1)
        path = "m%d %dh%d" * len(steps) % tuple(steps.ravel().tolist())
        numbers = " ".join(f"{each:g}" for each in matrix)
        self._drawn.append(
            f"<path transform='matrix({numbers})' stroke='{self._palette.colour(index)}' "
            f"stroke-width='{thickness:g}' d='{path}'/>"
        )

    def svg(self, foot: Sketch) -> str:
        """The file, with the foot below."""
        height = self.height + foot.height
        return (
            f"<svg xmlns='http://www.w3.org/2000/svg' width='{self.width}' height='{height}' "
            f"viewBox='0 0 {self.width} {height}' font-family='Source Sans Pro,sans-serif' "
            f"paint-order='stroke' stroke-linejoin='round'>{self._elements('f')}"
            f"<g transform='translate(0 {self.height})'>{foot._elements('g')}</g></svg>"
        )

    def _elements(self, prefix: str) -> str:
        figures = "".join([f"<g id='{prefix}{number}'>{each}</g>" for each, number in self._figures.items()])
        return f"<defs>{figures}</defs>" + "".join(self._drawn).replace("href='#f", f"href='#{prefix}")


def _placed(box: Box) -> str:
    left, top, right, bottom = box
    return f"x='{left}' y='{top}' width='{right - left}' height='{bottom - top}'"
