import io
from typing import get_args

from PIL import Image

from pbem.reports.drawing import Palette, Shape, shape_mask, text_mask


def test_accented_letters_are_letters_and_not_boxes():
    assert len({text_mask(letter, 20).tobytes() for letter in "àèéìòù"}) == 6


def test_no_two_marks_have_the_same_shape():
    assert len({shape_mask(shape, 16).tobytes() for shape in get_args(Shape)}) == len(get_args(Shape))


def test_a_mark_lands_where_it_is_put_in_its_own_colour():
    palette = Palette({"ground": "#000080"}, {"red": "#ff0000"}, halo="#000000")
    canvas = palette.canvas(60, 40, "ground")
    palette.mark("circle", "red", 12).put(canvas, 40, 10)
    picture = Image.open(io.BytesIO(palette.png(canvas))).convert("RGB")
    assert picture.getpixel((40, 10)) == (255, 0, 0)
    assert picture.getpixel((10, 30)) == (0, 0, 128)
