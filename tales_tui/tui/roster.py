"""The roster: every sheet in the characters folder."""

from functools import partial
from pathlib import Path
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding

from tales_tui.app.audit import Audit
from tales_tui.app.roster import RosterList
from tales_tui.app.workspace import Workspace
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.errors import Unreadable
from tales_tui.core.offers import Link, Offer, Step
from tales_tui.core.text import one_line
from tales_tui.tui.editor import Editor, open_sheet
from tales_tui.tui.frame import Frame
from tales_tui.tui.host import host_of
from tales_tui.tui.loading import load_sheets
from tales_tui.tui.panes.pane import key
from tales_tui.tui.panes.searching import SearchPane
from tales_tui.tui.styles import MUTED, STRONG, spread, styled
from tales_tui.tui.widgets.rows import Column


class RosterPane(SearchPane):
    BINDINGS = [
        key("n,a", "add", "new", "Build a new character"),
        key("s", "surprise", "surprise", "Surprise me with a ready-made hero"),
        key("i", "import", "import", "Import a sheet from a forum post or a PDF"),
        key("t", "table", "table", "Open the GM's table"),
        key("R", "review", "review", "Review and approve sheets and posts"),
        key("h", "campaign", "campaign", "The campaign: its rules, DCs, packs and posts"),
        key("p", "packs", "", "Make and edit homebrew packs"),
        key("o", "folders", "", "Switch to another campaign's folder"),
        key("r,u", "recover", "recover", "Recover a deleted sheet"),
        key("enter", "choose", "open", "Open a sheet"),
        key("N,e", "rename", "rename", "Rename a character"),
        key("D,c", "duplicate", "duplicate", "Duplicate a sheet"),
        key("v", "versus", "compare", "Set two characters side by side"),
        key("x", "export", "export", "Export, print or copy a sheet"),
        key("d,delete", "remove", "delete", "Delete a sheet"),
        Binding("slash", "search", show=False, tooltip="Find a sheet by name"),
    ]
    PLACEHOLDER = "/ to find a sheet"
    COLUMNS = [[Column(), Column(14, needs=60), Column(22, needs=110), Column(24), Column(14)]]
    WITH_STATUS = (
        Column(),
        Column(14, needs=100),
        Column(22, needs=120),
        *COLUMNS[0][3:],
        Column(9),
    )

    def describe(self) -> None:
        """In a GM's folder, each row ends with its status."""
        rows = self.view.lists[0].rows
        longer = isinstance(rows, list) and any(len(row.cells) > 5 for row in rows[:1])
        self.lists[0].columns = self.WITH_STATUS if longer else tuple(self.COLUMNS[0])
        super().describe()

    def compose(self) -> ComposeResult:
        yield from (self.finder, self.detail)


class Roster(Frame):
    def __init__(self, workspace: Workspace, new: str = "") -> None:
        """With the name of a game in `new`, it starts by asking for a character."""
        super().__init__(workspace)
        self._workspace, self._new, self._sheets = workspace, new, RosterList(workspace)
        self.pane = RosterPane(self._sheets.view, self.follow)

    def on_mount(self) -> None:
        where = styled((one_line(str(self._workspace.path)), MUTED))
        title = styled(("Tales", STRONG), " · your characters")
        self.heading.show(
            lambda width: spread(title, where.truncate(width // 2, ellipsis=True), width)
        )
        self.set_focus(self.pane.first_focus())
        if self._new:
            self.call_after_refresh(self.follow, Offer("new", {"game": self._new}))
        else:
            self.call_after_refresh(self.offer_draft)
        self.call_after_refresh(self.set_timer, 0.2, self._note_visit)

    def _note_visit(self) -> None:
        from tales_tui.app.folders import note_visit

        note_visit(self._workspace.path)

    def follow(self, step: Step) -> None:
        if isinstance(step, Offer) and step.action == "import":  # it has a dialog of its own
            step = Link("paste", step.typed.get("post", ""))
        super().follow(step)

    def on_screen_resume(self) -> None:
        self.in_background(partial(load_sheets, self, self._take))

    def _take(self, audits: list[Audit], total: int) -> None:
        self._sheets.take(audits, total)
        self.redraw()

    def report(self, outcome: Outcome[Any]) -> None:
        if isinstance(outcome, Done) and getattr(outcome.then, "to", "") in ("sheet", "folder"):
            self.show_message()  # another screen is about to cover it
            self.announce(outcome.warning)
        else:
            super().report(outcome)
            self.on_screen_resume()

    def go(self, link: Link) -> None:
        if link.to == "sheet" and isinstance(link.target, Path):
            self.pane.go(Link("list", 0))
            open_sheet(self, link.target)
        elif link.to == "sheet":
            session = self._workspace.start(link.target)
            self.pane.go(Link("row", session.path))
            host_of(self).open(Editor(session))
        elif link.to == "file":
            self.pane.go(Link("row", link.target))
        elif link.to == "paste":
            from tales_tui.tui.dialogs.paste import Paste

            host_of(self).open(
                Paste(
                    self._workspace,
                    partial(self.flow.finish, Offer("import")),
                    str(link.target or ""),
                )
            )
        elif link.to == "review":
            from tales_tui.tui.review import ReviewScreen

            host_of(self).open(ReviewScreen(self._workspace, link.target))
        elif link.to == "packs":
            from tales_tui.tui.packs import Packs, PacksScreen

            host_of(self).open(PacksScreen(Packs(self._workspace.around)))
        elif link.to == "folder":
            host = host_of(self)
            host.workspace = Workspace(link.target, *self._workspace.around[1:], host.announce)
            host.switch_screen(Roster(host.workspace))
        elif link.to == "table":
            self._open_table()
        else:
            super().go(link)

    def _open_table(self) -> None:
        from tales_tui.tui.table import TableScreen

        try:
            host_of(self).open(TableScreen(self._workspace.table()))
        except Unreadable as error:
            self.report(Refusal(str(error)))
