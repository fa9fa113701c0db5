"""Exporting: a preview, saving to a file, and the clipboard."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from rich.cells import chop_cells
from textual.app import ComposeResult
from textual.binding import Binding

from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.errors import AlreadyThere, SaveFailed
from tales_tui.core.model import Character
from tales_tui.formats.export import FORMATS, ExportFailed, ExportOptions, render
from tales_tui.formats.text import TextLine
from tales_tui.storage.exports import write_export
from tales_tui.storage.writing import typed_path
from tales_tui.tui import clipboard
from tales_tui.tui.dialogs.dialog import Dialog
from tales_tui.tui.dialogs.fields import Text
from tales_tui.tui.dialogs.form import Form
from tales_tui.tui.dialogs.menu import Menu, Option
from tales_tui.tui.styles import ACCENT, MUTED, STRONG, outcome_text, styled
from tales_tui.tui.widgets.pages import Pages
from tales_tui.tui.widgets.text import Buttons, Note, entitle

# What a browser or a printer draws is previewed by its words.
_PREVIEWED_AS_TEXT = ("html", "pdf")


class Export(Dialog):
    AUTO_FOCUS = "Pages"
    BINDINGS = [
        Binding("right,tab,l", "step(1)", "format", key_display="←→", priority=True),
        Binding("left,shift+tab,h", "step(-1)", show=False, priority=True),
        Binding("enter,s", "save", "save to a file"),
        Binding("c", "copy", "copy"),
        Binding("p", "switch('private')", show=False),
        Binding("b", "switch('brief')", show=False),
        Binding("a", "switch('paper')", show=False),
        Binding("q", "back", show=False),
    ]

    def __init__(self, characters: Sequence[Character], sheet_path: Path) -> None:
        super().__init__("Export", classes="tall")
        self._characters, self._sheet_path = characters, sheet_path
        self.format, self.options = next(iter(FORMATS)), ExportOptions()
        self._formats, self._switches, self._news = Buttons(), Buttons(), Note(id="news")
        self.preview = Pages(classes="boxed")

    def contents(self) -> ComposeResult:
        yield from (self._formats, self._switches, self.preview, self._news)

    def on_mount(self) -> None:
        self._choose(self.format)

    def _choose(self, name: str) -> None:
        self.format, options = name, self.options
        self._formats.offer(
            [
                (
                    styled((f"[{f.title}]", STRONG) if key == name else (f" {f.title} ", MUTED)),
                    partial(self._choose, key),
                )
                for key, f in FORMATS.items()
            ]
        )
        switches = {
            "private": ("p", f"private notes {'in' if options.private else 'out'}"),
            "brief": ("b", "names only (with cards)" if options.brief else "full text"),
            "paper": ("a", f"{options.paper.title()} paper"),
        }
        self._switches.offer(
            [
                (styled((f" {key} ", ACCENT), f"{state}  "), partial(self.action_switch, switch))
                for switch, (key, state) in switches.items()
                if switch != "paper" or name == "pdf"
            ]
        )
        by_words = name in _PREVIEWED_AS_TEXT
        entitle(self.preview, f"What the {FORMATS[name].title} will say" if by_words else "Preview")
        shown = render(self._characters, "text" if by_words else name, options).content.decode()
        self.preview.show(partial(_chopped, shown))
        self._news.show((FORMATS[name].about, MUTED))

    def action_step(self, step: int) -> None:
        names = list(FORMATS)
        self._choose(names[(names.index(self.format) + step) % len(names)])

    def action_switch(self, option: str) -> None:
        value = getattr(self.options, option)
        flipped = {"a4": "letter", "letter": "a4"}.get(value, not value)
        changes: dict[str, Any] = {option: flipped}
        self.options = replace(self.options, **changes)
        self._choose(self.format)

    def action_copy(self) -> None:
        if not FORMATS[self.format].is_text:
            self._news.show(outcome_text(Refusal("A PDF can't be copied. Press enter to save it.")))
            return
        rendered = render(self._characters, self.format, self.options)
        self._news.show(("Copying…", MUTED))
        self.run_worker(self._copy(rendered.content.decode()))

    async def _copy(self, text: str) -> None:
        title = FORMATS[self.format].title
        if await clipboard.copy(self.app, text):
            self._news.show(outcome_text(Done(None, f"Copied as {title}.")))
        else:
            self._news.show(f"{clipboard.what_was_tried()} If not, press enter to save a file.")

    def action_save(self) -> None:
        suffix = FORMATS[self.format].suffix

        def attempt(typed: str) -> Outcome[Path]:
            path = typed_path(typed, suffix)
            return Done(path, f"Will be saved as {path.absolute()}")

        self.app.push_screen(
            Form(
                f"Save as {FORMATS[self.format].title}",
                [Text("typed", "File", f"{self._sheet_path.stem}{suffix}")],
                attempt,
                lambda done: self._write(done.value),
                kept_on_quit=False,
            )
        )

    def _write(self, path: Path, overwrite: bool = False) -> None:
        try:
            rendered = render(self._characters, self.format, self.options)
            write_export(path, rendered.content, overwrite=overwrite)
        except AlreadyThere:
            options = [
                Option("Choose another name", self.action_save),
                Option("Replace it", partial(self._write, path, True)),
            ]
            self.app.push_screen(Menu("That file exists", options, str(path)))
        except (SaveFailed, ExportFailed) as error:
            self._news.show(outcome_text(Refusal(str(error))))
        else:
            self._news.show(
                outcome_text(Done(None, f"Saved {path.absolute()}", " ".join(rendered.warnings)))
            )


def _chopped(text: str, width: int) -> Iterator[TextLine]:
    for line in text.expandtabs(4).splitlines():
        yield from map(TextLine, chop_cells(line, width) or [""])
