"""What the commands share: the folder, finding sheets, and printing."""

import gc
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar

import click
from rich.cells import cell_len

from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.errors import Unreadable
from tales_tui.core.model import Character
from tales_tui.core.text import printable
from tales_tui.core.typed import Mistyped, one_of, whole_number
from tales_tui.storage.document import Document
from tales_tui.storage.finding import find_sheet
from tales_tui.storage.folder import Folder
from tales_tui.storage.library import has_library
from tales_tui.storage.together import finish_interrupted

T = TypeVar("T")


class Failure(click.ClickException):
    exit_code = 2

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


class _Number(click.ParamType[int]):
    name = "N"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            return whole_number(str(value))
        except Mistyped as error:
            self.fail(printable(str(error)), param, ctx)


NUMBER = _Number()


class LooseChoice(click.Choice[str]):
    """A choice in any letter case, with a suggestion for a near miss."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            return one_of(str(value), self.choices)
        except Mistyped as error:
            self.fail(printable(str(error)), param, ctx)


def _given_folder(ctx: click.Context) -> Folder:
    return Folder.locate(ctx.params.get("directory") or ctx.find_root().params.get("directory"))


def folder_option(command: Callable[..., None]) -> Callable[..., None]:
    """Pass the characters folder. `--dir` may stand before or after the command's name."""

    @click.option(
        "--dir",
        "directory",
        type=click.Path(file_okay=False, path_type=Path),
        help="The characters folder (else $TALES_DIR, ./characters, or your data folder).",
    )
    @wraps(command)
    def with_folder(directory: Path | None, **options: Any) -> None:
        folder = _given_folder(click.get_current_context())
        warn(*finish_interrupted(folder.path))
        command(folder, **options)

    return with_folder


def complete_sheet(ctx: click.Context, param: click.Parameter, typed: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    try:
        stems = [path.stem for path in _given_folder(ctx).sheet_paths()]
    except Unreadable:
        stems = []
    matches = [CompletionItem(stem) for stem in stems if stem.startswith(typed.lower())]
    return matches or [CompletionItem(typed, type="file")]


def sheet_argument(name: str, **options: Any) -> Callable[[T], T]:
    options.setdefault("metavar", "SHEET" + "..." * (options.get("nargs") == -1))
    decorate: Any = click.argument(name, shell_complete=complete_sheet, **options)
    return decorate  # type: ignore[no-any-return]


def home_of(path: Path, folder: Folder) -> Folder:
    """The folder whose packs and campaign go with a sheet: its own, where that has any."""
    return _home(path.parent, folder)


@cache
def _home(parent: Path, folder: Folder) -> Folder:
    own = Folder(parent)
    return own if parent != folder.path and has_library(parent) else folder


def open_sheet(sheet: str, folder: Folder) -> Document[Character]:
    path = find_sheet(folder, sheet)
    return home_of(path, folder).open_sheet(path)


def new_file(output: Path | None) -> Path | None:
    if output and os.path.lexists(output):
        raise Failure(f"{output} already exists. Choose another file.")
    return output


def read_sheets(
    paths: Sequence[str], folder: Folder
) -> Iterator[tuple[Path, Character | Unreadable]]:
    """Sheets and folders of them or, given none, the characters folder."""
    files: list[Path | tuple[Path, Unreadable]] = [] if paths else [*folder.sheet_paths()]
    for given in paths:
        try:
            is_folder = os.path.isdir(given)  # noqa: PTH112 (Path's raises on an overlong name)
            files += Folder(Path(given)).sheet_paths() if is_folder else [find_sheet(folder, given)]
        except Unreadable as error:
            files.append((Path(given), error))
    if not files:
        warn(f"There are no sheets in {', '.join(paths) or folder.path}. Make one with: tales new")
    for file in progress(files, "Reading sheets"):
        yield file if isinstance(file, tuple) else (file, home_of(file, folder).read(file))


def progress(things: Sequence[T], label: str) -> Iterator[T]:
    """Show a bar on a terminal when there is enough to do to notice."""
    hidden = len(things) < 200 or not sys.stderr.isatty()
    with click.progressbar(things, label=label, file=sys.stderr, hidden=hidden) as bar:
        yield from bar


def accepted(outcome: Outcome[T]) -> Done[T]:
    if isinstance(outcome, Refusal):
        raise Failure(outcome.reason)
    warn(outcome.warning)
    return outcome


def echo(text: str = "", **style: Any) -> None:
    """Print a result. Styles reach only a terminal that wants them."""
    text = printable(text)
    click.echo(click.style(text, **style) if style and not os.environ.get("NO_COLOR") else text)


def echo_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


def echo_table(rows: Iterable[Sequence[str]]) -> None:
    """Columns, with the first row as headings."""
    rows = list(rows)
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for number, row in enumerate(rows):
        cells = (c + " " * (width - cell_len(c)) for c, width in zip(row, widths, strict=True))
        echo("  ".join(cells).rstrip(), **({} if number else {"bold": True}))


def warn(*messages: str) -> None:
    """Print messages, which are not results, to standard error."""
    for message in filter(None, messages):
        click.echo(printable(message), err=True)


def launch(folder: Folder, document: Document[Character] | None = None, new: str = "") -> None:
    """Open the roster; or a sheet; or, with the name of a game in `new`, ask for a new one."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Failure(
            "The builder needs a terminal. In a script, use show, check, export or new --random."
        )
    # Textual reads this on import. A key then waits at most 4 ms for a frame, not 17.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    gc.disable()  # until the first frame is drawn
    from tales_tui.tui.app import TalesApp
    from tales_tui.tui.themes import fit_to_terminal

    app = TalesApp(folder, document, new)
    fit_to_terminal(app)
    app.run()
    warn(*app.farewells)
    sys.exit(app.return_code)
