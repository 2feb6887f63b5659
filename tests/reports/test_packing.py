"""An archived page leaves out what others have too, and comes back as it was."""

import base64
import io
import json
import random
import re
import zlib
from functools import partial
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from pbem.base.errors import PbemError
from pbem.kit.presenter import Page, SharedData, Vector
from pbem.reports import assets, dense_script
from pbem.reports.drawing import Palette
from pbem.reports.filters import data_uri, script_json
from pbem.reports.packing import MOST_PLAIN_BYTES, Packer, TurnAssets
from pbem.reports.sketch import Sketch
from pbem.reports.unpacking import whole_file

STYLE = "p{color:red}\n" * 100
SCRIPT = "console.log('a long script');\n" * 100
TOWNS = [{"name": f"Forlì <{number}>", "motto": "x" * 400} for number in range(9)]
LOOKS_PACKED = '<!--pool 0:0--><!--piece--><!--packed--> src="../assets/00000000000000000000.png"'


def cut_short(size, path):
    path.write_bytes(path.read_bytes()[:size])


def page_of(text, data=None, body=""):
    return (
        f'<html><head><style>{STYLE}</style></head><body><main class="paper"><!--now-->due<!--/now-->'
        f'{body}{text}</main><script type="application/json" id="viewer-data">{script_json(data)}</script>'
        f"<script>{SCRIPT}</script></body></html>"
    )


@pytest.fixture
def packer(tmp_path):
    kept = TurnAssets(tmp_path, tmp_path / "0001", "the unpacker")
    return lambda: Packer(kept, 1)


@pytest.fixture
def store(tmp_path, packer):
    def write(name, html, page=None, packing=None):
        path = tmp_path / "0001/reports" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text((packing or packer()).pack(html, page or Page({})))
        return path

    return write


@pytest.mark.parametrize(
    "html",
    [
        page_of("short"),
        page_of("è lungo " * MOST_PLAIN_BYTES, LOOKS_PACKED),
        "no markup at all",
        "<body>no main and no end" + "." * MOST_PLAIN_BYTES,
        f"<body><main></main><script>{SCRIPT} never closed",
    ],
    ids=["short", "long", "bare", "open", "broken"],
)
def test_a_page_comes_back_byte_for_byte(store, html):
    assert whole_file(store("ada.html", html)).decode() == html


def test_a_short_page_is_readable_as_it_lies_and_a_long_one_keeps_its_marks(store):
    assert "The night passed" in store("ada.html", page_of("The night passed")).read_text()
    long = store("bob.html", page_of("The night passed. " * MOST_PLAIN_BYTES)).read_text()
    assert len(long) < MOST_PLAIN_BYTES
    assert "<!--now-->due<!--/now-->" in long and "pbem render --page" in long


def test_pages_share_their_assets_and_each_gets_back_only_its_own_items(store, tmp_path):
    sizes = []
    for name, towns in (("ada.html", TOWNS[:3]), ("bob.html", [TOWNS[7], TOWNS[2]])):
        html = page_of("hello", {"towns": towns})
        path = store(name, html, Page({}, shared=[SharedData(towns, TOWNS)]))
        sizes.append(sum(each.stat().st_size for each in tmp_path.rglob("assets/*")))
        assert path.stat().st_size < 600
        assert json.loads(re.search(rb'viewer-data">(.*?)</script>', whole_file(path))[1]) == {"towns": towns}
    assert sizes[0] == sizes[1]


def test_a_picture_in_layers_comes_back_as_the_mail_has_it(store, packer):
    palette = Palette({"night": "#000", "land": "#0a0"}, {"own": "#fff"}, "#000")
    canvas = palette.canvas(40, 30, "land")
    ground, foot = palette.backdrop(canvas), palette.backdrop(palette.canvas(40, 8, "night"))
    palette.mark("star", "own", 12).put(canvas, 20, 25)
    mailed = palette.stacked(canvas, foot)
    page, packing = Page({}, {"map": mailed}, layers={"map": palette.layers(canvas, foot, ground)}), packer()

    path = store("ada.html", page_of(f'<img src="{packing.images(page)["map"]}">'), page, packing)

    found = base64.b64decode(re.search(rb'base64,([^"]*)', whole_file(path))[1])
    assert np.array_equal(*(Image.open(io.BytesIO(png)).convert("RGBA") for png in (found, mailed)))


