"""What differs between two versions of a Tales & Tails sheet, in the game's words."""

from collections.abc import Iterator

from tales_tui.core.changes import described, sentences
from tales_tui.core.comparing import by_name, differences, itself, pairs, shown, unmatched
from tales_tui.core.text import signed
from tales_tui.tails.cards import CARDS, STATS, Ability, Card, Origin
from tales_tui.tails.levels import Gain
from tales_tui.tails.model import Entry, Hero
from tales_tui.tails.narrator import budget_in_words
from tales_tui.tails.numbers import bonus, hp, shifts

_NUMBERS = (
    "bonuses",
    "natural_mettle",
    "dodge",
    "mettle",
    "stat",
    "attack_bonus",
    "damage",
    "count",
)
"""The fields that a card's `numbers` spell out."""


def changes(old: Hero, new: Hero) -> Iterator[str]:
    yield from described(old, new, ("stats", "budget", *CARDS, "gains", "ledger", "purse", "play"))
    if old.budget != new.budget:
        was_allowed, allowed = budget_in_words(old.budget), budget_in_words(new.budget)
        yield f"Budget for own bonuses: {allowed} (it was {was_allowed})"
    for stat in STATS:
        was, now = bonus(old, stat), bonus(new, stat)
        if was != now:
            yield f"{stat.title()} {signed(was.total)} to {signed(now.total)} ({now})"
    yield from sentences(differences(old.stats, new.stats, STATS))
    for kind in CARDS:
        for before, after in pairs(old.cards(kind), new.cards(kind), itself, by_name):
            yield from _card(before, after)
    yield from _gains(old.gains, new.gains)
    yield from shifts(old, new)
    yield from (f"Struck out {_entry(entry)}" for entry in unmatched(old.ledger, new.ledger))
    yield from map(_entry, unmatched(new.ledger, old.ledger))
    if old.purse != new.purse:
        yield f"Purse: from {old.purse.in_words()} to {new.purse.in_words()}"
    if old.play.hp != new.play.hp:
        yield f"HP {hp(old)} to {hp(new)}"
    if old.play.specks != new.play.specks:
        yield f"Shadow Specks {old.play.specks} to {new.play.specks}"
    for had, has in pairs(old.play.conditions, new.play.conditions, itself, by_name):
        if had and has:
            yield from (f"{has.name}: {said}" for said in differences(had, has))
        elif condition := has or had:
            yield f"{'Took' if has else 'Shed'} the Condition {condition.name}"
    worded = ("hp", "specks", "conditions")
    yield from sentences(differences(old.play, new.play, worded, marks=True))


def _gains(old: tuple[Gain, ...], new: tuple[Gain, ...]) -> Iterator[str]:
    for was, now in pairs(old, new, itself, lambda gain: gain.title):
        if was and now:
            yield from (f"{now.title}: {said}" for said in differences(was, now))
        elif now:
            numbers = f" ({now.numbers()})" if now.numbers() else ""
            yield f"Gained at {now.title}{numbers}" + (f", {shown(now.text)}" if now.text else "")
        elif was:
            yield f"Gave up the gain of {was.title}"


def _entry(entry: Entry) -> str:
    line = f"{entry.in_words(sign=True)}: {entry.reason}"
    return f"{line} ({entry.date})" if entry.date else line


def _named(card: Card) -> str:
    line = f"{card.NOUN}: {card.name}"
    return f"{line} ({card.numbers()})" if card.numbers() else line


def rewriting(old: Card, new: Card) -> list[str]:
    """How one version of a card differs from another."""
    said = []
    if old.numbers() != new.numbers():
        said.append(f"Changed {_named(new)}, which was {old.numbers() or 'plain'}")
    worded = [*_NUMBERS] if said else []
    if isinstance(old, Origin) and isinstance(new, Origin):
        said += _abilities(old.abilities, new.abilities, new.ABILITY)
        worded.append(f"{new.ABILITY.lower()}s")
    if rest := ", ".join(differences(old, new, worded)):
        said.append(f"Reworded {new.NOUN} {new.name}: {rest}")
    return said


def _card(old: Card | None, new: Card | None) -> Iterator[str]:
    if old and new:
        yield from rewriting(old, new)
    elif new:
        yield f"New {_named(new)}"
        if isinstance(new, Origin):
            yield from _abilities((), new.abilities, new.ABILITY)
    elif old:
        yield f"Gave up {_named(old)}"


def _abilities(old: tuple[Ability, ...], new: tuple[Ability, ...], noun: str) -> Iterator[str]:
    for was, now in pairs(old, new, itself, by_name):
        if was and now:
            if said := ", ".join(differences(was, now)):
                yield f"Reworded {noun} {now.name}: {said}"
        elif now:
            yield f"New {noun}: {now.name}" + (f", {shown(now.text)}" if now.text else "")
        elif was:
            yield f"Gave up {noun}: {was.name}"
