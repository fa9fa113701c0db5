"""The Sheet tab, with a Tavern Tales sheet's own house rules."""

from functools import partial
from typing import Any

from textual.binding import Binding

from tales_tui.core.edits import Outcome
from tales_tui.tavern.campaign import house_rules
from tales_tui.tavern.catalogue import catalogue
from tales_tui.tavern.edits.ledger import set_rules
from tales_tui.tavern.model import Hero
from tales_tui.tui.dialogs.fields import Number
from tales_tui.tui.dialogs.menu import Option
from tales_tui.tui.sheet_pane import SheetPane
from tales_tui.tui.tavern.rule_fields import rule_fields, rules_from


class HeroSheetPane(SheetPane[Hero]):
    HELP = f"""{SheetPane.HELP}
        The sheet carries its own house rules, copied from the campaign when it was made. They
        change only when you change them, and any that differ from the standard are printed.
    """
    BINDINGS = [
        Binding("enter,e", "describe", "edit name and notes", key_display="enter"),
        Binding("h", "rules", "house rules", tooltip="Edit this sheet's house rules"),
    ]

    def action_rules(self) -> None:
        hero, campaign = self.character, house_rules(self.library)
        if hero.kind == "monster":
            self.ask(
                "Challenge Number",
                [Number("challenge_number", "Challenge Number", hero.rules.challenge_number)],
                lambda **rule: set_rules(hero, hero.rules.but(**rule)),
            )
        elif self.library.campaign and (differences := hero.rules.differences(campaign)):
            adopt = partial(self.apply, set_rules(hero, campaign, on=self.today))
            options = [Option("Edit this sheet's", self._edit), Option("Use the campaign's", adopt)]
            said = (
                f"{name}: {here} here, {there} in the campaign" for name, here, there in differences
            )
            self.menu("House rules", options, "\n".join(said))
        else:
            self._edit()

    def _edit(self) -> None:
        hero = self.character

        def attempt(**typed: Any) -> Outcome[Hero]:
            rules = rules_from(hero.rules, catalogue(self.library), **typed)
            return set_rules(hero, rules, on=self.today)

        self.ask("This sheet's house rules", rule_fields(hero.rules), attempt)
