"""What the roster shows: every sheet in the folder, and what can be done with each."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tales_tui.app.audit import Audit
from tales_tui.app.workspace import Workspace
from tales_tui.core.cells import Button, Cell, Hint, Span, muted
from tales_tui.core.edits import errors
from tales_tui.core.offers import Link, Menu, Offer, Offers, Step, cancel, refused
from tales_tui.core.refs import Ref, refs
from tales_tui.core.text import counted, fold, one_line
from tales_tui.core.views import Detail, ListRow, Query, RowList, View
from tales_tui.games import game_of
from tales_tui.storage import trash

_HELP = """
    Each character is one TOML file in the folder named at the top, and every edit is saved as you
    make it.

    A sheet that has problems still opens, so that you can mend it. For an unreadable one, the box
    below the list says which line or field to fix. A deleted sheet can be recovered.

    The campaign holds your group's house rules and homebrew packs, and new characters start from
    it. The table is for the GM: the party, the challenges, turns and awards.
"""
_VERDICTS = {
    "legal": Span("legal", "good", "yes"),
    "has problems": Span("has problems", "bad", "no"),
    "unreadable": Span("unreadable", "bad", "unknown"),
}
_FIRST_STEPS = (
    Button("Build your first character", "add"),
    Button("Surprise me with a ready-made hero", "surprise"),
    Button("Paste in a sheet from a forum post", "import"),
)
_WELCOME = Hint("No rulebook is needed: every price shows before you pay, and {undo} undoes.")
_UNREAD = refused("Select a sheet that can be read first.")


class RosterList:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._sheets: dict[Path, tuple[Audit, ListRow]] = {}
        self._title = ""
        self._offers: Offers = {
            "add": Offer("new"),
            "surprise": Offer("surprise"),
            "import": Link("paste"),
            "campaign": Offer("campaign"),
            "table": Link("table"),
            "recover": self._recovery,
            "duplicate": _UNREAD,
            "export": _UNREAD,
        }

    def take(self, audits: Sequence[Audit], total: int) -> None:
        """While the folder is being read, the sheets not yet reached stay as they were."""
        old = self._sheets
        self._sheets = {} if len(audits) == total else dict(old)
        for audit in audits:
            known = old.get(audit.path)
            same = known and audit.character and known[0].character is audit.character
            self._sheets[audit.path] = known if known and same else (audit, _row(audit))
        loading = f"Reading {len(audits)} of {total}…"
        self._title = loading if len(audits) < total else counted(total, "sheet")

    def view(self, query: Query) -> View:
        wanted = fold(query.get("search", ""))
        rows = [
            row
            for path, (audit, row) in self._sheets.items()
            if not wanted or wanted in fold(f"{path.stem} {getattr(audit.character, 'name', '')}")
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
        if character := audit.character:
            lines.append(game_of(character).overview(character).stats)
            lines.append(" · ".join(filter(None, (character.player, character.concept))))
        return Detail(one_line(key.name), lines)

    def _sheet_offers(self, key: Path | str | None) -> Offers:
        if not isinstance(key, Path):
            return {"choose": self._offers[key]} if key else {}
        which = {"sheet": Ref(key.name)}
        delete = Offer("delete", which, "Delete it", "it can be recovered")
        offers: dict[str, Step | Callable[[], Step]] = {
            "choose": Link("sheet", key),
            "remove": Menu(f"Delete {one_line(key.name)}?", [cancel("Keep it"), delete]),
        }
        if character := self._sheets[key][0].character:
            offers["duplicate"] = Offer("duplicate", which)
            offers["export"] = lambda: Link("export", self._workspace.exporter(character, key.stem))
        return offers

    def _recovery(self) -> Step:
        gone = trash.deleted(self._workspace.path)
        offers = [
            Offer("recover", {"sheet": ref}, one_line(ref.name), f"{backup.taken:%Y-%m-%d %H:%M}")
            for ref, backup in zip(refs(b.path.parent.name for b in gone), gone, strict=True)
        ]
        return Menu("Recover a deleted sheet", offers) if offers else Offer("recover")


def _row(audit: Audit) -> ListRow:
    verdict, character = _VERDICTS[audit.verdict], audit.character
    if character is None:
        return ListRow(audit.path, (one_line(audit.path.name), "", "", "", verdict))
    game = game_of(character)
    overview = game.overview(character)
    cells = (character.name, muted(game.title), muted(overview.kind), overview.balances, verdict)
    return ListRow(audit.path, cells)
