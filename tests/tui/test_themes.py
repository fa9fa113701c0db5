"""What a real terminal is sent, at each depth of colour."""

import os
import re
import sys

import pytest

if os.name == "nt":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from tales_tui.tui import themes
from tests.support.files import saved
from tests.support.heroes import ione
from tests.support.pilots import playing
from tests.support.terminal import Terminal


@pytest.fixture
def first_screen(folder, tmp_path):
    path = saved(folder, ione().but(phase="play"))

    def draw(*settings):
        own = ("COLORTERM=", f"HOME={tmp_path}", f"XDG_CONFIG_HOME={tmp_path}", *settings)
        with Terminal("env", *own, sys.executable, "-m", "tales_tui", "edit", path) as terminal:
            terminal.wait_for("quit")
            return terminal.output.decode(errors="replace")

    return draw


def colours_of(text, screen):
    """The codes for the ink and the paper that the text was last drawn in."""
    return re.findall(rf"\x1b\[(?:1;)?([\d;]+)m[^\x1b]*{text}", screen)[-1]


@pytest.mark.parametrize(
    ("terminal", "theme", "legal", "phase", "key_bar"),
    [
        ("TERM=xterm-256color", "dark", "38;5;107;48;5;235", "38;5;247;48;5;235", "48;5;237"),
        ("TERM=xterm-256color", "light", "38;5;22;48;5;230", "38;5;241;48;5;230", "48;5;187"),
        ("TERM=xterm", "dark", "92;40", "37;40", "44"),
        ("TERM=xterm", "light", "32;107", "90;107", "47"),
    ],
)
def test_fewer_colours_are_chosen_and_not_rounded(
    first_screen, terminal, theme, legal, phase, key_bar
):
    screen = first_screen(terminal, f"TEXTUAL_THEME=tavern-{theme}")
    assert (colours_of("✓ legal", screen), colours_of("in play", screen)) == (legal, phase)
    assert colours_of("quit", screen).endswith(f";{key_bar}")


@pytest.mark.parametrize(
    ("name", "panel"),
    [("tavern-light", "227;210;176"), ("tavern-dark", "58;44;34"), ("no", "58;44;34")],
)
def test_the_environment_names_the_theme(first_screen, name, panel):
    screen = first_screen("COLORTERM=truecolor", f"TEXTUAL_THEME={name}")
    assert colours_of("quit", screen).endswith(f"48;2;{panel}")


async def test_the_last_theme_is_remembered(folder):
    async with playing(folder) as player:
        await player.press("ctrl+t")
    async with playing(folder) as player:
        assert player.app.screen.styles.background.hex.lower() == themes.LIGHT.background