def sketched(name):
    palette = Palette({"night": "#000"}, {"own": "#fff"}, "#000")
    sketch = Sketch(palette, 200, 30)
    sketch.picture(Vector.BACKDROP, (0, 0, 200, 30))
    palette.word(name, "own", 12).put(sketch, 100, 15)
    vector = Vector(sketch.svg(Sketch(palette, 200, 8)), b"the ground")
    return Page({}, {"map": b"the mailed map"}, vectors={"map": vector})


@pytest.mark.parametrize(
    "name", ["Forlì", "</text><script>", "50% #1 &amp; \"a\" 'b'", Vector.BACKDROP, "href='#f"]
)
def test_a_long_page_has_its_map_as_svg_in_which_names_stay_text(store, packer, name):
    page, packing = sketched(name), packer()
    html = page_of(f'<img src="{packing.images(page)["map"]}">', body="." * MOST_PLAIN_BYTES)

    address = re.search(
        r'<img src="([^"<>]*)">', whole_file(store("ada.html", html, page, packing)).decode()
    )[1]

    svg = ElementTree.fromstring(unquote(address.removeprefix("data:image/svg+xml,")))
    assert list(svg.itertext()) == [name]
    assert svg.find("{*}image").get("href") == data_uri(b"the ground")


def test_a_short_page_has_its_map_as_a_file_that_needs_no_script(store, packer):
    page, packing = sketched("Verona"), packer()
    path = store("ada.html", page_of(f'<img src="{packing.images(page)["map"]}">'), page, packing)
    assert (
        path.parent / re.search(r'<img src="(.*?)">', path.read_text())[1]
    ).read_bytes() == b"the mailed map"


def test_any_bytes_come_back_from_a_script_that_is_hardly_longer():
    data = np.arange(1 << 16, dtype="<u2").tobytes()
    script = dense_script.calling("take", data)
    assert dense_script.data_of(script) == data
    assert len(script) < 1.04 * len(data)
    assert re.fullmatch('take\\("[^\0\n\r"\\\\\u2028\u2029]*"\\);\n', script.decode("utf-16"))


@pytest.mark.parametrize(
    "script",
    [lambda data: b'pbemPool("%b");\n' % base64.b64encode(data), partial(dense_script.calling, "pbemPool")],
)
def test_a_page_whose_pools_are_deflated_still_comes_back(store, tmp_path, script):
    path = store("ada.html", html := page_of("hello"))
    [pool] = (each for each in tmp_path.glob("assets/*.js") if each.read_bytes() != b"the unpacker")
    pool.write_bytes(script(zlib.compress(assets.read_pool(pool)[0], wbits=-15)))
    assert whole_file(path).decode() == html


def test_a_page_takes_little_room_beside_its_samples_and_comes_back_without_them(store, tmp_path):
    kept, common = (
        TurnAssets(tmp_path, tmp_path / "0001", "the unpacker"),
        random.Random(1).randbytes(40_000).hex(),
    )
    sizes = []
    for name, kind, is_sample in (
        ("ada", "en", True),
        ("bob", "en", True),
        ("cy", "en", False),
        ("dino", "it", False),
    ):
        html = page_of(f"The secret of {name}. {common}")
        assert (
            whole_file(store(f"{name}.html", html, packing=Packer(kept, 1, kind, is_sample))).decode() == html
        )
        sizes.append(sum(each.stat().st_size for each in tmp_path.glob("0001/assets/*")))
    assert [growth > 1000 for growth in np.diff([0, *sizes])] == [True, False, False, True]


def test_markup_that_names_the_turn_does_not_store_the_scripts_again(store, tmp_path):
    script = f"<script>{random.Random(1).randbytes(9000).hex()}</script>"
    for turn in (1, 2):
        store("ada.html", f"<body><main></main><template>{'Turn ' * 200}{turn}</template>{script}</body>")
    assert sum(each.stat().st_size > 9000 for each in tmp_path.glob("assets/*")) == 1


@pytest.mark.parametrize("harm", [Path.unlink, *(partial(cut_short, size) for size in (0, 2, 41, 60))])
def test_a_lost_asset_is_told_and_writing_again_mends_it(store, tmp_path, harm):
    path = store("ada.html", html := page_of("hello"))
    for script in tmp_path.glob("assets/*.js"):
        harm(script)
    with pytest.raises(PbemError, match="pbem render"):
        whole_file(path)
    store("ada.html", html, packing=Packer(TurnAssets(tmp_path, tmp_path / "0001", "the unpacker"), 1))
    assert whole_file(path).decode() == html
