"""The `formulade` command. Each command imports what it needs only when it runs, to start quickly."""

import gc
import io
import sys
from typing import Annotated

import typer

from formulade.cli import (
    backup,
    circuit,
    operator_link,
    replay,
    season,
    serve,
    simulate,
    solve,
    train,
    verify,
)
from formulade.errors import FormuladeError

app = typer.Typer(
    help="Play the board game Formula Dé.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(operator_link.operator_link)
app.command()(replay.replay)
app.command()(simulate.simulate)
app.command()(solve.solve)
app.command()(train.train)
app.command()(verify.verify)
app.command()(backup.backup)
app.command()(backup.restore)
app.add_typer(circuit.app, name="circuit")
app.add_typer(season.app, name="season")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"Formulade {version('formulade')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    pass


def main() -> None:
    # At the usual threshold, collecting garbage takes a seventh of the time that the imports do.
    gc.set_threshold(20_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows pipe can't encode every name, and that is no reason to fail.
        sys.stdout.reconfigure(errors="replace")
    try:
        app()
    except FormuladeError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)
    finally:
        # Python would otherwise sweep the whole heap on its way out.
        gc.freeze()
