"""The editor shell: heading, gauges, tabs and the live sheet around a game's panes."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from textual import events
from textual.app import ComposeResult, SystemCommand
from textual.binding import Binding
from textual.content import Content
from textual.timer import Timer

from tales_tui.app.audit import Audit
from tales_tui.app.sheet_session import SheetSession
from tales_tui.core.cells import Span
from tales_tui.core.errors import Unreadable
from tales_tui.core.offers import Link, Offer, Step
from tales_tui.tui import gauges
from tales_tui.tui.flow import Flow
from tales_tui.tui.frame import Frame
from tales_tui.tui.host import host_of
from tales_tui.tui.panes.choosing import pane_type
from tales_tui.tui.panes.pane import Pane
from tales_tui.tui.saving import SavingScreen
from tales_tui.tui.styles import ACCENT, MUTED, STRONG, Part, spread, styled
from tales_tui.tui.widgets.blank import Holder
from tales_tui.tui.widgets.keys import documented, key_name
from tales_tui.tui.widgets.pages import Pages
from tales_tui.tui.widgets.text import Buttons, Note

WIDE = 120


class Editor(SavingScreen[SheetSession]):
    BINDINGS = [
        *(Binding(str(n + 1), f"tab({n})", show=False) for n in range(9)),
        Binding("G", "guide", show=False, tooltip="How the game is played"),
        Binding("B", "history", show=False, tooltip="History of changes, and backups"),
        Binding("x", "export", "export", tooltip="Export, print or copy the sheet"),
        Binding(
            "exclamation_mark", "problems", show=False, key_display="!", tooltip="List problems"
        ),
    ]

    def __init__(self, session: SheetSession) -> None:
        super().__init__(session)
        self._tabs, self._tab, self._shown = session.tabs(), 0, session.owner
        self.pane = self._new_pane(0)
        self.pane.view_is_fresh = True  # nothing can change it before it is drawn
        self._panes = {0: self.pane}
        self.gauges, self.tabs, self._rule = Note(id="gauges"), Buttons(id="tabs"), Note(id="rule")
        self.live = Pages(id="live")
        self.live.can_focus = False
        self._faults_told = False
        self._approval: tuple[Part, ...] = ()
        self._approval_timer: Timer | None = None

    def _new_pane(self, number: int) -> Pane:
        tab, numbers = self._tabs[number], {t.id: str(n + 1) for n, t in enumerate(self._tabs)}
        pane = pane_type(self.session.game.id, tab)
        return pane(partial(self.session.view, tab), self.follow, numbers)

    def contents(self) -> ComposeResult:
        self.gauges.styles.height = gauges.height(self.session.gauges())
        yield from (self.gauges, self.tabs, self._rule)
        with Holder(id="body"):
            yield Holder(self.pane, id="panes")
            yield self.live

    def on_mount(self) -> None:
        self._show_tab()
        if not (self.session.is_minion or self.session.on_disk):
            self.call_after_refresh(self.save_new_file)
        # After the first frame and the live sheet, and before a hand can move.
        self.call_after_refresh(self.set_timer, 0.03, self.session.warm_up)
        self.call_after_refresh(self.offer_draft)
        if not self.session.is_minion:
            self.call_after_refresh(self._offer_rescued_edits)
        if not self.app.is_headless:
            self.set_interval(2, self.take_up_outside_changes)

    def take_up_outside_changes(self) -> None:
        """Such as the GM's award. Not under a dialog, which is about the sheet as it was."""
        if self.app.screen is self and not self.session.failure and self.session.changed_outside():
            before = self.session.owner
            with suppress(Unreadable):  # it may be half written, and a save would ask anyway
                self.session.catch_up()
            if self.session.owner != before and not self.session.gone:
                self.message = styled(
                    Span(
                        "Something else changed this sheet. This is how it is now.",
                        "caution",
                        "warning",
                    )
                )
            self.redraw()

    def _offer_rescued_edits(self) -> None:
        if menu := self.session.rescued():
            self.follow(menu)

    def on_screen_resume(self) -> None:
        # A minion's editor shares the file, and may have changed it.
        if self.session.owner is not self._shown:
            self.message = Content("")
            self.redraw()

    def on_resize(self, event: events.Resize) -> None:
        self._draw_tabs(event.size.width)
        self._place_live_sheet(event.size.width)

    def follow(self, step: Step) -> None:
        if isinstance(step, Offer) and step.action == "log":  # it has a dialog of its own
            self.action_history()
        else:
            super().follow(step)

    def go(self, link: Link) -> None:
        if link.to == "minion":
            host_of(self).open(Editor(self.session.minion(link.target)))
        elif link.to == "tab":
            self.call_later(self._open_tab, link)
        else:
            super().go(link)

    async def _open_tab(self, link: Link) -> None:
        await self.action_tab([tab.id for tab in self._tabs].index(link.target))
        for step in link.then:
            self.follow(step)

    def redraw(self) -> None:
        if self.session.gone:
            if self.app.screen is self:
                self.dismiss()
            return
        session, self._shown = self.session, self.session.owner
        self._draw_heading()
        if self._approval_timer:
            self._approval_timer.stop()
        # Once the keys rest, as it compares the whole sheet with the approved one.
        self._approval_timer = self.set_timer(0.2, self._take_approval)
        self.gauges.show(partial(gauges.draw, session.gauges()))
        super().redraw()
        # The key's own answer is painted first; a long sheet can follow a frame later.
        self.call_after_refresh(self._redraw_live_sheet)

    def _draw_heading(self) -> None:
        session = self.session
        owner = f"{session.owner.name} › " if session.is_minion else ""
        name = styled(
            (owner, MUTED), (session.character.name, STRONG), (f" · {session.kind()}", MUTED)
        )
        state = styled(*self._approval, session.verdict(), "  ", self.saved_state())
        self.heading.show(partial(spread, name, state))

    def _take_approval(self) -> None:
        """Nothing is said of a sheet that was never approved."""
        workspace, audit = host_of(self).workspace, Audit(self.session.path, self.session.owner, ())
        shown = () if workspace.status(audit) == "new" else (workspace.badge(audit), "  ")
        if shown != self._approval and not self.session.gone:
            self._approval = shown
            self._draw_heading()

    def _redraw_live_sheet(self) -> None:
        if not self.live.display or self.session.gone:
            return
        if host_of(self).typeahead.waiting.empty():
            from tales_tui.tui.sheet_lines import sheet_lines  # not needed for the first frame

            self.live.show(partial(sheet_lines, self.session.brief_sheet(), sums=False))
        else:
            self.set_timer(0.05, self._redraw_live_sheet)  # keys come first

    def _place_live_sheet(self, width: int) -> None:
        self.live.display = width >= WIDE and self._tabs[self._tab].kind not in ("sheet", "play")
        self.call_after_refresh(self._redraw_live_sheet)

    def standing(self) -> Part:
        return "" if self.session.gone else self.session.standing()

    async def action_tab(self, number: int) -> None:
        if number >= len(self._tabs) or number == self._tab:
            return
        self.set_focus(None)
        with self.app.batch_update():
            self.pane.display = False
            if number not in self._panes:
                # Built on first use, so that the first frame waits for one pane and not seven.
                pane = self._new_pane(number)
                await self.query_one("#panes").mount(pane)
                self._panes[number] = pane
            self._tab, self.pane, self.message = number, self._panes[number], Content("")
            self._show_tab()

    async def go_to(self, number: int, action: str = "") -> None:
        await self.action_tab(number)
        if action:
            await self.app.run_action(action, self.pane)

    def _tab_labels(self, gap: str, titles: bool) -> list[Content]:
        return [
            styled((f"{gap}{n + 1} ", ACCENT), (f"{tab.title} ", STRONG))
            if n == self._tab
            else styled((f"{gap}{n + 1} ", MUTED), f"{tab.title} " if titles else "")
            for n, tab in enumerate(self._tabs)
        ]

    def _draw_tabs(self, width: int) -> None:
        for form in ((" ", True), ("", True), (" ", False), ("", False)):
            labels = self._tab_labels(*form)
            if sum(label.cell_length for label in labels) <= width + 1:
                break
        self.tabs.offer([(label, partial(self.action_tab, n)) for n, label in enumerate(labels)])
        start = sum(label.cell_length for label in labels[: self._tab])
        mark = styled("─" * start, ("━" * labels[self._tab].cell_length, ACCENT))
        self._rule.show(lambda width: styled(mark, "─" * (width - mark.cell_length)))

    def _show_tab(self) -> None:
        self.pane.display = True
        self.pane.detail.shrink_back()
        self._draw_tabs(self.app.size.width)
        self._place_live_sheet(self.app.size.width)
        self.redraw()
        self.set_focus(self.pane.first_focus())
        if self._tabs[self._tab].kind == "catalogue" and not self._faults_told:
            self._faults_told = True  # a broken pack would otherwise just be missing from the list
            for fault in self.session.faults():
                self.announce(fault)

    def help(self) -> tuple[str, list[Binding]]:
        tabs = Binding(f"1-{len(self._tabs)}", "", tooltip="Go to a tab")
        keys = [*documented(type(self.pane)), tabs, *documented(type(self))]
        return self._tabs[self._tab].title, keys

    def key_commands(self) -> Iterator[SystemCommand]:
        for n, tab in sorted(enumerate(self._tabs), key=lambda each: each[0] != self._tab):
            yield SystemCommand(f"Go to {tab.title}", f"Key: {n + 1}", partial(self.go_to, n))
            for binding in documented(pane_type(self.session.game.id, tab)):
                where = f"Key: {key_name(binding)} on {tab.title}"
                yield SystemCommand(binding.tooltip, where, partial(self.go_to, n, binding.action))
        yield from super().key_commands()

    def guide(self) -> tuple[str, str] | None:
        game = self.session.game
        return (f"How {game.title} is played", game.guide()) if game.guide() else None

    def action_guide(self) -> None:
        if page := self.guide():
            self.go(Link("text", page))

    def action_problems(self) -> None:
        found = [f"- {p.severity.title()}: {p.message}" for p in self.session.problems()]
        found += [f"- Folder: {fault}" for fault in self.session.faults()]
        self.go(Link("text", ("Problems and advice", "\n".join(found) or "None at all.")))

    def action_history(self) -> None:
        from tales_tui.tui.dialogs.history import HistoryDialog

        try:
            host_of(self).open(HistoryDialog(self.session, self.follow))
        except Unreadable:  # spoiled while it was open, which is when a backup is wanted
            self.action_restore()

    def action_export(self) -> None:
        self.go(Link("export", self.session.exporter()))

    def action_back(self) -> None:
        if not self.session.is_minion:
            super().action_back()
        elif self.app.screen is self:
            self.dismiss()


def open_sheet(over: Frame, path: Path) -> None:
    host = host_of(over)
    try:
        session = host.workspace.open(path, mending=True)
    except Unreadable as error:
        return over.go(Link("text", ("This sheet can't be read", str(error))))
    if session.unreadable:
        return Flow(host, session, over.go, over.report).follow(session.backups())
    host.open(Editor(session))
    return over.show_message()
