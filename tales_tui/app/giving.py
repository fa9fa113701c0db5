"""Giving an item to a minion, to its owner, or to a hero on another sheet."""

from pathlib import Path
from typing import Any, NamedTuple, Protocol

from tales_tui.app.actor import Job, Surroundings
from tales_tui.app.open_file import OpenFile, Whole
from tales_tui.core.actions import Context, action
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.game import Game
from tales_tui.core.model import Character
from tales_tui.core.params import ref
from tales_tui.storage import disk
from tales_tui.storage.sync_copies import original_of


class Giver(Protocol):
    around: Surroundings
    file: OpenFile[Character]

    @property
    def game(self) -> Game[Character]: ...
    @property
    def character(self) -> Character: ...
    @property
    def minion_index(self) -> int | None: ...


class _Taker(NamedTuple):
    character: Character
    minion: int | None = None
    path: Path | None = None
    """None for someone on the giver's own sheet."""


def _takers(giver: Giver) -> list[_Taker]:
    owner, game = giver.file.value, giver.game
    here = [_Taker(owner), *(_Taker(minion, n) for n, minion in enumerate(game.minions(owner)))]
    found = [taker for taker in here if taker.minion != giver.minion_index]
    for path, read in giver.around.folder.sheets():
        plays = isinstance(read, Character) and read.game == owner.game
        if plays and disk.real(path) != disk.real(giver.file.path) and not original_of(path):
            assert isinstance(read, Character)
            if game.overview(read).in_party:
                found.append(_Taker(read, path=path))
    return found


def _with(game: Game[Character], owner: Character, minion: int | None, new: Character) -> Character:
    return new if minion is None else game.with_minion(owner, minion, new)


def _nothing(giver: Giver) -> str:
    has = giver.game.belongings(giver.character)
    return "" if has else f"{giver.character.name} has nothing to give."


@action(
    "give-item",
    "Give an item to another",
    "To a minion, its owner, or another hero in the folder. Nobody pays for it.",
    ref("item", "Item", lambda giver, *_: giver.game.belongings(giver.character), "One of yours."),
    ref(
        "to",
        "Hero or minion",
        lambda giver, *_: [taker.character.name for taker in _takers(giver)],
        "Who gets it.",
    ),
    unless=_nothing,
)
def give(giver: Giver, context: Context, item: int, to: int) -> Outcome[Any]:
    game, taker = giver.game, _takers(giver)[to]
    done = game.hand_over(giver.character, item, taker.character, context.today)
    if isinstance(done, Refusal):
        return Refusal(done.reason)
    (gave, got), whole = done.value, giver.file.value
    # The owner goes first, since each minion is put into it.
    for minion, new in sorted(
        [(giver.minion_index, gave), *([] if taker.path else [(taker.minion, got)])],
        key=lambda each: each[0] is not None,
    ):
        whole = _with(game, whole, minion, new)
    if taker.path is None:
        return Done(Whole(whole), done.label, done.warning)
    name = game.belongings(giver.character)[item]
    words = f"Got {name} from {giver.character.name}"
    return Done(Job(lambda: _save(giver, whole, taker, got, done, words)), done.label, done.warning)


def _save(
    giver: Giver, whole: Character, taker: _Taker, got: Character, done: Done[Any], words: str
) -> Outcome[None]:
    from tales_tui.storage.together import Change, save_together

    assert taker.path is not None
    theirs = giver.around.folder.open_sheet(taker.path)
    if giver.file.failure or not giver.file.document.on_disk:
        return Refusal("The latest edits are not saved. Save them, and then give it.")
    if theirs.value != taker.character:
        return Refusal(f"{taker.character.name}'s sheet has just changed. Give it again.")
    changes = [Change(giver.file.document, whole, done.label), Change(theirs, got, words)]
    notices = save_together(changes, "the gift")
    giver.file.saved_elsewhere()
    return Done(None, done.label, done.warning, notices=tuple(notices))
