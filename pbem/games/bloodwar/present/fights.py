"""Fights: gathered into battles, each in a sentence, and blow by blow."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from pbem.base.i18n import Msg, Translator, msg, nmsg
from pbem.games.bloodwar.data.catalog import CLANS, KINDS
from pbem.games.bloodwar.model.events import Blow, Event, Fought, Who
from pbem.games.bloodwar.present.wording import Line, Tone, Wording
from pbem.games.bloodwar.views.types import View

SKIRMISH = 2
"""No more fights than this are told one by one, rather than as a battle."""
_TONES: dict[str, Tone] = {"won": "good", "lost": "bad", "fled": "warn", "foe_fled": "", "standoff": ""}
_BLOWS = {
    (True, "miss"): msg("Yours strikes, and is parried"),
    (True, "wound"): msg("Yours strikes home: the enemy spills 1 PS"),
    (True, "kill"): msg("Yours strikes the final blow"),
    (True, "fled"): msg("Yours slips away"),
    (True, "caught"): msg("Yours tries to flee, and is caught"),
    (False, "miss"): msg("The enemy strikes, and yours parries"),
    (False, "wound"): msg("The enemy strikes home: yours spills 1 PS"),
    (False, "kill"): msg("The enemy strikes the final blow"),
    (False, "fled"): msg("The enemy slips away"),
    (False, "caught"): msg("The enemy tries to flee, and is caught"),
}
# What the one who acts does, and what the other does.
_EXCHANGES = {
    "miss": (msg("strikes"), msg("parries")),
    "wound": (msg("hits"), msg("spills 1 PS")),
    "kill": (msg("kills"), msg("falls")),
    "fled": (msg("escapes"), msg("loses it")),
    "caught": (msg("runs"), msg("catches it")),
}
_ENDS = {
    "won": msg("The enemy was destroyed."),
    "lost": msg("Your unit was destroyed."),
    "fled": msg("Your unit fled."),
    "foe_fled": msg("The enemy fled."),
    "standoff": msg("Neither fell."),
}


@dataclass(slots=True)
class Fight:
    when: str
    opening: str
    end: str
    tone: Tone
    blows: list[str]
    strength: str = ""
    """The enemy's, where the fight showed it."""
    sides: tuple[str, str] = ("", "")
    """The reader's unit, and the enemy."""
    exchanges: Sequence[tuple[str, str, bool]] = ()
    """For each blow: what each side did, and whether it told."""


@dataclass(slots=True)
class Battle:
    """All the fights with one prince in one district; or one fight of a skirmish, with no summary."""

    summary: Line | None
    fights: list[Fight]


def battles(w: Wording, events: Iterable[Event]) -> list[Battle]:
    """The largest first, and then the skirmishes as they happened."""
    fought = [event for event in events if isinstance(event, Fought)]
    fronts: dict[tuple[str | None, str], list[Fought]] = {}
    front_of = [fronts.setdefault(_front(w, fight), []) for fight in fought]
    for fight, front in zip(fought, front_of, strict=True):
        front.append(fight)
    pitched = [
        Battle(_battle_summary(w, city, fights), [tell_fight(w, fight) for fight in fights])
        for (_, city), fights in sorted(fronts.items(), key=lambda front: -len(front[1]))
        if len(fights) > SKIRMISH
    ]
    lone = [fight for fight, front in zip(fought, front_of, strict=True) if len(front) <= SKIRMISH]
    return pitched + [Battle(None, [tell_fight(w, fight)]) for fight in lone]


def _front(w: Wording, fight: Fought) -> tuple[str | None, str]:
    return fight.foe.owner, w.atlas.district(fight.cell).name


def _battle_summary(w: Wording, city: str, fights: Sequence[Fought]) -> Line:
    opening = msg(
        "Battle of {city}, against {prince}: {count} fights, {begun} begun by you.",
        city=city,
        prince=fights[0].foe.owner or "",
        count=len(fights),
        begun=sum(fight.attacked for fight in fights),
    )
    return _with_toll(w, opening, fights, _hours(w, fights))


def tell_fight(w: Wording, fight: Fought) -> Fight:
    mine, theirs = w.unit(fight.unit), w.unit(fight.foe)
    striker, target = (mine, theirs) if fight.attacked else (theirs, mine)
    place = w.place(fight.cell)
    if fight.spell is None:
        opening = w.tr.gettext(
            "{striker} attacked {target} at {place}.", striker=striker, target=target, place=place
        )
    else:
        opening = w.tr.gettext(
            "{striker} cast {spell} on {target} at {place}.",
            striker=striker,
            spell=w.spell(fight.spell),
            target=target,
            place=place,
        )
    end, blows, exchanges = _course(w.tr, fight.result, *fight.blows)
    return Fight(
        w.clock(fight.hour),
        opening,
        end,
        _TONES[fight.result],
        blows,
        _enemy(w.tr, fight.foe.kind, _foe_rank(w, fight)) if fight.foe_rank else "",
        (mine, theirs),
        exchanges,
    )


