"""The GM's table, with real keys."""

from tales_tui.api import open_sheet
from tales_tui.tavern.model import Hero, Minion, Play
from tales_tui.tavern.prices import tally
from tests.support.animals import moss
from tests.support.files import saved
from tests.support.pilots import playing, screen_text
from tests.support.sessions import did
from tests.support.tables import TROLL, table_in


def marked(player, mark):
    return [line for line in screen_text(player.app).split("\n") if mark in line]


async def test_a_fight_is_marked_posted_and_undone_days_later(folder):
    for sheet in (Hero(name="Ann"), Hero(name="Bo"), Hero(name="Cy"), TROLL):
        saved(folder, sheet)
    async with playing(folder) as player:
        await player.press("t")
        assert player.sees("TURN The GM, then Ann") and not (folder.path / "table.toml").exists()
        await player.press("+", "j", "j", "K", "n", "n", "n")
        await player.press("a", "down", "enter", "backspace", "2", "enter", "+", "+")
        await player.press("right", "down", "+", "end")
        assert player.sees("Tough as Nails: Two defense boxes")
        await player.press("left", "down", "v", "enter", "p", "right", "right", "right", "c")
        assert "[b]Troll 1[/b]: 3 of 5 left; Tough 1 left" in player.app.clipboard
        assert "Troll 2" not in player.app.clipboard
    async with playing(folder) as player:
        await player.press("t")
        for text in ("Ann 2 left", "Cy 3 left TURN", "Troll 1 3 left", "Troll 2 5 left hidden"):
            assert player.sees(text)
        assert [len(marked(player, mark)) for mark in ("▸", "▹", "TURN")] == [1, 0, 2]
        await player.press("u", "u", "u")
        assert player.sees("Undo: Troll 1: Took 1 damage") and player.sees("Troll 1 4 left")


async def test_the_table_opens_on_whoever_has_the_turn_in_initiative(folder):
    saved(folder, moss())
    table = table_in(folder)
    did(table, "add-opponent", name="Rat", hp=3, dodge=9)
    did(table, "set-initiative", fighter="Moss", total=12)
    did(table, "set-initiative", fighter="Rat", total=5)
    did(table, "next-turn")
    async with playing(folder) as player:
        await player.press("t")
        assert "5 Rat" in marked(player, "▸")[0]
        await player.press("down", "right")
        assert "Rat: Initiative 5" in marked(player, "▸")[0]


async def test_an_award_reaches_everyone_in_their_own_game_and_undo_takes_it_back(folder):
    away, ann = saved(folder, Hero(name="Absent")), saved(folder, Hero(name="Ann"))
    animal = saved(folder, moss())
    async with playing(folder) as player:
        await player.press("t", "d", "g", "2", "tab", "tab", "1", *["tab"] * 3, ["Won"], "enter")
        assert player.sees("Gave the award to Ann and Moss")
        assert tally(folder.open_sheet(ann).value).xp_left == 12
        assert folder.open_sheet(away).value.ledger == ()
        assert folder.open_sheet(animal).value.purse.gems == moss().purse.gems + 1
        await player.press("u")
    assert [folder.open_sheet(path).value for path in (ann, animal)] == [Hero(name="Ann"), moss()]


async def test_the_gm_ends_a_challenge_for_heroes_and_their_minions(folder):
    hurt = Play(damage=1, conditions=("Soaked",))
    ann = saved(folder, Hero(name="Ann", play=hurt, minions=(Minion(name="Rex", play=hurt),)))
    async with playing(folder) as player:
        await player.press("t", "E", "enter")
        assert player.sees("Ann 2 left Soaked") and player.sees("Rex 2 left Soaked")
    hero = folder.open_sheet(ann).value
    assert hero.play == hero.minions[0].play == Play(conditions=("Soaked",))


async def test_a_typed_roll_and_a_players_own_are_logged_and_a_line_can_be_hidden(folder):
    path = saved(folder, Hero(name="Ann"))
    async with playing(folder) as player:
        await player.press("t", "r", "tab", "tab", ["4 17 9"], "enter")
        open_sheet(path).do("roll", stat="mind")
        open_sheet(path).do("damage")
        player.app.screen.take_up_outside_changes()
        await player.press("right", "right", "down", "v")
        assert player.sees("(hidden) Ann: Brawn, normal: 4 17 [9]")
        assert player.sees("Ann: Mind, normal") and player.sees("Ann 2 left")


async def test_a_narrator_adds_an_opponent_and_its_attack_ends_in_bouncing_back(folder):
    saved(folder, moss())
    async with playing(folder) as player:
        await player.press("t", "a", ["Rat"], "tab", "6", "tab", "9", *["tab"] * 3)
        await player.press(["Bite +9 30"], "enter", "t", "enter")
        assert player.sees("Bounce back")
        await player.press("9", "tab", "4", "enter", "i", "enter")
        assert player.sees("Moss 4 HP left") and player.sees("Initiative: ")
        for _ in range(2):
            await player.press("n")
            assert "TURN" in marked(player, "▸")[0]
    assert len(table_in(folder).table.initiative) == 2
