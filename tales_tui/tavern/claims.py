"""A sheet as the GM's folder counts it, and all that it claims beyond that."""

from collections.abc import Sequence
from typing import Any, TypeVar

from tales_tui.core.claims import Award, Ruling, awards_given, counted_ledger, line_claim
from tales_tui.core.comparing import by_name, differences, itself, partners, unmatched
from tales_tui.core.library import Library
from tales_tui.core.model import in_first_format
from tales_tui.core.text import fold
from tales_tui.tavern.campaign import house_rules
from tales_tui.tavern.catalogue import Listing, catalogue, earlier_versions
from tales_tui.tavern.changes import BEGAN, rewriting
from tales_tui.tavern.edits.ledger import amounts, learners
from tales_tui.tavern.effect_words import effects_in_words
from tales_tui.tavern.effects import Effects
from tales_tui.tavern.minions import budget_reason
from tales_tui.tavern.model import Build, Entry, Hero, Item, Minion
from tales_tui.tavern.rules import RULE_NAMES, Rules
from tales_tui.tavern.trackers import trackers
from tales_tui.tavern.traits import OwnedTrait, definition

B = TypeVar("B", bound=Build)
Traits = tuple[OwnedTrait, ...]


def ruling(
    hero: Hero, approved: Hero | None, awards: Sequence[Award], library: Library
) -> Ruling[Hero]:
    was = approved or Hero(name=hero.name, kind="monster" if hero.kind == "monster" else "hero")
    # A monster has a Challenge Number of its own, and so has a game with no campaign.
    if was.kind == "monster":
        rules = (approved or hero).rules
    else:
        rules = approved.rules if approved and not library.campaign else house_rules(library)
    given = awards_given(awards, Entry, was.ledger, hero.ledger)
    granted = _awarded(was.but(rules=rules), hero, given)
    granted = _borrowing(_begun(granted, hero), hero, library)

    judge = _Judge(library, was.kind == "monster")
    own_rules = _rule_claims(hero.rules, rules, approved)
    judge.claims += own_rules
    if hero.kind != granted.kind:
        judge.claims.append(f"to be a {hero.kind}, and not a {granted.kind}")
    counted = judge.build(granted, hero).but(rules=rules, kind=granted.kind)
    counted = counted.but(minions=judge.minions(granted, counted))

    remarks = []
    if library.campaign and hero.rules.differences(rules):
        remarks.append("Its house rules are not the campaign's, and only the campaign's count.")
    accepted = hero.but(rules=rules) if own_rules and library.campaign else hero
    return Ruling(granted, counted, accepted, [f"Claims {c}" for c in judge.claims], remarks)


def _rule_claims(own: Rules, rules: Rules, approved: Hero | None) -> list[str]:
    seen = approved.rules.differences(rules) if approved else []
    found = [
        f"{name}: {here}, where this game has {there}"
        for name, here, there in own.differences(rules)
        if (name, here, there) not in seen
    ]
    found += differences(approved.rules if approved else rules, own, RULE_NAMES)
    return [f"the house rule {said}" for said in found]


def _awarded(was: Hero, now: Hero, awards: Sequence[Entry]) -> Hero:
    """With the GM's awards, and the share of them that a trait has passed to a minion."""
    shares = [entry.but(treasure=0) for entry in awards if entry.xp > 0]
    ledgers = {now.minions[index].name: now.minions[index].ledger for index in learners(now)}
    minions = [
        m.but(ledger=(*m.ledger, *(entry for entry in shares if entry in ledgers[m.name])))
        if m.name in ledgers
        else m
        for m in was.minions
    ]
    return was.but(ledger=(*was.ledger, *awards), minions=minions)


def _borrowed(hero: Hero, library: Library, approved: Hero) -> list[OwnedTrait]:
    """Those on such lists as the approved sheet has, as far as it gives them room."""
    room = {t.name: t.most for t in trackers(approved) if t.rule.of == "catalogue"}
    lists = (tracker for tracker in trackers(hero) if tracker.name in room)
    names = {fold(name) for tracker in lists for name in tracker.names[: room[tracker.name]]}
    return [
        trait
        for trait in hero.traits
        if trait.free and not trait.upgrades and {fold(trait.name), fold(trait.title)} & names
        if catalogue(library).traits.find(trait.name) and not catalogue(library).traits.newer(trait)
    ]


def _borrowing(was: Hero, now: Hero, library: Library) -> Hero:
    """A trait that is free while a tracker lists it comes and goes as a mark of play does."""
    kept = unmatched(was.traits, _borrowed(was, library, was))
    own = {trait.name for trait in kept}
    return was.but(traits=(*kept, *(t for t in _borrowed(now, library, was) if t.name not in own)))


