"""The archive's pages from disk, and the copies of them that need no other file."""

import base64
import random
import zlib

import pytest

from pbem.host.publish import archive
from pbem.reports import assets, dense_script, packing
from pbem.reports.templates import SHIPPED
from pbem.reports.unpacking import whole_file

PAGES = ["0002/reports/gustav.html", "0002/replay.it.html", "0002/gazette.html"]
PARAGRAPHS = "() => [...document.querySelectorAll('p')].map((each) => each.textContent)"
SHOWN = """() => [
  document.querySelector("main").textContent,
  getComputedStyle(document.querySelector("h1")).font,
  [...document.images].map((image) => [image.naturalWidth, image.naturalHeight]),
  [...document.querySelectorAll("script[type]")].map((script) => script.textContent),
]"""


@pytest.mark.parametrize("name", PAGES)
def test_a_copy_alone_shows_what_the_page_shows_in_the_archive(war, visit, tmp_path, name):
    copy = tmp_path / war.pbem("render", "--page", name, "--output", tmp_path).stdout.strip()
    assert b"assets/" not in copy.read_bytes()
    assert visit(copy).evaluate(SHOWN) == visit(war.host.archive / name).evaluate(SHOWN)


def test_a_long_page_opens_from_disk_too(war, visit, tmp_path, monkeypatch):
    monkeypatch.setattr(packing, "MOST_PLAIN_BYTES", 0)
    monkeypatch.setattr(archive, "archive_of", lambda host: archive.Archive(tmp_path, host.templates, "en"))
    archive.render_again(war.host, 2)
    long, copy = tmp_path / PAGES[0], tmp_path / "copy.html"
    copy.write_bytes(whole_file(long))

    assert "<h2>" not in long.read_text()
    assert visit(long).evaluate(SHOWN) == visit(copy).evaluate(SHOWN)


def test_only_a_page_of_the_archive_is_copied_and_never_into_it(war, tmp_path):
    for page in ("../pbem.toml", "0002/reports/nobody.html", "0002/reports/gustav.json"):
        assert "is not a page of" in war.pbem("render", "--page", page, status=1).stderr
    inside = war.pbem("render", "--page", PAGES[0], "--output", war.host.archive / PAGES[2], status=1)
    assert "inside the archive" in inside.stderr


def test_the_script_inflates_every_kind_of_block(visit, tmp_path):
    dice = random.Random(1)
    words = ["".join(dice.choices("aeiouè龍bcd", k=dice.randrange(1, 300))) for _ in range(150)]
    text = " ".join(dice.choices(words, k=600)) + "z" * 1000
    calls = []
    for level, strategy in ((0, 0), (6, zlib.Z_FIXED), (9, 0)):
        deflater = zlib.compressobj(level, wbits=-15, strategy=strategy)
        packed = base64.b64encode(deflater.compress(f"<p>{text}</p>".encode()) + deflater.flush())
        calls.append(f'<script>pbemUnpack("{packed.decode()}")</script>')
    script = (SHIPPED / "host/viewer/packed.js").as_uri()
    (tmp_path / "page.html").write_text(f'<body><script src="{script}"></script>{"".join(calls)}')

    assert visit(tmp_path / "page.html").evaluate(PARAGRAPHS) == [text] * 3


def test_the_script_reads_a_pool_that_needs_every_escape(visit, tmp_path):
    # Stored as it is, Arabic makes halves of surrogate pairs. The text comes at both even and odd places.
    awkward = '\0\0\0\n\0\r\0"\0\\\0( ) ' + "".join(map(chr, range(0x600, 0x800))) + "!"
    text = awkward + " " * (1 + len(awkward.encode()) % 2) + awkward
    (tmp_path / "pool.js").write_bytes(dense_script.calling("pbemPool", zlib.compress(text.encode(), 0, -15)))
    script, gap = (SHIPPED / "host/viewer/packed.js").as_uri(), assets.deflated(b"<!--pool 0:0-->").decode()
    (tmp_path / "page.html").write_text(
        f'<script src="{script}"></script><script src="pool.js"></script>'
        f"<script>document.write = (text) => (window.written = [...text].map((each) => each.codePointAt(0)));"
        f'pbemUnpack("{gap}")</script>'
    )

    assert visit(tmp_path / "page.html").evaluate("() => window.written") == list(map(ord, text))
