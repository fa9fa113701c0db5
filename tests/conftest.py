import os

# Textual reads these on import, and snapshots must not depend on who runs them.
for name in ("NO_COLOR", "TEXTUAL_THEME", "TALES_DIR", "FORCE_COLOR"):
    os.environ.pop(name, None)
os.environ["TEXTUAL_ANIMATIONS"] = "none"

import pytest  # noqa: E402
from click.testing import CliRunner  # noqa: E402
from hypothesis import settings  # noqa: E402

from tales_tui.cli import main  # noqa: E402
from tales_tui.storage.folder import Folder  # noqa: E402

settings.register_profile("quick", max_examples=60, deadline=None, derandomize=True, database=None)
settings.register_profile("long", max_examples=3000, deadline=None, database=None)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test sees the real user's data folder or settings."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setattr("platformdirs.user_data_path", lambda *a, **k: home / "data")
    monkeypatch.setattr("platformdirs.user_config_path", lambda *a, **k: home / "config")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty ./characters in the working directory."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "characters").mkdir()
    return Folder.locate()


@pytest.fixture
def tales(folder):
    """Run the command. A traceback fails the test."""

    def run(*arguments, input=None):
        words = [str(argument) for argument in arguments]
        return CliRunner().invoke(main, words, input=input, catch_exceptions=False)

    return run
