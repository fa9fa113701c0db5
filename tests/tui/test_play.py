"""The Play tab: all that a turn needs, by keys, at 80x24."""

from tales_tui.tavern.model import Item, Minion, Stats
from tests.support.heroes import as_released, owned, rich
from tests.support.pilots import playing

BLADE = Item(name="Rimeblade", traits=[owned("Melee", "Heavy")])
ASH = rich(
    phase="play",
    stats=Stats(brawn=1),
    traits=[owned("Frostbite"), owned("Drain Soul"), owned("Detective")],
    items=[BLADE],
    minions=[Minion(name="Hound", phase="play")],
)


async def test_a_turn_fits_on_one_screen(folder):
    async with playing(folder, ASH) as player:
        await player.press("5")
        for words in "Rimeblade", "Brawn +1  78%  65%", "Encase something", "Souls", "Hound":
            assert player.sees(words), words
        await player.press("right", "v")
        assert player.sees("Roll: increased") and player.sees("Brawn +1  97%  22%")
        await player.press("enter", "down", "enter", "L")
        assert player.sees("Rimeblade (Brawn), increased") and player.sees("Brawn, increased")


async def test_names_minions_and_a_new_quest_by_keys(folder):
    async with playing(folder, ASH) as player:
        await player.press("5", "j", "+", ["Odo"], "enter", "+", ["Pim"], "enter")
        assert player.sees("2 of 5") and player.sees("Odo; Pim")
        await player.press("j", "d", "enter", "j", "-", "end", "+", "C", ["Lame"], "enter")
        hero = player.on_disk
        assert hero.traits[1].marks[0].names == ("Pim",) and hero.traits[2].count == 2
        assert (hero.play.damage, hero.play.conditions) == (0, ())
        assert (hero.minions[0].play.damage, hero.minions[0].play.conditions) == (1, ("Lame",))
        await player.press("R", "end", "enter")
        assert player.sees("Clues left is back to 3")


async def test_several_choices_are_asked_in_one_form_and_may_wait(folder):
    async with playing(folder, rich()) as player:
        await player.press("2", "/", ["smite"], "enter", ["Ra"], "enter", "1")
        assert player.on_disk.answers[0].text == "Ra" and player.sees("Your foes")


async def test_an_old_sheet_is_offered_its_trackers(folder):
    async with playing(folder, rich(phase="play", traits=[as_released("Swarm")])) as player:
        await player.press("5")
        assert not player.sees("Dispersed")
        await player.press("end", "enter")
        assert player.sees("Dispersed") and not player.sees("Accept more")


async def test_a_shifted_hero_rolls_the_forms_stats_and_claws(folder):
    wolf = Minion(name="Wolf", budget="same", granted_by="Shapeshift", form=True)
    wolf = wolf.but(stats=Stats(finesse=3), body=[owned("Melee", "Light", free=True)])
    async with playing(folder, rich(traits=[owned("Shapeshift")], minions=[wolf])) as player:
        await player.press("5", "j", "enter")
        assert player.sees("You, as Wolf") and player.sees("Finesse +3")
        await player.press("right", "home", "enter")
        assert player.sees("Last roll: Wolf: Body")


async def test_a_wide_screen_gives_each_traits_text_in_full(folder):
    async with playing(folder, ASH, size=(140, 40)) as player:
        await player.press("5", "right", "right", "down")
        assert player.sees("smaller than 1 space.") and player.sees("▸ Drain Soul")
