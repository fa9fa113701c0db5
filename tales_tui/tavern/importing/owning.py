"""The traits and items that a post claims, as a sheet owns them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tales_tui.core.findings import Claimed
from tales_tui.core.importer import Claim, Importer, Report, values
from tales_tui.core.text import fold, listed, one_line
from tales_tui.core.typed import quoted
from tales_tui.tavern.catalogue import HOMEBREW, Catalogue
from tales_tui.tavern.model import Hero, Item
from tales_tui.tavern.prices import item_price, item_slots
from tales_tui.tavern.traits import CATEGORIES, OwnedTrait

_SHORT_STYLES = {"hvy": "heavy", "lt": "light"}
_NO_BULK = r"(?i).*\b(?:clothes|clothing|backpack)"


@dataclass
class Owner:
    words: Importer[Any]
    catalogue: Catalogue
    report: Report

    def equipped(self, hero: Hero, claims: Sequence[Claim]) -> Hero:
        items, body = [], list[OwnedTrait]()
        things = [claim for claim in claims if claim.kind == "item"]
        for claim in things:
            if "body" in claim.tags or (fold(claim.name) == "body" and not claim.exact):
                body += self._traits(claim.parts, on_item=True)
                self.report.left_over += [] if claim.exact else [claim.line]
            else:
                items.append(self._item(claim))
        if unsized := [
            c.name for c in things if "slots" not in values(c.parts) and "body" not in c.tags
        ]:
            self.report.assume(f"No slots are given for {listed(unsized)}, so took the usual.")
        traits, sections = [*self._traits(claims, on_item=False)], values(claims, "section")
        parts = {
            "traits": traits or sections,
            "items": things or sections,
            "body": body or sections,
            "item_slots": things and not unsized,
            "trait_text": any(c.exact and c.text for c in claims if c.kind == "trait"),
        }
        self.report.stated |= {part for part, given in parts.items() if given}
        return hero.but(traits=traits, items=items, body=body)

    def _traits(self, claims: Sequence[Claim], on_item: bool) -> Iterator[OwnedTrait]:
        styles = [_SHORT_STYLES.get(c.value, c.value) for c in claims if c.kind == "style"]
        for claim in claims:
            count = sum(
                int(t.split()[0]) if t[0].isdigit() else 1 for t in claim.tags if "upgrade" in t
            )
            count = max(count, len(re.findall("(?m)^Upgrade: ", claim.text)) * claim.exact)
            # Wrapped text does not show where a line ends, so go by how many there are.
            text, *upgrades = map(str.strip, claim.text.rsplit("Upgrade: ", count * claim.exact))
            if claim.kind == "trait" and (trait := self._trait(claim, text, on_item)):
                if trait.effects.attack and styles and not trait.choice:
                    trait = trait.but(choice=trait.spell_choice(styles[0]))
                if free := any(tag.startswith(("free", "temp", "power")) for tag in claim.tags):
                    self.report.claimed.append(Claimed("free", f"{trait.title} for free"))
                yield trait.but(
                    free=free,
                    power="power" in claim.tags,
                    paid="paid" in claim.tags,
                    upgrades=(*map(one_line, upgrades), *[""] * (count - len(upgrades))),
                )

    def _trait(self, claim: Claim, text: str, on_item: bool) -> OwnedTrait | None:
        on_item &= "power" not in claim.tags
        listing, report = (
            self.catalogue.item_traits if on_item else self.catalogue.traits,
            self.report,
        )
        category = next((tag for tag in claim.tags if tag in CATEGORIES), "")
        found = listing.find(claim.name)
        near = (self.words.item_traits if on_item else self.words.traits).guess(claim.name, 0.8)
        if claim.exact and near and not found:
            own = report.ask(f"{quoted(claim.name)} is a custom trait, and not {near}?", claim.line)
            found = None if own else listing.find(near)
        if found:
            trait = OwnedTrait.of(found, claim.value)
            if claim.exact:
                if category not in ("", trait.category):
                    report.claimed.append(Claimed("altered", f"{trait.name} as {category.title()}"))
                return trait.but(category=category or trait.category, summary=text or trait.summary)
            if category not in ("", trait.category):
                report.assume(
                    f"The post has {trait.name} as {category.title()}. Took the "
                    f"catalogue's {trait.category.title()}."
                )
            return trait
        if not category:
            report.unsure(
                f"{quoted(claim.name)} is no known trait, and has no category, so it "
                "is not priced.",
                claim.line,
            )
            return None
        typed = {"name": claim.name, "category": category, "summary": text, "choice": claim.value}
        trait = OwnedTrait.model_validate({**typed, "theme": "" if on_item else HOMEBREW})
        asked = f"{quoted(claim.name)} is a custom {category.title()} trait?"
        if (
            not claim.exact
            and re.search(r"\b[a-z]{4}", claim.name)
            and not report.ask(asked, claim.line)
        ):
            report.left_over.append(claim.line)
            return None
        report.claimed.append(
            Claimed("custom", f"{trait.title}, a custom {category.title()} trait")
        )
        return trait

    def _item(self, claim: Claim) -> Item:
        said, traits = values(claim.parts), tuple(self._traits(claim.parts, on_item=True))
        item = Item(
            name=claim.name[:120],
            notes=claim.text if len(claim.name) <= 120 else f"{claim.name}\n{claim.text}",
            traits=traits,
        ).but(
            value=int(said.get("value", 0)),
            magic="magic" in said,
            identified=not said.get("magic", "").startswith("un"),
            slots=0 if re.fullmatch(_NO_BULK, claim.name) and not traits else 1,
        )
        if slots := said.get("slots"):
            # What is stated is what the item fills, after any traits that change that.
            filled = int(slots) if slots.isdecimal() else 0 if slots.startswith("no") else 2
            item = item.but(slots=max(filled - (item_slots(item.but(slots=100)) - 100), 0))
        plain = not any(trait.effects.attack or trait.effects.armor for trait in traits)
        asked = f"{item.name} has a style, but is no Melee or Ranged weapon?"
        if "style" in said and plain and not self.report.ask(asked, claim.line):
            self.report.unsure(f"Write Melee, Ranged or Thrown beside {item.name}.", claim.line)
        price = int(said.get("price", item_price(item)))
        if price and not (item_price(item) or claim.text or claim.exact):
            self.report.assume(
                f"{item.name} has no traits, so took its {price} Treasure as its value."
            )
            return item.but(value=price)
        if price != item_price(item):
            self.report.check(f"the Treasure for {item.name}", price, item_price(item), claim.line)
        return item
