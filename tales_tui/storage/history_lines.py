"""A line of a history file: one JSON object, which ends with its id, a sum and its own check."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple
from zlib import crc32

from tales_tui.storage.patches import Patch

# These come last, so that a save learns them from the file's last bytes.
_ENDING = re.compile(rb',"id":(\d{1,12}),"sum":"([0-9a-f]{8})","check":"([0-9a-f]{8})"}\r?\n\Z')
ENDING_BYTES = 80


class Record(NamedTuple):
    id: int
    when: datetime
    text: str
    sum: str
    """Of the sheet's file, as the change left it."""
    patches: tuple[Patch, ...] = ()
    sheet: str | None = None
    """The whole sheet, where there was no known version to make patches from."""
    undoes: int | None = None
    moved: tuple[str, str] | None = None
    """The file's old and new names. Such a line is no change: it repeats the last one's id."""
    shared: bool = False
    """Whether other sheets were changed along with this one."""


def sum_of(content: bytes) -> str:
    return f"{crc32(content):08x}"


def written(record: Record) -> bytes:
    fields = {
        "when": record.when.isoformat(timespec="seconds"),
        "text": record.text,
        "undoes": record.undoes,
        "shared": record.shared or None,
        "moved": record.moved,
        "patches": record.patches or None,
        "sheet": record.sheet,
        "id": record.id,
        "sum": record.sum,
    }
    given = {name: value for name, value in fields.items() if value is not None}
    text = json.dumps(given, ensure_ascii=False, separators=(",", ":"))
    body = text.removesuffix("}").encode(errors="replace")
    return body + f',"check":"{sum_of(body)}"}}\n'.encode()


def last_in(ending: bytes) -> tuple[int, str] | None:
    """The id and the sum of the last line, if it ends as it should."""
    found = _ENDING.search(ending)
    return (int(found[1]), found[2].decode()) if found else None


def records_in(content: bytes) -> Iterator[Record]:
    """A damaged line is passed over, which leaves a gap in the ids."""
    for line in content.splitlines():
        body, _, check = line.rpartition(b',"check":')
        if check == f'"{sum_of(body)}"}}'.encode():
            with suppress(ValueError, TypeError, LookupError, RecursionError):
                yield _record(json.loads(line))


def _record(fields: dict[str, Any]) -> Record:
    return Record(
        int(fields["id"]),
        datetime.fromisoformat(fields["when"]),
        str(fields["text"]),
        fields["sum"],
        tuple(Patch((at[0], *at[1:]), was, now) for at, was, now in fields.get("patches", ())),
        str(fields["sheet"]) if "sheet" in fields else None,
        int(fields["undoes"]) if "undoes" in fields else None,
        (str(fields["moved"][0]), str(fields["moved"][1])) if "moved" in fields else None,
        bool(fields.get("shared")),
    )
