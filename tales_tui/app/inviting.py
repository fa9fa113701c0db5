"""Inviting players to the folder's browser pages, and knowing who a link belongs to."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from tales_tui.app.actor import Job
from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.errors import Unreadable
from tales_tui.core.model import Character
from tales_tui.core.offers import Link
from tales_tui.core.params import choice, ref, text
from tales_tui.core.text import fold, listed
from tales_tui.games import game_of
from tales_tui.storage import disk, invitations
from tales_tui.storage.folder import Folder
from tales_tui.storage.invitations import MOST_LINKS, Invitations, Player, hashed
from tales_tui.storage.listing import stamp
from tales_tui.storage.places import invitations_path

USUAL_PORT = 8421
_ONCE = "Anyone who has this link can act as {}. It is not kept, so send it now."


class Visitor(NamedTuple):
    name: str
    gm: bool = False
    sheets: frozenset[str] = frozenset()
    """The file names of a player's own."""

    def owns(self, path: Path) -> bool:
        return self.gm or path.name in self.sheets


class GuestList:
    """Takes up each change to the invitations at once, so a revoked link stops at once."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stamp: object = None
        self._by_link: dict[str, Visitor] = {}

    def visitor(self, secret: str) -> Visitor | None:
        if (now := stamp(invitations_path(self._folder))) != self._stamp:
            try:
                known = invitations.read(self._folder)
            except Unreadable:
                known = Invitations()
            self._stamp, self._by_link = now, dict.fromkeys(known.gm, Visitor("GM", gm=True))
            for player in known.players:
                visitor = Visitor(player.name, sheets=frozenset(player.sheets))
                self._by_link |= dict.fromkeys(player.links, visitor)
        return self._by_link.get(hashed(secret))


def _link(known: Invitations, secret: str) -> str:
    return f"{known.address or f'http://127.0.0.1:{USUAL_PORT}'}/join/{secret}"


def only_here(link: str) -> bool:
    """Whether it leads nowhere on any other device."""
    return urlsplit(link).hostname in ("127.0.0.1", "localhost", "::1")


def open_doors(folder: Path, address: str, afresh: bool = False) -> str:
    """A link for the GM. Unless `afresh`, earlier ones go on working. Raises as a save does."""
    secret = invitations.new_secret()

    def edit(known: Invitations) -> Invitations:
        links = (*(() if afresh else known.gm), hashed(secret))
        return known.but(address=address, gm=links[-MOST_LINKS:])

    return _link(invitations.change(folder, edit), secret)


def _giving(
    known: Invitations, name: str, sheets: Sequence[str], links: Sequence[str]
) -> Invitations:
    """A sheet has one player."""
    named = Player(name=name)
    old = next((p for p in known.players if fold(p.name) == fold(named.name)), named)
    new = old.but(
        links=(*old.links, *links)[-MOST_LINKS:], sheets=[*dict.fromkeys((*old.sheets, *sheets))]
    )
    players = [
        new if p is old else p.but(sheets=[sheet for sheet in p.sheets if sheet not in sheets])
        for p in known.players
    ]
    return known.but(players=[*players, new] if old is named else players)


def give_sheet(folder: Path, player: str, sheet: Path) -> None:
    invitations.change(folder, lambda known: _giving(known, player, [sheet.name], ()))


def players(folder: Folder) -> Sequence[Player]:
    """Raises `Unreadable`."""
    return invitations.read(folder.path).players


def hero_paths(folder: Folder) -> list[Path]:
    sheets = ((path, read) for path, read in folder.sheets() if isinstance(read, Character))
    return [path for path, read in sheets if game_of(read).overview(read).in_party]


def invited(folder: Folder, player: str, sheets: Sequence[Path]) -> Outcome[Job]:
    heroes = {disk.real(path) for path in hero_paths(folder)}
    if stray := [path.name for path in sheets if disk.real(path) not in heroes]:
        return Refusal(f"{stray[0]} is no hero's sheet in {folder.path}.", mistyped=True)
    name, given = Player(name=player).name, [path.name for path in sheets]
    label = f"Made a link for {name}" + (f", who plays {listed(given)}" if given else "")

    def save() -> Outcome[str]:
        secret = invitations.new_secret()
        known = invitations.change(folder.path, lambda k: _giving(k, name, given, [hashed(secret)]))
        link = _link(known, secret)
        return Done(
            link, label, then=Link("invitation", (f"{name}'s link", link, _ONCE.format(name)))
        )

    return Done(Job(save), label)


_PLAYER = text("player", "Player", "Their name.").main()
_SHEET = ref("sheet", "Hero", lambda f, *_: [p.name for p in hero_paths(f)], "Its file's name.")
_INVITED = ref("player", "Player", lambda f, *_: [p.name for p in players(f)], "Their name.")


def _form(folder: Folder, context: Context, player: str = "") -> Form:
    reads = {path.name: folder.read(path) for path in hero_paths(folder)}
    heroes = {file: getattr(read, "name", file) for file, read in reads.items()}
    hero = choice("sheet", "Hero", {None: "None: they can build their own", **heroes})
    return Form("Invite a player", [*([] if player else [_PLAYER]), hero], on_quit="forget")


@action(
    "invite",
    "Invite a player",
    "They get a link to the pages of `tales serve`. Their earlier links go on working.",
    _PLAYER,
    _SHEET.but(positional=False, required=False),
    form=_form,
    gm=True,
)
def invite(folder: Folder, context: Context, player: str, sheet: int | None = None) -> Outcome[Job]:
    return invited(folder, player, [] if sheet is None else [hero_paths(folder)[sheet]])


def _nobody(folder: Folder) -> str:
    return "" if stamp(invitations_path(folder.path)) else "Nobody has been invited."


@action(
    "revoke",
    "Revoke a player's links",
    "They stop working at once. The player's sheets stay, and are theirs if you invite them again.",
    _INVITED,
    unless=_nobody,
    gm=True,
)
def revoke(folder: Folder, context: Context, player: int) -> Outcome[Job]:
    name = players(folder)[player].name
    done = Done(None, f"Revoked every link of {name}", preview=f"{name}'s links will stop working")

    def edit(known: Invitations) -> Invitations:
        kept = [p.but(links=()) if p.name == name else p for p in known.players]
        return known.but(players=[p for p in kept if p.links or p.sheets])

    def save() -> Outcome[None]:
        invitations.change(folder.path, edit)
        return done

    return Done(Job(save), done.label, preview=done.preview)
