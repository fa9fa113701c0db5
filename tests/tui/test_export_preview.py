"""The export dialog's preview of what is printed."""

import asyncio

from tales_tui.formats.export import PAGE_WORDS, ExportOptions, render
from tales_tui.tavern.model import Hero
from tests.support.animals import moss
from tests.support.heroes import ione
from tests.support.pilots import playing, screen_text
from tests.support.printed import necromancer

TO_PDF = ["x", *["right"] * 6]


def previewed(character, **options):
    return render([character], PAGE_WORDS, ExportOptions(**options)).content.decode()


def test_the_preview_has_what_the_page_has():
    usual = previewed(necromancer())
    assert "Luck: (*) (*) (_) (_) (_)" in usual and "Bow (Finesse): 3d20 − 1" in usual
    assert "keep the middle die" in usual and "Rex" in usual
    assert not any(words in usual for words in ("adds up", "Cards to", "Cursed", "Fears"))
    assert "How the XP adds up" in previewed(necromancer(), sums=True)
    assert "- Drain Soul (Combat trait)" in previewed(necromancer(), cut_outs=True)
    assert "Fears the dark" in previewed(necromancer(), private=True)
    assert "Then you did it!" in previewed(moss()) and " own" not in previewed(moss())


async def settled(player):
    await asyncio.gather(*(each.wait() for each in player.app.workers if each.group == "pages"))
    await player.pilot.pause()


async def test_the_dialog_counts_a_pdfs_pages_and_follows_its_options(folder):
    async with playing(folder, moss()) as player:
        await player.press(*TO_PDF)
        await settled(player)
        assert player.sees("What the PDF will say") and player.sees("characters · 1 page ")
        assert player.sees("How to roll")
        await player.press("o", "down", "down", "down", "down", "enter")
        await settled(player)
        assert player.sees("with cards to cut out") and not player.sees("· 1 page ")
        assert player.sees(" pages ")


async def test_the_dialog_warns_of_a_lost_portrait_before_saving(folder):
    async with playing(folder, ione().but(portrait="gone.jpg")) as player:
        await player.press(*TO_PDF)
        await settled(player)
        assert player.sees("portrait was left out")


async def test_a_narrow_preview_strands_no_word_and_copies_80_columns(folder):
    hero = Hero(name="Ash", concept="word " * 23)
    async with playing(folder, hero) as player:
        await player.press("x", "c")
        counts = [line.count("word") for line in screen_text(player.app).splitlines()]
        assert [count for count in counts if count] == [12, 11]
        assert f"Concept:{' word' * 14}\n " + " word" * 9 in player.app.clipboard
