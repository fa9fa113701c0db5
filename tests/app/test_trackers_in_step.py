"""Trackers as the rest of the sheet changes: what lists name, what is borrowed, and shifting."""

import pytest

from tales_tui.api import check, open_sheet, summary
from tales_tui.tavern.model import Item, Minion, Play, Stats
from tales_tui.tavern.trackers import trackers
from tests.app.test_trackers import BOW, values, with_traits
from tests.support.heroes import DAY, as_released, owned, rich
from tests.support.sessions import did, refusal, session_on, workspace_on

PUP = Minion(name="Pup")


def names(session):
    return [name for tracker in trackers(session.character) for name in tracker.names]


def traits(session):
    return [trait.title for trait in session.character.traits]


def play_lists(session):
    return session.view(next(tab for tab in session.tabs() if tab.id == "play")).lists


@pytest.mark.parametrize(
    "listed, entry, action, args",
    [
        ("Arsenal", "Bow", "remove-item", {"item": "Bow"}),
        ("Arsenal", "Bow", "sell-item", {"item": "Bow", "price": 1}),
        ("Arsenal", "Bow", "give-item", {"item": "Bow", "to": "Pup"}),
        ("Apprentice", "Pup", "dismiss-minion", {"who": "Pup"}),
        ("Escape locked by", "Lame", "remove-condition", {"condition": "Lame"}),
        ("Escape locked by", "Enraged", "switch", {"name": "Enraged", "state": "off"}),
        ("Trait lent to allies", "Rage", "drop", {"trait": "Rage"}),
        ("Copied trait", "Tumble", "drop", {"trait": "Tumble"}),
    ],
)
def test_what_leaves_the_sheet_is_crossed_off(folder, listed, entry, action, args):
    keepers = "Arsenal", "Apprentice", "Escape", "Gift of the Pack", "Mimic", "Rage"
    play = Play(conditions=["Lame", "Enraged"])
    session = with_traits(folder, *keepers, items=[BOW], minions=[PUP], play=play, phase="play")
    did(session, "add-name", name=listed, entry=entry)
    assert f"{entry} is crossed off {listed}." in did(session, action, **args).warning
    assert names(session) == [] and values(session)[listed] == 0
    did(session, "undo")
    assert names(session) == [entry]


def test_two_items_of_one_name_can_both_be_listed(folder):
    session = with_traits(folder, "Arsenal", items=[Item(name="Dagger")] * 2)
    for _ in range(2):
        did(session, "add-name", name="Arsenal", entry="dagger")
    assert "already on" in refusal(session, "add-name", name="Arsenal", entry="dagger")
    did(session, "change-item", item=2, name="Dirk")
    assert sorted(names(session)) == ["Dagger", "Dirk"]
    did(session, "remove-item", item="Dagger")
    assert names(session) == ["Dirk"]


def test_only_one_of_two_namesakes_is_the_apprentice(folder):
    session = with_traits(folder, "Apprentice", minions=[PUP])
    did(session, "add-name", name="Apprentice", entry="Pup")
    did(session, "add-minion", name="Pup")
    did(session, "gain", xp=2, reason="Won")
    assert [len(minion.ledger) for minion in session.character.minions] == [1, 0]
    did(session, "cross-off", name="Apprentice", entry="Pup")
    assert "More than one" in refusal(session, "add-name", name="Apprentice", entry="Pup")


def test_only_the_borrowed_copy_goes_back(folder):
    gift = owned("Expert", "knots", free=True)
    session = session_on(folder, rich(traits=[owned("Mimic"), gift], phase="play"))
    did(session, "add-name", name="Copied", entry="Expert (locks)")
    assert traits(session) == ["Mimic", "Expert (knots)", "Expert (locks)"]
    assert session.character.ledger[-1].date == DAY
    did(session, "cross-off", name="Copied", entry="Expert")
    assert traits(session) == ["Mimic", "Expert (knots)"]


def test_what_a_borrowed_trait_borrowed_goes_with_it(folder):
    session = with_traits(folder, "Mimic")
    did(session, "add-name", name="Copied", entry="Jack-of-All-Trades")
    did(session, "add-name", name="Flawed", entry="Tumble")
    did(session, "refill", name="Copied")
    assert traits(session) == ["Mimic"]


def test_what_a_power_borrowed_goes_with_its_item(folder):
    session = with_traits(folder, items=[Item(name="Ring")], minions=[PUP])
    did(session, "add-power", item="Ring", trait="Mimic")
    did(session, "add-name", name="Copied", entry="Tumble")
    did(session, "give-item", item="Ring", to="Pup")
    assert traits(session) == []


