"""The Play tab's boxes and traits, for whoever is selected at the GM's table."""

from collections.abc import Iterator

from tales_tui.core.offers import Menu, Offer, Offers, refused
from tales_tui.core.refs import refs
from tales_tui.core.views import Line, lines_of
from tales_tui.tavern.minions import acting, as_heroes, shifted_into
from tales_tui.tavern.model import Hero, OtherShape
from tales_tui.tavern.rolls import NO_ROLLS
from tales_tui.tavern.views import boxes
from tales_tui.tavern.views.play import trait_list


def lines(hero: Hero) -> Iterator[Line]:
    yield from boxes.own_lines(hero)
    shifted = shifted_into(hero)
    if shifted is not None and isinstance(form := as_heroes(hero)[shifted], OtherShape):
        yield from boxes.minion_lines(refs(m.name for m in hero.minions)[shifted], form, True)
    yield from lines_of(trait_list(acting(hero), None))


def offers(hero: Hero) -> Offers:
    take = Offer("add-condition", label="Take a Condition…")
    shed = [
        Offer("remove-condition", {"condition": ref}, f"Shed {ref}")
        for ref in refs(hero.play.conditions)
    ]
    return {
        "damage": Offer("damage"),
        "heal": Offer("heal"),
        "condition": Menu("Conditions", [take, *shed]) if shed else take,
        "roll": refused(NO_ROLLS) if hero.kind == "monster" else Offer("roll", {"stat": "brawn"}),
    }
