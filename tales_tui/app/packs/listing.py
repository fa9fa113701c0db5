"""The list of a folder's packs."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tales_tui.app.actor import Actor
from tales_tui.app.drafts import Drafts
from tales_tui.app.packs import shelf
from tales_tui.app.packs.session import PackSession
from tales_tui.core.actions import Action, declared_in
from tales_tui.core.cells import Button, Cell, Hint, Span, muted
from tales_tui.core.errors import Unreadable
from tales_tui.core.names import candidates, matching
from tales_tui.core.offers import Link, Menu, Offer, Offers, cancel, refused
from tales_tui.core.refs import Ref
from tales_tui.core.text import counted, did_you_mean, one_line
from tales_tui.core.typed import Mistyped, quoted
from tales_tui.core.views import Detail, ListRow, RowList, View
from tales_tui.storage.library import PACKS, pack_paths

_HELP = """
    A pack holds your group's own traits or cards, for one game. Every character in this folder
    can choose from the packs that the campaign uses.

    A sheet keeps its own copy of whatever it takes, so nothing here changes a sheet until you
    update it. Open a pack to see which sheets hold an older copy.
"""
_WELCOME = Hint("A pack holds your group's own traits or cards. Press {add} to make one.")
_NONE = refused("Select a pack first.")


class Packs(Actor):
    def declared(self) -> Iterator[tuple[Action, Any]]:
        return ((action, self.around.folder) for action in declared_in(__package__, ["shelf"]))

    def drafts(self) -> Drafts:
        return Drafts(self.around.folder.path / PACKS, "form", "the packs")

    def open(self, path: Path) -> PackSession:
        """Raises `Unreadable`."""
        return PackSession(self.around, path)

    def all(self) -> dict[Path, PackSession | Unreadable]:
        """Looks at the folder afresh. Raises `Unreadable`."""
        self.around.folder.reread_library()
        found: dict[Path, PackSession | Unreadable] = {}
        for path in pack_paths(self.around.folder.path):
            try:
                found[path] = self.open(path)
            except Unreadable as error:
                found[path] = error
        return found

    def named(self, typed: str) -> PackSession:
        """By all or part of its name or its file's. Raises `Mistyped` or `Unreadable`."""
        packs = self.all()

        def names(path: Path) -> list[str]:
            return [path.stem, path.name, str(path), getattr(packs[path], "name", path.stem)]

        found = matching(typed, packs, lambda path: [*names(path)[::3]])
        found = [path for path in packs if typed in names(path)] or found
        if len(found) == 1:
            return self.open(found[0])
        stems = [path.stem for path in found or packs]
        if found:
            raise Mistyped(f"{quoted(typed)} could be {candidates(stems)}. Say which.")
        hint = did_you_mean(typed, stems) or (f" Choose {candidates(stems)}." if stems else "")
        raise Mistyped(f"There is no pack {quoted(typed)}.{hint}")

    def view(self) -> View:
        try:
            packs, hint = self.all(), Span("")
        except Unreadable as error:
            packs, hint = {}, Span(str(error), "bad", "no")
        rows = [_row(path, pack) for path, pack in packs.items()]
        rows.append(ListRow("add", [Button("Make a pack", "add")], "accent"))

        def detail(key: Path | str | None) -> Detail:
            if not isinstance(key, Path):
                return Detail("Packs", [_WELCOME])
            return Detail(one_line(f"{PACKS}/{key.name}"), _about(packs[key]))

        shown = RowList(counted(len(packs), "pack"), rows, detail, self._offers)
        offers = {"add": Offer("new-pack"), "recover": Offer("recover-pack")}
        unselected = dict.fromkeys(("use", "rename", "remove"), _NONE)
        return View(_HELP, [shown], {**offers, **unselected}, hint=hint)

    def _offers(self, key: Path | str | None) -> Offers:
        if not isinstance(key, Path):
            return {"choose": Offer("new-pack")}
        which = {"pack": Ref(key.stem)}
        delete = Offer("delete-pack", which, "Delete it", "it can be recovered")
        return {
            "choose": Link("pack", key),
            "use": Offer(
                "shelve-pack" if shelf.in_use(self.around.folder, key) else "use-pack", which
            ),
            "rename": Offer("rename-pack", which),
            "remove": Menu(f"Delete the pack {one_line(key.stem)}?", [cancel("Keep it"), delete]),
        }


def _row(path: Path, pack: PackSession | Unreadable) -> ListRow:
    if isinstance(pack, Unreadable):
        return ListRow(
            path, (one_line(path.name), "", "", "", Span("unreadable", "bad", "unknown"))
        )
    behind = len(pack.older())
    cells = (
        pack.name,
        muted(pack.game.title),
        counted(len(pack.entries()), pack.brew.noun),
        Span(counted(behind, "sheet"), "caution", "differs") if behind else "",
        Span("in use", "good", "yes") if pack.in_use else muted("not in use"),
    )
    return ListRow(path, cells)


def _about(pack: PackSession | Unreadable) -> list[Cell]:
    if isinstance(pack, Unreadable):
        return [Span(str(pack), "bad", "no")]
    groups = Counter(entry.group for entry in pack.entries())
    holds = ", ".join(f"{group}: {count}" for group, count in groups.items())
    return [*filter(None, (pack.pack.description, holds or "It is empty.", pack.older_line()))]
