"""Exporting: a preview, saving to a file, and the clipboard."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from rich.cells import chop_cells
from textual.app import ComposeResult
from textual.binding import Binding

from tales_tui.app.exporting import Exporter
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.offers import Link, Menu, Offer
from tales_tui.formats.export import FORMATS
from tales_tui.formats.options import OPTIONS, ExportOptions, Option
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
        *(
            Binding(o.key, f"switch({o.param.name!r})", show=False, tooltip=o.param.help)
            for o in OPTIONS
            if o.key
        ),
        Binding("o", "options", show=False, tooltip="All of this format's options"),
        Binding("q", "back", show=False),
    ]

    def __init__(self, exporter: Exporter) -> None:
        super().__init__("Export", classes="tall", help="Choose a format, then save it or copy it.")
        self._exporter = exporter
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
        self._offer_switches()
        by_words = name in _PREVIEWED_AS_TEXT
        entitle(self.preview, f"What the {FORMATS[name].title} will say" if by_words else "Preview")
        shown = self._exporter.render("text" if by_words else name, options).content.decode()
        self.preview.show(partial(_chopped, shown))
        self._news.show((FORMATS[name].about, MUTED))

    def action_step(self, step: int) -> None:
        names = list(FORMATS)
        self._choose(names[(names.index(self.format) + step) % len(names)])

    def _state(self, option: Option) -> str:
        return option.param.choices[getattr(self.options, option.param.name)]

    def _offer_switches(self) -> None:
        options = self._exporter.options(self.format)
        switches: list[tuple[str, str, Callable[[], object]]] = [
            (o.key, self._state(o), partial(self.action_switch, o.param.name))
            for o in options
            if o.key
        ]
        if not all(option.key for option in options):
            switches.append(("o", "more options", self.action_options))
        self._switches.offer(
            [(styled((f" {key} ", ACCENT), f"{state}  "), press) for key, state, press in switches]
        )

    def action_switch(self, name: str) -> None:
        """On to the option's next value."""
        for param in (option.param for option in self._exporter.options(self.format)):
            if param.name == name:
                values = [*param.choices]
                after = values[(values.index(getattr(self.options, name)) + 1) % len(values)]
                self.options = replace(self.options, **{name: after})
                self._choose(self.format)

    def action_options(self) -> None:
        steps = [
            Link("show", option.param.name, option.param.label, self._state(option))
            for option in self._exporter.options(self.format)
        ]
        if steps:
            self._flow().follow(Menu("Options", steps, "Choose one to change it."))

    def _flow(self) -> Flow:
        return Flow(host_of(self), self._exporter, self._go, self._report)

    def _go(self, link: Link) -> None:
        for option in self._exporter.options(self.format):
            if link.to == "show" and link.target == option.param.name:
                self.action_switch(link.target)
                self._news.show(f"{option.param.label}: {self._state(option)}")

    def action_copy(self) -> None:
        if not FORMATS[self.format].is_text:
            self._news.show(outcome_text(Refusal("A PDF can't be copied. Press enter to save it.")))
            return
        rendered = self._exporter.render(self.format, self.options)
        self._news.show(("Copying…", MUTED))
        self.run_worker(self._copy(rendered.content.decode()))

    async def _copy(self, text: str) -> None:
        title = FORMATS[self.format].title
        if await clipboard.copy(self.app, text):
            self._news.show(outcome_text(Done(None, f"Copied as {title}.")))
        else:
            self._news.show(f"{clipboard.what_was_tried()} If not, press enter to save a file.")

    def action_save(self) -> None:
        names = [option.param.name for option in self._exporter.options(self.format)]
        chosen = {name: getattr(self.options, name) for name in names}
        self._flow().follow(Offer("export", {"format": self.format, **chosen}))

    def _report(self, outcome: Outcome[Any]) -> None:
        self._news.show(outcome_text(outcome))


def _chopped(text: str, width: int) -> Iterator[TextLine]:
    for line in text.expandtabs(4).splitlines():
        yield from map(TextLine, chop_cells(line, width) or [""])
