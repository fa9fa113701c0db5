"""The roster: every sheet in the characters folder."""

from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from tales_tui.core.edits import Done, Refusal, errors
from tales_tui.core.errors import SaveFailed, Unreadable
from tales_tui.core.model import Character
from tales_tui.core.text import counted, fold, one_line, shortened
from tales_tui.games import game_of
from tales_tui.storage import trash
from tales_tui.storage.audit import Audit
from tales_tui.storage.backups import Backup, backups_of
from tales_tui.tui import roster_forms
from tales_tui.tui.dialogs.menu import Menu, Option
from tales_tui.tui.dialogs.reading import Reading
from tales_tui.tui.editor import Editor
from tales_tui.tui.frame import Frame
from tales_tui.tui.loading import load_sheets
from tales_tui.tui.open_file import OpenFile
from tales_tui.tui.styles import ACCENT, BAD, CAUTION, GOOD, MUTED, STRONG, lines, spread, styled
from tales_tui.tui.widgets.finder import Finder
from tales_tui.tui.widgets.rows import Column, ListRow
from tales_tui.tui.widgets.text import Note, entitle

_MARKS = {"legal": ("✓", GOOD), "has problems": ("✗", BAD), "unreadable": ("?", BAD)}
_FIRST_STEPS = {
    "new": "+ Build your first character (n)",
    "surprise": "+ Surprise me with a ready-made hero (s)",
    "import": "+ Paste in a sheet from a forum post (i)",
}


def _line(audit: Audit) -> ListRow:
    mark, style = _MARKS[audit.verdict]
    verdict = (f"{mark} {audit.verdict}", style)
    if audit.character is None:
        return ListRow(audit.path, (one_line(audit.path.name), "", "", "", verdict))
    game = game_of(audit.character)
    overview = game.overview(audit.character)
    cells = (audit.character.name, (game.title, MUTED), (overview.kind, MUTED), overview.balances)
    return ListRow(audit.path, (*cells, verdict))


