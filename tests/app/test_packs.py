"""Making and editing packs, and updating the sheets that copied from them."""

import json

import pytest

from tales_tui.api import Refused, open_campaign
from tales_tui.app.packs.listing import Packs
from tales_tui.app.packs.view import PackView
from tales_tui.core.actions import Form, attempt
from tales_tui.core.edits import Done
from tales_tui.core.errors import ChangedOnDisk
from tales_tui.core.offers import Offer
from tales_tui.core.params import gathered
from tales_tui.core.refs import Ref, refs
from tales_tui.games import GAMES
from tales_tui.storage.folder import Folder
from tales_tui.tails.catalogue import CardPack, newer, starter_pack
from tales_tui.tails.homebrew.cards import all_in as all_cards
from tales_tui.tavern.catalogue import catalogue
from tales_tui.tavern.effects import Effects
from tales_tui.tavern.homebrew.choices import asked_by
from tales_tui.tavern.homebrew.effects import EFFECTS, effects_of
from tales_tui.tavern.homebrew.trackers import kept_by
from tales_tui.tavern.model import Hero, Minion
from tests.support.animals import moss
from tests.support.files import saved
from tests.support.heroes import owned
from tests.support.pilots import playing
from tests.support.sessions import did, offers_on, refusal, session_on, workspace_on


@pytest.fixture
def packs(folder):
    return Packs(workspace_on(folder).around)


def made(packs, name="Harbor", **more):
    did(packs, "new-pack", name=name, **more)
    return packs.named(name)


@pytest.fixture
def harbor(packs):
    session = made(packs)
    did(session, "add-trait", name="Sea Legs", category="exploration", summary="Steady.")
    return session


def library(folder):
    return Folder(folder.path).library


def listed(folder, name):
    return catalogue(library(folder)).traits.find(name)


def sheet(folder, path):
    return Folder(folder.path).read(path)


def test_a_trait_made_in_the_builder_can_be_found_bought_and_works(folder, harbor):
    did(harbor, "change-trait", trait="sea", keywords="sailor; never seasick", theme="warfare")
    did(harbor, "set-effect", trait="sea", effect="slots", value="2")
    did(harbor, "add-tracker", trait="sea", name="Footing", kind="defense", most=2)
    did(harbor, "add-choice", trait="sea", name="Ship", options="sloop, brig")
    assert catalogue(library(folder)).traits.search("seasick")[0].theme == "Warfare"
    ash = session_on(folder, Hero(name="Ash"))
    did(ash, "buy", trait="Sea Legs", choice="BRIG")
    assert ash.totals()["slots_capacity"] == 7
    assert "Footing: brig 2" in ash.game.overview(ash.character).boxes


def test_every_effect_has_a_way_in():
    trackers = {"defense", "counter", "trackers"}
    assert {effect.param.name for effect in EFFECTS} | trackers == {*Effects.model_fields}


def test_all_that_our_traits_do_can_be_rebuilt_with_actions(packs):
    session = made(packs)
    ours = [*catalogue().traits, *catalogue().item_traits]
    pack, on_items = session.pack, {id(trait) for trait in catalogue().item_traits}

    def do(pack, id, **args):
        action = session.find(id)[0]
        done = attempt(action, pack, session.around.context(), args)
        assert isinstance(done, Done), (trait.name, id, done.reason)
        return done.value

    for trait in ours:
        adding = "add-item-trait" if id(trait) in on_items else "add-trait"
        new = do(pack, adding, name="Zzyzx", category=trait.category)
        for effect in effects_of(trait):
            value = "" if effect.on(trait) is True else effect.on(trait)
            new = do(new, "set-effect", trait=1, effect=effect.id, value=value)
        for rule in kept_by(trait):
            args = {k: v for k, v in vars(rule).items() if v and k != "needs"}
            new = do(new, "add-tracker", trait=1, **args)
        for rule in (rule for rule in kept_by(trait) if rule.needs):
            new = do(new, "change-tracker", trait=1, tracker=Ref(rule.name), needs=rule.needs)
        for asked in asked_by(trait)[trait.effects.attack :]:
            new = do(new, "add-choice", trait=1, **{k: v for k, v in asked._asdict().items() if v})
        (built,) = new.traits + new.item_traits

        def working(trait):
            usual = {"defense": "challenge"}
            rules = {
                r.but(refills=r.refills or usual.get(r.kind, "agreed")) for r in kept_by(trait)
            }
            return rules, asked_by(trait), [(e.id, e.on(trait)) for e in effects_of(trait)]

        assert working(built) == working(trait), trait.name


