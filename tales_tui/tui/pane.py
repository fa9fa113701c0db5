"""A tab of the editor, and what a game tells the editor about its tabs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from tales_tui.core.edits import C, Done, Outcome, Refusal
from tales_tui.core.errors import SaveFailed, Unreadable
from tales_tui.core.library import Library, Pack
from tales_tui.storage.library import open_pack
from tales_tui.tui.dialogs.menu import Menu, Option

if TYPE_CHECKING:
    from tales_tui.tui.dialogs.fields import Field
    from tales_tui.tui.editor import Editor

P = TypeVar("P", bound=Pack)


class Pane(Vertical, Generic[C]):
    """Holds no character state: it draws `self.character` and hands edits to the editor.

    A binding with a tooltip is listed in the help and the palette.
    """

    HELP: ClassVar[str]

    def __init__(self, editor: "Editor[C]") -> None:
        super().__init__()
        self.editor = editor

    @property
    def character(self) -> C:
        return self.editor.character

    @property
    def library(self) -> Library:
        return self.editor.folder.library

    @property
    def today(self) -> date:
        return self.editor.tales.today()

    def redraw(self) -> None:
        """Show the character as it now is."""

    def first_focus(self) -> Widget | None:
        """What has the focus when the tab is shown."""
        return next((widget for widget in self.query("*") if widget.focusable), None)

    def apply(self, outcome: Outcome[C]) -> bool:
        return self.editor.apply(outcome)

    def refuse(self, reason: str) -> None:
        self.editor.show_outcome(Refusal(reason))

    def ask(
        self,
        title: str,
        fields: Sequence["Field"],
        attempt: Callable[..., Outcome[C]],
        then: Callable[[], object] = lambda: None,
        **options: Any,
    ) -> None:
        """Open a form, apply its edit, and go on to `then`. The options are `Form`'s."""
        from tales_tui.tui.dialogs.form import Form

        def accept(done: Done[C]) -> None:
            self.apply(done)
            if not self.editor.file.failure:
                then()

        self.app.push_screen(Form(title, fields, attempt, accept, **options))

    def menu(self, title: str, options: Sequence[Option], intro: str = "") -> None:
        self.app.push_screen(Menu(title, options, intro))

    def keep_in_pack(self, what: str, blank: P, added: Callable[[P], P], name: str) -> None:
        """Ask which pack to keep something in, suggesting `name`, and save it there."""
        from tales_tui.tui.dialogs.fields import Text
        from tales_tui.tui.dialogs.form import Form

        folder = self.editor.folder

        def attempt(name: str) -> Outcome[str]:
            if not name.strip():
                return Refusal("Name the pack. It is made if it isn't there yet.")
            return Done(name, f"Keeps {what} for other characters in this folder")

        def save(done: Done[str]) -> None:
            try:
                document = open_pack(folder.path, done.value, blank)
                self.editor.announce(document.save(added(document.value)))
            except (Unreadable, SaveFailed, ValueError) as error:
                self.refuse(str(error))
                return
            folder.reread_library()
            unused = document.value not in folder.library.packs
            warning = "The campaign does not list this pack. Add it there to use it." * unused
            self.editor.show_outcome(Done(None, f"Kept {what} in {document.path}", warning))
            self.redraw()

        self.app.push_screen(Form("Keep in a pack", [Text("name", "Pack", name)], attempt, save))


@dataclass(frozen=True)
class Tab:
    title: str
    pane_name: str
    """'module:Class' under tales_tui.tui. Named and not imported, for a quick first frame."""

    @property
    def pane(self) -> type[Pane[Any]]:
        pane: type[Pane[Any]] = resolve_name(f"tales_tui.tui.{self.pane_name}")
        return pane


@dataclass(frozen=True)
class Layout(Generic[C]):
    tabs: Callable[[C], Sequence[Tab]]
    gauges: Callable[[C, int], Content]
    """The numbers that stay in view on every tab, for a width."""
    remark: Callable[[C], str] = lambda character: ""
    """What the status line adds about a legal sheet."""
    gauge_lines: int = 1
