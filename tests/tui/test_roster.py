"""The roster, its dialogs and the GM's table, driven by real keys."""

from textual import events

from tales_tui.core.edits import errors
from tales_tui.storage.folder import Folder
from tales_tui.tavern.checks import problems
from tales_tui.tavern.model import Hero, Stats
from tales_tui.tavern.prices import tally
from tales_tui.tavern.rules import Rules
from tests.support.files import saved
from tests.support.heroes import ione
from tests.support.pilots import playing, settle


def names(folder):
    return sorted(sheet.name for _, sheet in Folder(folder.path).sheets())


async def test_a_bad_file_or_pack_is_flagged_and_the_rest_carry_on(folder):
    (folder.path / "a.toml").write_text('name = "A"\n[stats]\nbrwan = 1')
    (folder.path / "packs").mkdir()
    (folder.path / "packs" / "torn.toml").write_text("[[traits")
    saved(folder, Hero(name="Brute", stats=Stats(brawn=4)))
    saved(folder, ione())
    async with playing(folder) as player:
        for text in ("? unreadable", "✗ has problems", "2 to do", "Did you mean", "torn.toml"):
            assert player.sees(text)
        await player.press("enter")
        assert player.sees("This sheet can't be read")
        await player.press("escape", "/", ["IONE"], "enter")
        assert player.sees("Captain Ione · building")


async def test_duplicate_delete_and_recover(folder):
    saved(folder, ione())
    async with playing(folder) as player:
        await player.press("c")
        assert names(folder) == ["Captain Ione", "Captain Ione (copy)"]
        await player.press("d", "enter")
        assert len(names(folder)) == 2
        await player.press("d", "down", "enter")
        assert names(folder) == ["Captain Ione"]
        await player.press("r", "enter")
        assert player.sees("Captain Ione (copy)") and len(names(folder)) == 2


async def test_the_campaign_is_edited_and_new_characters_start_from_it(folder):
    async with playing(folder) as player:
        await player.press("h", "enter", ["Epic"], "tab", ["15"], "enter")
        await player.press("s", "tab", "tab", "tab", ["nature"], "enter")
        hero = player.on_disk
    assert hero.rules == Rules(starting_xp=15) and not errors(problems(hero))
    assert tally(hero).xp_spent >= 14 and {trait.theme for trait in hero.traits} == {"Nature"}


async def test_a_monster_has_no_stats_tab(folder):
    async with playing(folder) as player:
        await player.press("n", ["Troll"], "tab", "tab", "left", "enter", "/", ["lair"], "enter")
        assert player.sees("1 Traits 2 Play 3 Sheet")
        await player.press("3", "h", "enter", ["6"], "enter")
        troll = player.on_disk
    assert (troll.kind, troll.rules.challenge_number, len(troll.traits)) == ("monster", 6, 1)


async def test_a_pasted_post_is_reported_on_and_imported(folder):
    async with playing(folder) as player:
        await player.press("i", "ctrl+s")
        assert player.sees("✗") and names(folder) == []
        await player.app.on_event(events.Paste("Name: Wren\rFinesse: +2\rTraits: Tumbel"))
        await settle(player.pilot)
        assert player.sees('"Tumbel": Tumble? (line 3: Traits: Tumbel)') and player.sees("not sure")
        await player.press("tab", "y")
        assert player.sees("The sheet is legal.") and not player.sees("Tumble?")
        await player.press("ctrl+s")
        assert tally(player.on_disk).xp_spent == 4


async def test_a_guess_that_is_turned_down_is_not_bought(folder):
    async with playing(folder) as player:
        await player.press("i")
        await player.app.on_event(events.Paste("Name: Wren\rFinesse: +2\rTraits: Tumbel"))
        await settle(player.pilot)
        await player.press("tab", "n")
        assert player.sees("not sure") and player.sees("no known trait")
        await player.press("ctrl+s")
        assert player.on_disk.traits == () and "Tumbel" in player.on_disk.notes


async def test_export_previews_copies_and_never_overwrites_unasked(folder, tmp_path):
    path = saved(folder, ione())
    before = path.read_bytes()
    async with playing(folder, path=path) as player:
        await player.press("x", "right", "right", "c")
        assert player.app.clipboard.startswith("# Captain Ione")
        assert "on purpose" not in player.app.clipboard and player.sees("if your terminal allows")
        (tmp_path / "captain-ione.md").write_text("mine")
        await player.press("p", "enter", "enter")
        assert player.sees("That file exists")
        assert (tmp_path / "captain-ione.md").read_text() == "mine"
        await player.press("down", "enter")
        assert "on purpose" in (tmp_path / "captain-ione.md").read_text()
        await player.press("right", "right", "right", "right", "enter", "enter")
        assert (tmp_path / "captain-ione.pdf").read_bytes().startswith(b"%PDF")
    assert path.read_bytes() == before
