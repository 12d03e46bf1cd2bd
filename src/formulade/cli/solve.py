"""`formulade solve`"""

import gc
import json
import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from formulade.circuits.lookup import load_board
from formulade.cli.options import AsJson, BoardArgument
from formulade.cli.rule_options import chosen_rules
from formulade.engine.car import Compound, Points, check_build, stock_build
from formulade.engine.dice import Weather
from formulade.engine.rulebook import Rules
from formulade.errors import FormuladeError, writing_to
from formulade.records.reader import MAX_LAPS

if TYPE_CHECKING:
    from formulade.bots.solver.problem import Problem

MAX_OUT_COST = 10_000
_PNG_SIZE = 2400
_BUILD_ENTRY = re.compile(r"\s*(?:([a-z]{1,20})\s*=\s*)?([0-9]{1,3})\s*")


def solve(
    board: BoardArgument,
    laps: Annotated[int, typer.Option(min=1, max=MAX_LAPS, help="Laps in the race.")] = 2,
    out_cost: Annotated[
        float | None,
        typer.Option(metavar="C", help="Rounds added for going out; by default, as for the bots."),
    ] = None,
    build: Annotated[
        str | None, typer.Option(help="All points, as 6,3,3,3,3,2, or changes to stock, as tyres=8,fuel=1.")
    ] = None,
    best_build: Annotated[bool, typer.Option("--best-build", help="Find the best build.")] = False,
    weather: Annotated[Weather, typer.Option(help="The race's weather.")] = "sun",
    compound: Annotated[
        Compound, typer.Option(help="To start on. Soft or wet implies --compounds.")
    ] = "hard",
    compounds: Annotated[bool, typer.Option("--compounds", help="Allow soft and wet tyres.")] = False,
    # A lone car gets no tow. Taken so that `simulate`'s rules can be passed as they are.
    slipstream: Annotated[bool, typer.Option("--slipstream", hidden=True)] = False,
    stock: Annotated[bool, typer.Option("--stock", help="Allow only the stock build.")] = False,
    book: Annotated[str | None, typer.Option(help="formula-de, formula-d or formula-d-basic.")] = None,
    rules: Annotated[str, typer.Option(metavar="JSON|FILE", help="House rules, as in a record.")] = "{}",
    simple_stops: Annotated[
        bool, typer.Option("--simple-stops", help="No repairs or changes of compound: quicker.")
    ] = False,
    draw: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the best gears and line: .svg or .png.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Find the least expected rounds for a lone car, plus C if it goes out."""
    # Solving leaves a great many objects and no garbage, so a collection would only take time.
    gc.set_threshold(500_000)
    from formulade.bots.problems import check_size, crashes_on_purpose, with_usual_out_cost
    from formulade.bots.solver.cache import expected
    from formulade.bots.solver.problem import Problem

    if out_cost is not None and not 0 <= out_cost <= MAX_OUT_COST:
        raise FormuladeError("--out-cost must be from 0 to {most}.", most=MAX_OUT_COST)
    if best_build and build is not None:
        raise FormuladeError("Give --build or --best-build, not both.")
    if draw and draw.suffix.lower() not in (".svg", ".png"):
        raise FormuladeError("--draw: the name must end in .svg or .png.")
    in_force = chosen_rules(rules, book, slipstream, compounds or compound != "hard", stock)
    if (weather != "sun" and not in_force.has_weather) or (compound != "hard" and not in_force.compounds):
        raise FormuladeError("{book} has only sun and hard tyres.", book=in_force.book)
    points = stock_build(in_force) if build is None else _build(build, in_force)
    problem = Problem(
        load_board(board),
        laps,
        out_cost or 0,
        in_force,
        tuple(points.items()),
        weather,
        compound,
        0,
        simple_stops,
    )
    check_size(problem)
    if out_cost is None:
        problem = with_usual_out_cost(problem)
    notes, for_traffic = problem.approximations, None
    if best_build:
        points, for_traffic, more = _best_builds(problem)
        problem, notes = replace(problem, build=tuple(points.items())), notes + more
        check_size(problem)
    value, crashes = expected(problem), crashes_on_purpose(problem)
    if as_json:
        answer = {
            "expected": round(value, 4),
            "out_cost": problem.out_cost,
            "build": dict(points),
            "crashes_on_purpose": crashes,
        }
        traffic = {"build_for_traffic": dict(for_traffic)} if for_traffic else {}
        print(json.dumps({**answer, **traffic, "approximations": notes}))
    else:
        print(f"{problem.board.name}: {_conditions(problem)}")
        print(f"{'Best build alone' if best_build else 'Build'}: {_in_words(points)}")
        if for_traffic:
            print(f"Best build for traffic: {_in_words(for_traffic)}")
        print(f"Expected: {value:.4f} (rounds driven, plus {problem.out_cost:g} if the car goes out)")
        if crashes:
            print("The best driver goes out in most races, on purpose if that costs less than finishing.")
            print("Raise --out-cost to value a race to the flag.")
        for note in notes:
            print(f"Approximation: {note}")
    if draw:
        _draw(problem, crashes, draw)
        if not as_json:
            print(f"Wrote {draw}")


def _build(text: str, rules: Rules) -> Points:
    stock, pieces = stock_build(rules), text.split(",")
    entries = [entry for piece in pieces if (entry := _BUILD_ENTRY.fullmatch(piece))]
    names = [entry[1] for entry in entries if entry[1]] or list(stock)
    if not len(pieces) == len(entries) == len(names) == len(set(names)):
        raise FormuladeError(
            "--build takes the points of {parts} with commas between, or part=points for those that change.",
            parts=", ".join(stock),
        )
    build = {**stock, **{name: int(entry[2]) for name, entry in zip(names, entries, strict=True)}}
    check_build("The driver", build, rules)
    return build


def _best_builds(problem: "Problem") -> tuple[Points, Points, list[str]]:
    """Alone and for traffic, and what the comparison leaves out."""
    from formulade.bots.builds import build_approximations, suggested_build

    race = problem.board, problem.laps, problem.rules
    tyres = problem.weather == "rain", problem.compound
    alone = suggested_build(*race, *tyres, alone=True, out_cost=problem.out_cost)
    notes = build_approximations(*race, alone=True)
    if problem.weather == "changeable":
        notes.append("Builds are compared on a dry track.")
    return alone, suggested_build(*race, *tyres), notes


def _conditions(problem: "Problem") -> str:
    return f"laps {problem.laps}, {problem.rules.book}, {problem.weather}, {problem.compound} tyres"


def _in_words(build: Points) -> str:
    return ", ".join(f"{part} {amount}" for part, amount in build.items())


def _draw(problem: "Problem", crashes: bool, path: Path) -> None:
    from formulade.bots.best_line import best_line
    from formulade.bots.problems import for_drawing
    from formulade.bots.solver.cache import solution_for
    from formulade.circuits.drawing.racing_line import draw_racing_line
    from formulade.circuits.drawing.raster import as_png

    drawn = for_drawing(problem, crashes)
    caption = f"Perfect driving: {_conditions(drawn)}, going out costs {drawn.out_cost:g}"
    picture = draw_racing_line(problem.board.document, *best_line(solution_for(drawn)), caption)
    with writing_to(path):
        path.write_bytes(as_png(picture, _PNG_SIZE) if path.suffix.lower() == ".png" else picture.encode())