def test_giving_back_a_trait_that_the_sheet_leaned_on_warns(folder):
    session = with_traits(folder, "Mimic")
    did(session, "add-name", name="Copied", entry="Strong Back")
    did(session, "add-item", name="Anvil", slots=9)
    assert "Overloaded" in did(session, "cross-off", name="Copied", entry=1).warning


def test_an_old_change_is_not_reversed_from_under_a_list(folder):
    session = with_traits(folder, "Arsenal")
    did(session, "add-item", name="Rope")
    added = open_sheet(session.path).log()[0]["id"]
    did(session, "add-name", name="Arsenal", entry="Rope")
    assert "Rope is on Arsenal" in refusal(session, "undo", id=added)


def test_new_cover_gives_a_fresh_box_and_old_cover_does_not(folder):
    session = with_traits(folder, "Cover")
    did(session, "add-name", name="Cover used", entry="Cart")
    did(session, "mark", name="Cover")
    assert "already on" in refusal(session, "add-name", name="Cover used", entry="cart")
    did(session, "add-name", name="Cover used", entry="Wall")
    assert values(session) == {"Cover: Cart": 1, "Cover: Wall": 0, "Cover used": 2}


def test_no_runes_are_in_use_without_runes(folder):
    session = with_traits(folder, "Tool for the Job")
    did(session, "take-from", name="Runes")
    assert "Add to Runes first" in refusal(session, "add-to", name="Runes in use")


def test_the_last_box_tells_what_it_brings(folder):
    session = with_traits(folder, "What is Best in Life?")
    warnings = [did(session, "mark", name="Best things").warning for _ in range(3)]
    assert warnings[:2] == ["", ""] and "gain 1 XP" in warnings[2]


def test_a_story_counter_that_refills_starts_full(folder):
    session = with_traits(folder)
    did(session, "add-tracker", name="Spells", kind="counter", most=3, refills="rest")
    did(session, "add-tracker", name="Luck", kind="counter", most=3)
    assert values(session) == {"Spells": 3, "Luck": 0}


@pytest.mark.parametrize(
    "action, args",
    [
        ("add-name", {"name": "Cameos", "entry": "a" * 121}),
        ("add-condition", {"name": "a" * 121}),
        ("gain-bolster", {"purpose": "a" * 121}),
    ],
)
def test_a_long_name_is_refused_in_plain_words(folder, action, args):
    reason = refusal(with_traits(folder, "Cameo"), action, **args)
    assert reason == "Name can be at most 120 characters long."


def machines(folder):
    fleet = [
        Minion(name=name, granted_by="War Machine", stats=Stats(brawn=n), body=BOW.traits)
        for n, name in enumerate(("Cart", "Tank", "Sub"))
    ]
    return with_traits(folder, "War Machine", "Shapeshift", minions=fleet)


def test_a_pilot_picks_the_machine_and_stays_in_it(folder):
    session = machines(folder)

    def rolled():
        return did(session, "roll", stat="brawn", dice="9 9 9").label

    did(session, "switch", name="Piloting", state="tank")
    assert "Brawn as Tank, normal" in rolled() and "9 + 1" in rolled()
    assert "Piloting: on" in summary(session.path)
    did(session, "dismiss-minion", who="Cart")
    assert "as Tank" in rolled()
    did(session, "dismiss-minion", who="Tank")
    assert "Brawn, normal" in rolled() and values(session)["Piloting"] == 0


def test_a_pilot_has_the_machines_weapons_and_their_own_traits(folder):
    session = machines(folder)
    did(session, "switch", name="Piloting", state="Sub")
    _, rolls, shown = play_lists(session)
    offer = rolls.offers(rolls.keys[0])["choose"]
    assert (offer.args, offer.minion.name) == ({"stat": "Body"}, "Sub")
    assert [key[1].name for key in shown.keys] == ["War Machine", "Shapeshift"]


def test_one_shift_ends_another(folder):
    session = machines(folder)
    did(session, "add-minion", name="Bear", trait="Shapeshift")
    did(session, "switch", name="Piloting", state="on")
    assert "and Piloting is off" in did(session, "switch", name="Shifted").label
    assert "as Bear" in did(session, "roll", stat="mind").label


