"""The archive's SVG maps show what the mailed PNG files show."""

import base64
import io

import numpy as np
import pytest
from PIL import Image

from pbem.games.bloodwar.settings import SECOND_EDITION
from pbem.reports.archive import UNPACKER
from pbem.reports.packing import MOST_PLAIN_BYTES, Packer, TurnAssets
from tests.bloodwar.coast import OVEST, RIVA, Coast
from tests.bloodwar.present import stage

AS_PNG = """() => [...document.images].map((image) => {
  const { width, height } = image;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0);
  return canvas.toDataURL();
})"""


def pixels(png, block=1):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB").reduce(block), int)


def on_the_coast():
    coast = Coast(**SECOND_EDITION)
    gustav = coast.prince_of(OVEST)
    coast.prince_of(RIVA, "Ada", clan="Assassini").unit("Assassini", (21, 60), stance="peaceful")
    gustav.unit("Maghi", rank=4)
    coast.advance(3)
    return gustav


@pytest.mark.parametrize("scene", [lambda: stage.stormy_night()[1], on_the_coast], ids=["zone", "sea"])
def test_a_long_pages_maps_look_like_the_mailed_ones(visit, tmp_path, scene):
    gustav = scene()
    report = stage.report(gustav)
    unpacker = "".join(map(stage.TEMPLATES.script, UNPACKER))
    packer = Packer(TurnAssets(tmp_path, tmp_path / "0001", unpacker), 0)
    images = "".join(f'<img src="{address}">' for address in packer.images(report).values())
    html = packer.pack(f'<meta charset="utf-8"><body><main>{" " * MOST_PLAIN_BYTES}{images}</main>', report)
    (tmp_path / "0001/page.html").write_text(html)
    assert not list(tmp_path.rglob("*.png"))

    shown = [
        base64.b64decode(each.split(",")[1]) for each in visit(tmp_path / "0001/page.html").evaluate(AS_PNG)
    ]

    for sketch, mailed in zip(shown, report.images.values(), strict=True):
        # In blocks, since the browser's font is another, and no two programs draw an edge alike.
        apart = np.abs(pixels(sketch, 16) - pixels(mailed, 16))
        assert apart.max() < 50 and apart.mean() < 1.5
    near, mailed, window = pixels(shown[0]), pixels(report.images["near"]), report.context["window"]
    marked = [each.cell for each in (*gustav.view.units, *gustav.view.sightings) if each.cell in window]
    assert len(marked) > 1
    for x, y in (map(int, window.centre(cell)) for cell in marked):
        assert np.abs(near[y, x] - mailed[y, x]).max() < 80
    edges, mailed_edges = (
        (each[..., 1] - each.take([0, 2], axis=2).max(axis=2) > 45).sum() for each in (near, mailed)
    )
    assert edges == pytest.approx(mailed_edges, rel=0.25)  # the green round a zone
