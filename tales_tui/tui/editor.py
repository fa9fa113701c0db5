"""The editor shell: heading, gauges, tabs and the live sheet around a game's panes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from typing import Any, Generic

from textual import events
from textual.app import ComposeResult, SystemCommand
from textual.binding import Binding
from textual.containers import Container, Horizontal
from textual.content import Content

from tales_tui.core.edits import C, Done, Outcome, errors
from tales_tui.core.model import Character
from tales_tui.core.text import counted
from tales_tui.formats import text
from tales_tui.games import game_of
from tales_tui.tui.frame import paragraphs
from tales_tui.tui.open_file import OpenFile
from tales_tui.tui.pane import Layout, Pane
from tales_tui.tui.saving import SavingScreen
from tales_tui.tui.styles import ACCENT, BAD, GOOD, MUTED, STRONG, spread, styled
from tales_tui.tui.widgets.keys import documented, key_name
from tales_tui.tui.widgets.pages import Pages
from tales_tui.tui.widgets.text import Buttons, Note

WIDE = 120
_LAYOUTS = {
    "tavern-tales": "tales_tui.tui.tavern.layout",
    "tales-and-tails": "tales_tui.tui.tails.layout",
}


@dataclass(frozen=True)
class Lens(Generic[C]):
    """Lets the editor work on a character that lives inside the file's own, such as a minion."""

    view: Callable[[Any], C | None]
    """None once undo has taken that character away."""
    put_back: Callable[[Any, C], Any]


