"""The cities with their holders: city by city for the page, and prince by prince for the briefing."""

from dataclasses import dataclass

from pbem.games.bloodwar.model.geometry import distance, written
from pbem.games.bloodwar.present.canvas import PRINCE_INKS
from pbem.games.bloodwar.present.wording import Wording, day_of, once_a_turn
from pbem.games.bloodwar.views.types import CityView, View

# In a larger world these tables have the nearest. The JSON always has all.
MOST_ON_PAGE, MOST_IN_BRIEFING = 60, 30
LEAST_ALARM_TOLD = 2


@dataclass(frozen=True, slots=True)
class Holder:
    name: str
    about: str = ""
    """The clan, and the rank where that is public."""
    colour: str = ""
    """As on the world's map."""


@dataclass(slots=True, unsafe_hash=True)  # a frozen one is slower to make
class CityRow:
    name: str
    cell: str
    km: int | float
    """From the reader's refuge."""
    holder: Holder
    note: str = ""
    """Its alarm and grip, and until when it cannot be claimed."""


def rows(w: Wording, view: View) -> list[CityRow]:
    """The nearest first."""
    refuge, km = view.prince.refuge, w.board.settings.km
    return [
        CityRow(city.name, cell, km(distance(city.centre, refuge)), holder, note)
        for city in _around(w, view, MOST_ON_PAGE)
        for cell, holder, note in [_described(w, city.name)]
    ]


@once_a_turn
def _described(w: Wording, name: str) -> tuple[str, Holder, str]:
    city = w.atlas.city_named[name]
    return written(city.centre), _holder(w, city.holder), _note(w, city)


def by_holder(w: Wording, view: View) -> list[tuple[Holder, str]]:
    """Who holds most comes first, and the free cities last."""
    held: dict[str | None, list[str]] = {}
    for city in _around(w, view, MOST_IN_BRIEFING):
        held.setdefault(city.holder, []).append(_briefly(w, city))
    holders = sorted(held, key=lambda name: (name is None, -len(held[name])))
    return [(_holder(w, name), ", ".join(held[name])) for name in holders]


def _note(w: Wording, city: CityView) -> str:
    notes = []
    if city.alarm:
        notes.append(w.tr.gettext("alarm {alarm}, passes at {grip}", alarm=city.alarm, grip=city.grip))
    if city.settled_until > w.board.hour:
        notes.append(w.tr.gettext("safe through day {day}", day=day_of(city.settled_until)))
    return "; ".join(notes)


def _briefly(w: Wording, city: CityView) -> str:
    """Only what bears on the coming turn."""
    if city.settled_until >= w.board.hour + w.board.settings.hours_per_turn:
        note = w.tr.gettext("safe")
    elif city.alarm >= LEAST_ALARM_TOLD:
        note = w.tr.gettext("alarm {alarm}", alarm=city.alarm)
    else:
        return city.name
    return f"{city.name} ({note})"


def _around(w: Wording, view: View, most: int) -> list[CityView]:
    own = w.atlas.held_by.get(view.prince.name, [])[:most]
    return list({city.name: city for city in (*w.atlas.nearest(view.prince.refuge, most), *own)}.values())


def _holder(w: Wording, name: str | None) -> Holder:
    if name is None:
        return Holder(w.tr.gettext("Nobody"))
    card = w.board.prince_named[name]
    about = w.kinds[card.clan] + (", " + w.tr.gettext("rank {rank}", rank=card.rank) if card.rank else "")
    return Holder(name, about, PRINCE_INKS[w.atlas.inks[name]])
