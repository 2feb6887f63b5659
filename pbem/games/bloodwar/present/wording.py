"""The small phrases that sentences are made of: units, places, times, goods and orders."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, wraps
from typing import Any, Literal, TypeVar

from pbem.base.i18n import Msg, Translator, msg
from pbem.games.bloodwar.data.catalog import FIELDS, KINDS, PATHS
from pbem.games.bloodwar.model.events import Who
from pbem.games.bloodwar.model.geometry import Cell, written
from pbem.games.bloodwar.model.offices import Act
from pbem.games.bloodwar.model.phrases import recognise
from pbem.games.bloodwar.model.society import Goods, Motion
from pbem.games.bloodwar.model.state import Spell
from pbem.games.bloodwar.model.world import HOURS_A_DAY
from pbem.games.bloodwar.orders import ORDERS
from pbem.games.bloodwar.orders.words import DECREE
from pbem.games.bloodwar.present.atlas import Atlas

K = TypeVar("K")
T = TypeVar("T")
Tone = Literal["", "good", "bad", "warn"]

MOST_NAMED = 4
_KEYWORD = re.compile(r"\b[A-Z]{2,}\b")
_RESOURCES = {"ps": msg("PS"), "pi": msg("PI"), "status": msg("status")}
_BODIES = {
    "chamber": msg("Chamber of Peers"),
    "council": msg("Council of the Osservatori"),
    "grand_master": msg("Grand Master"),
}


@dataclass(frozen=True, slots=True)
class Line:
    """A finished sentence."""

    text: str
    tone: Tone = ""
    when: str = ""
    quoted: str = ""
    """A player's own words, which follow it."""


def day_of(hour: int) -> int:
    """A day's last hour is its 24th."""
    return max(hour - 1, 0) // HOURS_A_DAY + 1


