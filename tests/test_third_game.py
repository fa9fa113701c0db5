"""A game that is this file and one line of `GAMES` works in every front end."""

import json
from typing import Literal

import pytest

from tales_tui import games
from tales_tui.api import open_sheet
from tales_tui.core.actions import action
from tales_tui.core.cells import strong
from tales_tui.core.edits import Done, Refusal
from tales_tui.core.game import Game, Overview
from tales_tui.core.library import Pack
from tales_tui.core.model import Character, Few
from tales_tui.core.offers import Offer
from tales_tui.core.params import number
from tales_tui.core.sheet import Row, Sheet
from tales_tui.core.views import Gauge, ListRow, RowList, Tab, View
from tests.support.files import saved
from tests.support.pilots import playing


class Bear(Character):
    game: Literal["bears"] = "bears"
    honey: Few = 0
    ALWAYS_SAVED = ("game",)


@action(
    "eat",
    "Eat honey",
    "By the pot.",
    number("pots", "Pots", "How many.", default=1, positional=True),
)
def eat(bear, context, pots):
    return Done(bear.but(honey=bear.honey + pots), f"Took {pots} honey")


def den(bear, context, query):
    rows = [ListRow("honey", ("Honey", str(bear.honey)))]
    return View("Eat.", [RowList("Den", rows, offers=lambda key: {"more": Offer("eat")})])


class Bears(Game[Bear]):
    id, title, model, pack_model, award_units = "bears", "Bears", Bear, Pack, {}

    def actions(self):
        return iter([eat])

    def tabs(self, character):
        return [Tab("den", "Den", "list", f"{__name__}:den")]

    def gauges(self, character):
        return [Gauge("Pots", strong(str(character.honey)))]

    def new(self, name, library, kind="hero"):
        return Bear(name=name)

    def problems(self, character):
        return ()

    def totals(self, character):
        return {"honey": character.honey}

    def overview(self, character):
        return Overview("bear", f"{character.honey} honey", "", "")

    def sheet(self, character, **options):
        return Sheet(character.name, "Bears", (Row("Honey", str(character.honey)),), (), ())

    def _unused(self, *args, **options):
        return Refusal("Bears don't.")

    surprise = blank_sheet = changes = award = odds = _unused


@pytest.fixture
def bear(folder, monkeypatch):
    import tales_tui.app.making
    import tales_tui.cli.export
    import tales_tui.cli.sheets  # noqa: F401 (these list the games once, and must not list this one)

    monkeypatch.setitem(games.GAMES, "bears", (__name__, "Bears"))
    return saved(folder, Bear(name="Bruno"))


def test_in_the_shell_and_python(bear, tales):
    assert json.loads(tales("do", "bruno", "eat", 2, "--json").stdout)["totals"] == {"honey": 2}
    assert open_sheet(bear).do("eat").totals == {"honey": 3}
    assert "Honey: 3" in tales("show", "bruno").stdout


async def test_in_the_terminal(bear, folder):
    async with playing(folder) as player:
        assert player.sees("Bruno Bears 0 honey")
        await player.press("enter", "+", ["4"])
        assert player.sees("Will take 4 honey")
        await player.press("enter")
        assert player.sees("Pots 4") and player.on_disk.honey == 4
