"""What one visitor can reach of the folder: their own sheets, and the other heroes in print."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast
from zlib import crc32

from tales_tui.app.actor import Actor
from tales_tui.app.audit import Audit, readiness
from tales_tui.app.door import Door
from tales_tui.app.inviting import Visitor, give_sheet
from tales_tui.app.packs.listing import Packs
from tales_tui.app.packs.session import PackSession
from tales_tui.app.session import Session
from tales_tui.app.sheet_door import SheetDoor
from tales_tui.app.sheet_session import SheetSession
from tales_tui.app.table.session import TableSession
from tales_tui.app.workspace import Workspace
from tales_tui.core.actions import Form
from tales_tui.core.cells import Span
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.errors import Unreadable
from tales_tui.core.game import Overview
from tales_tui.core.model import Character
from tales_tui.core.offers import Link, Menu, Offer
from tales_tui.core.sheet import Sheet
from tales_tui.games import game_of
from tales_tui.storage.folder import Folder
from tales_tui.storage.library import pack_paths
from tales_tui.storage.listing import stamp, toml_files
from tales_tui.storage.places import CAMPAIGN, HIDDEN, PACKS, approval_path, rolls_path
from tales_tui.storage.sync_copies import original_of

MOST_SHEETS = 20
"""For each player."""
_MOST_OPEN = 100
_PORTRAIT_SIDE = 256
S = TypeVar("S", bound=Session[Any])


class House:
    """What all visits share: the folder, and each open file with its undo and redo."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._open: OrderedDict[Path, Session[Any]] = OrderedDict()
        self._table: TableSession | None = None

    def session(self, path: Path) -> SheetSession:
        """As the file is now. Raises `Unreadable`."""
        return self._kept(path, self.workspace.open)

    def table(self) -> TableSession:
        """As the files are now. Raises `Unreadable`."""
        self._table = self._table or self.workspace.table()
        self._table.catch_up()
        return self._table

    def pack(self, stem: str) -> PackSession | None:
        """Raises `Unreadable`."""
        path = next((path for path in pack_paths(self.workspace.path) if path.stem == stem), None)
        return self._kept(path, Packs(self.workspace.around).open) if path else None

    def _kept(self, path: Path, open: Callable[[Path], S]) -> S:
        session = cast("S | None", self._open.pop(path, None))
        if session is None or session.path != path:
            session = open(path)
        else:
            session.catch_up()
        self._open[path] = session
        if len(self._open) > _MOST_OPEN:
            self._open.popitem(last=False)
        return session


class Seen(NamedTuple):
    """A sheet in a list."""

    audit: Audit
    own: bool

    @property
    def overview(self) -> Overview | None:
        character = self.audit.character
        return game_of(character).overview(character) if character else None

    @property
    def game(self) -> str:
        return game_of(self.audit.character).title if self.audit.character else ""

    @property
    def verdict(self) -> Span:
        character = self.audit.character
        if character and self.audit.verdict == "legal":
            return readiness(game_of(character), character)
        return Span(self.audit.verdict, "bad", "no")


class _OwnSheets(Folder):
    """The folder as a player's actions see it, so that no other sheet can even be named."""

    def __init__(self, whole: Folder, visitor: Visitor) -> None:
        self.__dict__ |= vars(whole)
        self._visitor = visitor

    def sheet_paths(self) -> list[Path]:
        return [*filter(self._visitor.owns, super().sheet_paths())]


class _PlayersFolder(Actor):
    def __init__(self, workspace: Workspace, visitor: Visitor) -> None:
        super().__init__(
            workspace.around._replace(folder=_OwnSheets(workspace.around.folder, visitor))
        )
        self._workspace = workspace

    def declared(self) -> Any:
        return ((action, self.around.folder) for action, _ in self._workspace.declared())


def _is_hero(character: Character | None) -> bool:
    return character is not None and game_of(character).overview(character).in_party


