"""A folder's campaign and its homebrew packs."""

from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from tales_tui.core.errors import Unreadable
from tales_tui.core.library import Campaign, Library, Pack
from tales_tui.core.text import did_you_mean, fold
from tales_tui.games import campaign_model
from tales_tui.storage.document import Document
from tales_tui.storage.listing import stamp, toml_files
from tales_tui.storage.reading import decode, decode_pack, read_bytes
from tales_tui.storage.writing import safe_stem

P = TypeVar("P", bound=Pack)

CAMPAIGN = "campaign.toml"
PACKS = "packs"


def pack_paths(folder: Path) -> list[Path]:
    return toml_files(folder / PACKS)


def has_library(folder: Path) -> bool:
    return (folder / CAMPAIGN).exists() or (folder / PACKS).is_dir()


def read_campaign(path: Path) -> Campaign:
    return decode(campaign_model(), read_bytes(path), path)


def read_library(folder: Path) -> Library:
    faults: list[str] = []
    campaign = None
    paths: list[Path] = []
    try:
        paths = pack_paths(folder)
        if (folder / CAMPAIGN).exists():
            campaign = read_campaign(folder / CAMPAIGN)
    except Unreadable as error:
        faults.append(str(error))
    if campaign and campaign.packs is not None:
        known = {_pack_key(path.name): path for path in paths}
        paths = [known[_pack_key(name)] for name in campaign.packs if _pack_key(name) in known]
        faults += [
            f"{CAMPAIGN} uses the pack {name}, which is not in {folder / PACKS}."
            f"{did_you_mean(name, known)}"
            for name in campaign.packs
            if _pack_key(name) not in known
        ]
    packs = []
    for path in paths:
        try:
            packs.append(decode_pack(read_bytes(path), path))
        except Unreadable as error:
            faults.append(str(error))
    return Library(tuple(packs), campaign, tuple(faults))


def library_stamp(folder: Path) -> object:
    """Differs once the campaign or any pack has changed."""
    paths = [folder / CAMPAIGN]
    with suppress(Unreadable):
        paths += pack_paths(folder)
    return [(path, stamp(path)) for path in paths]


def open_pack(folder: Path, name: str, blank: P) -> Document[P]:
    """The pack with this name, to add to: `blank` if there is none yet."""

    def decoder(raw: bytes, path: Path) -> P:
        pack = decode_pack(raw, path)
        if isinstance(pack, type(blank)):
            return pack
        raise Unreadable(path, "is a pack for the other game. Choose another name.")

    for path in pack_paths(folder):
        if _pack_key(path.name) == _pack_key(name):
            return Document.open(path, decoder)
    return Document(folder / PACKS / f"{_pack_key(name)}.toml", blank, decoder)


def _pack_key(name: str) -> str:
    return safe_stem(fold(name).removeprefix(f"{PACKS}/").removesuffix(".toml"))
