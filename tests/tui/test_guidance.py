"""From an idea to a finished hero, by real keys."""

from tales_tui.games import table_model
from tales_tui.storage import backups
from tales_tui.storage.folder import TABLE
from tales_tui.tavern.model import Hero, Stats
from tests.support.files import saved
from tests.support.heroes import ione
from tests.support.pilots import playing

IDEA = "a disgraced frost-knight who talks to ghosts"


async def test_the_list_of_what_is_left_leads_to_a_finished_hero(folder):
    async with playing(folder) as player:
        await player.press("n", ["Isolde"], "tab", [IDEA], "enter")
        assert player.sees("3 to do") and not player.sees("✓ legal")
        assert player.sees("Traits that fit it: Medium, Frostbite")
        await player.press("+", "+", "+", "j", "+", "j", "+", "enter", "enter")
        assert player.sees("Fits your concept: talk to ghosts")
        await player.press("enter", "down", "enter", "1", "right", "home", "down", "enter")
        assert player.sees("Sword: Melee, 1 slot 1 Treasure")
        await player.press("enter", "enter", "o", "/", ["armor"], "enter", "enter")
        await player.press("1", "right", "end", "enter")
        assert player.sees("✓ legal") and player.sees("Ready to play")
        hero = player.on_disk
    assert [trait.name for trait in hero.traits] == ["Medium", "Frostbite"]
    assert [[t.title for t in item.traits] for item in hero.items] == [
        ["Melee (Heavy)"],
        ["Defensive"],
        [],
    ]


async def test_a_search_says_why_and_leads_to_traits_like_the_hit(folder):
    async with playing(folder, Hero(name="A")) as player:
        await player.press("2", "/", ["talk to ghosts"])
        assert player.sees("Medium · Undeath") and player.sees("Matches:")
        await player.press("escape", "l")
        assert player.sees("Like Medium · 20")
        await player.press("escape")
        assert player.sees("Catalogue · 391")


async def test_a_tails_hero_is_led_to_a_species_and_finds_a_verb_by_meaning(folder):
    async with playing(folder) as player:
        await player.press("n", ["Moss"], "tab", "tab", "right", "enter", "right", "down", "down")
        await player.press("enter", "enter")
        assert player.on_disk.calling and not player.on_disk.species
        await player.press("5", "/", ["hide"], "enter")
        assert player.sees("Sneak (Swift):")


async def test_the_game_is_taught_in_the_help(folder):
    async with playing(folder, Hero(name="A")) as player:
        await player.press("G")
        assert player.sees("A Neutral Tale changes nothing that matters")
        await player.press("escape", "?")
        await player.press("end")
        assert player.sees("Near is about 3 spaces")


async def test_a_rename_takes_the_file_its_backups_and_its_seat_along(folder):
    old = saved(folder, ione())
    folder.document(TABLE, table_model()).save(
        table_model()(order=["tam.toml", old.name], player=old.name)
    )
    async with playing(folder, path=old) as player:
        await player.press("6", "e", ["Ione Gull"], "ctrl+s")
        assert player.sees("Rename the file too?")
        await player.press("enter", "1", "+")
        assert player.sees("ione-gull.toml · saved")
    (new,) = folder.sheet_paths()
    assert folder.open_sheet(new).value.stats.brawn == 1
    assert [folder.open_sheet(b.path).value for b in backups.backups_of(new)] == [ione()]
    table = folder.document(TABLE, table_model()).value
    assert (table.order, table.player) == (("tam.toml", new.name), new.name)


async def test_the_roster_renames_and_compares(folder):
    saved(folder, ione())
    saved(folder, Hero(name="Tam", stats=Stats(brawn=2)))
    async with playing(folder) as player:
        assert player.sees("N rename D duplicate")
        await player.press("N", ["Zed"], "enter", "v", "enter")
        assert player.sees("Zed Tam") and player.sees("Brawn 0 ≠ +2")
    assert [path.name for path in folder.sheet_paths()] == ["tam.toml", "zed.toml"]


async def test_a_plan_is_made_shown_and_taken_up_after_an_award(folder):
    async with playing(folder, ione().but(phase="play")) as player:
        await player.press("j", "+", "k", "+")
        assert player.sees("Or press p to plan it.")
        await player.press("p", "p", "2", "/", ["acid"], "escape", "p", "8", "down", "down")
        assert player.sees("My plan · 6 XP to earn") and player.sees("Raise Brawn to +2 2 XP 13")
        assert player.sees("Brawn 72% / 72% 84% / 57%")
        await player.press("4", "a", ["1"], "tab", "tab", ["Won"], "enter")
        assert player.sees("Now within reach on your plan") and not player.sees("Buy Acid")
        await player.press("enter")
        hero = player.on_disk
    assert (hero.stats.brawn, hero.plans[0].steps) == (1, ("raise brawn", "buy Acid"))


async def test_any_form_of_a_purchase_can_put_it_on_the_plan_instead(folder):
    async with playing(folder, ione()) as player:
        await player.press("3", "o", "enter", ["Gullbiter"], "ctrl+l")
        assert player.on_disk.items == ione().items
        assert player.on_disk.plans[0].steps == ("buy-gear Sword --name Gullbiter --choice Light",)
