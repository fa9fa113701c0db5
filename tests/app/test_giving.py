"""Items that change hands, are sold or found, and magic that is known or not."""

import pytest

from tales_tui.api import summary
from tales_tui.formats.export import FORMATS, ExportOptions, render
from tales_tui.tavern.model import Hero, Item, Minion
from tales_tui.tavern.rules import Rules
from tales_tui.tavern.trackers import trackers
from tests.support.files import saved
from tests.support.heroes import owned, rich
from tests.support.sessions import did, refusal, session_on, workspace_on

SWORD = Item(name="Sword", value=1, traits=[owned("Melee", "Heavy"), owned("Reach")])


def treasure(*sessions):
    for session in sessions:
        session.catch_up()
    return [session.totals()["treasure_left"] for session in sessions]


@pytest.mark.parametrize("phase", ["building", "play"])
def test_a_gift_moves_no_balance_and_is_on_both_ledgers(folder, phase):
    ash = session_on(folder, rich(items=[SWORD], phase=phase, minions=[Minion(name="Pup")]))
    bo, pup = session_on(folder, Hero(name="Bo", phase=phase)), ash.minion("Pup")
    before = treasure(ash, pup, bo)
    did(ash, "give-item", item="sword", to="pup")
    assert pup.character.items == (SWORD,) and treasure(ash, pup, bo) == before
    did(pup, "give-item", item="sword", to="bo")
    assert treasure(ash, pup, bo) == before == [196, 0, 2]
    assert bo.character.items == (SWORD,) and not (ash.character.items or pup.character.items)
    assert "Gave Sword to Pup" in summary(ash.path)
    assert "+4  2026-12-20 Got Sword from Pup, worth 4 Treasure" in summary(bo.path)


def test_a_gift_needs_room_and_a_hero_of_the_same_game(folder):
    ash = session_on(folder, rich(items=[SWORD]))
    full = saved(folder, Hero(name="Bo", rules=Rules(slots=0)))
    saved(folder, Hero(name="Troll", kind="monster"))
    before = full.read_bytes()
    assert "Bo can't take Sword. That would fill 1 slot of 0." in refusal(
        ash, "give-item", item="Sword", to="Bo"
    )
    assert "no hero or minion" in refusal(ash, "give-item", item="Sword", to="Troll")
    assert full.read_bytes() == before


def test_a_sale_shows_its_price_and_a_find_reads_as_one(folder):
    session = session_on(folder, rich(items=[SWORD], phase="play"))
    did(session, "sell-item", item="Sword", price=7)
    did(session, "add-item", name="Ruby", value=3, found=True)
    printed = summary(session.path)
    assert "+7  2026-12-20 Sold Sword for 7 Treasure\n" in printed
    assert "Found Ruby, worth 3 Treasure" in printed and "offset" not in printed
    assert treasure(session) == [196 + 7]


def test_a_trait_can_discount_purchases_and_mark_up_sales(folder):
    session = session_on(folder, rich(traits=[owned("Snake Oil Salesman")], phase="play"))
    assert did(session, "add-item", name="Gem", value=5).label == "Bought Gem (3 Treasure)"
    assert did(session, "sell-item", item="Gem").label == "Sold Gem for 7 Treasure"
    assert treasure(session) == [204]


def test_a_power_works_while_the_item_is_carried(folder):
    session = session_on(folder, rich(items=[Item(name="Belt")]))
    before = session.totals()
    for power in "Strong Back", "Tumble", "Expert":
        did(session, "add-power", item="Belt", trait=power)
    assert session.totals() == {**before, "slots_capacity": 10}
    assert [t.name for t in trackers(session.character)] == ["Tumble (Belt)", "Bolster (Belt)"]
    assert session.character.items[0].magic and session.problems()[0].severity == "advice"
    assert not [p for p in session.problems() if "catalogue" in p.message]
    did(session, "remove-item", item="Belt")
    assert session.totals()["slots_capacity"] == 5


def test_an_absorbed_item_leaves_its_traits_on_the_body(folder):
    ring = SWORD.but(magic=True, notes="Hums.")
    session = session_on(folder, rich(traits=[owned("Gem-Encrusted Hide")], items=[ring]))
    before = treasure(session)
    did(session, "absorb-item", item="Sword")
    assert [trait.name for trait in session.character.body] == ["Melee", "Reach", "Sword"]
    assert not session.character.items and treasure(session) == before


@pytest.mark.parametrize("format", [name for name, f in FORMATS.items() if f.is_text])
def test_no_format_tells_what_an_unidentified_item_does(folder, format):
    session = session_on(folder, rich(phase="play", minions=[Minion(name="Pup")]))
    for who in session, session.minion("Pup"):
        did(who, "add-item", name="Odd ring", unidentified=True, notes="Cursed")
        did(who, "add-power", item="Odd ring", trait="Flight")
    did(session, "buy-item-trait", item="Odd ring", trait="Defensive", found=True)

    def printed(**options):
        return render([session.owner], format, ExportOptions(**options)).content.decode()

    secrets = ["Cursed", "Flight", "Defensive", "Armor"]
    assert not [word for word in secrets if word in printed()]
    assert "Armor" in printed(private=True)
    assert session.game.totals(session.game.public(session.owner)) == session.totals()
    did(session, "identify", item="Odd ring")
    assert "Armor" in printed()


def test_undo_never_copies_or_loses_a_gift_between_sheets(folder):
    ash, bo = session_on(folder, rich(items=[SWORD])), saved(folder, Hero(name="Bo"))
    did(ash, "give-item", item="Sword", to="Bo")
    for session in ash, workspace_on(folder).open(bo):
        assert "Give it back instead" in refusal(session, "undo")


def test_the_partys_overview_has_no_box_of_an_unidentified_item(folder, tales):
    ring = Item(name="Ring", magic=True, identified=False, traits=[owned("Defensive")])
    saved(folder, rich(items=[ring, Item(name="Mail", traits=[owned("Defensive")])]))
    assert "(Mail)" in (printed := tales("party").stdout) and "Ring" not in printed
