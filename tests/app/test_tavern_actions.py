"""Tavern Tales, through a session."""

import pytest

from tales_tui.core.offers import Offer
from tales_tui.core.refs import Ref
from tales_tui.tavern.edits import items, ledger, minions, play, traits
from tales_tui.tavern.minions import as_heroes
from tales_tui.tavern.model import Hero, Item, Minion
from tales_tui.tavern.offers import pricer
from tales_tui.tavern.trackers import trackers
from tests.support.heroes import DAY, ione, listed, owned, rich
from tests.support.sessions import did, refusal, session_on

ABC = tuple(Item(name=name) for name in "abc")


def test_an_item_is_edited_and_what_is_left_out_stays(folder):
    session = session_on(folder, ione())
    did(session, "gain", treasure=3, reason="Loot")
    did(session, "change-item", item="cut", name="Gullbiter", slots=2, unidentified=True, value=2)
    assert session.character.items[0] == ione().items[0].but(
        name="Gullbiter", slots=2, value=2, magic=True, identified=False
    )
    assert (session.totals()["treasure_left"], session.totals()["slots_used"]) == (1, 4)
    assert "fill 6 slots" in refusal(session, "change-item", item="gull", slots=4)
    assert did(session, "identify", item="gull").label == "Identified Gullbiter"


def test_a_rewritten_trait_moves_to_its_new_ladder_and_can_be_updated_back(folder):
    session = session_on(folder, ione())
    done = did(session, "rewrite-trait", trait="tumble", category="exploration", boxes=0)
    assert done.label == "Rewrote Tumble (1 XP back)"
    assert session.character.traits[1].summary == listed("Tumble").summary
    did(session, "update-trait", trait="tumble")
    assert session.character == ione()


def test_a_minion_is_made_built_changed_and_dismissed(folder):
    session = session_on(folder, Hero(name="Maud"))
    assert did(session, "buy", trait="companion").then.steps[0].action == "add-minion"
    dog = session.minion(did(session, "add-minion", name="Rex", trait="Companion").then.target)
    did(dog, "raise", stat="brawn")
    assert (dog.totals()["xp_left"], session.totals()["xp_left"]) == (4, 9)
    assert "owner's sheet" in refusal(dog, "describe", notes="It would be lost")
    did(session, "change-minion", who="rex", xp=0, challenge_number=5)
    (rex,) = as_heroes(session.character)
    assert (rex.rules.starting_xp, rex.rules.challenge_number, rex.stats.brawn) == (0, 5, 1)
    did(session, "dismiss-minion", who="rex")
    assert dog.gone and "no longer on the sheet" in refusal(dog, "raise", stat="mind")


@pytest.mark.parametrize("item", [-1, 0, 4, "-1", "#9", Ref("a", 2), Ref("a", 0), "d", True, 1.0])
def test_an_item_that_is_not_there_is_never_removed(folder, item):
    assert refusal(session_on(folder, Hero(name="A", items=ABC)), "remove-item", item=item)


@pytest.mark.parametrize("index", [-1, 3])
@pytest.mark.parametrize(
    "edit",
    [
        items.remove_item,
        items.change_item,
        traits.drop_trait,
        ledger.strike_entry,
        minions.dismiss_minion,
        play.remove_condition,
        lambda hero, index: traits.take_trait(hero, listed("Reach"), index),
    ],
)
def test_an_edit_refuses_a_position_that_is_not_there(edit, index):
    hero = Hero(name="A", items=ABC, traits=[owned("Tumble")], minions=[Minion(name="M")])
    assert "no longer on the sheet" in edit(hero, index).reason


def test_copies_are_told_apart_by_number(folder):
    session = session_on(folder, rich(items=(Item(name="Rope"), Item(name="Rope", slots=2))))
    assert "Rope #1 or Rope #2" in refusal(session, "remove-item", item="rope")
    did(session, "remove-item", item="rope #2")
    assert session.character.items == (Item(name="Rope"),)


def test_each_catalogue_sells_only_its_own_traits(folder):
    session = session_on(folder, ione())
    assert "is an item trait" in refusal(session, "buy", trait="Melee")
    assert "not an item trait" in refusal(session, "buy-item-trait", item="cut", trait="Tumble")
    assert "Did you mean Tumble?" in refusal(session, "buy", trait="Tumbel")
    assert "no choice to make" in refusal(session, "buy", trait="Strong Back", choice="x")
    assert "Heavy" in refusal(session, "buy-item-trait", item="body", trait="Melee", choice="Soft")


def test_a_second_defensive_that_would_not_fit_is_not_offered(folder):
    coat = Item(name="Coat", slots=5, traits=(owned("Defensive"),))
    session = session_on(folder, rich(items=(coat,)))
    offer = pricer(session.character, 0)(listed("Defensive"))
    assert offer.refusal == refusal(session, offer.action, **offer.args)
    assert "6 slots" in offer.refusal


@pytest.mark.parametrize("copy", [1, 2])
def test_a_mark_stays_whichever_copy_of_a_defense_goes(folder, copy):
    coat = Item(name="Coat", traits=(owned("Defensive", marked=2), owned("Defensive")))
    session = session_on(folder, rich(items=(coat,)))
    did(session, "drop-item-trait", item="coat", trait=f"Defensive #{copy}")
    assert [(t.value, t.most) for t in trackers(session.character)] == [(1, 1)]
    did(session, "buy-item-trait", item="coat", trait="Defensive")
    assert [(t.value, t.most) for t in trackers(session.character)] == [(1, 2)]


def test_a_refund_is_asked_for_only_in_play(folder):
    session, drop = session_on(folder, ione()), Offer("drop", {"trait": "Tumble"})
    assert not session.question(drop).fields
    assert "only in play" in refusal(session, "drop", trait="Tumble", refund=1)
    did(session, "begin-play")
    assert [field.name for field in session.question(drop).fields] == ["refund"]
    assert "from 0 to 2 XP" in refusal(session, "drop", trait="Tumble", refund=3)
    assert did(session, "drop", trait="Tumble", refund=1).value.ledger[-1].date == DAY
    assert "lower" not in [action.id for action in session.actions()]


def test_a_ledger_line_is_named_by_its_reason_or_number(folder):
    session = session_on(folder, ione())
    did(session, "gain", xp=2, reason="Sank the Gull")
    did(session, "gain", xp=1, reason="Rescue", date="1 Dec 2026")
    did(session, "correct-entry", entry="gull", xp=5)
    did(session, "strike-entry", entry="2")
    assert [(e.xp, e.reason, e.date) for e in session.character.ledger] == [
        (5, "Sank the Gull", DAY)
    ]


def test_a_preview_rolls_no_dice_and_gives_nothing_away(folder):
    session = session_on(folder, ione())
    state = session.around.dice.getstate()
    preview = session.preview("roll", {"stat": "mind"})
    assert (preview.by_chance, preview.label) == (True, "The dice will decide.")
    assert session.around.dice.getstate() == state
    assert "will tell a Good" in session.preview("roll", {"stat": "mind", "dice": "20 20 20"}).label


def test_an_action_on_a_revision_that_has_passed_is_refused(folder):
    session = session_on(folder, Hero(name="A", items=ABC))
    seen = session.revision
    assert session.perform("remove-item", {"item": 1}, seen).label == "Removed a"
    assert "has changed" in session.perform("remove-item", {"item": 1}, seen).reason
    assert session.character.items == ABC[1:]
