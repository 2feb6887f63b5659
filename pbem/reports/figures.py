"""A stamp's mark or word as an SVG element. Its box is that of the stamp's pixels, halo included."""

from __future__ import annotations

import re
from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pbem.reports.drawing import Point, Shape, Weight

_HALO_STROKE = 3
_WEIGHTS = {"Semibold": " font-weight='600'", "Bold": " font-weight='700'", "It": " font-style='italic'"}
_NOT_IN_XML = re.compile("[\0-\x1f\ud800-\udfff\ufffe\uffff]")


def word(text: str, size: int, weight: Weight, start: Point, length: int, ink: str, halo: str) -> str:
    """It is fitted to `length`, since the reader's font may be another."""
    return (
        f"<text x='{start[0]}' y='{start[1]}' textLength='{length}' lengthAdjust='spacingAndGlyphs' "
        f"font-size='{size - 1}'{_WEIGHTS.get(weight, '')} fill='{ink}' stroke='{halo}' "
        f"stroke-width='{_HALO_STROKE}'>{escape(_NOT_IN_XML.sub(' ', text))}</text>"
    )


def mark(shape: Shape, outline: Sequence[Point] | None, size: int, middle: float, ink: str, halo: str) -> str:
    """`outline` is that of a polygon, from -1 to 1."""
    half, line = size / 2, max(size / 8, 2)
    centred = f"transform='translate({middle:g} {middle:g})'"
    if outline or shape == "circle":
        path = _polygon(outline, half) if outline else _circle(half)
        return f"<path {centred} d='{path}' fill='{ink}' stroke='{halo}' stroke-width='{_HALO_STROKE}'/>"
    line = {"hatch": line / 2, "bang": size / 4}.get(shape, line)
    path = _strokes(shape, half, round(half - line / 2, 1))
    return "".join(
        f"<path {centred} d='{path}' fill='none' stroke='{colour}' stroke-width='{width:g}'/>"
        for colour, width in ((halo, line + _HALO_STROKE), (ink, line))
    )


def _polygon(outline: Sequence[Point], scale: float) -> str:
    return "M" + " ".join(f"{round(x * scale, 1):g} {round(y * scale, 1):g}" for x, y in outline) + "z"


def _circle(radius: float) -> str:
    return f"M0 {radius:g}a{radius:g} {radius:g} 0 1 1 .01 0z"


def _strokes(shape: Shape, half: float, inner: float) -> str:
    frame = _polygon([(-1, -1), (1, -1), (1, 1), (-1, 1)], inner)
    diagonal, arm = f"M{-half:g} {half:g}L{half:g} {-half:g}", round(0.28 * half, 1)
    corners = ((x * arm, y * inner, x * inner, y * arm) for x in (-1, 1) for y in (-1, 1))
    return {
        "ring": _circle(inner),
        "frame": frame,
        "dashes": "".join("M{:g} {:g}H{:g}V{:g}".format(*corner) for corner in corners),
        "hatch": f"{frame}{diagonal}M{-half:g} 0L0 {-half:g}M0 {half:g}L{half:g} 0",
        "line": diagonal,
        "bang": f"M0 {-half:g}V{0.2 * half:g}M0 {0.56 * half:g}V{half:g}",
    }[shape]
