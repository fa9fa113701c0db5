"""The Plans tab: each plan's steps and prices, and the hero as they would be."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tales_tui.core.actions import Context
from tales_tui.core.cells import Button, Cell, Hint, Span, muted
from tales_tui.core.edits import Done
from tales_tui.core.offers import Link, Menu, Offer, Offers, Step, refused
from tales_tui.core.refs import Ref, refs
from tales_tui.core.side_by_side import Facts, Pair, facts, pair_rows, side_by_side
from tales_tui.core.text import shortened
from tales_tui.core.views import Detail, ListRow, Query, RowList, View
from tales_tui.tavern import plans
from tales_tui.tavern.model import Hero
from tales_tui.tavern.plans import Foreseen
from tales_tui.tavern.prices import Price, tally
from tales_tui.tavern.rolls import odds
from tales_tui.tavern.sheet import build_sheet

_HELP = """
    A plan is a list of what you mean to buy, whether or not you can afford it yet. Press {plan} on
    a stat, a trait or an item trait to put it on your first plan.

    Each step shows its price in that order, and the XP that you must have earned in all to get that
    far. Select a step to see what your hero and the odds would be by then. After an award, the
    builder offers the steps of the first plan that are within reach.

    A step that no longer applies says why, and is passed over. One that you buy some other way
    leaves the plan. A plan never changes a balance, a verdict or a printed sheet.

    Keep several plans, and press {versus} to set one against another.
