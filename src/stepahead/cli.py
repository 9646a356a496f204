"""The `stepahead` command. Each command imports what it needs, so that --help is quick."""

import io
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from stepahead.errors import StepAheadError
from stepahead.startup import collect_garbage_seldom, skip_nbgraders_web_server, skip_unused_grammar

app = typer.Typer(
    help="Step Ahead: a course on forecasting S&P 500 returns.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


Folder = Annotated[Path | None, typer.Argument(metavar="[DIR]", show_default=False)]


@app.command(context_settings={"allow_extra_args": True})
def start(
    context: typer.Context,
    folder: Annotated[str, typer.Argument(metavar="[DIR]", show_default=False)] = "",
    lab: Annotated[bool, typer.Option(help="Open JupyterLab.")] = True,
    exchange: Annotated[
        Path | None, typer.Option(help="A class's exchange, to fetch assignments from.")
    ] = None,
    leave: Annotated[bool, typer.Option("--leave", help="Leave that class.")] = False,
) -> None:
    """Copy the notebooks into DIR and open JupyterLab.

    DIR is the workspace that you are in, or else `workspace`. A file that you have changed is
    never overwritten. Options after `--` go to JupyterLab.
    """
    from stepahead.workspace import filling
    from stepahead.workspace.finding import chosen_workspace
    from stepahead.workspace.lab import is_inside_lab, open_lab, write_settings

    options = context.args
    if folder.startswith("-"):  # it came after `--`
        folder, options = "", [folder, *options]
    place = chosen_workspace(Path(folder) if folder else None)
    if leave:
        filling.leave(place)
    typer.echo("\n".join(filling.fill(place, exchange)))
    write_settings(place)
    if lab and (options or not is_inside_lab(place)):
        raise typer.Exit(open_lab(place, options))


@app.command()
def add(week: Annotated[Path, typer.Argument(metavar="ZIP")], folder: Folder = None) -> None:
    """Bring a zip that your instructor posted into your workspace."""
    from stepahead.workspace.filling import fill
    from stepahead.workspace.finding import chosen_workspace

    typer.echo("\n".join(fill(chosen_workspace(folder), zip_path=week)))


@app.command()
def progress(folder: Folder = None) -> None:
    """Show which exercises are passed, tried and left."""
    from stepahead.terminal import say, show_table
    from stepahead.workspace.progress import progress_in

    found = progress_in(folder)
    show_table(found.headings, found.rows)
    say(f"\n{found.summary}")


@app.command()
def check(notebook: Path) -> None:
    """Run an assignment as the grader will, with the visible checks."""
    from stepahead.running.selfcheck import check_notebook
    from stepahead.terminal import say, show_table

    result = check_notebook(notebook)
    rows = [(v.exercise, v.outcome.replace("_", " "), v.details) for v in result.verdicts]
    show_table(["exercise", "outcome", "details"], rows)
    if result.notes:
        say("\nThe grader works round these where it can, but it is safer to put them right:")
        for note in result.notes:
            say(f"- {note}")
    if result.unwritten:
        say("\nThe written answer is still empty.")
    raise typer.Exit(any(verdict.outcome != "passed" for verdict in result.verdicts))


@app.command()
def fetch(ticker: str) -> None:
    """Download a ticker's daily closes from Yahoo, for offline use."""
    from stepahead.prices.yahoo import fetch_prices

    prices = fetch_prices(ticker)
    first, last = prices.index[[0, -1]]
    typer.echo(f"Saved {len(prices):,} closes of {prices.name}, {first.date()} to {last.date()}.")
    typer.echo(f'In a lesson: prices = load_prices(ticker="{prices.name}")')


if find_spec("stepahead_grader"):  # the students' wheel has no instructor's commands
    app.add_typer(import_module("stepahead_grader.commands").app)


def main() -> None:
    collect_garbage_seldom()
    skip_unused_grammar()
    skip_nbgraders_web_server()
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name that the terminal lacks letters for
        sys.stdout.reconfigure(errors="replace")
    try:
        app()
    except StepAheadError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))
