"""What holds on every screen, at any size, and whatever is open when the program ends."""

from collections import defaultdict

import pytest
from textual import events

from tales_tui.core.library import NO_LIBRARY
from tales_tui.games import GAMES, game_named
from tales_tui.tavern.model import Hero, Play
from tales_tui.tui.panes.choosing import pane_type
from tales_tui.tui.widgets.keys import declared
from tests.support.files import saved
from tests.support.heroes import ione, owned, rich
from tests.support.pilots import playing, settle

NEW = Hero(name="New")


async def click(player, text, offset=0):
    x, y = player.spot(text)
    await player.pilot.click(offset=(x - 1 + offset, y))
    await player.pilot.pause()
    await settle(player.pilot)


@pytest.mark.parametrize("name", GAMES)
def test_a_key_means_the_same_on_every_tab(name):
    game, meanings = game_named(name), defaultdict(set)
    for tab in game.tabs(game.new("A", NO_LIBRARY)):
        for binding in declared(pane_type(name, tab)):
            for key in binding.key.split(","):
                meanings[key].add(binding.action)
    assert {key: actions for key, actions in meanings.items() if len(actions) > 1} == {}
    assert (meanings["left"], meanings["right"]) == ({"side(-1)"}, {"side(1)"})


async def test_what_a_click_sets_a_click_clears(folder):
    async with playing(folder, NEW.but(play=Play(damage=2))) as player:
        await player.press("5")
        await click(player, "■■□ 1 left")
        assert player.on_disk.play.damage == 0
        for damage in (2, 1, 2):
            await click(player, f"{3 - player.on_disk.play.damage} left │", -3)
            assert player.on_disk.play.damage == damage


async def test_each_half_of_a_hint_does_its_own_thing(folder):
    async with playing(folder, NEW.but(play=Play(damage=1))) as player:
        await player.press("5")
        await click(player, "+/- mark", 2)
        assert player.on_disk.play.damage == 0
        await click(player, "+/- mark")
        assert player.on_disk.play.damage == 1


async def test_the_key_bar_offers_only_what_works_on_the_selected_line(folder):
    async with playing(folder, NEW.but(play=Play(conditions=["Soaked"]))) as player:
        await player.press("5")
        assert player.sees("+/- mark") and not player.sees("d remove")
        await player.press("down")
        assert player.sees("d remove") and not player.sees("+/- mark")


async def test_after_a_removal_the_cursor_stays_and_undo_finds_the_trait_again(folder):
    names = ["Honeyed Words", "Acid", "Bloodlust", "Tumble", "Swashbuckler"]
    async with playing(folder, rich(traits=[*map(owned, names)])) as player:
        await player.press("2", "down", "d", "d")
        assert [trait.name for trait in player.on_disk.traits] == [*names[:2], names[4]]
        await player.press("u", "d")
        assert [trait.name for trait in player.on_disk.traits] == [*names[:2], names[4]]


async def test_the_keypad_works_under_the_kitty_protocol(folder):
    async with playing(folder, NEW) as player:
        await player.press("add", "add", "subtract", "2", "divide", "subtract")
        assert player.on_disk.stats.brawn == 1 and player.app.screen.pane.finder.text == "-"


async def test_f1_explains_a_dialog_and_a_click_outside_closes_the_help(folder):
    async with playing(folder, NEW, size=(140, 40)) as player:
        await player.press("3", "a", ["Rope"], "f1")
        assert player.sees("Own value: Treasure that it is worth")
        await player.pilot.click(offset=(1, 1))
        await player.pilot.click(offset=(1, 1))  # the form has typing in it, so it stays
        await player.press("enter")
        assert player.on_disk.items[0].name == "Rope"


async def test_a_long_menu_is_narrowed_by_typing(folder):
    async with playing(folder, NEW) as player:
        await player.press("2", "t", "/", ["undea"], "enter")
        assert player.sees("Catalogue · Undeath")


async def test_a_long_detail_grows_and_a_huge_one_can_be_read_whole(folder):
    words = [f"word{n}" for n in range(400)]
    traits = owned("Acid", summary=" ".join(words[:60])), owned("Tumble", summary=" ".join(words))
    async with playing(folder, NEW.but(traits=traits)) as player:
        await player.press("2")
        assert player.sees("word59")
        await player.press("down")
        assert player.sees("press m to read it all")
        await player.press("m")
        await player.press("end")
        assert player.sees("word399")


@pytest.mark.parametrize("size", [(80, 4), (40, 12), (6, 24), (1, 1)])
async def test_a_window_that_is_too_small_says_so_and_loses_nothing(folder, size):
    saved(folder, NEW)
    async with playing(folder) as player:
        await player.press("enter", "3", "a", ["Rope"], "ctrl+p")
        await player.pilot.resize_terminal(*size)
        await player.press("pagedown", "i", "enter")
        assert size[0] < 40 or player.sees("Make the window larger")
        await player.pilot.resize_terminal(80, 24)
        await player.press("escape", "enter")
        assert player.on_disk.items[0].name == "Rope"


