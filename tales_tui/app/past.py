"""A sheet's lasting history: its changes, the sheet as it was, and reversing one change."""

from datetime import datetime
from typing import Any, NamedTuple

from tales_tui.core.edits import Done, Outcome, Refusal, worsened
from tales_tui.core.history import stepped
from tales_tui.core.model import Character
from tales_tui.core.text import counted, shortened
from tales_tui.core.typed import Mistyped, NotThere
from tales_tui.games import game_of
from tales_tui.storage import history_file
from tales_tui.storage.document import Document
from tales_tui.storage.history_lines import Record, sum_of
from tales_tui.storage.reversing import DependedOn, without_first
from tales_tui.storage.timeline import Change, built, found_as, replayed, rewound, undone

NOTHING = "There is nothing to undo."
NO_CHANGES = "No changes yet. The history starts with the next one."
_SHARED = "That change went to other sheets too, and they stay as they are."
_GIFT = (
    "“{}” is on another sheet too, so undoing it here would copy or lose the item. "
    "Give it back instead. Earlier changes can still be undone from the history."
)
_DAMAGED = "The history is damaged between change {} and now. Restore a backup instead."


class Logged(NamedTuple):
    id: int
    when: datetime
    text: str
    undone: bool

    def cells(self) -> tuple[str, str, str]:
        text = f"{self.text} (undone)" if self.undone else self.text
        return str(self.id), f"{self.when:%Y-%m-%d %H:%M}", text

    def as_json(self) -> dict[str, Any]:
        return {"id": self.id, "when": self.when.isoformat(timespec="seconds"), "text": self.text}


def _changes(document: Document[Character]) -> list[Change]:
    records = history_file.read(document.path)
    changes, left_as = replayed(records, document.path)
    if records and records[-1].sum != sum_of(document.seen or b""):
        # Changed outside since the last save. The next one will give it this id.
        noticed = Record(records[-1].id + 1, datetime.now().astimezone(), "", "")
        return found_as(noticed, left_as, document.value, changes)
    return changes


def _named(change: Change) -> str:
    return f"change {change.id} ({shortened(change.text)})"


def _reversing(change: Change) -> str:
    """As the subject of a sentence. To undo an undo is to redo."""
    verb, _, words = stepped(change.text).partition(": ")
    return f"{verb}ing “{shortened(words)}”"


def _belongings(character: Character) -> list[str]:
    game = game_of(character)
    return [
        name for each in (character, *game.minions(character)) for name in game.belongings(each)
    ]


class Past:
    def __init__(self, document: Document[Character]) -> None:
        self._now, self._path = document.value, document.path
        self._changes: list[Change] = _changes(document)
        self._undone = undone(self._changes)

    def log(self) -> list[Logged]:
        """Newest first."""
        return [Logged(c.id, c.when, c.text, c.id in self._undone) for c in self._changes[::-1]]

    def gaps(self) -> list[str]:
        if fault := history_file.fault(self._path):
            return [fault]
        return [
            f"The history is damaged just before change {change.id}, and can't go back past it."
            for change in self._changes
            if not change.follows
        ]

    def _since(self, id: int) -> list[Change]:
        """That change, and all that follow it."""
        for place, change in enumerate(self._changes):
            if change.id == id:
                return self._changes[place:]
        ids = [change.id for change in self._changes]
        known = f"Its IDs run from {ids[0]} to {ids[-1]}." if ids else "It is empty."
        raise Mistyped(f"There is no change {id} in the history of {self._now.name}. {known}")

    def old_file_name(self) -> str | None:
        """The name to go back to, if the latest change reversed one that renamed the file."""
        undoes = self._changes[-1].undoes if self._changes else None
        moved = next((change.moved for change in self._changes if change.id == undoes), None)
        return moved[0] if moved and moved[1] == self._path.name else None

    def at(self, id: int) -> Character:
        """The sheet as that change left it. Raises `Mistyped`."""
        later = self._since(id)[1:]
        try:
            if not later or later[0].follows:
                return built(type(self._now), rewound(self._now, later))
        except ValueError:
            pass
        raise NotThere(_DAMAGED.format(id))

    def latest(self) -> int:
        """The newest change that stands and is not itself an undo. Raises `NotThere`."""
        for change in self._changes[::-1]:
            if change.patches is None:
                break
            if change.undoes is None and change.id not in self._undone:
                return change.id
        raise NotThere(NOTHING)

    def without(self, id: int) -> Outcome[Character]:
        """The sheet with one change reversed, labelled with its words. Raises `Mistyped`."""
        change, *later = self._since(id)
        if change.patches is None:
            return Refusal(f"The history has nothing from before {_named(change)} to go back to.")
        if id in self._undone:
            done = "undone" if stepped(change.text).startswith("Undo") else "reversed"
            return Refusal(f"Change {id} has been {done} already.")
        warning = _SHARED if change.shared else ""
        now, game, model = self._now, game_of(self._now), type(self._now)
        try:
            data = rewound(now, [change, *later])
            before, after = built(model, data), self.at(id)
            if change.shared and _belongings(before) != _belongings(after):
                return Refusal(_GIFT.format(shortened(change.text)))
            if now == after and all(c.undoes or c.id in self._undone for c in later):
                return Done(before, change.text, warning)
            data = without_first(data, [change, *later], ("format", *game.running_totals))
            result = built(model, data).but(format=max(before.format, now.format))
        except DependedOn as error:
            *others, last = error.later
            more = f", as do {counted(len(others), 'other change')}" if others[1:] else ""
            if len(others) == 1:
                more = f", as does {_named(others[0])}"
            return Refusal(f"The later {_named(last)} depends on it{more}. Undo that first.")
        except NotThere:
            raise
        except ValueError:
            if all(c.follows and c.patches is not None for c in later):
                return Refusal(f"What change {id} touched is no longer as it left it.")
            return Refusal(_DAMAGED.format(id))
        outcome = game.settle_reversal(before, after, now, result)
        if isinstance(outcome, Refusal):
            return outcome
        if broken := worsened(game.problems(now), game.problems(outcome.value)):
            return Refusal(f"{_reversing(change)} would break a rule. {broken[0].message}")
        if outcome.value == now:
            return Refusal(f"{_reversing(change)} would change nothing.")
        return Done(outcome.value, change.text, warning)
