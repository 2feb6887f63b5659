"""The checks that every game must pass, as a base class for a pytest test class."""

import hashlib
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any

import msgspec
from sqlalchemy import create_engine

from pbem.kit.game import AnyGame, Setup, TurnInputs
from pbem.kit.storage import Rows
from pbem.store import world as stored_world
from pbem.testing.replay import Recording
from pbem.testing.story import Story


class Conformance:
    """Subclass it as `TestSomething`, set `game` and write `change_secrets`. Bots play the turns."""

    game: AnyGame
    setup: Setup = Setup()
    settings: Mapping[str, Any] = MappingProxyType({})
    turns = 3
    seed = int.from_bytes(hashlib.sha256(b"conformance").digest())
    """As long as a real game's."""

    def change_secrets(self, world: Any, player: int) -> None:
        """Changes, in place, what this player alone may know: gold, a hand of cards, hidden orders."""
        raise NotImplementedError("Write change_secrets, or skip test_no_leak if the game hides nothing.")

    def test_replay(self) -> None:
        """The same seed and inputs give the same worlds in another process, as `pbem verify` needs."""
        recording, worlds = self._record()
        _require_same(worlds, recording.replay_in_new_process(), "a replay gives another world")

    def test_save_and_load(self) -> None:
        """Worlds, boards and views come back as they were stored, and a loaded world plays on the same."""
        recording, worlds = self._record()
        _require_same(worlds, [self._through_sqlite(rows) for rows in worlds], "SQLite changes the rows")
        loaded = [self.game.from_rows(rows, self.seed, recording.settings) for rows in worlds]
        _require_same(worlds, [self.game.to_rows(world) for world in loaded], "loading changes the rows")
        _require_same(
            worlds, recording.replay(reloading=False), "a world that was never saved plays otherwise"
        )
        for story, _ in self._play():
            _require_readable(story.board, self.game.board_type)
            for player in story.playing:
                _require_readable(player.view, self.game.view_type)
                shared: dict[str, bytes] = {}
                folded = self.game.fold_view(story.world, player.view, shared)
                if self.game.unfold_view(folded, shared) != player.view:
                    raise AssertionError("A view that is folded and unfolded is another view.")

    def test_no_leak(self) -> None:
        """Neither the board nor a view changes with another player's secrets, or with the seed."""
        game = self.game
        for story, _ in self._play():
            rows, players = game.to_rows(story.world), [player.id for player in story.playing]
            if len(players) < 2 and not story.turn:
                raise AssertionError("It takes two players to find a leak.")
            for player in players:
                others = [other for other in players if other != player]
                before, snapshot = self._known(story.world, others), self._snapshot(story.world)
                self.change_secrets(story.world, player)
                if self._snapshot(story.world) == snapshot:
                    raise AssertionError(f"change_secrets changed nothing of player {player}.")
                leak = f"After turn {story.turn}, a secret of player {player} shows in"
                _require_equal(before, self._known(story.world, others), leak)
            story.world = game.from_rows(rows, self.seed, story.settings)
            reseeded = game.from_rows(rows, self.seed + 1, story.settings)
            leak = f"After turn {story.turn}, the seed shows in"
            _require_equal(self._known(story.world, players), self._known(reseeded, players), leak)

    def test_bots_orders_parse(self) -> None:
        """Each line that a bot writes is an order, and gets a verdict from the dry run."""
        written = 0
        for story, _ in self._play():
            for player in [] if self.game.standing(story.world).ended else story.playing:
                sheet = player.bot_orders()
                orders = player.parse(sheet)
                if len(player.dry_run(sheet).outcomes) != len(orders):
                    raise AssertionError(f"The dry run does not give one outcome an order for {sheet!r}.")
                written += len(orders)
        if not written:
            raise AssertionError("The bots wrote no order.")

    def _play(self) -> Iterator[tuple[Story, TurnInputs | None]]:
        """Pauses once the seats are filled, and after each turn with that turn's inputs."""
        story = Story(self.game, self.setup, seed=self.seed, **self.settings)
        story.fill_seats()
        inputs = None
        while True:
            # Before the pause, since a check may reload the world and so drop the events that bots read.
            over = story.turn == self.turns or self.game.standing(story.world).ended
            for player in [] if over else story.playing:
                player.orders(player.bot_orders())
            yield story, inputs
            if over:
                return
            inputs = story.advance()

    def _record(self) -> tuple[Recording, list[Rows]]:
        worlds, turns = [], []
        for story, inputs in self._play():
            worlds.append(self.game.to_rows(story.world))
            turns += [inputs] if inputs else []
        return Recording(self.game, self.seed, story.settings, story.seats, turns), worlds

    def _through_sqlite(self, rows: Rows) -> Rows:
        engine = create_engine("sqlite://")
        try:
            with engine.begin() as connection:
                for table in stored_world.tables_of(self.game.storage.world_tables):
                    table.create(connection)
                stored_world.save(connection, self.game.storage, rows)
                return stored_world.load(connection, self.game.storage)
        finally:
            engine.dispose()

    def _snapshot(self, world: Any) -> Mapping[str, bytes]:
        return stored_world.snapshot(self.game.to_rows(world))

    def _known(self, world: Any, players: list[int]) -> dict[str, bytes]:
        """Each field of the board and of these players' views, as it would be stored."""
        views = zip(players, self.game.views(world, players), strict=True)
        known = {"the board": self.game.board(world)} | {f"player {id}'s view": view for id, view in views}
        return {
            f"{whose} ({field})": msgspec.msgpack.encode(value)
            for whose, struct in known.items()
            for field, value in msgspec.structs.asdict(struct).items()
        }


def _require_equal(one: Mapping[str, bytes], other: Mapping[str, bytes], fault: str) -> None:
    if differing := sorted(name for name in {*one, *other} if one.get(name) != other.get(name)):
        raise AssertionError(f"{fault} {', '.join(differing)}.")


def _require_same(worlds: list[Rows], others: list[Rows], fault: str) -> None:
    """Compares the bytes that the host hashes, in which True is not 1, nor 1 the same as 1.0."""
    for turn, (one, other) in enumerate(zip(worlds, others, strict=True)):
        _require_equal(
            stored_world.snapshot(one), stored_world.snapshot(other), f"After turn {turn}, {fault}: see"
        )


def _require_readable(value: Any, kind: type) -> None:
    try:
        msgspec.msgpack.decode(msgspec.msgpack.encode(value), type=kind)
    except msgspec.DecodeError as error:
        raise AssertionError(f"A stored {kind.__name__} cannot be read back: {error}") from None
