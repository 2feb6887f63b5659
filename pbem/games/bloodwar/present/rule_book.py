"""What the rule book's template draws on. No number is written there: each comes from a rule or a table."""

from typing import Any

from pbem.base.i18n import Msg, msg
from pbem.games.bloodwar import data, terrain
from pbem.games.bloodwar.data import Clan, Field, Stats
from pbem.games.bloodwar.present.forces import STANCES, stats
from pbem.games.bloodwar.present.opening import first_sheet
from pbem.games.bloodwar.present.wording import Wording
from pbem.games.bloodwar.rules import (
    combat,
    courtesy,
    dominion,
    fields,
    gathering,
    grand_master,
    hunting,
    influence,
    learning,
    magic,
    making,
    news,
    princes,
    sight,
    spells,
    spying,
    summoning,
    targets,
    trade,
    underworld,
)
from pbem.games.bloodwar.rules import stats as stat_rules
from pbem.games.bloodwar.world import HOURS_A_DAY
from pbem.reports.filters import signed

_MODULES = (
    combat,
    courtesy,
    data,
    dominion,
    fields,
    gathering,
    grand_master,
    hunting,
    influence,
    learning,
    magic,
    making,
    news,
    princes,
    sight,
    spells,
    spying,
    stat_rules,
    summoning,
    targets,
    terrain,
    trade,
    underworld,
)
_STAT_NAMES = (msg("Attack"), msg("Defence"), msg("Scent"), msg("Obfuscation"))


def book_context(w: Wording) -> dict[str, Any]:
    return {
        **{module.__name__.rpartition(".")[2]: module for module in _MODULES},
        "w": w,
        "settings": w.board.settings,
        "hours_a_day": HOURS_A_DAY,
        "stances": STANCES,
        "stat_line": stats,
        "bonus": lambda values: _bonus(w, values),
        "ability": lambda clan: w.tr(_ability(w, clan)),
        "tiers": lambda field: [w.tr(effect) for effect in _tiers(w, field)],
        "path_effects": {effect: w.tr(words) for effect, words in _path_effects(w).items()},
        "limited_fields": [w.fields[key] for key, field in data.FIELDS.items() if field.limited],
        "sample_sheet": first_sheet(w, data.CLANS["Maghi"]),
    }


def _bonus(w: Wording, values: Stats) -> str:
    return w.listed(
        f"{signed(value)} {w.tr(name)}" for name, value in zip(_STAT_NAMES, values, strict=True) if value
    )


def _ability(w: Wording, clan: Clan) -> Msg:
    if clan.school:
        return msg("magic: {school}", school=data.SCHOOLS[clan.school])
    if clan.ability == "summon":
        return msg(
            "summons: {creature}", creature=w.kinds[clan.creature] if clan.creature else msg("animals")
        )
    if clan.aura > 0:
        return msg("aura: {amount} to its faction", amount=signed(clan.aura))
    if clan.aura < 0:
        return msg("aura: {amount} to its enemies", amount=signed(clan.aura))
    return {"hunt": msg("hunts"), "gather": msg("gathers influence"), "spy": msg("spies")}[clan.ability]


def _tiers(w: Wording, field: Field) -> list[Msg]:
    if field.effect == "news":
        return [
            msg("{order}: read the zone’s news", order=w.order("READ")),
            msg("{order}: remove one item, or all", order=w.order("ERASE")),
            msg("{order}: plant an item", order=w.order("FORGE")),
        ]
    if field.effect == "underworld":
        return [
            msg("{order}: learn the field and target of the zone’s contests", order=w.order("SEARCH")),
            msg(
                "{hide} a contest from searches, or {unmask} its bidders",
                hide=w.order("HIDE"),
                unmask=w.order("UNMASK"),
            ),
            msg("{order}: make up a contest, with any field, target and name", order=w.order("FAKE")),
        ]
    return [
        {
            "blood": msg("1 PS for every {count} inhabitants of the target", count=float(strength)),
            "odds": msg("the zone’s other contests: chances ×{factor}", factor=strength),
            "density": msg("the zone’s density {percent}%", percent=signed(int(strength))),
            "fine": msg("you and the zone’s princes lose {pi} PI", pi=int(strength)),
        }[field.effect]
        for strength in field.tiers
    ]


def _path_effects(w: Wording) -> dict[str, Msg]:
    far = magic.FAR_KM_A_DOT
    return {
        "feed": msg("You gain d + 1 PS from the district’s prey. Once a day for each caster."),
        "devour": msg(
            "You gain d + 1 PS: first from what enemies carry, then from the district’s prey. Once a day "
            "for each caster."
        ),
        "sway": msg("You gain d PI. Once a day for each caster."),
        "seek": msg(
            "Every vampire within {km} × d km is rolled for as if it were in the caster’s cell, with "
            "Scent + d.",
            km=spells.SEEKING_KM_A_DOT,
        ),
        "burn": msg(
            "A blow on one enemy, at Attack + {bonus} × d. From {dots} dots it reaches {km} km.",
            bonus=spells.FLAME_ATTACK_A_DOT,
            dots=spells.FAR_FLAME_DOTS,
            km=spells.FAR_FLAME_KM,
        ),
        "blast": msg("A blow on each of up to d enemies, at Attack + d."),
        "ward": msg("Your units in the cell get Defence + d for {hours} hours.", hours=spells.LASTING_HOURS),
        "dread": msg("Enemies lose d from Attack and Defence for {hours} hours.", hours=spells.LASTING_HOURS),
        "chain": msg(
            "Up to d enemies cannot move or flee for {hours} × d hours.", hours=spells.CHAIN_HOURS_A_DOT
        ),
        "reach": msg(
            "See around a cell within {km} × d km as if you were there. From {dots} dots, {go} takes the "
            "caster there instead.",
            km=far,
            dots=magic.DOTS_TO_TRAVEL,
            go=w.order("GO"),
        ),
        "project": msg(
            "See around a cell within {km} × d km as if you were there. A caster who knows Dread or "
            "Chains can cast it there too, at up to d dots.",
            km=far,
        ),
    }
