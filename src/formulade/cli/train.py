"""`formulade train`"""

import os
from contextlib import closing
from io import BytesIO
from pathlib import Path
from typing import Annotated

import typer

from formulade.cli.options import Jobs, Scheduler, check_workers
from formulade.errors import BadFileError, writing_to

MOST_RACES = 1000
MOST_MEETINGS = 1000


def train(
    output: Annotated[Path, typer.Option("--output", "-o", dir_okay=False, help="The .npz file to write.")],
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same file.")] = 0,
    meetings: Annotated[
        int, typer.Option(min=1, max=MOST_MEETINGS, help="Each has a board, rules and weather of its own.")
    ] = 30,
    races: Annotated[int, typer.Option(min=1, max=MOST_RACES, help="In each meeting.")] = 120,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Train the evaluator from self-play. The defaults make the one that ships."""
    # Threads would add up their sums in another order on another number of cores.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    from rich.console import Console
    from rich.progress import track

    from formulade.study.spreading import run_series
    from formulade.study.training.course import Course, trained

    check_workers(jobs, scheduler)
    if not (output.parent.is_dir() and os.access(output.parent, os.W_OK)):
        raise BadFileError("{folder} is not a folder that can be written to.", folder=output.parent)
    stderr, made = Console(stderr=True), BytesIO()
    with closing(run_series(Course(seed, races), meetings, jobs, scheduler)) as run:
        samples = track(
            run, "Racing", meetings, console=stderr, transient=True, disable=not stderr.is_terminal
        )
        trained(samples, seed).save(made)
    with writing_to(output):
        output.write_bytes(made.getvalue())
    print(f"Wrote {output}: races {meetings * races}, seed {seed}.")
