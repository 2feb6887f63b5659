"""The archive's pages from disk, and the copies of them that need no other file."""

import random

import pytest

from pbem.base import compression
from pbem.host.publish import archive
from pbem.reports import assets, dense_script, packing
from pbem.reports.archive import UNPACKER
from pbem.reports.templates import SHIPPED
from pbem.reports.unpacking import whole_file

PAGES = ["0002/reports/gustav.html", "0002/replay.it.html", "0002/gazette.html"]
UNPACKING = "".join(f'<script src="{(SHIPPED / name).as_uri()}"></script>' for name in UNPACKER)
EXPANDED = """(packed) => {
  const bytesOf = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (two) => parseInt(two, 16));
  const [sample, ...frames] = packed.map(bytesOf);
  const inHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return frames.map((frame) => inHex(pbemExpand(frame, sample).subarray(sample.length)));
}"""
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
    monkeypatch.setattr(packing, "_LEAST_BYTES_APART", 0)
    monkeypatch.setattr(archive, "archive_of", lambda host: archive.Archive(tmp_path, host.templates, "en"))
    archive.render_again(war.host, 2)

    pages, copy = sorted(tmp_path.glob("0002/reports/*.html")), tmp_path / "copy.html"
    assert len(pages) > 2  # so that one of them is no sample
    for long in pages:
        copy.write_bytes(whole_file(long))
        assert "<h2>" not in long.read_text()
        assert visit(long).evaluate(SHOWN) == visit(copy).evaluate(SHOWN)


def test_only_a_page_of_the_archive_is_copied_and_never_into_it(war, tmp_path):
    for page in ("../pbem.toml", "0002/reports/nobody.html", "0002/reports/gustav.json"):
        assert "is not a page of" in war.pbem("render", "--page", page, status=1).stderr
    inside = war.pbem("render", "--page", PAGES[0], "--output", war.host.archive / PAGES[2], status=1)
    assert "inside the archive" in inside.stderr


def kinds_of_data(dice):
    """Between them they bring out each kind of block, of literals and of table."""
    prose = (SHIPPED / "bloodwar/report.txt.j2").read_bytes()
    words = [dice.randbytes(dice.randrange(3, 6)) for _ in range(200)]
    for size in (0, 1, 20, 300, 5000, 140_000):
        yield dice.randbytes(min(size, 5000))
        yield b"z" * size * 2
        yield (prose * 12)[:size]
        yield bytes(dice.choices(range(5), k=size))
        yield b"".join(dice.choices(words, k=size // 3))
        yield b"".join(b"a" + prose[(at := dice.randrange(900)) : at + 20] for _ in range(size // 20))


@pytest.mark.parametrize("level", [-3, 1, 6, 19])
def test_the_script_expands_whatever_the_library_writes(visit, tmp_path, level):
    (tmp_path / "page.html").write_text(UNPACKING)
    page = visit(tmp_path / "page.html")
    for sample in (b"", (SHIPPED / "bloodwar/report.txt.j2").read_bytes()):
        texts = list(kinds_of_data(random.Random(level)))
        packed = [each.hex() for each in (sample, *map(compression.compressor(level, sample), texts))]
        assert page.evaluate(EXPANDED, packed) == [text.hex() for text in texts]


def test_the_script_reads_a_pool_that_needs_every_escape(visit, tmp_path):
    # Stored as it is, Arabic makes halves of surrogate pairs. The text comes at both even and odd places.
    awkward = '\0\0\0\n\0\r\0"\0\\\0( ) ' + "".join(map(chr, range(0x600, 0x800))) + "!"
    text = awkward + " " * (1 + len(awkward.encode()) % 2) + awkward
    stored = compression.compressor(-1000)(text.encode())
    assert awkward.encode() in stored
    (tmp_path / "pool.js").write_bytes(dense_script.calling("pbemPool", stored))
    gap = assets.deflated(b"<!--pool 0:0-->").decode()
    (tmp_path / "page.html").write_text(
        f'{UNPACKING}<script src="pool.js"></script>'
        f"<script>document.write = (text) => (window.written = [...text].map((each) => each.codePointAt(0)));"
        f'pbemUnpack("{gap}")</script>'
    )

    assert visit(tmp_path / "page.html").evaluate("() => window.written") == list(map(ord, text))
