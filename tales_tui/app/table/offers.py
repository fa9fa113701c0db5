"""What can be done at the GM's table, by role: to the table, and to whoever is selected."""

from functools import partial

from tales_tui.app.exporting import Exporter
from tales_tui.app.table.figures import for_figure, in_play, leader, rules_of, turns_to_come
from tales_tui.app.table.session import TableSession
from tales_tui.core.edits import Refusal
from tales_tui.core.offers import Link, Menu, Offer, Offers, Step, cancel, refused
from tales_tui.core.refs import Ref, refs
from tales_tui.core.table import HIDDEN

_HIDING = {
    "nothing": ("Show it all", ""),
    "numbers": ("Hide its numbers", "the post says unhurt, hurt or defeated"),
    "all": ("Hide it", "the post does not mention it"),
}
_NEWEST = [Link("list", 0), Link("newest")]


def for_the_table(session: TableSession) -> Offers:
    scene = session.scene
    found: dict[str, Step] = {
        **dict.fromkeys(("damage", "heal", "condition", "roll"), refused("Select someone first.")),
        **dict.fromkeys(("earlier", "later"), refused("Select a hero first.")),
        "hide": refused("Select a foe, or a line of the log."),
        "remove": refused("Select a hero or a foe first."),
        "award": Offer("award"),
        "review": Link("review"),
        "note": Offer("note"),
    }
    own = [rules_of(game).table_offers(scene, "") for game in in_play(scene)]
    return {
        **found,
        **{role: step for offers in own for role, step in offers.items()},
        "turn": partial(_next_turn, session),
        "add": partial(adding, session),
        "end": partial(_ending, session),
        "post": lambda: Link("export", session.exporter()),
        "export": partial(_export, session),
    }


def selecting(session: TableSession, ahead: int = 0) -> list[Link]:
    """In initiative order, whoever has the turn is selected, since they are the next to act."""
    scene = session.scene
    turns = turns_to_come(scene)[ahead : ahead + 1] if leader(scene).leads(scene.table) else []
    figures = session.everyone.figures.items()
    up = [ref for turn in turns for ref, figure in figures if figure.key == turn.key]
    return [Link("row", ref) for ref in up[:1]]


def _next_turn(session: TableSession) -> Step:
    return Offer("next-turn", then=selecting(session, ahead=1))


def adding(session: TableSession, selected: Ref | None = None) -> Step:
    scene = session.scene
    games = in_play(scene, waiting=True)
    steps = [offer for game in games for offer in rules_of(game).adding(scene)]
    if selected and (foe := session.everyone.figures[selected].foe):
        steps.append(Offer("copy-foe", {"foe": foe.name}, f"Another like {foe.name}", ready=True))
    steps = [offer._replace(then=_NEWEST) for offer in steps]
    return Menu("Bring into play", steps) if steps[1:] else steps[0]


def _export(session: TableSession) -> Step:
    heroes = [session.scene.heroes[seat] for seat in session.scene.present]
    if not heroes:
        return refused("There is nobody at the table to export.")
    return Link("export", Exporter(session.around, heroes, "party"))


def _ending(session: TableSession) -> Step:
    tried = session.preview("end-challenge", {})
    if isinstance(tried, Refusal):
        return refused(tried.reason)
    steps: list[Offer | Link] = [Offer("end-challenge", label="End it")]
    if session.preview("end-challenge", {"keep": True}) != tried:
        keep = Offer("end-challenge", {"keep": True}, "End it, and keep the foes that still stand")
        steps.append(keep._replace(aside="they recover"))
    return Menu("End the challenge?", [*steps, cancel("Not yet")], f"{tried.label}.")


def theirs(session: TableSession, ref: Ref, offers: Offers) -> Offers:
    """A Play tab's offers, for someone at the table. One may be for a minion of theirs."""
    figures = session.everyone.figures
    figure = figures[ref]

    def whose(step: Step) -> Step:
        if not (isinstance(step, Offer) and step.minion):
            found: Step = for_figure(ref, step)
            return found
        minion = figure.minions[refs(m.name for m in figure.minions).index(step.minion)]
        return step._replace(minion=next(r for r, each in figures.items() if each is minion))

    return {role: step if callable(step) else whose(step) for role, step in offers.items()}


def for_figure_at(session: TableSession, ref: Ref) -> Offers:
    scene, figure = session.scene, session.everyone.figures[ref]
    found = {
        **theirs(session, ref, figure.rules.offers(figure.subject)),
        **figure.rules.table_offers(scene, figure.key),
        "add": partial(adding, session, ref),
    }
    if foe := figure.foe:
        ways = [
            Offer("hide-foe", {"foe": foe.name, "hide": level}, *_HIDING[level])
            for level in reversed(HIDDEN)
            if level != foe.hidden
        ]
        found["hide"] = Menu(foe.name, ways[::-1] if foe.hidden != "nothing" else ways)
        found["choose"] = found["edit"]
        if figure.minion is None:
            found["remove"] = Offer("remove-foe", {"foe": foe.name})
        return found
    path = session.seats.audits[figure.key].path
    found |= {"choose": Link("sheet", path), "review": Link("review", path)}
    if figure.minion is None:
        hero = refs(each.name for each in scene.heroes.values())[[*scene.heroes].index(figure.key)]
        ids = {"earlier": "move-earlier", "later": "move-later", "remove": "sit-out"}
        found |= {role: Offer(id, {"hero": hero}) for role, id in ids.items()}
    return found
