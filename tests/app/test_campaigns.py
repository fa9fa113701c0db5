"""The narrator's DCs and budget, and switching between campaigns."""

import json
from random import Random

import pytest

from tales_tui.app.folders import note_visit, recent_folders
from tales_tui.core.edits import errors
from tales_tui.core.offers import Offer
from tales_tui.games import game_named
from tales_tui.storage.folder import Folder
from tales_tui.tails.model import Hero
from tales_tui.tavern.model import Hero as TavernHero
from tests.support.animals import moss
from tests.support.files import ROOT, saved
from tests.support.pilots import playing, settle
from tests.support.sessions import did, refusal, session_on, workspace_on

TAILS = game_named("tales-and-tails")


def narrator(folder):
    return Folder(folder.path).library.campaign.narrator


@pytest.mark.parametrize(
    "typed",
    [
        "Easy 8; Very hard 15",
        "Very hard: 15\r\n\r\nEasy: 8\r\n",
        "Easy=8, Very hard=15",
        "- Easy (DC 8)\n- Very hard (dc 15)",
        "8 Easy, 15 Very hard",
        "DC 8: Easy\nDC 15 – Very hard",
        "Easy - 8; Very hard — 15.",
    ],
)
def test_dcs_as_people_type_them(folder, typed):
    did(workspace_on(folder), "dcs", dcs=typed)
    assert [*narrator(folder).named().items()] == [("Easy", 8), ("Very hard", 15)]


@pytest.mark.parametrize(
    "typed", ["Easy", "12", "Easy -3", "Easy 8.5", "Easy 0", "Easy 8; easy 9", "Easy 8 Hard 15"]
)
def test_dcs_that_cannot_be_meant(folder, typed):
    assert workspace_on(folder).perform("dcs", {"dcs": typed}).mistyped
    assert not (folder.path / "campaign.toml").exists()


def test_a_name_will_do_wherever_a_dc_is_asked_for(folder, tales):
    tales("campaign", "dcs", "Easy 8; Hard 15; Very hard 19")
    session = session_on(folder, moss())
    assert "against DC 15" in tales("roll", "moss", "sneak", "--dc", "HARD").stdout
    assert tales("odds", "moss", "--dc", "very").stdout == tales("odds", "moss", "--dc", 19).stdout
    assert "nor Easy, Hard or Very hard" in refusal(session, "roll", what="sneak", dc="silly")
    down = session_on(folder, moss().but(play={"hp": 0}))
    assert "Easy 8, Hard 15, Very hard 19" in down.question(Offer("bounce-back")).intro
    assert "against DC 8" in did(down, "bounce-back", dc="easy").label


def test_a_campaign_stays_in_format_1_until_the_narrator_sets_something(folder):
    workspace, path = workspace_on(folder), folder.path / "campaign.toml"
    did(workspace, "campaign", name="Coast")
    plain = path.read_text()
    assert "narrator" not in plain and "format = 1" in plain
    assert "builder's suggestions" in did(workspace, "suggest-dcs").warning
    assert "format = 2" in path.read_text()
    did(workspace, "dcs", dcs="")
    assert path.read_text() == plain


def test_the_budget_keeps_siblings_even(folder):
    workspace = workspace_on(folder)
    did(workspace, "bonus-budget", total=3, highest=2)
    pip = session_on(folder, did(workspace, "new", name="Pip", game=TAILS.id).value)
    for stat in ("might", "might", "keen"):
        did(pip, "raise", stat=stat)
    assert "Lower another first" in refusal(pip, "raise", stat="warm")
    did(pip, "lower", stat="swift")
    assert "-1 to +2" in refusal(pip, "raise", stat="might")
    assert "-1 to +2" in refusal(pip, "lower", stat="swift")
    did(pip, "raise", stat="warm")


def test_might_9_is_no_longer_legal(folder, tales):
    path = saved(folder, Hero(name="Ox", stats={"might": 9}))
    assert "apply-rules tales-and-tails" in tales("campaign", "bonus-budget", "3").stderr
    assert "Own Might is +9" in tales("check", "ox").stdout
    assert not json.loads(tales("review", "ox", "--json").stdout)[0]["legal"]
    assert "Ox will have something to mend" in tales("campaign", "apply-rules", "tails").stderr
    assert tales("check", "ox").exit_code == 1
    did(workspace_on(folder).open(path), "lower", stat="might")


@pytest.mark.parametrize(
    ("total", "lowest", "highest"), [(0, 0, 3), (1, -1, 1), (3, -1, 3), (8, 0, 2)]
)
def test_a_surprise_spends_the_budget_exactly(folder, total, lowest, highest):
    did(workspace_on(folder), "bonus-budget", total=total, lowest=lowest, highest=highest)
    for seed in range(10):
        hero = TAILS.surprise("", Folder(folder.path).library, Random(seed)).value
        assert not errors(TAILS.problems(hero))
        assert sum(dict(hero.stats).values()) == total


async def test_the_narrator_sets_dcs_and_a_player_picks_one(folder):
    saved(folder, moss())
    async with playing(folder) as player:
        await player.press("h", "down", "enter", ["Easy 6"], "enter", ["Scary 17"], "ctrl+s")
        await player.press("enter", "5", "left", "home", "down", "down", "enter", "down", "enter")
        assert player.sees("17 Scary") and player.sees("Roll · DC 17")


async def test_switching_campaigns_and_back(folder, tmp_path):
    saved(folder, TavernHero(name="Ash"))
    other = Folder(tmp_path / "salt coast")
    other.path.mkdir()
    saved(other, moss())
    async with playing(folder) as player:
        await player.press("o", "down", "enter", [f'"{other.path}"'], "enter")
        await settle(player.pilot)
        assert player.sees("Moss") and not player.sees("Ash")
        await player.press("n", ["Bo"], "enter")
        await player.press("q", "o", "enter")
        await settle(player.pilot)
        assert player.sees("Ash") and (other.path / "bo.toml").exists()
    assert recent_folders() == [folder.path.resolve(), other.path]


def test_a_folder_is_made_only_when_asked_and_one_that_has_gone_is_not_offered(folder, tmp_path):
    workspace, new = workspace_on(folder), tmp_path / "new"
    assert "no folder" in workspace.perform("switch-folder", {"folder": new}).reason
    did(workspace, "switch-folder", folder=new, create=True)
    new.rmdir()
    note_visit(tmp_path)
    did(workspace, "forget-folder", folder=1)
    assert recent_folders() == [folder.path.resolve()]


def test_the_samples_of_format_2_open_whole():
    samples = Folder(ROOT / "tests/formats/2/campaign")
    settings, read = samples.library.campaign.narrator, {p.stem: s for p, s in samples.sheets()}
    assert settings.named() == {"Easy": 8, "Scary": 16}
    assert read["pip"].budget == settings.budget
    assert (settings.budget.in_words(), read["troll"].xp_total) == (
        "+3 in all, each from -1 to +2",
        12,
    )
