"""Keeps `turns/` in step with the database. Each page written is recorded, so a killed run can be resumed."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path

from sqlmodel import col, select, update

from pbem.base.compression import samples_worth_taking
from pbem.base.errors import PbemError
from pbem.host.core.context import Host
from pbem.host.core.faults import explain
from pbem.host.outbox import mail_queue
from pbem.host.publish import reports, workers
from pbem.host.records import roster, standing_orders, views
from pbem.host.records.vacancies import vacancies
from pbem.reports.archive import Archive, Reader
from pbem.reports.files import write_whole
from pbem.reports.frame import Frame
from pbem.reports.renderer import Renderer
from pbem.reports.unpacking import whole_file
from pbem.store.tables import Player, Status, StoredView, Turn


def archive_of(host: Host) -> Archive:
    return Archive(host.archive, host.templates, host.settings.language)


def catch_up(host: Host) -> None:
    """Writes all that is not yet written. One page that fails does not keep back the others."""
    _follow_language(host)
    _follow_name(host)
    with host.reading() as session:
        behind = select(Turn.number).where(col(Turn.archived).is_(False)).order_by(col(Turn.number))
        turns, row = list(session.exec(behind)), host.row(session)
    archive = archive_of(host)
    if any(folder > row.turn for folder in archive.turns()):  # left by a rollback or a restore
        archive.drop_from(row.turn + 1)
    jobs = [partial(_write_turn_if_readable, host, turn) for turn in turns]
    faults = workers.attempt_each(jobs if row.rule_book_archived else [*jobs, partial(write_rule_book, host)])
    if faults:
        raise PbemError(
            f"The archive could not be written: {explain(next(iter(faults.values())))} "
            "Nothing is lost; the next `pbem run` or `pbem render` tries again."
        )


def _follow_language(host: Host) -> None:
    """Pages are named by the game's language, so a change of it makes every link anew."""
    if host.is_archive_misnamed:
        with host.transaction() as session:
            for number in range(host.row(session).turn + 1):
                views.mark_unwritten(session, number)
            host.row(session).rule_book_archived = False
        archive_of(host).drop_former_names()


def _follow_name(host: Host) -> None:
    """The rule book and the latest turn's public pages take a new name. Older pages keep theirs."""
    if host.is_rule_book_stale:
        with host.transaction() as session:
            if (row := host.row(session)).rule_book_archived:
                row.rule_book_archived = session.get_one(Turn, row.turn).archived = False


def render_again(host: Host, turn: int | None = None) -> None:
    """Rewrites the pages of one turn, or of all."""
    with host.transaction() as session:
        row = host.row(session)
        if turn is not None and not 0 <= turn <= row.turn:
            raise PbemError(f"There is no turn {turn}; the last one played is {row.turn}.")
        for number in range(row.turn + 1) if turn is None else [turn]:
            views.mark_unwritten(session, number)
        session.get_one(Turn, row.turn).archived = False  # its index lists every turn
        row.rule_book_archived &= turn is not None
    catch_up(host)
    if turn is None:
        archive_of(host).drop_unused_assets()


def copy_page(host: Host, page: Path, output: Path | None = None) -> Path:
    """Writes a page as one file that needs no other. `page` may be given from the archive's root."""
    root = host.archive.resolve()
    places = (path.resolve() for path in (root / page, page, host.directory / page))
    found = next((path for path in places if path.is_relative_to(root) and path.is_file()), None)
    if found is None or found.suffix != ".html":
        raise PbemError(f"{page} is not a page of {host.archive}; give one such as 0001/reports/ada.html.")
    if output is None or output.is_dir():
        output = (output or Path()) / "-".join(found.relative_to(root).parts)
    if output.resolve().is_relative_to(root):
        raise PbemError(f"{output} is inside the archive; give another place with --output.")
    write_whole(output, whole_file(found))
    return output


def write_rule_book(host: Host) -> Path:
    with host.reading() as session:
        turn = host.row(session).turn
        renderer = reports.renderer_for(host, session, turn, interim=True)
        frame = reports.public_frame(host, session, turn, host.settings.language)
    path = archive_of(host).write_rule_book(renderer, frame)
    write_whole(host.archived_name, (host.settings.name or "").encode())
    with host.transaction() as session:
        host.row(session).rule_book_archived = True
    return path


def _write_turn_if_readable(host: Host, turn: int) -> None:
    try:
        _write_turn(host, turn)
    except views.OutdatedView as error:
        # No later try would do better.
        with host.transaction() as session:
            session.get_one(Turn, turn).archived = True
            mail_queue.alert(host, session, f"{error} Its pages stay as they are.", topic="outdated")


def _write_turn(host: Host, turn: int) -> None:
    archive = archive_of(host)
    with host.reading() as session:
        row, played = host.row(session), session.get_one(Turn, turn)
        players = {player.id: player for player in roster.everyone(session)}
        waiting = select(StoredView).where(StoredView.turn == turn, col(StoredView.archived).is_(False))
        # Of a player's two views of a turn, the welcome is the newer.
        stored = {view.player_id: view for view in session.exec(waiting.order_by(col(StoredView.welcome)))}
        samples = _samples(players[player] for player in stored)
        stored = {player: stored[player] for player in (*samples, *stored)}
        standing = standing_orders.after_turn(host, session, turn)
        renderer_of = cache(partial(reports.renderer_for, host, session, played.number))
        jobs: list[workers.Job] = [
            partial(
                _write_report,
                host,
                archive,
                renderer_of(view.welcome),
                view,
                reports.report_frame(host, session, players[player], view, standing),
                player in samples,
            )
            for player, view in stored.items()
        ]
        renderer, frame = (
            renderer_of(False),
            reports.public_frame(host, session, turn, host.settings.language),
        )
        chronicle, latest = views.chronicle(session, turn), turn == row.turn
    jobs += [
        partial(archive.write_replay, renderer, frame, chronicle),
        partial(archive.write_gazette, renderer, frame, latest),
    ]
    with host.progress(f"Rendering turn {turn}", len(jobs)) as step:
        faults = workers.share_out(jobs, host.settings.workers, step, first=max(len(samples), 1))
    with host.transaction() as session:
        failed = [player for index, player in enumerate(stored) if index in faults]
        written = (col(StoredView.turn) == turn) & col(StoredView.player_id).not_in(failed)
        session.exec(
            update(StoredView).where(written, col(StoredView.archived).is_(False)).values(archived=True)
        )
    if latest:
        with host.reading() as session:
            seats, choices = vacancies(host, session), host.join_arguments(session)
        archive.write_front_pages(renderer, frame, row.joining_open, seats, choices)
    readers = [Reader(each.name, each.slug, _note(each)) for each in players.values()]
    archive.write_index(turn, readers, latest, renderer.leader())
    if faults:
        raise next(iter(faults.values()))
    with host.transaction() as session:
        session.get_one(Turn, turn).archived = True


def _samples(players: Iterable[Player]) -> list[int]:
    """Whose pages the others are compressed beside: a few in each language."""
    readers = defaultdict(list)
    for player in players:
        readers[player.language].append(player.id)
    return [player for each in readers.values() for player in each[: samples_worth_taking(len(each))]]


def _write_report(
    host: Host, archive: Archive, renderer: Renderer, stored: StoredView, frame: Frame, is_sample: bool
) -> None:
    archive.write_report(renderer, views.unpack(host.game, stored), frame, is_sample)


def _note(player: Player) -> str:
    notes = ["bot" if player.bot else "", "" if player.status == Status.ACTIVE else player.status]
    return ", ".join(filter(None, notes))
