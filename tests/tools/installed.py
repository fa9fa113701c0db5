"""Try an installed copy, away from the checkout: python -m tests.tools.installed PATH_TO_TALES"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.terminal import Terminal


def try_out(tales, place):
    options = {"cwd": place, "env": {**os.environ, "TALES_DIR": str(place / "sheets")}}

    def run(*arguments):
        return subprocess.check_output([tales, *arguments], text=True, **options)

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
    assert [audit["legal"] for audit in json.loads(run("check", "--json"))] == [True] * 4


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        try_out(Path(sys.argv[1]).absolute(), Path(scratch))
    print("The installed copy builds, saves, reopens and prints a character of each game.")
