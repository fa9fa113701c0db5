"""The editor, driven by real keys and clicks."""

import pytest
from textual import events

from tales_tui.storage import backups
from tales_tui.storage.finding import find_sheet
from tales_tui.storage.folder import Folder
from tales_tui.tavern.catalogue import catalogue
from tales_tui.tavern.checks import problems
from tales_tui.tavern.edits.ledger import begin_play
from tales_tui.tavern.minions import as_heroes
from tales_tui.tavern.model import Hero, Item, Minion, Stats
from tales_tui.tavern.prices import tally
from tales_tui.tavern.traits import OwnedTrait
from tests.support.files import everything_in, saved
from tests.support.heroes import AWKWARD, DAY, done, ione, owned
from tests.support.pilots import playing, screen_text, settle

NEW = Hero(name="New")


async def test_a_whole_hero_by_keys_from_an_empty_roster(folder):
    async with playing(folder) as player:
        assert player.sees("Build your first character")
        await player.press("n", ["Captain Ione"], "enter")
        await player.press("j", "+", "+", "down", "=", "j", "-")
        assert player.sees("7 left of 10")
        await player.press("2", "/", ["swashbukler"], "enter", "/", ["tumble"], "enter")
        await player.press("a", ["honeyed"], "enter", ["Guards"], "enter")
        await player.press("3", "a", ["Cutlass"], "enter", "/", ["melee"], "enter", "enter")
        await player.press("a", ["Shark-skin coat"], "enter", "/", ["defensive"], "enter")
        await player.press("a", ["Sailing gear"], "enter")
        await player.press("6", "e", "tab", ["Sam"], "tab", [ione().concept], "tab", "tab")
        await player.press([ione().notes], "tab", [ione().private_notes], "ctrl+s")
        charm = owned("Honeyed Words", answers=[{"name": "Reach of your charm", "text": "Guards"}])
        assert player.on_disk == ione().with_trait("self", 2, charm)
        await player.press("q")
        assert player.sees("3 XP, 0 Treasure left") and player.sees("2 to do")


async def test_every_tab_opens_with_its_help_and_nothing_is_written(folder):
    path = saved(folder, ione())
    before = everything_in(folder)
    async with playing(folder, path=path) as player:
        for number in "12345678":
            await player.press(number)
            assert player.sees("3 left of 10") and player.sees("2 left")
            await player.press("?")
            assert player.sees(" ".join(player.app.screen_stack[-2].pane.view.help.split()[:6]))
            await player.press("escape")
        await player.press("ctrl+s")
        assert player.sees("Every edit is saved to")
    assert everything_in(folder) == before


async def test_a_refusal_is_shown_and_undo_and_redo_are_saved(folder):
    async with playing(folder, ione()) as player:
        await player.press("j", "+", "k", "+")
        assert player.sees("✗ That costs 1 XP and you have 0 left. Lower a stat or drop a trait.")
        await player.press("u")
        assert player.on_disk == ione() and player.sees("Undo: Raised Finesse to +3 (3 XP)")
        await player.press("ctrl+y")
        assert player.on_disk.stats.finesse == 3
        await player.press("U")
        assert player.sees("There is nothing to redo.")


async def test_an_overspent_sheet_opens_lists_its_problems_and_is_mended(folder):
    async with playing(folder, Hero(name="B", stats=Stats(brawn=4, spirit=3))) as player:
        assert player.sees("2 problems") and player.sees("6 over")
        await player.press("!")
        assert player.sees("above the cap") and player.sees("16 XP of 10")
        await player.press("escape", "-", "-")
        assert not player.sees("problem") and player.sees("1 left of 10")


async def test_the_mouse_changes_stats_and_tabs_and_buys(folder):
    async with playing(folder, NEW) as player:

        async def click(text, times=1):
            await player.pilot.click(offset=player.spot(text), times=times)
            await player.pilot.pause()
            await settle(player.pilot)

        await click("1 XP back")
        assert player.on_disk.stats.brawn == -1
        await click("u undo")
        await click("2 Traits")
        await click("Acid", times=2)
        assert player.on_disk == NEW.but(traits=(owned("Acid"),))
        await click("/ to search")
        await player.press(["tumb"])
        assert player.sees("Tumble Thievery")


