"""Files as people type them, and files that can't be read."""

from datetime import date
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from tales_tui.core.dice import Dice
from tales_tui.core.errors import Unreadable
from tales_tui.core.typed import Mistyped, calendar_day
from tales_tui.games import campaign_model, game_of
from tales_tui.storage.encoding import encode, plain
from tales_tui.storage.reading import MAX_FILE_BYTES, decode, decode_pack, decode_sheet
from tests.support import animals
from tests.support.heroes import wanderer

CLEAN = """\
name = "Orla"
[rules]
starting_xp = 12
[stats]
finesse = 2
spirit = -1
[[traits]]
name = "Dragon's Breath"
category = "combat"
[[traits]]
name = "Expert"
choice = "knots"
[[items]]
name = "Sling"
traits = [{ name = "Ranged", choice = "Light" }, { name = "Discrete" }]
[[ledger]]
date = 2026-12-20
xp = 2
reason = "The ferry"
"""


def read(text):
    return decode_sheet(text if isinstance(text, bytes) else text.encode(), Path("orla.toml"))


def test_the_clean_sheet():
    hero = read(CLEAN)
    assert game_of(hero).totals(hero) == {
        "xp_earned": 14,
        "xp_spent": 4,
        "xp_left": 10,
        "treasure_left": 0,
        "slots_used": 1,
        "slots_capacity": 5,
    }
    assert hero.items[0].traits[0].effects.ammo == 3


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('name = "Orla"', '\ufeff# mine\n\nNAME = "  Orla "\nGame = "Tavern Tales"\nformat = "2"'),
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "  \n\n"),
        ("[stats]", "[Stats]"),
        ("starting_xp", '"Starting XP"'),
        ("starting_xp", "starting-xp"),
        ("finesse = 2", '" Finesse " = "+2"\nmind = ""'),
        ("finesse = 2", "finesse = 2.0"),
        ("spirit = -1", 'spirit = "−1"'),
        ("spirit = -1", 'spirit = " – 1"'),
        ("Dragon's Breath", "dragon’s  breath "),
        ('category = "combat"', 'Category = " COMBAT"'),
        ('category = "combat"', ""),
        ('name = "Expert"\nchoice = "knots"', 'name = "expert (knots)"'),
        ('{ name = "Ranged", choice = "Light" }', '"ranged (finesse)"'),
        ('{ name = "Discrete" }', '"Discreet"'),
        ("[[items]]", "[[items]]\n[[items]]"),
        ("[[ledger]]", "[ledger]"),
        *(
            ("2026-12-20", spelling)
            for spelling in (
                '"2026-12-20"',
                '"20 Dec 2026"',
                '"Sunday, December 20th, 2026"',
                '"20/12/2026"',
                '"12/20/2026"',
                '"2026/12/20"',
                "2026-12-20T18:30:00",
            )
        ),
    ],
)
def test_a_loosely_typed_sheet_reads_like_the_clean_one(old, new):
    assert old in CLEAN
    assert read(CLEAN.replace(old, new)) == read(CLEAN)


def test_traits_can_be_a_list_of_bare_names():
    hero = read('name = "X"\ntraits = ["tumble", "Pride"]\nitems = ["Rope"]')
    assert [(t.name, t.category) for t in hero.traits] == [
        ("Tumble", "combat"),
        ("Pride", "interaction"),
    ]
    assert hero.items[0].slots == 1


