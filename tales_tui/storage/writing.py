"""Writing a file so that a crash or a full disk leaves the old one whole."""

import os
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from tales_tui.core.typed import Mistyped
from tales_tui.storage import disk, drafts, windows

_MAX_STEM_BYTES = 80


def write_atomically(path: Path, content: bytes | disk.Parts, mode: int | None = None) -> None:
    """Replace the file, or the one that it links to, in one step. Raises OSError.

    A file that is there keeps its mode. A new one gets `mode`, or else the usual one.
    """
    target = disk.real(path)
    draft = drafts.beside(target, os.urandom(6).hex())
    try:
        drafts.write(draft, target, content, mode)
        disk.replace(draft, target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    disk.flush_folder(target.parent)


def safe_stem(name: str) -> str:
    """A file name for a character that is valid on Linux, macOS and Windows."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    # Accents come off Latin letters only: in other scripts a mark can be a vowel.
    letters = re.sub("(?<=[a-z])[\u0300-\u036f]+|['’]", "", letters)
    kept = "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in letters)
    words = [word for word in kept.split() if any(c.isalnum() for c in word)]
    stem = unicodedata.normalize("NFC", "-".join(words))
    stem = stem.encode()[:_MAX_STEM_BYTES].decode(errors="ignore").strip("-") or "character"
    return f"{stem}-sheet" if windows.DEVICES.fullmatch(stem) else stem


def unused_path(folder: Path, stem: str, suffix: str, reserved: Iterable[str] = ()) -> Path:
    """A path that no file has, even on a drive that ignores letter case."""
    names = [*reserved]
    with suppress(OSError):
        names += [entry.name for entry in folder.iterdir()]
    taken = {unicodedata.normalize("NFC", name).casefold() for name in names}
    candidates = (f"{stem}{'' if n == 1 else f'-{n}'}{suffix}" for n in count(1))
    return folder / next(name for name in candidates if name.casefold() not in taken)


def typed_path(typed: str, suffix: str) -> Path:
    """A file name or path from a dialog, given the ending if it lacks it."""
    name = os.path.expanduser(typed.strip())  # noqa: PTH111 (Path's version can raise)
    if not Path(name).name or name.endswith(("/", os.sep)) or "\0" in name:
        raise Mistyped("Type a file name, or a whole path to use another folder.")
    path = Path(name if name.lower().endswith(suffix) else name + suffix)
    if objection := windows.objection_to(path):
        raise Mistyped(f"{objection}.")
    return path


def existing_path(typed: str) -> Path | None:
    """The file that was typed, or dragged into a terminal, which quotes or escapes its name."""
    name = typed.strip()
    for spelling in (name, name.strip("'\""), re.sub(r"\\(.)", r"\1", name)):
        if os.path.isfile(found := os.path.expanduser(spelling)):  # noqa: PTH111, PTH113 (Path's can raise)
            return Path(found)
    return None
