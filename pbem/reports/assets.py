"""What archived pages load: `turns/assets/` for the whole game, and `assets/` in each turn's folder.

A file is named after its content, so a page keeps the scripts that it was written for. Assets hold players'
secrets: the site and the export never give one out, but put those of a page back into it.
"""

import base64
import codecs
import hashlib
from collections.abc import Sequence
from pathlib import Path

import deflate
from isal import isal_zlib

from pbem.reports import dense_script
from pbem.reports.files import write_whole

FOLDER = "assets"
NAME_DIGITS = 20
_BETWEEN_PIECES = b"<!--piece-->"
_BARE_DEFLATE = -15


def _compressed(text: bytes) -> bytes:
    """libdeflate is slower than ISA-L, but saves an eighth of what the archive keeps for years."""
    return bytes(deflate.deflate_compress(text, 5))


def deflated(text: bytes) -> bytes:
    """In base64, as `templates/host/viewer/packed.js` reads it."""
    return base64.b64encode(_compressed(text))


def inflated(packed: bytes) -> bytes:
    return isal_zlib.decompress(base64.b64decode(packed), _BARE_DEFLATE)


def read_pool(path: Path) -> list[bytes]:
    script = path.read_bytes()
    if script.startswith(codecs.BOM_UTF16_LE):
        return isal_zlib.decompress(dense_script.data_of(script), _BARE_DEFLATE).split(_BETWEEN_PIECES)
    return inflated(script.split(b'"')[1]).split(_BETWEEN_PIECES)  # older archives have them in base64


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
        return self.add(dense_script.calling("pbemPool", _compressed(text)), ".js")
