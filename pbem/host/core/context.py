"""One game directory, opened: what every part of the host is handed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from filelock import FileLock, Timeout
from sqlalchemy import Connection
from sqlmodel import Session, select

from pbem.base.errors import PbemError, TryLater
from pbem.host.core import clubs, games, idle_note, settings_file, upgrades
from pbem.host.core.progress import Progress, unseen
from pbem.host.core.settings import Settings
from pbem.kit.game import AnyGame, JoinArgument
from pbem.store import database, migrations
from pbem.store.tables import GameRow

if TYPE_CHECKING:
    from pbem.mail.reader import Reply
    from pbem.reports.renderer import Renderer
    from pbem.reports.templates import Templates

Clock: TypeAlias = Callable[[], datetime]

LOCK_SECONDS = 10.0


def wall_clock() -> datetime:
    return datetime.now(UTC)


class WorkAhead(BaseException):
    """Ends a rehearsal that has found something to do. It is no error, so no step may catch it."""


class Host:
    def __init__(
        self,
        directory: Path,
        settings: Settings,
        clock: Clock = wall_clock,
        file_name: str = database.FILE_NAME,
    ) -> None:
        self.directory = directory
        self.settings = settings
        self.club = clubs.club_of(directory)
        """The folder of the club whose mail account the game shares."""
        self.now = clock
        self.progress: Progress = unseen
        self.database = directory / file_name
        self.engine = database.connect(self.database)
        self.boards: dict[object, Any] = {}
        """The few boards last decoded; see `views.load_board`."""
        self.presses: dict[int, Renderer] = {}
        """By the identity of their boards; see `publish.reports.renderer_for`."""
        self.checks: dict[object, Any] = {}
        """The lines and sheets last tried on those boards; see `replies.check.Checker`."""
        self.replies_read: dict[tuple[int | None, str], Reply] = {}
        """By a waiting mail's number and the text that it answers; see `inbox.read_ahead`."""
        self.mailbox_read: idle_note.Mailbox | None = None
        """The IMAP account, if the last fetch left nothing in it to ask for again."""
        self._game_loaded = self._is_rehearsal = False
        self._writer = database.for_writing(self.engine)
        self._lock = FileLock(directory / idle_note.LOCK)

    @classmethod
    def open(cls, directory: Path, clock: Clock = wall_clock, with_game: bool = True) -> Self:
        """Opens a game, and migrates its database if that is older than the code.

        A game is slow to import. Who opens without it must call `load_game` before using it.
        """
        directory = directory.resolve()
        if clubs.is_club(directory):
            raise PbemError(f"{directory} is a club; give one of the games in it with --dir.")
        if not (directory / database.FILE_NAME).exists():
            raise PbemError(f"There is no game in {directory}; make one with `pbem init`, or give --dir.")
        host = cls(directory, settings_file.load(directory), clock)
        try:
            host._bring_up_to_date(migrations.host_schema())
            if with_game:
                host.load_game()
        except BaseException:
            host.close()
            raise
        return host

    def draft(self, file_name: str) -> Host:
        """The same game on another database file, under the same lock."""
        draft = Host(self.directory, self.settings, self.now, file_name)
        draft._lock = self._lock
        return draft

    def rehearsal(self, at: datetime) -> Self:
        """The same game at another time. It raises `WorkAhead` rather than change a row or load the game."""
        stand_in = copy(self)
        stand_in.now, stand_in._is_rehearsal = lambda: at, True
        return stand_in

    def begin_work(self) -> None:
        """A step of `pbem run` calls it before work that neither changes a row nor loads the game."""
        if self._is_rehearsal:
            raise WorkAhead

    def close(self) -> None:
        self.engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @cached_property
    def game(self) -> AnyGame:
        with self.reading() as session:
            return games.find(session.exec(select(GameRow.name)).one())

    @cached_property
    def templates(self) -> Templates:
        from pbem.reports.templates import Templates

        return Templates(self.game, self.directory, self.settings.name)

    @property
    def title(self) -> str:
        """What mails and pages call this game: its name, or else its kind."""
        return self.settings.name or self.game.title

    @property
    def mail_home(self) -> Path:
        """The directory that has the account's token, its pauses and `mail/sent`."""
        return self.club or self.directory

    @property
    def archive(self) -> Path:
        return self.directory / "turns"

    @property
    def is_archive_misnamed(self) -> bool:
        """Whether it was written while the game had another language: only such pages carry theirs."""
        return (self.archive / f"rules.{self.settings.language}.html").exists()

    @property
    def archived_name(self) -> Path:
        """Holds the `name` that the game had when its rule book was written."""
        return self.archive / ".name"

    @property
    def is_rule_book_stale(self) -> bool:
        """Whether the game has been renamed since, or has lost its archive."""
        name = (self.settings.name or "").encode()
        return not self.archived_name.exists() or self.archived_name.read_bytes() != name

    def row(self, session: Session) -> GameRow:
        """How the game stands. Change it, and the session's commit saves it."""
        # A session holds its objects weakly, and would fetch this one again and again.
        if "game" not in session.info:
            session.info["game"] = session.get_one(GameRow, 1)
        row: GameRow = session.info["game"]
        return row

    def rule_settings(self, session: Session) -> Any:
        return self.game.settings_type.model_validate_json(self.row(session).rule_settings)

    def join_arguments(self, session: Session) -> Sequence[JoinArgument]:
        """With the notes that suit this game's rules."""
        return self.game.join_arguments and self.game.join_arguments_under(self.rule_settings(session))

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        """Commits at the end, unless something is raised. Never nest two: the inner one would wait."""
        with Session(self._writer, expire_on_commit=False) as session, session.begin():
            changes = database.rows_changed(session) if self._is_rehearsal else None
            yield session
            if changes is not None and database.rows_changed(session) != changes:
                raise WorkAhead
        session.info.clear()  # what it remembers may refer back to it, and would wait for the collector

    def plain_transaction(self) -> AbstractContextManager[Connection]:
        """As `transaction`, at half the cost, for statements that are sure to write."""
        self.begin_work()
        return self._writer.begin()

    def reading(self) -> Session:
        """A session that sees one moment of the database, and keeps no writer waiting."""
        return Session(self.engine, expire_on_commit=False)

    @contextmanager
    def lock(self, wait: float | None = None) -> Iterator[None]:
        """Held by whatever changes the game or its mail. It can be taken again by its holder."""
        try:
            self._lock.acquire(timeout=LOCK_SECONDS if wait is None else wait)
        except Timeout:
            what = "club" if self.club == self.directory else "game"
            raise TryLater(f"Another pbem command is working on this {what}; try again shortly.") from None
        try:
            yield
        finally:
            self._lock.release()

    def migrate(self) -> None:
        self._bring_up_to_date(migrations.host_schema())
        self.load_game()

    def load_game(self) -> None:
        """Call it outside any transaction, since it may migrate the game's tables."""
        self.begin_work()
        if not self._game_loaded:
            name, storage = self.game.name, self.game.storage
            with self.engine.connect() as connection:
                is_up_to_date = migrations.is_up_to_date(connection, name, storage)
            if not is_up_to_date:
                upgrades.upgrade(self, migrations.game_schema(name, storage))
            self._game_loaded = True

    def _bring_up_to_date(self, schema: migrations.Schema) -> None:
        if self.revision(schema) != schema.revision:
            upgrades.upgrade(self, schema)

    def revision(self, schema: migrations.Schema) -> str | None:
        with self.engine.connect() as connection:
            return migrations.stored_revision(connection, schema)
