"""Try an installed copy, away from the checkout: python -m tests.tools.installed PATH_TO_TALES"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.support.terminal import Terminal

_LATE_IMPORTS = """
import importlib, pkgutil, pyperclip, tales_tui
for module in pkgutil.walk_packages(tales_tui.__path__, "tales_tui."):
    importlib.import_module(module.name)
"""


def try_out(tales, place):
    options = {"cwd": place, "env": {**os.environ, "TALES_DIR": str(place / "sheets")}}

    def run(*arguments, input=""):
        result = subprocess.run(
            [tales, *arguments], input=input, text=True, capture_output=True, **options
        )
        assert result.returncode == 0, (arguments, result.stderr)
        assert "Warning" not in result.stderr, result.stderr
        return result.stdout

    for game, stat in (("tavern-tales", "Brawn"), ("tales-and-tails", "Might")):
        for command, value in ((["new", game, "--game", game], "+1"), (["edit", game], "+2")):
            with Terminal(tales, *command, **options) as terminal:
                terminal.wait_for(stat)
                terminal.type("+q")
                assert terminal.exit_status() == 0
            assert f"{stat}: {value}" in run("show", game)
        run("new", f"Random {game}", "--game", game, "--random")
        for ending, start in (("pdf", b"%PDF"), ("html", b"<!")):
            run("export", f"Random {game}", "-o", f"{game}.{ending}")
            assert (place / f"{game}.{ending}").read_bytes().startswith(start)
        Image.new("RGB", (40, 40)).save(place / "face.png")
        run("do", f"Random {game}", "portrait", "face.png")
        run("export", f"Random {game}", "-o", "portrait.pdf", "--cut-outs", "--force")
        report = run("import", "portrait.pdf", "--dry-run")
        assert "is legal" in report and "portrait" not in report
    assert [audit["legal"] for audit in json.loads(run("check", "--json"))] == [True] * 4

    # The rest reach the libraries that are imported late, whose oldest versions may not do.
    assert run("--version").startswith("tales ") and "export" in run("--help")
    assert run("export", "Random tavern-tales", "--ascii").isascii()
    assert "Tumble" in run("traits", "tumbel")
    post = run("export", "Random tavern-tales", "--format", "markdown")
    assert "is legal" in run("import", "-", "--dry-run", input=post)
    subprocess.run([tales.with_name("python"), "-c", _LATE_IMPORTS], check=True, **options)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        try_out(Path(sys.argv[1]).absolute(), Path(scratch))
    print("The installed copy builds, saves, reopens and prints a character of each game.")
