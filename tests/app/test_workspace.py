"""The folder, the party and the table, through a workspace."""

import pytest

from tales_tui.core.errors import SaveFailed, Unreadable
from tales_tui.storage import together
from tales_tui.tavern.model import Hero
from tests.support.animals import moss
from tests.support.files import saved
from tests.support.heroes import ione
from tests.support.sessions import did, workspace_on


@pytest.mark.parametrize("typed", ["ione", "IONE", "capt", "captain io", "Ióne", "ain ion"])
def test_part_of_a_name_finds_a_sheet(folder, typed):
    path, _ = saved(folder, ione()), saved(folder, Hero(name="Hermione"))
    assert workspace_on(folder).find_sheet(typed) == path


def test_an_ambiguous_part_lists_the_candidates_and_a_missing_file_stays_missing(folder):
    saved(folder, ione())
    saved(folder, Hero(name="Captain Tam"))
    with pytest.raises(Unreadable, match=r"Captain Ione \(.*\) or Captain Tam \("):
        workspace_on(folder).find_sheet("captain")
    with pytest.raises(Unreadable, match="no such file"):
        workspace_on(folder).find_sheet("ione.toml")


def seated(workspace):
    table = workspace.table()
    table.seat([workspace.audit(path) for path in workspace.sheet_paths()])
    return table


@pytest.mark.parametrize("door", ["table", "shell"])
def test_an_award_passes_over_a_hero_whose_game_has_no_such_thing(folder, tales, door):
    paths = saved(folder, ione()), saved(folder, moss())
    if door == "table":
        warning = did(seated(workspace_on(folder)), "award", xp=2, reason="Won").warning
    else:
        result = tales("award", "ione", "moss", "--xp", 2, "--reason", "Won")
        assert result.exit_code == 0
        warning = result.stderr
    assert "Nothing for Moss" in warning
    hero, animal = (folder.open_sheet(path).value for path in paths)
    assert (hero.ledger[0].xp, animal) == (2, moss())


def test_an_award_that_fails_halfway_reaches_nobody(folder, monkeypatch):
    paths = [saved(folder, Hero(name=name)) for name in "AB"]
    replace = together.disk.replace

    def replace_and_meddle(draft, target):
        replace(draft, target)
        paths[1].write_text('name = "B, edited meanwhile"')

    party = workspace_on(folder).party(paths)
    monkeypatch.setattr(together.disk, "replace", replace_and_meddle)
    with pytest.raises(SaveFailed, match="A did not get the award"):
        party.perform_or_raise("award", {"xp": 2, "reason": "Won"})
    assert folder.open_sheet(paths[0]).value == Hero(name="A")


def test_the_campaign_keeps_what_is_left_out(folder):
    workspace = workspace_on(folder)
    did(workspace, "campaign", name="Epic", starting_xp=15)
    did(workspace, "campaign", banned_themes="undeath")
    rules = did(workspace, "new", name="A").value.rules
    assert (rules.starting_xp, rules.banned_themes) == (15, ("Undeath",))


def test_a_looping_link_stops_an_award_clearly_and_a_second_link_is_no_second_hero(folder, tales):
    path = saved(folder, ione())
    (folder.path / "alias.toml").symlink_to(path.name)
    assert tales("party").stdout.count("Captain Ione") == 1
    assert [*seated(workspace_on(folder)).scene.heroes] == [path.name]
    (folder.path / "loop.toml").symlink_to("loop.toml")
    assert tales("award", "ione", "loop", "--xp", 1, "--reason", "Won").exit_code == 2
