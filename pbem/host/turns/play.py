"""One turn: gather the inputs, play it in memory, and store all that came of it in one transaction."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import msgspec
from sqlmodel import Session

from pbem.base import forking, process
from pbem.base.dice import Dice
from pbem.base.errors import PbemError
from pbem.base.i18n import msg
from pbem.host.core.context import Host
from pbem.host.core.faults import explain
from pbem.host.letters import sending, turn_inputs
from pbem.host.outbox import mail_queue
from pbem.host.records import action_log, roster, sheets, standing_orders, view_packing, views
from pbem.host.records.action_log import LoadedWorld
from pbem.host.turns import absence, ending, schedule, standstill, states
from pbem.host.turns.turn_lock import turn_lock
from pbem.kit.game import Standing, TurnInputs
from pbem.kit.storage import Rows
from pbem.orders import split_lines
from pbem.store import hash_chain, parts
from pbem.store import world as stored_world
from pbem.store.mail_tables import Kind
from pbem.store.parts import Parts
from pbem.store.tables import Joining, Player, Role, State, Turn

log = logging.getLogger(__name__)

LEAST_PLAYERS_FOR_A_CHILD = 12


@dataclass(frozen=True, slots=True)
class TurnStart:
    play: LoadedWorld
    snapshot: Parts


@dataclass(frozen=True, slots=True)
class TurnResult:
    rows: Rows
    standing: Standing
    board: Parts
    chronicle: Parts
    views: Mapping[int, bytes]
    shared_by_views: Parts = field(default_factory=dict)


def play_turn(
    host: Host,
    hours: int | None = None,
    witness: Callable[[Any], None] | None = None,
    meanwhile: Iterator[None] | None = None,
) -> int:
    """Plays the next turn, starting the game if need be, and queues its reports. Returns its number.

    No transaction is open while the turn is simulated, so the site can go on writing.
    `witness` is shown the world while it still holds the turn's events.
    With `meanwhile`, a busy turn is simulated in a child process, the witness too, while this one takes
    those steps. The child only computes: all is stored from here.
    """
    with host.lock(), turn_lock(host), process.collector_paused():
        with host.transaction() as session:
            states.ready_for_turn(host, session)
        with host.progress("Reading orders", None):
            inputs = gather_inputs(host, hours)
            opening = load_world(host)
        simulate = partial(_simulate, host, opening.play, inputs, witness)
        if meanwhile is not None and _is_worth_a_child(host, inputs):
            result = _aside(host, simulate, meanwhile) or simulate()
        else:
            result = simulate()
        with host.progress("Saving", None), host.transaction() as session:
            save(host, session, opening, inputs, result)
    log.info("Turn %d played%s", inputs.turn, "; the game has ended" if result.standing.ended else "")
    return inputs.turn


def _simulate(
    host: Host, play: LoadedWorld, inputs: TurnInputs, witness: Callable[[Any], None] | None
) -> TurnResult:
    with host.progress(f"Playing turn {inputs.turn}", None):
        host.game.advance(play.world, inputs)
    if witness is not None:
        witness(play.world)
    return observe(host, play, inputs)


def _is_worth_a_child(host: Host, inputs: TurnInputs) -> bool:
    workers = host.settings.workers or forking.cores()
    return workers > 1 and len(inputs.sheets) >= LEAST_PLAYERS_FOR_A_CHILD and forking.can_fork()


def _aside(host: Host, simulate: Callable[[], TurnResult], meanwhile: Iterator[None]) -> TurnResult | None:
    """The child takes the turn's millions of objects with it, so rendering starts in a small process."""

    def for_the_pipe() -> tuple[TurnResult, Parts]:
        result = simulate()  # its rows travel as a snapshot: pickled, they take several times the memory
        return replace(result, rows={}), stored_world.snapshot(result.rows)

    with forking.Child(for_the_pipe) as child:
        with suppress(Exception):  # the steps only save time, and what they fail at is tried again later
            for _ in meanwhile:
                if child.is_done():
                    break
        if (answer := child.result()) is None:
            return None
    result, snapshot = answer
    return replace(result, rows=stored_world.rows_of(snapshot, host.game.storage))


def gather_inputs(host: Host, hours: int | None = None) -> TurnInputs:
    with host.transaction() as session:
        row = host.row(session)
        turn = row.turn + 1
        outside = host.game.claim_inputs(session.connection(), turn, host.rule_settings(session))
        post = turn_inputs.claim(host, session, turn)
    with host.reading() as session:
        orders, minded = _sheets(host, session, turn)
        orders = standing_orders.added_to(host, session, turn, orders, minded)
        actions = map(action_log.action_of, hash_chain.actions_before(session, turn))
        notices = [action.text for action in actions if isinstance(action, action_log.Announce)]
    return TurnInputs(turn, orders, hours, row.joining != Joining.CLOSED, notices, outside, minded, post)


