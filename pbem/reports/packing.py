"""Makes a turn's pages small for the archive. `pbem.reports.unpacking` makes them whole again.

Styles, pictures, scripts and the data that pages have in common go to the assets. What only scripts read is
compressed, and so is a long page's text, with its maps as SVG; a script writes it back as the page opens.
"""

import re
import secrets
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from pbem.kit.presenter import Page, SharedData, Vector
from pbem.reports import assets
from pbem.reports.assets import Assets, Texts
from pbem.reports.filters import data_uri, script_bytes
from pbem.reports.lazy import Lazy

MOST_PLAIN_BYTES = 32_000
"""A page with no more markup than this can be read from disk without scripts."""
_LEAST_SHARED_BYTES = 600
_LEAST_BYTES_APART = 32_000
"""A pool is denser than the page's own base64. From here on, that pays for a file."""

_UNSAFE_IN_ADDRESS = b'%#&"<>'
_STYLE = re.compile(rb"<style>([^<]{%d,})</style>" % _LEAST_SHARED_BYTES)
_ELEMENT = re.compile(rb"<(style|script|template)\b[^>]*>")
_OWN_DATA = re.compile(rb'id="(viewer-data|composer-setup)"')
_MAIN = re.compile(rb"<main\b[^>]*>")
_NOTICE = (
    b'<p id="packed" class="warn" lang="en">The rest needs scripts and the archive\'s <code>assets</code> '
    b"folders. <code>pbem render --page</code> writes a copy that needs neither.</p>"
)


class TurnAssets:
    """Where one turn's pages keep what they load."""

    def __init__(self, root: Path, folder: Path, unpacker: str) -> None:
        self.of_game, self.of_turn, self.unpacker = Assets(root), Assets(folder), unpacker.encode()
        self.texts: defaultdict[str, Texts] = defaultdict(partial(Texts, self.of_turn))
        """By the kind of page."""
        self._backdrops: dict[bytes, str] = {}
        self._lists: dict[int, tuple[Sequence[Any], str, list[bytes], dict[int, int]]] = {}

    def backdrop(self, png: bytes) -> str:
        """The pool that has its address."""
        if png not in self._backdrops:
            self._backdrops[png] = self.of_turn.add_pool(data_uri(png).encode())
        return self._backdrops[png]

    def excerpt(self, shared: SharedData) -> tuple[bytes, str, Sequence[int]]:
        """The text of these items in a page, the pool that has them, and their places in it."""
        if (among := shared.among) is None:
            text = b",".join(map(script_bytes, shared.items))
            return text, self.of_turn.pool([text]), [0]
        if id(among) not in self._lists:
            pieces, places = list(map(script_bytes, among)), {id(item): at for at, item in enumerate(among)}
            self._lists[id(among)] = among, self.of_game.pool(pieces), pieces, places
        _, pool, pieces, places = self._lists[id(among)]
        chosen = [places[id(item)] for item in shared.items]
        return b",".join([pieces[place] for place in chosen]), pool, chosen


