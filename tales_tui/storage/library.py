"""A folder's campaign and its homebrew packs."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from tales_tui.core.errors import Unreadable
from tales_tui.core.library import Campaign, Library, Pack
from tales_tui.core.text import did_you_mean, fold, one_line
from tales_tui.games import campaign_model
from tales_tui.storage.document import Document
from tales_tui.storage.listing import stamp, toml_files
from tales_tui.storage.places import CAMPAIGN, PACKS, RESERVED_STEMS
from tales_tui.storage.reading import decode, decode_pack, read_bytes
from tales_tui.storage.sync_copies import copies_reserved_file, original_of
from tales_tui.storage.writing import safe_stem

P = TypeVar("P", bound=Pack)

__all__ = [
    "CAMPAIGN",
    "PACKS",
    "has_library",
    "library_stamp",
    "open_pack",
    "pack_key",
    "pack_paths",
    "read_campaign",
    "read_library",
]


def pack_paths(folder: Path) -> list[Path]:
    """Without the copies that a sync tool has made."""
    return [path for path in toml_files(folder / PACKS) if not original_of(path)]


def has_library(folder: Path) -> bool:
    return any(os.path.lexists(folder / name) for name in (CAMPAIGN, PACKS))


def read_campaign(path: Path) -> Campaign:
    return decode(campaign_model(), read_bytes(path), path)


@contextmanager
def _noting(faults: list[str]) -> Iterator[None]:
    """One file that can't be read never hides the others."""
    try:
        yield
    except Unreadable as error:
        faults.append(str(error))


def read_library(folder: Path) -> Library:
    faults: list[str] = []
    campaign = None
    files: list[Path] = []
    with _noting(faults):
        files = toml_files(folder / PACKS)
    with _noting(faults):
        if os.path.lexists(folder / CAMPAIGN):
            campaign = read_campaign(folder / CAMPAIGN)
    copies = {path: of for path in (*_reserved_copies(folder), *files) if (of := original_of(path))}
    paths = [path for path in files if path not in copies]
    if campaign and campaign.packs is not None:
        # A file that only looks like a copy is used if the campaign asks for it by name.
        known = {pack_key(path.name): path for path in (*files, *paths)}
        paths = [known[pack_key(name)] for name in campaign.packs if pack_key(name) in known]
        faults += [
            f"{CAMPAIGN} uses the pack {name}, which is not in {folder / PACKS}."
            f"{did_you_mean(name, known)}"
            for name in campaign.packs
            if pack_key(name) not in known
        ]
    faults += [_unused_copy(path, of) for path, of in copies.items() if path not in paths]
    packs = []
    for path in paths:
        with _noting(faults):
            packs.append(decode_pack(read_bytes(path), path))
    return Library(tuple(packs), campaign, tuple(faults))


def _reserved_copies(folder: Path) -> list[Path]:
    try:
        return [path for path in toml_files(folder, RESERVED_STEMS) if copies_reserved_file(path)]
    except Unreadable:  # listing the sheets says why
        return []


def _unused_copy(copy: Path, original: Path) -> str:
    return one_line(
        f"{copy} is a sync tool's copy of {original.name}, and is not used. "
        "Take what you need from it, and delete it."
    )


def library_stamp(folder: Path) -> object:
    """Differs once the campaign or any pack has changed, or a copy has come or gone."""
    paths = [folder / CAMPAIGN, *_reserved_copies(folder)]
    with suppress(Unreadable):
        paths += toml_files(folder / PACKS)
    return [(path, stamp(path)) for path in paths]


def open_pack(folder: Path, name: str, blank: P) -> Document[P]:
    """The pack with this name, to add to: `blank` if there is none yet."""

    def decoder(raw: bytes, path: Path) -> P:
        pack = decode_pack(raw, path)
        if isinstance(pack, type(blank)):
            return pack
        raise Unreadable(path, "is a pack for the other game. Choose another name.")

    for path in pack_paths(folder):
        if pack_key(path.name) == pack_key(name):
            return Document.open(path, decoder)
    return Document(folder / PACKS / f"{pack_key(name)}.toml", blank, decoder)


def pack_key(name: str) -> str:
    """The stem of a pack's file, from its name or from how a campaign lists it."""
    return safe_stem(fold(name).removeprefix(f"{PACKS}/").removesuffix(".toml"))
