"""What archived pages load: `turns/assets/` for the whole game, and `assets/` in each turn's folder.

A file is named after its content, so a page keeps the scripts that it was written for. Assets hold players'
secrets: the site and the export never give one out, but put those of a page back into it.
"""

import base64
import codecs
import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from isal import isal_zlib

from pbem.base import compression
from pbem.reports import dense_script
from pbem.reports.files import write_whole

FOLDER = "assets"
NAME_DIGITS = 20
_BETWEEN_PIECES = b"<!--piece-->"
_BARE_DEFLATE = -15
_LEVEL = 6
_TEXT_CALL = "pbemText"


def _expanded(data: bytes, sample: bytes = b"") -> bytes:
    if data.startswith(compression.MAGIC):
        return compression.expand(data, sample)
    return isal_zlib.decompress(data, _BARE_DEFLATE)  # as older archives have it


def deflated(text: bytes) -> bytes:
    """Compressed and in base64, as `templates/host/viewer/packed.js` reads it."""
    return base64.b64encode(compression.compressor(_LEVEL)(text))


def inflated(packed: bytes) -> bytes:
    return _expanded(base64.b64decode(packed))


def read_pool(path: Path) -> list[bytes]:
    return read_pools([path])[0]


def read_pools(paths: Iterable[Path]) -> list[list[bytes]]:
    """The pieces of each, which must come in the order in which a page loads them."""
    pools, sample = [], b""
    for script in map(Path.read_bytes, paths):
        if not script.startswith(codecs.BOM_UTF16_LE):  # older archives have them in base64
            pools.append(inflated(script.split(b'"')[1]).split(_BETWEEN_PIECES))
        elif dense_script.calls(_TEXT_CALL, script):
            pools.append([_expanded(dense_script.data_of(script), sample)])
            sample += pools[-1][0]
        else:
            pools.append(_expanded(dense_script.data_of(script)).split(_BETWEEN_PIECES))
    return pools


class Assets:
    """One folder of them. Several processes may write to it at once."""

    def __init__(self, parent: Path) -> None:
        self._folder = parent / FOLDER
        self._names: dict[bytes, str] = {}

    def add(self, content: bytes, suffix: str) -> str:
        """Returns the file's name. One that is there already is mended, if need be."""
        name = hashlib.sha256(content).hexdigest()[:NAME_DIGITS] + suffix
        path = self._folder / name
        if not path.exists() or path.read_bytes() != content:
            write_whole(path, content)
        return name

    def share(self, content: bytes, suffix: str) -> str:
        """As `add`, for what many pages will ask for."""
        if content not in self._names:
            self._names[content] = self.add(content, suffix)
        return self._names[content]

    def pool(self, pieces: Sequence[bytes]) -> str:
        """A script that hands pieces of text to a packed page: from disk a browser loads nothing else."""
        text = _BETWEEN_PIECES.join(pieces)
        if text not in self._names:
            self._names[text] = self.add_pool(text)
        return self._names[text]

    def add_pool(self, text: bytes) -> str:
        """As `pool`, for one piece that only one page will ask for."""
        return self.add(dense_script.calling("pbemPool", compression.compressor(_LEVEL)(text)), ".js")


class Texts:
    """The texts of pages that resemble each other. Each is compressed beside the first few, its samples."""

    def __init__(self, folder: Assets) -> None:
        self._folder = folder
        self._samples: dict[str, bytes] = {}
        self._compress = compression.compressor(_LEVEL)

    def add(self, text: bytes, is_sample: bool) -> list[str]:
        """Returns the pools that its page must load, in order. The last has the text."""
        pools = [*self._samples]
        pools.append(self._folder.add(dense_script.calling(_TEXT_CALL, self._compress(text)), ".js"))
        if is_sample:
            self._samples[pools[-1]] = text
            self._compress = compression.compressor(_LEVEL, b"".join(self._samples.values()))
        return pools