async def test_the_palette_runs_a_command_of_another_tab(folder):
    async with playing(folder, NEW) as player:
        await player.search_palette("take a condition", until="Key: C on Play")
        await player.press("enter")
        while not player.sees("It marks one box"):
            await player.pilot.pause(0.05)
        await player.press(["Soaked"], "enter")
        assert player.on_disk.play.conditions == ("Soaked",)


async def test_filters_and_the_price_beside_each_trait(folder):
    async with playing(folder, ione().but(stats=Stats(finesse=2, mind=1), concept="")) as player:
        await player.press("2", "c")
        assert player.sees("Catalogue · Combat") and player.sees("Acid Alchemy Combat ✗ 3 XP")
        await player.press("f")
        assert player.sees("Combat · affordable · 0")
        await player.press("c", "t", "down", "enter")
        assert player.sees("Alchemy · Exploration · affordable · 6")


async def test_a_trait_of_ones_own_is_written_upgraded_and_kept_in_a_pack(folder):
    async with playing(folder, NEW) as player:
        await player.press("2", "/", ["Goat Whisperer"], "escape", "w", "tab", "right", "right")
        await player.press("tab", ["Goats obey."])
        assert player.sees("Will buy Goat Whisperer (1 XP)") and player.on_disk == NEW
        await player.press("ctrl+s", "left", "enter")
        assert player.sees("Upgrade it 2 XP")
        await player.press(
            "enter", ["Sheep too"], "enter", "enter", "down", "down", "enter", "enter"
        )
        (trait,) = player.on_disk.traits
    assert (trait.category, trait.upgrades) == ("interaction", ("Sheep too",))
    assert catalogue(Folder(folder.path).library).traits.find(trait.name).summary == "Goats obey."


async def test_a_trait_that_differs_from_the_catalogue_updates_only_on_request(folder):
    async with playing(folder, NEW.but(traits=(owned("Tumble", summary="Old."),))) as player:
        await player.press("2", "enter")
        assert player.sees("Yours: Old.") and player.on_disk.traits[0].summary == "Old."
        await player.press("enter")
        assert player.on_disk.traits == (owned("Tumble"),) and not player.sees("≠")


async def test_advancement_by_keys(folder):
    async with playing(folder, ione()) as player:
        await player.press("5", "b", "4", "a", ["3"], "tab", ["2"], "tab", ["The Gull"], "enter")
        await player.press("s", ["1"], "tab", ["Bribe"], "enter", "enter", "tab", ["-2"], "enter")
        await player.press("3", "a", ["Ruby"], "tab", "tab", "right", "tab", ["3"], "enter")
        await player.press("d", "enter")
        assert player.sees("Will sell Ruby for 3 Treasure")
        await player.press("enter", "2", "d", ["1"], "enter", "1", "-")
        assert player.sees("Retrain Brawn")
        hero = player.on_disk
    assert (tally(hero).xp_left, tally(hero).treasure_left) == (3 + 3 + 1, 2 - 2 + 3)
    assert [e.kind for e in hero.ledger] == [
        "note",
        "award",
        "award",
        "found",
        "lost",
        "sold",
        "retrained",
    ]
    assert {entry.date for entry in hero.ledger} == {DAY}


async def test_a_challenge_by_keys(folder):
    async with playing(folder, done(begin_play(ione()))) as player:
        await player.press("5", "+", "j", "+", "C", ["Soaked"], "enter", "home", "+")
        assert player.sees("DEFEATED")
        await player.press("end", "up", "+", ["to duel"], "enter")
        await player.press("r", "tab", "tab", "right", "tab", ["3 12 7"])
        await player.press("enter")
        assert player.sees("3 [12] 7, so 12 + 2 = 14")
        assert player.sees("Last roll: Cutlass 14")
        await player.press("E")
        hero = player.on_disk
        assert hero.play == ione().play.but(conditions=("Soaked",))
        await player.press("u")
        assert (player.on_disk.play.damage, player.on_disk.traits[0].marked) == (2, 1)


