"""All that a trait keeps: its choices, its trackers, and when they refill."""

import json

import pytest

from tales_tui.api import open_sheet, summary
from tales_tui.core.model import holds_newer, in_first_format
from tales_tui.storage.encoding import encode
from tales_tui.tavern.bolsters import bolsters
from tales_tui.tavern.catalogue import catalogue
from tales_tui.tavern.model import Item, Minion, Play, Stats
from tales_tui.tavern.trackers import declared, trackers
from tests.support.heroes import as_released, owned, rich
from tests.support.sessions import did, refusal, session_on, workspace_on

BOW = Item(name="Bow", traits=[owned("Ranged", "Light")])


def with_traits(folder, *names, **fields):
    return session_on(folder, rich(traits=[*map(owned, names)], **fields))


def values(session):
    return {tracker.name: tracker.value for tracker in trackers(session.character)}


def to_do(session):
    return [line.what for line in session.game.to_do(session.character)]


def test_a_list_holds_names_up_to_its_limit(folder):
    session = with_traits(folder, "Drain Soul")
    for name in "Odo", "Pim", "Ann", "Bo", "Cy":
        did(session, "add-name", name="Souls", entry=name)
    assert "at most 5" in refusal(session, "add-name", name="Souls", entry="Di")
    assert "Say which" in refusal(session, "take-from", name="Souls")
    did(session, "cross-off", name="souls", entry="pim")
    assert "Souls: 4 of 5: Odo; Ann; Bo; Cy" in summary(session.path)
    assert session.character.traits[0].count == 4


def test_a_list_still_counts_without_names(folder):
    session = with_traits(folder, "Drain Soul")
    did(session, "add-to", name="Souls", amount=2)
    did(session, "add-name", name="Souls", entry="Odo")
    assert "Souls: 2 of 5: Odo" in summary(session.path)


def test_each_defeat_gives_a_box_of_its_own(folder):
    session = with_traits(folder, "Every Scar a Lesson")
    assert "no defense" in refusal(session, "mark", name="Scarred")
    for threat in "Dragon", "Frost":
        did(session, "add-name", name="Defeated by", entry=threat)
    did(session, "mark", name="Scarred: Frost")
    assert values(session) == {"Scarred: Dragon": 0, "Scarred: Frost": 1, "Defeated by": 2}
    did(session, "cross-off", name="Defeated by", entry="Frost")
    did(session, "add-name", name="Defeated by", entry="Frost")
    assert values(session)["Scarred: Frost"] == 0
    did(session, "mark", name="Scarred: Dragon")
    did(session, "end-challenge")
    assert values(session) == {"Scarred: Dragon": 0, "Scarred: Frost": 0, "Defeated by": 2}


def test_a_defense_follows_the_switch_or_counter_that_it_needs(folder):
    session = with_traits(folder, "Roots", "Fortified")
    assert session.game.overview(session.character).boxes == ""
    did(session, "switch", name="Rooted down")
    did(session, "add-to", name="Fortifications", amount=2)
    assert session.game.overview(session.character).boxes == "Rooted 3/3, Fortified 2/2"


def test_a_switch_can_be_a_condition_or_have_states(folder):
    session = with_traits(folder, "Rage", "Fight or Flight")
    did(session, "switch", name="Enraged", state="on")
    assert session.character.play.conditions == ("Enraged",)
    did(session, "remove-condition", condition="Enraged")
    did(session, "switch", name="Close to death", state="FLEE")
    assert values(session) == {"Enraged": 0, "Close to death": 2}


def test_each_refill_takes_only_what_waits_for_it_and_says_so(folder):
    session = with_traits(folder, "Detective", "Comedy and Tragedy", "Boost Morale", "Karma")
    did(session, "take-from", name="Clues", amount=2)
    did(session, "take-from", name="Comedy")
    did(session, "add-name", name="Allies", entry="Bo, to climb")
    did(session, "add-to", name="Karma")
    did(session, "damage")
    assert did(session, "new-session").label == (
        "Began a new session: Comedy and Tragedy token is back to 1"
    )
    assert (
        did(session, "rest").label == "Rested: the challenge is over and Allies bolstered is empty"
    )
    assert did(session, "new-quest").label == "Began a new quest: Clues left is back to 3"
    assert did(session, "rest").label == "Rested: nothing needs a refill"
    assert values(session)["Karma"] == 1


