"""Printing a circuit: the page of choices, and the PDF."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel

from formulade.circuits.printing import Paper
from formulade.circuits.printing.jobs import laid_out, printed
from formulade.circuits.printing.scale import CAR_LENGTH
from formulade.circuits.printing.tiling import LONGEST_CAR, SHORTEST_CAR
from formulade.engine.rulebook import DEFAULT_RULES, Book, Rules
from formulade.errors import BadFileError
from formulade.library import boards
from formulade.web.context import Circuits, Words
from formulade.web.gate.limits import HEAVY, limited
from formulade.web.render import download, page
from formulade.workers.pool import LONG_JOBS, SHORT_JOBS

router = APIRouter(include_in_schema=False)


class PrintOptions(BaseModel):
    paper: Paper = "a4"
    car: float = CAR_LENGTH
    track_only: bool = False
    save_ink: bool = False
    extras: bool = True
    rulebook: Book = DEFAULT_RULES.book


Chosen = Annotated[PrintOptions, Depends()]


@router.get("/circuits/{name}/print")
@limited(HEAVY)
def print_page(circuits: Circuits, words: Words, name: str, chosen: Chosen) -> Response:
    board = circuits.board(name)
    form = {"name": name, "title": board.name, "chosen": chosen, "cars": (SHORTEST_CAR, LONGEST_CAR)}
    try:
        printout, tiling = SHORT_JOBS.run(
            laid_out, board.document, boards.picture(board), chosen.car, chosen.paper, chosen.track_only
        )
    except BadFileError as error:
        return page(words, "printing.html", **form, problem=words.explain(error))
    return page(words, "printing.html", **form, problem=None, printout=printout, tiling=tiling)


@router.get("/circuits/{name}/print.pdf")
@limited(HEAVY)
def print_file(circuits: Circuits, words: Words, name: str, chosen: Chosen) -> Response:
    board = circuits.board(name)
    job = partial(
        printed,
        board.document,
        boards.picture(board),
        chosen.car,
        chosen.paper,
        track_only=chosen.track_only,
        save_ink=chosen.save_ink,
        extras=chosen.extras,
        rules=Rules(chosen.rulebook),
        _=words.gettext,
    )
    return download(LONG_JOBS.run(job), "application/pdf", f"{board.name} {chosen.paper}", "pdf")
