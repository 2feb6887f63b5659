"""The `turns/` folder. What a turn writes there does not grow with the number of turns before it."""

from __future__ import annotations

import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pbem.base.i18n import LANGUAGES
from pbem.kit.game import JoinArgument
from pbem.kit.presenter import Page
from pbem.reports import assets
from pbem.reports.files import write_whole
from pbem.reports.frame import Frame, Vacancies, mailto
from pbem.reports.packing import Packer, TurnAssets
from pbem.reports.renderer import Link, Neighbours, Renderer
from pbem.reports.templates import Templates
from pbem.reports.unpacking import assets_of

LANGUAGE_NAMES = {"en": "English", "it": "Italiano"}
PUBLIC_PAGES = ("home", "standings", "rules", "join")
"""In the archive's root. With each turn's `gazette` they are all that is public."""
FRONT_PAGES = ("home", "join")
UNPACKER = ("host/viewer/zstandard.js", "host/viewer/packed.js")

# A page is written before the next turn's exists, so what it says of that one waits inside comments.
_NEXT_SHUT = (b"<!--next ", b" next-->")
_NEXT_OPEN = (b"<!--next-->", b"<!--/next-->")


@dataclass(frozen=True, slots=True)
class Reader:
    """A line of the game master's index."""

    name: str
    slug: str
    note: str = ""


def turn_folder(turn: int) -> str:
    return f"{turn:04d}"