async def test_buying_a_companion_offers_to_build_it_with_the_same_panes(folder):
    async with playing(folder, NEW) as player:
        await player.press("2", "/", ["companion"], "enter", "enter", ["Bracken"], "enter")
        assert player.sees("New › Bracken") and player.sees("5 left of 5")
        await player.press("+", "+", "2", "/", ["tumble"], "enter", "q", "7")
        assert player.sees("1 XP left of 5")
        (dog,) = as_heroes(player.on_disk)
        assert (dog.stats.brawn, dog.traits) == (2, (owned("Tumble"),))
        await player.press("enter", "u", "u", "u", "u")
        assert player.on_disk.minions == () and player.sees("Build the minion from Companion")


async def test_a_sheets_own_house_rules_are_edited(folder):
    async with playing(folder, ione()) as player:
        await player.press("6", "h", ["5"], *["tab"] * 8, ["theivery"])
        assert player.sees("Did you mean Thievery?")
        await player.press("ctrl+u", ["undeath, beast"], "enter")
        assert player.sees("no longer fits")
        rules = player.on_disk.rules
    assert (rules.starting_xp, rules.banned_themes) == (5, ("Undeath", "Beast"))


async def test_what_is_being_typed_is_kept_on_quitting(folder):
    path = saved(folder, NEW)
    async with playing(folder, path=path) as player:
        await player.press("6", "e", "ctrl+u", *["tab"] * 4, ["Half a thou"], "escape")
        assert player.sees("esc again to throw it away")
        await player.press("ctrl+q")  # with no name, it can only be kept as a draft
    async with playing(folder, path=path) as player:
        await player.press("enter", ["Renamed"], "ctrl+q")
        assert player.app.return_code == 0
    assert folder.open_sheet(path).value == NEW.but(name="Renamed", notes="Half a thou")


async def test_a_backup_is_restored_and_that_can_be_undone(folder):
    async with playing(folder, ione()) as player:
        await player.press("+", "+", "B", "b", "enter")
        assert player.on_disk == ione()
        await player.press("u")
        assert player.on_disk.stats.brawn == 2


async def test_the_first_save_of_a_hand_edited_file_says_where_the_original_is(folder):
    path = folder.path / "a.toml"
    path.write_text('# keep me\nname = "A"')
    async with playing(folder, path=path) as player:
        await player.press("+")
        await player.pilot.pause()
        assert player.sees("your original is kept as")


async def test_when_a_save_fails_the_edit_stays_and_can_be_saved_elsewhere(folder, tmp_path):
    path = saved(folder, ione())
    (folder.path / ".tales" / "backups").write_text("a file where a folder must go")
    async with playing(folder, path=path) as player:
        await player.press("+")
        assert player.sees("NOT SAVED") and player.sees("Save as…")
        await player.press("escape", "+", "q")
        assert player.sees("Your edits are not saved")
        await player.press("enter", "ctrl+q")
        assert player.app.return_code is None and folder.open_sheet(path).value == ione()
        await player.press("down", "enter", ["elsewhere/safe"], "enter")
        assert player.sees("safe.toml · saved")
    assert folder.open_sheet(tmp_path / "elsewhere/safe.toml").value.stats.brawn == 2


async def test_leaving_without_saving_still_keeps_a_copy(folder):
    path = saved(folder, ione())
    (folder.path / ".tales" / "backups").write_text("")
    async with playing(folder, path=path) as player:
        await player.press("+", "escape", "q", "end", "enter")
    kept = player.app.farewells[0].split("are kept as ")[1]
    assert folder.open_sheet(find_sheet(folder, kept)).value.stats.brawn == 1