def _sheets(host: Host, session: Session, turn: int) -> tuple[dict[int, list[str]], list[int]]:
    """Each player's lines, and for whom the bot wrote them."""
    written, heard_from = sheets.lines_of_turn(session, turn), sheets.of_turn(session, turn)
    players = roster.active(session)
    orders = {player.id: written.get(player.id, []) for player in players}
    minded, faults = [], []
    for player in players:
        if player.id not in heard_from and (
            host.game.bots_mind_silent or roster.is_played_by_bot(host, player, turn)
        ):
            try:
                orders[player.id] = [
                    line.text for line in split_lines(bot_orders(host, session, player, turn))
                ]
                minded.append(player.id)
            except Exception as error:
                if all(each.bot for each in players):
                    raise
                # People are waiting for this turn, and it can do without a bot's orders.
                faults.append(f"The bot wrote no orders for {player.name} in turn {turn}. {explain(error)}")
    if faults:
        with host.transaction() as writing:
            mail_queue.alert(host, writing, faults[0])
    return orders, minded


def bot_orders(host: Host, session: Session, player: Player, turn: int) -> str:
    """What the bot would send, knowing only what the player knows."""
    known = views.latest(host, session, player.id)
    dice = Dice(int(host.row(session).seed), "bot", turn, player.id)
    if not player.bot:
        return host.game.bot_minding(known.board, known.view, dice)
    if promised := sending.promises(session, player, turn):
        return host.game.bot_keeping(known.board, known.view, dice, promised)
    return host.game.bot(known.board, known.view, dice)


def load_world(host: Host) -> TurnStart:
    with host.reading() as session:
        rows = stored_world.load(session.connection(), host.game.storage)
        snapshot = stored_world.snapshot(rows)
        return TurnStart(
            LoadedWorld(host.game, rows, int(host.row(session).seed), host.rule_settings(session)), snapshot
        )


def observe(host: Host, play: LoadedWorld, inputs: TurnInputs) -> TurnResult:
    """Builds the snapshot, board and views that are stored after the turn."""
    game, world = host.game, play.world
    # First, so that the hash is of what a replay has: it builds no views.
    rows = play.rows()
    with host.progress("Building views", len(inputs.sheets)) as step:
        packed, shared = view_packing.pack_all(game, world, list(inputs.sheets), step)
    chronicle = game.chronicle(world)
    return TurnResult(
        rows,
        game.standing(world),
        views.board_parts(game.board(world)),
        {} if chronicle is None else {"chronicle": msgspec.msgpack.encode(chronicle)},
        packed,
        shared,
    )


def save(host: Host, session: Session, opening: TurnStart, inputs: TurnInputs, result: TurnResult) -> None:
    row, turn, players = host.row(session), inputs.turn, roster.active(session)
    if row.turn != turn - 1:
        raise PbemError(f"Turn {turn} was played by another process meanwhile; this one changed nothing.")
    after = stored_world.save(session.connection(), host.game.storage, result.rows, opening.snapshot)
    revision = turn <= row.highest_turn
    session.add(
        Turn(
            number=turn,
            played_at=host.now(),
            rules_version=host.game.rules_version,
            rule_settings=row.rule_settings,
            opening_hash=parts.hash_of(opening.snapshot),
            result_hash=parts.hash_of(after),
            revision=revision,
        )
    )
    parts.put(session, turn, Role.OPENING, opening.snapshot)
    parts.put(session, turn, Role.INPUTS, {"inputs": msgspec.msgpack.encode(inputs)})
    parts.put(session, turn, Role.BOARD, result.board)
    parts.put(session, turn, Role.CHRONICLE, result.chronicle)
    parts.put(session, turn, Role.VIEWS, result.shared_by_views)
    views.store_views(host, session, turn, result.views, out=result.views.keys() - result.standing.playing)
    if inputs.hours is not None:
        action_log.record(
            host, session, action_log.Note(msg("The turn was made to last {hours} h.", hours=inputs.hours))
        )
    row.turn, row.highest_turn = turn, max(turn, row.highest_turn)
    row.gap_checked = row.backed_up = False
    if result.standing.ended:
        row.state = State.ENDED
    running = row.state == State.RUNNING
    standstill.clear(host, session)
    schedule.set_deadline(
        host, session, schedule.next_deadline(host.settings, host.now()) if running else None
    )
    if result.standing.ended:
        ending.queue_final_reports_for_losers(host, session)
    action_log.update_player_statuses(session, result.standing.playing)
    for player in players:
        mail_queue.queue_report(host, session, player, turn, kind=Kind.REVISION if revision else Kind.REPORT)
    if result.standing.ended:
        ending.tell_gm(host, session, result.standing.winners)
    else:
        absence.count_missed(host, session, turn)
        standstill.tell_still_paused(host, session)
