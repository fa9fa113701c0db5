"""What differs between two versions of a Tales & Tails sheet, in the game's words."""

from collections.abc import Iterator

from tales_tui.core.changes import described, pairs, unmatched
from tales_tui.core.text import fold, signed
from tales_tui.tails.cards import CARDS, STATS, Ability, Card, Origin
from tales_tui.tails.model import Entry, Hero
from tales_tui.tails.numbers import bonus, hp, shifts


def changes(old: Hero, new: Hero) -> Iterator[str]:
    yield from described(old, new)
    for stat in STATS:
        was, now = bonus(old, stat), bonus(new, stat)
        if was != now:
            yield f"{stat.title()} {signed(was.total)} to {signed(now.total)} ({now})"
    for kind in CARDS:
        for before, after in pairs(old.cards(kind), new.cards(kind), lambda card: fold(card.name)):
            yield from _card(before, after)
    yield from shifts(old, new)
    yield from (f"Struck out {_entry(entry)}" for entry in unmatched(old.ledger, new.ledger))
    yield from map(_entry, unmatched(new.ledger, old.ledger))
    if old.purse != new.purse:
        yield f"Purse: from {old.purse.in_words()} to {new.purse.in_words()}"
    if old.play.hp != new.play.hp:
        yield f"HP {hp(old)} to {hp(new)}"
    if old.play.specks != new.play.specks:
        yield f"Shadow Specks {old.play.specks} to {new.play.specks}"


def _entry(entry: Entry) -> str:
    line = f"{entry.in_words(sign=True)}: {entry.reason}"
    return f"{line} ({entry.date})" if entry.date else line


def _named(card: Card) -> str:
    line = f"{card.NOUN}: {card.name}"
    return f"{line} ({card.numbers()})" if card.numbers() else line


def _card(old: Card | None, new: Card | None) -> Iterator[str]:
    if old and new and old != new:
        said = []
        if old.numbers() != new.numbers():
            said.append(f"Changed {_named(new)}, which was {old.numbers() or 'plain'}")
        if isinstance(old, Origin) and isinstance(new, Origin):
            said += _abilities(old.abilities, new.abilities, new.ABILITY)
        yield from said or [f"Reworded {_named(new)}"]
    elif new and not old:
        yield f"New {_named(new)}"
    elif old and not new:
        yield f"Gave up {_named(old)}"


def _abilities(old: tuple[Ability, ...], new: tuple[Ability, ...], noun: str) -> Iterator[str]:
    for was, now in pairs(old, new, lambda ability: fold(ability.name)):
        if now and was != now:
            yield f"{'Reworded' if was else 'New'} {noun}: {now.name}"
        elif was and not now:
            yield f"Gave up {noun}: {was.name}"
