"""decks.toml: spells, loot, rituals and the pouch (L12, L15, L42 to L44)."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeAlias

import msgspec

from pbem.base.i18n import Msg
from pbem.games.prophets.data.pieces import PROPHETS, PieceType
from pbem.games.prophets.data.reading import Count, DataError, Named, Record, convert, parse_toml

FILE = "decks.toml"
COLOURS = "FWEASLB"
BLACK = "B"
FEWEST_SPELL_CARDS = 30

Ritual: TypeAlias = Literal["spirit", "light", "purification"]
RITUALS: tuple[Ritual, ...] = ("spirit", "light", "purification")
DarkEffect: TypeAlias = Literal["DLIGHT", "DHEAVY", "DOOM", "FURY"]

_AMOUNT = r"\+?(?P<amount>\d{1,3})"
_CHANGE = r"(?P<amount>[-+]?\d{1,2})"
_SHARED = {"GOLD n": f"GOLD {_AMOUNT}", "UNIT type": r"UNIT (?P<subject>\w+)"}
_SPELL_EFFECTS = {
    "BOLT n": f"BOLT {_AMOUNT}",
    "BLAST n": f"BLAST {_AMOUNT}",
    "MOD stat n": f"MOD (?P<subject>ATT|DEF|MP) {_CHANGE}",
    "AURA stat n": f"AURA (?P<subject>ATT|DEF|MP) {_CHANGE}",
    "WARD": "WARD",
    "FLY": "FLY",
    **_SHARED,
}
_LOOT_EFFECTS = {
    "POTION": "POTION",
    "ITEM stat n": f"ITEM (?P<subject>ATT|DEF|MP|RESTORE|CAPACITY|INITIATIVE) {_CHANGE}",
    "SEAL": "SEAL",
    "SISTER": "SISTER",
    **_SHARED,
}


@dataclass(frozen=True, slots=True)
class Effect:
    verb: str
    subject: str = ""
    """The stat changed, or the type of piece gained."""
    amount: int = 0

    @property
    def attack(self) -> bool:
        return self.verb in ("BOLT", "BLAST")

    @property
    def harmful(self) -> bool:
        return self.attack or (self.verb == "MOD" and self.amount < 0)

    @property
    def aimed(self) -> bool:
        return self.attack or self.verb in ("MOD", "WARD", "FLY")


@dataclass(frozen=True, slots=True)
class Spell:
    name: Msg
    cost: str
    effect: Effect
    ritual: Ritual | None
    dark: DarkEffect | None
    copies: int


@dataclass(frozen=True, slots=True)
class Loot:
    name: Msg
    value: int
    price: int | None
    effect: Effect
    copies: int


class _SpellEntry(Named, frozen=True, kw_only=True):
    cost: str
    effect: str
    ritual: Ritual | None = None
    dark: DarkEffect | None = None
    copies: Annotated[int, msgspec.Meta(ge=1, le=99)] = 3


class _LootEntry(Named, frozen=True, kw_only=True):
    value: Count
    effect: str
    price: Count | None = None
    copies: Annotated[int, msgspec.Meta(ge=1, le=99)] = 1


class _File(Record, frozen=True):
    spells: list[Any]
    loot: list[Any]
    rituals: dict[str, str]
    pouch: dict[str, Any]


def read_decks(
    text: str, types: dict[str, PieceType]
) -> tuple[dict[int, Spell], dict[int, Loot], dict[str, str], dict[str, int]]:
    file = parse_toml(FILE, text, _File)
    spells = {number: _read_spell(f"spell {number}", raw, types) for number, raw in enumerate(file.spells, 1)}
    loot = {number: _read_loot(f"loot {number}", raw, types) for number, raw in enumerate(file.loot, 1)}
    if sum(spell.copies for spell in spells.values()) < FEWEST_SPELL_CARDS:
        raise DataError(FILE, f"five hands and the darkness need at least {FEWEST_SPELL_CARDS} spell cards")
    _check_loot(list(loot.values()), types)
    if set(file.rituals) != set(RITUALS):
        raise DataError(FILE, f"[rituals] must hold exactly {', '.join(RITUALS)}")
    if set(file.pouch) != set(COLOURS):
        raise DataError(FILE, f"[pouch] must hold exactly {', '.join(COLOURS)}")
    rituals: dict[str, str] = {name: _read_cost(f"rituals.{name}", file.rituals[name]) for name in RITUALS}
    return (
        spells,
        loot,
        rituals,
        {colour: convert(FILE, f"pouch.{colour}", file.pouch[colour], Count) for colour in COLOURS},
    )


def _read_spell(entry: str, raw: Any, types: dict[str, PieceType]) -> Spell:
    card = convert(FILE, entry, raw, _SpellEntry)
    entry = f"{entry} ({card.name})"
    effect = _read_effect(entry, card.effect, _SPELL_EFFECTS, types)
    return Spell(card.shown, _read_cost(entry, card.cost), effect, card.ritual, card.dark, card.copies)


def _read_loot(entry: str, raw: Any, types: dict[str, PieceType]) -> Loot:
    card = convert(FILE, entry, raw, _LootEntry)
    effect = _read_effect(f"{entry} ({card.name})", card.effect, _LOOT_EFFECTS, types)
    return Loot(card.shown, card.value, card.price, effect, card.copies)


def _read_cost(entry: str, text: str) -> str:
    cost = text.upper().replace(" ", "")
    if not re.fullmatch(f"[{COLOURS}]{{1,9}}", cost):
        raise DataError(FILE, f'{entry}: the cost "{text}" must be 1 to 9 of the letters {COLOURS}')
    return cost


def _read_effect(entry: str, text: str, forms: dict[str, str], types: dict[str, PieceType]) -> Effect:
    words = " ".join(re.sub("[−–]", "-", text).upper().split())
    match = next(filter(None, (re.fullmatch(pattern, words) for pattern in forms.values())), None)
    if match is None:
        raise DataError(FILE, f'{entry}: the effect "{text}" is none of {", ".join(forms)}')
    parts = match.groupdict()
    effect = Effect(words.split()[0], parts.get("subject", ""), int(parts.get("amount", 0)))
    if effect.verb == "UNIT":
        kind = types.get(effect.subject)
        if kind is None or kind.role not in ("troop", "hero"):
            raise DataError(FILE, f"{entry}: pieces.toml has no troop or plain hero {effect.subject}")
    return effect


def _check_loot(loot: list[Loot], types: dict[str, PieceType]) -> None:
    potions = [card.copies for card in loot if card.effect.verb == "POTION"]
    if not potions or potions[0] < PROPHETS:
        raise DataError(FILE, f"the prophets start with a POTION each, so it needs {PROPHETS} copies or more")
    sisters = sum(kind.role == "sister" for kind in types.values())
    if not 1 <= sum(card.copies for card in loot if card.effect.verb == "SISTER") <= sisters:
        raise DataError(
            FILE, f"the loot needs 1 to {sisters} SISTER cards, as pieces.toml has that many sisters"
        )
