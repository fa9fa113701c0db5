"""What the GM does at the table of any game: turns, seats, foes and the end of a challenge."""

from tales_tui.app.table.figures import game_of_foe, leader, rules_of, turns_to_come, whose
from tales_tui.core import foes, turns
from tales_tui.core.actions import Action, Context, Form, action
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.game_table import Move, Scene
from tales_tui.core.model import MAX_LINE
from tales_tui.core.params import flag, ref, text
from tales_tui.core.table import Foe, Hidden, Table
from tales_tui.core.text import listed, one_line
from tales_tui.games import game_of

_HERO = ref("hero", "Hero", lambda at, *_: [h.name for h in at.heroes.values()], "A hero's name.")
_FOE = ref("foe", "Foe", lambda at, *_: [foe.name for foe in at.table.foes], "Its name.")
_LINE = text("text", "Line", "What happened.", hint="Such as: The bridge gives way").main()


def _no_foes(scene: Scene) -> str:
    return "" if scene.table.foes else "No foe is in play."


def _unposted(table: Table, label: str, *about: Foe) -> Done[Move]:
    return Done(Move(table, about=about, public=""), label)


@action("next-turn", "Pass the turn on", "After the last, the next round begins.", gm=True)
def next_turn(scene: Scene, context: Context) -> Outcome[Move]:
    if not turns_to_come(scene):
        return Refusal("Nobody is at the table. Make a hero, or bring one back.")
    table = turns.passed_on(scene.table, leader(scene).turns(scene))
    after = scene._replace(table=table.but(order=table.seats(scene.heroes)))
    name = whose(after, next(iter(turns_to_come(after)), turns_to_come(scene)[0]))
    if table.round == scene.table.round:
        return _unposted(after.table, f"Gave the turn to {name}")
    label = f"Began round {table.round}, with {name}"
    return Done(Move(after.table, public="", opens=True), label)


def _moving(id: str, step: int) -> Action:
    def run(scene: Scene, context: Context, hero: int) -> Outcome[Move]:
        seat, order = [*scene.heroes][hero], scene.table.seats(scene.heroes)
        if leader(scene).leads(scene.table):
            return Refusal("Initiative decides the order. Change a hero's initiative instead.")
        if not 0 <= (here := order.index(seat)) + step < len(order):
            return Refusal(f"That hero already goes {'first' if step < 0 else 'last'}.")
        order.insert(here + step, order.pop(here))
        return _unposted(scene.table.but(order=order), "Changed the turn order")

    return Action(f"move-{id}", f"Move a hero {id}", "In the turn order.", run, [_HERO], gm=True)


MOVING = [_moving("earlier", -1), _moving("later", 1)]


@action(
    "sit-out", "Sit a hero out, or bring one back", "They take no turns or awards.", _HERO, gm=True
)
def sit_out(scene: Scene, context: Context, hero: int) -> Outcome[Move]:
    (seat, character), table = [*scene.heroes.items()][hero], scene.table
    if seat in table.away:
        away = [other for other in table.away if other != seat]
        return _unposted(table.but(away=away), f"{character.name} is back at the table")
    label = f"{character.name} sits out turns and awards"
    return _unposted(table.but(away=(*table.away, seat)), label)


@action(
    "copy-foe",
    "Bring in another like a foe",
    "It comes unhurt, with the next number.",
    *(_FOE, foes.COUNT),
    unless=_no_foes,
    gm=True,
)
def copy_foe(scene: Scene, context: Context, foe: int, count: int) -> Outcome[Move]:
    pattern = scene.table.foes[foe]
    return foes.brought(scene.table, rules_of(game_of_foe(pattern)).fresh(pattern), count)


