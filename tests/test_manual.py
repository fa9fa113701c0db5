"""The manual's examples, and the example sheets, are real."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from tales_tui.games import GAMES, game_named, table_model
from tales_tui.storage.folder import TABLE, Folder

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = ("bog-troll", "captain-ione", "maud-thistlewood", "moss")


def blocks(language):
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    found = re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert found
    return found


@pytest.fixture
def manual(folder):
    """The example sheets, and every file that the manual shows."""
    for name in EXAMPLES:
        shutil.copy(ROOT / "characters" / f"{name}.toml", folder.path)
    shutil.copytree(ROOT / "characters" / "templates", folder.path / "templates")
    for block in blocks("toml"):
        path = Path(block.split("\n")[0].removeprefix("# "))
        path.parent.mkdir(exist_ok=True)
        path.write_text(block, encoding="utf-8")
    return Folder(folder.path)


def test_every_example_file_loads_and_every_sheet_is_legal(manual, tales):
    audits = json.loads(tales("check", "--json").stdout)
    assert [audit["legal"] for audit in audits] == [True] * (len(EXAMPLES) + 2)
    assert (len(manual.library.packs), manual.library.faults) == (3, ())
    assert manual.document(TABLE, table_model()).value.challenges[0].left == 1


def test_every_command_runs(manual, tales):
    lines = [line for block in blocks("sh") for line in block.splitlines()]
    commands = [shlex.split(line)[1:] for line in lines if line.startswith("tales ")]
    assert len(commands) > 10
    for command in commands:
        assert (result := tales(*command)).exit_code == 0, (command, result.stderr)


def test_the_post_the_json_and_the_python(folder, tales, capsys):
    shutil.copy(ROOT / "characters" / "captain-ione.toml", folder.path)
    shown, (printed,) = json.loads(blocks("json")[0]), json.loads(tales("check", "--json").stdout)
    assert shown == {**printed, "file": Path(printed["file"]).as_posix()}
    exec(blocks("python")[0], {})
    printed = capsys.readouterr().out
    assert printed.startswith("Captain Ione\n====") and "Raised Mind to +2" in printed
    report = tales("import", "-", input=blocks("text")[0]).stdout
    assert "XP left as 4. That agrees" in report and "is legal" in report


def test_how_to_play_is_what_the_product_says():
    page = (ROOT / "docs" / "how-to-play.md").read_text(encoding="utf-8")
    guides = [f"## {game.title}\n\n{game.guide().strip()}" for game in map(game_named, GAMES)]
    assert page.strip() == "\n\n".join(["# How to play", *guides])


def test_every_page_and_picture_is_linked():
    readme, *others = (page.read_text(encoding="utf-8") for page in PAGES)
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
    text, pictures = "\n".join([readme, *others]), (ROOT / "docs" / "images").iterdir()
    assert [each.name for each in pictures if f"images/{each.name}" not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for target, anchor in re.findall(r'(?:\]\(|src=")(?!https:)([^)#"]*)#?([^)"]*)', text):
        file = page.parent / (target or page.name)
        assert file.exists(), target
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in file.read_text(encoding="utf-8").lower()