def _begun(was: Hero, now: Hero) -> Hero:
    """Beginning play buys nothing, so it needs no approval."""
    if (was.phase, now.phase) != ("building", "play"):
        return was
    lines = [e for e in unmatched(now.ledger, was.ledger) if e.reason == BEGAN and not amounts(e)]
    if not lines:
        return was
    playing = {minion.name for minion in now.minions if minion.phase == "play"}
    minions = [m.but(phase="play") if m.name in playing else m for m in was.minions]
    return was.but(phase="play", minions=minions, ledger=(*was.ledger, lines[0]))


class _Judge:
    """Each method takes what was granted and what the sheet has, and gives what counts."""

    def __init__(self, library: Library, monster: bool) -> None:
        self._catalogue, self._monster = catalogue(library), monster
        self.claims: list[str] = []

    def build(self, was: B, now: B, whose: str = "") -> B:
        if self._monster:  # nothing of a monster's has a price
            return now
        ledger, lines = counted_ledger(was.ledger, now.ledger, ("xp", "treasure"))
        self.claims += [line_claim(*line, amounts, whose) for line in lines]
        traits = self._traits(was.traits, now.traits, self._catalogue.traits, whose)
        body = self._traits(was.body, now.body, self._catalogue.item_traits, whose)
        olds, _ = partners(was.items, now.items, itself, by_name, lambda item: item.traits)
        items = [self._item(old, new) for old, new in zip(olds, now.items, strict=True)]
        return now.but(ledger=ledger, traits=traits, body=body, items=items)

    def _item(self, was: Item | None, now: Item) -> Item:
        listing, where = self._catalogue.item_traits, f" on {now.name}"
        traits = self._traits(was.traits if was else (), now.traits, listing, where)
        return now if traits == now.traits else now.but(traits=traits)

    def _traits(self, was: Traits, now: Traits, listing: Listing, where: str) -> Traits:
        olds, _ = partners(was, now, itself, lambda t: (fold(t.title), t.free), by_name)
        return tuple(
            new if old == new else self._trait(old, new, listing, where)
            for old, new in zip(olds, now, strict=True)
        )

    def _trait(
        self, was: OwnedTrait | None, now: OwnedTrait, listing: Listing, where: str
    ) -> OwnedTrait:
        title, changes = now.title + where, dict[str, Any]()
        listed = (self._catalogue.traits if now.power else listing).find(now.name)
        versions = [definition(trait) for trait in (was, listed) if trait]
        versions += map(in_first_format, versions[:])  # as an older release wrote them
        versions += earlier_versions(listed) if listed else ()
        if not versions:
            does = [now.category.title(), *effects_in_words(now), now.summary]
            self.claims.append(f"{title}, which no pack here has: {'; '.join(filter(None, does))}")
            changes["effects"] = Effects()
        elif all(rewriting(version, now) for version in versions):
            self.claims.append(f"another version of {title}: {rewriting(versions[0], now)}")
            changes |= versions[0].__dict__
        if now.free and not (was and was.free):
            self.claims.append(f"{title} as {'a power' if now.power else 'a free trait'}")
            changes["free"] = False
        if was and was.paid and not now.paid:
            self.claims.append(f"a refund for {title}")
            changes["paid"] = True
        return now.but(**changes)

    def minions(self, granted: Hero, hero: Hero) -> list[Minion]:
        olds, _ = partners(granted.minions, hero.minions, itself, by_name, lambda m: m.traits)
        grants = [
            (fold(trait.name), trait.effects.minion or 0)
            for trait in hero.in_effect()
            for _ in range(trait.effects.most_minions or bool(trait.effects.minion))
        ]
        wanted = [(fold(minion.granted_by), minion.budget) for minion in hero.minions]
        found, _ = partners(grants, wanted, itself, lambda g: g[0], lambda g: g[1], lambda g: 0)
        return [
            self._minion(was, now, grant[1] if grant else 0)
            for was, now, grant in zip(olds, hero.minions, found, strict=True)
        ]

    def _minion(self, was: Minion | None, now: Minion, share: str | int) -> Minion:
        old = was or Minion(name=now.name).but(budget=share)
        budget = now.budget if now.budget in (old.budget, share or old.budget) else old.budget
        if budget != now.budget:
            unearned = "" if was or share else ", which no trait grants"
            self.claims.append(f"{budget_reason(now.budget)} for {now.name}{unearned}")
        number = now.challenge_number
        if number and number != old.challenge_number:
            self.claims.append(f"Challenge Number {number} for {now.name}")
            number = old.challenge_number
        return self.build(old, now, f" for {now.name}").but(budget=budget, challenge_number=number)
