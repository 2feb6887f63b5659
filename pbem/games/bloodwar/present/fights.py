"""Fights: each in a sentence, and blow by blow."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from pbem.base.i18n import Translator, msg, nmsg
from pbem.games.bloodwar.events import Blow, Fought, Who
from pbem.games.bloodwar.present.wording import Line, Tone, Wording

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
_ENDS = {
    "won": msg("The enemy was destroyed."),
    "lost": msg("Your unit was destroyed."),
    "fled": msg("Your unit fled."),
    "foe_fled": msg("The enemy fled."),
    "standoff": msg("Neither fell."),
}


@dataclass(frozen=True, slots=True)
class Fight:
    when: str
    opening: str
    end: str
    tone: Tone
    blows: list[str]


def tell_fight(w: Wording, fight: Fought) -> Fight:
    mine, theirs = w.unit(fight.unit), w.unit(fight.foe)
    striker, target = (mine, theirs) if fight.attacked else (theirs, mine)
    place = w.place(fight.cell)
    if fight.spell is None:
        opening = msg("{striker} attacked {target} at {place}.", striker=striker, target=target, place=place)
    else:
        opening = msg(
            "{striker} cast {spell} on {target} at {place}.",
            striker=striker,
            spell=w.spell(fight.spell),
            target=target,
            place=place,
        )
    blows = [_blow(w.tr, blow) for blow in fight.blows]
    return Fight(w.clock(fight.hour), w.tr(opening), w.tr(_ENDS[fight.result]), _TONES[fight.result], blows)


@lru_cache(maxsize=2048)
def _blow(tr: Translator, blow: Blow) -> str:
    return tr.gettext("{blow} (your roll: {roll}).", blow=_BLOWS[blow.mine, blow.result], roll=blow.roll)


def sum_up(w: Wording, fights: Sequence[Fought]) -> Line:
    """All the fights with one prince."""
    lost = [fight.unit for fight in fights if fight.result == "lost"]
    destroyed = [Who(fight.foe.id, fight.foe.kind) for fight in fights if fight.result == "won"]
    sentences = [
        nmsg(
            "You fought {prince} near {cities}.",
            "You had {n} fights with {prince} near {cities}.",
            len(fights),
            prince=fights[0].foe.owner or "",
            cities=w.listed(dict.fromkeys(w.atlas.district(fight.cell).name for fight in fights), 3),
        )
    ]
    if destroyed:
        sentences.append(msg("You destroyed {units}.", units=w.units(destroyed)))
    if lost:
        sentences.append(msg("You lost {units}.", units=w.units(lost)))
    if not lost and not destroyed:
        sentences.append(msg("Nobody fell."))
    tone: Tone = "warn" if len(lost) == len(destroyed) else "bad" if len(lost) > len(destroyed) else "good"
    return Line(" ".join(map(w.tr, sentences)), tone)