class Editor(SavingScreen[Character], Generic[C]):
    AUTO_FOCUS = ""
    BINDINGS = [
        *(Binding(str(n + 1), f"tab({n})", show=False) for n in range(9)),
        Binding("x", "export", "export", tooltip="Export, print or copy the sheet"),
        Binding(
            "exclamation_mark", "problems", show=False, key_display="!", tooltip="List problems"
        ),
    ]

    def __init__(self, file: OpenFile[Character], lens: Lens[C] | None = None) -> None:
        super().__init__(file)
        self._nested = lens is not None
        self._lens: Lens[C] = lens or Lens(lambda whole: whole, lambda whole, part: part)
        character = self._lens.view(file.value)
        assert character is not None
        self.character: C = character
        self.game = game_of(character)
        self._game_layout: Layout[C] = import_module(_LAYOUTS[character.game]).LAYOUT
        self._tabs = self._game_layout.tabs(character)
        self._panes: dict[int, Pane[C]] = {0: self._tabs[0].pane(self)}
        self._tab = 0
        self.gauges, self.tabs, self._rule = Note(id="gauges"), Buttons(id="tabs"), Note(id="rule")
        self.live = Pages(id="live")
        self.live.can_focus = False

    @property
    def pane(self) -> Pane[C]:
        return self._panes[self._tab]

    def contents(self) -> ComposeResult:
        self.gauges.styles.height = self._game_layout.gauge_lines
        yield from (self.gauges, self.tabs, self._rule)
        with Horizontal(id="body"):
            yield Container(self.pane, id="panes")
            yield self.live

    def on_mount(self) -> None:
        self._show_tab()
        if not (self._nested or self.file.document.on_disk):
            self.call_after_refresh(self.save)
        else:
            self.set_timer(0.25, self.file.document.warm_up)

    def on_screen_resume(self) -> None:
        # A minion's editor shares the file, and may have changed it.
        if self._lens.view(self.file.value) is not self.character:
            self.show_message()
            self.redraw()

    def on_resize(self, event: events.Resize) -> None:
        self._place_live_sheet(event.size.width)

    def apply(self, outcome: Outcome[C]) -> bool:
        if isinstance(outcome, Done):
            whole = self._lens.put_back(self.file.value, outcome.value)
            return self.commit(replace(outcome, value=whole))
        return self.commit(outcome)

    def redraw(self) -> None:
        character = self._lens.view(self.file.value)
        if character is None:
            if self.app.screen is self:
                self.dismiss()
            return
        self.character = character
        self.heading.show(self._heading)
        self.gauges.show(partial(self._game_layout.gauges, character))
        self.show_message(self.message)
        self.pane.redraw()
        self.refresh_bindings()
        # The key's own answer is painted first; a long sheet can follow a frame later.
        self.call_after_refresh(self._redraw_live_sheet)

    def _redraw_live_sheet(self) -> None:
        if self.live.display and not self.tales.typeahead.waiting.empty():
            self.set_timer(0.05, self._redraw_live_sheet)  # keys come first
        elif self.live.display:
            sheet = self.game.sheet(self.character, brief=True)
            self.live.show(partial(text.lines, sheet))

    def _place_live_sheet(self, width: int) -> None:
        self.live.display = width >= WIDE and self._tabs[self._tab].title != "Sheet"
        self.call_after_refresh(self._redraw_live_sheet)

    def _heading(self, width: int) -> Content:
        owner = f"{self.file.value.name} › " if self._nested else ""
        kind = self.game.overview(self.character).kind
        broken = len(errors(self.game.problems(self.character)))
        verdict = (f"✗ {counted(broken, 'problem')}", BAD) if broken else ("✓ legal", GOOD)
        left = styled((owner, MUTED), (self.character.name, STRONG), (f" · {kind}", MUTED))
        return spread(left, styled(verdict, "  ", self.saved_state()), width)

    def standing(self) -> Content:
        problems = self.game.problems(self.character)
        if broken := errors(problems):
            more = f" (! lists all {len(broken)})" if len(broken) > 1 else ""
            return styled((f"✗ {broken[0].message}{more}", BAD))
        said = ["Legal.", self._game_layout.remark(self.character)]
        said += [problem.message for problem in problems[:1]]
        return styled((" ".join(filter(None, said)), MUTED))

    async def action_tab(self, number: int) -> None:
        if number >= len(self._tabs) or number == self._tab:
            return
        self.set_focus(None)
        with self.app.batch_update():
            self.pane.display = False
            if number not in self._panes:
                # Built on first use, so that the first frame waits for one pane and not seven.
                pane = self._tabs[number].pane(self)
                await self.query_one("#panes").mount(pane)
                self._panes[number] = pane
            self._tab, self.message = number, Content("")
            self._show_tab()

    async def go_to(self, number: int, action: str = "") -> None:
        await self.action_tab(number)
        if action:
            await self.app.run_action(action, self.pane)

    def _show_tab(self) -> None:
        self.pane.display = True
        labels = [
            styled(
                (f" {n + 1} ", ACCENT if n == self._tab else MUTED),
                (f"{tab.title} ", STRONG if n == self._tab else ""),
            )
            for n, tab in enumerate(self._tabs)
        ]
        self.tabs.offer([(label, partial(self.action_tab, n)) for n, label in enumerate(labels)])
        start = sum(label.cell_length for label in labels[: self._tab])
        mark = styled("─" * start, ("━" * labels[self._tab].cell_length, ACCENT))
        self._rule.show(lambda width: styled(mark, "─" * (width - mark.cell_length)))
        self._place_live_sheet(self.app.size.width)
        self.redraw()
        self.set_focus(self.pane.first_focus())

    def help(self) -> tuple[str, str, list[Binding]]:
        tabs = Binding(f"1-{len(self._tabs)}", "", tooltip="Go to a tab")
        keys = [*documented(type(self.pane)), tabs, *documented(type(self))]
        return self._tabs[self._tab].title, paragraphs(self.pane.HELP), keys

    def commands(self) -> Iterator[SystemCommand]:
        for n, tab in sorted(enumerate(self._tabs), key=lambda each: each[0] != self._tab):
            yield SystemCommand(f"Go to {tab.title}", f"Key: {n + 1}", partial(self.go_to, n))
            for binding in documented(tab.pane):
                where = f"Key: {key_name(binding)} on {tab.title}"
                yield SystemCommand(binding.tooltip, where, partial(self.go_to, n, binding.action))
        yield from super().commands()

    def action_problems(self) -> None:
        from tales_tui.tui.dialogs.reading import Reading

        library = self.folder.library
        whole = self.file.value
        remarks = () if self._nested else game_of(whole).remarks(whole, library)
        found = [*self.game.problems(self.character), *remarks]
        said = [f"- {p.severity.title()}: {p.message}" for p in found]
        said += [f"- Folder: {fault}" for fault in library.faults]
        self.app.push_screen(Reading("Problems and advice", "\n".join(said) or "None at all."))

    def action_export(self) -> None:
        from tales_tui.tui.dialogs.export import Export

        self.app.push_screen(Export([self.file.value], self.file.document.path))

    def action_back(self) -> None:
        if self._nested:
            self.dismiss()
        else:
            super().action_back()
