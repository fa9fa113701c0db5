"""Writing sheets to a file, to print or post."""

from collections.abc import Iterator, Mapping, Sequence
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
from tales_tui.formats.export import (
    FORMATS,
    ExportFailed,
    Format,
    Rendered,
    Subject,
    format_for,
    render,
)
from tales_tui.formats.options import ExportOptions, Option, options_for
from tales_tui.storage.exports import write_export
from tales_tui.storage.writing import typed_path

_FILE = text("file", "File", "A file name, or a whole path.").main()
_FORCE = flag("force", "Replace", "Replace the file if it exists, unless it is a sheet.")


class Exporter(Actor):
    """Exports characters or any other sheets. `Link("export", exporter)` opens its dialog."""

    def __init__(
        self,
        around: Surroundings,
        subjects: Sequence[Subject],
        stem: str,
        files: Sequence[Path] = (),
    ) -> None:
        """`files` are the characters' own, if they may be outside the folder."""
        super().__init__(around)
        self.subjects, self.stem = subjects, stem
        self._homes = [file.parent for file in files] or [around.folder.path] * len(subjects)

    def declared(self) -> Iterator[tuple[Action, Any]]:
        titles = {name: each.title for name, each in self.formats().items()}
        format = choice("format", "Format", titles, "Else by the file's ending.")
        params = (_FILE, format, *(option.param for option in self.options()), _FORCE)
        yield export._replace(params=params), self

    def formats(self) -> Mapping[str, Format]:
        return FORMATS

    def options(self, format: str = "") -> list[Option]:
        return options_for(all(isinstance(each, Character) for each in self.subjects), format)

    def render(self, format: str, options: ExportOptions) -> Rendered:
        """Raises `ExportFailed`."""
        subjects = self.subjects
        if format in ("pdf", "html"):
            from tales_tui.app.printing import for_print

            subjects = [
                for_print(each, home, options) if isinstance(each, Character) else each
                for each, home in zip(subjects, self._homes, strict=True)
            ]
        return render(subjects, format, options)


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
    chosen = exporter.formats()[format]
    fields = [_FILE.but(default=exporter.stem + chosen.suffix)]
    return Form(f"Save as {chosen.title}", fields, on_quit="forget")


# Its params depend on the folder and on what is exported, so the exporter adds them.
@action("export", "Export, print or copy the sheet", "It is written to a file.", form=_form)
def export(
    exporter: Exporter,
    context: Context,
    file: str,
    format: str = "",
    force: bool = False,
    **how: Any,
) -> Outcome[Job]:
    name = format or format_of(file)
    suffix = exporter.formats()[name].suffix if format else Path(file.strip()).suffix.lower()
    path = typed_path(file, suffix)

    def save() -> Outcome[None]:
        try:
            rendered = exporter.render(name, ExportOptions(**how))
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
