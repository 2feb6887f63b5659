"""The world to and from the rows of its tables."""

from pbem.games.prophets.data.box import Box
from pbem.games.prophets.model.events import LogEntry
from pbem.games.prophets.model.state import Piece, Player, Realm, Secrets, Stock, World
from pbem.games.prophets.rules.deal import bare_world
from pbem.games.prophets.storage import tables
from pbem.kit.game import Outcome
from pbem.kit.rows import Codec, RowMap
from pbem.kit.storage import Rows

_WORDS = Codec(" ".join, str.split)
_NUMBERS = Codec(lambda numbers: " ".join(map(str, numbers)), lambda words: list(map(int, words.split())))
_REALM = RowMap(tables.RealmTable, Realm, order=_NUMBERS._replace(column="seat_order"), winners=_NUMBERS)
_STOCK = RowMap(tables.RealmTable, Stock, elsewhere="spells loot", sisters=_WORDS)
_PLAYERS = RowMap(tables.PlayerTable, Player, elsewhere="points", path=_WORDS)
_SECRETS = RowMap(
    tables.PlayerTable, Secrets, elsewhere="hand mana stand_fast discards outcomes", offers=_NUMBERS
)
_PIECES = RowMap(tables.PieceTable, Piece, hex=("col", "row"), home=("home_col", "home_row"), items=_NUMBERS)
_LOG = RowMap(tables.EventTable, LogEntry, only=Codec(column="only_seat"))
_OUTCOMES = RowMap(tables.OutcomeTable, Outcome, elsewhere="partly")


def to_rows(world: World) -> Rows:
    chart, players = world.box.chart, world.players
    pieces = [piece for _, piece in sorted((world.pieces | world.waiting).items())]
    nobodys = Secrets()
    hidden = [(piece.id, world.secrets.get(piece.side, nobodys)) for piece in pieces]
    return {
        "prophets_realm": _REALM.rows([world.realm], **_STOCK.columns([world.stock])),
        "prophets_player": _PLAYERS.rows(
            players.values(), **_SECRETS.columns([world.secrets[seat] for seat in players])
        ),
        "prophets_score": [
            (seat, *score) for seat in players for score in sorted(players[seat].points.items())
        ],
        "prophets_piece": _PIECES.rows(
            pieces,
            on_map=[int(piece.id in world.pieces) for piece in pieces],
            mana=[secrets.mana.get(id, "") for id, secrets in hidden],
            discards=[secrets.discards.get(id, "") for id, secrets in hidden],
            stands_fast=[int(id in secrets.stand_fast) for id, secrets in hidden],
        ),
        "prophets_hex": [
            (*hex, letter, world.shut_until.get(hex))
            for hex, letter in world.terrain.items()
            if letter != chart.terrain[hex] or hex in world.shut_until
        ],
        "prophets_settlement": [(*each.hexes[0], each.owner, each.seals) for each in world.settlements],
        "prophets_card": [
            (name, *card) for name, pile in sorted(_piles(world).items()) for card in enumerate(pile)
        ],
        "prophets_relation": [
            (*pair, int(pair in world.alliances), world.last_attack.get(pair))
            for pair in sorted(world.alliances.union(world.last_attack))
        ],
        "prophets_event": _LOG.rows(world.log),
        "prophets_outcome": [
            row
            for seat, secrets in world.secrets.items()
            for row in _OUTCOMES.rows(secrets.outcomes, seat=[seat] * len(secrets.outcomes))
        ],
    }


def from_rows(rows: Rows, seed: int, box: Box) -> World:
    world = bare_world(box, seed)
    [world.realm] = _REALM.records(rows["prophets_realm"])
    [world.stock] = _STOCK.records(rows["prophets_realm"])
    world.players = _PLAYERS.records_by("seat", rows["prophets_player"])
    world.secrets = _SECRETS.records_by("seat", rows["prophets_player"])
    for seat, deed, points in rows["prophets_score"]:
        world.players[seat].points[deed] = points
    _read_pieces(world, rows)
    _read_land(world, rows)
    piles = _piles(world)
    for name, _, number in rows["prophets_card"]:
        piles[name].append(number)
    for side, other, allied, last_attack in rows["prophets_relation"]:
        if allied:
            world.alliances.add((side, other))
        if last_attack is not None:
            world.last_attack[side, other] = last_attack
    world.log = _LOG.records(rows["prophets_event"])
    outcomes = rows["prophets_outcome"]
    for seat, outcome in zip(_OUTCOMES.column("seat", outcomes), _OUTCOMES.records(outcomes), strict=True):
        world.secrets[seat].outcomes.append(outcome)
    return world


def _piles(world: World) -> dict[str, list[int]]:
    spells, loot = world.stock.spells, world.stock.loot
    return {
        "spells": spells.cards,
        "spell discards": spells.discards,
        "loot": loot.cards,
        "loot discards": loot.discards,
        **{f"hand {seat}": secrets.hand for seat, secrets in world.secrets.items()},
    }


def _read_pieces(world: World, rows: Rows) -> None:
    table = rows["prophets_piece"]
    others = (_PIECES.column(name, table) for name in ("on_map", "mana", "discards", "stands_fast"))
    for piece, on_map, mana, discards, stands_fast in zip(_PIECES.records(table), *others, strict=True):
        if on_map:
            world.put(piece, piece.hex)
        else:
            world.waiting[piece.id] = piece
        if mana:
            world.secrets[piece.side].mana[piece.id] = mana
        if discards:
            world.secrets[piece.side].discards[piece.id] = discards
        if stands_fast:
            world.secrets[piece.side].stand_fast.append(piece.id)


def _read_land(world: World, rows: Rows) -> None:
    for col, row, letter, shut_until in rows["prophets_hex"]:
        world.terrain[col, row] = letter
        if shut_until is not None:
            world.shut_until[col, row] = shut_until
    standing = {(col, row): (owner, seals) for col, row, owner, seals in rows["prophets_settlement"]}
    world.settlements = [each for each in world.settlements if each.hexes[0] in standing]
    for settlement in world.settlements:
        settlement.owner, settlement.seals = standing[settlement.hexes[0]]
