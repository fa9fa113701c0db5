"""What must hold after any sequence of actions, in either game."""

import re
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tales_tui.core.actions import Form
from tales_tui.core.edits import Done, Refusal, errors
from tales_tui.core.refs import Ref
from tales_tui.storage.folder import Folder
from tales_tui.tails.model import Hero as Animal
from tales_tui.tails.numbers import hp, max_hp, opening_purse
from tales_tui.tavern.catalogue import catalogue
from tales_tui.tavern.model import STATS, Hero
from tales_tui.tavern.offers import open_choice, pricer
from tales_tui.tavern.prices import Price, tally
from tales_tui.tavern.statement import charges, opening
from tales_tui.tavern.trackers import on_sheet, trackers
from tests.support.heroes import AWKWARD, WITH_EFFECTS, WITH_TRACKERS, listed
from tests.support.sessions import offers_on, session_on

TEXTS = st.sampled_from(["Rope", "Old coat", "1", "2d4", "", *AWKWARD])
NUMBERS = st.sampled_from(["1", "0", "2", "3", "", "-1", "7"])
NONSENSE = st.sampled_from([-1, 0, 1, 99, 10**30, 1.5, True, "", "#0", Ref("Rope", -1), [], b"x"])
WRITE_OTHER_FILES = {"export", "save-as", "keep-in-pack", "rename", "duplicate"}
# These move a balance by what they say, and not by a price.
NOT_PRICED = {
    "take-step",
    "plan",
    "gain",
    "spend",
    "correct-entry",
    "strike-entry",
    "house-rules",
    "restore",
    "undo",
    "redo",
}
KEEPERS = [*WITH_TRACKERS, "Mimic", "Arsenal", "Escape", "Cover", "Gift of the Pack", "Expert"]
KEEPING = ("mark", "add-to", "switch", "add-name", "cross-off", "refill")
ENTRIES = st.sampled_from(["1", "Rope", "Strong Back", "Jack-of-All-Trades"])


def answers(fields, data):
    args = {}
    for field in fields:
        if field.choices:
            value = data.draw(st.sampled_from([*field.choices]))
            args |= dict(zip(field.sets, value, strict=True)) if field.sets else {field.name: value}
        elif field.default is not None and data.draw(st.booleans()) is False:
            args[field.name] = str(field.default)
        else:
            args[field.name] = data.draw(NUMBERS if field.kind == "number" else TEXTS)
    return args


class AnyGame(RuleBasedStateMachine):
    accepted: Counter
    START = None

    def __init__(self):
        super().__init__()
        self.scratch = TemporaryDirectory()
        self.folder = Folder(Path(self.scratch.name))
        self.session = self.owner = session_on(self.folder, self.START)

    def teardown(self):
        self.scratch.cleanup()

    def act(self, action, args):
        session, whole, dice = self.session, self.owner.character, self.owner.around.dice.getstate()
        before, preview = session.character, session.preview(action, args)
        assert self.owner.character is whole and self.owner.around.dice.getstate() == dice
        outcome = session.perform(action, args)
        assert type(outcome) is type(preview)
        if isinstance(outcome, Refusal):
            assert self.owner.character is whole and outcome.reason == preview.reason != ""
            return outcome
        self.accepted[action] += 1
        assert re.search(r"\b[Ww]ill\b", preview.label) and not preview.label.startswith(
            "The result"
        )
        if session.gone:
            self.session = self.owner
        elif action not in ("undo", "redo", "restore", "log"):
            assert preview.by_chance or session.totals(preview) == session.totals()
            self.check(action, before, outcome)
        return outcome

    def check(self, action, before, done):
        problems = self.session.game.problems
        if not errors(problems(before)):
            assert not errors(problems(done.value)) or "no longer fits" in done.warning

    @rule(data=st.data())
    def take_up_an_offer(self, data):
        tab = data.draw(st.sampled_from(self.session.tabs()))
        offers = [
            o for o in offers_on(self.session.view(tab), 12) if o.action not in WRITE_OTHER_FILES
        ]
        offers = [offer for offer in offers if not offer.planned]
        action = data.draw(st.sampled_from(sorted({offer.action for offer in offers})))
        offer = data.draw(st.sampled_from([offer for offer in offers if offer.action == action]))
        form = None if offer.ready else self.session.question(offer)
        fields, before = form.fields if isinstance(form, Form) else (), self.session.character
        outcome = self.act(action, {**offer.args, **answers(fields, data)})
        if offer.price is not None and not fields:
            assert bool(offer.refusal) == isinstance(outcome, Refusal)
            assert offer.refusal or Price.between(before, outcome.value).amounts() == offer.price

    @rule(data=st.data())
    def pass_nonsense(self, data):
        known = [a for a, _ in self.session.declared() if a.id not in WRITE_OTHER_FILES]
        action = data.draw(st.sampled_from(known))
        given = {param.name: data.draw(st.none() | NONSENSE | TEXTS) for param in action.params}
        self.act(action.id, given)

    @precondition(lambda self: self.owner.file.history.last_done)
    @rule()
    def undo_and_redo(self):
        now = self.owner.character
        assert isinstance(self.owner.perform("undo", {}), Done) and self.owner.character != now
        assert isinstance(self.owner.perform("redo", {}), Done) and self.owner.character is now

    @invariant()
    def the_file_holds_the_same_character(self):
        assert self.folder.open_sheet(self.owner.path).value == self.owner.character


