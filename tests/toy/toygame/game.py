"""Gold Rush as the host sees it."""

from pathlib import Path

import msgspec

from pbem.base.dice import Dice
from pbem.base.errors import PbemError, WrongUsage
from pbem.base.i18n import msg
from pbem.kit.game import DryRun, Game, GmCommand, JoinArgument, Outcome, Seat, Setup, Standing
from pbem.kit.presenter import Page, Report
from pbem.kit.trials import Demo, Tally, Trials
from pbem.orders import Word, quote
from toygame import rules
from toygame.rules import Miner, Settings, Shift, World
from toygame.tables import STORAGE

TOOLS = {"pick": Word("Pick", "Piccone"), "pan": Word("Pan", "Batea")}


class Board(msgspec.Struct):
    day: int
    goal: int
    names: dict[int, str]
    talk: list[str]


class View(msgspec.Struct):
    """Gold is secret: each miner sees only their own."""

    player: int
    tool: str
    gold: int
    outcomes: list[Outcome]


class Presenter:
    def __init__(self, board):
        self.board = board

    def report(self, view, tr, public_link):
        orders = [{"line": each.line, "ok": each.ok, "message": tr(each.message)} for each in view.outcomes]
        return Report({}, data={"gold": view.gold, "orders": orders}, sheet=["DIG"])

    def gazette(self, tr):
        return Page({})

    def rule_book(self, tr):
        return Page({})


class Showcase(Trials):
    demo = Demo(Setup(seats=3), turns=2)

    def tally(self, world):
        return {
            player: Tally({"tool": each.tool}, {"gold": each.gold}) for player, each in world.miners.items()
        }

    def ending(self, world):
        return "goal"


def grant(world, name, gold):
    miner = next((each for each in world.miners.values() if each.name == name), None)
    if miner is None or not gold.isdecimal():
        raise PbemError("Give a miner's name and a number.")
    miner.gold += int(gold)
    return f"{name} now has {miner.gold} gold."


def inspect(world):
    return "\n".join(f"{miner.name}: {miner.gold}" for miner in world.miners.values())


class GoldRush(Game):
    name = "toy"
    title = "Gold Rush"
    rules_version = 1
    board_type, view_type, settings_type = Board, View, Settings
    language = rules.LANGUAGE
    storage = STORAGE
    templates = Path(__file__).parent / "templates"
    join_arguments = (JoinArgument("tool", msg("tool"), TOOLS),)
    gm_commands = (
        GmCommand("grant", ("miner", "gold"), "Give a miner gold.", grant),
        GmCommand("inspect", (), "Show everyone's gold.", inspect, changes_world=False),
    )

    def settings(self, setup):
        if setup.size or setup.classic:
            raise WrongUsage("Gold Rush has no use for --size or --classic.")
        return Settings(seats=setup.seats or 12)

    def new_world(self, seed, settings):
        return World(seed, settings)

    def to_rows(self, world):
        miners = [(player, each.name, each.gold, each.tool) for player, each in sorted(world.miners.items())]
        return {"toy_world": [(world.day,)], "toy_miner": miners}

    def from_rows(self, rows, seed, settings):
        miners = {player: Miner(player, name, tool, gold) for player, name, gold, tool in rows["toy_miner"]}
        return World(seed, settings, rows["toy_world"][0][0], miners)

    def add_player(self, world, seat):
        tool = seat.choices.get("tool") or Dice(world.seed, "tool", seat.player).choice(list(TOOLS))
        world.miners[seat.player] = Miner(seat.player, seat.name, tool)

    def remove_player(self, world, player):
        del world.miners[player]

    def bot_seat(self, world, player, dice):
        return Seat(player, dice.choice(["Dusty", "Nugget", "Rusty", "Slim"]))

    def advance(self, world, inputs):
        rules.advance(world, inputs)

    def standing(self, world):
        winners = frozenset(each.player for each in world.miners.values() if each.gold >= world.settings.goal)
        has_room = len(world.miners) < world.settings.seats
        return Standing(frozenset(world.miners), has_room, ended=bool(winners), winners=winners)

    def board(self, world):
        names = {player: miner.name for player, miner in world.miners.items()}
        return Board(world.day, world.settings.goal, names, world.talk)

    def view(self, world, player):
        miner = world.miners[player]
        return View(player, miner.tool, miner.gold, miner.outcomes)

    def scope(self, board, view):
        return rules.scope_of(board.names)

    def dry_run(self, board, view, orders):
        """The real handlers, on a world made of what the player knows."""
        miners = {player: Miner(player, name, "") for player, name in board.names.items()}
        miners[view.player].gold = view.gold
        shift = Shift(World(0, Settings(), miners=miners), miners[view.player], Dice(0))
        return DryRun([rules.carry_out(order, shift) for order in orders], [])

    def bot(self, board, view, dice):
        friend = dice.choice(sorted(board.names.values()))
        return f"DIG\nDIG\nGIVE {quote(friend)} 1"

    def presenter(self, board):
        return Presenter(board)

    def trials(self):
        return Showcase()


GAME = GoldRush()
