"""Writing sheets to a file, to print or post."""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from tales_tui.app.actor import Actor, Job, Surroundings
from tales_tui.core.actions import Action, Context, Form, action
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.errors import AlreadyThere, Unreadable
from tales_tui.core.model import Character
from tales_tui.core.offers import Menu, Offer
from tales_tui.core.params import choice, flag, text
from tales_tui.core.text import listed
from tales_tui.core.typed import Mistyped, one_of, spelled_as
from tales_tui.formats.export import (
    BUILT_IN,
    FORMATS,
    PAGE_WORDS,
    ExportFailed,
    Format,
    Rendered,
    Subject,
    format_for,
    render,
)
from tales_tui.formats.options import ExportOptions, Option, options_for
from tales_tui.formats.own_template import stem_and_ending, template_format
from tales_tui.storage.exports import write_export
from tales_tui.storage.templates import read_template, template_files
from tales_tui.storage.writing import typed_path

_FILE = text("file", "File", "A file name, or a whole path.", path="local").main()
_FORCE = flag("force", "Replace", "Replace the file if it exists, unless it is a sheet.")
TEMPLATE = text(
    "template", "Template", "A Jinja template's file, in place of a format.", path="upload"
)


def _template(name: str, path: Path) -> Format:
    return template_format(name, path.name, partial(read_template, path))


def templates_in(folder: Path) -> dict[str, Format]:
    """Each by its name without the ending, or with it where that name is taken."""
    files = template_files(folder)
    stems = [stem_and_ending(file.name)[0] for file in files]
    found = {}
    for n, (file, stem) in enumerate(zip(files, stems, strict=True)):
        name = file.name if spelled_as(stem, [*BUILT_IN, *stems[:n], *stems[n + 1 :]]) else stem
        name = f"own-{name}" if spelled_as(name, BUILT_IN) else name
        found[name] = _template(name, file)
    return found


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
        params = [_FILE, format, *(option.param for option in self.options()), _FORCE]
        yield export._replace(params=params + [TEMPLATE] * self._characters()), self

    def _characters(self) -> bool:
        return all(isinstance(each, Character) for each in self.subjects)

    def formats(self) -> Mapping[str, Format]:
        """Those that apply, with the folder's templates last."""
        if not self._characters():
            return FORMATS
        on_roll20 = all(each.game == "tavern-tales" for each in self.subjects)
        return {**(BUILT_IN if on_roll20 else FORMATS), **templates_in(self.around.folder.path)}

    def chosen(self, format: str = "", template: str = "", file: Path | str = "") -> Format:
        """By its name, a template's path, or else the ending of the file. Raises `Mistyped`."""
        if format and template:
            raise Mistyped("Give a format or a template, not both.")
        if template:
            path = Path(os.path.expanduser(template))  # noqa: PTH111 (Path's version can raise)
            return _template(stem_and_ending(path.name)[0], path)
        if not format:
            return FORMATS[format_of(file) if file else "text"]
        if name := spelled_as(format, BUILT_IN):  # one that does not apply says why itself
            return BUILT_IN[name]
        known = self.formats()
        return known[format if format in known else one_of(format, known)]

    def options(self, format: str = "") -> list[Option]:
        return options_for(self._characters(), format)

    def render(self, format: str | Format, options: ExportOptions) -> Rendered:
        """Raises `ExportFailed`."""
        chosen = self.chosen(format) if isinstance(format, str) else format
        subjects = self.subjects
        if chosen in (FORMATS["pdf"], FORMATS["html"], PAGE_WORDS):
            from tales_tui.app.printing import for_print

            subjects = [
                for_print(each, home, options) if isinstance(each, Character) else each
                for each, home in zip(subjects, self._homes, strict=True)
            ]
        try:
            return render(subjects, chosen, options)
        except Unreadable as error:
            raise ExportFailed(str(error)) from None

    def paged(self, options: ExportOptions) -> tuple[int, tuple[str, ...]]:
        """How many pages the PDF takes, and its warnings. Raises `ExportFailed`."""
        from tales_tui.formats.pdf_forms import page_count

        rendered = self.render("pdf", options)
        return page_count(rendered.content), rendered.warnings


def format_of(file: Path | str) -> str:
    """The format that a file's ending names. Raises `Mistyped`."""
    if (name := format_for(Path(file).suffix)) is None:
        endings = listed(dict.fromkeys(f.suffix for f in FORMATS.values()), "or")
        raise Mistyped(f"{file} names no format. End it with {endings}, or give --format.")
    return name


def write(path: Path, content: bytes, replace: bool) -> None:
    """Raises `SaveFailed`, and never writes over a sheet."""
    write_export(path, content, overwrite=replace)


def _form(
    exporter: Exporter, context: Context, format: str = "", template: str = "", **options: Any
) -> Form:
    chosen = exporter.chosen(format, template)
    fields = [_FILE.but(default=exporter.stem + chosen.suffix)]
    return Form(f"Save as {chosen.title}", fields, on_quit="forget")


# Its params depend on the folder and on what is exported, so the exporter adds them.
@action("export", "Export, print or copy the sheet", "It is written to a file.", form=_form)
def export(
    exporter: Exporter,
    context: Context,
    file: str,
    format: str = "",
    template: str = "",
    force: bool = False,
    **how: Any,
) -> Outcome[Job]:
    chosen = exporter.chosen(format, template, file)
    suffix = chosen.suffix if format or template else Path(file.strip()).suffix.lower()
    path = typed_path(file, suffix)

    def save() -> Outcome[None]:
        try:
            rendered = exporter.render(chosen, ExportOptions(**how))
            write(path, rendered.content, force)
        except AlreadyThere:
            which = {"template": template} if template else {"format": format or format_of(file)}
            args = {**which, **how}
            again = Offer("export", args, "Choose another name")
            over = Offer(
                "export", {**args, "file": str(path), "force": True}, "Replace it", ready=True
            )
            menu = Menu("That file exists", [again, over], str(path))
            return Refusal(f"{path} already exists.", mistyped=True, then=menu)
        except ExportFailed as error:
            return Refusal(str(error), mistyped=chosen.slow)  # a template is input
        return Done(None, f"Saved {path.absolute()}", " ".join(rendered.warnings))

    return Done(Job(save), "", preview=f"Will be saved as {path.absolute()}")
