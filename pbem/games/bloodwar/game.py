"""BloodWar as the host sees it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING

from pbem.base.dice import Dice
from pbem.base.errors import WrongUsage
from pbem.base.text import fold
from pbem.games.bloodwar.admin import gm
from pbem.games.bloodwar.data.catalog import BOT_NAMES, FIELDS
from pbem.games.bloodwar.model.chart import chart_of
from pbem.games.bloodwar.model.state import Prince
from pbem.games.bloodwar.model.world import World
from pbem.games.bloodwar.orders import ORDERS, joining
from pbem.games.bloodwar.orders.dry_run import dry_run
from pbem.games.bloodwar.orders.scope import Scope
from pbem.games.bloodwar.orders.timing import OrderSchedule
from pbem.games.bloodwar.rules import clans, princes
from pbem.games.bloodwar.rules.mapmaking import make_terrain
from pbem.games.bloodwar.rules.turn import play_turn
from pbem.games.bloodwar.settings import EDITIONS, LONGEST_TURN, Settings, settings_for, setup_advice
from pbem.games.bloodwar.storage.rows import from_rows, to_rows
from pbem.games.bloodwar.storage.tables import STORAGE
from pbem.games.bloodwar.storage.worship_table import claim_inputs
from pbem.games.bloodwar.views import folding
from pbem.games.bloodwar.views.build import ViewBuilder
from pbem.games.bloodwar.views.types import Board, Chronicle, View
from pbem.kit.game import DryRun, Game, JoinArgument, Seat, Setup, Standing, TurnInputs
from pbem.orders import Order

if TYPE_CHECKING:
    from flask import Blueprint
    from sqlalchemy import Connection

    from pbem.games.bloodwar.bot.answers import NegotiatingLetters
    from pbem.kit.presenter import Presenter
    from pbem.kit.site import Site
    from pbem.kit.storage import Rows
    from pbem.kit.trials import Trials


class BloodWar(Game[World, Board, View]):
    name = "bloodwar"
    title = "BloodWar"
    rules_version = 2
    oldest_replayed_version = 1
    editions = len(EDITIONS)
    real_maps = True
    board_type = Board
    view_type = View
    language = ORDERS
    join_arguments = joining.ARGUMENTS
    storage = STORAGE
    gm_commands = gm.COMMANDS
    locale = Path(__file__).parent / "locale"

    @property
    def settings_type(self) -> type[Settings]:
        return Settings

    def settings(self, setup: Setup) -> Settings:
        if setup.map is None:
            return settings_for(setup)
        from pbem.games.bloodwar.admin.real_map.survey import settings_on_real_map

        return settings_on_real_map(setup)

    def map_notes(self, settings: Settings) -> list[str]:
        if (chart := chart_of(settings.chart)) is None:
            return []
        return [
            f"The map has {settings.cities} cities on {chart.width}x{chart.height} cells of "
            f"{settings.cell_km:g} km. `pbem gm map` draws it.",
            *chart.notes,
        ]

    def setup_advice(self, setup: Setup) -> str | None:
        return setup_advice(setup)

    def join_arguments_under(self, settings: Settings) -> tuple[JoinArgument, ...]:
        return joining.arguments(with_favour=bool(settings.clan_favour))

    def new_world(self, seed: int, settings: Settings) -> World:
        return World(seed, settings, make_terrain(seed, settings))

    def to_rows(self, world: World) -> Rows:
        return to_rows(world)

    def from_rows(self, rows: Rows, seed: int, settings: Settings) -> World:
        return from_rows(rows, seed, settings)

    def add_player(self, world: World, seat: Seat) -> None:
        princes.join(world, seat)

    def remove_player(self, world: World, player: int) -> None:
        if (prince := _prince_of(world, player)).alive:
            princes.die(world, prince, "left")

    def bot_seat(self, world: World, player: int, dice: Dice) -> Seat:
        taken = {fold(name) for name in (*world.princes, *(city.name for city in world.terrain.cities))}
        names = chain(BOT_NAMES, (f"{name}{number}" for number in count(2) for name in BOT_NAMES))
        name = next(name for name in names if fold(name) not in taken)
        return Seat(player, name, {"clan": clans.draw(world, dice), "influence": dice.choice(list(FIELDS))})

    def advance(self, world: World, inputs: TurnInputs) -> None:
        hours = world.settings.hours_per_turn if inputs.hours is None else inputs.hours
        if not 1 <= hours <= LONGEST_TURN:
            raise WrongUsage(f"A turn takes from 1 to {LONGEST_TURN} hours.")
        schedule = OrderSchedule(world, hours)
        schedule.read_sheets(inputs.sheets)
        play_turn(world, inputs, hours, schedule.run_due)
        schedule.settle_errands()

    def standing(self, world: World) -> Standing:
        living, winners = world.living(), world.victory.clans if world.victory else []
        return Standing(
            playing=frozenset(prince.player for prince in living),
            has_room=bool(princes.free_cities(world)),
            ended=world.victory is not None,
            winners=frozenset(prince.player for prince in living if prince.clan.key in winners),
        )

    def board(self, world: World) -> Board:
        return ViewBuilder(world).board()

    def views(self, world: World, players: Iterable[int]) -> Iterator[View]:
        builder = ViewBuilder(world)
        by_player = {prince.player: prince for prince in world.princes.values()}
        return (builder.view(by_player[player]) for player in players)

    def view(self, world: World, player: int) -> View:
        return ViewBuilder(world).view(_prince_of(world, player))

    def fold_view(self, world: World, view: View, shared: dict[str, bytes]) -> View:
        return folding.fold(view, world.terrain.density, shared)

    def unfold_view(self, folded: View, shared: Mapping[str, bytes]) -> View:
        return folding.unfold(folded, shared)

    def chronicle(self, world: World) -> Chronicle:
        return ViewBuilder(world).chronicle()

    def scope(self, board: Board, view: View) -> Scope:
        return Scope(board.directory, (unit.name for unit in view.units))

    def dry_run(self, board: Board, view: View, orders: Sequence[Order]) -> DryRun:
        return dry_run(board, view, orders)

    def bot(self, board: Board, view: View, dice: Dice) -> str:
        return _write_sheet(board, view, dice)

    def bot_keeping(self, board: Board, view: View, dice: Dice, promised: Sequence[str]) -> str:
        return _write_sheet(board, view, dice, promised)

    def bot_minding(self, board: Board, view: View, dice: Dice) -> str:
        return _write_sheet(board, view, dice, minding=True)

    def letters(self) -> NegotiatingLetters:
        from pbem.games.bloodwar.bot.answers import NegotiatingLetters

        return NegotiatingLetters()

    def presenter(self, board: Board) -> Presenter[View]:
        from pbem.games.bloodwar.present.presenter import BloodWarPresenter

        return BloodWarPresenter(board)

    def trials(self) -> Trials[World]:
        from pbem.games.bloodwar.admin.trials import BloodWarTrials

        return BloodWarTrials()

    def routes(self, site: Site) -> Blueprint:
        from pbem.games.bloodwar.web import worship

        return worship.routes(site)

    def claim_inputs(self, connection: Connection, turn: int, settings: Settings) -> dict[int, int]:
        return claim_inputs(connection, turn, settings)


def _write_sheet(
    board: Board, view: View, dice: Dice, promised: Sequence[str] = (), minding: bool = False
) -> str:
    from pbem.games.bloodwar.bot.sheet import write_sheet

    return write_sheet(board, view, dice, promised=promised, minding=minding)


def _prince_of(world: World, player: int) -> Prince:
    return next(prince for prince in world.princes.values() if prince.player == player)


GAME = BloodWar()
