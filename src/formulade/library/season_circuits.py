"""A championship races its own copy of each stored circuit, so editing or deleting one takes nothing away."""

import hashlib
from typing import NamedTuple

from sqlalchemy import Connection, Engine

from formulade.championship.model import Championship, KeptCircuit
from formulade.championship.results import name_key
from formulade.circuits import builtin
from formulade.circuits.lookup import built_in
from formulade.engine.board import Board
from formulade.errors import BadFileError
from formulade.library import boards
from formulade.library.circuits import board_from_text
from formulade.reading import Json
from formulade.store.documents import Documents

MOST_COPIES = 40
"""In one championship."""


class EditedCircuit(NamedTuple):
    kept: KeptCircuit
    latest: KeptCircuit


def _version(name: str, circuit: Json) -> KeptCircuit:
    digest = hashlib.sha256(f"{name}/{circuit['board']}".encode()).hexdigest()
    return KeptCircuit(title=circuit["card"]["title"], version=digest[:32])


class SeasonCircuits:
    def __init__(self, database: Engine | Connection, season_id: str) -> None:
        self._originals = Documents(database, "circuit")
        self._copies = Documents(database, "circuit-copy")
        self._season_id = season_id

    def board(self, season: Championship, number: int) -> Board:
        if (name := season.round(number).circuit) in builtin.names():
            return built_in(name)
        if copy := self._copy(season, name):
            return board_from_text(copy["board"])
        raise _no_circuit(season, number)

    def card(self, season: Championship, name: str) -> Json | None:
        if name in builtin.names():
            return boards.card(built_in(name))
        return (copy := self._copy(season, name)) and copy["card"]

    def edited(self, season: Championship) -> dict[str, EditedCircuit]:
        """Those still to be raced whose original is no longer as it was copied."""
        to_race = {round_.circuit for round_ in season.rounds if not round_.begun}
        return {
            name: EditedCircuit(kept, latest)
            for name, kept in season.circuits.items()
            if name in to_race
            and (original := self._original(name))
            and (latest := _version(name, original)).version != kept.version
        }

    def with_choice(self, season: Championship, name: str, latest: bool) -> Championship:
        """Of an edited circuit's latest version, or the kept one. Rounds named after it follow its name."""
        if (edited := self.edited(season).get(name)) is None:
            return season
        if not latest:
            kept = edited.kept.model_copy(update={"declined": edited.latest.version})
            return season.model_copy(update={"circuits": {**season.circuits, name: kept}})
        for number, round_ in enumerate(season.rounds, 1):
            unraced = round_.circuit == name and not round_.begun
            if unraced and round_.name.startswith(edited.kept.title):
                title = round_.name.replace(edited.kept.title, edited.latest.title, 1)[:200]
                if all(name_key(title) != name_key(other.name) for other in season.rounds):
                    season = season.with_round(number, name=title)
        # With no copy, `kept` takes a new one.
        return season.model_copy(update={"circuits": {k: v for k, v in season.circuits.items() if k != name}})

    def kept(self, old: Championship | None, new: Championship, earlier: dict[str, Json]) -> Championship:
        """Copies what has come onto the calendar, and deletes the copies of what has left it.

        `earlier` stands in for originals that are gone.
        """
        circuits, known = {}, {round_.circuit for round_ in old.rounds} if old else set()
        for number, round_ in enumerate(new.rounds, 1):
            if (name := round_.circuit) in new.circuits:
                circuits[name] = new.circuits[name]
            elif name and name not in builtin.names() and name not in circuits:
                if circuit := self._original(name) or earlier.get(name):
                    circuits[name] = self._add(name, circuit)
                elif name not in known:
                    raise _no_circuit(new, number)
        if len(circuits) > max(MOST_COPIES, len(old.circuits) if old else 0):
            raise BadFileError(
                "A calendar takes up to {most} circuits that are not built in.", most=MOST_COPIES
            )
        for name, kept in old.circuits.items() if old else ():
            if name not in circuits or circuits[name].version != kept.version:
                self._copies.delete(self._season_id + kept.version)
        return new.model_copy(update={"circuits": circuits})

    def copies(self, season: Championship) -> dict[str, Json]:
        return {name: copy for name in season.circuits if (copy := self._copy(season, name))}

    def _original(self, name: str) -> Json | None:
        """None while it is unfinished, too."""
        found = self._originals.find(name)
        return found.content if found and found.content["board"] else None

    def _add(self, name: str, circuit: Json) -> KeptCircuit:
        kept, copy = (
            _version(name, circuit),
            {part: circuit.get(part) for part in ("board", "card", "picture")},
        )
        self._copies.put(self._season_id + kept.version, lambda _: copy)
        return kept

    def _copy(self, season: Championship, name: str) -> Json | None:
        kept = season.circuits.get(name)
        return self._copies.get(self._season_id + kept.version).content if kept else None


def _no_circuit(season: Championship, number: int) -> BadFileError:
    field = f"rounds[{number - 1}].circuit"
    return BadFileError(
        "The circuit of {race} is not here. It may have been deleted. Choose another.",
        race=season.round(number).name,
        field=field,
    )
