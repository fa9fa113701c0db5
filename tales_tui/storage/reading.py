"""A file's bytes to a model, or to a message that says what is wrong and where."""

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
from tales_tui.core.model import FORMAT, Character, Count, Frozen, complaint
from tales_tui.core.text import one_line
from tales_tui.core.typed import Mistyped, one_of, spelled_as
from tales_tui.games import DEFAULT_GAME, GAMES, game_named
from tales_tui.storage.loose import tidy

M = TypeVar("M", bound=Frozen)
MAX_FILE_BYTES = 4 * 2**20


class _Head(Frozen):
    format: Count = FORMAT
    game: str = DEFAULT_GAME


def read_bytes(path: Path) -> bytes:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise Unreadable(path, "is a folder or a device, not a file.")
        with path.open("rb") as file:
            return within_limit(file.read(MAX_FILE_BYTES + 1), path)
    except OSError as error:
        raise Unreadable(path, f"{error.strerror}.") from None


def within_limit(raw: bytes, path: Path | str) -> bytes:
    if len(raw) > MAX_FILE_BYTES:
        raise Unreadable(path, f"is larger than the limit of {MAX_FILE_BYTES >> 20} MiB.")
    return raw


def as_text(raw: bytes, path: Path | str) -> str:
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        cause = f"line {line} is not UTF-8 text. Save the file again with the UTF-8 encoding."
        raise Unreadable(path, cause) from None


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except tomli.TOMLDecodeError as error:
        lines = error.doc.split("\n")
        line = one_line(lines[error.lineno - 1][:60])
        hint = " Text needs straight double quotes around it." * (error.msg == "Invalid value")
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
        data = tomli.loads(as_text(raw, path))
    except tomli.TOMLDecodeError:
        raise
    except ValueError:
        raise Mistyped("holds a number with thousands of digits.") from None
    typed = {key: value for key, value in data.items() if spelled_as(key, ("format", "game"))}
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