def test_a_form_uses_its_own_defenses_and_claws(folder):
    own = {"traits": [owned("Tough as Nails")], "body": BOW.traits}
    bear = Minion(name="Bear", granted_by="Shapeshift", budget="same", form=True, **own)
    session = with_traits(folder, "Tumble", "Shapeshift", "Roots", "Karma", minions=[bear])
    did(session, "switch", name="Shifted")
    assert "while you are Bear" in did(session, "mark", name="Tumble").warning
    assert "Body (Finesse) as Bear" in did(session, "roll", stat="body").label
    assert session.character.minions[0].body[0].fired
    keys = play_lists(session)[0].keys[1:8]
    assert [key.name if hasattr(key, "name") else key[1].name for key in keys] == [
        *("Shifted", "Tough", "Ammo (Body)"),
        *("Tumble", "Rooted", "Rooted down", "Karma"),
    ]


def test_a_second_companion_is_refused_by_name(folder):
    session = with_traits(folder, "Companion")
    did(session, "add-minion", name="Rex", trait="Companion")
    reason = refusal(session, "add-minion", name="Pip", trait="Companion")
    assert reason == "Companion brings no more minions. Dismiss Rex first."


def test_a_powers_deity_is_the_items_own(folder):
    ring = Item(name="Ring", magic=True, identified=False)
    session = with_traits(folder, items=[ring], minions=[PUP])
    did(session, "buy", trait="Turn", choice="Deity: Ra")
    did(session, "add-power", item="Ring", trait="Smite", choice="Deity: Apophis")
    assert "Deity: Ra" in summary(session.path) and "Apophis" not in summary(session.path)
    did(session, "change-item", item="Ring", unidentified=False)
    did(session, "give-item", item="Ring", to="Pup")
    assert "Deity (Smite): Apophis" in summary(session.path)


def test_buying_with_another_deity_says_that_it_changes(folder):
    session = with_traits(folder)
    did(session, "buy", trait="Turn", choice="Deity: Ra")
    assert "was Ra" not in did(session, "buy", trait="Smite").warning
    assert "Deity was Ra" in did(session, "buy", trait="Pray", choice="Deity: Set").warning


def test_accepting_keeps_a_marked_box_that_comes_to_need_a_name(folder):
    old = [as_released("Every Scar a Lesson", marked=1), as_released("Bless")]
    session = session_on(folder, rich(traits=old))
    did(session, "accept-trackers")
    assert values(session) == {"Scarred: unnamed": 1, "Defeated by": 1, "Blessing": 0}


def test_one_trait_that_cannot_be_accepted_does_not_stop_the_rest(folder):
    pair = [Minion(name=name, granted_by="Companion") for name in ("Rex", "Pip")]
    old = [as_released("Companion"), as_released("Swarm")]
    session = session_on(folder, rich(traits=old, minions=pair))
    done = did(session, "accept-trackers")
    assert done.label.endswith("of Swarm") and "Companion stays as it is" in done.warning
    assert "Dismiss one" in refusal(session, "accept-trackers")


def test_removing_a_tracker_frees_what_needed_it(folder):
    session = with_traits(folder, "Roots")
    did(session, "remove-trait-tracker", trait="Roots", name="Rooted down")
    assert did(session, "mark", name="Rooted").warning == ""


@pytest.mark.parametrize(
    "typed, cause",
    [
        ('{name = "A", needs = "a"}', "A needing itself"),
        ('{name = "A", needs = "B"}, {name = "B", needs = "A"}', "A needing itself"),
        ('{name = "A", needs = "B"}', "no tracker called B, which A needs"),
        ('{name = "A"}, {name = "a", kind = "list"}', "two trackers called a"),
        ('{name = "A", of = "items"}', 'needs kind = "list"'),
        ('{name = "A", does = "shift"}', 'needs kind = "switch"'),
    ],
)
def test_a_tracker_that_makes_no_sense_is_named_with_its_cause(folder, typed, cause):
    path = folder.path / "odd.toml"
    path.write_text(
        f'name = "Odd"\n[[traits]]\nname = "X"\ncategory = "combat"\neffects.trackers = [{typed}]'
    )
    [problem] = check(path)["problems"]
    assert cause in problem["message"] and "traits[1].effects" in problem["message"]


def test_a_need_is_read_in_any_case(folder):
    path = folder.path / "odd.toml"
    path.write_text(
        'name = "Odd"\n[[traits]]\nname = "X"\ncategory = "combat"\neffects.trackers = '
        '[{name = "Ward", kind = "defense", needs = "wards"}, {name = "Wards", kind = "list"}]'
    )
    session = workspace_on(folder).open(path)
    did(session, "add-name", name="Wards", entry="Fire")
    assert "already on" in refusal(session, "add-name", name="Wards", entry="fire")
    did(session, "mark", name="Ward: Fire")
    did(session, "cross-off", name="Wards", entry="Fire")
    assert session.character.traits[0].marks == ()
