"""What threatens a prince and what waits for a decision, each with orders that would answer it."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from pbem.base.i18n import Msg, msg, nmsg
from pbem.base.text import fold
from pbem.games.bloodwar.data import CLANS, FIELDS, PATHS
from pbem.games.bloodwar.events import Who
from pbem.games.bloodwar.geometry import distance
from pbem.games.bloodwar.present.opening import ally, has_not_begun
from pbem.games.bloodwar.present.wording import Wording, day_of
from pbem.games.bloodwar.rules import making
from pbem.games.bloodwar.view import CityView, Sighting, UnitView, View
from pbem.orders import quote

NEAR = 10
"""Km from a city's centre within which a rival's unit is worth a warning."""
GARRISON = 2
MOST_CHOICES = 3
# Longer lists of ids make a link that some mail clients cut.
MOST_IDS = 30
USEFUL_FIELDS = ("health", "police", "media", "underworld")


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    orders: str


@dataclass(frozen=True, slots=True)
class Advice:
    text: str
    choices: Sequence[Choice] = ()
    quoted: str = ""


class Adviser:
    def __init__(self, w: Wording, view: View) -> None:
        self.w, self.view, self.prince, self.board = w, view, view.prince, w.board
        self.clan = CLANS[view.prince.clan]
        self._followers = [unit for unit in view.units if unit.origin != "prince"]
        self._next_turn_ends = self.board.hour + self.board.settings.hours_per_turn
        self._truce_until = self.board.prince_named[self.prince.name].truce_until

    def threats(self) -> list[Advice]:
        intruders = self._intruders()
        return [
            *self._sentence(),
            *self._exposure(),
            *(self._warn_of(seen, city) for city, seen in intruders.items()),
            *self._truce(),
            *self._open_cities(intruders),
        ]

    def decisions(self) -> list[Advice]:
        return [
            *self._upkeep(),
            *self._idle(),
            *self._offers(),
            *self._election(),
            *self._motions(),
            *self._free_slot(),
            *self._conquest(),
            *self._savings(),
        ]

    # Threats

    def _sentence(self) -> Iterator[Advice]:
        if self.prince.dies_at_turn is not None:
            text = msg(
                "You will be executed at the end of turn {turn}, unless you are pardoned or the Grand "
                "Master’s title changes hands.",
                turn=self.prince.dies_at_turn,
            )
            yield self._advice(text, (msg("Challenge the Grand Master"), self.w.order("CHALLENGE")))

    def _exposure(self) -> Iterator[Advice]:
        body = self.prince.body
        if self.prince.on_map and self._truce_until < self._next_turn_ends:
            pattern = "WITHDRAW" if body.cell == self.prince.refuge else "MOVE PRINCE {home} THEN WITHDRAW"
            yield self._advice(
                msg(
                    "Your prince is on the map, at {place}. One lost fight ends your game.",
                    place=self.w.place(body.cell),
                ),
                (msg("Back to the refuge"), self.w.order(pattern, home=quote(self.prince.home))),
            )

    def _intruders(self) -> dict[CityView, list[Sighting]]:
        """The other clans' units near the cities that have most of them."""
        mine = self._cities() or [self.w.atlas.city_at[self.prince.refuge]]
        near: dict[CityView, list[Sighting]] = {}
        for seen in self.view.sightings:
            if not seen.destroyed and self.board.prince_named[seen.owner].clan != self.prince.clan:
                city = self.w.atlas.district(seen.cell)
                if distance(city.centre, seen.cell) <= NEAR and (
                    city in mine or city.centre == self.prince.refuge
                ):
                    near.setdefault(city, []).append(seen)
        return dict(sorted(near.items(), key=lambda pair: -len(pair[1]))[:MOST_CHOICES])

    def _warn_of(self, intruders: list[Sighting], city: CityView) -> Advice:
        owners = dict.fromkeys(seen.owner for seen in intruders)
        text = nmsg(
            "Seen near {city}: a unit of {princes}, {km} km from the centre.",
            "Seen near {city}: {n} units of {princes}, the nearest {km} km from the centre.",
            len(intruders),
            city=city.name,
            princes=self.w.listed(owners, 4),
            km=min(distance(seen.cell, city.centre) for seen in intruders),
        )
        if self._truce_until >= self._next_turn_ends:
            return Advice(self.w.tr.gettext("{warning} Your truce still shields you.", warning=text))
        return self._advice(text, *self._reinforce(city, msg("Send guards")))

    def _truce(self) -> Iterator[Advice]:
        if self.board.settings.truce_days and self.board.hour <= self._truce_until < self._next_turn_ends:
            text = msg(
                "Your truce ends with day {day}. From then on you can attack and be attacked, and take or "
                "lose cities.",
                day=day_of(self._truce_until),
            )
            yield Advice(self.w.tr(text))

    def _open_cities(self, warned_of: Container[CityView]) -> Iterator[Advice]:
        guarded = {
            unit.cell for unit in self._followers if unit.origin != "summoned" and unit.task.kind != "hunt"
        }
        guarded |= {unit.task.cell for unit in self._followers if unit.task.kind == "move" and unit.task.cell}
        empty = [city for city in self._cities() if city.centre not in guarded]
        if empty and self._truce_until < self._next_turn_ends:
            text = msg(
                "No vampire of yours guards the centre of {cities}. A rival could take it with one.",
                cities=self.w.listed((city.name for city in empty), 4),
            )
            city = next((city for city in empty if city not in warned_of), None)
            yield self._advice(text, *(self._reinforce(city, msg("Send guards")) if city else ()))

    # Decisions

    def _upkeep(self) -> Iterator[Advice]:
        hunting = any(unit.task.kind == "hunt" for unit in self.view.units)
        income = sum(entry.amount for entry in self.view.ledger if entry.reason == "hunt") if hunting else 0
        short = self.prince.upkeep - self.prince.ps - income
        if short <= 0:
            return
        text = msg(
            "Upkeep is {upkeep} PS a day, and you have {ps}. Unless more blood comes in, your newest "
            "bound vampires will leave.",
            upkeep=self.prince.upkeep,
            ps=self.prince.ps,
        )
        bound = [unit for unit in reversed(self._followers) if unit.origin == "bound"]
        spared: list[UnitView] = []
        for unit in sorted(bound, key=lambda unit: unit.task.kind == "hunt"):
            if sum(each.rank for each in spared) < short:
                spared.append(unit)
        choices = [(msg("Dismiss some"), self.w.order("DISMISS {units}", units=self._selector(spared)))]
        if not hunting:
            choices.insert(0, (msg("Go hunting"), self._start_hunting()))
        yield self._advice(text, *choices)

    def _start_hunting(self) -> str:
        hunters = ally(self.clan, "hunt")
        if able := [unit for unit in self._followers if unit.kind == hunters.key]:
            return self.w.order("HUNT {units}", units=self._selector(able))
        if hunters is not self.clan and self.prince.ps >= making.BIND_COST:
            name = self._new_name(self.w.tr.gettext("Pack"))
            return self.w.order("BIND {clan} {name}\nHUNT {name}", clan=self.w.kinds[hunters.key], name=name)
        return self.w.order("HUNT PRINCE" if self.prince.on_map else "EMERGE\nHUNT PRINCE")

    def _idle(self) -> Iterator[Advice]:
        idle: dict[str, list[UnitView]] = {}
        for unit in self._followers:
            if unit.task.kind == "idle" and not unit.errands:
                idle.setdefault(CLANS[unit.kind].ability if unit.kind in CLANS else "", []).append(unit)
        for ability, units in idle.items():
            named = self.w.units(Who(unit.id, unit.kind, unit.name) for unit in units)
            text = nmsg("{units} has no orders.", "{units} have no orders.", len(units), units=named)
            yield self._advice(text, *self._work_for(ability, units))

    def _work_for(self, ability: str, units: list[UnitView]) -> Iterator[tuple[Msg, str]]:
        selector = self._selector(units)
        if ability == "hunt":
            yield msg("Go hunting"), self.w.order("HUNT {units}", units=selector)
        elif ability == "gather":
            yield msg("Gather influence"), self.w.order("GATHER {units}", units=selector)
        elif ability in ("spy", "aura"):
            yield msg("Use the ability"), self.w.order("USE {units}", units=selector)
        elif ability == "summon" and self.prince.ps:
            yield msg("Summon"), self.w.order("SUMMON {units}", units=selector)
        elif ability == "cast" and self.prince.ps:
            known = (PATHS[spell.path] for spell in units[0].spells)
            if path := next((path for path in known if path.effect in ("feed", "devour", "sway")), None):
                casters = [unit for unit in units if any(spell.path == path.key for spell in unit.spells)]
                order = self.w.order(
                    "CAST {units} {path}", units=self._selector(casters), path=self.w.tr(path.word.shown)
                )
                yield msg("Cast a spell"), order
        yield msg("Stand guard"), self.w.order("DEFEND {units}", units=selector)

    def _offers(self) -> Iterator[Advice]:
        for offer in self.view.offers:
            if offer.receiver == self.prince.name:
                text = msg(
                    "{prince} offers you {gives} for {asks}. Answer by turn {turn}.",
                    prince=offer.sender,
                    gives=self.w.goods(offer.gives),
                    asks=self.w.goods(offer.asks),
                    turn=offer.last_turn,
                )
                yield self._advice(
                    text,
                    (msg("Accept"), self.w.order("ACCEPT {id}", id=offer.id)),
                    (msg("Decline"), self.w.order("DECLINE {id}", id=offer.id)),
                )

    def _election(self) -> Iterator[Advice]:
        if self.prince.clan in self.board.elections:
            others = [name for name in self.w.atlas.clans[self.prince.clan] if name != self.prince.name]
            choices = [
                (msg("Vote for {prince}", prince=name), self.w.order("VOTE {prince}", prince=quote(name)))
                for name in (self.prince.name, *others[:MOST_CHOICES])
            ]
            yield self._advice(msg("Your clan elects its head in the coming turn."), *choices)

    def _motions(self) -> Iterator[Advice]:
        for motion in self.view.motions:
            text = msg(
                "{body}: {prince} moves to {aim}.",
                body=self.w.bodies[motion.body],
                prince=motion.mover,
                aim=self.w.motion(motion),
            )
            advice = self._advice(
                text,
                (msg("Vote yes"), self.w.order("VOTE {id} YES", id=motion.id)),
                (msg("Vote no"), self.w.order("VOTE {id} NO", id=motion.id)),
            )
            yield Advice(advice.text, advice.choices, (motion.text or "") if motion.kind == "decree" else "")

    def _free_slot(self) -> Iterator[Advice]:
        taken = [*self.prince.fields, *self.prince.wanted_fields]
        free = [key for key in dict.fromkeys((*USEFUL_FIELDS, *FIELDS)) if key not in taken]
        if free and len(taken) < self.prince.slots:
            choices = [
                (FIELDS[key].word.shown, self.w.order("ACQUIRE {field}", field=self.w.fields[key]))
                for key in free[:MOST_CHOICES]
            ]
            yield self._advice(
                msg("Your dominion has earned you another field of influence, free. Choose any."), *choices
            )

    def _conquest(self) -> Iterator[Advice]:
        if self._truce_until >= self._next_turn_ends or not self._followers:
            return
        bound_for = {unit.task.cell or unit.cell for unit in self._followers if unit.task.kind != "hunt"}
        near = self.w.atlas.nearest(self.prince.refuge, 8)
        city = next((city for city in near if city.holder is None and city.centre not in bound_for), None)
        if city and (choices := list(self._reinforce(city, msg("Claim it")))):
            text = msg(
                "Nobody holds {city}, {km} km from your refuge. It goes to whoever has most vampires in "
                "its centre at a day’s end.",
                city=city.name,
                km=distance(city.centre, self.prince.refuge),
            )
            yield self._advice(text, *choices)

    def _savings(self) -> Iterator[Advice]:
        spare, promotion = (
            self.prince.ps - self.prince.upkeep,
            making.PROMOTION_COST_A_RANK * self.prince.rank,
        )
        choices = []
        if spare >= promotion:
            label = msg("Rise to rank {rank} ({ps} PS)", rank=self.prince.rank + 1, ps=promotion)
            choices.append((label, self.w.order("PROMOTE PRINCE")))
        if spare >= making.EMBRACE_COST and self.prince.rank > 1 and self._has_room(1):
            label = msg("Embrace at rank {rank} ({ps} PS)", rank=self.prince.rank - 1, ps=making.EMBRACE_COST)
            choices.append((label, self.w.order("EMBRACE")))
        if choices and not has_not_begun(self.view):
            yield self._advice(msg("You have {ps} PS to spend, beyond a day’s upkeep.", ps=spare), *choices)

    # Shared

    def _advice(self, text: Msg, *choices: tuple[Msg, str]) -> Advice:
        return Advice(self.w.tr(text), [Choice(self.w.tr(label), orders) for label, orders in choices])

    def _cities(self) -> list[CityView]:
        return self.w.atlas.held_by.get(self.prince.name, [])

    def _has_room(self, count: int) -> bool:
        most = self.board.settings.max_units
        return not most or len(self._followers) + count <= most

    def _reinforce(self, city: CityView, label: Msg) -> Iterator[tuple[Msg, str]]:
        """Newly bound fighters for a city's centre, if the prince can afford them."""
        count = min(GARRISON, self.prince.ps // making.BIND_COST)
        if count and self._has_room(count):
            fighters = ally(self.clan, "spy" if self.clan.ability == "hunt" else "hunt")
            name = self._new_name(self.w.tr.gettext("Guard of {city}", city=city.name))
            going = "DEFEND {name}" if city.centre == self.prince.refuge else "MOVE {name} {city} THEN DEFEND"
            pattern = "BIND {clan} {count} {name}\n" + going
            yield (
                label,
                self.w.order(
                    pattern, clan=self.w.kinds[fighters.key], count=count, name=name, city=quote(city.name)
                ),
            )

    def _new_name(self, name: str) -> str:
        """A name that no unit has, so that the orders touch only those they make."""
        taken = {unit.name for unit in self._followers}
        numbered = (f"{name} {number}" if number > 1 else name for number in range(1, len(taken) + 2))
        return quote(next(each for each in numbered if each not in taken))

    def _selector(self, units: Sequence[UnitView]) -> str:
        """Exactly these units: by name where the whole group is meant, and otherwise by id."""
        everyone = Counter(fold(unit.name) for unit in self._followers if unit.name)
        chosen = Counter(fold(unit.name) for unit in units if unit.name)
        parts = (
            quote(unit.name)
            if unit.name and chosen[fold(unit.name)] == everyone[fold(unit.name)]
            else str(unit.id)
            for unit in units
        )
        return " + ".join(list(dict.fromkeys(parts))[:MOST_IDS])
