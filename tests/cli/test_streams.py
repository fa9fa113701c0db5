"""Closed streams, readers that go away, and arguments on Windows."""

import errno
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tales_tui.cli import main
from tales_tui.tavern.model import Hero
from tests.support.files import saved
from tests.support.heroes import ione

TALES = (sys.executable, "-m", "tales_tui")
posix = pytest.mark.skipif(os.name == "nt", reason="needs sh and a pseudo-terminal")


@pytest.fixture(autouse=True)
def sheets(folder, tmp_path):
    saved(folder, ione())
    (tmp_path / "cheat.toml").write_text('name = "Cheat"\n[stats]\nbrawn = 9\n')
    (tmp_path / "torn.toml").write_text("name = ")


def in_a_shell(words, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run(f"{shlex.join(TALES)} {words}", shell=True, text=True, **options)


@pytest.fixture
def unread_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@posix
@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("show ione >&-", 0, ""),
        ("export ione -f pdf >&-", 0, ""),
        ("check cheat.toml <&- >&- 2>&-", 1, ""),
        ("show nobody 2>&-", 2, ""),
        ("import - <&-", 2, "Error: standard input"),
        ("<&-", 2, "Error: The builder needs a terminal"),
        (">&-", 2, "Error: The builder needs a terminal"),
    ],
)
def test_a_closed_stream_is_an_empty_one(words, status, message):
    result = in_a_shell(words)
    assert (result.returncode, result.stdout) == (status, "")
    assert result.stderr.startswith(message) and len(result.stderr.splitlines()) == bool(message)


@posix
@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("check --json", 0),
        ("check cheat.toml", 1),
        ("check torn.toml 2>&1", 2),
        ("show nobody 2>&1", 2),
        ("export ione -f pdf", 0),
        ("--help", 0),
    ],
)
def test_a_command_keeps_its_own_status_when_its_reader_goes(unread_pipe, words, status):
    result = in_a_shell(words, stdout=unread_pipe)
    assert (result.returncode, result.stderr) == (status, "")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("words", ["show ione", "--help"])
def test_results_that_cannot_be_written_are_an_error(words):
    result = in_a_shell(f"{words} >/dev/full")
    assert result.returncode == 2
    assert result.stderr == f"Error: Output: {os.strerror(errno.ENOSPC)}.\n"


def test_a_pipe_gets_utf8_whatever_the_locale(folder):
    saved(folder, Hero(name="Иона"))
    env = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    assert subprocess.check_output([*TALES, "show", "Иона"], env=env).decode().startswith("Иона")


@posix
@pytest.mark.parametrize("redirection", ["2>log", "2>&-"])
def test_the_builder_draws_when_messages_go_elsewhere(folder, tmp_path, redirection):
    from tests.support.terminal import Terminal

    (tmp_path / "log").touch()
    with Terminal("sh", "-c", f"exec {shlex.join(TALES)} edit ione {redirection}") as terminal:
        terminal.wait_for("Brawn")
        terminal.type("\x11")
        assert terminal.exit_status() == 0
    assert (tmp_path / "log").read_text() == ""


def test_an_interrupt_is_not_a_broken_rule(tales, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("tales_tui.storage.folder.Folder.sheet_paths", interrupt)
    assert tales("check").exit_code == 130


@pytest.fixture
def on_windows(monkeypatch, capsys):
    """Run the command as Windows does: with its words just as they were typed."""
    monkeypatch.setattr("tales_tui.cli._ON_WINDOWS", True)
    monkeypatch.setattr("click.core.os", SimpleNamespace(**{**vars(os), "name": "nt"}))

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["tales", *words])
        with pytest.raises(SystemExit):
            main(prog_name="tales")
        return capsys.readouterr()

    return run


@pytest.mark.parametrize("name", ["Cash $$ $PATH %PATH%", "~/Wave", "c*", "torn.tom?"])
def test_on_windows_a_name_is_only_text(on_windows, folder, tmp_path, name):
    on_windows("new", name, "--random", "-o", "made.toml")
    assert folder.open_sheet(tmp_path / "made.toml").value.name == name


def test_on_windows_a_pattern_for_sheets_still_finds_them(on_windows, tmp_path):
    (tmp_path / "[old]").mkdir()
    (tmp_path / "[old]" / "a.toml").write_text('name = "A"')
    audits = json.loads(on_windows("check", "--json", "*.toml", "[old]/?.toml").out)
    assert [Path(a["file"]).name for a in audits] == ["cheat.toml", "torn.toml", "a.toml"]
    assert "none*.toml: no such file" in on_windows("check", "none*.toml").err
