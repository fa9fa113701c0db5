"""The table's log as people read it: what stands, what undo would reverse, and what is hidden."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from tales_tui.core.errors import SaveFailed, cause_of
from tales_tui.core.table import Hidden, Table, most_hidden
from tales_tui.core.text import one_line
from tales_tui.storage import table_log
from tales_tui.storage.places import table_log_path
from tales_tui.storage.table_log import Entry


class LogLine(NamedTuple):
    number: int
    round: int
    age: int
    """How many rounds ago. A round's number starts again with each challenge."""
    entry: Entry
    public: str
    """What the players may be told, if anything."""
    hidden: bool
    """Whether the GM has hidden this very line."""

    def _said(self, text: str) -> str:
        return f"{self.entry.who}: {text}" if self.entry.who and text else text

    @property
    def text(self) -> str:
        return self._said(_in_full(self.entry.text, self.entry))

    @property
    def posted(self) -> str:
        return self._said(self.public)

    def as_json(self) -> dict[str, Any]:
        entry = self.entry
        return {
            "line": self.number,
            "round": self.round,
            "when": entry.when.isoformat(timespec="seconds"),
            "who": entry.who,
            "text": self.text,
            "posted": self.posted,
            "faces": [*entry.faces],
            "typed": entry.typed,
        }


class Log:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._reader = table_log.Reader(folder)
        self._start()

    def _start(self) -> None:
        self._lines: list[Entry] = []
        self.done: list[Entry] = []
        """The steps and redos that undo could reverse, oldest first."""
        self.undone: list[Entry] = []
        """The undos that redo could reverse."""
        self._origins: dict[str, str] = {}
        self._struck: set[str] = set()

    def catch_up(self) -> bool:
        """Whether there was any news."""
        entries, afresh = self._reader.more()
        news = bool(entries or (afresh and self._lines))
        if afresh:
            self._start()
        for entry in entries:
            self._take(entry)
        return news

    def _take(self, entry: Entry) -> None:
        if entry.kind in ("step", "roll"):
            self._lines.append(entry)
            if entry.kind == "step":
                self.done.append(entry)
                self.undone.clear()
            return
        if entry.kind == "moved":
            for stack in (self.done, self.undone):
                stack[:] = [_moved(each, entry.target, entry.text) for each in stack]
            return
        for stack in (self.done, self.undone):
            stack[:] = [each for each in stack if each.id != entry.target]
        origin = self._origins[entry.id] = self._origins.get(entry.target, entry.target)
        if entry.kind == "undo":
            self._struck.add(origin)
            self.undone.append(entry)
        elif entry.kind == "redo":
            self._struck.discard(origin)
            self.done.append(entry)

    def lines(self, table: Table) -> Iterator[LogLine]:
        """Those that stand, newest first."""
        foes: dict[str, Hidden] = {foe.name: foe.hidden for foe in table.foes}
        hides: dict[str, bool] = {}
        round, age = table.round, 0
        for number in range(len(self._lines), 0, -1):
            entry = self._lines[number - 1]
            if entry.id in self._struck:
                continue
            if entry.hides:
                hides = entry.hides | hides
                continue
            if entry.ends_round is not None:
                round, age = entry.ends_round, age + 1
            foes |= entry.gone  # a foe that has left stays as hidden as it last was
            now = most_hidden(foes.get(name, then) for name, then in entry.foes.items())
            if entry.renames:
                foes |= dict.fromkeys(entry.foes, now)
            hidden = hides.get(entry.id, False)
            public = entry.text if entry.public is None else entry.public
            public = told(most_hidden([now, *entry.foes.values()]), public, entry.veiled)
            yield LogLine(
                number, round, age, entry, "" if hidden else _in_full(public, entry), hidden
            )


def told(hidden: Hidden, public: str, veiled: str) -> str:
    """What may be said of a step, given how hidden its foes are."""
    return {"nothing": public, "numbers": veiled, "all": ""}[hidden]


def _in_full(text: str, entry: Entry) -> str:
    return f"{text} (typed in)" if text and entry.typed else text


def _moved(entry: Entry, old: str, new: str) -> Entry:
    sheets = tuple(
        sheet.model_copy(update={"file": new}) if sheet.file == old else sheet
        for sheet in entry.sheets
    )
    return entry if sheets == entry.sheets else entry.model_copy(update={"sheets": sheets})


def record(folder: Path, entry: Entry, held: bool = False) -> None:
    """Raises `SaveFailed`."""
    # Users' words are in all of these, and a line break in one could pass for another line.
    texts = {name: getattr(entry, name) for name in ("who", "text", "public", "veiled")}
    entry = entry.model_copy(update={name: one_line(text) for name, text in texts.items() if text})
    try:
        table_log.add(folder, entry, held)
    except OSError as error:
        raise SaveFailed(table_log_path(folder), cause_of(error)) from None


def add_roll(
    folder: Path,
    who: str,
    text: str,
    faces: Sequence[int] = (),
    typed: bool = False,
    *,
    public: str | None = None,
    when: datetime | None = None,
) -> None:
    """From any process or thread. The GM can hide it, but no undo takes it back.

    `public` is what a post says in place of the text. Raises `SaveFailed`.
    """
    entry = Entry(kind="roll", who=who, text=text, faces=tuple(faces), typed=typed, public=public)
    record(folder, entry.model_copy(update={"when": when}) if when else entry)


def follow_move(old: Path, new: Path) -> None:
    """So that undo still finds a sheet whose file is renamed. Raises `SaveFailed`."""
    if table_log_path(new.parent).exists():
        record(new.parent, Entry(kind="moved", target=old.name, text=new.name))
