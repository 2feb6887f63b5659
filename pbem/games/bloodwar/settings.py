"""The rule settings. They are fixed when the game is made, and change only by a logged act."""

import math
from collections.abc import Mapping

from pydantic import BaseModel, ConfigDict, Field

from pbem.base.errors import WrongUsage
from pbem.kit.game import Setup

DEFAULT_SEATS = 12
MOST_SEATS = 2500
CITIES_A_SEAT = 2
CELLS_A_CITY = 2500
SHORTEST_SIDE, LONGEST_SIDE = 20, 4000
LONGEST_TURN = 240


class Settings(BaseModel):
    """For every brake, 0 means none."""

    model_config = ConfigDict(extra="forbid", validate_assignment=True)

    seats: int = Field(DEFAULT_SEATS, ge=1, le=MOST_SEATS, frozen=True, description="Princes planned for")
    cities: int = Field(24, ge=1, le=CITIES_A_SEAT * MOST_SEATS, frozen=True, description="Cities on the map")
    width: int = Field(245, ge=SHORTEST_SIDE, le=LONGEST_SIDE, frozen=True, description="Map width in cells")
    height: int = Field(
        245, ge=SHORTEST_SIDE, le=LONGEST_SIDE, frozen=True, description="Map height in cells"
    )
    cell_km: float = Field(1, gt=0, frozen=True, description="What a cell measures, in km")
    chart: str = Field("", frozen=True, repr=False, description="The real map that --map gave, packed")
    hours_per_turn: int = Field(24, ge=1, le=LONGEST_TURN, description="Simulated hours in a turn")
    victory_share: float = Field(2 / 3, gt=0, le=1, description="Share of the cities with which a clan wins")
    last_turn: int = Field(60, ge=0, description="The turn that ends the game; 0 for none")
    die_scale: int = Field(2, ge=1, le=10, description="Multiplies the faces of the combat die")

    inhabitants_per_victim: int = Field(20_000, ge=0, description="Inhabitants who feed one victim a day")
    daily_victims: int = Field(45, ge=0, description="Victims a day for hunts, and as many again for spells")
    victims_a_city: int = Field(10, ge=0, description="Further victims a day for each city held")
    max_units: int = Field(200, ge=0, description="Units that a prince may have")
    truce_days: int = Field(5, ge=0, description="Days of truce for a new prince")
    daily_cities: int = Field(1, ge=0, description="Cities that a prince can take a day")
    daily_contests: int = Field(1, ge=0, description="Contests a day in each limited field")
    daily_summons: int = Field(1, ge=0, description="Successful summonings a day, a summoner")
    daily_kill_ranks: int = Field(1, ge=0, description="Free ranks a day, a vampire")
    daily_worship: int = Field(20, ge=0, description="PS a day from one prince's link")
    tribute: int = Field(12, ge=0, description="PS a day a city, for clans of spies, summoners and auras")

    open_ranks: int = Field(
        0, ge=0, le=1, description="1: princes' ranks are public, and a fight shows ranks"
    )
    guards_return: int = Field(0, ge=0, le=1, description="1: a unit that fled its post goes back to it")
    pass_own_units: int = Field(0, ge=0, le=1, description="1: units pass through cells that their own fill")
    sole_heads: int = Field(0, ge=0, le=1, description="1: a clan of one prince holds no election")
    lasting_sight: int = Field(
        0, ge=0, le=1, description="1: a turn's first IF ENEMIES goes by the last roll"
    )
    spy_edge: int = Field(0, ge=0, description="Attack and Defence gained within 5 km of an own spy at work")
    summoner_backing: int = Field(
        0, ge=0, description="Prince's ranks for each dot that creatures gain within 5 km of a summoner"
    )

    # The second edition's rulings. Each is off at 0.
    claim_to_win: int = Field(0, ge=0, description="Points of claim that take a city; 0 for a headcount")
    claim_a_contest: int = Field(0, ge=0, description="Points for a contest whose zone holds a whole city")
    claim_a_dot: int = Field(0, ge=0, description="Points for each dot of a rite")
    daily_rites: int = Field(0, ge=0, description="Rites that a prince may hold a day, each in another city")
    claim_a_backing: int = Field(0, ge=0, description="Points for a faction's backing")
    claim_a_guard: int = Field(0, ge=0, description="Points a day that each guard takes from every claim")
    claim_fading: int = Field(0, ge=0, description="Points that every claim loses a day")
    home_ground: int = Field(0, ge=0, description="Attack and Defence gained in the centre of one’s own city")
    home_percent: int = Field(0, ge=0, description="What the holder’s side adds to its points against claims")
    settling_days: int = Field(0, ge=0, description="Days in which a city that has passed cannot be claimed")
    spy_percent: int = Field(
        0, ge=0, description="What each rank of a spy, up to 5, adds to points in its city"
    )
    refuge_ps: int = Field(0, ge=0, description="PS a day for every prince")
    city_ps: int = Field(0, ge=0, description="PS a day for each city held")
    refuge_pi: int = Field(0, ge=0, description="PI a day for every prince")
    city_pi: int = Field(0, ge=0, description="PI a day for each city held")
    clan_favour: int = Field(0, ge=0, le=1, description="1: the weaker clans’ favour adds to those dues")
    pact_percent: int = Field(
        0, ge=0, description="What a pact with another clan adds to those dues, up to two"
    )
    daily_gathering: int = Field(0, ge=0, description="PI a day from one prince's gatherers")
    cells_a_city: int = Field(0, ge=0, description="Cells that a held city counts for, towards fields")
    urban_zone_km: int = Field(0, ge=0, description="How far a zone spreads; it also ends at the countryside")
    news_an_alarm: int = Field(0, ge=0, description="Weight of news for each point of alarm")
    alarm_prey_percent: int = Field(0, ge=0, le=10, description="Prey that hides, for each point of alarm")
    alarm_grip_percent: int = Field(0, ge=0, le=10, description="Grip that is lost, for each point of alarm")
    clan_size: int = Field(0, ge=0, description="Princes to which the lot fills a clan")
    power_turns: int = Field(0, ge=0, description="Turns that an outlawry or a peace lasts; 0 for no powers")
    votes_a_prince: int = Field(0, ge=0, description="Votes that each prince has besides those of status")
    outlaw_percent: int = Field(0, ge=0, description="What an outlawry adds to points on the outlaw's cities")
    rally_percent: int = Field(0, ge=0, description="What a rally adds to the clan's points on its city")
    most_tithe: int = Field(0, ge=0, description="The highest tithe, in PS a day a city")
    sentence_turns: int = Field(1, ge=1, description="Turns between a sentence of death and its execution")
    sentence_price: int = Field(
        0, ge=0, description="PS for a sentence of death; it also allows one at a time"
    )
    ransom: int = Field(0, ge=0, description="PS with which a condemned prince lifts the sentence")
    seniority_hours: int = Field(0, ge=0, description="Hours a rank for which a rank from 3 up must be held")
    units_a_city: int = Field(0, ge=0, description="Further units that a prince may have for each city held")
    creature_edge: int = Field(0, ge=0, description="Ranks above its prince’s at which a creature fights")
    max_creatures: int = Field(0, ge=0, description="Creatures that a prince may have, apart from max_units")

    def km(self, cells: int) -> int | float:
        """The rules count in cells, and players read km."""
        if self.cell_km == 1:
            return cells
        km = round(cells * self.cell_km, 2)
        return int(km) if km == int(km) else km

    def units_allowed(self, cities: int) -> int | None:
        """To a prince who holds so many cities; None without that brake."""
        return self.max_units + self.units_a_city * cities if self.max_units else None

    def victims_allowed(self, cities: int) -> int | None:
        """A day, to a prince who holds so many cities; None without that brake."""
        return self.daily_victims + self.victims_a_city * cities if self.daily_victims else None


