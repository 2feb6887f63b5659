"""Gathers the parts of BloodWar's report, Gazette and rule book for the templates."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, TypeVar

from pbem.base.i18n import Translator, translator
from pbem.games.bloodwar.data.catalog import CLANS, FACTIONS
from pbem.games.bloodwar.present import (
    affairs,
    cities,
    dominion,
    fights,
    forces,
    gazette,
    news,
    opening,
    sections,
    spell_book,
)
from pbem.games.bloodwar.present.advice.adviser import Advice
from pbem.games.bloodwar.present.advice.counsel import counsel
from pbem.games.bloodwar.present.atlas import Atlas
from pbem.games.bloodwar.present.data import report_data
from pbem.games.bloodwar.present.maps import MapImage, Maps
from pbem.games.bloodwar.present.page_data.page import Viewer
from pbem.games.bloodwar.present.rule_book import book_context
from pbem.games.bloodwar.present.story.events import tell, tell_briefly
from pbem.games.bloodwar.present.wording import Line, Wording, day_of
from pbem.games.bloodwar.rules import fields
from pbem.games.bloodwar.views.types import Board, View
from pbem.kit.presenter import Layers, Page, Report, Vector
from pbem.reports.lazy import Lazy, lazy_list

T = TypeVar("T")

HEADLINES = 6
"""How many sentences open a report. The rest follow further down, if they are worth a heading."""
# The whole Gazette is a page of its own: a report quotes no more than this, however large the world.
GAZETTE_DIGEST = 50
LEADERS_NAMED = 5


@dataclass(frozen=True, slots=True)
class Shared:
    """What all of a turn's reports in one language have in common."""

    wording: Wording
    headlines: list[Line]
    standings: list[gazette.ClanRow]
    verdict: str
    digest: list[Line] = field(default_factory=list)


class BloodWarPresenter:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._atlas = Atlas(board)
        self._maps = Maps(self._atlas)
        self._languages: dict[Translator, Shared] = {}

    def report(self, view: View, tr: Translator, public_link: str | None) -> Report:
        shared = self._shared(tr)
        w, prince = shared.wording, view.prince
        told = tell(w, view.events)
        cut = HEADLINES if len(told) > HEADLINES + 2 else len(told)
        playing = prince.alive and self._board.victory is None
        steps = (
            opening.first_sheet(w, CLANS[prince.clan], prince.fields)
            if playing and opening.has_not_begun(view)
            else []
        )
        threats, decisions = counsel(w, view) if playing else ([], [])
        window = self._maps.window(view)
        context = {
            **self._public(shared),
            **_parts(w, view),
            **sections.context(w, view),
            "prince": prince,
            "clan": CLANS[prince.clan],
            "cities": len(self._atlas.held_by.get(prince.name, ())),
            "top_story": told[:cut],
            "rest_of_story": told[cut:],
            "story_in_brief": lazy_list(tell_briefly, w, view.events),
            "gazette_in_brief": shared.digest,
            "threats": threats,
            "decisions": decisions,
            "steps": steps,
            "primer": lazy_list(opening.primer, w, CLANS[prince.clan]),
            "window": window,
            "gazette": shared.headlines[:GAZETTE_DIGEST],
            "gazette_left_out": max(len(shared.headlines) - GAZETTE_DIGEST, 0),
        }
        images, layers, vectors = _pictures(
            tr,
            near=partial(self._maps.draw_near, view, window),
            world=partial(self._maps.draw_world, view, fields.KM_A_RANK * prince.rank),
        )
        sheet = list(_sheet(tr, steps, [*threats, *decisions], context["own_groups"]))
        data, scene = report_data(w, view, told, public_link), self._viewer.report(view, tr)
        common = self._viewer.shared(scene)
        return Report(context, images, data, sheet, scene, layers=layers, shared=common, vectors=vectors)

    def leader(self) -> str:
        shared = self._shared(translator("en"))
        first = [row for row in shared.standings if row.place == 1]
        if shared.verdict or not first:
            return shared.verdict
        clans = "; ".join(f"{row.name} ({row.princes})" for row in first[:LEADERS_NAMED])
        more = f" and {len(first) - LEADERS_NAMED} more" if len(first) > LEADERS_NAMED else ""
        held = f"{first[0].cities} of the {self._atlas.cities_to_win} cities that win"
        return f"Leading, with {held}: {clans}{more}."

    def gazette(self, tr: Translator) -> Page:
        shared = self._shared(tr)
        w = shared.wording
        powers = [*affairs.assembly(w, "chamber"), affairs.throne(w), *affairs.assembly(w, "council")]
        powers += (each for faction in FACTIONS for each in dominion.in_force(w, faction))
        context = {
            **self._public(shared),
            "gazette": shared.headlines,
            "powers": [Line(tr(sentence)) for sentence in powers],
            "princes": sorted(self._board.princes, key=lambda card: (not card.alive, -card.cities)),
            "held_by": self._atlas.held_by,
        }
        images, layers, vectors = _pictures(tr, world=self._maps.draw_public)
        return Page(context, images, layers=layers, vectors=vectors)

    def rule_book(self, tr: Translator) -> Page:
        return Page(book_context(self._shared(tr).wording))

    def replay(self, chronicle: Any, tr: Translator) -> Page:
        scene = self._viewer.replay(chronicle, tr)
        return Page({"viewer": scene}, shared=self._viewer.shared(scene))

    @cached_property
    def _viewer(self) -> Viewer:
        return Viewer(self._board)

    def _shared(self, tr: Translator) -> Shared:
        if tr not in self._languages:
            w, victory = Wording(self._atlas, tr), self._board.victory
            verdict = tr(gazette.verdict(w, victory)) if victory else ""
            self._languages[tr] = Shared(
                w, gazette.headlines(w), gazette.standings(w), verdict, gazette.digest(w)
            )
        return self._languages[tr]

    def _public(self, shared: Shared) -> dict[str, Any]:
        return {
            "w": shared.wording,
            "day": day_of(self._board.hour),
            "standings": shared.standings,
            "verdict": shared.verdict,
            "cities_to_win": self._atlas.cities_to_win,
            "how_cities_pass": dominion.how_cities_pass(shared.wording),
        }


