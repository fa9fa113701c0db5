"""A seeded random key-presser and clicker. MONKEY_SEEDS and MONKEY_KEYS make it run for longer."""

import os
from random import Random

import pytest
from textual import events

from tales_tui.app.table.session import TableSession
from tales_tui.core.errors import Unreadable
from tales_tui.storage.folder import Folder
from tales_tui.tavern.model import Hero
from tales_tui.tavern.rules import Rules
from tales_tui.tui.dialogs.dialog import Dialog
from tests.support import animals, heroes
from tests.support.files import saved
from tests.support.pilots import playing, settle
from tests.support.sessions import workspace_on

SEEDS = int(os.environ.get("MONKEY_SEEDS", 6))
KEYS = int(os.environ.get("MONKEY_KEYS", 150))
TEXTS = (*heroes.AWKWARD, "", "1", "2", "3", "-1", "999999999999", "1d6", "4 17 9", "a", "x" * 200)
SIZES = ((80, 24), (140, 40), (120, 30), (60, 20), (61, 30), (200, 60))
TOO_SMALL = ((80, 4), (40, 12), (6, 24), (20, 5), (1, 1))
OPENINGS = (["enter"], ["j", "enter"], ["j", "j", "enter"], ["t"], ["end", "enter"], [])


async def act(player, rng):
    app, chance = player.app, rng.random()
    typing = app.focused is not None and app.focused.check_consume_key("a", "a")
    if chance < 0.01:
        await player.pilot.resize_terminal(*rng.choice(TOO_SMALL))
        await player.press(*rng.choices(("ctrl+p", "pagedown", "i", "enter"), k=3))
    if chance < 0.03:
        await player.pilot.resize_terminal(*rng.choice(SIZES))
    elif chance < 0.07:
        spot = rng.randrange(app.size.width), rng.randrange(app.size.height - 1)
        await player.pilot.click(offset=spot, times=rng.choice((1, 2)))
    elif chance < 0.11:
        width, height = app.size
        rows = (rng.randrange(height), rng.randrange(height), 2, height - 1)  # with tabs and keys
        spots = [(rng.randrange(width), rng.choice(rows)) for _ in range(2)]
        await player.click_in_a_burst(*rng.choices(spots, k=4))
    elif typing and chance < 0.45:
        await app.on_event(events.Paste(rng.choice(TEXTS)))
    elif isinstance(app.screen, Dialog) and chance < 0.9:
        await player.press(rng.choice(("enter", "enter", "ctrl+s", "tab", "tab", "down", "right")))
    else:
        keys = sorted(set(app.screen.active_bindings) - {"ctrl+q", "ctrl+c", "super+c"})
        key = rng.choice(keys + ["enter", "down", "escape"] * 2)
        if key != "q" or len(app.screen_stack) > 2:
            await player.press(key)
    await settle(player.pilot)


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_random_keys_crash_nothing_and_every_sheet_reloads(folder, seed):
    rng = Random(seed)
    saved(folder, heroes.wanderer(seed, 60, texts=heroes.AWKWARD).but(name="A [/]"))
    saved(folder, animals.wanderer(seed, 30, texts=heroes.AWKWARD).but(name="B [b]"))
    saved(folder, Hero(name="C", rules=Rules(starting_xp=40, starting_treasure=20)))
    saved(folder, Hero(name="D", kind="monster"))
    async with playing(folder) as player:
        await player.press(*OPENINGS[seed % len(OPENINGS)])
        for _ in range(KEYS):
            await act(player, rng)
            if player.app.return_code is not None:
                break
        await player.press("ctrl+q")
        assert player.app.return_code in (None, 0)
        for screen in player.app.screen_stack:
            session = getattr(screen, "session", None)
            if isinstance(session, TableSession):
                assert workspace_on(folder).table().table == session.table
            elif session and session.on_disk and not session.failure:
                file = session.file
                assert file.document.decode(file.path.read_bytes(), file.path) == file.value
    reopened = Folder(folder.path)
    assert not [read for _, read in reopened.sheets() if isinstance(read, Unreadable)]
    assert not reopened.library.faults


def dialog_keys():
    """Each key of each screen, with the keys that lead there."""
    screens = {"": [], "table": ["t"]}
    screens |= {f"hero {tab}": ["enter", tab] for tab in "12345678"}
    screens |= {f"animal {tab}": ["down", "enter", tab] for tab in "123456"}
    return [pytest.param(keys, id=name or "roster") for name, keys in screens.items()]


@pytest.mark.parametrize("way_in", dialog_keys())
async def test_quitting_from_inside_every_dialog(folder, way_in):
    saved(folder, heroes.ione())
    saved(folder, animals.moss())
    async with playing(folder) as player:
        await player.press(*way_in)
        screen, exits = player.app.screen, []
        player.app.exit = lambda *args, **options: exits.append(player.app.screen)
        keys = {
            b.binding.action: k for k, b in screen.active_bindings.items() if b.node is screen.pane
        }
        for key in [*keys.values(), "x", "A", "B", "f1"]:
            await player.press(key)
            if isinstance(player.app.screen, Dialog):
                exits.clear()
                await player.press("2", "ctrl+q")
                assert exits, key
            while player.app.screen is not screen:
                player.app.pop_screen()
                await settle(player.pilot)
            await player.press("escape")
        del player.app.exit
