"""A roll as the line that rolls it on another site."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple, TypeVar

from tales_tui.core.dice import Dice
from tales_tui.core.edits import Done
from tales_tui.core.offers import Link, Offer
from tales_tui.core.params import choice

T = TypeVar("T")
Keep = Literal["all", "lowest", "middle", "highest"]
"""Which dice count. The middle is of three."""


class Site(NamedTuple):
    title: str
    command: str
    lowest: str
    middle: str
    highest: str
    space: str = " "


SITES = {
    "roll20": Site("Roll20", "/r", "{}kl1", "{{{}dl1}}dh1", "{}kh1"),
    "foundry": Site("Foundry", "/r", "{}kl1", "{}dl1dh1", "{}kh1"),
    # Avrae's kh2kl1 is always wrong, and ph1pl1 is wrong when all three dice agree.
    "avrae": Site("Avrae", "!r", "{}kl1", "{}kh2ph1", "{}kh1", space=""),
    "dice-maiden": Site("Dice Maiden", "/roll", "{} kl1", "{} km1", "{} k1"),
}
SITE = choice(
    "site", "Site", {name: site.title for name, site in SITES.items()}, "Where it will be pasted."
).main()
ID, TITLE = "roll-line", "Copy a roll for Roll20, Foundry or a dice bot"
HELP = "It gives the line to paste there. Nothing is rolled, and nothing changes."


class Throw(NamedTuple):
    dice: Dice
    keep: Keep = "all"

    def line(self, name: str) -> str:
        site, bonus = SITES[name], self.dice.bonus
        form = "{}" if self.keep == "all" else getattr(site, self.keep)
        added = site.space.join(("", "-" if bonus < 0 else "+", str(abs(bonus)))) if bonus else ""
        return f"{site.command} {form.format(Dice(self.dice.count, self.dice.sides))}{added}"

    def told(self, character: T, site: str) -> Done[T]:
        """As an action's outcome, which is the line alone."""
        line = self.line(site)
        return Done(character, line, preview=f"Will give {line}", then=Link("copy", line))

    def offers(self, roll: Offer, label: Callable[[str], str] = str) -> Iterator[Offer]:
        """One for each site, of an offer that has the roll's other arguments."""
        for name, site in SITES.items():
            args, line = {**roll.args, "site": name}, self.line(name)
            yield Offer(ID, args, label(site.title), line, ready=True, minion=roll.minion)
