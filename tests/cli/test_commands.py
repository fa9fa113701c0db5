"""The commands, their JSON and their exit statuses: what scripts rely on."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tales_tui import api
from tales_tui.cli import main
from tales_tui.storage.folder import Folder
from tales_tui.tavern.edits.play import gain_bolster
from tales_tui.tavern.model import Hero, Stats
from tales_tui.tavern.rules import Rules
from tests.support.files import everything_in, saved
from tests.support.heroes import AWKWARD, done, ione

BRUTE = Hero(name="Brute", stats=Stats(brawn=4, spirit=3))


def test_version_and_help_with_examples(tales):
    assert tales("--version").stdout.startswith("tales 1.")
    for command in ([], *([name] for name in main.list_commands(None))):
        assert "Example" in tales(*command, "--help").stdout, command


@pytest.mark.parametrize("sheet", ["captain ione", "captain-ione", "characters/captain-ione.toml"])
def test_show_takes_a_name_or_a_path(tales, folder, sheet):
    path = saved(folder, ione())
    shown = tales("show", sheet)
    assert shown.stdout == api.summary(path) and "Finesse: +2" in shown.stdout
    assert "\x1b" not in shown.stdout and "on purpose" not in shown.stdout
    assert "on purpose" in tales("show", sheet, "--private").stdout


def test_an_unknown_or_shared_name_is_explained(tales, folder):
    saved(folder, ione())
    result = tales("show", "Captain Iona")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Did you mean Captain Ione?" in result.stderr
    saved(folder, ione())
    assert (
        "(captain-ione-2.toml) or Captain Ione (captain-ione.toml)"
        in tales("show", "Captain Ione").stderr
    )
    assert tales("show", "x" * 5000).exit_code == 2


def test_the_folder_is_the_flag_then_the_variable_then_here_then_the_users(folder, monkeypatch):
    monkeypatch.setenv("TALES_DIR", "from-variable")
    assert Folder.locate(Path("from-flag")).path == Path("from-flag")
    assert Folder.locate().path == Path("from-variable")
    monkeypatch.delenv("TALES_DIR")
    assert Folder.locate().path == Path("characters")
    folder.path.rmdir()
    assert Folder.locate().path.parts[-2:] == ("data", "characters")


def test_dir_goes_before_or_after_the_command(tales):
    assert tales("--dir", "elsewhere", "new", "A", "--random").exit_code == 0
    assert tales("show", "A", "--dir", "elsewhere").stdout.startswith("A\n")


def test_check_json(tales, folder):
    path = saved(folder, ione().but(traits=ione().traits[:1]))
    result = tales("check", "--json")
    assert result.exit_code == 0
    assert json.loads(result.stdout) == [
        {
            "file": str(path),
            "name": "Captain Ione",
            "game": "tavern-tales",
            "legal": True,
            "status": "new",
            "copy_of": None,
            "to_do": ["Traits or stats to buy (6 XP left)", "The free kit"],
            "problems": [
                {"severity": "advice", "message": "Most heroes take at least two traits."}
            ],
            "totals": {
                "xp_earned": 10,
                "xp_spent": 4,
                "xp_left": 6,
                "treasure_left": 0,
                "slots_used": 3,
                "slots_capacity": 5,
            },
        }
    ]
    assert [api.check(path)] == json.loads(result.stdout)


def test_check_exits_1_for_a_broken_rule_and_2_for_an_unreadable_file(tales, folder):
    saved(folder, BRUTE)
    result = tales("check")
    assert result.exit_code == 1
    assert "above the cap of +3" in result.stdout and "16 XP of 10" in result.stdout
    assert tales("show", "Brute").exit_code == 0
    (folder.path / "typo.toml").write_text('name = "T"\n[stats]\nmnid = 2')
    result = tales("check", folder.path, "missing.toml", "--json")
    assert result.exit_code == 2
    brute, typo, missing = json.loads(result.stdout)
    assert not (brute["legal"] or typo["legal"] or missing["legal"])
    assert "stats.mnid" in typo["problems"][0]["message"] and "mind?" in result.stderr


def test_check_lists_where_a_sheet_differs_from_the_campaign_and_changes_nothing(tales, folder):
    saved(folder, ione())
    (folder.path / "campaign.toml").write_text("[rules]\nstarting_xp = 5")
    before = everything_in(folder)
    result = tales("check")
    assert result.exit_code == 0
    assert "Starting XP: 10 on this sheet, 5 in the campaign." in result.stdout
    assert everything_in(folder) == before


def test_check_campaign_shows_what_other_rules_would_do(tales, folder, tmp_path):
    saved(folder, ione())
    saved(folder, BRUTE)
    (tmp_path / "epic.toml").write_text(
        '[rules]\nstarting_xp = 16\nstat_max = 4\nbanned_traits = ["Tumble"]'
    )
    before = everything_in(folder)
    result = tales("check", "--campaign", "epic.toml", "--json")
    brute, captain = ([p["message"] for p in a["problems"]] for a in json.loads(result.stdout))
    assert brute[:2] == ["Would become legal.", "Would gain 6 XP."]
    assert captain[0] == "Would become illegal." and "Tumble is banned" in captain[-1]
    assert result.exit_code == 1 and everything_in(folder) == before


def test_house_rules_that_differ_from_the_standard_are_printed(tales, folder):
    saved(folder, ione().but(rules=Rules(good_tale=10, bad_tale=15)))
    assert "Good Tale from: 10 (standard 8)" in tales("show", "Captain Ione").stdout


def test_new_random_is_seeded_and_never_overwrites(tales, folder):
    make = ("new", "Brakka", "--random", "--theme", "savagery", "--theme", "Beast", "--seed", "7")
    first, second = (Path(tales(*make).stdout.strip()) for _ in range(2))
    assert first != second and first.read_bytes() == second.read_bytes()
    assert {t.theme for t in folder.open_sheet(first).value.traits} == {"Savagery", "Beast"}
    assert "already exists" in tales(*make, "-o", first).stderr
    assert "Did you mean Savagery?" in tales("new", "B", "--random", "--theme", "savagry").stderr
    assert "at most 120" in tales("new", "B" * 121, "--random").stderr


@pytest.mark.parametrize("command", [[], ["new"], ["new", "X"], ["edit", "Captain Ione"]])
def test_the_builder_says_that_it_needs_a_terminal(tales, folder, command):
    saved(folder, ione())
    result = tales(*command)
    assert result.exit_code == 2 and "needs a terminal" in result.stderr
    assert len(folder.sheet_paths()) == 1


def test_traits(tales, folder):
    everything = json.loads(tales("traits", "--json").stdout)
    assert len(everything) == 391
    assert list(everything[0]) == ["name", "theme", "category", "summary"]
    assert len(json.loads(tales("traits", "--items", "--json").stdout)) == 18
    found = tales("traits", "tumbel", "--theme", "THIEVERY", "--category", "Combat").stdout
    assert found.startswith("Tumble (Thievery, Combat)")
    saved(folder, ione().but(stats=Stats(finesse=2, mind=1)))
    priced = tales("traits", "--for", "Captain Ione", "--affordable").stdout
    assert "Exploration, 1 XP" in priced and "Interaction, 2 XP" in priced
    assert ", Combat," not in priced


def test_roll_and_odds(tales, folder):
    path = saved(folder, done(gain_bolster(ione())))
    assert "4 17 [9], so 9 + 1 = 10" in tales("roll", path, "Mind", "--dice", "4 17 9").stdout
    assert len({tales("roll", path, "mind", "--seed", "3").stdout for _ in range(2)}) == 1
    assert "with a bolster" in tales("roll", path, "mind", "--bolster").stdout
    assert folder.open_sheet(path).value == ione()
    assert "Did you mean brawn?" in tales("roll", path, "brwan").stderr
    assert "belongs to the other game" in tales("roll", path, "mind", "--advantage").stderr
    odds = json.loads(tales("odds", path, "--json").stdout)
    assert odds["brawn"]["normal"] == {"good": 0.71825, "bad": 0.71825}
    assert "84% / 57%" in tales("odds", path).stdout


def test_award_checks_every_sheet_before_writing_any(tales, folder):
    path, poor = saved(folder, Hero(name="Rich")), saved(folder, ione())
    before = everything_in(folder)
    for arguments in (
        [path, "nobody", "--xp", "2"],
        [path, poor, "--treasure", "-1"],
        [path, "--xp", "2", "--gems", "1"],
        [path],
    ):
        assert tales("award", *arguments, "--reason", "Toll").exit_code == 2
        assert everything_in(folder) == before
    result = tales(
        "award", path, poor, "rich", "--xp", "+2", "--reason", "Won", "--date", "1 May 2026"
    )
    assert result.exit_code == 0
    for sheet in (path, poor):
        (entry,) = folder.open_sheet(sheet).value.ledger
        assert (str(entry.date), entry.xp, entry.reason) == ("2026-05-01", 2, "Won")


def test_party_and_diff(tales, folder):
    old = saved(folder, ione())
    new = saved(folder, ione().but(name="Ione", stats=ione().stats.but(mind=2)))
    saved(folder, BRUTE)
    party = tales("party")
    assert party.exit_code == 0
    assert "Swashbuckler 2/2" in party.stdout and "Problem: Brawn is +4" in party.stdout
    assert "- Raised Mind from +1 to +2 (2 XP)" in tales("diff", old, new).stdout
    assert tales("diff", old, old).stdout == "Captain Ione: no changes\n"


@pytest.mark.parametrize("text", AWKWARD)
def test_no_command_lets_an_escape_character_through(tales, folder, text):
    path = tales("new", text, "--random").stdout.strip()
    name = folder.open_sheet(Path(path)).value.name
    for command in (["show"], ["check"], ["party"], ["award", "--xp", "1", "--reason", text]):
        assert name in tales(*command, path).stdout
    assert "\x1b" not in name + tales("show", f"{text}?").stderr


def imported_by(*words):
    command = [sys.executable, "-X", "importtime", "-m", "tales_tui", *words]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    return {line.split("|")[-1].strip() for line in result.stderr.splitlines()}


def test_printing_imports_neither_textual_nor_the_heavy_formats(folder):
    imported = imported_by("show", saved(folder, ione()))
    assert "pydantic" in imported
    assert not imported & {"textual", "typst", "jinja2", "rapidfuzz", "filelock", "dateutil"}


def test_only_a_pdf_loads_its_libraries(folder):
    sheet, libraries = saved(folder, ione()), {"typst", "pypdf", "PIL"}
    assert libraries <= imported_by("export", sheet, "-o", "ione.pdf")
    for words in (
        ("show", sheet),
        ("check",),
        ("do", sheet, "damage"),
        ("export", sheet, "-o", "ione.html"),
        ("export", sheet, "-o", "ione.md"),
        ("import", "ione.md"),
        ("--help",),
    ):
        assert not libraries & imported_by(*words), words


def test_shell_completion_offers_commands_and_sheets(folder, monkeypatch, capsys):
    saved(folder, ione())
    for words, offered in (("tales sh", "show"), ("tales edit cap", "captain-ione")):
        monkeypatch.setenv("_TALES_COMPLETE", "bash_complete")
        monkeypatch.setenv("COMP_WORDS", words)
        monkeypatch.setenv("COMP_CWORD", str(words.count(" ")))
        with pytest.raises(SystemExit):
            main([], prog_name="tales")
        assert capsys.readouterr().out.split() == [f"plain,{offered}"]
