"""What else turns up in a characters folder: sync tools' copies, other files and bad entries."""

import os
from pathlib import Path

import pytest

from tales_tui.core.errors import Unreadable
from tales_tui.games import campaign_model, table_model
from tales_tui.storage import sync_copies
from tales_tui.storage.encoding import encode
from tales_tui.storage.finding import find_sheet
from tales_tui.storage.folder import TABLE
from tales_tui.storage.library import pack_paths
from tales_tui.storage.sync_copies import original_of
from tales_tui.tavern.model import Hero
from tests.support.files import saved

CERTAIN = [
    " (Ann's conflicted copy 2026-12-26)",
    " (Ann's conflicted copy 2026-12-26 (1))",
    " (Copie en conflit de Ann 2026-12-26)",
    " (Case Conflict)",
    " (Case Conflict 1)",
    " (conflicted copy 2026-12-26 101500)",
    "_conflict-20261226-101500",
    ".sync-conflict-20261226-101500-ABCDEFG",
]
POSSIBLE = ["-DESKTOP-4F2K9QA", "-LAPTOP-2", "-Ann’s MacBook Pro", " 2", " (1)"]
PACK = '[[traits]]\nname = "Yodel"\ncategory = "general"\n'


def write(folder, name, text):
    path = folder.path / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize("mark", CERTAIN + POSSIBLE)
def test_a_sheets_copy_is_listed_and_knows_its_original(folder, mark):
    original = saved(folder, Hero(name="Captain Ione"))
    copy = write(folder, f"captain-ione{mark}.toml", 'Name = "captain ione"\nnotes = "Theirs"')
    assert (original_of(copy), original_of(original)) == (original, None)
    assert set(folder.sheet_paths()) == {copy, original}
    assert (find_sheet(folder, "Ione"), find_sheet(folder, copy.stem)) == (original, copy)
    copy.write_text('name = "Somebody Else"')
    assert original_of(copy) == (original if mark in CERTAIN else None)
    copy.write_text('name = "Captain Ione"')
    original.unlink()
    assert original_of(copy) == (original if mark in CERTAIN else None)


def test_a_case_conflict_and_a_copy_of_a_copy_lead_to_the_original(folder):
    original = saved(folder, Hero(name="Ione"))
    assert original_of(write(folder, "Ione (Case Conflict).toml", "")).samefile(original)
    assert original_of(write(folder, f"ione{CERTAIN[0]}{CERTAIN[-1]}.toml", "")) == original


def test_our_own_names_are_no_copies_and_cost_no_reading(folder, monkeypatch):
    paths = [saved(folder, Hero(name=name)) for name in ["Goblin"] * 3 + ["Goblin 2", "Table"]]
    paths += [write(folder, f"goblin{end}.toml", 'name = "Goblin"') for end in ("-old", " (big)")]
    monkeypatch.setattr(sync_copies, "stamp", lambda path: pytest.fail(f"looked at {path}"))
    assert not any(map(original_of, paths)) and set(folder.sheet_paths()) == set(paths)


@pytest.mark.parametrize("mark", CERTAIN + POSSIBLE)
def test_copies_of_the_campaign_the_table_and_a_pack_are_faults_and_not_used(folder, mark):
    files = {"campaign": 'name = "Ours"', "table": "round = 2", "packs/goats": PACK}
    for stem, text in files.items():
        write(folder, f"{stem}.toml", text)
    assert folder.library.faults == ()
    copies = [write(folder, f"{s}{mark}.toml", t.replace("Ours", "Mine")) for s, t in files.items()]
    folder.reread_library()
    assert folder.sheet_paths() == []
    assert len(folder.library.packs) == len(pack_paths(folder.path)) == 1
    for copy, fault in zip(copies, folder.library.faults, strict=True):
        assert fault.startswith(f"{copy} is a sync tool's copy of")


