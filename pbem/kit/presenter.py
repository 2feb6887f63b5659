"""What a game gives the host's templates."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, Protocol, TypeVar

from pbem.base.i18n import Translator

View_contra = TypeVar("View_contra", contravariant=True)


@dataclass(frozen=True, slots=True)
class Layers:
    """A picture as PNG files of one width and palette. The archive keeps those behind once for all pages."""

    own: bytes
    """Of the picture's size, and clear where the others show."""
    top: bytes | None = None
    bottom: bytes | None = None
    """Such as a legend, which later turns may have too."""


@dataclass(frozen=True, slots=True)
class Vector:
    """A picture as an SVG file."""

    BACKDROP: ClassVar[str] = "<backdrop>"

    svg: str
    backdrop: bytes | None = None
    """A PNG file that other pages of the turn show too. In the SVG, `BACKDROP` stands for its address."""


@dataclass(frozen=True, slots=True)
class SharedData:
    """Data for a page's script that other pages of the turn have too. The archive keeps it once."""

    items: Sequence[Any]
    """A list in the page's data, or one value of it."""
    among: Sequence[Any] | None = None
    """If pages choose different items: the one list that has these very objects. Later turns share it."""


@dataclass(frozen=True, slots=True)
class Page:
    """The makings of one page."""

    context: Mapping[str, Any]
    images: Mapping[str, bytes] = field(default_factory=dict)
    """PNG files by name."""
    _: KW_ONLY
    layers: Mapping[str, Layers] = field(default_factory=dict)
    """Some of the same pictures, taken apart."""
    shared: Sequence[SharedData] = ()
    vectors: Mapping[str, Vector] = field(default_factory=dict)
    """Some of the same pictures, for the archive's compressed pages."""


@dataclass(frozen=True, slots=True)
class Report(Page):
    data: Mapping[str, Any] = field(default_factory=dict)
    """The JSON report. The host adds `format`, `game` and `turn`."""
    sheet: Sequence[str] = ()
    """The lines of the attached `orders.txt`."""
    viewer: Any = None
    """What the page's script needs, as anything that msgspec can write. It comes from the view alone."""


class Presenter(Protocol[View_contra]):
    """Presents one turn's board. It is made once for many reports, so it may keep what they share."""

    def report(self, view: View_contra, tr: Translator, public_link: str | None) -> Report:
        """For `<game>/report.html.j2` and `report.txt.j2`.

        `public_link` leads to the game's own route for this player, if there is a site.
        """

    def gazette(self, tr: Translator) -> Page:
        """For `<game>/gazette.html.j2`: the turn's public page. Also for `standings.html.j2`, if any."""

    def rule_book(self, tr: Translator) -> Page:
        """For `<game>/rules.html.j2`."""

    def leader(self) -> str:
        """Who leads or has won, as an English sentence for the game master's index."""
        return ""

    def replay(self, chronicle: Any, tr: Translator) -> Page | None:
        """For `<game>/viewer/replay.html.j2`, if there is one: the turn with nothing hidden."""
        return None