def test_packs_and_campaigns_are_read_as_loosely():
    campaign = b'\xef\xbb\xbfName = "Ours"\r\nPacks = "goats"\r\n[RULES]\r\nStat-Max = "+4"'
    found = decode(campaign_model(), campaign, Path("c"))
    assert (found.name, found.packs, found.rules.stat_max) == ("Ours", ("goats",), 4)
    pack = decode_pack(b'[[Traits]]\nNAME = " Yodel"\nCategory = "General "', Path("p"))
    assert (pack.traits[0].name, pack.traits[0].category) == ("Yodel", "general")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("finesse", "finese", "stats.finese: unknown key. Did you mean finesse?"),
        ("[stats]", "[zzz]", "zzz: unknown key. The keys here are"),
        ("finesse = 2", "finesse = true", "stats.finesse: expected a whole number, not true."),
        ("finesse = 2", "finesse = 2.5", "stats.finesse: expected a whole number, not 2.5."),
        ("finesse = 2", 'finesse = "two"', 'stats.finesse: "two" is not a whole number.'),
        ("finesse = 2", "finesse = 2\nFinesse = 3", 'given twice, as "finesse" and "Finesse"'),
        ("finesse = 2", "finesse = 2\nfinesse = 3", "line 6 is not valid TOML"),
        ("finesse = 2", "finesse = 101", "stats.finesse can be at most 100."),
        ("finesse = 2", "finesse = " + "9" * 5000, "a number with thousands of digits"),
        ("finesse = 2", "finesse = 0x" + "f" * 5000, "stats.finesse can be at most 100."),
        ("finesse = 2", "finesse = " + "[" * 5000, "nested too deeply"),
        ("finesse = 2", "a." * 50_000 + "a = 1", "nested too deeply"),
        ("2026-12-20", '"03/04/2026"', "could be 4 March 2026 or 3 April 2026"),
        ("2026-12-20", '"20 Dec"', 'ledger[1].date: "20 Dec" needs a day, a month and a year'),
        ("2026-12-20", '"soon"', '"soon" is not a date'),
        ('name = "Orla"', "", "name is missing."),
        ('name = "Orla"', 'name = " "', "name can't be empty."),
        ('"Orla"', "Orla", "line 1 is not valid TOML (Invalid value): `name = Orla`. Text needs"),
        ('"Orla"', "“Orla”", "straight double quotes"),
        (
            '"Expert"',
            '"Expret"',
            'traits[2]: "Expret" is not in the catalogue. Did you mean Expert?',
        ),
        ('"combat"', '"combta"', "traits[1].category:"),
        ("starting_xp = 12", "good_tale = 18", "rules: A total of 14 would tell no Tale"),
        ('name = "Orla"', 'name = "O"\ngame = "chess"', 'game: "chess" is not tavern-tales or'),
        ('name = "Orla"', "format = 99\nfuture = 1", "is in format 99"),
        ("[stats]", "[stats]\n" + '"\\u001b[2J" = 1', "stats.␛[2J: unknown key"),
        ('name = "Orla"', f'name = "O"\nbody = {["Floats"] * 101}', "body can have at most 100"),
    ],
    ids=lambda value: value[:24],
)
def test_what_is_wrong_is_named(old, new, message):
    with pytest.raises(Unreadable) as caught:
        read(CLEAN.replace(old, new, 1))
    assert str(caught.value).startswith("orla.toml: ") and message in str(caught.value)
    assert len(str(caught.value)) < 400


@pytest.mark.parametrize("encoding", ["UTF-16-LE", "UTF-16-BE", "UTF-32-LE", "UTF-32-BE"])
def test_an_encoding_with_a_byte_order_mark_is_named(encoding):
    with pytest.raises(Unreadable, match=f"is saved as {encoding[:6]}. Save .* UTF-8"):
        read('\ufeffname = "Zoë"'.encode(encoding))


def test_another_encoding_is_not_guessed():
    with pytest.raises(Unreadable, match="line 2 is not UTF-8"):
        read('\nname = "Zoë"'.encode("cp1252"))


def test_a_file_past_the_size_limit_is_refused(folder):
    path = folder.path / "big.toml"
    path.write_bytes(b"#" * (MAX_FILE_BYTES + 1))
    assert "larger than the limit of 4 MiB" in str(folder.read(path))


def usable_or_refused(raw):
    """Whatever loads must also check, print and save again."""
    try:
        character = read(raw)
    except Unreadable as error:
        assert error.cause
        return
    game = game_of(character)
    assert game.sheet(character).name == character.name and game.overview(character).kind
    assert read(encode(character)) == character


junk = st.recursive(
    st.integers(-3, 120) | st.integers() | st.floats() | st.booleans() | st.text() | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)
characters = st.builds(wanderer, st.integers(0, 50)) | st.builds(
    animals.wanderer, st.integers(0, 50)
)


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@given(characters, st.data())
def test_fuzz_any_value_in_any_field(character, data):
    tables = plain(character)
    node, key = data.draw(st.sampled_from(list(places(tables))))
    if data.draw(st.integers(0, 4)):
        node[key] = data.draw(junk)
    else:
        del node[key]
    usable_or_refused(tomli_w.dumps(tables))


@given(characters, st.floats(0, 1), st.integers(0, 40), st.binary(max_size=6))
def test_fuzz_damaged_bytes(character, where, cut, noise):
    raw = encode(character)
    at = int(where * len(raw))
    usable_or_refused(raw[:at] + noise + raw[at + cut :])


@given(st.text("0123456789dD+-− x٣²", max_size=12) | st.text())
def test_fuzz_dice_notation(text):
    try:
        dice = Dice.parse(text)
    except Mistyped as error:
        assert "dice" in str(error)
    else:
        assert Dice.parse(str(dice)) == dice


@given(st.text("0123456789/-.: decmar,+tz", max_size=24) | st.text())
def test_fuzz_dates(text):
    try:
        assert isinstance(calendar_day(text), date)
    except Mistyped as error:
        assert "Write it like" in str(error)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ('name = "A"\nstats = { might = 1 }', 'start it with: game = "tales-and-tails"'),
        ('name =\xa0"A"', "no-break space"),
        ('```toml\nname = "A"\n```', "Delete the lines of backticks"),
        ("# nothing\n", "is empty"),
    ],
)
def test_a_cause_that_the_line_does_not_show_is_named(typed, said):
    with pytest.raises(Unreadable, match=said):
        decode_sheet(typed.encode(), Path("a.toml"))
