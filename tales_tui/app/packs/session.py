"""One open pack: its entries, the actions on them, and the sheets that hold older copies."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from tales_tui.app.actor import Job, Surroundings, with_notices
from tales_tui.app.open_file import OpenFile
from tales_tui.app.packs.shelf import DESCRIPTION, in_use, pack_document
from tales_tui.app.session import Session
from tales_tui.app.standing import Standings
from tales_tui.app.table.party import Member, Party
from tales_tui.core.actions import Action, Context, Form, action, filled
from tales_tui.core.cells import Cell, Span
from tales_tui.core.edits import Done, Outcome, Refusal, unchanged
from tales_tui.core.errors import SaveFailed, Unreadable
from tales_tui.core.game import Game
from tales_tui.core.homebrew import Entry, Homebrew
from tales_tui.core.library import Pack
from tales_tui.core.model import Character
from tales_tui.core.params import ref
from tales_tui.core.text import fold, listed, one_line
from tales_tui.games import game_named
from tales_tui.storage import approvals
from tales_tui.storage.folder import Folder
from tales_tui.storage.sync_copies import original_of


class Behind(NamedTuple):
    """A sheet whose copies of some entries differ from the pack's."""

    path: Path
    name: str
    entries: set[int]


class PackSession(Session[Pack]):
    def __init__(self, around: Surroundings, path: Path) -> None:
        """Raises `Unreadable`."""
        super().__init__(around, OpenFile(pack_document(path)))
        self._entries: tuple[Pack | None, Sequence[Entry]] = None, ()
        if self.game.homebrew() is None:
            raise Unreadable(
                path, f"is a pack for {self.game.title}, whose packs are typed by hand."
            )

    @property
    def pack(self) -> Pack:
        return self.file.value

    @property
    def name(self) -> str:
        return self.pack.name or one_line(self.path.stem)

    @property
    def game(self) -> Game[Character]:
        return game_named(self.pack.game)

    @property
    def brew(self) -> Homebrew[Pack, Character]:
        brew = self.game.homebrew()
        assert brew is not None
        return brew

    @property
    def in_use(self) -> bool:
        return in_use(self.around.folder, self.path)

    def entries(self) -> Sequence[Entry]:
        if self._entries[0] is not self.pack:
            self._entries = self.pack, self.brew.entries(self.pack)
        return self._entries[1]

    def overridden(self) -> set[int]:
        """The entries in whose place a later pack of the campaign's has its own."""
        packs = [pack for pack in self.around.folder.library.packs if pack.game == self.pack.game]
        saved = self.file.document.value
        later = packs[packs.index(saved) + 1 :] if self.in_use and saved in packs else ()
        taken = {(e.group, fold(e.name)) for pack in later for e in self.brew.entries(pack)}
        return {
            n for n, e in enumerate(self.entries()) if taken and (e.group, fold(e.name)) in taken
        }

    def older(self, entry: int | None = None) -> list[Behind]:
        """The sheets that hold an older copy of one entry, or of any."""
        folder, brew, found = self.around.folder, self.brew, []
        folder.reread_library()  # a trait typed as a bare name is read from the pack
        overridden = self.overridden()
        for path, sheet in folder.sheets():
            if isinstance(sheet, Character) and sheet.game == self.pack.game:
                entries = brew.older(self.pack, sheet) - overridden
                entries &= entries if entry is None else {entry}
                if entries and not original_of(path):
                    found.append(Behind(path, sheet.name, entries))
        return found

    def older_line(self) -> Cell:
        names = listed(sheet.name for sheet in self.older())
        return names and Span(f"Older copies are held by {names}.", "caution", "differs")

    def as_json(self) -> dict[str, Any]:
        behind = self.older()
        entries = [
            {**entry._asdict(), "older": [s.path.name for s in behind if n in s.entries]}
            for n, entry in enumerate(self.entries())
        ]
        head = {"file": self.path.name, "name": self.name, "game": self.pack.game}
        about = {"description": self.pack.description, "in_use": self.in_use}
        return {**head, **about, "entries": [{**e, "tags": [*e["tags"]]} for e in entries]}

    def declared(self) -> Iterator[tuple[Action, Any]]:
        yield from ((each, self.pack) for each in self.brew.actions())
        yield from ((describe, self.pack), (update_sheets, self))
        yield from super().declared()


@action(
    "describe",
    "Say what the pack is for",
    "It heads the pack in the campaign's rules.",
    DESCRIPTION.main(),
    form=lambda pack, _: Form("About the pack", filled([DESCRIPTION], pack)),
    gm=True,
)
def describe(pack: Pack, context: Context, description: str) -> Outcome[Pack]:
    new = pack.but(description=description)
    return unchanged(pack) if new == pack else Done(new, "Changed what the pack says of itself")


_ENTRY = ref("entry", "Entry", lambda s, *_: [e.name for e in s.entries()], "Only this one.")
_SHEET = ref(
    "sheet", "Sheet", lambda s, *_: [sheet.path.name for sheet in s.older()], "Only this sheet."
)


@action(
    "update-sheets",
    "Update the sheets that hold an older copy",
    "All of them change, or none does. Each keeps its own choices, upgrades and marks.",
    _ENTRY.but(required=False),
    _SHEET.but(required=False, positional=False),
    unless=lambda session: "" if session.older() else "No sheet holds an older copy.",
    gm=True,
)
def update_sheets(
    session: PackSession, context: Context, entry: int | None = None, sheet: int | None = None
) -> Outcome[Job]:
    if session.failure:
        return Refusal("The pack's latest edits are not saved. Save them, and then update.")
    if session.changed_outside():
        return Refusal("Something else has just changed the pack. Look at it, and then try again.")
    pack, brew, folder = session.pack, session.brew, session.around.folder
    only = None if sheet is None else session.older()[sheet].path
    behind = [each for each in session.older(entry) if only in (None, each.path)]
    if not behind:
        return Refusal("No older copy of that is held there.")
    wanted = {n for each in behind for n in each.entries}

    def named(entries: set[int]) -> str:
        return listed(session.entries()[n].name for n in sorted(entries))

    def update(character: Character) -> Outcome[Character] | None:
        if not (own := brew.older(pack, character) & wanted):
            return None
        if isinstance(done := brew.updated(pack, character, own, context.today), Refusal):
            return done
        return Done(done.value, f"Updated {named(own)} from the pack {session.name}")

    party = Party(session.around, [Member(each.path, folder) for each in behind])
    outcome = party.edit_all(update, "the update", f"Updated {named(wanted)} for")
    if isinstance(outcome, Refusal):
        return Refusal(f"{outcome.reason} No sheet was changed.")
    paths = [each.path for each in behind]
    return replace(
        outcome, value=Job(partial(_keeping_approvals, outcome.value, folder, paths, context))
    )


def _keeping_approvals(
    job: Job, folder: Folder, paths: list[Path], context: Context
) -> Outcome[Any]:
    """The GM's own update is nothing for the GM to review."""
    standings, sheets = Standings(folder), {path: folder.read(path) for path in paths}
    approved = [
        path
        for path, sheet in sheets.items()
        if isinstance(sheet, Character) and standings.of(path, sheet) == "approved"
    ]
    if isinstance(done := job.run(), Refusal):
        return done
    for path, saved in zip(paths, done.value, strict=False):
        if path in approved and len(done.value) == len(paths):
            try:
                approvals.approve(path, saved.value, context.today)
            except (OSError, SaveFailed):
                done = with_notices(done, f"A review will show {saved.value.name} as changed.")
    return done