def every_offer(session):
    for ref in refs(entry.name for entry in session.entries()):
        yield from offers_on(PackView(session, {"entry": ref}).view(), most=8)


def full(packs, game):
    session = made(packs, game=game)
    if game == "tavern-tales":
        for name in ("Flight", "Cameo", "Expert", "Swarm", "Basic Training"):
            did(session, "override-trait", name=name)
        did(session, "override-item-trait", name="Ranged")
    else:
        for card in {card.KIND: card for card in all_cards(starter_pack())}.values():
            did(session, "override-card", card=card.name)
    return session


@pytest.mark.parametrize("game", GAMES)
def test_every_action_has_a_key_and_a_form_left_alone_changes_nothing(packs, game, tales):
    session = full(packs, game)
    offers = {(o.action, str(o.args)): o for o in every_offer(session)}.values()
    assert {action.id for action in session.brew.actions()} <= {offer.action for offer in offers}
    for offer in (offer for offer in offers if offer.action.startswith("change-")):
        form = session.question(offer)
        assert isinstance(form, Form) and len(form.fields) <= 9
        shown = {
            f.key: (f.default if f.default in f.choices else next(iter(f.choices)))
            if f.choices
            else ("" if f.default is None else str(f.default))
            for f in form.fields
        }
        assert session.preview(offer.action, offer.args | gathered(shown)).value == session.pack
    for action in json.loads(tales("pack", "harbor", "actions", "--json").stdout):
        help = tales("pack", "harbor", action["id"], "--help").stdout
        assert all(f"--{p['name'].replace('_', '-')} " in help for p in action["params"])


def test_what_an_override_takes_away_stays_away(folder, packs):
    session = made(packs)
    asking = next(trait for trait in catalogue().traits if trait.questions)
    for name in ("Expert", "Flight", asking.name):
        did(session, "override-trait", name=name)
        while asked_by(session.pack.traits[-1]):
            did(session, "remove-choice", trait=Ref(name), choice=1)
        while kept_by(session.pack.traits[-1]):
            did(session, "remove-tracker", trait=Ref(name), tracker=1)
        did(session, "change-trait", trait=Ref(name), summary="", repeatable=False)
        assert library(folder).packs[0].traits == session.pack.traits
    assert (listed(folder, "Expert").asks, listed(folder, "Flight").effects) == ("", Effects())
    assert "format = 2" in session.path.read_text()


@pytest.mark.parametrize(
    ("action", "args", "said"),
    [
        ("add-trait", {"name": "tumble", "category": "combat"}, "Override it"),
        ("add-trait", {"name": "SEA LEGS", "category": "combat"}, "already has"),
        ("add-trait", {"name": " ", "category": "combat"}, "empty"),
        ("change-trait", {"trait": 1, "name": "Tumble"}, "Override it"),
        ("override-trait", {"name": "Tumbel"}, "Did you mean Tumble"),
        ("set-effect", {"trait": 1, "effect": "ammo", "value": "3"}, "only on an item trait"),
        ("set-effect", {"trait": 1, "effect": "slots", "value": "two"}, "whole number"),
        ("set-effect", {"trait": 1, "effect": "slots", "value": "999"}, "at most 100"),
        ("add-tracker", {"trait": 1, "name": "X", "kind": "switch", "most": 2}, "Leave it out"),
        ("add-tracker", {"trait": 1, "name": "X", "kind": "list", "needs": "Y"}, "not another"),
    ],
)
def test_mistakes_are_named(harbor, action, args, said):
    assert said in refusal(harbor, action, **args)


def test_a_tracker_follows_the_one_that_it_needs(harbor):
    did(harbor, "add-tracker", trait=1, name="Afloat", kind="switch")
    did(harbor, "add-tracker", trait=1, name="Footing", kind="defense", needs="afloat")
    did(harbor, "change-tracker", trait=1, tracker="Afloat", name="At sea")
    assert harbor.pack.traits[0].effects.defense.needs == "At sea"
    did(harbor, "remove-tracker", trait=1, tracker="At sea")
    assert harbor.pack.traits[0].effects.defense.needs == ""


