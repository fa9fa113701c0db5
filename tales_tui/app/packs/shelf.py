"""Making, renaming, deleting and recovering packs, and choosing which the campaign uses."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from tales_tui.app.actor import Job, with_notices
from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Done, Outcome, Refusal, unchanged
from tales_tui.core.errors import SaveFailed
from tales_tui.core.library import Pack
from tales_tui.core.offers import Link
from tales_tui.core.params import choice, prose, ref, text
from tales_tui.games import GAMES, campaign_model, game_named
from tales_tui.storage import trash
from tales_tui.storage.document import Document
from tales_tui.storage.folder import Folder
from tales_tui.storage.library import CAMPAIGN, PACKS, pack_key, pack_paths
from tales_tui.storage.reading import decode_pack

NAME = text("name", "Name", "The pack's name.", hint="Such as: Harbor traits").main()
DESCRIPTION = prose("description", "About it", "What the pack is for.")
_GAME = choice(
    "game", "Game", {name: name for name in GAMES}, "Else the one that the folder plays."
).but(required=False)
_PACK = ref("pack", "Pack", lambda f, *_: [p.stem for p in pack_paths(f.path)], "Its file's name.")
_UNUSED = "The campaign does not use it yet."


def pack_document(path: Path) -> Document[Pack]:
    """Raises `Unreadable`."""
    return Document.open(path, decode_pack)


def in_use(folder: Folder, path: Path) -> bool:
    listed = getattr(folder.library.campaign, "packs", None)
    return listed is None or pack_key(path.name) in map(pack_key, listed)


def deleted_packs(folder: Folder) -> list[str]:
    return [Path(b.path.parent.name).stem for b in trash.deleted(folder.path / PACKS)]


def _no_packs(folder: Folder) -> str:
    return "" if pack_paths(folder.path) else "This folder has no packs."


def _relisting(
    folder: Folder, change: Callable[[list[str]], list[str]], always: bool = False
) -> Callable[[], str]:
    """What saves the campaign's list of packs. One that uses every pack has no list to change.

    The campaign is read at once, so that an unreadable one stops the action before it begins.
    """
    document = folder.document(CAMPAIGN, campaign_model())
    old = new = document.value
    if old.packs is not None or always:
        every = [path.stem for path in pack_paths(folder.path)]
        new = old.but(packs=change(every if old.packs is None else [*old.packs]))

    def save() -> str:
        notice = "" if new == old else document.save(new)
        folder.reread_library()
        return notice

    return save


def _others(names: list[str], path: Path) -> list[str]:
    return [name for name in names if pack_key(name) != pack_key(path.name)]


def _path_for(folder: Folder, pack: Pack, own: Path | None = None) -> Path | Refusal[Job]:
    if not any(letter.isalnum() for letter in pack.name):
        return Refusal("Give the pack a name, with a letter or a digit in it.", mistyped=True)
    for path in pack_paths(folder.path):
        if pack_key(path.name) == pack_key(pack.name):
            taken = f"There is already a pack called {path.stem}. Choose another name."
            return path if path == own else Refusal(taken, mistyped=True)
    return folder.path / PACKS / f"{pack_key(pack.name)}.toml"


def _usual_game(folder: Folder) -> str:
    from tales_tui.app.posting import games_played

    return games_played(folder)[0].id


def _new_form(folder: Folder, context: Context) -> Form:
    titles = {name: game_named(name).title for name in GAMES}
    game = _GAME.but(choices=titles, default=_usual_game(folder))
    return Form("A new pack", [NAME, game, DESCRIPTION])


@action(
    "new-pack",
    "Make a pack",
    "It holds traits or cards for one game, and the campaign uses it.",
    *(NAME, _GAME, DESCRIPTION),
    form=_new_form,
    gm=True,
)
def new(folder: Folder, context: Context, game: str = "", **words: str) -> Outcome[Job]:
    game = game or _usual_game(folder)
    pack = game_named(game).pack_model.model_validate({"game": game, **words})
    if isinstance(found := _path_for(folder, pack), Refusal):
        return found
    path = found
    relist = _relisting(folder, lambda names: [*_others(names, path), path.stem])
    done = Done(None, f"Made the pack {pack.name}, as {path}", then=Link("pack", path))

    def save() -> Outcome[None]:
        Document(path, pack, decode_pack).save(pack)
        return with_notices(done, relist())

    return Done(Job(save), done.label)


def _rename_form(folder: Folder, context: Context, pack: int) -> Form:
    path = pack_paths(folder.path)[pack]
    return Form("Rename", [NAME.but(default=pack_document(path).value.name or path.stem)])


@action(
    "rename-pack",
    "Rename a pack",
    "Its file is renamed too, and its backups and its place in the campaign go with it.",
    *(_PACK, NAME),
    unless=_no_packs,
    form=_rename_form,
    gm=True,
)
def rename(folder: Folder, context: Context, pack: int, name: str) -> Outcome[Job]:
    from tales_tui.storage.moving import move_sheet

    old = pack_paths(folder.path)[pack]
    document = pack_document(old)
    renamed = document.value.but(name=name)
    if isinstance(found := _path_for(folder, renamed, old), Refusal):
        return found
    path = found
    if path == old and renamed == document.value:
        return unchanged(Job(lambda: Done(None, "No changes")))
    relist = _relisting(
        folder, lambda names: [n if _others([n], old) else path.stem for n in names]
    )
    done = Done(None, f"Renamed {old.stem} to {renamed.name} ({path.name})", then=Link("row", path))

    def save() -> Outcome[None]:
        notice = document.save(renamed)
        if path == old:
            return with_notices(done, notice)
        move_sheet(old, path)
        try:
            # The notice named a backup that has moved with the pack.
            moved = notice.replace(old.name, path.name)
            return with_notices(done, moved, relist())
        except SaveFailed:
            move_sheet(path, old)
            raise

    return Done(Job(save), done.label)


@action(
    "delete-pack",
    "Delete a pack",
    "Sheets keep their own copies of what was in it, and it can be recovered.",
    _PACK,
    unless=_no_packs,
    gm=True,
)
def delete(folder: Folder, context: Context, pack: int) -> Outcome[Job]:
    path = pack_paths(folder.path)[pack]
    relist = _relisting(folder, lambda names: _others(names, path))
    done = Done(None, f"Deleted the pack {path.stem}. It can be recovered.")

    def move() -> Outcome[None]:
        trash.delete(path)
        return with_notices(done, relist())

    return Done(Job(move), done.label)


@action(
    "recover-pack",
    "Recover a deleted pack",
    "It comes back beside any new pack of its name.",
    ref("pack", "Deleted pack", lambda folder, *_: deleted_packs(folder), "Its file's name."),
    unless=lambda f: "" if deleted_packs(f) else "No pack has been deleted from this folder.",
    gm=True,
)
def recover(folder: Folder, context: Context, pack: int) -> Outcome[Job]:
    backup = trash.deleted(folder.path / PACKS)[pack]

    def move() -> Outcome[None]:
        path = trash.recover(folder.path / PACKS, backup)
        folder.reread_library()
        done = Done(None, f"Recovered the pack {path.stem}", then=Link("row", path))
        return done if in_use(folder, path) else replace(done, warning=_UNUSED)

    return Done(Job(move), f"Recovered the pack {deleted_packs(folder)[pack]}")


def _using(folder: Folder, pack: int, use: bool) -> Outcome[Job]:
    path = pack_paths(folder.path)[pack]
    if in_use(folder, path) == use:
        said = f"The campaign {'already uses' if use else 'does not use'} {path.stem}"
        return unchanged(Job(lambda: Done(None, said)))
    relist = _relisting(folder, lambda names: _others(names, path) + [path.stem] * use, True)
    label = f"Added {path.stem} to" if use else f"Took {path.stem} out of"
    done = Done(None, f"{label} the campaign")
    return Done(Job(lambda: with_notices(done, relist())), done.label)


@action(
    "use-pack",
    "Use a pack in the campaign",
    "What it holds can then be chosen.",
    _PACK,
    unless=_no_packs,
    gm=True,
)
def use(folder: Folder, context: Context, pack: int) -> Outcome[Job]:
    return _using(folder, pack, True)


@action(
    "shelve-pack",
    "Stop using a pack in the campaign",
    "Its file stays, and sheets keep their own copies.",
    _PACK,
    unless=_no_packs,
    gm=True,
)
def shelve(folder: Folder, context: Context, pack: int) -> Outcome[Job]:
    return _using(folder, pack, False)
