"""Tales & Tails, through a session."""

from tales_tui.tails.cards import Ability, Gear, Weapon
from tales_tui.tails.coins import Purse
from tales_tui.tails.model import Hero, Play
from tests.support.animals import moss
from tests.support.files import saved
from tests.support.sessions import did, refusal, session_on


def test_the_purse_follows_a_corrected_line_and_a_recount(folder):
    session = session_on(folder, Hero(name="A", purse=Purse(gems=1)))
    did(session, "pay", drops=3, reason="Bun")
    did(session, "correct-entry", entry="bun", drops=-5)
    assert session.character.purse == Purse(shards=9, drops=5)
    assert "too little" in refusal(session, "correct-entry", entry="bun", gems=-2)
    did(session, "count-purse", drops=0)
    assert session.character.purse == Purse(shards=9)
    assert [entry.drops for entry in session.character.ledger] == [-5, -5]


def test_cards_are_chosen_typed_in_and_edited(folder):
    session = session_on(folder, Hero(name="A"))
    assert "Choose that first" in refusal(session, "add-trickle", name="Tiny")
    did(session, "choose", card="turt")
    did(session, "change-species", swift=2)
    did(session, "add-trickle", name="Tiny", text="Fits anywhere.")
    did(session, "change-trickle", which="tiny", name="Wee")
    species = session.character.species
    assert (species.name, species.bonuses.swift, species.natural_mettle) == ("Turtle", 2, 2)
    assert species.trickles[-1] == Ability(name="Wee", text="Fits anywhere.")


def test_a_hit_leads_to_its_damage_and_then_to_bouncing_back(folder):
    session = session_on(folder, moss())
    assert did(session, "attacked", dice="1").then is None
    assert did(session, "attacked", dice="20").then.action == "damage"
    assert did(session, "damage", damage="30").then.action == "bounce-back"
    assert "Bounce back first" in refusal(session, "heal")
    did(session, "bounce-back", dc=10, d6="4", d20="15")
    assert session.character.play == Play(hp=4)


def test_two_weapons_of_one_name_each_roll_as_themselves(folder):
    pins = [Weapon(name="Pin", damage="1d4", attack_bonus=bonus) for bonus in (1, 5)]
    session = session_on(folder, Hero(name="A", weapons=pins))
    assert "10 + 1 = 11" in did(session, "roll", what="pin", dice="10").label
    assert "10 + 5 = 15" in did(session, "roll", what="pin #2", dice="10").label


def test_things_change_hands_and_gear_goes_a_piece_at_a_time(folder):
    pip = saved(folder, Hero(name="Pip", gear=[Gear(name="Honey cake")]))
    session = session_on(folder, moss())
    assert did(session, "give-item", item="honey", to="pip").label == (
        "Gave 1 Honey cake of 3 to Pip"
    )
    did(session, "give-item", item="staff", to="pip")
    assert "Dodge 7 to 9" in did(session, "give-item", item="bark", to="pip").label
    cakes = [Gear(name="Honey cake", count=2)]
    assert session.character == moss().but(armor=None, weapons=(), gear=cakes)
    assert folder.read(pip) == Hero(
        name="Pip", armor=moss().armor, weapons=moss().weapons, gear=cakes
    )
    did(session, "add-armor", name="Tin")
    assert "Pip wears Bark plate" in refusal(session, "give-item", item="tin", to="pip")


def test_every_roll_is_logged_and_a_plain_number_is_none(folder):
    session = session_on(folder, moss())
    did(session, "roll", what="sneak", dice="9")
    did(session, "roll", what="staff", dice="9 4")
    did(session, "attacked", dice="20")
    did(session, "damage", damage="1d10", dice="10")
    did(session, "heal", amount="1d4", dice="1")
    did(session, "damage", damage="30")
    did(session, "bounce-back", dc=10, d6="4", d20="15")
    assert [roll.brief for roll in session.rolls()] == [
        *("Hold Fast 17", "healing 1", "damage 10", "their attack 20"),
        *("Staff 11 for 5 damage", "Sneak 8"),
    ]


def test_a_sheet_is_in_format_2_only_while_it_needs_to_be(folder):
    session = session_on(folder, moss())
    formats = [
        did(session, action, **args).value.format
        for action, args in [
            ("add-condition", {"name": "Frozen"}),
            ("shed-condition", {"condition": 1}),
            ("level-up", {}),
        ]
    ]
    assert formats == [2, 1, 2]
