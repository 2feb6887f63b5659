"""Whole games between bots, in memory."""

from pbem.base.dice import Dice
from pbem.games.prophets.game import GAME
from pbem.games.prophets.settings import Settings
from pbem.kit.game import Seat, TurnInputs

NAMES = ("Ada", "Bruno", "Carla", "Dario", "Elena")


def seated_world(seed, **settings):
    """Each player's number is also their seat."""
    world = GAME.new_world(seed, Settings(**settings))
    for number, name in enumerate(NAMES, 1):
        GAME.add_player(world, Seat(number, name))
    return world


def bot_sheets(world):
    board = GAME.board(world)
    return {seat: GAME.bot(board, GAME.view(world, seat), Dice(0)).splitlines() for seat in world.players}


def advance(world, sheets=None):
    GAME.advance(world, TurnInputs(world.realm.turn, bot_sheets(world) if sheets is None else sheets))


def play_out(seed, **settings):
    world = seated_world(seed, **settings)
    while not world.realm.ended:
        advance(world)
    return world
