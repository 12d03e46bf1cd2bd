"""`formulade circuit print`"""

from pathlib import Path
from typing import Annotated, Literal

import typer

from formulade.circuits.lookup import load_board
from formulade.cli.options import BoardArgument
from formulade.engine.rulebook import DEFAULT_RULES, EDITIONS, Rules
from formulade.errors import BadFileError, writing_to


def print_circuit(
    board: BoardArgument,
    output: Annotated[Path, typer.Option("--output", "-o", help="The PDF to write.")],
    paper: Annotated[Literal["a4", "letter", "poster"], typer.Option(case_sensitive=False)] = "a4",
    car: Annotated[float | None, typer.Option(help="The cars' length in mm, if it is not 16.")] = None,
    track_only: Annotated[bool, typer.Option("--track-only", help="Leave out tiles of scenery.")] = False,
    save_ink: Annotated[bool, typer.Option("--save-ink", help="Dark lines on white paper.")] = False,
    extras: Annotated[bool, typer.Option(help="Add the dashboard and the dice table.")] = True,
    rulebook: Annotated[str, typer.Option(help=f"For the dashboard: {', '.join(EDITIONS)}.")] = (
        DEFAULT_RULES.book
    ),
    language: Annotated[str, typer.Option(help="en, fr or it.")] = "en",
) -> None:
    """Make a PDF of a circuit, at the size of the game's cars."""
    from formulade.circuits.printing import Printout, board_pdf
    from formulade.circuits.printing.scale import CAR_LENGTH
    from formulade.language import LANGUAGES, Language

    if language not in LANGUAGES:
        raise typer.BadParameter(f"choose from {', '.join(LANGUAGES)}.", param_hint="--language")
    if rulebook not in EDITIONS:
        raise typer.BadParameter(f"choose from {', '.join(EDITIONS)}.", param_hint="--rulebook")
    if output.exists() and Path(board).exists() and output.samefile(board):
        raise BadFileError("The PDF would replace the board {name}.", name=board)
    printout = Printout(load_board(board).document, CAR_LENGTH if car is None else car)
    pdf = board_pdf(
        printout,
        paper,
        track_only=track_only,
        save_ink=save_ink,
        extras=extras,
        rules=Rules(rulebook),
        _=Language(language).gettext,
    )
    with writing_to(output):
        output.write_bytes(pdf)
    tiles = len(printout.tiling(paper, track_only=track_only).tiles)
    pages = "one poster" if paper == "poster" else f"{tiles} tiles on {paper.title()} and an assembly map"
    size = "{width} × {height} cm".format(**printout.centimetres)
    print(f"{output}: {printout.name}, {size} for {printout.car:g} mm cars, as {pages}.")
