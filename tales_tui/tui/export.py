"""Exporting: a preview, saving to a file, and the clipboard."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding

from tales_tui.app.exporting import Exporter
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.offers import Link, Menu, Offer
from tales_tui.core.text import counted, shortened
from tales_tui.formats.escapes import GUARD, discord_length
from tales_tui.formats.export import PAGE_WORDS, UNWRAPPED, ExportFailed, Rendered
from tales_tui.formats.options import OPTIONS, ExportOptions, Option
from tales_tui.formats.text import WIDTH, TextLine, wrap
from tales_tui.tui import clipboard
from tales_tui.tui.dialogs.dialog import Dialog
from tales_tui.tui.dialogs.reading import flowed
from tales_tui.tui.flow import Flow
from tales_tui.tui.host import host_of
from tales_tui.tui.styles import ACCENT, CAUTION, MUTED, STRONG, outcome_text, styled
from tales_tui.tui.widgets.pages import Pages
from tales_tui.tui.widgets.text import Buttons, Note, Pressable, entitle

# What a browser or a printer draws is previewed by its words.
_PREVIEWED_AS_TEXT = ("html", "pdf")
_MOST_PAGED = 20
"""Of more sheets than this, a PDF is too slow to make only to count its pages."""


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
        Binding("c", "copy", "copy", tooltip="Copy it, or the message that shows"),
        Binding("n", "turn(1)", "next message", tooltip="Show the next message"),
        Binding("N", "turn(-1)", show=False, tooltip="Show the message before"),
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
        self._known = exporter.formats()
        self.format, self.options = next(iter(self._known)), ExportOptions()
        self._parts: Sequence[str] = ()
        """What is copied, one at a time. Nothing while it is being made, or if that failed."""
        self._part = 0
        self._formats, self._switches, self._news = Buttons(), Buttons(), Note(id="news")
        self.preview = Pages(classes="boxed")

    def contents(self) -> ComposeResult:
        yield from (self._formats, self._switches, self.preview, self._news)

    def on_mount(self) -> None:
        self._choose(self.format)

    def on_resize(self) -> None:
        self.call_after_refresh(self._offer_formats)

    def _offer_formats(self) -> None:
        """As many as fit around the chosen one."""
        names, room = [*self._known], self._formats.size.width or 200
        titles = [shortened(each.title, 24) for each in self._known.values()]
        chosen, start, end = names.index(self.format), 0, len(names)
        while end - start > 1 and room < (start > 0) + (end < len(names)) + sum(
            cell_len(title) + 2 for title in titles[start:end]
        ):
            start, end = (start, end - 1) if end - 1 > chosen else (start + 1, end)

        def button(label: str, n: int) -> Pressable:
            look = STRONG if n == chosen else MUTED
            return styled((label, look)), partial(self._choose, names[n])

        row = [button(f"[{t}]" if n == chosen else f" {t} ", n) for n, t in enumerate(titles)]
        before = [button("‹", start - 1)] if start else []
        after = [button("›", end)] if end < len(names) else []
        self._formats.offer([*before, *row[start:end], *after])

    def _choose(self, name: str) -> None:
        self.format, self._parts, self._part = name, (), 0
        self._offer_formats()
        self._offer_switches()
        self._news.show((self._known[name].about, MUTED))
        if self._known[name].slow:
            self._show_instead("Filling it in…")
            self.run_worker(self._preview_later(name, self.options), group="preview")
        else:
            self._preview(self._rendered(name, self.options))
        if name == "pdf" and len(self._exporter.subjects) <= _MOST_PAGED:
            # Not yet a coroutine, or Python would warn when the next one cancels it unstarted.
            count = partial(self._count_pages, self.options)
            self.run_worker(count, group="pages", exclusive=True)  # type: ignore[arg-type]

    async def _count_pages(self, options: ExportOptions) -> None:
        try:
            pages, warnings = await asyncio.to_thread(self._exporter.paged, options)
        except ExportFailed as error:
            pages, warnings = 0, (str(error),)
        if (self.format, self.options) != ("pdf", options):
            return
        if pages:
            self._entitle(counted(pages, "page"))
        if warnings:
            self._news.show((" ".join(warnings), CAUTION))

    def _rendered(self, name: str, options: ExportOptions) -> Rendered | ExportFailed:
        try:
            return self._exporter.render(name if self._known[name].is_text else PAGE_WORDS, options)
        except ExportFailed as error:
            return error

    async def _preview_later(self, name: str, options: ExportOptions) -> None:
        rendered = await asyncio.to_thread(self._rendered, name, options)
        if (name, options) == (self.format, self.options):
            self._preview(rendered)

    def _show_instead(self, words: str) -> None:
        entitle(self.preview, "Preview")
        self.preview.show(partial(flowed, words))
        self.refresh_bindings()

    def _preview(self, rendered: Rendered | ExportFailed) -> None:
        if isinstance(rendered, ExportFailed):
            self._show_instead(str(rendered))
            self._news.show(outcome_text(Refusal("Mend the template, then come back to it.")))
            return
        self._parts = rendered.messages or [rendered.content.decode()]
        if rendered.warnings:
            self._news.show((" ".join(rendered.warnings), CAUTION))
        self._show_part()
        self.refresh_bindings()

    def _entitle(self, *more: str) -> None:
        shown, title = self._parts[self._part], "Preview"
        length = (
            discord_length(shown) if self._known[self.format].suffix == ".discord" else len(shown)
        )
        if self.format in _PREVIEWED_AS_TEXT:
            title = f"What the {self._known[self.format].title} will say"
        elif self._parts[1:]:
            title = f"Message {self._part + 1} of {len(self._parts)}"
        size = f"{length:,} character{'s' * (length != 1)}"
        entitle(self.preview, " · ".join((title, size, *more)))

    def _show_part(self) -> None:
        shown = self._parts[self._part]
        if self.format == "html":
            shown = self._exporter.render(PAGE_WORDS, self.options).content.decode()
        self._entitle()
        narrow = shown
        if self.format in UNWRAPPED:
            narrow = self._exporter.render(UNWRAPPED[self.format], self.options).content.decode()
        self.preview.show(lambda width: _fitted(narrow if width < WIDTH else shown, width))
        if self._parts[1:]:
            self.preview.scroll_home(animate=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "turn" or len(self._parts) > 1

    def action_turn(self, step: int) -> None:
        self._part = (self._part + step) % len(self._parts)
        self._show_part()

    def action_step(self, step: int) -> None:
        names = [*self._known]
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
        chosen = self._known[self.format]
        if not chosen.is_text:
            self._news.show(outcome_text(Refusal("A PDF can't be copied. Press enter to save it.")))
        elif not self._parts:
            self._news.show(outcome_text(Refusal("There is nothing to copy yet.")))
        else:
            text, what, then = self._parts[self._part], f"as {chosen.title}", ""
            if self._parts[1:]:
                what = f"message {self._part + 1} of {len(self._parts)}"
            if self._parts[self._part + 1 :]:
                then = " Paste it, then press c for the next."
                self.action_turn(1)
            self._news.show(("Copying…", MUTED))
            self.run_worker(self._copy(text, what, then))

    async def _copy(self, text: str, what: str, then: str) -> None:
        if await clipboard.copy(self.app, text):
            self._news.show(outcome_text(Done(None, f"Copied {what}.{then}")))
        else:
            which = f"{what.capitalize()}: " if what.startswith("message") else ""
            tried = f"{which}{clipboard.what_was_tried()} If not, press enter to save a file."
            self._news.show(tried)

    def action_save(self) -> None:
        names = [option.param.name for option in self._exporter.options(self.format)]
        chosen = {name: getattr(self.options, name) for name in names}
        self._flow().follow(Offer("export", {"format": self.format, **chosen}))

    def _report(self, outcome: Outcome[Any]) -> None:
        self._news.show(outcome_text(outcome))


def _fitted(text: str, width: int) -> Iterator[TextLine]:
    for line in text.replace(GUARD, "").expandtabs(4).splitlines():
        indent = line[: len(line) - len(line.lstrip())][:8]
        fitted = [line] if cell_len(line) <= width else wrap(line, width, indent, indent)
        yield from map(TextLine, fitted)