def _pictures(
    tr: Translator, **maps: Callable[[bool], MapImage]
) -> tuple[Lazy[bytes], Lazy[Layers], Lazy[Vector]]:
    """A mail takes them whole, and the archive in layers or as sketches. Only those asked for are drawn."""

    def each(finish: Callable[[MapImage, Translator], T], as_sketch: bool = False) -> Lazy[T]:
        def make(name: str) -> T:
            return finish(maps[name](as_sketch), tr)

        return Lazy({name: partial(make, name) for name in maps})

    return each(MapImage.png), each(MapImage.layers), each(MapImage.vector, as_sketch=True)


def _parts(w: Wording, view: View) -> dict[str, Any]:
    return {
        "city_rows": cities.rows(w, view),
        "holdings": lazy_list(cities.by_holder, w, view),
        "changes": affairs.changes(view),
        "ledger": affairs.ledger(w, view),
        "failed": [outcome for outcome in view.orders if not outcome.ok],
        "letters": affairs.letters(w, view),
        "battles": fights.battles(w, view.events),
        "fights_in_brief": lazy_list(fights.in_brief, w, view),
        "own_groups": forces.own_groups(w, view),
        "spell_book": spell_book.known_paths(w, view),
        "seen_groups": forces.seen_groups(w, view),
        "columns": news.open_columns(w, view),
        "closed_channels": news.closed_channels(w, view),
        "domain": affairs.domain(w, view),
        "prospects": affairs.prospects(w, view),
        "sway": affairs.sway(w, view),
        "dealings": affairs.dealings(w, view),
        "government": affairs.government(w, view),
    }


def _sheet(
    tr: Translator, steps: Sequence[opening.Step], advice: Sequence[Advice], groups: Sequence[forces.Group]
) -> Iterator[str]:
    """The attached `orders.txt`: a newcomer's sheet as it is; later, suggestions that wait behind a `#`."""
    for step in steps:
        yield from (f"# {step.why}", *step.orders.splitlines(), "")
    if any(each.choices for each in advice):
        yield from ("# " + tr.gettext("To follow a suggestion, delete the # before its orders."), "")
    for each in advice:
        if each.choices:
            yield f"# {each.text}"
            yield from (f"# {line}" for choice in each.choices for line in choice.orders.splitlines())
            yield ""
    for group in groups:
        yield f"# {group.title}: {group.doing}; " + "; ".join(
            f"{post.cell} {post.members}" for post in group.posts
        )
