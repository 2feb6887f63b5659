"""Own units, sightings and what spies have found, with like rows merged."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, replace

from msgspec import UNSET

from pbem.base.i18n import Msg, msg
from pbem.games.bloodwar.data.catalog import CLANS, Stats
from pbem.games.bloodwar.model.events import RefugeSpied
from pbem.games.bloodwar.model.geometry import Cell, written
from pbem.games.bloodwar.model.state import IDLE, Stance, Task, TaskKind
from pbem.games.bloodwar.present import dominion, pacts
from pbem.games.bloodwar.present.spell_book import best_spells
from pbem.games.bloodwar.present.wording import Line, Wording, day_of
from pbem.games.bloodwar.views.types import Sighting, UnitView, View

STANCES: dict[Stance, Msg] = {
    "peaceful": msg("Peaceful"),
    "defensive": msg("Defensive"),
    "legal": msg("Legal"),
    "hostile": msg("Hostile"),
}
_DOING: dict[TaskKind, Msg] = {
    "idle": msg("idle"),
    "move": msg("moving"),
    "patrol": msg("on patrol"),
    "follow": msg("following"),
    "defend": msg("defending"),
    "hunt": msg("hunting"),
    "gather": msg("gathering influence"),
    "spy": msg("spying"),
    "aura": msg("spreading its aura"),
    "withdraw": msg("withdrawing"),
}
_ORIGINS = {
    "prince": msg("your prince"),
    "progeny": msg("progeny"),
    "bound": msg("bound"),
    "summoned": msg("summoned"),
}


@dataclass(frozen=True, slots=True)
class Post:
    """The members of a group that stand in one cell."""

    cell: str
    members: str


@dataclass(slots=True)
class Group:
    title: str
    about: str
    doing: str
    tone: str
    posts: list[Post]
    notes: str = ""


def stats(values: Stats) -> str:
    return "-".join(map(str, values))


def own_groups(w: Wording, view: View) -> list[Group]:
    alike: dict[Hashable, list[UnitView]] = {}
    for unit in view.units:
        magic = (unit.spells, unit.owed, unit.errands, unit.charms)
        rise = (unit.rank_goal, unit.ripe_at > w.board.hour and day_of(unit.ripe_at))
        alike.setdefault(
            (unit.name, unit.kind, unit.origin, unit.rank, unit.task, unit.stance, magic, rise), []
        ).append(unit)
    # Those who share a name take orders together, so they are listed together.
    namesakes: dict[str, list[list[UnitView]]] = {}
    for units in alike.values():
        namesakes.setdefault(units[0].name or units[0].kind, []).append(units)
    return [
        _own_group(w, view, units)
        for groups in namesakes.values()
        for units in sorted(groups, key=lambda units: -units[0].rank)
    ]


def _own_group(w: Wording, view: View, units: list[UnitView]) -> Group:
    first = units[0]
    name = view.prince.name if first.origin == "prince" else first.name
    about = w.tr.gettext(
        "rank {rank} · {stats} · {km} km/h · {origin}",
        rank=first.rank,
        stats=stats(first.stats),
        km=w.board.settings.km(first.movement),
        origin=_ORIGINS[first.origin],
    )
    if first.origin == "summoned" and (edge := w.board.settings.creature_edge):
        about += " · " + w.tr.gettext("fights at rank {rank}", rank=max(first.rank, view.prince.rank + edge))
    posts: dict[Cell, list[str]] = {}
    for unit in units:
        load = f" ({unit.carried} {w.resources['ps']})" if unit.carried else ""
        posts.setdefault(unit.cell, []).append(f"#{unit.id}{load}")
    return Group(
        title=counted(name or w.kinds[first.kind], len(units)),
        about=f"{w.kinds[first.kind]} · {about}" if name else about,
        doing=f"{w.tr(_task(w, first.task))} · {w.tr(STANCES[first.stance])}",
        tone="warn" if first.task.kind == "idle" and not first.errands else "",
        posts=[Post(written(cell), " ".join(members)) for cell, members in posts.items()],
        notes=" ".join(map(w.tr, filter(None, (dominion.next_rank(w, first), *_magic(w, first))))),
    )


def counted(label: str, count: int) -> str:
    return f"{label} ×{count}" if count > 1 else label


def doing(w: Wording, kind: TaskKind) -> str:
    return w.tr(_DOING[kind])


def _task(w: Wording, task: Task) -> Msg:
    if task.first:
        errand = msg("casting a spell") if task.first[0].spell else msg("summoning")
        rest = replace(task, first=task.first[1:] or UNSET)
        return errand if rest == IDLE else msg("{first}, then {second}", first=errand, second=_task(w, rest))
    if task.kind == "move" and task.cell:
        going = msg("going to {place}", place=w.cell(task.cell))
        return msg("{first}, then {second}", first=going, second=_task(w, task.then)) if task.then else going
    if task.kind == "patrol" and task.cell and task.other:
        return msg("on patrol from {one} to {other}", one=w.cell(task.other), other=w.cell(task.cell))
    if task.kind == "follow" and task.target:
        return msg("following #{id}", id=task.target)
    if task.kind == "hunt" and task.cell:
        return msg("hunting around {place}", place=w.cell(task.cell))
    return _DOING[task.kind]


def _magic(w: Wording, unit: UnitView) -> list[Msg]:
    notes = []
    if unit.spells:
        notes.append(msg("Knows {spells}.", spells=best_spells(w, unit.spells)))
    if unit.owed:
        notes.append(msg("About to learn {spells}.", spells=best_spells(w, unit.owed)))
    if unit.errands:
        notes.append(
            msg("Spells and summonings to come: {count}.", count=sum(errand.tries for errand in unit.errands))
        )
    for effect, dots, until in unit.charms:
        time = w.clock(until)
        charms = {
            "ward": msg("Warded (+{dots}) until {time}.", dots=dots, time=time),
            "dread": msg("In dread (−{dots}) until {time}.", dots=dots, time=time),
            "chain": msg("Chained until {time}.", time=time),
        }
        notes.append(charms[effect])
    return notes


def seen_groups(w: Wording, view: View) -> list[Group]:
    alike: dict[Hashable, list[Sighting]] = {}
    for seen in sorted(view.sightings, key=lambda seen: (seen.destroyed, seen.owner, seen.kind, -seen.hour)):
        # A prince's dead share one row.
        likeness = None if seen.destroyed else (seen.kind, seen.dossier)
        alike.setdefault((seen.owner, likeness), []).append(seen)
    groups = [_seen_group(w, view, sightings) for sightings in alike.values()]
    return sorted(groups, key=lambda group: group.tone != "bad")


def _seen_group(w: Wording, view: View, sightings: list[Sighting]) -> Group:
    first = sightings[0]
    mine, theirs = CLANS[view.prince.clan], CLANS[w.board.prince_named[first.owner].clan]
    if first.destroyed:
        side, tone = msg("destroyed by you"), "good"
    elif relation := pacts.side_of(view.prince, first.owner):
        side, tone = relation
    elif theirs is mine:
        side, tone = msg("your clan"), "good"
    elif theirs.faction == mine.faction:
        side, tone = msg("your faction"), ""
    else:
        side, tone = msg("enemy faction"), "bad"
    notes = ""
    if (dossier := first.dossier) and not first.destroyed:
        notes = w.tr.gettext(
            "Your spy reports: rank {rank} · {stats} · {doing} · {stance}.",
            rank=dossier.rank,
            stats=stats(dossier.stats),
            doing=_DOING[dossier.order],
            stance=STANCES[dossier.stance],
        )
    kinds = [counted(w.kinds[kind], count) for kind, count in Counter(s.kind for s in sightings).items()]
    posts: dict[Cell, dict[int, list[str]]] = {}
    for seen in sightings:
        posts.setdefault(seen.cell, {}).setdefault(seen.hour, []).append(f"#{seen.id}")
    return Group(
        title=w.tr.gettext("{owner}’s {unit}", owner=first.owner, unit=w.listed(kinds)),
        about="",
        doing=w.tr(side),
        tone=tone,
        posts=[
            Post(
                written(cell), ", ".join(f"{' '.join(ids)} ({w.clock(hour)})" for hour, ids in hours.items())
            )
            for cell, hours in posts.items()
        ],
        notes=notes,
    )


def findings(w: Wording, view: View) -> list[Line]:
    """What spies learnt inside other princes' refuges: the latest of each."""
    latest = {event.prince: event for event in view.events if isinstance(event, RefugeSpied)}
    return [Line(_finding(w, event), when=w.clock(event.hour)) for event in latest.values()]


def _finding(w: Wording, found: RefugeSpied) -> str:
    bids = w.listed(
        f"{w.fields[field]} {w.place(cell)}, {pi} {w.resources['pi']}" for field, cell, pi in found.bids
    )
    return w.tr.gettext(
        "{prince}: rank {rank}, {ps} PS, {pi} PI. Units: {units}. Influence: {fields}. Open bids: {bids}.",
        prince=found.prince,
        rank=found.rank,
        ps=found.ps,
        pi=found.pi,
        units=found.units,
        fields=w.listed(w.fields[field] for field in found.fields),
        bids=bids or "0",
    )