class Visit:
    def __init__(self, house: House, visitor: Visitor) -> None:
        self.house, self.workspace, self.visitor = house, house.workspace, visitor

    def sheets(self) -> list[Seen]:
        """A player sees no monster, and no broken file but their own."""
        audits = map(self.workspace.audit, self.workspace.sheet_paths())
        seen = (Seen(audit, self.visitor.owns(audit.path)) for audit in audits)
        return [s for s in seen if s.own or (_is_hero(s.audit.character) and not s.audit.original)]

    def path_of(self, stem: str) -> Path | None:
        """Only ever one of the folder's own, so a request names no path."""
        if (name := f"{stem}.toml") in self.visitor.sheets:  # without listing the folder
            return path if stamp(path := self.workspace.path / name) else None
        return next((path for path in self.workspace.sheet_paths() if path.stem == stem), None)

    def sheet(self, path: Path, minion: str = "") -> SheetDoor | None:
        """None if it is not theirs. Raises `Unreadable` or `Mistyped`."""
        if not self.visitor.owns(path):
            return None
        session = self.house.session(path)
        return SheetDoor(self.visitor, session.minion(minion) if minion else session)

    def broken_sheet(self, path: Path) -> SheetDoor:
        """Its ways back. Raises `Unreadable` if it has none."""
        return SheetDoor(self.visitor, self.workspace.open(path, mending=True))

    def hero(self, path: Path) -> Character | None:
        """Another player's, as all may see them."""
        read = self.workspace.read(path)
        if not isinstance(read, Character) or not _is_hero(read) or original_of(path):
            return None
        return game_of(read).public(read)

    def portrait(self, stem: str) -> bytes | None:
        """A small copy, if they may see the sheet and it has one that can be read."""
        if (path := self.path_of(stem)) is None:
            return None
        read = self.workspace.read(path) if self.visitor.owns(path) else self.hero(path)
        if not (isinstance(read, Character) and read.portrait):
            return None
        from tales_tui.storage.portraits import read_portrait, thumbnail  # slow to import

        try:
            return thumbnail(read_portrait(path.parent, read.portrait), _PORTRAIT_SIDE)
        except Unreadable:
            return None

    @staticmethod
    def printed(hero: Character) -> Sheet:
        return game_of(hero).sheet(hero)

    def folder(self) -> Door:
        gm, workspace = self.visitor.gm, self.workspace
        return Door(self.visitor, workspace if gm else _PlayersFolder(workspace, self.visitor))

    def question(self, door: Door, offer: Offer) -> Form | Menu | Refusal[Any]:
        asked = door.question(offer)
        if self.visitor.gm or not isinstance(asked, Form):
            return asked
        fields = [
            field.but(choices={k: v for k, v in field.choices.items() if k[1] == "hero"})
            if field.sets == ("game", "kind")
            else field
            for field in asked.fields
        ]
        return asked._replace(fields=fields)

    def perform(self, door: Door, offer: Offer, revision: str) -> Outcome[Any]:
        """A sheet that it makes is saved, and is the player's. Raises as a save does."""
        makes = (action := door.action(offer)) is not None and action.makes_sheet
        player = not self.visitor.gm
        if makes and player and sum(seen.own for seen in self.sheets()) >= MOST_SHEETS:
            return Refusal(f"A player can have {MOST_SHEETS} sheets. Delete one first.")
        outcome = door.perform(offer, revision)
        if not (isinstance(outcome, Done) and isinstance(link := outcome.then, Link)):
            return outcome
        if isinstance(link.target, Character):
            if player and (reason := self._not_theirs_to_make(link.target)):
                return Refusal(reason)
            session = self.workspace.start(link.target)
            session.save()
            if session.failure:
                return Refusal(door.told(str(session.failure)))
            outcome = replace(outcome, then=(link := Link("file", session.path)))
        if makes and player and link.to == "file":
            give_sheet(self.workspace.path, self.visitor.name, link.target)
        return outcome

    def _not_theirs_to_make(self, character: Character) -> str:
        if not _is_hero(character):
            return "Only the GM makes monsters."
        game = game_of(character)
        blank = game.new(character.name, self.workspace.around.folder.library)
        if reason := game.gm_only(blank, character):
            return f"{reason} Send it to your GM, who can review it and give you the sheet."
        return ""

    def pulse(self, sheet: Path | None = None) -> str:
        """Differs once something that a page about that sheet, or the folder, shows has changed."""
        folder = self.workspace.path
        if sheet:
            watched = [sheet, approval_path(sheet), rolls_path(sheet), folder / CAMPAIGN]
        else:
            watched = [
                *toml_files(folder),
                *toml_files(folder / PACKS),
                *(folder / HIDDEN).glob("*"),
            ]
        stamps = [stamp(path) for path in watched if path.name != "lock"]
        return f"{crc32(repr(stamps).encode()):x}"
