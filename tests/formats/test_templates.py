"""A group's own templates: what they are promised, and what they can't do."""

import json
import shutil
from pathlib import Path

import pytest
from click.shell_completion import ShellComplete

from tales_tui.api import open_sheet
from tales_tui.cli import main
from tales_tui.formats import sandbox
from tales_tui.tavern.model import Hero, Item
from tests.support.animals import moss
from tests.support.files import saved
from tests.support.heroes import ione, owned, rich
from tests.support.pilots import playing

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "characters" / "templates" / "application.bbcode"
DOUBLING = (
    "{% set n = namespace(s='x') %}{% for _ in range(31) %}{% set n.s = n.s ~ n.s %}{% endfor %}"
)
ENDLESS = "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"


@pytest.fixture
def fill(tales, folder):
    def run(source, *flags, file="form.txt", hero=None):
        Path(file).write_bytes(source if isinstance(source, bytes) else source.encode())
        return tales("export", saved(folder, hero or ione()), "--template", file, *flags)

    return run


def keep(folder, file, source):
    (folder.path / "templates").mkdir(exist_ok=True)
    (folder.path / "templates" / file).write_text(source, "utf-8")


@pytest.mark.parametrize("hero", [ione(), moss()], ids=["ione", "moss"])
def test_character_is_the_object_of_the_json_export(hero, fill, tales, folder):
    expected = json.loads(tales("export", saved(folder, hero), "--format", "json").stdout)
    assert json.loads(fill("{{ character | tojson }}", hero=hero).stdout) == expected


def test_sections_items_and_signed(fill):
    sections = json.loads(fill("{{ sections | tojson }}").stdout)
    rows = {row["label"]: row for section in sections for row in section["rows"]}
    assert all(section.keys() == {"title", "rows"} for section in sections)
    assert {"Stats", "Traits", "Items"} <= {section["title"] for section in sections}
    assert rows["Swashbuckler"].keys() == {"label", "value", "tags", "text", "boxes", "marked"}
    assert (rows["Finesse"]["value"], rows["Challenge Number"]["boxes"]) == ("+2", 3)
    source = "{{ character.items[0].name }} {{ character.stats.values() | map('signed') | join }}"
    assert fill(source).stdout == "Cutlass 0+2+1-1"


def test_secrets_stay_out_unless_asked_for(fill):
    ring = Item(name="Ring", magic=True, identified=False, notes="Bites", traits=[owned("Glowing")])
    hero, source = rich(items=[ring], private_notes="A spy"), "{{ character }} {{ sections }}"
    public, private = fill(source, hero=hero).stdout, fill(source, "--private", hero=hero).stdout
    assert "Ring" in public
    assert all(s not in public and s in private for s in ("Bites", "Glowing", "A spy"))


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("a.txt", '[b]<i>*" @\u200bx'),
        ("a.MD.j2", '\\[b\\]\\<i\\>\\*" @\u200bx'),
        ("a.discord", '\\[b\\]\\<i\\>\\*" @\u200bx'),
        ("a.bbcode", '[\u200bb]<i>*" @\u200bx'),
        ("a.html.jinja", "[b]&lt;i&gt;*&#34; @x"),
        ("a.json", '[b]<i>*\\" @x'),
    ],
)
def test_the_ending_escapes_users_text_once_and_the_templates_own_never(file, name, fill):
    source = (
        "{% macro m(x) %}<*[b]{{ x }}{% endmacro %}"
        "{{ character.name }}\n{{ m(character.name) ~ character.name }}\n{{ '[b]' | safe }}\n"
    )
    printed = fill(source, file=file, hero=Hero(name='[b]<i>*" @x')).stdout
    assert printed == f"{name}\n<*[b]{name}{name}\n[b]\n"


def test_a_discord_template_is_split(fill):
    printed = fill("{% for n in range(600) %}**Line {{ n }}**\n{% endfor %}", file="a.discord")
    parts = printed.stdout.strip().split("\n---8<---\n")
    assert max(map(len, parts)) <= 2000
    assert "\n".join(parts).split("\n") == [f"**Line {n}**" for n in range(600)]


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        ("{% for x in %}", "Expected an expression"),
        ("{{ character.nmae }}", "There is no 'nmae'"),
        ("{{ hero }}", "'hero' is undefined"),
        ("{{ 1 | shout }}", "No filter named 'shout'"),
        ("{{ 1 // 0 }}", "by zero"),
        ("{{ “a” }}", "Curly quotes"),
        ("{% include 'secret.txt' ignore missing %}", "can't include"),
        ("{% import 'secret.txt' as s %}", "can't include"),
        ("{% extends 'secret.txt' %}", "can't include"),
        ("{{ lipsum.__globals__['os'].listdir('.') }}", "unsafe"),
        ("{{ (cycler | attr('__init__')).__globals__ }}", "unsafe"),
        ("{{ ('{0.__class__}' | attr('format'))(character) }}", "unsafe"),
        ("{{ 'x' * 10 ** 10 }}", "* would be too big"),
        ("{{ 9 ** (9 ** 9) }}", "** would be too big"),
        ("{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}", "without end"),
    ],
)
def test_a_mistake_is_named_with_its_line(mistake, said, fill):
    Path("secret.txt").write_text("hush")
    result = fill(f"one\r\ntwo\r\n{mistake}\r\n")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "form.txt, line 3: " in result.stderr and said in result.stderr