def test_a_hero_or_a_pack_that_is_only_named_like_a_copy_is_used(folder):
    write(folder, "campaign.toml", 'name = "Ours"\npacks = ["goats", "goats 2", "goats 3"]')
    hero = write(folder, "campaign-Manager.toml", 'name = "Max"\nconcept = "Runs things"')
    write(folder, "packs/goats.toml", PACK)
    other = write(folder, "packs/goats 2.toml", PACK.replace("Yodel", "Butt"))
    write(folder, "packs/goats 3.toml", PACK)  # the campaign asks for it
    assert folder.sheet_paths() == [hero] and original_of(other) is None
    assert (len(folder.library.packs), folder.library.faults) == (3, ())


@pytest.mark.parametrize(
    ("name", "text", "what"),
    [
        ("campaign.toml", 'name = "Ours"', "is a campaign"),
        ("Campaign.gritty.toml", 'name = "Ours"\n[rules]\nslots = 3', "is a campaign"),
        (f"campaign{CERTAIN[0]}.toml", 'name = "Ours"', "is a campaign"),
        ("x.toml", 'name = "Ours"\nPacks = []', "is a campaign"),
        ("x.toml", "[rules]\nslots = 3", "is a campaign"),
        ("x.toml", encode(campaign_model()(name="Ours")).decode(), "is a campaign"),
        ("table.toml", "", "is the GM's table"),
        ("x.toml", encode(table_model()()).decode(), "is the GM's table"),
        ("packs/x.toml", f'name = "Goats"\n{PACK}', "is a homebrew pack"),
        ("x.toml", PACK, "looks like a homebrew pack"),
        ("x.toml", 'name = "G"\n' + PACK.replace("traits", "item_traits"), "looks like a homebrew"),
        ("x.toml", 'game = "tales-and-tails"\n[[species]]\nname = "Vole"', "looks like a homebrew"),
    ],
)
def test_another_kind_of_file_is_not_taken_for_a_sheet(folder, tales, name, text, what):
    for given in (write(folder, name, text), name):
        result = tales("export", given)
        assert result.exit_code == 2 and f"{Path(name)}: {what}" in result.stderr


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.toml", 'name = "A"'),
        ("a.toml", 'format = 1\nname = "A"\n[rules]\nslots = 3'),
        ("a.toml", f'name = "A"\n{PACK}'),
        ("campaign-manager.toml", 'name = "A"'),
        ("campaign.toml", encode(Hero(name="A")).decode()),
        ("packs/a.toml", encode(Hero(name="A")).decode()),
    ],
)
def test_whatever_could_be_a_sheet_opens(folder, name, text):
    assert folder.open_sheet(write(folder, name, text)).value.name == "A"


@pytest.mark.skipif(os.name == "nt", reason="links are POSIX's")
@pytest.mark.parametrize(
    "make",
    [
        lambda path: path.symlink_to(path.name),
        lambda path: path.symlink_to("nowhere"),
        lambda path: path.symlink_to("x" * 300),
        lambda path: os.mkfifo(path),
    ],
    ids=["loop", "dangling", "overlong", "pipe"],
)
def test_a_bad_entry_is_named_and_hides_no_sheet_or_pack(folder, tales, make):
    good = saved(folder, Hero(name="Good"))
    write(folder, "packs/goats.toml", PACK)
    bad = [folder.path / name for name in ("bad.toml", "campaign.toml", "packs/bad.toml")]
    for path in bad:
        make(path)
    assert [(p, type(read)) for p, read in folder.sheets()] == [(bad[0], Unreadable), (good, Hero)]
    assert len(folder.library.packs) == 1
    assert [fault.partition(": ")[0] for fault in folder.library.faults] == [*map(str, bad[1:])]
    assert "1 of 2 sheets legal" in tales("check").stdout


@pytest.mark.skipif(os.name == "nt", reason="links are POSIX's")
def test_a_looped_packs_folder_hides_no_campaign_and_a_looped_table_is_not_blank(folder):
    write(folder, "campaign.toml", 'name = "Ours"')
    for name in ("packs", TABLE):
        (folder.path / name).symlink_to(name)
    assert folder.library.campaign.name == "Ours" and len(folder.library.faults) == 1
    with pytest.raises(Unreadable, match="symbolic links"):
        folder.document(TABLE, table_model())
