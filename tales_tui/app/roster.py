"""What the roster shows: every sheet in the folder, and what can be done with each."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from tales_tui.app.audit import Audit, copy_warning, readiness, titled
from tales_tui.app.comparing import comparison, differences
from tales_tui.app.workspace import Workspace
from tales_tui.core.cells import Button, Cell, Hint, Span, muted
from tales_tui.core.edits import errors
from tales_tui.core.errors import Unreadable
from tales_tui.core.model import Character
from tales_tui.core.offers import Link, Menu, Offer, Offers, Step, cancel, refused
from tales_tui.core.refs import Ref, refs
from tales_tui.core.text import counted, fold, one_line
from tales_tui.core.typed import Mistyped
from tales_tui.core.views import Detail, ListRow, Query, RowList, View
from tales_tui.games import game_of
from tales_tui.storage import trash
from tales_tui.storage.backups import Backup
from tales_tui.storage.folder import Folder

_HELP = """
    Each character is one TOML file in the folder named at the top, and every edit is saved as you
    make it.

    A sheet that has problems still opens, so that you can mend it. For an unreadable one, the box
    below the list says which line or field to fix. A deleted sheet can be recovered.

    The campaign holds your group's house rules and homebrew packs, and new characters start from
    it. The table is for the GM: the party, the challenges, turns and awards. The review is
    where the GM approves sheets and posts, and each hero then shows as new, approved or changed.
