"""The report as JSON, for players' own tools. Keys are in English, sentences in the reader's language."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from pbem.games.bloodwar.model.events import Fought, LetterReceived, RefugeSpied
from pbem.games.bloodwar.present.news import news_text
from pbem.games.bloodwar.present.wording import Line, Wording
from pbem.games.bloodwar.views.types import Sighting, UnitView, View


def report_data(w: Wording, view: View, story: Sequence[Line], worship_url: str | None) -> dict[str, Any]:
    return {
        "hour": w.board.hour,
        "cities": w.atlas.city_records,
        "cell_km": w.board.settings.cell_km,
        "ferries": [(line[0], line[-1]) for line in w.board.chart.ferries] if w.board.chart else [],
        "prince": _prince(w, view, worship_url),
        "units": [_unit(unit) for unit in view.units],
        "sightings": [_sighting(seen) for seen in view.sightings],
        "news": [
            {
                "id": item.id,
                "channel": item.channel,
                "hour": item.hour,
                "cell": item.cell,
                "text": news_text(w, item),
                **(item.story._asdict() if item.story else {}),
            }
            for item in view.news
        ],
        "orders": [{"line": each.line, "ok": each.ok, "message": w.tr(each.message)} for each in view.orders],
        "events": [line.text for line in story],
        "ledger": view.ledger,
        "fights": [event for event in view.events if isinstance(event, Fought)],
        "spied": [event for event in view.events if isinstance(event, RefugeSpied)],
        "letters": [
            replace(event, text=w.said(event.text))
            for event in view.events
            if isinstance(event, LetterReceived)
        ],
        "channels": view.channels,
        "bids": view.bids,
        "zones": [{"field": won.field, "cell": won.cell, "size": won.zone.size} for won in view.zones],
        "offers": view.offers,
        "favours": view.favours,
        "motions": view.motions,
        "victory": w.board.victory,
        "claims": view.claims,
        "districts": w.atlas.district_records,
        "governments": w.board.governments,
    }


def _prince(w: Wording, view: View, worship_url: str | None) -> dict[str, Any]:
    prince = view.prince
    return {
        "name": prince.name,
        "clan": prince.clan,
        "rank": prince.rank,
        "ps": prince.ps,
        "pi": prince.pi,
        "status": prince.status,
        "refuge": prince.refuge,
        "fields": prince.fields,
        "worship_url": worship_url,
        "alive": prince.alive,
        "on_map": prince.on_map,
        "home": prince.home,
        "cities": [city.name for city in w.atlas.held_by.get(prince.name, ())],
        "cells": prince.cells,
        "slots": prince.slots,
        "upkeep": prince.upkeep,
        "tribute": prince.tribute,
        "truce_until": w.board.prince_named[prince.name].truce_until,
        "head": w.board.heads.get(prince.clan),
        "dues": prince.dues,
        "rally": prince.rally,
        "rank_goal": prince.body.rank_goal,
        "ripe_at": prince.body.ripe_at,
        "pacts": prince.partners,
        "pacts_ending": {pact.partner: pact.last_turn for pact in prince.pacts if pact.last_turn},
        "pacts_offered": prince.pacts_offered,
        "pacts_asked": prince.pacts_asked,
        "declared": prince.declared,
        "wants_draw": prince.wants_draw,
    }


def _unit(unit: UnitView) -> dict[str, Any]:
    return {
        "id": unit.id,
        "name": unit.name,
        "kind": unit.kind,
        "rank": unit.rank,
        "stats": unit.stats,
        "cell": unit.cell,
        "order": unit.task.kind,
        "stance": unit.stance,
        "origin": unit.origin,
        "movement": unit.movement,
        "destination": unit.task.cell,
        "carried": unit.carried,
        "spells": unit.spells,
        "rank_goal": unit.rank_goal,
        "ripe_at": unit.ripe_at,
    }


def _sighting(seen: Sighting) -> dict[str, Any]:
    known: dict[str, Any] = {
        "id": seen.id,
        "kind": seen.kind,
        "owner": seen.owner,
        "cell": seen.cell,
        "hour": seen.hour,
    }
    if seen.destroyed:
        known["destroyed"] = True
    if spied := seen.dossier:
        known |= {"rank": spied.rank, "stats": spied.stats, "stance": spied.stance, "order": spied.order}
    return known
