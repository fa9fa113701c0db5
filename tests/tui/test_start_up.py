"""What the `tales` command leaves out to start quickly, and that nothing is the worse for it."""

import os
import subprocess
import sys

import pytest

from tests.support.files import saved
from tests.support.heroes import ione

needs_pty = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")

LIST_MODULES_AT_FIRST_FRAME = """
import sys
from pathlib import Path
from tales_tui.__main__ import run

listing = Path(sys.argv.pop())

def watch(frame, event, arg):
    if frame.f_code.co_name == "render_lines":
        sys.setprofile(None)
        real = [name for name, module in sys.modules.items() if getattr(module, "__file__", "")]
        listing.write_text(" ".join(real))

sys.setprofile(watch)
run()
"""
NOT_FOR_THE_FIRST_FRAME = {
    *("importlib.metadata", "secrets", "ssl", "json", "difflib", "rich.table", "filelock"),
    *("textual.command", "textual.types", "textual.widgets._input", "textual.widgets._select"),
    *("tales_tui.storage.journal", "tales_tui.storage.backups", "tales_tui.core.search"),
}
LIGHTLY = """
import sys
from tales_tui import unused_imports
unused_imports.skip_pydantic_extras()
"""


def python(code):
    env = {k: v for k, v in os.environ.items() if k != "PYDANTIC_DISABLE_PLUGINS"}
    result = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=False, env=env
    )
    assert result.returncode == 0, result.stderr


@needs_pty
def test_the_first_frame_waits_for_nothing_that_it_does_not_show(folder, tmp_path):
    from tests.support.terminal import Terminal

    listing = tmp_path / "modules.txt"
    command = "-c", LIST_MODULES_AT_FIRST_FRAME, "edit", saved(folder, ione()), listing
    with Terminal(sys.executable, *command) as terminal:
        terminal.wait_for("Spirit")
    loaded = set(listing.read_text().split())
    assert {"textual.app", "tales_tui.tui.editor"} <= loaded
    assert not loaded & NOT_FOR_THE_FIRST_FRAME


@needs_pty
def test_the_palette_works_though_it_was_left_out(folder):
    from tests.support.terminal import Terminal

    with Terminal(sys.executable, "-m", "tales_tui", "edit", saved(folder, ione())) as terminal:
        terminal.wait_for("Spirit")
        terminal.type(":", until="Search for commands")
        terminal.type("dark and li", until="Switch between")


def test_whatever_was_left_out_can_still_be_had():
    python(f"""{LIGHTLY}
unused_imports.import_textual_lightly()
import difflib, ssl, textual.app, textual.command, textual.suggestions
from pydantic import SecretStr
from pydantic.plugin._loader import PYDANTIC_ENTRY_POINT_GROUP
from textual.types import DirEntry
assert SecretStr("a") == SecretStr("a") and ssl.SSLContext and difflib.unified_diff
assert textual.suggestions.get_suggestion("colr", ["color"]) == "color"
assert textual.app.CommandPalette.is_open == textual.command.CommandPalette.is_open
""")


@pytest.mark.parametrize(
    "change",
    [
        'can_wait["textual.command"] = ("Hit",)',  # Textual takes a name that we don't know
        'can_wait["textual.keys"] = ("Keys",)',  # or uses one at once
        'can_wait["textual.gone"] = ("Gone",)',
    ],
)
def test_textual_is_still_imported_if_it_changes(change):
    python(f"""{LIGHTLY}
can_wait = unused_imports._TEXTUAL_CAN_WAIT
{change}
unused_imports.import_textual_lightly()
import tales_tui.tui.app, tales_tui.tui.palette
""")


def test_the_api_leaves_its_process_alone():
    python("""
import os, sys, tales_tui.api
assert "tales_tui.unused_imports" not in sys.modules
assert "PYDANTIC_DISABLE_PLUGINS" not in os.environ
""")