@lru_cache(maxsize=4096)
def _course(tr: Translator, result: str, *blows: Blow) -> tuple[str, list[str], list[tuple[str, str, bool]]]:
    """Most fights are over in a blow or two, so many go alike."""
    return tr(_ENDS[result]), [_blow(tr, blow) for blow in blows], [_exchange(tr, blow) for blow in blows]


def _foe_rank(w: Wording, fight: Fought) -> int:
    """That at which it fought: with `creature_edge`, a creature's follows its prince's."""
    if fight.foe.kind in CLANS or not (edge := w.board.settings.creature_edge):
        return fight.foe_rank or 1
    card = w.board.prince_named.get(fight.foe.owner or "")
    return max(fight.foe_rank or 1, card.rank + edge if card and card.rank else 1)


@lru_cache(maxsize=2048)
def _might(kind: str, rank: int) -> int:
    stats = KINDS[kind].stats.at_rank(rank)
    return stats.attack + stats.defence


def _strength(kind: str, rank: int) -> Msg:
    attack, defence, _, _ = KINDS[kind].stats.at_rank(rank)
    return msg("rank {rank}, Attack {attack}, Defence {defence}", rank=rank, attack=attack, defence=defence)


@lru_cache(maxsize=2048)
def _enemy(tr: Translator, kind: str, rank: int) -> str:
    return tr.gettext("The enemy: {strength}.", strength=_strength(kind, rank))


@lru_cache(maxsize=2048)
def _exchange(tr: Translator, blow: Blow) -> tuple[str, str, bool]:
    deed, answer = map(tr, _EXCHANGES[blow.result])
    mine, theirs = (f"{deed} →", answer) if blow.mine else (answer, f"← {deed}")
    return f"{blow.roll} · {mine}", theirs, blow.result not in ("miss", "caught")


@lru_cache(maxsize=2048)
def _blow(tr: Translator, blow: Blow) -> str:
    return tr.gettext("{blow} (your roll: {roll}).", blow=_BLOWS[blow.mine, blow.result], roll=blow.roll)


def in_brief(w: Wording, view: View) -> list[Line]:
    """One or two fights each by itself, and more of them prince by prince."""
    fought = [event for event in view.events if isinstance(event, Fought)]
    if len(fought) <= SKIRMISH:
        told = (tell_fight(w, fight) for fight in fought)
        return [
            Line(f"{each.opening} {each.end} {each.strength}".strip(), each.tone, each.when) for each in told
        ]
    by_prince: dict[str | None, list[Fought]] = {}
    for fight in fought:
        by_prince.setdefault(fight.foe.owner, []).append(fight)
    return [replace(sum_up(w, fights), when=_hours(w, fights)) for fights in by_prince.values()]


def _hours(w: Wording, fights: Sequence[Fought]) -> str:
    return "–".join(dict.fromkeys(w.clock(fight.hour) for fight in (fights[0], fights[-1])))


def sum_up(w: Wording, fights: Sequence[Fought]) -> Line:
    """All the fights with one prince."""
    opening = nmsg(
        "You fought {prince} near {cities}.",
        "You had {n} fights with {prince} near {cities}.",
        len(fights),
        prince=fights[0].foe.owner or "",
        cities=w.listed(dict.fromkeys(w.atlas.district(fight.cell).name for fight in fights), 3),
    )
    return _with_toll(w, opening, fights)


def _with_toll(w: Wording, opening: Msg, fights: Sequence[Fought], when: str = "") -> Line:
    lost = [fight.unit for fight in fights if fight.result == "lost"]
    destroyed = [Who(fight.foe.id, fight.foe.kind) for fight in fights if fight.result == "won"]
    sentences = [opening]
    if destroyed:
        sentences.append(msg("You destroyed {units}.", units=w.units(destroyed)))
    if lost:
        sentences.append(msg("You lost {units}.", units=w.units(lost)))
    if not lost and not destroyed:
        sentences.append(msg("Nobody fell."))
    foes = {(fight.foe.kind, fight.foe.owner, fight.foe_rank): fight for fight in fights}.values()
    if (strongest := max(foes, key=lambda fight: _might(fight.foe.kind, _foe_rank(w, fight)))).foe_rank:
        strength = _strength(strongest.foe.kind, _foe_rank(w, strongest))
        sentences.append(msg("Their strongest: {strength}.", strength=strength))
    tone: Tone = "warn" if len(lost) == len(destroyed) else "bad" if len(lost) > len(destroyed) else "good"
    return Line(" ".join(map(w.tr, sentences)), tone, when)