"""
_VERDICTS = {
    "legal": Span("legal", "good", "yes"),
    "has problems": Span("has problems", "bad", "no"),
    "sync copy": Span("sync copy", "caution", "warning"),
    "unreadable": Span("unreadable", "bad", "unknown"),
}
_FIRST_STEPS = (
    Button("Build your first character", "add"),
    Button("Surprise me with a ready-made hero", "surprise"),
    Button("Paste in a sheet from a forum post", "import"),
)
_WELCOME = Hint("No rulebook is needed: every price shows before you pay, and {undo} undoes.")
_UNREAD = refused("Select a sheet that can be read first.")


def deleted_title(folder: Folder, backup: Backup) -> str:
    read = folder.read(backup.path)
    return titled(read if isinstance(read, Character) else None, backup.path.parent)


class RosterList:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._sheets: dict[Path, tuple[Audit, ListRow]] = {}
        self._title = ""
        self._offers: Offers = {
            "add": Offer("new"),
            "surprise": Offer("surprise"),
            "import": Link("paste"),
            "campaign": self._campaign,
            "packs": Link("packs"),
            "folders": self._folders,
            "table": Link("table"),
            "review": Link("review"),
            "recover": self._recovery,
            **dict.fromkeys(("rename", "duplicate", "versus", "export", "remove"), _UNREAD),
        }

    def take(self, audits: Sequence[Audit], total: int) -> None:
        """While the folder is being read, the sheets not yet reached stay as they were."""
        old = self._sheets
        self._sheets = {} if len(audits) == total else dict(old)
        watched = self._workspace.standings.watched
        for audit in audits:
            known = old.get(audit.path)
            badge = (self._workspace.badge(audit),) if watched else ()
            same = known and audit.character and known[0].character is audit.character
            if known and same and tuple(known[1].cells[5:]) == badge:
                self._sheets[audit.path] = known
            else:
                self._sheets[audit.path] = audit, _row(audit, badge)
        loading = f"Reading {len(audits)} of {total}…"
        self._title = loading if len(audits) < total else counted(total, "sheet")

    def view(self, query: Query) -> View:
        wanted = fold(query.get("search", ""))
        rows = [
            row
            for path, (audit, row) in self._sheets.items()
            if not wanted or wanted in fold(f"{path.stem} {getattr(audit.character, 'name', '')}")
        ]
        names = Counter(row.cells[0] for row in rows if isinstance(row.cells[0], str))
        rows = [
            _with_file(row) if isinstance(row.cells[0], str) and names[row.cells[0]] > 1 else row
            for row in rows
        ]
        if self._title and not self._sheets:
            rows = [ListRow(button.role, [button], "accent") for button in _FIRST_STEPS]
        sheets = RowList(self._title, rows, self._detail, self._sheet_offers)
        return View(_HELP, [sheets], self._offers, hint=self._faults() if self._title else "")

    def _faults(self) -> Cell:
        first, *others = self._workspace.faults() or [""]
        more = f" (and {len(others)} more: see tales check)" if others else ""
        return Span(first + more, "caution", "warning") if first else ""

    def _detail(self, key: Path | str | None) -> Detail:
        if not isinstance(key, Path):
            return Detail("Welcome", ["No sheet has that name." if self._sheets else _WELCOME])
        audit, _ = self._sheets[key]
        lines: list[Cell] = [Span(p.message, "bad", "no") for p in errors(audit.problems)[:2]]
        if audit.original:
            lines.insert(0, Span(copy_warning(audit.original), "caution", "warning"))
        elif character := audit.character:
            lines.append(game_of(character).overview(character).stats)
            lines.append(" · ".join(filter(None, (character.player, character.concept))))
        return Detail(audit.title, lines)

    def _sheet_offers(self, key: Path | str | None) -> Offers:
        if not isinstance(key, Path):
            return {"choose": self._offers[key]} if key else {}
        audit, which = self._sheets[key][0], {"sheet": Ref(key.name)}
        delete = Offer("delete", which, "Delete it", "it can be recovered")
        offers: dict[str, Step | Callable[[], Step]] = {
            "choose": Link("sheet", key),
            "remove": Menu(f"Delete {audit.title}?", [cancel("Keep it"), delete]),
        }
        if character := audit.character:
            offers["duplicate"] = Offer("duplicate", which)
            offers["review"] = Link("review", key)
            offers["rename"] = Offer("rename", which)
            offers["versus"] = partial(self._versus, character, key)
            offers["export"] = lambda: Link("export", self._workspace.exporter(character, key.stem))
        if audit.original:
            offers["choose"] = partial(self._settling, audit, audit.original, delete)
        return offers

    def _versus(self, character: Character, path: Path) -> Step:
        links = [
            Link(
                "comparison",
                partial(comparison, character, other),
                other.name,
                one_line(audit.path.name),
            )
            for audit, _ in self._sheets.values()
            if (other := audit.character) and other.game == character.game and audit.path != path
        ]
        none = refused("There is no other sheet of that game to compare it with.")
        return Menu(f"Set {character.name} beside", links) if links else none

    def _settling(self, copy: Audit, original: Path, delete: Offer) -> Menu:
        """What to do about a sync tool's copy."""
        try:
            before = self._workspace.character(str(original))
            _, *lines = differences(before, copy.character or before, texts=True)
            text = "\n".join(["From the original to the copy:", *(lines or ["Nothing differs."])])
        except (Unreadable, Mistyped) as error:
            text = str(error)
        steps: list[Link | Offer] = [
            Link("text", ("The copy and its original", text), "Compare it with its original"),
            Link("sheet", copy.path, "Open the copy"),
            Offer("keep-copy", delete.args, "Keep the copy", "the original goes to its backups"),
            delete._replace(label="Delete the copy"),
        ]
        return Menu(copy.title, steps, copy_warning(original))

    def _campaign(self) -> Step:
        from tales_tui.app.campaign_menu import campaign_menu

        return campaign_menu(self._workspace.around)

    def _folders(self) -> Step:
        from tales_tui.app.folders import folder_menu

        return folder_menu(self._workspace.around.folder)

    def _recovery(self) -> Step:
        gone = trash.deleted(self._workspace.path)
        offers = [
            Offer(
                "recover",
                {"sheet": ref},
                deleted_title(self._workspace.around.folder, backup),
                f"{backup.taken:%Y-%m-%d %H:%M}",
            )
            for ref, backup in zip(refs(b.path.parent.name for b in gone), gone, strict=True)
        ]
        return Menu("Recover a deleted sheet", offers) if offers else Offer("recover")


def _with_file(row: ListRow) -> ListRow:
    name, *rest = row.cells
    return row._replace(cells=[[name, muted(f" {one_line(row.key.name)}")], *rest])


def _row(audit: Audit, badge: tuple[Cell, ...]) -> ListRow:
    verdict, character = _VERDICTS[audit.verdict], audit.character
    if character is None:
        return ListRow(audit.path, (one_line(audit.path.name), "", "", "", verdict, *badge))
    game = game_of(character)
    overview = game.overview(character)
    if audit.verdict == "legal":
        verdict = readiness(game, character)
    about = (muted(game.title), muted(overview.kind), overview.balances)
    return ListRow(audit.path, (character.name, *about, verdict, *badge))