async def test_starting_in_a_window_that_is_too_small(folder):
    async with playing(folder, NEW, size=(30, 8)) as player:
        await player.press("+")
        assert player.sees("Make the window larger") and player.on_disk == NEW
        await player.pilot.resize_terminal(80, 24)
        await player.press("+")
        assert player.on_disk.stats.brawn == 1


@pytest.mark.parametrize("over", [["ctrl+p"], ["f1"], []])
@pytest.mark.parametrize("how", ["quit", "cut off"])
async def test_typing_is_kept_whatever_covers_it(folder, over, how):
    path = saved(folder, NEW)
    async with playing(folder, path=path) as player:
        await player.press("6", "e", *["tab"] * 3, ["Born at sea"], *over)
        if how == "quit":
            await player.press("ctrl+q")
            assert player.app.return_code == 0
        else:
            player.app.rescue_everything()
    assert folder.open_sheet(path).value.background == "Born at sea"


async def test_quitting_from_a_new_minions_form_keeps_the_minion(folder):
    path = saved(folder, ione())
    async with playing(folder, path=path) as player:
        await player.press("7", "a", ["Rex"], "ctrl+q")
    assert player.app.return_code == 0 and folder.open_sheet(path).value.minions[0].name == "Rex"


async def test_a_pasted_post_is_kept_on_quitting_and_offered_again(folder):
    async with playing(folder) as player:
        await player.press("i")
        await player.app.on_event(events.Paste("Name: Wren\nFinesse: +2"))
        await player.press("ctrl+p", "ctrl+q")
    assert "when you next open the roster" in player.app.farewells[0] and not folder.sheet_paths()
    async with playing(folder) as player:
        assert player.sees("Left unfinished: Import a posted sheet")
        await player.press("enter", "ctrl+s")
        assert player.on_disk.stats.finesse == 2
    async with playing(folder) as player:
        assert not player.sees("Left unfinished")


@pytest.mark.parametrize("how", ["ctrl+q", "killed"])
async def test_a_half_typed_purchase_is_not_made_but_offered_again(folder, how, monkeypatch):
    monkeypatch.setattr("tales_tui.tui.dialogs.form.DRAFT_AFTER", 0.01)
    path = saved(folder, rich(items=[{"name": "Rope"}] * 2))
    async with playing(folder, path=path) as player:
        await player.press("3", "down", "e", "tab", "tab", ["7"], "tab", "right")
        if how == "killed":
            while b"true" not in b"".join(
                file.read_bytes() for file in folder.path.glob(".tales/unfinished/*.json")
            ):
                await player.pilot.pause(0.02)
        else:
            await player.press(how)
    async with playing(folder, path=path) as player:
        assert [item.value for item in player.on_disk.items] == [0, 0]
        await player.press("enter", "enter")
        assert [(item.value, item.magic) for item in player.on_disk.items] == [
            (0, False),
            (7, True),
        ]


async def test_a_change_from_outside_is_taken_up_when_nothing_is_unsaved(folder, tales):
    async with playing(folder, NEW) as player:
        tales("award", "new", "--xp", 3, "--reason", "Won")
        player.app.screen.take_up_outside_changes()
        await player.press("+")
        assert player.sees("12 left of 13") and not player.sees("The file has changed")


async def test_rescued_edits_are_offered_once_when_the_sheet_is_next_opened(folder):
    path, obstacle = saved(folder, NEW), folder.path / ".tales" / "backups"
    obstacle.write_text("a file where a folder must go")
    async with playing(folder, path=path) as player:
        await player.press("+", "escape")
        player.app.rescue_everything()
    obstacle.unlink()
    async with playing(folder, path=path) as player:
        await player.pilot.pause()
        assert player.sees("Edits that were not saved")
        await player.press("enter")
        assert player.on_disk.stats.brawn == 1
    async with playing(folder, path=path) as player:
        await player.pilot.pause()
        assert not player.sees("Edits that were not saved")


async def test_a_sync_tools_copy_is_flagged_left_out_compared_and_kept(folder, tales):
    path = saved(folder, ione())
    copy = path.with_name("captain-ione (Ann's conflicted copy 2026-12-26).toml")
    folder.new_sheet(ione(), copy).save(ione().but(traits=ione().traits[:2]))
    assert tales("award", path, copy, "--xp", 1, "--reason", "Won").stdout.count("Captain") == 1
    assert tales("party").stdout.count("Captain") == 1 and "sync copy" in tales("check").stdout
    assert "dropped Honeyed Words" in tales("diff", copy).stdout
    async with playing(folder) as player:
        assert player.sees("! sync copy")
        await player.press("t")
        assert player.sees("Not at the table, as a sync tool's copies of")
        await player.press("q", "enter", "enter")
        assert player.sees("dropped Honeyed Words")
        await player.press("escape", "enter", "down", "down", "enter")
    assert folder.sheet_paths() == [path] and len(folder.open_sheet(path).value.traits) == 2
