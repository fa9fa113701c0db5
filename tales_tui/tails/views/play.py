"""The Play tab: how the hero is doing, and what can be rolled."""

from tales_tui.core.actions import Context
from tales_tui.core.cells import Button, Chance, Hint, Marked, Meter, highlighted, muted, strong
from tales_tui.core.offers import Link, Offer, Offers, Step, refused
from tales_tui.core.text import signed
from tales_tui.core.views import Detail, ListRow, Query, RowList, View
from tales_tui.tails.d20 import EDGES, Edge, chance
from tales_tui.tails.model import MOST_SPECKS, Hero
from tales_tui.tails.numbers import hp, max_hp, overwhelmed
from tales_tui.tails.rolls import EXAMPLE_DC, HOLD_FAST, Check, named_checks
from tales_tui.tails.verbs import find_checks

_HELP = """
    Press {search} and type a verb, such as "sneak", then {choose} to roll it. A roll is a d20 plus
    the stat, and succeeds if it meets the narrator's DC. With advantage you keep the higher of two
    dice, and with disadvantage the lower. For an attack, set the DC to the target's Dodge. Press
    {roll} to type in dice that you rolled yourself.

    When you are attacked there are two steps. It lands if the attacker's roll meets your Dodge.
    Then you lose the damage less your Mettle, and always at least 1 HP.

    At 0 HP you gain a Shadow Speck and get back up with 1d6 HP. Then you Hold Fast, and a success
    shakes that Speck off. At three Specks you are Overwhelmed: you can move and speak, but take no
    Actions until a friend helps or you succeed at a Hold Fast. A hero never leaves the story.

    This builder does not have the game's table of DCs, so the one it starts on is an example.
"""
_FIRST_STEP = Hint("Pick a verb and press {choose}. If you are attacked, press {hit}.", "muted")


def view(hero: Hero, context: Context, query: Query) -> View:
    turn = _Turn(hero, query)
    detail = Detail("Dice", [_FIRST_STEP])
    if last := query.get("last"):
        detail = Detail("What happened", [highlighted(last, {r"[A-Z][\w ]+!": "strong"})])
    title = f"Roll · DC {turn.dc}" + ("" if turn.edge == "normal" else f" · {turn.edge}")
    lists = [
        RowList("You", turn.state_rows(), lambda key: detail, turn.state_offers),
        RowList(title, turn.check_rows(query.get("search", "")), lambda key: detail, turn.rolls),
    ]
    return View(_HELP, lists, {**turn.things, "edge": turn.edge_step(1), **turn.dc_steps()})


class _Turn:
    def __init__(self, hero: Hero, query: Query) -> None:
        self.hero, self.checks = hero, named_checks(hero)
        self.dc: int = query.get("dc", EXAMPLE_DC)
        self.edge: Edge = query.get("edge", "normal")
        self.edge_args = {} if self.edge == "normal" else {str(self.edge): True}
        self.things = {
            "hit": Offer("attacked" if hp(hero) else "bounce-back"),
            "damage": Offer("damage"),
            "heal": Offer("heal" if hp(hero) else "bounce-back"),
            "friend": Offer("friend-helps"),
            # It can shed a Speck, so no example DC will do.
            "hold": Offer("roll", {"what": HOLD_FAST, **self.edge_args}),
        }

    def edge_step(self, step: int) -> Link:
        return Link("show", {"edge": EDGES[(EDGES.index(self.edge) + step) % len(EDGES)]})

    def dc_steps(self) -> dict[str, Step]:
        higher, lower = min(self.dc + 1, 99), max(self.dc - 1, 1)
        return {"more": Link("show", {"dc": higher}), "less": Link("show", {"dc": lower})}

    def state_rows(self) -> list[ListRow]:
        hero = self.hero
        now, most = hp(hero), max_hp(hero).total
        rows = [
            ListRow("hp", ("HP", [Meter(now, most, 8, "good"), f" {now} left"])),
            ListRow(
                "specks",
                (
                    "Specks",
                    [Marked(hero.play.specks, MOST_SPECKS, "bad"), f" {hero.play.specks} held"],
                ),
            ),
            ListRow("dc", ("DC", strong(str(self.dc)))),
            ListRow("edge", ("Roll", strong(self.edge))),
            ListRow(None, ["Overwhelmed!" if overwhelmed(hero) else ""], "alarm"),
        ]
        labels = {"hit": "I'm attacked", "damage": "Take damage", "heal": "Heal"}
        if not now:
            labels = {"hit": "Bounce back"}
        elif overwhelmed(hero):
            labels = {"friend": "A friend helps", "hold": HOLD_FAST, **labels}
        buttons = (Button(label, role, adds=False) for role, label in labels.items())
        return rows + [ListRow(button.role, [button], "accent") for button in buttons]

    def state_offers(self, key: str) -> Offers:
        if key == "hp":
            one = Offer("heal", {"amount": "1"}, ready=True)
            return {"choose": self.things["heal"], "more": one, "less": Offer("lose-hp")}
        if key == "specks":
            more = Offer("add-speck")
            return {"choose": more, "more": more, "less": Offer("shed-speck")}
        if key == "edge":
            return {
                "choose": self.edge_step(1),
                "more": self.edge_step(1),
                "less": self.edge_step(-1),
            }
        return {"choose": self.dc_steps()["more"] if key == "dc" else self.things[key]}

    def check_rows(self, search: str) -> list[ListRow]:
        names = {id(check): name for name, check in self.checks.items()}
        found = find_checks([*self.checks.values()], search)
        return [self._check_row(names[id(check)], check) for check in found]

    def _check_row(self, name: str, check: Check) -> ListRow:
        odds = Chance(chance(check.bonus, self.dc, self.edge), 8, "good")
        cells = (
            strong(check.name) if check.kind == "stat" else check.name,
            muted("defense" if check.kind == "defense" else ""),
            f"{'attack' if check.weapon else check.stat.title()} {signed(check.bonus)}",
            "" if check.kind == "initiative" else odds,
        )
        return ListRow(name, cells)

    def rolls(self, name: str | None) -> Offers:
        if name is None:
            none = refused(
                "No verb, stat or weapon has that name. Clear the search to see them all."
            )
            return {"choose": none, "roll": none}
        own_dice = Offer("roll", {"what": name, "dc": self.dc, **self.edge_args})
        at_once = own_dice._replace(ready=True)
        if name == HOLD_FAST and overwhelmed(self.hero):
            at_once = self.things["hold"]
        return {"choose": at_once._replace(then=[Link("list", 1)]), "roll": own_dice}