class Archive:
    """`language` is the game's own: its public pages are `rules.html`, the others' `rules.it.html`."""

    def __init__(self, root: Path, templates: Templates, language: str) -> None:
        self.root = root
        self._templates = templates
        self._language = language
        self._has_standings = templates.exists(f"{templates.game.name}/standings.html.j2")
        self._assets: dict[int, TurnAssets] = {}

    def report_path(self, turn: int, slug: str, suffix: str = "html") -> Path:
        return self.root / turn_folder(turn) / "reports" / f"{slug}.{suffix}"

    def page_name(self, page: str, language: str) -> str:
        return f"{page}.html" if language == self._language else f"{page}.{language}.html"

    def written_in(self) -> str:
        """The game's language as the pages have it, which lags behind a change until they are rewritten."""
        if not (self.root / f"rules.{self._language}.html").exists():
            return self._language
        unmarked = (each for each in LANGUAGES if not (self.root / f"rules.{each}.html").exists())
        return next(unmarked, self._language)

    def drop_former_names(self) -> None:
        """Removes the pages marked with the game's own language. The rules go last, as the sign of them."""
        for path in sorted(
            self.root.rglob(f"*.{self._language}.html"), key=lambda path: "rules" in path.name
        ):
            path.unlink()

    def turns(self) -> list[int]:
        return sorted(int(path.name) for path in self.root.glob("[0-9]*") if path.name.isdecimal())

    def public_files(self) -> list[Path]:
        """All that anyone may read, relative to the root. These pages link only to each other."""
        pages = [*PUBLIC_PAGES, *(f"{turn_folder(turn)}/gazette" for turn in self.turns())]
        names = (self.page_name(page, language) for page in pages for language in LANGUAGES)
        return [Path(name) for name in names if (self.root / name).is_file()]

    def write_report(self, press: Renderer, view: Any, frame: Frame, is_sample: bool = False) -> Path:
        """One player's three files. Several processes may write different players' at once.

        The pages that follow a sample, in its language, are compressed beside it.
        """
        turn, name = frame.turn, f"reports/{frame.slug}.html"
        menu = self._menu(frame.language, "../../", turn)
        packer = self._packer(turn, name, f"report {frame.language}", is_sample)
        copy = press.copy(view, frame, self._neighbours(turn, name, menu), packer)
        write_whole(self.report_path(turn, frame.slug, "json"), copy.json)
        write_whole(self.report_path(turn, frame.slug, "txt"), copy.text.encode())
        return self._write_in_series(turn, name, copy.html)

    def write_gazette(self, press: Renderer, frame: Frame, latest: bool = True) -> None:
        """The turn's Gazette in every language and, for the latest turn, the standings."""
        game = self._templates.game.name
        for language in LANGUAGES:
            page, framed = press.gazette(language), replace(frame, language=language)
            name = self.page_name("gazette", language)
            around = self._neighbours(frame.turn, name, self._menu(language, "../", frame.turn, "gazette"))
            html = press.public_page(
                f"{game}/gazette.html.j2", page, framed, around, self._packer(frame.turn, name)
            )
            self._write_in_series(frame.turn, name, html)
            if latest and self._has_standings:
                self._write_public(press, "standings", f"{game}/standings.html.j2", page, framed)

    def write_replay(self, press: Renderer, frame: Frame, chronicle: Any) -> None:
        """The whole world's replay in every language, if the game has one. It is no public file."""
        template = f"{self._templates.game.name}/viewer/replay.html.j2"
        if chronicle is None or not self._templates.exists(template):
            return
        for language in LANGUAGES:
            if page := press.replay(chronicle, language):
                name = self.page_name("replay", language)
                around = self._neighbours(frame.turn, name, self._menu(language, "../", frame.turn))
                framed, packer = replace(frame, language=language), self._packer(frame.turn, name)
                html = press.public_page(template, page, framed, around, packer)
                self._write_in_series(frame.turn, name, html)

    def write_rule_book(self, press: Renderer, frame: Frame) -> Path:
        """The rules in every language. They change only with the settings, so no turn needs to call this."""
        for language in LANGUAGES:
            around = Neighbours(self._menu(language, "", None, "rules"))
            html = press.rule_book(replace(frame, language=language), around)
            write_whole(self.root / self.page_name("rules", language), html.encode())
        return self.root / self.page_name("rules", frame.language)

    def write_front_pages(
        self,
        press: Renderer,
        frame: Frame,
        joining_open: bool,
        vacancies: Vacancies | None = None,
        join_arguments: Sequence[JoinArgument] = (),
    ) -> None:
        """The public home page and how to join. `frame.turn` is the latest turn."""
        for language in LANGUAGES:
            for page in FRONT_PAGES:
                html = self.front_page(
                    page,
                    press,
                    replace(frame, language=language),
                    joining_open,
                    vacancies,
                    (),
                    join_arguments,
                )
                write_whole(self.root / self.page_name(page, language), html.encode())

    def front_page(
        self,
        page: str,
        press: Renderer,
        frame: Frame,
        joining_open: bool,
        vacancies: Vacancies | None,
        outward: Sequence[Link] = (),
        join_arguments: Sequence[JoinArgument] = (),
    ) -> str:
        """`outward` are links that leave the game's own pages."""
        language = frame.language
        gazettes = [
            turn for turn in self.turns() if (self.root / turn_folder(turn) / "gazette.html").exists()
        ]
        context = {
            "gazettes": [(turn, self._gazette(turn, language)) for turn in reversed(gazettes)],
            "joining_open": joining_open,
            "vacancies": vacancies,
            "join_arguments": join_arguments or self._templates.game.join_arguments,
            "may_join": vacancies.free > 0 if vacancies else frame.takes_orders,
            "game_language": self._language,
            "rules_href": self.page_name("rules", language),
            "join_href": self.page_name("join", language),
            "mailto": mailto,
        }
        around = Neighbours([*self._menu(language, "", None, page), *outward])
        return press.public_page(f"host/{page}.html.j2", Page(context), frame, around)

    def write_index(
        self, turn: int, readers: Sequence[Reader], latest: bool = True, leader: str = ""
    ) -> None:
        """The game master's index of a turn and, for the latest, of everything."""
        folder = self.root / turn_folder(turn)
        listed = [reader for reader in readers if self.report_path(turn, reader.slug).exists()]
        pages = sorted(folder.glob("*.html"), key=lambda path: path.stem)
        extras = [path.name for path in pages if not path.name.startswith(("index.", "gazette."))]
        for path, up in ((folder, "../"), (self.root, ""))[: 1 + latest]:
            html = self._templates.render(
                "host/index.html.j2",
                "en",
                turn=turn,
                up=up,
                readers=listed,
                extras=extras,
                leader=leader,
                language_names=LANGUAGE_NAMES,
                has_gazette=(folder / "gazette.html").exists(),
                turns=[] if up else self.turns()[::-1],
                neighbours=Neighbours(self._menu(self._language, up, None)),
            )
            write_whole(path / "index.html", html.encode())

    def drop_from(self, turn: int) -> None:
        """Removes this turn and all later ones, as after a rollback."""
        self._assets.clear()
        for later in self.turns():
            if later >= turn:
                shutil.rmtree(self.root / turn_folder(later))
        for path in (self.root / turn_folder(turn - 1)).rglob("*.html"):
            _rewrite(path, _NEXT_OPEN, _NEXT_SHUT)

    def drop_unused_assets(self) -> None:
        """Removes those that pages no longer load, as when they were written again by a new version."""
        self._assets.clear()
        folders = [self.root / turn_folder(turn) for turn in self.turns()]
        used = {asset for folder in folders for page in folder.rglob("*.html") for asset in assets_of(page)}
        for folder in (self.root, *folders):
            for path in (folder / assets.FOLDER).glob("*"):
                if path.resolve() not in used:
                    path.unlink()

    def _packer(self, turn: int, name: str, kind: str = "", is_sample: bool = False) -> Packer:
        if turn not in self._assets:
            unpacker = "".join(map(self._templates.script, UNPACKER))
            self._assets[turn] = TurnAssets(self.root, self.root / turn_folder(turn), unpacker)
        return Packer(self._assets[turn], name.count("/"), kind, is_sample)

    def _write_public(self, press: Renderer, name: str, template: str, page: Page, frame: Frame) -> None:
        around = Neighbours(self._menu(frame.language, "", None, name))
        html = press.public_page(template, page, frame, around)
        write_whole(self.root / self.page_name(name, frame.language), html.encode())

    def _write_in_series(self, turn: int, name: str, html: str) -> Path:
        """Writes a page that every turn has, and joins it to those of the turns before and after."""
        path, content = self.root / turn_folder(turn) / name, html.encode()
        if (self.root / turn_folder(turn + 1) / name).exists():
            content = _swap(content, _NEXT_SHUT, _NEXT_OPEN)
        write_whole(path, content)
        if (before := self.root / turn_folder(turn - 1) / name).exists():
            _rewrite(before, _NEXT_SHUT, _NEXT_OPEN)
        return path

    def _neighbours(self, turn: int, name: str, menu: Sequence[Link]) -> Neighbours:
        up = "../" * (1 + name.count("/"))
        before, after = (f"{turn_folder(turn + step)}/{name}" for step in (-1, 1))
        return Neighbours(menu, up + before if (self.root / before).exists() else None, up + after)

    def _gazette(self, turn: int, language: str) -> str:
        return f"{turn_folder(turn)}/{self.page_name('gazette', language)}"

    def _menu(self, language: str, up: str, turn: int | None, current: str | None = None) -> list[Link]:
        tr = self._templates.translator(language)
        labels = {
            "home": self._templates.title,
            "gazette": tr.gettext("Gazette") if turn is not None else None,
            "standings": tr.gettext("Standings") if self._has_standings else None,
            "rules": tr.gettext("Rules"),
            "join": tr.gettext("How to join") if current else None,
        }

        def href(page: str, code: str) -> str:
            return up + (self._gazette(turn or 0, code) if page == "gazette" else self.page_name(page, code))

        links = [
            Link(label, href(page, language), page == current) for page, label in labels.items() if label
        ]
        if current:
            links += [
                Link(LANGUAGE_NAMES[code], href(current, code)) for code in LANGUAGES if code != language
            ]
        return links


def _swap(content: bytes, old: tuple[bytes, bytes], new: tuple[bytes, bytes]) -> bytes:
    if old[0] not in content:
        return content
    return re.sub(b"(?s)%b(.*?)%b" % old, rb"%b\1%b" % new, content)


def _rewrite(path: Path, old: tuple[bytes, bytes], new: tuple[bytes, bytes]) -> None:
    content = path.read_bytes()
    if (changed := _swap(content, old, new)) is not content:
        write_whole(path, changed)
