"""The Traits tab."""

from functools import partial

from textual.binding import Binding
from textual.widget import Widget

from tales_tui.tavern.edits.minions import unclaimed
from tales_tui.tavern.edits.traits import reword_upgrade
from tales_tui.tavern.model import Holder
from tales_tui.tavern.prices import ladder, rungs
from tales_tui.tavern.traits import CATEGORIES
from tales_tui.tui.dialogs.fields import Text
from tales_tui.tui.dialogs.menu import Option
from tales_tui.tui.styles import ACCENT, CAUTION, MUTED, styled
from tales_tui.tui.tavern.minion_forms import ask_for_minion
from tales_tui.tui.tavern.shop import ShopPane
from tales_tui.tui.widgets.rows import Column, ListRow


class TraitsPane(ShopPane):
    HELP = """
        Traits are what make your hero special. Most heroes start with at least two.

        Combat, Exploration, Interaction and General traits each climb their own ladder: the first
        in a category costs 1 XP, the second 2, and so on. A theme only groups traits, and never
        changes a price. ✗ marks what you can't afford yet.

        A trait is owned once, unless it takes a subject. An upgrade, agreed with your GM, is
        priced as one more trait of its category. A free trait, granted or temporary, costs nothing
        and raises no later price.

        While you build, removing a trait returns the top rung of its ladder. In play it returns
        what your GM allows.

        Your sheet keeps its own copy of each trait. ≠ marks one that differs from the catalogue's,
        and it changes only if you ask. The summaries are paraphrases: the rulebook decides.
    """
    BINDINGS = [
        Binding("enter", "choose", "choose"),
        Binding("slash,a", "search", "search", key_display="/"),
        Binding("d", "remove", "remove"),
        Binding("t", "theme", "theme", tooltip="Show one theme"),
        Binding("plus", "upgrade", show=False, tooltip="Upgrade a trait"),
    ]
    owned_columns = (Column(), Column(width=6, right=True))
    listed_columns = (
        Column(),
        Column(width=10, needs=46, grows=4),
        Column(width=11),
        Column(width=7, right=True),
    )

    @property
    def holder(self) -> Holder:
        return "self"

    def first_focus(self) -> Widget:
        return self.yours if self.character.traits else self.finder.rows

    def owned_lines(self) -> list[ListRow]:
        hero, lines = self.character, []
        climbed = rungs(hero.traits)
        for category in CATEGORIES:
            held = [(n, trait) for n, trait in enumerate(hero.traits) if trait.category == category]
            if held:
                paid = "" if hero.kind == "monster" else f"{ladder(climbed[category])} XP"
                lines.append(ListRow(None, (category.title(), paid), ACCENT))
            for index, trait in held:
                drift = ("≠ " if self.listing.newer(trait) else "", CAUTION)
                name = styled(drift, trait.title, (" free" * trait.free, MUTED))
                lines.append(ListRow((index, None), (name,)))
                lines += [
                    ListRow((index, n), (f" + {effect or 'upgrade'}",), MUTED)
                    for n, effect in enumerate(trait.upgrades)
                ]
        return lines or [
            ListRow(None, (text,), MUTED) for text in ("None yet.", "Press / to search.")
        ]

    def describe_owned(self) -> None:
        if self.yours.selected is None:
            self.detail.show("Press / to search, or → to browse, then enter to buy.", "No traits")
            return
        index, upgrade = self.yours.selected
        trait = self.character.traits[index]
        if upgrade is None:
            self.describe_trait(trait)
        else:
            self.detail.show(trait.upgrades[upgrade], f"An upgrade of {trait.title}")

    def choose_owned(self) -> None:
        if self.yours.selected is None:
            self.action_search()
            return
        index, upgrade = self.yours.selected
        if upgrade is None:
            self.forms.offer("self", index, CATEGORIES)
        else:
            field = Text("effect", "What it adds", self.character.traits[index].upgrades[upgrade])
            self.ask("Upgrade", [field], partial(reword_upgrade, self.character, index, upgrade))

    def taken(self) -> None:
        super().taken()
        hero = self.character
        self.yours.select((len(hero.traits) - 1, None))
        if hero.kind == "hero" and hero.traits[-1] in unclaimed(hero):
            options = [
                Option("Build it now", partial(ask_for_minion, self, hero.traits[-1])),
                Option("Later", lambda: None, "on the Minions tab"),
            ]
            self.menu(f"{hero.traits[-1].name} comes with a minion", options)

    def _owned_selection(self) -> tuple[int, int | None] | None:
        """The trait under the cursor, in either list, if the hero has it."""
        found: tuple[int, int | None] | None = self.yours.selected
        if self.finder.active:
            name = getattr(self.finder.rows.selected, "name", None)
            held = [n for n, trait in enumerate(self.character.traits) if trait.name == name]
            found = (held[-1], None) if held else None
        if found is None:
            self.refuse("Select a trait that you own first.")
        return found

    def action_remove(self) -> None:
        if selection := self._owned_selection():
            self.forms.drop("self", *selection)

    def action_upgrade(self) -> None:
        if selection := self._owned_selection():
            self.forms.upgrade(selection[0])