class Wording:
    """One language's phrases for one turn."""

    def __init__(self, atlas: Atlas, tr: Translator) -> None:
        self.atlas, self.board, self.tr = atlas, atlas.board, tr
        self.kinds = {key: tr(kind.word.shown) for key, kind in KINDS.items()}
        self.fields = {key: tr(field.word.shown) for key, field in FIELDS.items()}
        self.resources = {key: tr(name) for key, name in _RESOURCES.items()}
        self.bodies = {key: tr(name) for key, name in _BODIES.items()}
        # DECREE is both a verb and a kind of motion, spelt differently in Italian. The verb wins.
        keywords = sorted(ORDERS.keywords, key=lambda word: word is DECREE)
        self._keywords = {word.en.upper(): word.spelt(tr.language).upper() for word in keywords}
        # A busy turn asks for the same few phrases thousands of times.
        self.unit = lru_cache(maxsize=4096)(self._unit)
        self.place = cache(self._place)
        self.clock = cache(self._clock)
        self.kept: dict[tuple[object, object], Any] = {}

    def listed(self, items: Iterable[str], most: int | None = None) -> str:
        """ "a, b and c", or past `most` of them "a, b and 5 more"."""
        words: list[str | Msg] = list(items)
        if most is not None and len(words) > most + 1:
            words[most:] = [self.tr.gettext("{count} more", count=len(words) - most)]
        return self.tr.word(words)

    def _unit(self, who: Who) -> str:
        label = f"{who.name or self.kinds[who.kind]} #{who.id}"
        return self.tr.gettext("{owner}’s {unit}", owner=who.owner, unit=label) if who.owner else label

    def units(self, whos: Iterable[Who]) -> str:
        """Those that go by the same name are counted: "Pack ×4 and Spies #2093"."""
        groups: dict[tuple[str, str | None], dict[int, Who]] = {}
        for who in whos:
            groups.setdefault((who.name or self.kinds[who.kind], who.owner), {})[who.id] = who
        named = [self._group(label, [*group.values()]) for (label, _), group in groups.items()]
        if len(named) > MOST_NAMED + 1:
            others = sum(len(group) for group in list(groups.values())[MOST_NAMED:])
            named[MOST_NAMED:] = [self.tr.gettext("{count} other units", count=others)]
        return self.listed(named)

    def _group(self, label: str, group: Sequence[Who]) -> str:
        if len(group) == 1:
            return self.unit(group[0])
        label, owner = f"{label} ×{len(group)}", group[0].owner
        return self.tr.gettext("{owner}’s {unit}", owner=owner, unit=label) if owner else label

    def cell(self, cell: Cell) -> str:
        """A city's centre by name, and any other cell by its coordinates."""
        city = self.atlas.city_at.get(cell)
        return city.name if city else written(cell)

    def _place(self, cell: Cell) -> str:
        """A cell with its district."""
        city = self.atlas.district(cell)
        return city.name if city.centre == cell else f"{written(cell)} ({city.name})"

    def _clock(self, hour: int) -> str:
        """The time of day, and the day too unless it is the turn's last."""
        day, time = day_of(hour), time_of(hour)
        return (
            time
            if day == day_of(self.board.hour)
            else self.tr.gettext("day {day}, {time}", day=day, time=time)
        )

    def spell(self, spell: Spell) -> str:
        path = PATHS[spell.path]
        return f"{self.tr(path.spells[spell.dots - 1])} ({self.tr(path.word.shown)} {spell.dots})"

    def goods(self, goods: Goods) -> str:
        amounts = (("ps", goods.ps), ("pi", goods.pi), ("status", goods.status))
        parts = [f"{amount} {self.resources[resource]}" for resource, amount in amounts if amount]
        parts += (self.tr.gettext("a favour (“{text}”)", text=inline(text)) for text in goods.favours)
        return self.listed(parts)

    def motion(self, motion: Motion) -> str:
        """What is moved, as it follows "to". A decree's text is for the caller to quote."""
        if motion.act:
            return self.act(motion.act)
        prince = motion.prince or ""
        aims = {
            "admit": msg("admit {prince}", prince=prince),
            "expel": msg("expel {prince}", prince=prince),
            "office": msg("name {prince} “{title}”", prince=prince, title=inline(motion.text or "")),
            "decree": msg("pass this decree"),
            "seats": msg("count one vote a seat"),
            "status": msg("weigh votes by status"),
        }
        return self.tr(aims[motion.kind])

    def act(self, act: Act) -> str:
        """A use of a power, as it follows "to"."""
        prince, text = act.prince or "", act.text or ""
        aims = {
            "back": msg("back {prince} in {city}", prince=prince, city=text),
            "outlaw": msg("outlaw {prince}", prince=prince),
            "peace": msg("impose a peace on {prince} and {other}", prince=prince, other=text),
            "tithe": msg("set the tithe at {ps} PS a city", ps=text),
            "grant": msg("grant the treasury to {prince}", prince=prince),
        }
        return self.tr(aims[act.power])

    def said(self, text: str) -> str:
        """A prince's words: as written, unless they are stock phrases, which the reader gets translated."""
        stock = recognise(text, self.board.directory)
        return self.tr(stock) if stock else text

    def order(self, pattern: str, **arguments: object) -> str:
        """An order in the reader's language, from its English keywords."""
        return _KEYWORD.sub(lambda word: self._keywords[word[0]], pattern).format(**arguments)


def once_a_turn(make: Callable[[Wording, K], T]) -> Callable[[Wording, K], T]:
    """For what many reports say in the same words. They share the result."""

    @wraps(make)
    def kept(w: Wording, key: K) -> T:
        made: T | None = w.kept.get((make, key))
        if made is None:
            made = w.kept[make, key] = make(w, key)
        return made

    return kept


def time_of(hour: int) -> str:
    return f"{hour - (day_of(hour) - 1) * HOURS_A_DAY:02d}:00"


def inline(text: str) -> str:
    """A player's words within a sentence: a line of theirs that stood alone could pass for an order."""
    return " ".join(text.split())