def test_older_copies_are_seen_and_updated_only_when_asked(folder, harbor):
    old = owned("Tumble").but(**vars(harbor.pack.traits[0]), upgrades=["More"])
    ash = saved(folder, Hero(name="Ash", traits=[old]))
    bo = saved(folder, Hero(name="Bo", minions=[Minion(name="Rex", traits=[old])]))
    saved(folder, Hero(name="Cy", traits=[owned("Tumble")]))
    assert harbor.older() == []
    did(harbor, "change-trait", trait=1, name="Deck Feet", summary="Steadier.")
    assert [each.name for each in harbor.older()] == ["Ash", "Bo"]
    did(harbor, "update-sheets", sheet="bo")
    assert sheet(folder, bo).minions[0].traits[0].name == "Deck Feet"
    assert sheet(folder, ash).traits[0].summary == "Steady."
    did(harbor, "update-sheets")
    assert (sheet(folder, ash).traits[0].summary, harbor.older()) == ("Steadier.", [])
    assert sheet(folder, ash).traits[0].upgrades == ("More",)
    did(workspace_on(folder).open(ash), "undo")
    assert sheet(folder, ash).traits[0] == old


def test_an_update_that_one_sheet_cannot_afford_changes_none(folder, harbor):
    old = owned("Tumble").but(**vars(harbor.pack.traits[0]))
    ash = saved(folder, Hero(name="Ash", traits=[old]))
    poor = Hero(name="Bo", traits=[old, owned("Tumble")], rules={"starting_xp": 2})
    saved(folder, poor)
    did(harbor, "change-trait", trait=1, category=owned("Tumble").category)
    reason = refusal(harbor, "update-sheets")
    assert reason.startswith("Bo: Sea Legs can't be updated") and "No sheet was changed" in reason
    assert sheet(folder, ash).traits == (old,)


def test_cards_and_their_abilities(folder, packs):
    cards = made(packs, "Cards", game="tales-and-tails")
    did(cards, "add-species", name=moss().species.name, swift=2, natural_mettle=1)
    did(cards, "add-trickle", card=1, name="Tiny", text="You fit anywhere.")
    did(cards, "add-weapon", name="Sling", damage="1d4", stat="keen")
    assert "already has" in refusal(cards, "add-weapon", name="sling")
    path = saved(folder, moss())
    did(cards, "update-sheets")
    assert sheet(folder, path).species == cards.pack.species[0]
    did(cards, "remove-trickle", card=1, which="tiny")
    did(cards, "remove-card", card="Sling")
    assert library(folder).packs == (CardPack(name="Cards", species=cards.pack.species),)
    assert cards.pack.species[0].trickles == ()


def test_a_renamed_card_still_finds_its_copies(folder, packs):
    cards = made(packs, "Cards", game="tales-and-tails")
    did(cards, "add-species", name="Vole", swift=2)
    path = saved(folder, moss().but(species=cards.pack.species[0]))
    assert cards.pack.format == 1
    did(cards, "change-species", card=1, name="Water Vole")
    did(cards, "change-species", card=1, name="Bank Vole", swift=3)
    did(packs.named("Cards"), "update-sheets")
    species = sheet(folder, path).species
    assert (species.name, species.bonuses.swift, cards.pack.format) == ("Bank Vole", 3, 2)
    did(cards, "add-species", name="Vole")
    assert [(each.was, each.now) for each in cards.pack.renamed] == [("Water Vole", "Bank Vole")]
    did(cards, "remove-card", card="Bank Vole")
    assert cards.pack.renamed == ()


def test_a_renamed_override_leaves_copies_of_our_card_alone(folder, packs):
    cards = made(packs, "Cards", game="tales-and-tails")
    did(cards, "override-card", card="Fox")
    hero = moss().but(species=cards.pack.species[0])
    did(cards, "change-species", card=1, name="Vixen")
    assert newer(library(folder), hero.species) is None


def test_a_pack_is_for_the_game_that_the_folder_plays(folder, packs):
    assert made(packs, "First").pack.game == "tavern-tales"
    did(packs, "delete-pack", pack="first")
    saved(folder, moss())
    form = packs.question(Offer("new-pack"))
    assert [each.default for each in form.fields if each.name == "game"] == ["tales-and-tails"]
    assert made(packs, "Woods").pack.game == "tales-and-tails"


def test_undo_backups_and_conflicts(folder, packs, harbor):
    did(harbor, "remove-trait", trait=1)
    did(harbor, "undo")
    assert listed(folder, "Sea Legs")
    did(packs.named("harbor"), "describe", description="Theirs.")
    outcome = harbor.perform("change-trait", {"trait": 1, "summary": "Mine."})
    assert isinstance(harbor.failure, ChangedOnDisk) and outcome.then.title
    did(harbor, "use-mine")
    assert listed(folder, "Sea Legs").summary == "Mine."
    did(harbor, "restore", backup=1)
    assert library(folder).packs[0].description == "Theirs."


