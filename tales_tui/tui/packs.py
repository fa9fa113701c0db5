"""The list of a folder's packs, and the screen that edits one."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from tales_tui.app.packs.listing import Packs
from tales_tui.app.packs.session import PackSession
from tales_tui.app.packs.view import PackView
from tales_tui.core.cells import Span
from tales_tui.core.edits import Refusal
from tales_tui.core.errors import Unreadable
from tales_tui.core.offers import Link
from tales_tui.core.views import Query
from tales_tui.tui.frame import Frame
from tales_tui.tui.host import host_of
from tales_tui.tui.panes.lists import OneList
from tales_tui.tui.panes.pane import key
from tales_tui.tui.panes.searching import SearchPane
from tales_tui.tui.saving import SavingScreen
from tales_tui.tui.styles import MUTED, STRONG, spread, styled
from tales_tui.tui.widgets.rows import Column

__all__ = ["Packs", "PacksScreen"]

_CHANGED = Span("Something else changed this pack. This is how it is now.", "caution", "warning")


class PacksPane(OneList):
    BINDINGS = [
        key("n,a", "add", "new", "Make a pack"),
        key("enter", "choose", "open", "Open a pack"),
        key("space", "use", "use or not", "Use a pack in the campaign, or stop"),
        key("N,e", "rename", "rename", "Rename a pack"),
        key("d,delete", "remove", "delete", "Delete a pack"),
        key("r,u", "recover", "recover", "Recover a deleted pack"),
    ]
    COLUMNS = [[Column(), Column(15, needs=60), Column(11), Column(12), Column(13)]]


class PacksScreen(Frame):
    def __init__(self, packs: Packs) -> None:
        super().__init__(packs)
        self._packs = packs
        self.pane = PacksPane(lambda query: packs.view(), self.follow)

    def on_mount(self) -> None:
        self.heading.show(styled(("Packs", STRONG), " · your group's own traits and cards"))
        self.set_focus(self.pane.first_focus())
        self.call_after_refresh(self.offer_draft)

    def on_screen_resume(self) -> None:
        self.redraw()

    def go(self, link: Link) -> None:
        if link.to == "pack":
            self._open(link.target)
        else:
            super().go(link)

    def _open(self, path: Path) -> None:
        self.pane.go(Link("row", path))
        try:
            host_of(self).open(PackScreen(self._packs.open(path)))
        except Unreadable as error:
            self.report(Refusal(str(error)))


class OpenPackPane(SearchPane):
    BINDINGS = [
        key("a,n", "add", "add", "Add a trait or a card to the pack"),
        key("plus,equals_sign", "extend", "part", "Add an effect, tracker, choice or ability", "+"),
        key("enter", "choose", "", "Go to an entry's parts, or change a part"),
        key("e", "edit", "edit", "Edit what is selected"),
        key("d,delete", "remove", "remove", "Remove what is selected"),
        key("s", "update", "update sheets", "Update the sheets that hold an older copy"),
        key("i", "describe", "", "Say what the pack is for"),
        Binding("slash", "search", show=False, tooltip="Find an entry"),
    ]
    PLACEHOLDER = "/ to find"
    FILTERED = 0
    COLUMNS = [[Column(), Column(5, right=True)], [Column(17), Column()]]

    def compose(self) -> ComposeResult:
        yield Horizontal(self.finder, self.lists[1], classes="split")
        yield self.detail

    def refilter(self, changes: Query) -> None:
        """Another entry is selected. The search is of the entries, so it stays."""
        self.filters.update(changes)
        self.redraw()
        self.lists[1].show(self.view.lists[1].rows, top=True)


class PackScreen(SavingScreen[PackSession]):
    def __init__(self, session: PackSession) -> None:
        super().__init__(session)
        self.pane = OpenPackPane(lambda query: PackView(session, query).view(), self.follow)

    def on_mount(self) -> None:
        self.set_focus(self.pane.first_focus())
        self.call_after_refresh(self._begin)
        if not self.app.is_headless:
            self.set_interval(2, self.take_up_outside_changes)

    def take_up_outside_changes(self) -> None:
        if self.app.screen is self and not self.session.failure and self.session.changed_outside():
            with suppress(Unreadable):  # it may be half written, and a save would ask anyway
                self.session.catch_up()
                self.message = styled(_CHANGED)
                self.redraw()

    def _begin(self) -> None:
        self.redraw()
        if menu := self.session.rescued():
            self.follow(menu)
        else:
            self.offer_draft()

    def redraw(self) -> None:
        super().redraw()
        about = f" · a pack for {self.session.game.title}"
        title = styled((self.session.name, STRONG), (about, MUTED))
        self.heading.show(partial(spread, title, self.saved_state()))
