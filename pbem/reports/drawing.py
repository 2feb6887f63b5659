"""Drawing for maps: fonts, marks that differ by shape, and quick PNG files.

Maps use a palette, which encodes several times faster than RGB. Edges are smooth all the same: a mark or a
word is stamped with a halo, and the palette holds the shades between the halo and each ink.
"""

from __future__ import annotations

import io
import math
import struct
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

import numpy as np
from font_source_sans_pro import font_directory
from isal import isal_zlib
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageFont

from pbem.kit.presenter import Layers
from pbem.reports import figures
from pbem.reports.sketch import Sketch

Weight = Literal["Regular", "Semibold", "Bold", "It"]
Shape = Literal[
    "circle",
    "square",
    "diamond",
    "triangle",
    "wedge",
    "star",
    "cross",
    "plus",
    "house",
    "ring",
    "frame",
    "dashes",
    "hatch",
    "line",
    "bang",
]
Point = tuple[float, float]
Pixels = NDArray[np.uint8]
Surface = Image.Image | Sketch

SHADES = 8
_OVERSAMPLING = 4
_HALO = 2
_NO_FILTER, _UP_FILTER = 0, 2
_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"

_STAR = [
    (math.sin(step * math.pi / 5) * reach, 0.09 - math.cos(step * math.pi / 5) * reach)
    for step, reach in enumerate((1.05, 0.48) * 5)
]
_ARM = ((-0.24, -1.0), (0.24, -1.0), (0.24, -0.24))
_PLUS = [
    point
    for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))
    for point in ((a * x - b * y, a * y + b * x) for a, b in _ARM)
]
_OUTLINES: Mapping[str, list[Point]] = {
    "square": [(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)],
    "diamond": [(0, -1), (1, 0), (0, 1), (-1, 0)],
    "triangle": [(0, -0.95), (1, 0.85), (-1, 0.85)],
    "wedge": [(0, 0.95), (1, -0.85), (-1, -0.85)],
    "house": [(0, -1), (1, -0.1), (0.72, -0.1), (0.72, 0.9), (-0.72, 0.9), (-0.72, -0.1), (-1, -0.1)],
    "star": _STAR,
    "plus": _PLUS,
    "cross": [((x - y) * 0.78, (x + y) * 0.78) for x, y in _PLUS],
}


@cache
def font(size: int, weight: Weight = "Regular") -> ImageFont.FreeTypeFont:
    """A font that has accented letters, which Pillow's own lacks."""
    path = f"{font_directory}/SourceSansPro-{weight}.ttf"
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _advance(letter: str, size: int, weight: Weight) -> float:
    return font(size, weight).getlength(letter)


