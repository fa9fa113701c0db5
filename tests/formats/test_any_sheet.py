"""A sheet that is no character's gets every format."""

import pytest

from tales_tui.app.exporting import Exporter
from tales_tui.app.workspace import Workspace
from tales_tui.core.edits import Done
from tales_tui.core.offers import Link
from tales_tui.core.sheet import Row, Section, Sheet
from tales_tui.formats.export import FORMATS, ExportOptions, render
from tests.support.heroes import ione
from tests.support.pilots import playing

ROUND = Sheet(
    "Round 3", "Tavern Tales", (), (Section("Turns", "entries", (Row("Ione", "to act"),)),), ()
)


@pytest.mark.parametrize("name", [name for name, format in FORMATS.items() if format.is_text])
def test_every_format_draws_it(name):
    assert "Round 3" in render([ROUND], name, ExportOptions()).content.decode()


def test_its_action_saves_it_and_takes_no_option_of_a_characters(tmp_path):
    exporter = Exporter(Workspace(tmp_path).around, [ROUND], "round")
    assert isinstance(exporter.perform("export", {"file": str(tmp_path / "round.md")}), Done)
    assert "- **Ione**: to act" in (tmp_path / "round.md").read_text("utf-8")
    assert "private" not in [param.name for param in exporter.actions()[0].params]


async def test_the_dialog_offers_it_only_what_applies(folder):
    async with playing(folder, ione()) as player:
        screen = player.app.screen
        screen.follow(Link("export", Exporter(screen.actor.around, [ROUND], "round")))
        await player.pilot.pause()
        await player.press("p", *["right"] * 4)
        assert player.sees("[Discord]") and player.sees("- **Ione**: to act")
        assert not player.sees("Roll20") and not player.sees("private notes")


async def test_an_option_from_the_menu_reaches_the_saved_file(folder, tmp_path):
    async with playing(folder, ione()) as player:
        await player.press("x", *["right"] * 5, "o", "down", "down", "enter")
        assert player.sees("Sums: with the sums")
        await player.press("enter", "enter")
    assert "Starting amount" in (tmp_path / "captain-ione.html").read_text("utf-8")
