"""What the commands share: the folder, finding sheets, and printing."""

import gc
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click
from rich.cells import cell_len

from tales_tui.app.audit import Audit
from tales_tui.app.workspace import Workspace
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.errors import Unreadable
from tales_tui.core.text import printable
from tales_tui.core.typed import Mistyped, one_of, whole_number
from tales_tui.unused_imports import import_textual_lightly

if TYPE_CHECKING:
    from tales_tui.app.sheet_session import SheetSession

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


DIRECTORY = click.Option(
    ["--dir", "directory"],
    type=click.Path(file_okay=False, path_type=Path),
    help="The characters folder (else $TALES_DIR, ./characters, or your data folder).",
)


def workspace_of(ctx: click.Context) -> Workspace:
    """`--dir` may stand before or after the command's name."""
    places = (ctx, ctx.parent or ctx, ctx.find_root())
    given = next(filter(None, (place.params.get("directory") for place in places)), None)
    return Workspace(given, notify=None if ctx.find_root().resilient_parsing else warn)


def folder_option(command: Callable[..., None]) -> Callable[..., None]:
    """Pass the characters folder, as the first argument."""

    @click.option(*DIRECTORY.opts, "directory", type=DIRECTORY.type, help=DIRECTORY.help)
    @wraps(command)
    def with_folder(directory: Path | None, **options: Any) -> None:
        command(workspace_of(click.get_current_context()), **options)

    return with_folder


def completions(known: Mapping[str, str], typed: str) -> list[Any]:
    """From each name and its help. Hyphens stand for spaces and signs, which a shell would eat."""
    from click.shell_completion import CompletionItem

    def word(name: str) -> str:
        return re.sub(r"[^\w#]+", "-", re.sub("['’]", "", name)).strip("-")

    start = word(typed).casefold()
    found = {word(name): help for name, help in known.items() if word(name)}
    # A shell drops what does not start as it was typed, so the typed letters keep their case.
    return [
        CompletionItem(word(typed) + name[len(start) :], help=help or None)
        for name, help in found.items()
        if name.casefold().startswith(start)
    ]


def complete_sheet(ctx: click.Context, param: click.Parameter, typed: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    try:
        stems = [path.stem for path in workspace_of(ctx).sheet_paths()]
    except Unreadable:
        stems = []
    matches = [CompletionItem(stem) for stem in stems if stem.startswith(typed.lower())]
    return matches or [CompletionItem(typed, type="file")]


def sheet_argument(name: str, **options: Any) -> Callable[[T], T]:
    options.setdefault("metavar", "SHEET..." if options.get("nargs") == -1 else "SHEET")
    decorate: Any = click.argument(name, shell_complete=complete_sheet, **options)
    return decorate  # type: ignore[no-any-return]


@contextmanager
def already_saved() -> Iterator[None]:
    """Failing to print a result must not look like failing to save it, or it is done twice."""
    try:
        yield
    except OSError as error:
        warn(f"It is saved, but the result could not be printed: {error.strerror or error}.")


def saved(session: "SheetSession") -> Path:
    warn(session.save())
    if session.failure:
        raise session.failure
    return session.path


def audits(paths: Sequence[str], workspace: Workspace, remarks: bool = False) -> Iterator[Audit]:
    """Of sheets and folders of them or, given none, the characters folder."""
    files: list[Path | Audit] = [] if paths else [*workspace.sheet_paths()]
    for given in paths:
        try:
            is_folder = os.path.isdir(given)  # noqa: PTH112 (Path's raises on an overlong name)
            files += (
                Workspace(Path(given), notify=warn).sheet_paths()
                if is_folder
                else [workspace.find_sheet(given)]
            )
        except Unreadable as error:
            files.append(Audit.of(Path(given), error))
    if not files:
        warn(
            f"There are no sheets in {', '.join(paths) or workspace.path}. Make one with: tales new"
        )
    for file in progress(files, "Reading sheets"):
        yield file if isinstance(file, Audit) else workspace.audit(file, remarks)


def progress(things: Sequence[T], label: str) -> Iterator[T]:
    """Show a bar on a terminal when there is enough to do to notice."""
    hidden = len(things) < 200 or not sys.stderr.isatty()
    with click.progressbar(things, label=label, file=sys.stderr, hidden=hidden) as bar:
        yield from bar


def accepted(outcome: Outcome[T]) -> Done[T]:
    if isinstance(outcome, Refusal):
        raise Failure(outcome.reason)
    warn(outcome.warning, *outcome.notices)
    return outcome


def echo(text: str = "", **style: Any) -> None:
    """Print a result. Styles reach only a terminal that wants them."""
    text = printable(text)
    click.echo(click.style(text, **style) if style and not os.environ.get("NO_COLOR") else text)


def echo_json(value: object) -> None:
    import json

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


def launch(workspace: Workspace, session: "SheetSession | None" = None, new: str = "") -> None:
    """Open the roster; or a sheet; or, with the name of a game in `new`, ask for a new one."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Failure("The builder needs a terminal. Without one, use new --empty, actions and do.")
    # Textual reads this on import. A key then waits at most 4 ms for a frame, not 17.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    # Frames are written by a thread, which would wait 5 ms for its turn whenever we are busy.
    sys.setswitchinterval(0.0005)
    gc.disable()  # until the first frame is drawn
    import_textual_lightly()
    from tales_tui.tui.app import TalesApp
    from tales_tui.tui.themes import fit_to_terminal

    app = TalesApp(workspace, session, new)
    fit_to_terminal(app)
    app.run()
    warn(*app.farewells)
    sys.exit(app.return_code)
