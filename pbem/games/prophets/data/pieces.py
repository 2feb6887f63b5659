"""pieces.toml: piece types, settlement types and starting forces (L3, L4, L7, L16)."""

import re
from typing import Annotated, Any, Literal

import msgspec

from pbem.base.text import fold
from pbem.games.prophets.data.reading import Bonus, Count, DataError, Name, Named, Record, convert, parse_toml

FILE = "pieces.toml"
PROPHETS = 4
PAIRS = 3
SETTLEMENT_KINDS = ("village", "castle", "fortress", "city")
_NEEDED = {
    **dict.fromkeys(("LIGHT", "HEAVY", "KNIGHT", "WAGON", "DLIGHT", "DHEAVY"), "troop"),
    **{"SUPREME": "supreme", "TONHL": "hero", "QUEEN": "queen"},
}


class PieceType(Named, frozen=True, kw_only=True):
    word_it: Name | None = None
    role: Literal["troop", "prophet", "supreme", "sister", "hero", "queen"] = "troop"
    mp: Count
    forced_march: bool = True
    woods: bool = False
    cost: Count = 0
    pay: Count = 0
    attack: Bonus | None = None
    defence: Bonus
    range: Count = 0
    ammo: Count = 0
    melee: bool = True
    ignores_walls: bool = False
    infantry: bool = False
    dark: bool = False
    tower_only: bool = False
    capacity: Count = 0
    restore: Count = 0
    initiative: Bonus = 0

    @property
    def hero(self) -> bool:
        return self.role not in ("troop", "queen")

    @property
    def leader(self) -> bool:
        return self.role in ("prophet", "supreme")

    @property
    def sorceress(self) -> bool:
        return self.role in ("supreme", "sister")


class SettlementType(Record, frozen=True):
    tax: Count
    supply_range: Count
    supply_fee: Count
    recruits: Count
    types: tuple[str, ...]
    barrels: Count
    only_one: tuple[str, ...] = ()
    garrison: tuple[str, ...] = ()


class Start(Record, frozen=True):
    prophet_gold: Count
    prophet_troops: Annotated[tuple[str, ...], msgspec.Meta(min_length=2 * PAIRS, max_length=2 * PAIRS)]
    prophet_barrels: Annotated[int, msgspec.Meta(ge=0, le=4)]
    sisterhood_gold: Count
    sisterhood_barrels: Annotated[int, msgspec.Meta(ge=0, le=4)]
    purifiers: Annotated[tuple[str, ...], msgspec.Meta(max_length=6)]


class _File(Record, frozen=True):
    troops: dict[str, Any]
    heroes: dict[str, Any]
    settlements: dict[str, Any]
    start: Start


def read_pieces(text: str) -> tuple[dict[str, PieceType], dict[str, SettlementType], Start]:
    file = parse_toml(FILE, text, _File)
    types = {code: _read_type("troops", code, raw) for code, raw in file.troops.items()}
    for code, raw in file.heroes.items():
        if code in types:
            raise DataError(FILE, f"{code} is both a troop and a hero")
        types[code] = _read_type("heroes", code, raw)
    _check_cast(types)
    if set(file.settlements) != set(SETTLEMENT_KINDS):
        raise DataError(FILE, f"[settlements] must hold exactly {', '.join(SETTLEMENT_KINDS)}")
    settlements = {
        kind: convert(FILE, f"settlements.{kind}", file.settlements[kind], SettlementType)
        for kind in SETTLEMENT_KINDS
    }
    for kind, each in settlements.items():
        _check_troops(f"settlements.{kind}", (*each.types, *each.only_one, *each.garrison), types)
    if settlements["village"].garrison:
        raise DataError(FILE, "settlements.village: nobody can stop in a village, so it has no garrison")
    _check_troops("start", (*file.start.prophet_troops, *file.start.purifiers), types)
    return types, settlements, file.start


def _read_type(table: str, code: str, raw: Any) -> PieceType:
    entry = f"{table}.{code}"
    if table == "heroes" and isinstance(raw, dict):
        raw = {"mp": 3, "woods": True, "role": "hero", **raw}
    kind = convert(FILE, entry, raw, PieceType)
    if not all(re.fullmatch("[A-Z]{2,20}", word) for word in (code, kind.word_it or code)):
        raise DataError(FILE, f"{entry}: its key and its word_it must be 2 to 20 capital letters")
    if (kind.role == "troop") != (table == "troops"):
        raise DataError(FILE, f"{entry}: the role {kind.role} does not belong in [{table}]")
    if bool(kind.range) != bool(kind.ammo):
        raise DataError(FILE, f"{entry}: give both range and ammo, or neither")
    if kind.attack is None and (kind.melee or kind.range):
        raise DataError(FILE, f"{entry}: give it an attack, or melee = false and no range")
    return kind


def _check_cast(types: dict[str, PieceType]) -> None:
    for code, role in _NEEDED.items():
        if code not in types or types[code].role != role:
            raise DataError(FILE, f"the rules need {code}, with the role {role}")
    if not (types["DLIGHT"].dark and types["DHEAVY"].dark):
        raise DataError(FILE, "DLIGHT and DHEAVY need dark = true")
    roles = [kind.role for kind in types.values()]
    if roles.count("prophet") < PROPHETS or "sister" not in roles:
        raise DataError(FILE, f"[heroes] needs at least {PROPHETS} prophets and a sister")
    if roles.count("supreme") > 1 or roles.count("queen") > 1:
        raise DataError(FILE, "only SUPREME and QUEEN may have the roles supreme and queen")
    owners: dict[str, str] = {}
    for code, kind in types.items():
        for word in (code, kind.word_it or code):
            if owners.setdefault(fold(word), code) != code:
                raise DataError(FILE, f"{owners[fold(word)]} and {code} share the keyword {word}")


def _check_troops(entry: str, codes: tuple[str, ...], types: dict[str, PieceType]) -> None:
    for code in codes:
        if code not in types or types[code].role != "troop":
            raise DataError(FILE, f"{entry} names {code}, which is not in [troops]")
