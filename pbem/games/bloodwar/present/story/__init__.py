"""A prince's events as sentences, with repeats merged and the weightiest first."""

from collections.abc import Iterable

from pbem.games.bloodwar.events import Event
from pbem.games.bloodwar.present.story import fortunes, labours
from pbem.games.bloodwar.present.wording import Line, Wording


def tell(w: Wording, events: Iterable[Event]) -> list[Line]:
    by_kind: dict[type[Event], list[Event]] = {}
    for event in events:
        by_kind.setdefault(type(event), []).append(event)
    return [*fortunes.CHAPTER.tell(w, by_kind), *labours.CHAPTER.tell(w, by_kind)]
