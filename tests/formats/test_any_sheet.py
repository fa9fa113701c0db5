"""A sheet that is no character's gets every format."""

import pytest

from tales_tui.app.exporting import Exporter
from tales_tui.app.workspace import Workspace
from tales_tui.core.edits import Done
from tales_tui.core.sheet import Row, Section, Sheet
from tales_tui.formats.export import FORMATS, ExportOptions, render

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
