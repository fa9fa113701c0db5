"""A name that nobody can see is refused when it is typed, and opens when it was stored."""

from pathlib import Path

import pytest
import tomli

from tales_tui.core.edits import describe
from tales_tui.games import game_of
from tales_tui.storage.encoding import encode, plain
from tales_tui.storage.reading import decode_pack, decode_sheet
from tales_tui.tavern.challenge import Challenge
from tales_tui.tavern.model import Hero
from tales_tui.tavern.traits import OwnedTrait

STORED = """
name = "?"
traits = [{ name = "?", category = "combat", summary = "", effects.defense.name = "?" }]
items = ["?"]
play.conditions = ["?"]
minions = [{ name = "?" }]
""".replace("?", "\u200b")


@pytest.mark.parametrize(
    "name", ["\u200b", " \u200c \u200d ", "\ufeff", "\u2060\xad", "\u3164", "\u2800", "\U000e0020"]
)
def test_an_invisible_name_is_empty(name):
    assert describe(Hero(name="A"), name=name).reason == "Name can't be empty."


@pytest.mark.parametrize("game", ["tavern-tales", "tales-and-tails"])
def test_no_character_is_made_with_one(folder, tales, game):
    result = tales("new", "\u200b", "--random", "--game", game)
    assert "Name can't be empty" in result.stderr and folder.sheet_paths() == []


@pytest.mark.parametrize("name", ["👩\u200d🚀", "علی\u200cرضا", "❤\ufe0f", "\u200fשרה"])
def test_invisible_characters_inside_a_name_stay(name):
    assert Hero(name=name).name == name


def test_a_stored_one_opens_prints_takes_edits_and_is_saved_as_it_was():
    hero = decode_sheet(STORED.encode(), Path("a.toml"))
    hero = describe(hero, notes="Edited").value
    hero = hero.but(play=hero.play.but(damage=1))
    assert game_of(hero).sheet(hero).name == Challenge.of(hero).name == "\u200b"
    assert encode(hero).decode().count("\u200b") == STORED.count("\u200b")
    assert plain(decode_sheet(encode(hero), Path("a.toml"))) == tomli.loads(encode(hero).decode())


def test_a_packs_stored_one_can_be_taken():
    pack = decode_pack('traits = [{ name = "\u200b", category = "combat" }]'.encode(), Path("p"))
    assert OwnedTrait.of(pack.traits[0]).name == "\u200b"