"""
_HOW = Hint(
    "Press {plan} on a stat, a trait or an item trait to plan it, even if you can't afford it."
)
NEW = "new"
Key = tuple[Ref, Ref | None] | str
"""A plan, and perhaps one of its steps; or NEW."""


def view(hero: Hero, context: Context, query: Query) -> View:
    shown = _Plans(hero, context)
    steps = RowList("Plans", shown.rows(), shown.detail, shown.offers, ("", "price", "at XP"))
    no_step = refused("Select a step first.")
    offers: Offers = {
        "add": Offer("new-plan", then=[Link("newest")]),
        "plan": Offer("plan"),
        "versus": partial(shown.versus, query.get("at", NEW))
        if hero.plans
        else refused("Start a plan first."),
        **dict.fromkeys(("earlier", "later"), no_step),
        **dict.fromkeys(("edit", "remove"), refused("Select a plan first.")),
    }
    return View(_HELP, [steps, shown.comparison(query.get("at", NEW), query.get("versus"))], offers)


class _Plans:
    def __init__(self, hero: Hero, context: Context) -> None:
        self.hero, self.context = hero, context
        self.steps = {
            ref: dict(zip(refs(plan.steps), plans.foresee(hero, plan, context), strict=True))
            for ref, plan in zip(refs(plan.name for plan in hero.plans), hero.plans, strict=True)
        }

    def _step(self, key: Key) -> Foreseen | None:
        """For a plan, its last step."""
        if isinstance(key, str):
            return None
        steps = self.steps.get(key[0], {})
        return steps.get(key[1]) if key[1] else next(reversed(steps.values()), None)

    def rows(self) -> list[ListRow]:
        rows, earned = [], tally(self.hero).xp_earned
        for plan, steps in self.steps.items():
            last = self._step((plan, None))
            short = (
                f" · {last.short} to earn".replace("Treasure", "Tr") if last and last.short else ""
            )
            rows.append(ListRow((plan, None), [[Span(plan.name, "bold"), muted(short)]]))
            for ref, step in steps.items():
                price = str(step.price).replace("Treasure", "Tr")
                at: Cell = (
                    str(earned + step.short.xp) if step.short.xp else "-" if step.short else "now"
                )
                cells: tuple[Cell, ...] = (step.text, price, at)
                if step.problem:
                    cells = (Span(step.text, "bad", "no"), "", "")
                rows.append(ListRow((plan, ref), cells, indent=1))
        new = Button("Start another plan" if rows else "Start a plan", "add")
        return [*rows, ListRow(NEW, [new], "accent")]

    def detail(self, key: Key) -> Detail:
        step, query = self._step(key), {"at": key}
        if isinstance(key, str) or step is None:
            return Detail("Plans" if isinstance(key, str) else key[0].name, [_HOW], query)
        if key[1] and step.problem:
            return Detail(
                step.text, [Span(f"It does not apply now. {step.problem}", "bad", "no")], query
            )
        lines: list[Cell] = [
            f"To get this far, earn {step.short} more."
            if step.short
            else "It is all within reach now."
        ]
        if key[1]:
            lines.insert(
                0, f"It costs {step.price if step.price else 'nothing'} at this point of the plan."
            )
        elif stuck := sum(bool(each.problem) for each in self.steps[key[0]].values()):
            lines.append(
                Span(f"Steps that do not apply now, and are passed over: {stuck}.", "bad", "no")
            )
        return Detail(step.text if key[1] else key[0].name, lines, query)

    def offers(self, key: Key) -> Offers:
        if isinstance(key, str):
            return {"choose": Offer("new-plan", then=[Link("newest")])}
        plan, step = key
        which = {"which": plan}
        rename, drop = (
            Offer("rename-plan", which, "Rename it"),
            Offer("drop-plan", which, "Throw it away"),
        )
        if step is None:
            first = Offer("follow-plan", which, "Make it the first plan", "new steps go to it")
            return {
                "choose": Menu(plan.name, [first, rename, drop]),
                "edit": rename,
                "remove": drop,
            }
        number = [*self.steps[plan]].index(step) + 1
        args = {"plan_name": plan, "step": number}
        offers: dict[str, Step] = {"edit": rename, "remove": Offer("drop-step", args)}
        for role, to in (("earlier", number - 1), ("later", number + 1)):
            if 0 < to <= len(self.steps[plan]):
                offers[role] = Offer("move-step", {**args, "to": to})
            else:
                offers[role] = refused(f"That step can go no {role}.")
        return {**offers, "choose": partial(self._menu, self.steps[plan][step], args)}

    def _menu(self, step: Foreseen, args: dict[str, object]) -> Menu:
        now = plans.carry_out(self.hero, step.command, self.context)
        take = Offer(
            "take-step", args, "Take this step now", "not yet", refusal=getattr(now, "reason", "")
        )
        if isinstance(now, Done):
            take = take._replace(aside=str(Price.between(self.hero, now.value) or ""))
        return Menu(
            step.text, [take, Offer("drop-step", args, "Take it off the plan")], take.refusal
        )

    def versus(self, at: Key) -> Menu:
        links = [Link("show", {"versus": plan}, plan.name) for plan in self.steps if plan != at[0]]
        return Menu(
            "Set the selected plan against",
            [Link("show", {"versus": None}, "The hero now"), *links],
        )

    def comparison(self, at: Key, versus: Ref | None) -> RowList:
        other = self._step((versus, None)) if versus else None
        first, second = (plans.as_planned(self.hero, step) for step in (other, self._step(at)))
        pairs = side_by_side(_facts(first), _facts(second))
        rows = pair_rows(pairs, only_changes=True)
        left = shortened(versus.name, 12) if versus in self.steps and versus else "Now"
        right = "As planned" if isinstance(at, str) else shortened(at[0].name, 12)
        same = ListRow(None, ["Nothing differs."], "muted")
        return RowList(f"{left} → {right}", rows or [same], _pair_detail(pairs, left, right))


def _facts(hero: Hero) -> Facts:
    return facts(build_sheet(hero, brief=True), odds(hero))


def _pair_detail(pairs: dict[str, list[Pair]], left: str, right: str) -> Callable[[Any], Detail]:
    known = {(title, pair.label): pair for title, found in pairs.items() for pair in found}

    def detail(key: Any) -> Detail:
        if key not in known:
            return Detail()
        label, first, second = known[key]
        return Detail(label, [f"{left}: {first}", f"{right}: {second}"])

    return detail
