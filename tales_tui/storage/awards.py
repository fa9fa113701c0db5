"""An award to several sheets: every one is read and checked before any is written."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.model import Character
from tales_tui.core.text import listed
from tales_tui.games import game_of
from tales_tui.storage.document import Document
from tales_tui.storage.together import Change, save_together


@dataclass(frozen=True)
class Award:
    document: Document[Character]
    edit: Done[Character]


def plan_awards(
    documents: Iterable[Document[Character]], amounts: Mapping[str, int], reason: str, on: date
) -> Outcome[list[Award]]:
    """Each sheet takes the amounts that its game knows, and must know at least one."""
    plan = []
    for document in documents:
        character, game = document.value, game_of(document.value)
        its_own = {unit: n for unit, n in amounts.items() if n and unit in game.award_units}
        if not its_own:
            units = listed(game.award_units.values(), "or")
            return Refusal(f"{character.name} plays {game.title}, where an award is {units}.")
        outcome = game.award(character, its_own, reason, on)
        if isinstance(outcome, Refusal):
            return Refusal(f"{character.name}: {outcome.reason}")
        plan.append(Award(document, outcome))
    if not plan:
        return Refusal("There is nobody to award.")
    known = {unit for award in plan for unit in game_of(award.edit.value).award_units}
    if stray := [unit for unit, n in amounts.items() if n and unit not in known]:
        return Refusal(f"None of these sheets' games has {listed(stray, 'or')}. Leave that out.")
    return Done(plan, f"Award to {listed(award.edit.value.name for award in plan)}")


def pay_awards(plan: list[Award], what: str = "the award") -> list[str]:
    return save_together([Change(award.document, award.edit.value) for award in plan], what)
