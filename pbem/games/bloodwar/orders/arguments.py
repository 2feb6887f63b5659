"""BloodWar's kinds of argument."""

from functools import partial

from pbem.base.i18n import msg
from pbem.games.bloodwar.data import CLANS, CREATURES, FIELDS
from pbem.games.bloodwar.geometry import Cell
from pbem.games.bloodwar.orders import words
from pbem.games.bloodwar.orders.desk import Selector
from pbem.orders import Choice, Cursor, KnownName, Many, Number, OneOf, Pair, Row


class _Coordinates(Pair):
    def read(self, cursor: Cursor) -> Cell:
        start, known = cursor.position, cursor.scope.directory
        x, y = super().read(cursor)
        if x >= known.width or y >= known.height:
            cursor.position = start
            reason = msg("The map ends at {x},{y}.", x=known.width - 1, y=known.height - 1)
            raise cursor.mismatch(self, reason)
        return x, y


ID = Number(msg("id"))
CELL = OneOf(
    _Coordinates(msg("cell")),
    KnownName(msg("city"), lambda scope: scope.directory.cities),
    label=msg("cell"),
)
PRINCE_NAME: KnownName[str] = KnownName(msg("prince"), lambda scope: scope.directory.princes)
CLAN = Choice({key: clan.word for key, clan in CLANS.items()}, msg("clan"))
FIELD = Choice({key: field.word for key, field in FIELDS.items()}, msg("field"), reserved=False)

_CREATURE = Choice({key: each.word for key, each in CREATURES.items()}, msg("creature"), reserved=False)
UNITS = Many(
    OneOf(
        KnownName(msg("name"), lambda scope: scope.groups),
        Choice({Selector("all"): words.ALL, Selector("prince"): words.PRINCE}),
        Row(partial(Selector, "id"), ID),
        Row(partial(Selector, "kind"), CLAN),
        Row(partial(Selector, "kind"), _CREATURE),
        label=msg("your units (an id, a name, a clan, ALL or PRINCE)"),
    ),
    joined_by="+",
    label=msg("units"),
)
