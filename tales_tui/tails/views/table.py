"""The Play tab's rows and offers, for whoever is selected at the narrator's table."""

from collections.abc import Iterator
from functools import partial

from tales_tui.core.cells import Hint, muted
from tales_tui.core.game_table import Scene
from tales_tui.core.offers import Menu, Offer, Offers, Step, refused
from tales_tui.core.refs import refs
from tales_tui.core.views import Line, ListRow, lines_of
from tales_tui.tails.edits.attacks import Fighter, attacks_of, cannot_fight, defense_words, dodge_of
from tales_tui.tails.initiative import fighters
from tales_tui.tails.numbers import hp
from tales_tui.tails.opponents import Opponent
from tales_tui.tails.views import play

_METER = 4
_HP = Hint("{less} takes 1 HP past Mettle. {damage} marks a hit, and {heal} heals.", "muted")
_SPECKS = muted("At three Shadow Specks a hero is Overwhelmed.")


def lines(fighter: Fighter) -> Iterator[Line]:
    if isinstance(fighter, Opponent):
        yield Line(play.hp_row(fighter.left, fighter.hp, _METER), _HP, play.HP_OFFERS)
    else:
        health, specks = play.health_lines(fighter, _METER)
        yield from (health._replace(about=_HP), specks._replace(about=_SPECKS))
    yield Line(ListRow(None, [defense_words(fighter)]), "", {})
    yield from play.condition_lines(fighter.play.conditions)
    if attacks := attacks_of(fighter):
        yield Line(ListRow(None, ["Attacks"], "muted"), "", {})
    for number, attack in enumerate(attacks):
        told = f"{attack.bonus:+d} to hit, damage {attack.damage}"
        row = ListRow(("attack", number), [[attack.name, "  ", muted(told)]])
        yield Line(row, f"{attack.name}: {told}.", {})
    if not isinstance(fighter, Opponent):
        yield from lines_of(play.abilities(fighter))


def offers(fighter: Fighter) -> Offers:
    found: dict[str, Step] = {
        "damage": Offer("damage"),
        "heal": Offer("heal"),
        "condition": play.condition_menu(fighter.play.conditions),
        "roll": Offer("roll"),
    }
    if isinstance(fighter, Opponent):
        found["roll"] = refused("An opponent rolls only its attacks and its initiative.")
    elif not hp(fighter):
        found |= dict.fromkeys(("damage", "heal"), Offer("bounce-back"))
    return found


def table_offers(scene: Scene, key: str) -> Offers:
    everyone = fighters(scene)
    if key not in everyone:
        return {"initiative": Offer("roll-initiative")}
    named = dict(zip(everyone, refs(each.name for each in everyone.values()), strict=True))
    one = Offer("set-initiative", {"fighter": named[key]}, f"{named[key]} alone…", "type it in")
    rolled = {score.who for score in scene.table.initiative} >= everyone.keys()
    label = "Roll again for everyone" if rolled else "Roll for all who have none"
    found = {"initiative": Menu("Initiative", [Offer("roll-initiative", label=label), one])}
    edit = Offer("change-opponent", {"opponent": named[key].name})
    attack = partial(_targets, scene, key)
    return {**found, "attack": attack, **({"edit": edit} if key not in scene.heroes else {})}


def _targets(scene: Scene, key: str) -> Step:
    everyone = fighters(scene)
    named = dict(zip(everyone, refs(each.name for each in everyone.values()), strict=True))
    steps = [
        Offer(
            "attack", {"attacker": named[key], "target": named[other]}, str(named[other])
        )._replace(aside=f"Dodge {dodge_of(target)}")
        for other, target in everyone.items()
        if type(target) is not type(everyone[key]) and not cannot_fight(target)
    ]
    if not steps:
        return refused("Nobody on the other side is standing.")
    return Menu(f"{named[key]} attacks", steps) if steps[1:] else steps[0]
