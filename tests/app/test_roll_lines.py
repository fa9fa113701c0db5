"""Rolls as lines to paste into other sites."""

from itertools import product
from unittest.mock import patch

import d20
import pytest

from tales_tui.api import open_sheet
from tales_tui.tails.model import Play
from tales_tui.tavern.model import Hero
from tales_tui.tui import clipboard
from tests.support.animals import moss
from tests.support.files import saved
from tests.support.heroes import ione
from tests.support.pilots import playing

LINES = {
    "roll20": ("/r {3d20dl1}dh1 + 2", "/r 3d20kh1 + 2", "/r 3d20kl1 + 2"),
    "foundry": ("/r 3d20dl1dh1 + 2", "/r 3d20kh1 + 2", "/r 3d20kl1 + 2"),
    "avrae": ("!r 3d20kh2ph1+2", "!r 3d20kh1+2", "!r 3d20kl1+2"),
    "dice-maiden": ("/roll 3d20 km1 + 2", "/roll 3d20 k1 + 2", "/roll 3d20 kl1 + 2"),
}


def under_avrae(line, faces):
    with patch("random.randrange", side_effect=[face - 1 for face in faces]):
        return d20.roll(line.removeprefix("!r ")).total


@pytest.mark.parametrize("site", LINES)
def test_the_shell_prints_the_line_and_changes_nothing(site, tales, folder):
    path = saved(folder, ione())
    before = path.read_bytes()
    for flags, line in zip(([], ["--increased"], ["--decreased"]), LINES[site], strict=True):
        for what in ("finesse", "cutlass"):
            result = tales("roll", path, what, "--for", site, *flags)
            assert (result.stdout, result.stderr) == (f"{line}\n", "")
    assert tales("do", path, "roll-line", "finesse", site).stdout == f"{LINES[site][0]}\n"
    sheet = open_sheet(path)
    assert path.read_bytes() == before and sheet.rolls() == []


@pytest.mark.parametrize(
    ("how", "kept"), [({"decreased": True}, 0), ({}, 1), ({"increased": True}, 2)]
)
def test_avrae_keeps_the_right_die_of_every_roll(how, kept, folder):
    sheet = open_sheet(saved(folder, ione()))
    line = sheet.do("roll-line", stat="spirit", site="avrae", **how).message
    faces = iter(face - 1 for roll in product(range(1, 21), repeat=3) for face in roll)
    with patch("random.randrange", lambda sides: next(faces)):
        for roll in product(range(1, 21), repeat=3):
            assert d20.roll(line.removeprefix("!r ")).total == sorted(roll)[kept] - 1


def test_tales_and_tails_has_verbs_attacks_damage_and_conditions(tales, folder):
    def line(path, *words):
        return tales("roll", path, *words, "--for", "avrae").stdout.strip()

    path = saved(folder, moss())
    assert line(path, "craft") == "!r 1d20"
    assert under_avrae(line(path, "sneak", "--advantage"), [4, 17]) == 16
    assert under_avrae(line(path, "staff", "--disadvantage"), [4, 17]) == 6
    assert under_avrae(line(path, "staff", "--damage"), [5]) == 6
    assert line(path, "dodge", "--using", "warm") == "!r 1d20+2"
    blind = saved(folder, moss().but(name="Mole", play=Play(conditions=[{"name": "Blinded"}])))
    assert line(blind, "lift") == "!r 2d20kl1+1"
    assert line(blind, "lift", "--advantage") == "!r 1d20+1"


def test_what_would_roll_or_spend_is_refused(tales, folder):
    path, troll = saved(folder, ione()), saved(folder, Hero(name="Troll", kind="monster"))
    for words, said in (
        ((path, "mind", "--for", "avrae", "--bolster"), "--bolster does not go with --for"),
        ((path, "mind", "--for", "avre"), "Did you mean avrae?"),
        ((troll, "mind", "--for", "avrae"), "never roll"),
        ((saved(folder, moss()), "staff", "--damage"), "only with --for"),
    ):
        result = tales("roll", *words)
        assert result.exit_code == 2 and said in result.stderr


@pytest.mark.parametrize(
    ("hero", "line"), [(ione(), "/r 3d20kh1 + 2"), (moss(), "/r 2d20kh1 + 2")], ids=["ione", "moss"]
)
async def test_the_play_tab_copies_the_selected_roll(hero, line, folder, monkeypatch):
    copied = []

    async def copy(app, text):
        copied.append(text)
        return True

    monkeypatch.setattr(clipboard, "copy", copy)
    async with playing(folder, hero) as player:
        tabs = [tab.kind for tab in player.app.screen.session.tabs()]
        await player.press(str(tabs.index("play") + 1), "v", "y")
        assert player.sees(f"Foundry {line}")
        await player.press("down", "enter")
        assert copied == [line] and player.sees(f"{line} Copied.")
        assert player.on_disk == hero and player.app.screen.session.rolls() == []