def test_the_campaign_follows_its_packs(folder, packs, harbor):
    made(packs, "Spare")
    assert library(folder).campaign is None
    did(packs, "shelve-pack", pack="spare")
    did(packs, "rename-pack", pack="harbor", name="The Docks")
    made(packs, "Third")
    assert library(folder).campaign.packs == ("the-docks", "third")
    assert (
        "already a pack" in packs.perform("rename-pack", {"pack": "third", "name": "SPARE"}).reason
    )
    did(packs, "delete-pack", pack="docks")
    assert (listed(folder, "Sea Legs"), library(folder).faults) == (None, ())
    assert did(packs, "recover-pack", pack=1).warning
    did(packs, "use-pack", pack="docks")
    assert listed(folder, "Sea Legs")


def test_the_shell_and_python(folder, tales):
    assert tales("pack", "new-pack", "Harbor traits").exit_code == 0
    tales("pack", "harbor", "add-trait", "Sea", "Legs", "--category", "exploration")
    tales("new", "Ash", "--empty")
    tales("do", "ash", "buy", "Sea Legs")
    assert tales("pack", "harbor", "set-effect", "sea", "slots", "-1", "--dry-run").exit_code == 0
    assert listed(folder, "Sea Legs").effects.slots == 0
    tales("pack", "harbor", "set-effect", "sea", "slots", "-1")
    assert "Older copy: Ash." in tales("pack", "harbor").stdout
    assert json.loads(tales("pack", "--json").stdout)[0]["entries"][0]["older"] == ["ash.toml"]
    assert tales("pack", "harbor", "remove-trait", "Nothing").exit_code == 1
    assert tales("pack", "harbour", "actions").exit_code == 2
    pack = open_campaign(folder.path).pack("harbor")
    assert pack.do("update-sheets").message == "Updated Sea Legs for Ash"
    with pytest.raises(Refused, match="No sheet holds"):
        pack.do("update-sheets")
    (folder.path / "packs" / "bad.toml").write_text("[[traits]")
    result = tales("pack")
    assert (result.exit_code, "Harbor traits" in result.stdout) == (2, True)


async def test_a_pack_from_nothing_by_keys(folder):
    async with playing(folder) as player:
        await player.press("p", "n", ["Harbor"], "enter")
        await player.press("a", "enter", ["Sea [b]Legs"], "tab", "right", "ctrl+s")
        await player.press("+", "/", ["item slots"], "enter", ["2"], "enter")
        await player.press("+", "enter", "tab", ["3"], "enter")
        assert player.sees("Defense Sea [b]Legs, 3")
        trait = listed(folder, "Sea [b]Legs")
        assert (trait.category, trait.effects.slots) == ("exploration", 2)
        await player.press("d")
        assert listed(folder, "Sea [b]Legs").effects == Effects(slots=2)
        await player.press("u", "q", "space")
        assert player.sees("not in use") and library(folder).packs == ()
    assert Packs(workspace_on(folder).around).named("harbor").pack.traits == (trait,)


def test_a_menu_of_our_traits_leads_to_the_override(harbor):
    menu = harbor.question(Offer("override-trait"))
    offer = next(step for step in menu.steps if step.label == "Tumble")
    assert harbor.question(offer).fields == []
    assert did(harbor, offer.action, **offer.args).value.traits[-1].name == "Tumble"


def test_an_entry_that_a_later_pack_overrides_updates_nobody(folder, packs, harbor):
    later = made(packs, "Reef")
    did(later, "add-trait", name="Sea Legs", category="exploration", summary="Theirs.")
    did(session_on(folder, Hero(name="Ash")), "buy", trait="Sea Legs")
    assert (harbor.older(), later.older()) == ([], [])
    did(packs, "shelve-pack", pack="reef")
    assert [each.name for each in harbor.older()] == ["Ash"]


async def test_an_open_pack_takes_up_a_change_from_outside(folder, harbor):
    async with playing(folder) as player:
        await player.press("p", "enter")
        did(harbor, "add-trait", name="Shanty", category="interaction")
        player.app.screen.take_up_outside_changes()
        await player.press("down")
        assert player.sees("Shanty") and player.sees("Something else changed this pack")


def test_an_update_approves_no_more_than_was_approved(folder, harbor, tales):
    for name in ("Ash", "Bo"):
        did(session_on(folder, Hero(name=name)), "buy", trait="Sea Legs")
    tales("approve", "ash", "bo")
    tales("do", "bo", "raise", "mind")
    did(harbor, "change-trait", trait=1, summary="Steadier.")
    did(harbor, "update-sheets")
    reviews = json.loads(tales("review", "--json").stdout)
    assert {r["name"]: r["status"] for r in reviews} == {"Ash": "approved", "Bo": "changed"}