def test_a_minions_trackers_refill_with_its_owners(folder):
    pup = Minion(name="Pup", traits=[owned("Detective", count=0)])
    session = session_on(folder, rich(minions=[pup]))
    assert "Pup's Clues left is back to 3" in did(session, "new-quest").label


def test_traits_share_their_reagents(folder):
    session = with_traits(folder, "Healing Potion", "Panacea")
    did(session, "add-name", name="Reagents", entry="Moss")
    did(session, "drop", trait="Healing Potion")
    assert values(session) == {"Reagents": 1, "Panaceas": 0}
    did(session, "drop", trait="Panacea")
    assert session.character.format == 1


def test_a_borrowed_trait_is_free_while_it_is_listed(folder):
    session = with_traits(folder, "Mimic", phase="play")
    before = session.totals()
    did(session, "add-name", name="Copied trait", entry="tumble")
    assert "Tumble" in values(session) and session.totals() == before
    assert "at most 1" in refusal(session, "add-name", name="Copied trait", entry="Karma")
    did(session, "refill", name="Copied trait")
    assert [t.name for t in session.character.traits] == ["Mimic"] and session.totals() == before


def test_a_list_of_items_names_real_ones_and_follows_a_rename(folder):
    session = with_traits(folder, "Arsenal", items=[BOW])
    assert "no item" in refusal(session, "add-name", name="Arsenal", entry="Axe")
    did(session, "add-name", name="Arsenal", entry="bow")
    did(session, "change-item", item="Bow", name="Yew")
    assert "Arsenal: 1 of 3: Yew" in summary(session.path)


def test_experts_bolster_says_its_purpose_and_comes_back(folder):
    session = session_on(folder, rich(traits=[owned("Expert", "locks")]))
    assert "increased with a bolster" in did(session, "roll", stat="mind", bolster=True).label
    assert "no bolster" in refusal(session, "roll", stat="mind", bolster=True)
    did(session, "end-challenge")
    did(session, "gain-bolster", purpose="to hide")
    assert "to hide; locks" in refusal(session, "spend-bolster")
    did(session, "spend-bolster", purpose="locks")
    assert [bolster.purpose for bolster in bolsters(session.character)] == ["to hide"]


def test_a_defense_box_can_be_spent_on_a_roll(folder):
    session = session_on(folder, rich(traits=[owned("Favored Terrain", "swamp")]))
    did(session, "roll", stat="mind", purpose="swamp")
    assert values(session) == {"Terrain Master: swamp": 1}


def test_a_weapon_rolls_its_own_stat_and_counts_as_fired(folder):
    session = session_on(folder, rich(items=[BOW], stats=Stats(finesse=2)))
    rolled = did(session, "roll", stat="bow", dice="3 9 15")
    assert "Bow (Finesse), normal" in rolled.label and "9 + 2 = 11" in rolled.label
    assert "Brawn, normal" in did(session, "roll", stat="bra", dice="1 2 3").label
    did(session, "end-challenge")
    assert values(session) == {"Ammo (Bow)": 2}
    assert [roll.brief for roll in workspace_on(folder).open(session.path).rolls()] == [
        "Brawn 2",
        "Bow 11",
    ]


def test_the_roll_log_is_short_and_its_damage_stops_nothing(folder):
    session = session_on(folder, rich())
    before = session.path.read_bytes()
    for _ in range(25):
        did(session, "roll", stat="mind")
    session.preview("roll", {"stat": "mind", "dice": "1 2 3"})
    assert len(session.rolls()) == 20 and session.path.read_bytes() == before
    for junk in b"\xff", b"[1]", b'{"a": 1}', b'[{"when": 3, "text": 1, "brief": 2}]':
        next((folder.path / ".tales/rolls").iterdir()).write_bytes(junk)
        did(session, "roll", stat="mind")
        assert len(session.rolls()) == 1


def test_magic_missile_spends_no_ammo(folder):
    session = with_traits(folder, "Magic Missile", items=[BOW])
    did(session, "fire", name="Ammo")
    did(session, "roll", stat="Bow")
    did(session, "end-challenge")
    assert values(session) == {"Ammo (Bow)": 3}


def test_faith_traits_share_one_deity_and_an_open_choice_is_still_to_do(folder):
    session = session_on(folder, rich())
    assert "Deity and Foes" in did(session, "buy", trait="Smite").warning
    did(session, "buy", trait="Light", choice="deity: Ra; what fades it: lies; and doubt")
    did(session, "begin-play")
    assert to_do(session) == ["Your foes", "Light: what brightens it"]
    open_sheet(session.path).do("change-choice", trait="Smite", choice={"Foes": "the undead"})
    printed = summary(session.path)
    assert "Deity: Ra\nFoes: the undead" in printed
    assert "What fades it (Light): lies; and doubt" in printed


