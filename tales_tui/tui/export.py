"""Exporting: a preview, saving to a file, and the clipboard."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from rich.cells import chop_cells
from textual.app import ComposeResult
from textual.binding import Binding

from tales_tui.app.exporting import Exporter
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.offers import Offer
from tales_tui.formats.export import FORMATS, ExportOptions, render
from tales_tui.formats.text import TextLine
from tales_tui.tui import clipboard
from tales_tui.tui.dialogs.dialog import Dialog
from tales_tui.tui.flow import Flow
from tales_tui.tui.host import host_of
from tales_tui.tui.styles import ACCENT, MUTED, STRONG, outcome_text, styled
from tales_tui.tui.widgets.pages import Pages
from tales_tui.tui.widgets.text import Buttons, Note, entitle

# What a browser or a printer draws is previewed by its words.
_PREVIEWED_AS_TEXT = ("html", "pdf")


class Export(Dialog):
    AUTO_FOCUS = "Pages"
    BINDINGS = [
        Binding(
            "right,tab,l",
            "step(1)",
            "format",
            key_display="←→",
            priority=True,
            tooltip="Change the format",
        ),
        Binding("left,shift+tab,h", "step(-1)", show=False, priority=True),
        Binding("enter,s", "save", "save to a file", tooltip="Save it to a file"),
        Binding("c", "copy", "copy", tooltip="Copy it"),
        Binding(
            "p",
            "switch('private')",
            show=False,
            tooltip="Put the private notes in, or leave them out",
        ),
        Binding("b", "switch('brief')", show=False, tooltip="Print names only, or the full text"),
        Binding("a", "switch('paper')", show=False, tooltip="A4 or Letter paper"),
        Binding("q", "back", show=False),
    ]

    def __init__(self, exporter: Exporter) -> None:
        super().__init__("Export", classes="tall", help="Choose a format, then save it or copy it.")
        self._exporter, self._characters = exporter, exporter.characters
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
        flow = Flow(host_of(self), self._exporter, lambda link: None, self._report)
        flow.follow(Offer("export", {"format": self.format, **asdict(self.options)}))

    def _report(self, outcome: Outcome[Any]) -> None:
        self._news.show(outcome_text(outcome))


def _chopped(text: str, width: int) -> Iterator[TextLine]:
    for line in text.expandtabs(4).splitlines():
        yield from map(TextLine, chop_cells(line, width) or [""])
