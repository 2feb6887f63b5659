"""The stored boards and views: all that reports, receipts and bots may read."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import bindparam
from sqlmodel import Session, col, insert, select, update

from pbem.base.errors import PbemError, Refusal
from pbem.base.i18n import msg
from pbem.host.core.context import Host
from pbem.host.records import view_packing
from pbem.kit.game import AnyGame
from pbem.store import parts, recall
from pbem.store.tables import Role, StoredView, Turn

BOARDS_KEPT = 2

# Built once, since each mail asks.
_LATEST = (
    select(StoredView)
    .where(StoredView.player_id == bindparam("player"))
    .order_by(col(StoredView.turn).desc(), col(StoredView.welcome).desc())
    .limit(1)
)


class OutdatedView(PbemError):
    """Stored by an older version of the game, in a form that this one no longer reads."""


@dataclass(frozen=True, slots=True)
class PlayerView:
    """What one player knew after a turn."""

    turn: int
    board: Any
    view: Any
    welcome: bool


def latest(host: Host, session: Session, player_id: int) -> PlayerView:
    """What the player knows now. Every player has a view, from the moment of joining."""
    stored = latest_stored(session, player_id)
    board = load_board(host, session, stored.turn, interim=True)
    return PlayerView(stored.turn, board, unpack(host.game, stored), stored.welcome)


def latest_to_read(host: Host, session: Session, player_id: int) -> PlayerView:
    """As `latest`, but the transaction's callers share the view, so none may alter it."""
    stored = latest_stored(session, player_id)
    board = load_board(host, session, stored.turn, interim=True)
    return PlayerView(stored.turn, board, _unpacked(session, host.game, player_id), stored.welcome)


@recall.until_changed(StoredView)
def _unpacked(session: Session, game: AnyGame, player_id: int) -> Any:
    return unpack(game, latest_stored(session, player_id))


@recall.until_changed(StoredView)
def latest_stored(session: Session, player_id: int) -> StoredView:
    stored = session.exec(_LATEST, params={"player": player_id}).first()
    if stored is None:  # a rollback has undone the joining
        raise Refusal(msg("You have no place in this game."))
    return stored


def stored_view(session: Session, player_id: int, turn: int, welcome: bool = False) -> StoredView | None:
    """A player who left and came back between two turns has both a report and a welcome; `welcome` picks."""
    found = session.get(StoredView, (player_id, turn, welcome))
    return found or session.get(StoredView, (player_id, turn, not welcome))


def of_turn(
    host: Host, session: Session, player_id: int, turn: int, welcome: bool = False
) -> PlayerView | None:
    stored = stored_view(session, player_id, turn, welcome)
    if stored is None:
        return None
    board = load_board(host, session, turn, interim=stored.welcome)
    return PlayerView(turn, board, unpack(host.game, stored), stored.welcome)


def turns_of(session: Session, player_id: int) -> list[int]:
    """The turns of which the player has a report."""
    own = select(StoredView.turn).where(StoredView.player_id == player_id)
    return list(session.exec(own.distinct().order_by(col(StoredView.turn))))


def load_board(host: Host, session: Session, turn: int, interim: bool = False) -> Any:
    """The board as the turn left it; with `interim`, as joins and the GM have changed it since.

    The same object is returned while the stored board is the same, so treat it as read-only.
    """
    role = Role.INTERIM_BOARD if interim else Role.BOARD
    digests = parts.digests(session, turn, role)
    if not digests and interim:
        return load_board(host, session, turn)
    board = host.boards.get(digests)
    if board is None:
        if len(host.boards) >= BOARDS_KEPT:
            host.boards.clear()
            host.presses.clear()
            host.checks.clear()
        version = session.get_one(Turn, turn).rules_version
        board = host.boards[digests] = _board_from(host.game, parts.get(session, turn, role), turn, version)
    return board


def chronicle(session: Session, turn: int) -> Any:
    """The turn with nothing hidden, as plain lists and dicts; None if the game keeps none."""
    data = parts.get(session, turn, Role.CHRONICLE).get("chronicle")
    return None if data is None else msgspec.msgpack.decode(data)


def pack(view: Any) -> bytes:
    """By itself. A turn's views are packed together, by `view_packing`."""
    return parts.compress(msgspec.msgpack.encode(view))


def unpack(game: AnyGame, stored: StoredView) -> Any:
    data, shared = view_packing.opened(stored)
    return game.unfold_view(_decode(game, data, game.view_type, stored.turn, stored.rules_version), shared)


def board_parts(board: msgspec.Struct) -> parts.Parts:
    """A part for each field, so that one which seldom changes is stored once."""
    return {name: msgspec.msgpack.encode(value) for name, value in msgspec.structs.asdict(board).items()}


def _board_from(game: AnyGame, stored: parts.Parts, turn: int, rules_version: int) -> Any:
    return game.board_type(
        **{
            field.name: _decode(game, stored[field.name], field.type, turn, rules_version)
            for field in msgspec.structs.fields(game.board_type)
            if field.name in stored
        }
    )


def _decode(game: AnyGame, data: bytes, kind: Any, turn: int, rules_version: int) -> Any:
    try:
        return msgspec.msgpack.decode(data, type=kind)
    except msgspec.DecodeError as error:
        kind_of_fault = PbemError if rules_version == game.rules_version else OutdatedView
        raise kind_of_fault(
            f"Turn {turn} was stored under rules version {rules_version}, in a form that version "
            f"{game.rules_version} of {game.title} cannot read ({error})."
        ) from error


def store_interim_board(session: Session, turn: int, board: msgspec.Struct) -> None:
    # Before the first turn there is no other board to keep.
    parts.put(session, turn, Role.INTERIM_BOARD if turn else Role.BOARD, board_parts(board))
    session.get_one(Turn, turn).archived = False


def store_views(
    host: Host,
    session: Session,
    turn: int,
    packed: Mapping[int, bytes],
    welcome: bool = False,
    out: Container[int] = (),
) -> None:
    common = {"turn": turn, "welcome": welcome, "rules_version": host.game.rules_version}
    rows = [{"player_id": each, "last": each in out, "data": packed[each], **common} for each in packed]
    if rows:
        session.exec(insert(StoredView).prefix_with("OR REPLACE"), params=rows)


def mark_unwritten(session: Session, turn: int) -> None:
    """Marks the turn's pages and reports to be written to the archive again."""
    session.get_one(Turn, turn).archived = False
    session.exec(update(StoredView).where(col(StoredView.turn) == turn).values(archived=False))