class Roster(Frame):
    AUTO_FOCUS = "Rows"
    HELP = """
        Each character is one TOML file in the folder named at the top, and every edit is saved as
        you make it.

        A sheet that has problems still opens, so that you can mend it. For an unreadable one, the
        box below the list says which line or field to fix. A deleted sheet can be recovered.

        The campaign holds your group's house rules and homebrew packs, and new characters start
        from it. The table is for the GM: the party, the challenges, turns and awards.
    """
    BINDINGS = [
        Binding("enter", "choose", "open", tooltip="Open a sheet"),
        Binding("n,a", "new", "new", tooltip="Build a new character"),
        Binding("s", "surprise", "surprise", tooltip="Surprise me with a ready-made hero"),
        Binding("i", "import", "import", tooltip="Import a sheet from a forum post"),
        Binding("t", "table", "table", tooltip="Open the GM's table"),
        Binding("h", "campaign", "campaign", tooltip="Edit the campaign's house rules and packs"),
        Binding("x", "export", "export", tooltip="Export, print or copy a sheet"),
        Binding("c", "duplicate", "duplicate", tooltip="Duplicate a sheet"),
        Binding("d,delete", "delete", "delete", tooltip="Delete a sheet"),
        Binding("r,u", "recover", "recover", tooltip="Recover a deleted sheet"),
        Binding("slash", "search", show=False, tooltip="Find a sheet by name"),
    ]

    def __init__(self, new: str = "") -> None:
        super().__init__()
        self._new = new
        self._sheets: dict[Path, tuple[Audit, ListRow]] = {}
        self._total: int | None = None
        self._wanted: Path | None = None
        self.finder = Finder(
            Column(),
            Column(width=14, needs=60),
            Column(width=22, needs=110),
            Column(width=24),
            Column(width=14),
            placeholder="/ to find a sheet",
        )
        self.detail = Note(classes="detail")

    def contents(self) -> ComposeResult:
        yield from (self.finder, self.detail)

    def on_mount(self) -> None:
        where = styled((one_line(str(self.folder.path)), MUTED))
        title = styled(("Tales", STRONG), " · your characters")
        self.heading.show(
            lambda width: spread(title, where.truncate(width // 2, ellipsis=True), width)
        )
        if self._new:
            self.call_after_refresh(roster_forms.ask_new, self, self._new)

    def on_screen_resume(self) -> None:
        self.reload()

    def reload(self) -> None:
        self.in_background(self._load)

    async def _load(self) -> None:
        if fault := await load_sheets(self.folder, self._take):
            self.show_outcome(Refusal(fault))
        self.show_message(self.message)

    def standing(self) -> Content:
        faults = self.folder.library.faults if self._total is not None else ()
        more = f" (and {len(faults) - 1} more: see tales check)" * (len(faults) > 1)
        return styled((f"! {faults[0]}{more}" if faults else "", CAUTION))

    def _take(self, audits: list[Audit], total: int) -> None:
        # While a reload runs, the sheets that it has not reached stay as they were.
        old, self._total = self._sheets, total
        self._sheets = {} if len(audits) == total else dict(old)
        for audit in audits:
            known = old.get(audit.path)
            same = known and audit.character and known[0].character is audit.character
            self._sheets[audit.path] = known if known and same else (audit, _line(audit))
        loading = f"Reading {len(audits)} of {total}…"
        entitle(self.finder, loading if len(audits) < total else counted(total, "sheet"))
        self.on_finder_searched()
        if self._wanted and self.finder.rows.select(self._wanted):
            self._wanted = None

    def on_finder_searched(self) -> None:
        query = fold(self.finder.text)
        found = [
            line
            for path, (audit, line) in self._sheets.items()
            if not query or query in fold(f"{path.stem} {getattr(audit.character, 'name', '')}")
        ]
        if not self._sheets:
            found = [ListRow(action, (label,), ACCENT) for action, label in _FIRST_STEPS.items()]
        self.finder.rows.show(found)
        self.on_rows_moved()

    @property
    def _audit(self) -> Audit | None:
        known = self._sheets.get(self.finder.rows.selected)
        return known[0] if known else None

    def on_rows_moved(self) -> None:
        if (audit := self._audit) is None:
            welcome = "No rulebook is needed: every price shows before you pay, and u undoes."
            self.detail.show("No sheet has that name." if self._sheets else welcome, "Welcome")
            return
        broken = [(f"✗ {problem.message}", BAD) for problem in errors(audit.problems)[:2]]
        about = []
        if character := audit.character:
            overview = game_of(character).overview(character)
            about = [
                overview.stats,
                " · ".join(filter(None, (character.player, character.concept))),
            ]
        self.detail.show(lines(*broken, *about), one_line(audit.path.name))

    def _selected_character(self) -> Character | None:
        audit = self._audit
        if audit is None or audit.character is None:
            self.show_outcome(Refusal("Select a sheet that can be read first."))
        return audit.character if audit else None

    async def action_choose(self) -> None:
        selected = self.finder.rows.selected
        self.set_focus(self.finder.rows)
        if isinstance(selected, str):
            await self.app.run_action(selected, self)
        elif selected:
            self.open(selected)

    def open(self, path: Path) -> None:
        try:
            self.app.push_screen(Editor(OpenFile(self.folder.open_sheet(path))))
            self.show_message()
        except Unreadable as error:
            kept = backups_of(path)
            hint = f"\n\nEarlier versions are in {kept[0].path.parent}" if kept else ""
            self.app.push_screen(Reading("This sheet can't be read", f"{error}{hint}"))

    def begin(self, made: Done[Character]) -> None:
        """Open the editor on a new character, which saves it."""
        document = self.folder.new_sheet(made.value)
        self._wanted = document.path
        self.show_message()
        self.announce(made.warning)
        self.app.push_screen(Editor(OpenFile(document)))

    def action_new(self) -> None:
        roster_forms.ask_new(self)

    def action_surprise(self) -> None:
        roster_forms.ask_surprise(self)

    def action_import(self) -> None:
        from tales_tui.tui.dialogs.paste import Paste

        self.app.push_screen(Paste(self.folder.library, self.tales.today(), self.begin))

    def action_campaign(self) -> None:
        from tales_tui.tui.tavern.campaign import ask_campaign

        ask_campaign(self)

    def action_table(self) -> None:
        from tales_tui.tui.table import TableScreen

        try:
            self.app.push_screen(TableScreen(self.folder))
        except Unreadable as error:
            self.show_outcome(Refusal(str(error)))

    def action_export(self) -> None:
        from tales_tui.tui.dialogs.export import Export

        if character := self._selected_character():
            self.app.push_screen(Export([character], self.finder.rows.selected))

    def action_search(self) -> None:
        self.finder.search()

    def action_duplicate(self) -> None:
        if character := self._selected_character():
            copy = character.but(name=f"{shortened(character.name, 110)} (copy)")
            document = self.folder.new_sheet(copy)
            try:
                document.save(copy)
            except SaveFailed as error:
                self.show_outcome(Refusal(str(error)))
                return
            self._changed(f"Duplicated as {document.path.name}", document.path)

    def action_delete(self) -> None:
        def delete(path: Path) -> None:
            try:
                trash.delete(path)
            except (SaveFailed, Unreadable) as error:
                self.show_outcome(Refusal(str(error)))
                return
            self._changed(f"Deleted {path.name}. Press r to recover it.")

        if audit := self._audit:
            options = [
                Option("Keep it", lambda: None),
                Option("Delete it", partial(delete, audit.path), "it can be recovered"),
            ]
            self.app.push_screen(Menu(f"Delete {one_line(audit.path.name)}?", options))

    def action_recover(self) -> None:
        def recover(backup: Backup) -> None:
            try:
                path = trash.recover(self.folder.path, backup)
            except SaveFailed as error:
                self.show_outcome(Refusal(str(error)))
                return
            self._changed(f"Recovered {path.name}", path)

        options = [
            Option(one_line(b.path.parent.name), partial(recover, b), f"{b.taken:%Y-%m-%d %H:%M}")
            for b in trash.deleted(self.folder.path)
        ]
        if options:
            self.app.push_screen(Menu("Recover a deleted sheet", options))
        else:
            self.show_outcome(Refusal("No sheet has been deleted from this folder."))

    def _changed(self, news: str, select: Path | None = None) -> None:
        self._wanted = select
        self.show_outcome(Done(None, news))
        self.reload()