BRAKES = (
    "inhabitants_per_victim",
    "daily_victims",
    "victims_a_city",
    "max_units",
    "truce_days",
    "daily_cities",
    "daily_contests",
    "daily_summons",
    "daily_kill_ranks",
    "daily_worship",
    "tribute",
)
CLASSIC = {**dict.fromkeys(BRAKES, 0), "victory_share": 1, "last_turn": 0, "die_scale": 1}
RULES_VERSION_2 = {
    "open_ranks": 1,
    "guards_return": 1,
    "pass_own_units": 1,
    "sole_heads": 1,
    "lasting_sight": 1,
    "spy_edge": 2,
    "summoner_backing": 2,
}
"""What every new game gets. A game stored under version 1 lacks these, and plays by their defaults."""

SECOND_EDITION = {
    "victory_share": 0.41,
    "daily_victims": 20,
    "victims_a_city": 5,
    "max_units": 12,
    "units_a_city": 5,
    "tribute": 0,
    "die_scale": 4,
    "claim_to_win": 100,
    "claim_a_contest": 24,
    "claim_a_dot": 3,
    "daily_rites": 2,
    "claim_a_backing": 16,
    "claim_a_guard": 2,
    "claim_fading": 2,
    "home_ground": 8,
    "home_percent": 100,
    "spy_edge": 4,
    "summoner_backing": 0,
    "daily_summons": 4,
    "settling_days": 2,
    "spy_percent": 20,
    "refuge_ps": 5,
    "city_ps": 10,
    "refuge_pi": 0,
    "city_pi": 25,
    "clan_favour": 1,
    "pact_percent": 10,
    "daily_gathering": 80,
    "cells_a_city": 5,
    "urban_zone_km": 30,
    "news_an_alarm": 8,
    "alarm_prey_percent": 6,
    "alarm_grip_percent": 7,
    "clan_size": 2,
    "power_turns": 5,
    "votes_a_prince": 2,
    "outlaw_percent": 25,
    "rally_percent": 25,
    "most_tithe": 5,
    "sentence_turns": 3,
    "sentence_price": 50,
    "ransom": 30,
    "seniority_hours": 8,
    "creature_edge": 4,
    "max_creatures": 15,
}
EDITIONS: dict[int, Mapping[str, float]] = {1: {}, 2: SECOND_EDITION}
"""An edition is the settings in which it differs from the defaults."""


