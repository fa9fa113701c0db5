"""Building and playing a Tales & Tails hero, by real keys."""

from tales_tui.tails.cards import Ability, Armor, Bonuses, Species, Weapon
from tales_tui.tails.coins import Purse
from tales_tui.tails.levels import Gain
from tales_tui.tails.model import Hero, Play
from tales_tui.tails.numbers import bonus
from tests.support.animals import moss
from tests.support.files import saved
from tests.support.pilots import playing


async def test_a_first_hero_from_the_starter_pack(folder):
    async with playing(folder) as player:
        await player.press("n", ["Moss"], "tab", "tab", "right", "enter", "down", "-", "down", "+")
        await player.press("2", "enter", "enter", "enter", "enter", "3", "/", ["bark"])
        assert player.sees("→ Dodge 9 to 7 and Mettle 4 to 7")
        await player.press("enter", "enter", "enter", "/", ["honey"], "enter", "-")
        await player.press("4", "c", ["1"], "enter", "s", "tab", "tab", ["3"], "tab", ["Bun"])
        assert player.sees("will hold 9 Shards and 7 Drops")
        await player.press("enter")
        assert player.sees("Dodge 7 Mettle 7 HP 12 left") and player.sees("10 -1 Swift -2 armor")
        hero = player.on_disk
    chosen = hero.species, hero.calling, hero.armor, *hero.weapons, *hero.gear
    assert [card.name for card in chosen] == [
        *("Turtle", "Guardian", "Bark plate", "Walking staff", "Honey cake")
    ]
    assert (hero.gear[0].count, hero.purse) == (2, Purse(shards=9, drops=7))
    assert [bonus(hero, stat).total for stat in ("might", "swift", "brave")] == [1, -1, 2]


async def test_a_typed_card_is_kept_in_a_pack_for_the_next_hero(folder):
    vole = Species(
        name="Vole",
        bonuses=Bonuses(swift=2),
        natural_mettle=1,
        trickles=(Ability(name="Tiny", text="Fits anywhere."),),
    )
    async with playing(folder, Hero(name="First")) as player:
        await player.press("2", "a", ["Vole"], "tab", "tab", ["+2"], *["tab"] * 5, ["1"], "enter")
        await player.press("up", "enter", ["Tiny"], "tab", ["Fits anywhere."], "ctrl+s")
        await player.press("home", "enter", "down", "down", "enter", "enter")
        await player.press("3", "a", ["Tin"], "tab", ["-1"], "tab", ["2"], "enter")
        await player.press("a", ["Pin"], "tab", ["3"], "tab", ["sharp"])
        assert player.sees("is not dice")
        await player.press("shift+tab", "tab", ["2D4"], "tab", "right", "enter")
        first = player.on_disk
    assert (first.species, first.armor) == (vole, Armor(name="Tin", dodge=-1, mettle=2))
    assert first.weapons == (Weapon(name="Pin", stat="swift", attack_bonus=3, damage="2d4"),)
    async with playing(folder, Hero(name="Second")) as player:
        await player.press("2", "enter", "enter")
        assert player.on_disk.species == vole


async def test_a_verb_gives_its_stat_its_chance_and_a_roll(folder):
    async with playing(folder, moss()) as player:
        await player.press("5", "right", "+", "+", "v", "/", ["sneek"])
        assert player.sees("DC 12 · advantage") and player.sees("Swift -1") and player.sees("64%")
        await player.press("enter")
        assert player.sees("Sneak (Swift), with advantage")
        await player.press("r", "tab", "tab", ["2 13"], "enter")
        assert player.sees("2 [13], so 13 - 1 = 12 against DC 12 (64% chance). Success!")


async def test_a_hit_is_walked_through_to_a_speck_and_undone(folder):
    async with playing(folder, moss().but(play=Play(specks=2))) as player:
        await player.press("5", "h", ["2"], "tab", ["4"], "enter")
        assert player.sees("It misses!") and player.on_disk.play.hp is None
        await player.press("h", ["2"], "tab", ["5"], "enter", ["5"])
        assert player.sees("will take 1 HP (a hit always takes 1)")
        await player.press("enter", "h", "tab", ["20"], "enter", ["30"], "enter")
        assert player.sees("Narrator's DC") and player.on_disk.play == Play(hp=0, specks=3)
        await player.press("escape", "h", ["15"], "tab", ["4"], "tab", ["2"], "enter")
        assert player.sees("Overwhelmed") and player.on_disk.play == Play(hp=4, specks=3)
        await player.press("f", "H", "enter")
        assert player.on_disk.play == Play(specks=2)
        await player.press("u", "u", "u", "u")
        assert player.on_disk.play == Play(hp=11, specks=2)


async def test_a_turn_with_a_condition_a_reason_and_a_chosen_stat(folder):
    async with playing(folder, moss()) as player:
        await player.press("5")
        assert player.sees("Step In Take a hit") and player.sees("Staff 1d6 attack +2")
        await player.press("C", "down", "enter", "right", "enter")
        assert player.sees("Staff, with disadvantage (Frozen)") and player.sees("42%")
        await player.press("w", "enter", "enter")
        assert player.sees("as advantage (a friend's help) and disadvantage (Frozen) cancel")
        await player.press("/", ["dodge"], "escape", "o", "end", "enter")
        assert player.sees("Dodge (Warm), with advantage") and player.sees("earlier: Staff")
        await player.press("right", "down")
        assert player.sees("Shell (Trickle)") and player.sees("until the trouble has passed.")
        await player.press("left", "left", *["down"] * 4, "d")
        assert player.on_disk == moss()


async def test_a_level_is_noted_under_the_cards_and_a_cake_is_given(folder):
    pip = saved(folder, Hero(name="Pip"))
    async with playing(folder, moss()) as player:
        await player.press("2", "end", "enter", ["Roll Up"], "tab", ["Like a ball."], "tab", ["2"])
        assert player.sees("Will gain level 2: Roll Up (Max HP 12 to 14)")
        await player.press("enter", "3", "end", "up", "enter", "end", "up", "enter", "enter")
        assert player.on_disk.gains == (Gain(level=2, name="Roll Up", text="Like a ball.", hp=2),)
    assert [gear.name for gear in folder.read(pip).gear] == ["Honey cake"]
