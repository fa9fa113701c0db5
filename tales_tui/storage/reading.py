"""A file's bytes to a model, or to a message that says what is wrong and where."""

import codecs
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import tomli
from pydantic import ValidationError

from tales_tui.core.errors import Unreadable
from tales_tui.core.game import Game
from tales_tui.core.library import NO_LIBRARY, Library, Pack
from tales_tui.core.model import FIRST_FORMAT, FORMAT, Character, Count, Frozen, complaint
from tales_tui.core.text import one_line
from tales_tui.core.typed import Mistyped, one_of, spelled_as
from tales_tui.games import DEFAULT_GAME, GAMES, game_named
from tales_tui.storage import kinds
from tales_tui.storage.disk import is_there
from tales_tui.storage.loose import tidy

M = TypeVar("M", bound=Frozen)
MAX_FILE_BYTES = 4 * 2**20
# UTF-32 comes first, as one of its marks starts with one of UTF-16's.
_BYTE_ORDER_MARKS = {
    "UTF-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "UTF-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}


class _Head(Frozen):
    format: Count = FIRST_FORMAT
    game: str = DEFAULT_GAME


def read_bytes(path: Path, most: int = MAX_FILE_BYTES) -> bytes:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise Unreadable(path, "is a folder or a device, not a file.")
        with path.open("rb") as file:
            return within_limit(file.read(most + 1), path, most)
    except OSError as error:
        raise Unreadable(path, f"{error.strerror}.") from None


def read_if_there(path: Path) -> bytes | None:
    return read_bytes(path) if is_there(path) else None


def within_limit(raw: bytes, path: Path | str, most: int = MAX_FILE_BYTES) -> bytes:
    if len(raw) > most:
        raise Unreadable(path, f"is larger than the limit of {most >> 20} MiB.")
    return raw


def as_text(raw: bytes, path: Path | str) -> str:
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        marked = (name for name, marks in _BYTE_ORDER_MARKS.items() if raw.startswith(marks))
        name = next(marked, None)
        cause = f"is saved as {name}" if name else f"line {line} is not UTF-8 text"
        raise Unreadable(path, f"{cause}. Save the file again with the UTF-8 encoding.") from None


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except tomli.TOMLDecodeError as error:
        lines = error.doc.split("\n")
        line = one_line(lines[error.lineno - 1][:60])
        hint = ""
        if error.msg == "Invalid value":
            hint = " Text needs straight double quotes around it."
        if line.startswith("```"):
            hint = " Delete the lines of backticks, which are a forum's or a chat's."
        if "\xa0" in lines[error.lineno - 1]:
            hint = " It has a no-break space, as copied from a web page. Type a plain one."
        cause = f"line {error.lineno} is not valid TOML ({error.msg[:200]}): `{line}`.{hint}"
        raise Unreadable(path, cause) from None
    except RecursionError:
        raise Unreadable(path, "has brackets or keys nested too deeply.") from None
    except ValidationError as error:
        field, cause = complaint(error)
        joint = ": " if cause[0].isupper() else " "
        raise Unreadable(path, f"{field}{joint}{cause}.") from None
    except Mistyped as error:
        raise Unreadable(path, str(error)) from None


def _parse(raw: bytes, path: Path) -> tuple[dict[str, Any], Game[Any]]:
    """The file's tables and its game. A newer format is refused before anything else is read."""
    try:
        data = tomli.loads(as_text(raw, path).replace("\r\n", "\n").replace("\r", "\n"))
    except tomli.TOMLDecodeError:
        raise
    except ValueError:
        raise Mistyped("holds a number with thousands of digits.") from None
    typed = {key: value for key, value in data.items() if spelled_as(key, ("format", "game"))}
    for name in GAMES:  # a head as we save it is right, and needs no validator built to say so
        if typed == {"format": FORMAT, "game": name} and type(typed["format"]) is int:
            return data, game_named(name)
    head = _Head(**tidy(_Head, typed))
    if head.format > FORMAT:
        raise Mistyped(
            f"is in format {head.format}, and this version of tales reads up to format {FORMAT}. "
            "Update tales-tui to open it. The file has not been touched."
        )
    if head.format < 1:
        raise Mistyped("format must be at least 1.")
    try:
        return data, game_named(one_of(head.game, GAMES))
    except Mistyped as error:
        raise Mistyped(f"game: {error}") from None


def decode(model: type[M], raw: bytes, path: Path) -> M:
    with _explained(path):
        return model(**tidy(model, _parse(raw, path)[0]))


def decode_sheet(
    raw: bytes, path: Path, library: Callable[[], Library] = lambda: NO_LIBRARY
) -> Character:
    with _explained(path):
        data, game = _parse(raw, path)
    if kind := kinds.other_than_sheet(data, game, raw, path):
        raise Unreadable(path, f"is {kind}, not a character sheet.")
    if not data:
        raise Unreadable(path, 'is empty. A sheet needs at least a line such as: name = "Ione"')
    try:
        return _character(data, game, path, library)
    except Unreadable as error:
        if not kinds.fits_a_pack(data, game):
            raise
        cause = f"looks like {kinds.A_PACK}, not a character sheet. As a sheet, {error.cause}"
        raise Unreadable(path, cause) from None


def decode_export(raw: bytes, path: Path) -> Character:
    """The character in a JSON export, which also holds what was worked out from it."""
    import json

    with _explained(path):
        try:
            data = json.loads(raw)
        except ValueError as error:
            raise Mistyped(f"is not valid JSON ({error}).") from None
        model = game_named(one_of(str(data.get("game")), GAMES)).model
        fields = {name: data[name] for name in model.model_fields if name in data}
        character: Character = model.model_validate_json(json.dumps(fields), strict=False)
        return character


def _character(
    data: dict[str, Any], game: Game[Any], path: Path, library: Callable[[], Library]
) -> Character:
    with _explained(path):
        try:
            tidied = tidy(game.model, data)
        except Mistyped as error:
            raise Mistyped(f"{error}{_other_game_hint(data)}") from None
        character: Character = game.model(**game.complete(tidied, library))
        return character


def _other_game_hint(data: dict[str, Any]) -> str:
    """For a sheet that only lacks its `game` line."""
    for game in map(game_named, GAMES):
        with suppress(Mistyped):
            tidy(game.model, data)
            return f' If this is a {game.title} sheet, start it with: game = "{game.id}"'
    return ""


def decode_pack(raw: bytes, path: Path) -> Pack:
    with _explained(path):
        data, game = _parse(raw, path)
        return game.pack_model(**game.complete_pack(tidy(game.pack_model, data)))


def outline_of(path: Path) -> kinds.Outline | None:
    """What a file says that it is, whether or not the rest is right. None if it is not TOML."""
    try:
        with _explained(path):
            raw = read_bytes(path)
            return kinds.outline(*_parse(raw, path), raw, path)
    except Unreadable:
        return None
