"""Stage 3 for Tavern Tales: fields become a hero."""

import re
from datetime import date
from typing import Any

from tales_tui.core.library import Library
from tales_tui.core.text import did_you_mean, fold, listed
from tales_tui.core.typed import quoted, whole_number
from tales_tui.posts.fields import Field, Vocabulary
from tales_tui.posts.phrases import NOTHING, head_and_tail, listed_parts
from tales_tui.posts.reader import STATS_SECTION, WHO, Reader
from tales_tui.posts.tavern_balances import ROLES, Balance
from tales_tui.posts.tavern_items import BODY, item_lines, read_item
from tales_tui.posts.tavern_traits import TraitMatcher
from tales_tui.tavern.campaign import house_rules
from tales_tui.tavern.catalogue import catalogue
from tales_tui.tavern.minions import budget, put_back
from tales_tui.tavern.model import STATS, Hero, Item, Minion, Play, Stats
from tales_tui.tavern.prices import ladder, rungs, tally, traits_price
from tales_tui.tavern.rules import RULE_NAMES, STANDARD, Rules
from tales_tui.tavern.traits import CATEGORIES, OwnedTrait

_ROLE = "|".join(ROLES.values())
_WORKING = r"^.*=|\(.*\)"
_ANY_WORD = r"(?:[\w']+ )?"