@action(
    "hide-foe",
    "Hide a foe or its numbers, or show it",
    "The round's post leaves out what is hidden, and the log's lines that would tell it.",
    *(_FOE, foes.HIDING.but(positional=True, default="all")),
    unless=_no_foes,
    gm=True,
)
def hide_foe(scene: Scene, context: Context, foe: int, hide: Hidden) -> Outcome[Move]:
    old = scene.table.foes[foe]
    label = {
        "nothing": f"Showed {old.name} to the players",
        "numbers": f"Hid the numbers of {old.name}",
        "all": f"Hid {old.name} from the players",
    }[hide]
    if old.hidden == hide:
        return Refusal(f"{old.name} is {'shown' if hide == 'nothing' else 'hidden so'} already.")
    new = old.but(hidden=hide)
    public = f"{old.name} appears" if old.hidden == "all" else ""
    move = Move(scene.table.with_foe(old, new), about=[new], public=public, veiled=public)
    return Done(move, label)


@action(
    "remove-foe",
    "Take a foe off the table",
    "A monster's own sheet stays.",
    _FOE,
    unless=_no_foes,
    gm=True,
)
def remove_foe(scene: Scene, context: Context, foe: int) -> Outcome[Move]:
    table, gone = scene.table, scene.table.foes[foe]
    if any(turn.key == gone.key for turn in turns_to_come(scene)[:1]):
        table = turns.passed_on(table, leader(scene).turns(scene))
    table = table.with_foes([other for other in table.foes if other is not gone])
    table = table.but(initiative=[score for score in table.initiative if score.who != gone.key])
    label = f"Took {gone.name} off the table"
    return Done(
        Move(table, about=[gone], veiled=label, opens=table.round != scene.table.round), label
    )


@action(
    "note",
    "Write a line in the log",
    "Such as what happened in the story, or a roll of any other kind.",
    _LINE,
    form=lambda scene, context: Form("Write in the log", [_LINE], "It goes in the round's post."),
    gm=True,
)
def note(scene: Scene, context: Context, text: str) -> Outcome[Move]:
    if not 0 < len(line := one_line(text)) <= MAX_LINE:
        return Refusal(f"Write a line of up to {MAX_LINE} characters.", mistyped=True)
    return Done(Move(scene.table), line, preview="Will add it to the log")


def _after_the_end(foe: Foe, keep: bool) -> Foe | None:
    rules = rules_of(game_of_foe(foe))
    subject = rules.subject(foe)
    if rules.state(subject).left and (keep or foe.hidden == "all"):
        return rules.with_subject(foe, rules.rested(subject))
    return None


@action(
    "end-challenge",
    "End the challenge for everyone at the table",
    "Heroes recover as their game says, foes leave unless hidden, and the rounds start again.",
    flag("keep", "Keep foes", "Only the defeated leave."),
    form=lambda *_, **__: Form("End the challenge"),
    gm=True,
)
def end_challenge(scene: Scene, context: Context, keep: bool = False) -> Outcome[Move]:
    heroes = {seat: scene.heroes[seat] for seat in scene.present}
    rested = {seat: rules_of(game_of(hero)).rested(hero) for seat, hero in heroes.items()}
    rested = {seat: hero for seat, hero in rested.items() if hero != heroes[seat]}
    fates = [(foe, _after_the_end(foe, keep)) for foe in scene.table.foes]
    table = scene.table.with_foes([after for _, after in fates if after])
    table = table.but(round=1, gm_turn=True, player="", initiative=())
    if table == scene.table and not rested:
        return Refusal("There is no challenge to end: nobody is hurt, and no foe is in play.")
    left = [foe for foe, after in fates if after is None]
    who = f" for {listed(hero.name for hero in rested.values())}" if rested else ""
    label, preview = f"Ended the challenge{who}", f"Will end the challenge{who}"
    if left:
        names = listed(foe.name for foe in left) if len(left) < 4 else f"{len(left)} foes"
        label += f", and took {names} off the table"
        preview += f", and take {names} off the table"
    move = Move(table, rested, public="The challenge is over", opens=True)
    return Done(move, label, preview=preview)
