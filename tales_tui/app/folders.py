"""Several campaigns on one computer: each is a folder, and the recent ones are remembered."""

import os
from pathlib import Path

from tales_tui.app.actor import Job
from tales_tui.app.preferences import recall, remember
from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.errors import SaveFailed, Unreadable, cause_of
from tales_tui.core.offers import Link, Menu, Offer
from tales_tui.core.params import flag, ref, text
from tales_tui.core.text import one_line
from tales_tui.storage.folder import Folder, user_folder
from tales_tui.storage.library import CAMPAIGN, read_campaign

_RECENT = "folders"
_MOST = 12
_FOLDER = text(
    "folder", "Folder", "Its path.", hint="Such as: ~/games/salt-coast", path="local"
).main()
_CREATE = flag("create", "If it is new", "Make the folder if it is not there.", "Stop", "Make it")


def _whole(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _remembered() -> list[Path]:
    return [Path(line) for line in recall(_RECENT).split("\n") if os.path.isabs(line)]  # noqa: PTH117


def recent_folders() -> list[Path]:
    """Newest first. One that is away, as on a drive that is unplugged, comes back with it."""
    return [path for path in _remembered() if os.path.isdir(path)]  # noqa: PTH112 (Path's can raise)


def note_visit(folder: Path) -> None:
    here, known = _whole(folder), _remembered()
    if known[:1] != [here] and os.path.isdir(here) and "\n" not in str(here):  # noqa: PTH112
        recent = dict.fromkeys([here, *known])
        remember(_RECENT, "\n".join(map(str, [*recent][:_MOST])))


def campaign_name(path: Path) -> str:
    """The campaign's own name, or else its folder's."""
    try:
        name = read_campaign(path / CAMPAIGN).name
    except Unreadable:
        name = ""
    if path == _whole(user_folder()):
        return name or "Your own characters"
    return name or one_line((path.parent if path.name == "characters" else path).name or str(path))


def _short(path: Path) -> str:
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (Path's version can raise)
    said = one_line(str("~" / path.relative_to(home) if path.is_relative_to(home) else path))
    return said if len(said) <= 40 else f"…{said[-39:]}"


def folder_menu(folder: Folder) -> Menu:
    here, own = _whole(folder.path), _whole(user_folder())
    others = [path for path in dict.fromkeys([*recent_folders(), own]) if path != here]
    steps = [
        Offer(
            "switch-folder",
            {"folder": str(path), "create": path == own},
            campaign_name(path),
            _short(path),
            ready=True,
        )
        for path in others
    ]
    steps.append(Offer("switch-folder", label="Another or a new folder…"))
    if any(path != own for path in others):
        steps.append(Offer("forget-folder", label="Forget one of these…", aside="its files stay"))
    return Menu("Switch campaign", steps, f"You are in {campaign_name(here)}, at {_short(here)}.")


def _typed_folder(typed: str) -> Path:
    """A file manager's "copy as path" puts quotation marks around it."""
    name = typed.strip()
    if len(name) > 1 and name[0] == name[-1] and name[0] in "\"'":
        name = name[1:-1]
    return _whole(Path(os.path.expanduser(name)))  # noqa: PTH111


@action(
    "switch-folder",
    "Switch to another campaign's folder",
    "Each folder has its own sheets, house rules, packs and table.",
    *(_FOLDER, _CREATE),
    form=lambda *_, **__: Form("Another campaign's folder", [_FOLDER, _CREATE], on_quit="forget"),
    gm=True,
)
def switch(current: Folder, context: Context, folder: str, create: bool = False) -> Outcome[Job]:
    if not folder.strip() or "\0" in folder:
        return Refusal("Type the folder's path.", mistyped=True)
    path = _typed_folder(folder)
    there = os.path.isdir(path)  # noqa: PTH112
    if not there and os.path.lexists(path):
        return Refusal(f"{path} is a file. Give the folder that it is in.", mistyped=True)
    if not (there or create):
        return Refusal(
            f"There is no folder {path}. Check the path, or have it made.", mistyped=True
        )
    if there and not Folder(path).sheet_paths() and os.path.isdir(path / "characters"):  # noqa: PTH112
        path /= "characters"  # where `tales` would look, if it were started there

    def go() -> Outcome[None]:
        try:
            path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SaveFailed(path, cause_of(error)) from None
        note_visit(current.path)
        note_visit(path)
        return Done(None, f"Went to {campaign_name(path)}", then=Link("folder", path))

    return Done(Job(go), "", preview=f"Will {'open' if there else 'make and open'} {path}")


@action(
    "forget-folder",
    "Forget a recent campaign's folder",
    "It leaves the list, and its files stay.",
    ref("folder", "Folder", lambda *_: [*map(str, recent_folders())], "Its path.").but(
        path="local"
    ),
    unless=lambda _: "" if recent_folders() else "No folder is remembered.",
    gm=True,
)
def forget(current: Folder, context: Context, folder: int) -> Outcome[Job]:
    path = recent_folders()[folder]
    done = Done(None, f"Took {path} off the list")

    def save() -> Outcome[None]:
        remember(_RECENT, "\n".join(str(each) for each in _remembered() if each != path))
        return done

    return Done(Job(save), done.label)
