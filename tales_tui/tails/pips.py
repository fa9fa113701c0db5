"""HP, Shadow Specks and coins as things to colour in, and what ticking those does to the sheet."""

from collections.abc import Iterator

from tales_tui.core.edits import Done, Outcome, Refusal, edit
from tales_tui.core.page import MOST_PIPS, Line, Pips, Shape
from tales_tui.core.text import counted
from tales_tui.tails.coins import COINS
from tales_tui.tails.model import MOST_SPECKS, Hero
from tales_tui.tails.numbers import hp, max_hp, overwhelmed

SHAPES: dict[str, Shape] = {"drops": "drop", "shards": "shard", "gems": "gem"}
_IN_A_ROW = 10


def hearts(hero: Hero) -> Line:
    now, most = hp(hero), max_hp(hero).total
    if most > MOST_PIPS:
        return Line("Now", f"{now} left of {most}", write=True)
    return Line("", pips=(Pips(most, most - now, "heart", "hp"),))


def specks(hero: Hero | None) -> Line:
    held = hero.play.specks if hero else 0
    pips = Pips(max(held, MOST_SPECKS), held, "speck", "specks" if hero else "")
    return Line("Shadow Specks", "Overwhelmed" if hero and overwhelmed(hero) else "", pips=(pips,))


def coins(hero: Hero | None) -> Iterator[Line]:
    for coin, shape in SHAPES.items():
        name, held = f"{COINS[coin]}s", getattr(hero.purse, coin) if hero else 0
        total = _IN_A_ROW if held <= _IN_A_ROW else 2 * _IN_A_ROW
        if 0 <= held <= total:
            yield Line(name, pips=(Pips(total, held, shape, coin if hero else ""),))
        else:
            yield Line(name, str(held), write=True)


@edit
def ticked(hero: Hero, key: str, more: int) -> Outcome[Hero]:
    from tales_tui.tails.edits.purse import record  # printing has no use for it

    if key == "hp":
        most = max_hp(hero).total
        left = hp(hero) - more
        play = hero.play.but(hp=None if left >= most else left)
        return Done(hero.but(play=play), f"HP is now {left} of {most}")
    if key == "specks":
        play = hero.play.but(specks=hero.play.specks + more)
        return Done(hero.but(play=play), f"{counted(play.specks, 'Shadow Speck')} now")
    if key in COINS:
        return record(hero, reason="Marked on the page", on=None, **{key: more})
    return Refusal("The sheet has no such boxes.")