def settings_for(setup: Setup) -> Settings:
    seats = DEFAULT_SEATS if setup.seats is None else setup.seats
    if not 1 <= seats <= MOST_SEATS:
        raise WrongUsage(f"BloodWar takes from 1 to {MOST_SEATS} seats.")
    if setup.edition is not None and setup.edition not in EDITIONS:
        raise WrongUsage(f"BloodWar's editions are {' and '.join(map(str, EDITIONS))}.")
    cities = CITIES_A_SEAT * seats
    side = round(math.sqrt(cities * CELLS_A_CITY))
    width, height = setup.size or (side, side)
    if not all(SHORTEST_SIDE <= length <= LONGEST_SIDE for length in (width, height)):
        raise WrongUsage(f"Each side of the map must be from {SHORTEST_SIDE} to {LONGEST_SIDE} km.")
    if setup.classic and setup.edition not in (None, 1):
        raise WrongUsage("--classic is the original's rules alone, so it goes with no later edition.")
    chosen = CLASSIC if setup.classic else EDITIONS[setup.edition or 1]
    if size := chosen.get("clan_size"):
        # Among few clans, the share that wins must still lie well above an even one.
        clans = max(2, seats // size)
        chosen = {
            **chosen,
            "victory_share": max(chosen["victory_share"], round(min(0.75, 0.2 + 1.25 / clans), 2)),
        }
    return Settings.model_validate(
        {"seats": seats, "cities": cities, "width": width, "height": height, **RULES_VERSION_2, **chosen}
    )


def setup_advice(setup: Setup) -> str | None:
    if setup.classic:
        return (
            "Warning: without the brakes blood multiplies every day, to tens of thousands of PS by turn 3. "
            "For a fair game use `pbem init --edition 2`."
        )
    if setup.edition is None:
        return (
            "This is the first edition. We recommend `pbem init --edition 2`: influence and politics win too."
        )
    return None
