"""The sample game, and the figures by which balance is weighed."""

from collections import Counter
from collections.abc import Mapping
from types import MappingProxyType

from pbem.games.prophets.events import CardPlayed, Moved, Searched, Struck
from pbem.games.prophets.state import World
from pbem.kit.game import Setup
from pbem.kit.trials import Demo, Tally, Trials

_ACTIVITIES = {Moved: "moves", Struck: "attacks", CardPlayed: "cards played", Searched: "explorations"}


class ProphetTrials(Trials[World]):
    demo = Demo(Setup(), turns=8)
    bench_sizes = MappingProxyType({"club": Setup()})
    bench_settings = MappingProxyType({"queen_turn": 998, "last_turn": 999})

    def tally(self, world: World) -> Mapping[int, Tally]:
        return {
            player.host_id: Tally(
                {"heart": world.secrets[seat].heart or "", "leader": world.box.types[player.leader].name},
                {"VP": player.vp, "pieces": len(world.army(seat)), "gold": world.secrets[seat].gold},
            )
            for seat, player in world.players.items()
            if player.host_id is not None
        }

    def ending(self, world: World) -> str:
        return "light wins" if world.realm.queen_lives == 0 else "dark wins"

    def activity(self, world: World) -> Mapping[str, int]:
        counts: Counter[type] = Counter(type(entry.event) for entry in world.log)
        return {name: counts[kind] for kind, name in _ACTIVITIES.items()}