def test_a_runaway_is_stopped(fill, monkeypatch):
    chatty = fill("{% for a in range(99999) %}{{ 'x' * 99999 }}{% endfor %}", file="a.json")
    assert "more than 1,000,000 characters" in chatty.stderr
    monkeypatch.setattr(sandbox, "SECONDS", 1)
    endless = fill(ENDLESS)
    assert endless.exit_code == 2 and "taking more than 1 second" in endless.stderr


@pytest.mark.parametrize("watched", {True, sandbox.WATCHED})
def test_too_much_memory_is_stopped_by_either_means(watched, fill, monkeypatch):
    monkeypatch.setattr(sandbox, "WATCHED", watched)
    monkeypatch.setattr(sandbox, "SECONDS", 30)
    assert "more than 512 MiB of memory" in fill(DOUBLING).stderr


def test_spaces_after_a_tag_make_no_difference_and_an_empty_result_is_told(fill):
    assert fill("{# a #} \n{% if true %}\t\r\nYes  \n{% endif %}  \n").stdout == "Yes  \n"
    assert fill("").stderr == "form.txt wrote nothing.\n"


def test_a_file_that_cannot_be_read_says_why(fill, tales):
    assert fill("\ufeff{{ character.name }}\r\n").stdout == "Captain Ione\n"
    assert "UTF-16" in fill("{{ character.name }}".encode("utf-16")).stderr
    missing = tales("export", "captain-ione", "--template", "nowhere.txt")
    assert missing.exit_code == 2 and "nowhere.txt" in missing.stderr


def test_a_folders_template_is_a_format_at_every_door(tales, folder):
    path, _ = saved(folder, ione()), saved(folder, moss())
    for file in ("roll-call.md", "text.txt", "roll-call.md~"):
        keep(folder, file, "Here: {{ character.name }}\n")
    assert tales("export", path, "--format", "Roll Call").stdout == "Here: Captain Ione\n"
    assert tales("party", "-f", "roll-call").stdout == "Here: Captain Ione\n\nHere: Moss\n"
    assert tales("export", path, "-f", "text").stdout.startswith("Captain Ione\n===")
    assert tales("export", path, "-f", "text.txt").stdout == "Here: Captain Ione\n"
    assert tales("do", path, "export", "out", "--format", "roll-call").exit_code == 0
    assert Path("out.md").read_text() == "Here: Captain Ione\n"
    open_sheet(path).do("export", file="by-path", template=folder.path / "templates/text.txt")
    assert Path("by-path.txt").read_text() == "Here: Captain Ione\n"
    found = ShellComplete(main, {}, "tales", "").get_completions(["export", "--format"], "roll")
    assert [each.value for each in found] == ["roll20", "roll-call"]


def test_the_example_fills_for_both_games(tales, folder):
    assert EXAMPLE.read_text("utf-8") in (ROOT / "docs" / "templates.md").read_text("utf-8")
    shutil.copytree(EXAMPLE.parent, folder.path / "templates")
    for hero, line in ((ione(), "[*]Cutlass: Melee (Light)"), (moss(), "[*]Might: +1")):
        assert line in tales("export", saved(folder, hero), "-f", "application").stdout.split("\n")


async def test_the_dialog_previews_a_template_or_its_mistake(folder):
    keep(folder, "a form with a long name.txt", "Here: {{ character.name }}")
    keep(folder, "broken.txt", "\n{{ nobody }}")
    async with playing(folder, ione()) as player:
        for said in ("broken.txt, line 2: 'nobody' is undefined", "Here: Captain Ione"):
            await player.press(*(["x", "left"] if "broken" in said else ["left"]))
            while player.sees("Filling it in"):
                await player.pilot.pause(0.05)
            assert player.sees(said)
        assert player.sees("[a form with a long name]") and player.sees("18 characters")


@pytest.mark.parametrize("items", ["character.items", "character['items']"])
def test_only_a_game_with_items_has_them(items, fill):
    asked = f"{{{{ {items} is defined }}}} {{{{ character.stats.items() | list | length }}}}"
    assert fill(asked).stdout == "True 4" and fill(asked, hero=moss()).stdout == "False 6"


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("{{ character.nmae }}", "There is no 'nmae'. Did you mean 'name'?\n"),
        ("{{ character.stats.mihgt }}", "Did you mean 'might'?\n"),
        ("{{ character.private_notes }}", "while private notes are left out"),
        ("{% for i in character.items %}{% endfor %}", "{% if character.items is defined %}"),
    ],
)
def test_a_missing_key_is_told_with_its_cure(source, said, fill):
    result = fill(source, hero=moss())
    assert result.exit_code == 2 and "line 1" in result.stderr and said in result.stderr
