"""The readers of files, each called as its command calls it. What one accepts is then put to use."""

import io
import shutil
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

import typer

from formulade import FormuladeError, load_board, new_race, read_record, record_of
from formulade.circuits.importing.fitting import fit_lap
from formulade.circuits.importing.outline import read_outline
from formulade.circuits.lookup import problems_in
from formulade.cli.replay import replay
from formulade.cli.season import table
from formulade.cli.verify import verify
from formulade.store.backup import back_up, restore
from tools.fuzz import damage, examples


class Reader(NamedTuple):
    spoil: Callable[[Random], bytes]
    read: Callable[[Path], object]


def spoilt_record(rng: Random) -> bytes:
    record = rng.choice([examples.RACE, examples.RACE, examples.TRIAL, examples.POSITION])
    # After most changes to the start, the log would be refused before anything else was tried.
    record = {**record, "log": []} if rng.random() < 0.7 else record
    return damage.in_json(rng, record, examples.KIN)


def spoilt_board(rng: Random) -> bytes:
    return damage.in_json(rng, examples.BOARD, examples.KIN)


def spoilt_sheet(rng: Random, kind: str) -> bytes:
    data = (examples.RELEASED / f"results.{kind}").read_bytes()
    return damage.in_text(rng, data) if kind == "csv" else damage.in_zip(rng, data)


def _quietly(command: Callable[[], None]) -> None:
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as refusal, suppress(typer.Exit):
        command()
    if refusal.getvalue():
        raise FormuladeError("{refusal}", refusal=refusal.getvalue())


def _race_on(file: Path) -> None:
    problems_in(str(file))
    race, rng = new_race(load_board(file), ["Ada", "Bruno"], laps=1), Random(0)
    while race.question and len(race.log) < 40:
        race = race.answer(rng.choice(race.question.options).answer)
    assert read_record(record_of(race)).log == race.log


def _import(file: Path) -> None:
    fit_lap(read_outline(file.read_bytes()).laps[0].loop, "Fuzz")


def _count(file: Path) -> None:
    _quietly(lambda: table(file))


def _restore(file: Path) -> None:
    place = file.with_name("restored")
    shutil.rmtree(place, ignore_errors=True)
    restore(file, place)
    back_up(place, place / "again")


def _one_of(*texts: str) -> Callable[[Random], bytes]:
    return lambda rng: damage.in_text(rng, rng.choice(texts).encode())


READERS = {
    "replay": Reader(spoilt_record, lambda file: _quietly(lambda: replay([file]))),
    "verify": Reader(spoilt_record, lambda file: _quietly(lambda: verify(file))),
    "board": Reader(spoilt_board, _race_on),
    "layout": Reader(
        lambda rng: damage.in_json(rng, rng.choice([examples.LAYOUT, examples.FIGURE_OF_EIGHT])), _race_on
    ),
    "geojson": Reader(lambda rng: damage.in_json(rng, examples.GEOJSON), _import),
    "gpx": Reader(_one_of(examples.GPX), _import),
    "svg": Reader(_one_of(*examples.SVGS), _import),
    "points": Reader(_one_of(*examples.TABLES), _import),
    "csv": Reader(lambda rng: spoilt_sheet(rng, "csv"), _count),
    "xlsx": Reader(lambda rng: spoilt_sheet(rng, "xlsx"), _count),
    "backup": Reader(
        lambda rng: damage.in_gzipped_lines(rng, (examples.RELEASED / "everything.backup").read_bytes()),
        _restore,
    ),
}
