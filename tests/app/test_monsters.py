"""A monster's XP total, and monsters made from a concept."""

import json

import pytest

from tales_tui.core.edits import errors
from tales_tui.posts import read_post
from tales_tui.tavern.checks import problems
from tales_tui.tavern.model import Hero
from tales_tui.tavern.prices import traits_price
from tests.support.heroes import DAY
from tests.support.pilots import playing
from tests.support.sessions import did, refusal, session_on, workspace_on

TROLL = Hero(name="Troll", kind="monster")


def test_the_advice_is_given_and_can_be_broken(folder):
    troll = session_on(folder, TROLL)
    assert did(troll, "buy", trait="Frostbite").label == "Added Frostbite"
    did(troll, "xp-total", xp=7)
    assert did(troll, "buy", trait="Fling").label == "Added Fling (2 XP)"
    assert problems(troll.character) == ()
    did(troll, "buy", trait="Force Wave")
    did(troll, "upgrade", trait="Fling")
    (advice,) = problems(troll.character)
    assert advice.severity == "advice"
    assert advice.message == "Traits take 10 XP. The book advises 3, half of its 7."


def test_a_monster_is_in_format_2_only_while_it_has_a_total(folder):
    troll = session_on(folder, TROLL)
    plain = troll.path.read_bytes()
    assert did(troll, "xp-total", xp="12").value.format == 2
    did(troll, "xp-total", xp="")
    assert troll.path.read_bytes() == plain
    assert "Only a monster" in refusal(session_on(folder, Hero(name="Ash")), "xp-total", xp=5)


@pytest.mark.parametrize("xp", [0, 2, 7, 20, 60])
@pytest.mark.parametrize("concept", ["a giant spider", "vampire lord", "zzqx", ""])
def test_one_made_by_chance_spends_up_to_half(folder, xp, concept):
    made = did(workspace_on(folder), "surprise", kind="monster", xp=xp, concept=concept).value
    assert (made.kind, made.xp_total, made.items) == ("monster", xp, ())
    assert not errors(problems(made))
    assert xp // 2 - 4 <= traits_price(made.traits) <= xp // 2


def test_from_the_shell_and_through_a_post(folder, tales):
    tales("campaign", "campaign", "--starting-xp", "16", "--banned-themes", "Undeath")
    tales("new", "--monster", "--random", "--seed", 1, "--concept", "a vampire who drinks blood")
    made = json.loads(tales("export", "vampire", "--format", "json").stdout)
    assert made["xp_total"] == 16 and "Undeath" in {trait["theme"] for trait in made["traits"]}
    for format in ("text", "markdown", "bbcode"):
        post = tales("export", "vampire", "--format", format).stdout
        assert read_post(post, folder.library, DAY, {}).value.character.xp_total == 16
    assert tales("new", "Ash", "--empty", "--xp", 5).exit_code == 2
    assert tales("new", "--monster", "--random", "--game", "tales-and-tails").exit_code == 2


async def test_the_total_is_set_and_shown_on_the_traits_tab(folder):
    async with playing(folder, TROLL) as player:
        await player.press("X", ["9"], "enter", "/", ["frostbite"], "enter")
        assert player.sees("XP 9 Traits 3 left of 4")
