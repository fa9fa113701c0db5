"""Writing sheets to a file, to print or post."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from tales_tui.app.actor import Actor, Job, Surroundings
from tales_tui.core.actions import Action, Context, Form, action
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.errors import AlreadyThere
from tales_tui.core.model import Character
from tales_tui.core.offers import Menu, Offer
from tales_tui.core.params import choice, flag, text
from tales_tui.core.text import listed
from tales_tui.core.typed import Mistyped
from tales_tui.formats.export import FORMATS, ExportFailed, ExportOptions, format_for, render
from tales_tui.storage.exports import write_export
from tales_tui.storage.writing import typed_path

_FILE = text("file", "File", "A file name, or a whole path.").main()


class Exporter(Actor):
    def __init__(self, around: Surroundings, characters: Sequence[Character], stem: str) -> None:
        super().__init__(around)
        self.characters, self.stem = characters, stem

    def declared(self) -> Iterator[tuple[Action, Any]]:
        yield export, self


def format_of(file: Path | str) -> str:
    """The format that a file's ending names. Raises `Mistyped`."""
    if (name := format_for(Path(file).suffix)) is None:
        endings = listed(dict.fromkeys(f.suffix for f in FORMATS.values()), "or")
        raise Mistyped(f"{file} names no format. End it with {endings}, or give --format.")
    return name


def write(path: Path, content: bytes, replace: bool) -> None:
    """Raises `SaveFailed`, and never writes over a sheet."""
    write_export(path, content, overwrite=replace)


def _form(exporter: Exporter, context: Context, format: str = "text", **options: Any) -> Form:
    chosen = FORMATS[format]
    fields = [_FILE.but(default=exporter.stem + chosen.suffix)]
    return Form(f"Save as {chosen.title}", fields, on_quit="forget")


@action(
    "export",
    "Export, print or copy the sheet",
    "It is written to a file.",
    _FILE,
    choice(
        "format", "Format", {k: f.title for k, f in FORMATS.items()}, "Else by the file's ending."
    ),
    flag("private", "Private notes", "Include them, and what unidentified items do."),
    flag("brief", "Names only", "Name traits and abilities, without their text."),
    choice("paper", "Paper", {"a4": "A4", "letter": "Letter"}, "For a PDF."),
    flag("force", "Replace", "Replace the file if it exists, unless it is a sheet."),
    form=_form,
)
def export(
    exporter: Exporter,
    context: Context,
    file: str,
    format: str = "",
    force: bool = False,
    **how: Any,
) -> Outcome[Job]:
    name = format or format_of(file)
    path = typed_path(file, FORMATS[name].suffix if format else Path(file.strip()).suffix.lower())

    def save() -> Outcome[None]:
        try:
            rendered = render(exporter.characters, name, ExportOptions(**how))
            write(path, rendered.content, force)
        except AlreadyThere:
            args = {"format": name, **how}
            again = Offer("export", args, "Choose another name")
            over = Offer(
                "export", {**args, "file": str(path), "force": True}, "Replace it", ready=True
            )
            menu = Menu("That file exists", [again, over], str(path))
            return Refusal(f"{path} already exists.", mistyped=True, then=menu)
        except ExportFailed as error:
            return Refusal(str(error))
        return Done(None, f"Saved {path.absolute()}", " ".join(rendered.warnings))

    return Done(Job(save), "", preview=f"Will be saved as {path.absolute()}")
