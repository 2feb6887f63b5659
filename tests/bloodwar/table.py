"""A small BloodWar world to play on, with no host. Every turn goes through a save and a load."""

from pbem.base.i18n import translator
from pbem.games.bloodwar.data import KINDS
from pbem.games.bloodwar.game import GAME
from pbem.games.bloodwar.rules import making
from pbem.games.bloodwar.settings import Settings
from pbem.kit.game import Seat, TurnInputs
from pbem.orders import split_lines


class Table:
    """By default there is no truce, and four cities lie on 80 by 80 km."""

    def __init__(self, seed=1, **settings):
        defaults = {"seats": 2, "cities": 4, "width": 80, "height": 80, "truce_days": 0}
        self.world = GAME.new_world(seed, Settings(**defaults | settings))
        self.sheets = {}
        self.seated = 0

    def prince(self, name, clan="Maghi", field="media", rank=1, **resources):
        """Seats a prince. `ps`, `pi` and `status` set what the prince starts with."""
        self.seated += 1
        GAME.add_player(self.world, Seat(self.seated, name, {"clan": clan, "influence": field}))
        prince = self.world.princes[name]
        prince.body.rank = rank
        for resource, amount in resources.items():
            setattr(prince, resource, amount)
        self.world.open_ledger(prince)
        return Player(self, name)

    def advance(self, hours=24, **inputs):
        self.reload()
        GAME.advance(self.world, TurnInputs(self.world.turn + 1, self.sheets, hours, **inputs))
        self.sheets = {}

    def reload(self):
        self.world = GAME.from_rows(GAME.to_rows(self.world), self.world.seed, self.world.settings)

    @property
    def board(self):
        return GAME.board(self.world)


class Player:
    def __init__(self, table, name):
        self.table, self.name = table, name

    @property
    def state(self):
        """The prince in the world as it is now. Do not keep it across a turn."""
        return self.table.world.princes[self.name]

    @property
    def view(self):
        return GAME.view(self.table.world, self.state.player)

    def orders(self, *lines):
        self.table.sheets[self.state.player] = [line.text for line in split_lines("\n".join(lines))]

    def unit(self, kind, cell=None, rank=1, name=None, **state):
        """Puts a unit that needs no upkeep on the map, and returns its id."""
        origin = "progeny" if kind[0].isupper() else "summoned"
        cell = cell or self.state.refuge
        unit = making.create(self.table.world, self.state, KINDS[kind], origin, rank, cell, name)
        for field, value in state.items():
            setattr(unit, field, value)
        return unit.id

    def events(self, kind):
        return [event for event in self.view.events if type(event) is kind]

    def outcomes(self, language="en"):
        """For each line of the last sheet: whether it was done, and the message."""
        return [(each.ok, translator(language, GAME.locale)(each.message)) for each in self.view.orders]

    def read(self, *lines):
        return GAME.language.read("\n".join(lines), GAME.scope(self.table.board, self.view))

    def dry_run(self, *lines):
        return GAME.dry_run(self.table.board, self.view, [reading.order for reading in self.read(*lines)])