def balances_from_scratch(hero):
    """XP and Treasure left, counted one purchase at a time and with no shared code."""
    xp = hero.rules.starting_xp + sum(entry.xp for entry in hero.ledger)
    treasure = hero.rules.starting_treasure + sum(entry.treasure for entry in hero.ledger)
    for stat in STATS:
        value = hero.stats[stat]
        xp -= sum(range(value + 1)) if value > 0 else -sum(range(-value + 1))

    def climb(owned):
        bought = [t.category for t in owned for _ in range((not t.free) + len(t.upgrades))]
        return sum(bought[: n + 1].count(category) for n, category in enumerate(bought))

    treasure -= sum(item.value + climb(item.traits) for item in hero.items)
    return xp - climb(hero.traits), treasure - climb(hero.body)


class TavernTales(AnyGame):
    START = Hero(name="Wanderer")
    MUST_HAPPEN = ("buy", "raise", "buy-item-trait", "add-item", "drop", "gain", "begin-play")
    MUST_HAPPEN += ("mark", "add-name", "refill")

    def __init__(self):
        super().__init__()
        self.builds = {}

    def check(self, action, before, done):
        super().check(action, before, done)
        after = done.value
        if action in NOT_PRICED:
            return
        price, added = Price.between(before, after), after.ledger[len(before.ledger) :]
        stated = re.search(r" \((\d+ (XP|Treasure)[^()]*)\)$", done.label)
        assert (stated[1] if stated else "free") == str(price)
        assert not price or len(self.session.game.changes(before, after)) >= 2
        if before.phase == "play" and price:
            assert len(added) == 1 and (min(price) >= 0 or added[0].kind in ("sold", "retrained"))
        assert before.phase == "building" or action != "lower"

    @rule(data=st.data())
    def buy_from_the_catalogue(self, data):
        hero = self.session.character
        holder = data.draw(st.sampled_from(hero.holders()))
        unusual = [*map(listed, WITH_EFFECTS if holder == "self" else ("Defensive", "Convenient"))]
        trait = data.draw(
            st.sampled_from(unusual) | st.sampled_from([*catalogue().listing(holder)])
        )
        offer = pricer(hero, holder)(trait)
        choice = open_choice(hero, trait, holder) if trait.asks else ""
        outcome = self.act(offer.action, {**offer.args, "choice": choice})
        if isinstance(outcome, Refusal):
            assert offer.refusal == outcome.reason
        else:
            assert not offer.refusal and offer.aside == str(Price.between(hero, outcome.value))

    @rule(data=st.data())
    def keep_something(self, data):
        """A trait that keeps something, and then one thing done to each of its trackers."""
        self.act("buy", {"trait": data.draw(st.sampled_from(KEEPERS)), "free": True})
        offers = [o for o in offers_on(self.session.view(self.play_tab())) if o.action in KEEPING]
        for offer in data.draw(st.lists(st.sampled_from(offers), max_size=3)) if offers else ():
            owner, self.session = self.session, self.session.actor_for(offer)
            entry = {"entry": data.draw(ENTRIES)} if offer.action == "add-name" else {}
            self.act(offer.action, {**offer.args, **entry})
            self.session = owner

    @rule(stat=st.sampled_from(STATS), begin=st.booleans())
    def raise_a_stat(self, stat, begin):
        self.act("raise", {"stat": stat})
        if begin:
            self.act("begin-play", {})

    def play_tab(self):
        return next(tab for tab in self.session.tabs() if tab.id == "play")

    @invariant()
    def no_list_names_what_has_left_the_sheet(self):
        hero = self.owner.character
        for tracker in trackers(hero):
            there = on_sheet(hero, tracker)
            assert there is None or set(tracker.names) <= set(there)

    @rule(xp=st.integers(0, 9), treasure=st.integers(0, 9))
    def get_an_award(self, xp, treasure):
        self.act("gain", {"xp": xp, "treasure": treasure, "reason": "Won"})

    @rule(data=st.data())
    def plan_something(self, data):
        steps = ["raise mind", "buy Acid", "buy Tumble", "buy-gear Bow", "upgrade Acid"]
        before = self.owner.character
        self.owner.perform("plan", {"step": data.draw(st.sampled_from(steps))})
        assert self.owner.character.but(plans=(), format=before.format) == before.but(plans=())

    @precondition(lambda self: not self.session.gone and self.session.character.traits)
    @rule(refund=st.none() | st.integers(0, 2))
    def drop_a_trait(self, refund):
        self.act("drop", {"trait": 1, "refund": refund})

    @rule(slots=st.integers(0, 5), name=TEXTS)
    def add_an_item(self, slots, name):
        self.act("add-item", {"name": name, "slots": slots})

    @precondition(lambda self: self.owner.character.minions)
    @rule(number=st.integers(0, 1))
    def turn_to_a_minion_or_back(self, number):
        self.session = self.owner.minion(number) if number else self.owner

    @invariant()
    def the_balances_add_up(self):
        hero = self.owner.character if self.session.gone else self.session.character
        left = tally(hero).xp_left, tally(hero).treasure_left
        if not any(trait.effects.body_traits for trait in hero.traits):
            assert balances_from_scratch(hero) == left
        lines = [opening(hero), *hero.ledger, *charges(hero)]
        assert (sum(line.xp for line in lines), sum(line.treasure for line in lines)) == left

    @invariant()
    def no_cycle_mints_points_that_the_ledger_does_not_show(self):
        hero, sums = self.owner.character, tally(self.owner.character)
        unexplained = (
            sums.xp_left - sum(entry.xp for entry in hero.ledger),
            sums.treasure_left - sum(entry.treasure for entry in hero.ledger),
        )
        build = hero.rules, hero.stats, hero.traits, hero.items, hero.body
        assert self.builds.setdefault(build, unexplained) == unexplained


class TalesAndTails(AnyGame):
    START = Animal(name="Wanderer")
    MUST_HAPPEN = ("choose", "raise", "roll", "count-purse")

    def check(self, action, before, done):
        super().check(action, before, done)
        assert action == "count-purse" or opening_purse(done.value) == opening_purse(before)

    @rule(what=st.sampled_from(["sneak", "dodge", "hold fast"]), advantage=st.booleans())
    def roll(self, what, advantage):
        assert isinstance(self.act("roll", {"what": what, "advantage": advantage}), Done)

    @invariant()
    def the_numbers_stay_in_bounds(self):
        hero = self.owner.character
        assert 0 <= hp(hero) <= max_hp(hero).total and 0 <= hero.play.specks <= 3
        assert min(hero.purse.amounts().values()) >= 0


@pytest.mark.parametrize("machine", [TavernTales, TalesAndTails])
def test_any_sequence_of_actions(machine):
    machine.accepted = Counter()
    how = settings(
        max_examples=settings().max_examples // 2,
        stateful_step_count=50,
        suppress_health_check=[*HealthCheck],
    )
    run_state_machine_as_test(machine, settings=how)
    assert [action for action in machine.MUST_HAPPEN if not machine.accepted[action]] == []
