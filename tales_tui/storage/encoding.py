"""A model as readable TOML, and a post's bytes as text."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import tomli_w

from tales_tui.core.errors import Unreadable
from tales_tui.core.model import Character, Frozen, Stored
from tales_tui.core.tuples import memo

_FIRST = (*Character.model_fields, "name", "kind", "phase", "rules")


def plain(model: Frozen) -> dict[str, Any]:
    """The model as tables and lists, less the defaults that it need not spell out."""
    return {name: _plain(value) for name, value in saved_fields(model)}


def _plain(value: object) -> object:
    if isinstance(value, Frozen):
        return plain(value)
    return [_plain(each) for each in value] if isinstance(value, tuple) else value


@cache
def _defaults(model: type[Frozen]) -> list[tuple[str, object]]:
    """Each field and its default, with who the character is at the top."""
    fields = model.model_fields
    first = _FIRST if issubclass(model, Character) else ("format", "game", "name")
    names = dict.fromkeys([*(name for name in first if name in fields), *fields])
    return [(name, ... if name in model.ALWAYS_SAVED else fields[name].default) for name in names]


def saved_fields(model: Frozen) -> list[tuple[str, Any]]:
    values = model.__dict__
    return [
        (name, values[name])
        for name, default in _defaults(type(model))
        if values[name] is not None and values[name] != default
    ]


def _dumps(tables: dict[str, Any]) -> str:
    return tomli_w.dumps(tables, multiline_strings=True)


@lru_cache(maxsize=32_768)
def _entry(name: str, entry: Frozen) -> bytes:
    # tomli-w would squeeze short entries onto one line each; [[tables]] are easier to edit.
    return _dumps({name: plain(entry)}).replace(f"[{name}]", f"[[{name}]]", 1).encode()


@cache
def _entries(name: str) -> Any:
    """Every key press saves, so a long ledger is encoded once and not each time."""
    return memo(lambda entries: b"\n".join(_entry(name, entry) for entry in entries))


@lru_cache(maxsize=4)
def _joined(*lists: bytes) -> bytes:
    return b"\n".join([b"", *lists])


def encode(model: Frozen) -> bytes:
    return b"".join(encode_parts(model))


def encode_parts(model: Frozen) -> tuple[bytes, bytes]:
    """The head, and the lists. Those are the very same bytes for as long as no list changes."""
    head, lists = {}, []
    for name, value in saved_fields(model.to_save() if isinstance(model, Stored) else model):
        if isinstance(value, tuple) and value and isinstance(value[0], Frozen):
            lists.append(_entries(name)(value))
        else:
            head[name] = _plain(value)
    return _dumps(head).encode(), _joined(*lists)


def post_text(raw: bytes, path: Path | str) -> str:
    from charset_normalizer import from_bytes  # only a post needs it

    # Left to choose among all code pages, it takes a short Windows-1252 text for another.
    usual = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
    if (text := from_bytes(raw, cp_isolation=usual, threshold=1.0).best()) is None:
        raise Unreadable(path, "is not text. Save the post as a plain text file.")
    return str(text)
