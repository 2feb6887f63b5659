"""Order sheets: one for each player and turn, with its earlier versions."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import bindparam
from sqlmodel import Session, col, delete, insert, select

from pbem.host.core.context import Host
from pbem.store import recall
from pbem.store.tables import Player, SheetLine, SheetRow, State, Turn

# Statements that each mail needs are built once, since building one takes longer than running it.
_OWN_LINES = col(SheetLine.turn) == bindparam("turn"), col(SheetLine.player_id) == bindparam("player")
_VERSION = (
    select(SheetLine.text)
    .where(*_OWN_LINES, SheetLine.version == bindparam("version"))
    .order_by(col(SheetLine.number))
)
_DELETE_UNDONE = delete(SheetLine).where(*_OWN_LINES, col(SheetLine.version) > bindparam("version"))
_INSERT_LINES = insert(SheetLine)


def turn_for(host: Host, session: Session, arrival: datetime) -> tuple[int, bool]:
    """The turn that orders arriving then are for, and whether they missed the one they were written for."""
    row = host.row(session)
    if row.state == State.RUNNING and row.deadline and arrival > row.deadline and not row.held:
        return row.turn + 2, True
    # Mail servers give arrival in whole seconds.
    return row.turn + 1, row.turn > 0 and arrival < _played_at(session, row.turn).replace(microsecond=0)


@recall.until_changed(Turn)
def _played_at(session: Session, turn: int) -> datetime:
    return session.get_one(Turn, turn).played_at


def find(session: Session, player_id: int, turn: int) -> SheetRow | None:
    return recall.get(session, SheetRow, (turn, player_id))


def of_turn(session: Session, turn: int) -> dict[int, SheetRow]:
    """By player."""
    return {sheet.player_id: sheet for sheet in session.exec(select(SheetRow).where(SheetRow.turn == turn))}


def lines(session: Session, player_id: int, turn: int) -> list[str]:
    sheet = find(session, player_id, turn)
    return lines_of_version(session, player_id, turn, sheet.version) if sheet else []


def last_played(session: Session, player_id: int, turn: int) -> list[str]:
    """The player's newest sheet with any lines, up to that turn."""
    own = SheetRow.player_id == player_id, SheetRow.turn <= turn, SheetRow.version > 0
    turns = session.exec(select(SheetRow.turn).where(*own).order_by(col(SheetRow.turn).desc())).all()
    return next(filter(None, (lines(session, player_id, each) for each in turns)), [])


def lines_of_version(session: Session, player_id: int, turn: int, version: int) -> list[str]:
    return list(_version(session, player_id, turn, version)) if version else []


@recall.until_changed(SheetLine)
def _version(session: Session, player_id: int, turn: int, version: int) -> Sequence[str]:
    return session.exec(_VERSION, params={"turn": turn, "player": player_id, "version": version}).all()


def lines_of_turn(session: Session, turn: int) -> dict[int, list[str]]:
    """By player."""
    query = select(SheetLine.player_id, SheetLine.text).where(
        SheetRow.turn == turn,
        SheetLine.turn == turn,
        SheetLine.player_id == SheetRow.player_id,
        SheetLine.version == SheetRow.version,
    )
    found = defaultdict(list)
    for player, text in session.exec(query.order_by(col(SheetLine.player_id), col(SheetLine.number))):
        found[player].append(text)
    return dict(found)


def store(
    host: Host, session: Session, player: Player, turn: int, texts: Sequence[str], late: bool = False
) -> SheetRow:
    """Makes these lines the sheet. Storing the same lines again adds nothing to the history."""
    sheet = _heard_from(host, session, player, turn)
    sheet.late = late
    if list(texts) != lines(session, player.id, turn):
        connection = session.connection()
        connection.execute(_DELETE_UNDONE, {"turn": turn, "player": player.id, "version": sheet.version})
        sheet.version += 1
        common = {"turn": turn, "player_id": player.id, "version": sheet.version}
        if rows := [{"number": n, "text": text, **common} for n, text in enumerate(texts, 1)]:
            connection.execute(_INSERT_LINES, rows)
    return sheet


def undo(host: Host, session: Session, player: Player, turn: int) -> bool:
    """Brings the previous version back; False if there is none."""
    sheet = find(session, player.id, turn)
    if sheet is None or sheet.version == 0:
        return False
    _heard_from(host, session, player, turn).version -= 1
    return True


def set_ready(
    host: Host, session: Session, player: Player, turn: int, ready: bool = True, late: bool = False
) -> SheetRow:
    """With no sheet stored, this makes an empty one: it is no missed turn."""
    sheet = _heard_from(host, session, player, turn)
    sheet.ready, sheet.late = ready, late
    return sheet


def _heard_from(host: Host, session: Session, player: Player, turn: int) -> SheetRow:
    sheet = find(session, player.id, turn) or SheetRow(turn=turn, player_id=player.id, changed_at=host.now())
    sheet.changed_at = host.now()
    if player.missed:  # or the next look at any player would flush the session
        player.missed = 0
    session.add_all([sheet, player])
    return sheet