@lru_cache(maxsize=1024)
def _glyph(letter: str, size: int, weight: Weight) -> Image.Image:
    face = font(size, weight)
    mask = Image.new("L", (math.ceil(_advance(letter, size, weight)) + size // 2, sum(face.getmetrics())))
    ImageDraw.Draw(mask).text((1, 0), letter, 255, face)
    return mask


@lru_cache(maxsize=4096)
def text_mask(text: str, size: int, weight: Weight = "Regular") -> Image.Image:
    """A line of text as coverage, put together from cached letters: FreeType is far slower."""
    mask, x = Image.new("L", _text_size(text, size, weight)), 0.0
    for letter in text:
        mask.paste(255, (round(x), 0), _glyph(letter, size, weight))
        x += _advance(letter, size, weight)
    return mask


def _text_size(text: str, size: int, weight: Weight) -> tuple[int, int]:
    width = math.ceil(sum([_advance(letter, size, weight) for letter in text])) + 2
    return width, sum(font(size, weight).getmetrics())


@cache
def shape_mask(shape: Shape, size: int) -> Image.Image:
    side = size * _OVERSAMPLING
    mask = Image.new("L", (side, side))
    draw, box, line = ImageDraw.Draw(mask), (0, 0, side - 1, side - 1), max(side // 8, 2 * _OVERSAMPLING)
    if shape == "circle":
        draw.ellipse(box, 255)
    elif shape == "bang":
        draw.rectangle((side * 0.38, 0, side * 0.62, side * 0.6), 255)
        draw.rectangle((side * 0.38, side * 0.78, side * 0.62, side), 255)
    elif shape == "ring":
        draw.ellipse(box, outline=255, width=line)
    elif shape == "frame":
        draw.rectangle(box, outline=255, width=line)
    elif shape == "dashes":
        draw.rectangle(box, outline=255, width=line)
        draw.rectangle((side * 0.36, 0, side * 0.64, side), 0)
        draw.rectangle((0, side * 0.36, side, side * 0.64), 0)
    elif shape == "hatch":
        draw.rectangle(box, outline=255, width=line // 2)
        for offset in (-side // 2, 0, side // 2):
            draw.line((offset, side, side + offset, 0), 255, line // 2)
    elif shape == "line":
        draw.line((0, side, side, 0), 255, line)
    else:
        draw.polygon([((x + 1) * side / 2, (y + 1) * side / 2) for x, y in _OUTLINES[shape]], 255)
    return mask.reduce(_OVERSAMPLING)


def png(image: Image.Image) -> bytes:
    """Encodes a palette image, five times as fast as `Image.save` at its quickest."""
    return _encoded(np.asarray(image), bytes(image.getpalette() or ()))


def _encoded(pixels: Pixels, palette: bytes, clear: int | None = None, is_sparse: bool = False) -> bytes:
    height, width = pixels.shape
    # Each row opens with its filter. A whole map has many rows like the one above: only the change is kept.
    rows = np.empty((height, width + 1), np.uint8)
    if is_sparse:
        rows[:, 0], rows[:, 1:] = _NO_FILTER, pixels
    else:
        rows[:, 0], rows[0, 1:] = _UP_FILTER, pixels[0]
        np.subtract(pixels[1:], pixels[:-1], out=rows[1:, 1:])
    chunks = (
        b"IHDR" + struct.pack(">II5B", width, height, 8, 3, 0, 0, 0),  # 8 bits a pixel, indexed
        b"PLTE" + palette,
        *(() if clear is None else (b"tRNS" + b"\xff" * clear + b"\0",)),
        b"IDAT" + isal_zlib.compress(rows.data, 2),
        b"IEND",
    )
    return _PNG_SIGNATURE + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + isal_zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )


def paint(pixels: Pixels, index: int, where: NDArray[np.bool_]) -> None:
    """`pixels[where] = index`, without a branch for each pixel, which takes several times as long."""
    pixels ^= (pixels ^ np.uint8(index)) * where.view(np.uint8)


def flattened(own: bytes, top: bytes | None, bottom: bytes | None) -> bytes:
    """The picture that these `Layers` show."""
    image = Image.open(io.BytesIO(own), formats=["PNG"])
    pixels, clear = np.array(image), image.info["transparency"]
    for layer, step in ((top, 1), (bottom, -1)):
        if layer:
            behind = np.asarray(Image.open(io.BytesIO(layer), formats=["PNG"]))[::step]
            covering = pixels[::step][: len(behind)]
            np.copyto(covering, behind, where=covering == clear)
    return _encoded(pixels, bytes(image.getpalette() or ())[: 3 * clear])


@dataclass(frozen=True, slots=True)
class Backdrop:
    """A finished canvas that many pictures start or end with."""

    pixels: Pixels
    png: bytes


@dataclass(frozen=True, slots=True)
class Stamp:
    """A mark or a word, ready to put on any image of its palette."""

    pixels: Image.Image
    mask: Image.Image
    width: int
    height: int
    figure: str = ""
    """The same as an SVG element."""

    def put(self, image: Surface, x: float, y: float, across: float = 0.5, down: float = 0.5) -> None:
        """`across` and `down` say which point of the stamp, from 0 to 1, lands on x, y."""
        left, top = round(x - self.width * across), round(y - self.height * down)
        if isinstance(image, Sketch):
            image.figure(self.figure, left, top)
        else:
            image.paste(self.pixels, (left, top), self.mask)


class _Word(Stamp):
    """Its pixels are made when first asked for, which a sketch never does."""

    __slots__ = ("_make",)

    def __init__(self, make: Callable[[], Stamp], width: int, height: int, figure: str) -> None:
        for name, value in (("_make", make), ("width", width), ("height", height), ("figure", figure)):
            object.__setattr__(self, name, value)

    def __getattr__(self, name: str) -> Image.Image:
        if name not in ("pixels", "mask"):
            raise AttributeError(name)
        made = object.__getattribute__(self, "_make")()
        for each in ("pixels", "mask"):
            object.__setattr__(self, each, getattr(made, each))
        image: Image.Image = getattr(made, name)
        return image


class Palette:
    """Named colours. `fills` take the first indexes, in order; `inks` can also make stamps."""

    def __init__(self, fills: Mapping[str, str], inks: Mapping[str, str], halo: str) -> None:
        colours = [ImageColor.getrgb(colour)[:3] for colour in fills.values()]
        self._indexes = {name: index for index, name in enumerate(fills)}
        ground = ImageColor.getrgb(halo)[:3]
        for name, colour in inks.items():
            pairs = list(zip(ground, ImageColor.getrgb(colour)[:3], strict=True))
            for shade in range(SHADES):
                red, green, blue = (low + (high - low) * shade // (SHADES - 1) for low, high in pairs)
                colours.append((red, green, blue))
            self._indexes[name] = len(colours) - 1
        self._bytes = bytes(channel for colour in colours for channel in colour)
        self._halo = halo
        self.word = lru_cache(maxsize=8192)(self._word)
        self.mark = cache(self._mark)

    def __getitem__(self, name: str) -> int:
        return self._indexes[name]

    def colour(self, index: int) -> str:
        return "#" + self._bytes[3 * index : 3 * index + 3].hex()

    def canvas(self, width: int, height: int, fill: str) -> Image.Image:
        """An image of palette indexes. Only `png` gives it the colours."""
        return Image.new("L", (width, height), self[fill])

    def png(self, canvas: Image.Image) -> bytes:
        return _encoded(np.asarray(canvas), self._bytes)

    def small_png(self, pixels: Pixels) -> bytes:
        """Without the colours that come after the last one used."""
        return _encoded(pixels, self._bytes[: 3 * (int(pixels.max()) + 1)], is_sparse=True)

    def backdrop(self, canvas: Image.Image) -> Backdrop:
        return Backdrop(pixels := np.asarray(canvas), _encoded(pixels, self._bytes))

    def stacked(self, canvas: Image.Image, foot: Backdrop) -> bytes:
        """A canvas with the foot below it, as a PNG file."""
        return _encoded(np.vstack((np.asarray(canvas), foot.pixels)), self._bytes)

    def layers(self, canvas: Image.Image, foot: Backdrop, ground: Backdrop | None = None) -> Layers:
        """The picture of `stacked`, with only what differs from the foot and the ground in its own layer."""
        clear, drawn = len(self._bytes) // 3, np.asarray(canvas)
        own = np.full((len(drawn) + len(foot.pixels), canvas.width), clear, np.uint8)
        own[: len(drawn)] = drawn
        if ground:
            paint(own[: len(drawn)], clear, drawn == ground.pixels)
        encoded = _encoded(own, self._bytes + bytes(3), clear, is_sparse=ground is not None)
        return Layers(encoded, ground.png if ground else None, foot.png)

    def _word(self, text: str, ink: str, size: int, weight: Weight = "Regular") -> Stamp:
        width, height = _text_size(text, size, weight)
        start = _HALO + 1, _HALO + font(size, weight).getmetrics()[0]
        figure = figures.word(text, size, weight, start, width - 2, self.colour(self[ink]), self._halo)
        return _Word(
            lambda: self._stamp(text_mask(text, size, weight), ink, figure),
            width + 2 * _HALO,
            height + 2 * _HALO,
            figure,
        )

    def _mark(self, shape: Shape, ink: str, size: int) -> Stamp:
        middle = _HALO + size / 2
        figure = figures.mark(shape, _OUTLINES.get(shape), size, middle, self.colour(self[ink]), self._halo)
        return self._stamp(shape_mask(shape, size), ink, figure)

    def _stamp(self, coverage: Image.Image, ink: str, figure: str) -> Stamp:
        padded = coverage.crop((-_HALO, -_HALO, coverage.width + _HALO, coverage.height + _HALO))
        halo = _recoloured(padded.filter(ImageFilter.BoxBlur(_HALO - 0.5)), _SOLID)
        return Stamp(_recoloured(padded, _shades(self[ink])), halo.convert("1"), *padded.size, figure)


_SOLID = bytes([0] * 12 + [255] * 244)


def _recoloured(image: Image.Image, table: bytes) -> Image.Image:
    """As `Image.point`, which spends more on rounding its table than on a small image."""
    return Image.frombytes("L", image.size, image.tobytes().translate(table))


@cache
def _shades(ink: int) -> bytes:
    return bytes(ink - (SHADES - 1) + level * SHADES // 256 for level in range(256))
