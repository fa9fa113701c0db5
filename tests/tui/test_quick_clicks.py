"""Clicks that all arrive before the first has had its effect, as they do over a slow link."""

from tales_tui.tavern.model import Hero, Minion
from tests.support.files import saved
from tests.support.pilots import playing

NEW = Hero(name="New")


def screens(player):
    return [type(screen).__name__ for screen in player.app.screen_stack[1:]]


async def test_the_palette_closes_itself_and_not_the_editor_under_it(folder):
    saved(folder, NEW)
    async with playing(folder) as player:
        await player.press("enter")
        await player.search_palette("go to items", until="Key: 3")
        await player.click_in_a_burst(player.spot("Key: 3"), (0, 23), (0, 23))
        assert screens(player) == ["Roster", "Editor"]
        assert type(player.app.screen.pane).__name__ == "ItemsPane"


async def test_two_clicks_on_a_command_open_its_dialog_once(folder):
    async with playing(folder, NEW) as player:
        await player.search_palette("export, print", until="Key: x")
        await player.click_in_a_burst(*[player.spot("Key: x")] * 2)
        assert screens(player) == ["Editor", "Export"]


async def test_two_clicks_on_back_leave_the_minion_and_not_its_owner(folder):
    saved(folder, NEW.but(minions=(Minion(name="Owl"),)))
    async with playing(folder) as player:
        await player.press("enter", "7", "enter")
        assert player.sees("New › Owl")
        await player.click_in_a_burst(*[player.spot("q back")] * 2)
        assert screens(player) == ["Roster", "Editor"]


async def test_a_click_on_a_screen_that_has_closed_does_nothing(folder):
    saved(folder, NEW)
    async with playing(folder) as player:
        await player.press("enter")
        await player.click_in_a_burst(*[player.spot("q back")] * 2, *[player.spot("2 Traits")] * 2)
        assert screens(player) == ["Roster"] and player.app.return_code is None


async def test_three_clicks_on_a_sheet_open_it_once(folder):
    saved(folder, Hero(name="Ione"))
    async with playing(folder) as player:
        await player.click_in_a_burst(*[player.spot("Ione")] * 3)
        assert screens(player) == ["Roster", "Editor"]


async def test_two_clicks_on_a_key_open_its_dialog_once(folder):
    async with playing(folder, NEW) as player:
        await player.click_in_a_burst(*[player.spot("? help")] * 2)
        assert screens(player) == ["Editor", "Reading"]
