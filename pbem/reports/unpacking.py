"""An archived page as one file that needs no other, as the site, the export and `render --page` give it."""

import re
from collections.abc import Iterator
from pathlib import Path

from isal import isal_zlib

from pbem.base.errors import PbemError
from pbem.reports import assets
from pbem.reports.filters import data_uri

_ASSET = re.compile(rb"(?:\.\./)*%b/[0-9a-f]{%d}\.[a-z]+" % (assets.FOLDER.encode(), assets.NAME_DIGITS))
_STYLE_LINK = re.compile(rb'<link rel="stylesheet" data-asset href="([^"]+)">')
_PICTURES = re.compile(rb"<style data-pictures>([^<]*)</style>")
_PICTURE = re.compile(rb'img\[src="([^"]+)"\]\{([^}]*)\}')
_LAYER = re.compile(rb"url\(([^)]+)\) (top|bottom)")
_PACKED = re.compile(rb'<!--packed-->(.*?)<script>pbemUnpack\("([^"]*)"\)</script><!--/packed-->')
_GAP = re.compile(rb"<!--pool (\d+):([\d,]+)-->")


def whole_file(path: Path) -> bytes:
    """Any file of the archive. One that loads nothing comes as it is."""
    content = path.read_bytes()
    if path.suffix != ".html":
        return content
    try:
        return _Unpacker(path.parent).whole(content)
    except (OSError, ValueError, IndexError, isal_zlib.error) as error:  # type: ignore[misc]
        raise PbemError(
            f"{path} or one of its assets is missing or damaged ({error}); `pbem render` writes them again."
        ) from error


def assets_of(path: Path) -> Iterator[Path]:
    """The files that a page loads. It names them all in its plain part."""
    return ((path.parent / address.decode()).resolve() for address in _ASSET.findall(path.read_bytes()))


class _Unpacker:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def whole(self, page: bytes) -> bytes:
        page = _STYLE_LINK.sub(lambda link: b"<style>%b</style>" % self._path(link[1]).read_bytes(), page)
        page = _PACKED.sub(self._unpacked, page)
        if pictures := _PICTURES.search(page):
            page = page.replace(pictures[0], b"")
            for address, backdrop in _PICTURE.findall(pictures[1]):
                page = page.replace(address, data_uri(self._picture(address, backdrop)).encode())
        return page

    def _unpacked(self, packed: re.Match[bytes]) -> bytes:
        _, *addresses = _ASSET.findall(packed[1])
        pools = assets.read_pools(map(self._path, addresses))

        def filled(text: bytes) -> bytes:
            return _GAP.sub(
                lambda gap: b",".join(pools[int(gap[1])][int(place)] for place in gap[2].split(b",")), text
            )

        return filled(filled(assets.inflated(packed[2])))  # the page's own text may be in a pool

    def _picture(self, address: bytes, backdrop: bytes) -> bytes:
        own = self._path(address).read_bytes()
        behind = {edge: self._path(layer).read_bytes() for layer, edge in _LAYER.findall(backdrop)}
        if not behind:
            return own
        from pbem.reports.drawing import flattened

        return flattened(own, behind.get(b"top"), behind.get(b"bottom"))

    def _path(self, address: bytes) -> Path:
        return self._folder / address.decode()
