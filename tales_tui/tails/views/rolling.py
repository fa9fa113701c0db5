"""The Play tab's list of rolls: each attack, stat and verb with its chance."""

from functools import partial

from tales_tui.core.cells import Cell, Chance, Hint, muted, strong
from tales_tui.core.dice import percent
from tales_tui.core.offers import Link, Menu, Offer, Offers, refused
from tales_tui.core.text import signed
from tales_tui.core.views import Detail, ListRow, Query, RowList
from tales_tui.tails.cards import STATS
from tales_tui.tails.d20 import EDGES, Edge, Edges, chance
from tales_tui.tails.model import Hero
from tales_tui.tails.narrator import OURS, Narrator
from tales_tui.tails.numbers import overwhelmed
from tales_tui.tails.rolls import EXAMPLE_DC, HOLD_FAST, Check, edges_for, named_checks, with_stat
from tales_tui.tails.verbs import find_checks

_REASONS: dict[str, Edge] = {
    "a friend's help": "advantage",
    "a helpful spell": "advantage",
    "high ground": "advantage",
    "flanking": "advantage",
    "not knowing enough": "disadvantage",
}
"""Those that the core rules give, besides Conditions."""
_NO_MATCH = refused("No verb, stat or weapon has that name. Clear the search to see them all.")
_NO_CHOICE = refused("Select a defensive verb, such as Dodge, to choose its stat.")


class Rolls:
    """What can be rolled, at the DC and with the advantage that the player has set."""

    def __init__(self, hero: Hero, query: Query, narrator: Narrator) -> None:
        self.hero, self.checks = hero, named_checks(hero)
        self.narrator = narrator
        self.dc: int = query.get("dc", self.narrator.usual_dc or EXAMPLE_DC)
        self.edge: Edge = query.get("edge", "normal")
        self.reason: str = query.get("reason", "")
        self._search: str = query.get("search", "")
        sides = {side: True for side in ("advantage", "disadvantage") if side == self.edge}
        self._asked = Edges.asked(**sides, reason=self.reason)
        self._args = {**sides, "reason": self.reason} if self.reason else sides

    def edge_step(self, step: int) -> Link:
        edge = EDGES[(EDGES.index(self.edge) + step) % len(EDGES)]
        return Link("show", {"edge": edge, "reason": ""})

    def dc_step(self, step: int) -> Link:
        return Link("show", {"dc": min(max(self.dc + step, 1), 99)})

    @property
    def dc_name(self) -> str:
        return next((name for name, dc in self.narrator.named().items() if dc == self.dc), "")

    def dcs(self) -> Menu | Link:
        known = self.narrator.named().items()
        links = [Link("show", {"dc": dc}, name, f"DC {dc}") for name, dc in known]
        intro = OURS if self.narrator.is_suggestion else ""
        return Menu("Your narrator's DCs", links, intro) if links else self.dc_step(1)

    def reasons(self) -> Menu:
        links = [
            Link("show", {"edge": edge, "reason": reason}, reason.capitalize(), edge)
            for reason, edge in _REASONS.items()
        ]
        plain = Link("show", {"edge": "normal", "reason": ""}, "Neither", "a normal roll")
        intro = "Your Conditions count by themselves. Type any other reason with your own dice."
        return Menu("Advantage or disadvantage, because of", [*links, plain], intro)

    def hold_fast(self) -> Offer:
        """It can shed a Speck, so no example DC will do."""
        return Offer("roll", {"what": HOLD_FAST, **self._args})

    def shown(self) -> RowList:
        names = {id(check): name for name, check in self.checks.items()}
        found = find_checks([*self.checks.values()], self._search)
        rows = [self._row(names[id(check)], check) for check in found]
        title = f"Roll · DC {self.dc}" + ("" if self.edge == "normal" else f" · {self.edge}")
        return RowList(title, rows, self._detail, self._offers)

    def _edges(self, check: Check) -> Edges:
        return edges_for(self.hero, check, self._asked)

    def _row(self, name: str, check: Check) -> ListRow:
        odds = Chance(chance(check.bonus, self.dc, self._edges(check).edge), 8, "good")
        kind = "defense" if check.kind == "defense" else ""
        cells = (
            strong(check.name) if check.kind == "stat" else check.name,
            muted(check.weapon.damage if check.weapon else kind),
            f"{'attack' if check.weapon else check.stat.title()} {signed(check.bonus)}",
            "" if check.kind == "initiative" else odds,
        )
        return ListRow(name, cells)

    def _detail(self, name: str | None) -> Detail:
        if name is None:
            return Detail()
        check = self.checks[name]
        said = check.weapon.numbers() if check.weapon else f"a d20 + {check.stat.title()}"
        lines: list[Cell] = [f"{self._edges(check).after(said[0].upper() + said[1:])}."]
        if check.kind == "defense":
            lines = [[lines[0], Hint(" Press {stat} to defend with another stat.", "muted")]]
        if check.weapon and check.weapon.notes:
            lines.append(check.weapon.notes)
        return Detail(check.name, lines)

    def _offers(self, name: str | None) -> Offers:
        if name is None:
            return {"choose": _NO_MATCH, "roll": _NO_MATCH, "stat": _NO_MATCH, "line": _NO_MATCH}
        own_dice = Offer("roll", {"what": name, "dc": self.dc, **self._args})
        at_once = own_dice._replace(ready=True)
        if name == HOLD_FAST and overwhelmed(self.hero):
            at_once = self.hold_fast()
        at_once = at_once._replace(then=[Link("list", 1)])
        check = self.checks[name]
        stats = self._stats(check, at_once) if check.kind == "defense" else _NO_CHOICE
        return {
            "choose": at_once,
            "roll": own_dice,
            "stat": stats,
            "line": partial(self._line_menu, own_dice),
        }

    def _line_menu(self, roll: Offer) -> Menu:
        from tales_tui.tails.actions.roll_lines import menu

        return menu(self.hero, roll)

    def _stats(self, check: Check, roll: Offer) -> Menu:
        offers = []
        for stat in sorted(STATS, key=lambda stat: stat != check.stat):
            bonus = with_stat(self.hero, check, stat).bonus
            odds = percent(chance(bonus, self.dc, self._edges(check).edge))
            label, aside = f"{stat.title()} {signed(bonus)}", f"{odds} at DC {self.dc}"
            offers.append(
                roll._replace(args={**roll.args, "using": stat}, label=label, aside=aside)
            )
        intro = "Pick the stat that fits best, of those that your narrator allows for this verb."
        return Menu(f"{check.name} with", offers, intro)