def test_homebrew_from_the_form_keeps_several_things(folder):
    session = session_on(folder, rich(items=[BOW]))
    written = {"choices": "Patron; Element (fire, ice)", "tracker": "Favors", "kind": "list"}
    did(session, "write-trait", name="Pact", boxes=1, **written)
    did(session, "add-trait-tracker", trait="Pact", name="Spells", most=2, refills="rest")
    did(session, "change-choice", trait="Pact", choice="Patron: Mab; Element: ICE")
    assert "fire or ice" in refusal(session, "change-choice", trait="Pact", choice="Element: mud")
    did(session, "add-trait-tracker", item="Bow", trait="Ranged", name="Heat", most=4)
    did(session, "take-from", name="Spells")
    did(session, "add-to", name="Heat", amount=4)
    did(session, "keep-in-pack", trait="Pact")
    assert values(session) == {
        "Pact": 0,
        "Ammo (Bow)": 3,
        "Favors": 0,
        "Spells": 1,
        "Heat (Bow)": 4,
    }
    assert "format = 2" in (folder.path / "packs/homebrew.toml").read_text()
    other = session_on(folder, rich().but(name="Bo"))
    did(other, "buy", trait="Pact")
    assert values(other) == {"Pact": 0, "Favors": 0, "Spells": 2}
    assert "Element (Pact): ice" in summary(session.path)


def test_a_trait_with_ammo_keeps_its_counter_too(folder):
    gun = owned("Ranged", "Light", count=2)
    gun = gun.but(effects=gun.effects.but(counter={"name": "Jams", "start": 1}))
    session = session_on(folder, rich(items=[Item(name="Gun", traits=[gun])]))
    did(session, "add-to", name="Jams")
    assert values(session) == {"Ammo (Gun)": 2, "Jams (Gun)": 2}


def test_an_old_sheet_gains_trackers_only_when_its_owner_accepts(folder, tales):
    old = [as_released("Drain Soul", count=3, summary="Mine."), as_released("Expert", "locks")]
    pup = Minion(name="Pup", traits=[as_released("Swarm")])
    session = session_on(folder, rich(traits=old, minions=[pup], play=Play(bolsters=1)))
    did(session, "damage")
    before = session.totals()
    assert values(session) == {"Souls": 3} and b"format = 1" in session.path.read_bytes()
    assert "Drain Soul, Expert and Swarm" in did(session, "accept-trackers").label
    assert values(session) == {"Souls": 3, "Bolster: locks": 1} and session.totals() == before
    assert values(session.minion("Pup")) == {"Dispersed": 0}
    assert session.character.traits[0].summary == "Mine."
    assert json.loads(tales("export", session.path, "--format", "json").stdout)["format"] == 2
    assert "already" in refusal(session, "accept-trackers")


@pytest.mark.parametrize("head", ["format = 1", ""])
def test_a_bare_name_in_an_old_file_keeps_its_mark(folder, head):
    path = folder.path / "old.toml"
    path.write_text(
        f'{head}\nname = "Old"\ntraits = [{{name = "Every Scar a Lesson", marked = 1}}]'
    )
    assert values(workspace_on(folder).open(path)) == {"Scarred": 1}


def test_every_trait_that_gained_something_can_be_accepted_and_saved(folder):
    gained = [trait for trait in catalogue().traits if holds_newer(trait)]
    session = session_on(folder, rich(traits=[as_released(t.name, free=True) for t in gained]))
    assert session.character.format == 1
    did(session, "accept-trackers")
    assert [t.effects for t in session.character.traits] == [t.effects for t in gained]
    assert encode(workspace_on(folder).open(session.path).character) == encode(session.character)


def test_no_two_of_our_trackers_have_one_name_and_each_need_is_met():
    seen = {}
    for trait in catalogue().traits:
        rules = [rule for rule, _ in declared(trait)]
        assert {rule.needs for rule in rules} <= {"", *(rule.name for rule in rules)}
        for rule in rules:
            assert seen.setdefault(rule.name, rule) is rule or rule.shared, rule.name
        assert not holds_newer(in_first_format(trait))
