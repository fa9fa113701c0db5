"""A sheet as the GM's folder counts it, and all that it claims beyond that."""

from collections.abc import Sequence
from datetime import date
from itertools import accumulate

from tales_tui.core.claims import Award, Ruling, awards_given, counted_ledger, line_claim
from tales_tui.core.comparing import by_name, itself, partners
from tales_tui.core.edits import value_or
from tales_tui.core.library import Library
from tales_tui.tails.cards import CARDS, STATS, Card
from tales_tui.tails.catalogue import listing, own_cards
from tales_tui.tails.changes import rewriting
from tales_tui.tails.coins import COINS, Coins, Purse
from tales_tui.tails.edits.purse import count_purse
from tales_tui.tails.model import Entry, Hero
from tales_tui.tails.narrator import budget_in_words, narrator_of
from tales_tui.tails.numbers import bonus, opening_purse

_THE_HOLDERS = ("count", "notes", "homebrew")
"""What may differ from a pack's card without being another version of it."""


def _with_worth(hero: Hero, drops: int) -> Hero:
    """With the same coins, as far as they go."""
    more = Coins.worth(drops - hero.purse.value)
    return hero.but(purse=hero.purse.plus(more) or Purse(**Coins.worth(drops).amounts()))


def _worth(ledger: Sequence[Coins]) -> int:
    return sum(entry.value for entry in ledger)


def ruling(
    hero: Hero, approved: Hero | None, awards: Sequence[Award], library: Library
) -> Ruling[Hero]:
    granted = approved or Hero(name=hero.name)
    for entry in awards_given(awards, Entry, granted.ledger, hero.ledger):
        purse = granted.purse.plus(entry) or granted.purse
        granted = granted.but(purse=purse, ledger=(*granted.ledger, entry))

    ledger, lines = counted_ledger(granted.ledger, hero.ledger, COINS)
    claims = [line_claim(*line, lambda entry: entry.in_words(sign=True)) for line in lines]
    # The game sets no starting purse, so a new hero's is part of what the GM approves.
    opening = opening_purse(hero)
    if approved and (more := opening - opening_purse(approved)) > 0:
        claims.append(f"{Coins.worth(more).in_words()} that no line of the ledger explains")
        opening -= more
    counted = _with_worth(hero, opening + _worth(ledger)).but(ledger=ledger)

    for kind in CARDS:
        olds, _ = partners(granted.cards(kind), hero.cards(kind), itself, by_name)
        cards = []
        for was, now in zip(olds, hero.cards(kind), strict=True):
            cards.append(card := _card(was, now, library))
            if card != now:
                claims.append(f"another version of {now.name}: {'; '.join(rewriting(card, now))}")
        counted = counted.with_cards(kind, tuple(cards))

    seen = granted.budget if approved else None
    budget = narrator_of(library.campaign).budget if library.campaign else seen
    granted, counted, accepted = granted.but(budget=budget), counted.but(budget=budget), hero
    if hero.budget not in (budget, seen):
        claims.append(f"another budget for own bonuses: {budget_in_words(hero.budget)}")
        accepted = hero.but(budget=budget) if library.campaign else hero
    return Ruling(granted, counted, accepted, [f"Claims {claim}" for claim in claims])


def _card(was: Card | None, now: Card, library: Library) -> Card:
    """One that no pack has was typed in from the printed card, and counts as it is."""
    # A printed card may share its name with one of the starter pack's.
    known = listing(library, now.KIND) if now.homebrew else own_cards(library, now.KIND)
    listed = next((card for card in known if by_name(card) == by_name(now)), None)
    if listed is None:
        return now
    own = {name: getattr(now, name) for name in _THE_HOLDERS if hasattr(now, name)}
    versions = [card.but(**own) for card in (was, listed) if card]
    return versions[0] if all(rewriting(version, now) for version in versions) else now


def after_file(sent: Hero, merged: Hero) -> Hero:
    """The purse follows the lines that the player's ledger lacked."""
    return _with_worth(merged, opening_purse(sent) + _worth(merged.ledger))


def after_post(
    now: Hero, sent: Hero, merged: Hero, stated: frozenset[str], awards: Sequence[Award], on: date
) -> Hero:
    """A post gives each bonus as a total, and the purse with no ledger."""
    if "stats" in stated:
        lacking = {s: bonus(sent, s).total - bonus(merged, s).total for s in STATS if s in stated}
        own = {stat: merged.stats[stat] + more for stat, more in lacking.items()}
        merged = merged.but(stats=merged.stats.but(**own))
    merged = merged.but(purse=now.purse, ledger=now.ledger)
    # A purse that lacks only the latest awards was posted before they were made.
    latest = accumulate(Coins(**award.amounts).value for award in reversed(awards))
    if "purse" not in stated or now.purse.value - sent.purse.value in latest:
        return merged
    return value_or(merged, count_purse(merged, on=on, **sent.purse.amounts()))