@pytest.mark.parametrize(("choice", "in_the_file"), [(0, "theirs"), (1, "mine"), (2, "theirs")])
async def test_both_versions_survive_an_outside_change(folder, choice, in_the_file):
    path = saved(folder, NEW)
    versions = {"mine": NEW.but(stats=Stats(brawn=1)), "theirs": NEW.but(notes="Outside")}
    async with playing(folder, path=path) as player:
        folder.open_sheet(path).save(versions["theirs"])
        await player.press("+")
        assert player.sees("The file has changed")
        await player.press(*["down"] * choice, "enter")
        assert not player.sees("NOT SAVED") and not player.sees("Not saved")
    files = [*folder.sheet_paths(), *(backup.path for backup in backups.backups_of(path))]
    assert set(versions.values()) <= {folder.open_sheet(file).value for file in files}
    assert folder.open_sheet(path).value == versions[in_the_file]


@pytest.mark.parametrize("text", AWKWARD[:3] + AWKWARD[6:7])
async def test_users_text_stays_text_on_every_screen(folder, text):
    trait = OwnedTrait(name=text, category="combat", summary=text, theme=text)
    hero = Hero(
        name=text,
        traits=(trait,),
        items=(Item(name=text, notes=text, traits=(trait,)),),
        minions=(Minion(name=text, contract=text),),
        play={"conditions": [text]},
        ledger=[{"xp": 1, "reason": text}],
    )
    assert not [p for p in problems(hero) if p.severity == "error"]
    saved(folder, hero)
    async with playing(folder, size=(110, 40)) as player:
        steps = [["t"], ["q"], ["enter", "2"], ["enter"], ["escape", "3"], ["enter"]]
        for keys in [*steps, ["escape", "4"], ["5"], ["6"], ["7"], ["x"]]:
            await player.press(*keys)
            shown = screen_text(player.app)
            assert shown.count(hero.name) >= (1 if keys == ["q"] else 2) and "\x1b" not in shown, (
                keys
            )


async def test_pasted_control_characters_never_reach_the_screen(folder):
    async with playing(folder, NEW) as player:
        await player.press("6", "e")
        for tabs in (2, 1):
            await player.press(*["tab"] * tabs)
            await player.app.on_event(events.Paste("a\x1b[2Jb\nc"))
            await settle(player.pilot)
        assert "\x1b" not in screen_text(player.app)
        await player.press("ctrl+s")
        assert (player.on_disk.concept, player.on_disk.background) == ("a␛[2Jb c", "a␛[2Jb\nc")


async def test_the_live_sheet_stands_at_the_right_when_there_is_room(folder):
    async with playing(folder, ione(), size=(140, 40)) as player:
        await player.press("+")
        await player.pilot.pause()
        assert player.sees("Brawn +1 ●○○")
        await player.pilot.resize_terminal(80, 24)
        await player.pilot.pause()
        assert not player.sees("Brawn +1 ●○○")


async def test_the_theme_is_remembered(folder):
    async with playing(folder) as player:
        await player.press("T")
    async with playing(folder) as player:
        assert not player.app.current_theme.dark


async def test_buying_clears_the_search_and_stays_on_the_trait(folder):
    async with playing(folder, NEW) as player:
        await player.press("2", "/", ["tumble"], "enter")
        rows = player.app.screen.pane.finder.rows
        assert player.sees("Catalogue · 391") and rows.selected.name == "Tumble"
        assert rows.vertical_scrollbar.position == rows.scroll_y > 300


async def test_the_scrollbar_follows_the_length_of_a_search(folder):
    async with playing(folder, NEW) as player:
        await player.press("2", "end", "/", ["dr"])
        rows = player.app.screen.pane.finder.rows
        assert (
            rows.size.height < rows.vertical_scrollbar.window_virtual_size == len(rows.keys) < 391
        )
        assert rows.vertical_scrollbar.position == rows.scroll_y == 0
        await player.press(["zzzz"])
        assert not rows.show_vertical_scrollbar and player.sees("Catalogue · 0")