class TavernReader(Reader[Hero]):
    STATS = STATS
    VOCABULARY = Vocabulary(
        labels={
            **WHO,
            "xp": rf"(?:(?:{_ROLE}) )?(?:xp|exp|experience(?: points)?)(?: (?:{_ROLE}))?",
            "treasure": rf"(?:(?:{_ROLE}) )?treasure(?: (?:{_ROLE}))?",
            **{key: key for key in ("kind", "phase", "owner", "contract", "budget")},
            "conditions": "conditions?",
            "bolsters": "bolsters?",
            **{rule: fold(name) for rule, name in RULE_NAMES.items()},
            "slots_used": "(?:inventory )?slots(?: used)?",
        },
        sections={
            "stats": STATS_SECTION,
            **{category: f"{category}(?: traits?)?" for category in CATEGORIES},
            "body": "natural weapons|body traits",
            "traits": f"{_ANY_WORD}traits|trait|abilities",
            "items": "(?:(?:other|my|starting|magic|\\w+'s) )?"
            "(?:items?|inventory|gear|equipment|possessions|weapons?|armou?r|loot|belongings|stuff)",
            "challenge": "challenge",
            "house_rules": "house rules",
            "xp_sum": "how the xp adds up",
            "treasure_sum": "how the treasure adds up",
        },
        across=frozenset((*STATS, *CATEGORIES, "xp", "treasure")),
    )

    def __init__(
        self, library: Library, today: date, exact: bool, owner: Hero | None = None
    ) -> None:
        super().__init__(library, today, exact)
        self.owner, listings = owner, catalogue(library)
        self.own = TraitMatcher(listings.traits, exact, self.report)
        self.on_items = TraitMatcher(listings.item_traits, exact, self.report)
        self.traits: list[OwnedTrait] = []
        self.items: list[Item] = []
        self.body: list[OwnedTrait] = []
        self.unsized: list[str] = []
        self.balances = {"xp": Balance("xp", "XP"), "treasure": Balance("treasure", "Treasure")}
        # Our exports list every house rule that differs from the standard.
        self.rules: Rules = owner.rules if owner else STANDARD if exact else house_rules(library)
        self.changed_rules: dict[str, Any] = {}
        self.play, self.boxes_marked = Play(), 0
        self.said: dict[str, str] = {}
        self.subtotals: dict[str, int] = {}

    def take(self, field: Field) -> bool:
        key, section = field.key, field.section
        if key in self.VOCABULARY.labels:
            return not field.value or self._take_labelled(field)
        if key and (subtotal := re.match(r"(\d{1,7}) ?(xp|of \d+|/ ?\d+)", fold(field.aside))):
            self.subtotals[key] = int(subtotal[1])
        if NOTHING.fullmatch(fold(field.value)) and section and not (self.exact and field.value):
            return True
        if section.endswith("_sum"):
            return self.balances[section.removesuffix("_sum")].take_row(field.value)
        if section in ("items", "body"):
            if re.fullmatch(r"\w+: \d+", field.value) and not field.line.bullet:
                return False  # a tally of something, such as gold
            for line in item_lines(field.value, self.on_items) if key else [field.value]:
                self._take_item(line, field)
            return True
        if section == "traits" or section in CATEGORIES:
            return not self.strayed and self._take_traits(field)
        return not (self.exact or self.strayed) and self._take_unheaded(field)

    def is_entry(self, line: str, below: str) -> bool:
        named = self.own.mentions(line.rstrip(":")[:200])
        a_trait = any(self.own.known(mention.title) or mention.category for mention in named)
        return a_trait or self.on_items.names_a_trait(below[:200].split(",")[0])

    def _take_labelled(self, field: Field) -> bool:
        key, value = field.key, field.value
        if key in self.balances:
            said, take = f"{field.label} {field.aside} {value}", self.balances[key].take_total
            if not take(said):  # perhaps with its working, as in "13 (10 + 3)" or "3 + 5 = 8"
                self.keep(field.line.text)
                take(f"{field.label} {re.sub(_WORKING, '', value)}")
            return True
        if key == "challenge_number" and (boxes := re.findall(r"\[([x_ ])\]", value)):
            self.changed_rules[key], self.boxes_marked = len(boxes), boxes.count("x")
        elif key in RULE_NAMES:
            value = re.sub(r" \(standard .*\)$", "", value)
            self.changed_rules[key] = (self._names if "banned" in key else whole_number)(value)
        elif key == "conditions":
            self.play = self.play.but(
                conditions=() if fold(value) == "none" else self._names(value)
            )
        elif key == "bolsters":
            self.play = self.play.but(bolsters=whole_number(value))
        elif key == "slots_used":
            self.subtotals["items"] = whole_number(re.split(r"/| of ", value)[0])
        else:
            self.said[key] = value
            return self.exact or fold(value) in ("monster", "hero", "in play", "building")
        return True

    def _names(self, text: str) -> list[str]:
        return text.split("; ") if self.exact else listed_parts(text)

    def _take_unheaded(self, field: Field) -> bool:
        """Under no heading, only what can't be anything else."""
        if len(field.value) > 200:
            return False
        gear, named = self.on_items.mentions(head_and_tail(field.value)[1]), []
        if is_item := bool(gear) and all(self.on_items.known(each.title) for each in gear):
            self._take_item(field.value, field)
        elif field.line.rank <= 1:
            named = self.own.mentions(field.value)
        if is_traits := bool(named) and all(m.category or self.own.known(m.title) for m in named):
            self._take_traits(field)
        if is_item or is_traits:
            what = "an item" if is_item else "traits"
            self.report.append(f"Took {quoted(field.value)}, under no heading, as {what}.")
        return is_item or is_traits

    def _take_traits(self, field: Field) -> bool:
        whole = self.exact and field.line.bullet
        mentions = [self.own.mention(field.value)] if whole else self.own.mentions(field.value)
        a_remark = field.value.endswith(".") and not any(
            self.own.known(m.title) or m.text for m in mentions
        )
        if not mentions or (a_remark and not self.exact):
            return False
        under = [line.as_written() for line in field.under]
        last = mentions[-1]
        last.upgrades = [line[9:] for line in under if line.startswith("Upgrade: ")]
        last.text = "\n".join((last.text, *(u for u in under if not u.startswith("Upgrade: "))))
        last.text = last.text.strip()
        for mention in mentions:
            trait = self.own.owned(mention, field.section if field.section in CATEGORIES else "")
            if trait:
                self.traits.append(trait)
            else:
                hint = did_you_mean(mention.title, (known.name for known in self.own.listing))
                self.report.append(
                    f"{quoted(mention.title)} is not in the catalogue and has no category, so it "
                    f"is not priced.{hint}"
                )
            if not trait or fold(mention.text) not in ("", fold(trait.summary)):
                self.keep(": ".join(filter(None, (mention.title, mention.text))))
        return True

    def _take_item(self, text: str, field: Field) -> None:
        if not self.exact:
            text = re.sub(r"(?i)^slot \d+ ?[:.-] ?|^\[[ x]\] ", "", text)
            loose_change = re.fullmatch(rf"\d+ treasure(?: (?:{_ROLE}))?", fold(text))
            if NOTHING.fullmatch(fold(text)) or (
                loose_change and self.balances["treasure"].take_total(text)
            ):
                return
        item, sized = read_item(text, field.under, self.on_items)
        if field.section == "body" and fold(item.name) != fold(BODY):
            item = item.but(name=BODY, notes=f"{item.name}\n{item.notes}")
        if fold(item.name) == fold(BODY) and not (self.exact and sized):
            self.body += item.traits
            if item.notes:
                self.keep(f"{BODY}: {item.notes}")
        else:
            self.items.append(item)
            if not sized:
                self.unsized.append(item.name)

    def minion(self) -> Minion:
        share = fold(self.said.get("budget", "half"))
        fixed = re.search(r"\d{1,7}", share)
        number = self.changed_rules.get("challenge_number", self.rules.challenge_number)
        return Minion(
            name=self.who["name"],
            contract=self.said.get("contract", ""),
            budget=int(fixed[0]) if fixed else "same" if "same" in share else "half",
            challenge_number=None if number == self.rules.challenge_number else number,
        )

    def build(self) -> Hero | None:
        monster = fold(self.said.get("kind", "")) == "monster"
        if not (self.stats or self.traits or self.exact or any(i.traits for i in self.items)):
            return None
        rules = self.rules.but(**self.changed_rules)
        if self.owner:
            rules = rules.but(starting_xp=budget(self.owner, self.minion()), starting_treasure=0)
        hero = Hero.model_validate(self.who).but(
            kind="monster" if monster else "minion" if self.owner else "hero",
            phase="play" if "play" in fold(self.said.get("phase", "")) else "building",
            rules=rules,
            stats=Stats(**self.stats if monster else self.stats_or_zero()),
            traits=self.traits,
            items=self.items,
            body=self.body,
            play=self.play.but(damage=max(self.boxes_marked - len(self.play.conditions), 0)),
        )
        if self.unsized:
            self.report.append(f"No slots are given for {listed(self.unsized)}, so took 1 each.")
        for balance in self.balances.values():
            hero = balance.settle(hero, self.today, self.report, self.agrees)
        self._check_subtotals(hero)
        if not monster:
            sums = tally(hero)
            self.report.append(
                f"Priced afresh: {sums.xp_spent} XP spent of {sums.xp_earned}, and "
                f"{sums.treasure_spent} Treasure of {sums.treasure_earned}."
            )
        return hero

    def _check_subtotals(self, hero: Hero) -> None:
        found: dict[str, tuple[str, int]] = {
            "items": ("the slots filled", tally(hero).slots_used),
            "traits": ("the traits' XP", traits_price(hero.traits)),
            **{c: (f"the {c.title()} XP", ladder(rungs(hero.traits)[c])) for c in CATEGORIES},
        }
        for key, (what, amount) in found.items():
            if key in self.subtotals:
                self.agrees(what, self.subtotals[key], amount)

    def adopted(self, sheet: Hero) -> Hero:
        """The owner, with this sheet as one more minion."""
        assert self.owner
        notes = f"{sheet.name}: {sheet.notes}" if sheet.notes else ""
        owner = self.owner.but(
            minions=(*self.owner.minions, self.minion()), notes=f"{self.owner.notes}\n{notes}"
        )
        return put_back(owner, len(owner.minions) - 1, sheet)
