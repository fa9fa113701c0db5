"""The commands that fill Roll20's sheet."""

import re

from tales_tui.formats.export import ExportOptions, render
from tales_tui.tavern.model import Hero, Item
from tests.support.animals import moss
from tests.support.files import saved
from tests.support.heroes import ione, owned, rich


def filled(hero, **options):
    """Each command's attributes, read as the script reads them."""
    lines = render([hero], "roll20", ExportOptions(**options)).content.decode().splitlines()
    assert all(line.startswith("!setattr --sel --silent --") for line in lines)
    return [dict(word.split("|") for word in re.split(r"\s+--", line)[3:]) for line in lines]


def column(rows, field):
    return [value for row in rows for name, value in row.items() if name.endswith(field)]


def test_a_hero_fills_the_sheet():
    head, *rows = filled(ione())
    assert (head["CharacterName"], head["finesse"], head["spirit"]) == ("Captain Ione", "2", "-1")
    assert (head["lowerLimit"], head["upperLimit"], head["XPEarned"]) == ("8", "13", "10")
    names = column(rows, "repeating_CombatTraits_-CREATE_CombatTraitName")
    assert names == ["Swashbuckler", "Tumble"]
    assert column(rows, "defenseName")[:3] == ["Swashbuckler", "Swashbuckler", "Tumble"]
    assert column(rows, "weapons_-CREATE_WeaponName") == ["Cutlass"]
    assert column(rows, "armor_-CREATE_ArmorName") == ["Shark-skin coat"]
    assert column(rows, "resourceMaxCheckboxes") == ["3"]


def test_users_text_is_no_command():
    text = "a|b #m --x [[[1d6]]] @{y} ?{z} %{w} ---; 'q'"
    head, *rows = filled(Hero(name=text, notes=f"{text}\n!x", items=[Item(name=text)]))
    for value in (head["CharacterName"], head["CharacterBackground"], *column(rows, "Name")):
        assert not re.search(r"[|#%{}\n]|--|\[\[", value)
    assert head["CharacterName"].startswith("a¦b ＃m ––x")


def test_secrets_stay_out_unless_asked_for():
    ring = Item(name="Ring", magic=True, identified=False, notes="Bites", traits=[owned("Glowing")])
    hero = rich(items=[ring], private_notes="A spy")
    for secret in ("Bites", "Glowing", "A spy"):
        assert secret not in str(filled(hero)) and secret in str(filled(hero, private=True))


def test_it_says_when_the_xp_will_differ_and_refuses_the_other_game(tales, folder):
    assert tales("export", saved(folder, ione()), "--format", "roll20").stderr == ""
    gifted = Hero(name="Ash", traits=[owned("Tumble"), owned("Swashbuckler", free=True)])
    assert (
        "3 XP spent for Ash, not 1" in tales("export", saved(folder, gifted), "-f", "roll20").stderr
    )
    refused = tales("export", saved(folder, moss()), "--format", "roll20")
    assert refused.exit_code == 2 and "Tales & Tails" in refused.stderr


def test_a_list_has_its_boxes_and_an_item_its_value_and_magic():
    ring = Item(name="Ring", magic=True, identified=False, value=2)
    rows = filled(rich(traits=[owned("Drain Soul")], items=[ring, Item(name="Ruby", value=3)]))
    assert column(rows, "resourceMaxCheckboxes") == ["3", "5"]
    assert column(rows, "equipmentDescription") == ["unidentified magic, value 2", "value 3"]


def test_a_quote_at_the_end_is_curled_with_its_partner():
    head, *_ = filled(Hero(name='Ione "Red"', notes='Called "Red" by some'))
    assert head["CharacterName"] == "Ione “Red”"
    assert head["CharacterBackground"] == 'Called "Red" by some'
