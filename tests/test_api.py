"""`tales_tui.api.open_sheet`."""

import pytest

from tales_tui.api import Refused, SaveFailed, open_sheet
from tales_tui.tavern.model import Hero, Minion
from tests.support.files import everything_in, saved


@pytest.fixture
def path(folder):
    return saved(folder, Hero(name="Ash", minions=[Minion(name="Rex")]))


def test_do_saves_and_preview_does_not(path, folder):
    sheet = open_sheet(str(path))
    assert sheet.do("raise", stat="finesse").message == "Raised Finesse to +1 (1 XP)"
    before = everything_in(folder)
    preview = sheet.preview("buy", trait="Tumble")
    assert (preview.done, preview.totals["xp_left"], sheet.totals["xp_left"]) == (True, 8, 9)
    assert not sheet.preview("buy", trait="Melee").done and everything_in(folder) == before
    assert sheet.minion("rex").do("raise", stat="mind").totals["xp_left"] == 4
    sheet.do("undo")
    assert open_sheet(path).minion("Rex").totals["xp_left"] == 5


@pytest.mark.parametrize(
    ("action", "arguments", "reason"),
    [
        ("spend", {"treasure": 9, "reason": "Bribe"}, "costs 9 Treasure"),
        ("raise", {"sat": "mind"}, "needs its stat"),
        ("buy", {"trait": "Tumble", "fre": True}, "Did you mean free?"),
        ("add-item", {"name": "Rope", "slots": True}, "not a whole number"),
        ("fly", {}, "no action"),
    ],
)
def test_a_refusal_is_raised_with_its_reason(path, action, arguments, reason):
    with pytest.raises(Refused, match=reason):
        open_sheet(path).do(action, **arguments)


def test_two_open_sheets_build_on_each_others_edits(path):
    first, second = open_sheet(path), open_sheet(path)
    for sheet in (first, second, first):
        sheet.do("raise", stat="brawn")
    assert second.totals["xp_left"] == 4


def test_an_edit_that_cannot_be_saved_is_raised_and_forgotten(path, folder):
    (folder.path / ".tales" / "backups").write_text("a file where a folder must go")
    sheet = open_sheet(path)
    with pytest.raises(SaveFailed):
        sheet.do("raise", stat="brawn")
    assert sheet.totals["xp_left"] == 10
