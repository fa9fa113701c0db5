"""The review screen, and the status in the roster, at the table and in the editor."""

from tales_tui import api
from tales_tui.tavern.model import Entry
from tests.support.animals import moss
from tests.support.approvals import POSTS, approved, on_disk, posted
from tests.support.files import saved
from tests.support.heroes import ione
from tests.support.pilots import playing, settle


async def pasted(player, post):
    await player.press("p")
    player.app.screen.query_one("TextArea").text = post
    await player.press("ctrl+s")
    await settle(player.pilot)


async def test_a_claim_is_seen_replied_to_and_approved(folder):
    path = approved(folder, ione())
    saved(folder, moss())
    api.open_sheet(path).do("gain", xp=5, reason="Because [/]")
    async with playing(folder) as player:
        assert player.sees("changed") and player.sees("new") and player.sees("Captain Ione")
        await player.press("t")
        assert player.sees("Captain Ione 3 left changed")
        await player.press("R")
        assert player.sees("Heroes: 2 waiting") and player.sees("Because [/]")
        await player.press("r", ["Not so."], "ctrl+s", "right", "right", "right", "c")
        assert "[quote]Not so.[/quote]" in player.app.clipboard
        await player.press("escape", "a")
        assert player.sees("This grants 1 claim.") and api.review(path)["status"] == "changed"
        await player.press("enter")
        assert player.sees("Nothing has changed.") and player.sees("Heroes: 1 waiting")
        await player.press("u")
        assert api.review(path)["status"] == "changed"
        await player.press("a", "enter", "q")
        assert player.sees("Captain Ione 3 left approved")
        await player.press("q")
        assert player.sees("approved") and not player.sees("changed")


async def test_a_players_own_folder_calls_nothing_new(folder):
    saved(folder, ione())
    async with playing(folder) as player:
        assert not player.sees("legal new") and not player.sees("to do new")
        assert player.sees("Tavern Tales")


async def test_a_pasted_post_is_accepted_without_its_claims(folder):
    path = approved(folder, ione())
    new = ione().but(stats=ione().stats.but(mind=2))
    async with playing(folder) as player:
        await player.press("R")
        await pasted(player, posted(new.but(ledger=[Entry(xp=9, reason="Mine")])))
        assert player.sees("Raised Mind from +1 to +2 (2 XP)") and player.sees("Claims +9 XP")
        assert on_disk(path) == ione()
        await player.press("a", "down", "enter")
        assert player.sees("captain-ione.toml is updated") and not player.sees("not saved")
    assert on_disk(path) == new and folder.sheet_paths() == [path]


async def test_a_files_questions_are_answered_before_it_is_accepted(folder):
    (folder.path / "campaign.toml").write_text("[rules]\nstarting_xp = 12")
    async with playing(folder) as player:
        await player.press("R", "f")
        player.app.screen.query_one("Input").value = str(POSTS / "typos.txt")
        await player.press("enter", "a")
        assert player.sees("Not sure") and player.sees("Answer its questions first")
        assert folder.sheet_paths() == []
        await player.press(*"y" * 12)
        assert player.sees("Legal")
        await player.press("a")
    assert api.review(folder.sheet_paths()[0])["status"] == "approved"


async def test_the_editor_says_when_an_edit_awaits_the_gm(folder):
    async with playing(folder, path=approved(folder, ione())) as player:
        await player.pilot.pause(0.3)
        assert player.sees("approved")
        await player.press("+")
        await player.pilot.pause(0.3)
        assert player.sees("changed") and not player.sees("approved")