class Packer:
    """Packs one page, which lies `depth` folders below its turn's.

    If it `is_sample`, the later pages of its `kind` are compressed beside it, and load its text too.
    """

    def __init__(self, kept: TurnAssets, depth: int, kind: str = "", is_sample: bool = False) -> None:
        self._kept, self._texts, self._is_sample = kept, kept.texts[kind], is_sample
        self._of_turn = "../" * depth + assets.FOLDER + "/"
        self._of_game = "../" + self._of_turn
        self._picture_rules: list[str] = []
        self._pools: dict[str, int] = {}
        self._stand_ins: dict[bytes, str] = {}

    def images(self, page: Page) -> Mapping[str, str]:
        """The address of each picture, which is written when a template first asks."""
        return Lazy({name: partial(self._address, page, name) for name in page.images})

    def pack(self, html: str, page: Page) -> str:
        head, markup, layer, end = _sections(html.encode())
        cut = len(markup) if len(markup) <= MOST_PLAIN_BYTES else _after_marks(markup)
        plain, packed = markup[:cut], markup[cut:]
        layer = self._without_shared_data(self._without_elements(layer), page)
        for stand_in, name in self._stand_ins.items():
            if stand_in in packed:
                packed = packed.replace(stand_in, self._inline(page.vectors[name]))
            if any(stand_in in part for part in (head, plain, layer)):
                address = self._picture(page, name).encode()
                head, plain, layer = (part.replace(stand_in, address) for part in (head, plain, layer))
        packed += layer
        if self._pools or len(packed) >= _LEAST_SHARED_BYTES:
            packed = self._unpacking(packed, is_text=cut < len(markup))
        rules = "".join(self._picture_rules).encode()
        pictures = rules and b"<style data-pictures>%b</style>" % rules
        return b"".join((_STYLE.sub(self._style_link, head), pictures, plain, packed, end)).decode()

    def _address(self, page: Page, name: str) -> str:
        if name not in page.vectors:
            return self._picture(page, name)
        # Its form depends on how long the page turns out. No player can write this word.
        stand_in = secrets.token_hex()
        self._stand_ins[stand_in.encode()] = name
        return stand_in

    def _inline(self, vector: Vector) -> bytes:
        """Not in base64, which would compress badly."""
        address = b"data:image/svg+xml," + _in_address(vector.svg.encode())
        if vector.backdrop is None:
            return address
        pool = self._of_turn + self._kept.backdrop(vector.backdrop)
        return address.replace(_in_address(Vector.BACKDROP.encode()), self._gap(pool, [0]))

    def _picture(self, page: Page, name: str) -> str:
        folder, backdrop = self._kept.of_turn, ""
        if name in page.layers:
            layers = page.layers[name]
            address = self._of_turn + folder.add(layers.own, ".png")
            behind = {
                "top": layers.top and self._of_turn + folder.share(layers.top, ".png"),
                "bottom": layers.bottom and self._of_game + self._kept.of_game.share(layers.bottom, ".png"),
            }
            backdrop = "print-color-adjust:exact;background:" + ",".join(
                f"url({layer!s}) {edge}/100% no-repeat" for edge, layer in behind.items() if layer
            )
        else:
            address = self._of_turn + folder.add(page.images[name], ".png")
        self._picture_rules.append(f'img[src="{address}"]{{{backdrop}}}')
        return address

    def _style_link(self, style: re.Match[bytes]) -> bytes:
        address = self._of_game + self._kept.of_game.share(style[1], ".css")
        return f'<link rel="stylesheet" data-asset href="{address}">'.encode()

    def _without_elements(self, layer: bytes) -> bytes:
        """The long ones go to two pools: markup may name the turn, so it is kept apart from the rest."""
        cuts: list[tuple[bytes, bool, int]] = []
        elements: defaultdict[bool, list[bytes]] = defaultdict(list)
        done = after = 0
        while opening := _ELEMENT.search(layer, after):
            closing, is_markup = b"</%b>" % opening[1], opening[1] == b"template"
            after = max(layer.find(closing, opening.end()) + len(closing), opening.end())
            if after - opening.start() >= _LEAST_SHARED_BYTES and not _OWN_DATA.search(opening[0]):
                cuts.append((layer[done : opening.start()], is_markup, len(elements[is_markup])))
                elements[is_markup].append(layer[opening.start() : after])
                done = after
        pools = {kind: self._of_game + self._kept.of_game.pool(each) for kind, each in elements.items()}
        pieces = (before + self._gap(pools[kind], [place]) for before, kind, place in cuts)
        return b"".join([*pieces, layer[done:]])

    def _without_shared_data(self, layer: bytes, page: Page) -> bytes:
        for shared in page.shared:
            text, pool, places = self._kept.excerpt(shared)
            folder = self._of_turn if shared.among is None else self._of_game
            if len(text) >= _LEAST_SHARED_BYTES and (at := layer.find(text)) >= 0:
                layer = layer[:at] + self._gap(folder + pool, places) + layer[at + len(text) :]
        return layer

    def _gap(self, pool: str, places: Sequence[int]) -> bytes:
        """Nothing that a player writes can look like this, since pages escape every `<`."""
        number = self._pools.setdefault(pool, len(self._pools))
        return f"<!--pool {number}:{','.join(map(str, places))}-->".encode()

    def _unpacking(self, text: bytes, is_text: bool) -> bytes:
        if len(text) >= _LEAST_BYTES_APART:
            for pool in self._texts.add(text, self._is_sample):  # the samples must be loaded too
                text = self._gap(self._of_turn + pool, [0])
        unpacker = self._of_game + self._kept.of_game.share(self._kept.unpacker, ".js")
        scripts = "".join(f'<script src="{address}"></script>' for address in (unpacker, *self._pools))
        return b'<!--packed-->%b%b<script>pbemUnpack("%b")</script><!--/packed-->' % (
            _NOTICE if is_text else b"",
            scripts.encode(),
            assets.deflated(text),
        )


def _in_address(text: bytes) -> bytes:
    for mark in _UNSAFE_IN_ADDRESS:
        text = text.replace(bytes([mark]), b"%%%02X" % mark)
    return text


def _sections(page: bytes) -> tuple[bytes, bytes, bytes, bytes]:
    """The head, what anyone can read, the interactive layer and the closing tags. Any may be empty."""
    body = at if (at := page.find(b"</head>")) >= 0 else max(page.find(b"<body"), 0)
    end = at if (at := page.rfind(b"</body>", body)) >= 0 else len(page)
    layer = at if (at := page.find(b"</main>", body, end)) >= 0 else end
    return page[:body], page[body:layer], page[layer:end], page[end:]


def _after_marks(markup: bytes) -> int:
    """The archive and the site change a page at its comments, so those stay plain, as does the masthead."""
    main, comment = _MAIN.search(markup), markup.rfind(b"-->")
    return max(main.end(), comment + len(b"-->")) if main else len(markup)
