"""Matching the traits that a post names to the Tavern Tales catalogue."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tales_tui.core.text import did_you_mean, fold, split_choice
from tales_tui.core.typed import quoted
from tales_tui.posts.phrases import (
    TooMuch,
    head_and_tail,
    listed_parts,
    nearly,
    number_in,
    peel_tags,
    split_outside_brackets,
)
from tales_tui.tavern.catalogue import HOMEBREW, Listing
from tales_tui.tavern.traits import CATEGORIES, OwnedTrait, Trait

_UPGRADES = r"([0-9]{1,2}) upgrades?"
_OTHER_TAGS = re.compile(
    rf"free|temporary|paid|upgraded|{_UPGRADES}|custom|homebrew|[0-9]+(?: ?(?:xp|treasure|cost))?"
)
_MOST_ASKED = 10_000
_PRICED = re.compile(r"(?<=[)\]]) [0-9]+$| [0-9]+ ?(?:t|tr|treasure|xp)$", re.IGNORECASE)
_AND = " (?:[&+/]|and) "
_COPIES = re.compile(r"(.+?) \(?[x×] ?([2-9])\)?")


def category_of(tag: str) -> str:
    word = fold(tag).removesuffix(" trait")
    return next((category for category in CATEGORIES if word in (category, category[0])), "")


@dataclass
class Mention:
    """A trait as a post gives it."""

    title: str
    tags: list[str] = field(default_factory=list)
    text: str = ""
    upgrades: list[str] = field(default_factory=list)

    @property
    def category(self) -> str:
        return next(filter(None, map(category_of, self.tags)), "")


@dataclass
class TraitMatcher:
    listing: Listing
    exact: bool
    report: list[str]
    _asked: int = 0

    def is_tag(self, word: str) -> bool:
        themes = () if self.exact else map(fold, self.listing.themes)
        return bool(category_of(word) or _OTHER_TAGS.fullmatch(fold(word))) or fold(word) in themes

    def known(self, title: str) -> Trait | None:
        return self.listing.find(title) or self.listing.find(split_choice(title)[0])

    def _tidied(self, title: str) -> str:
        """'Light Melee', 'Melee/Light' or 'Melee [Light] 1T' as 'Melee (Light)'."""
        bare = re.sub(r"(?i) (?:[0-9]+|weapon)$", "", title)
        words = re.findall(r"[^\s/\[\]()]+", bare)
        for name, choice in (words, words[::-1]) if len(words) == 2 else ():
            if (trait := self.listing.find(name)) and trait.spell_choice(choice) in trait.choices:
                return f"{name} ({choice})"
        return bare if self.known(bare) else title

    def names_a_trait(self, text: str) -> bool:
        return any(self.known(mention.title) for mention in self.mentions(text))

    def _parts(self, text: str) -> Iterator[str]:
        for part in listed_parts(text, self.exact):
            joined = [] if self.exact or self.known(part) else split_outside_brackets(part, _AND)
            if len(joined) > 1 and all(self.known(self.mention(each).title) for each in joined):
                yield from joined
            else:
                yield part

    def mention(self, text: str) -> Mention:
        self._asked += 1
        if self._asked > _MOST_ASKED:
            raise TooMuch
        plain = self.exact or self.listing.find(text)
        head, tail = (text, "") if plain else head_and_tail(text.removesuffix("."))
        if tail and self.is_tag(head) and not self.known(head):  # "C: Tumble", "1 XP - Tumble"
            head, tail = tail, head
        title, tags = peel_tags(head if plain else _PRICED.sub("", head), self.is_tag, category_of)
        title = title if plain or self.known(title) else self._tidied(title)
        trait = self.known(title)
        if trait and trait.asks and self.listing.find(title) and not self.exact:
            # What looked like a tag or a description is its choice: "Expert: ships".
            odd = [tag for tag in tags if not _OTHER_TAGS.fullmatch(fold(tag))]
            odd = [tag for tag in odd if category_of(tag) != trait.category]
            if odd:
                return Mention(f"{title} ({odd[0]})", [t for t in tags if t != odd[0]], tail)
            if tail and not self.is_tag(tail) and len(tail.split()) <= 5:
                title, more = peel_tags(f"{title} ({tail})", self.is_tag, category_of)
                return Mention(title, tags + more)
        if tail and self.is_tag(tail.strip("()[]")):
            return Mention(title, [*tags, tail.strip("()[]")])
        return Mention(title, tags, tail)

    def mentions(self, text: str) -> list[Mention]:
        """The traits in a list. A comma may also be part of a name or of a description."""
        parts = list(self._parts(text))
        found: list[Mention] = []
        while parts:
            runs = ((n, self.mention(", ".join(parts[:n]))) for n in (3, 2) if n <= len(parts))
            joined = (run for run in runs if "," in getattr(self.known(run[1].title), "name", ""))
            size, new = next(joined, (1, self.mention(parts[0])))
            part, parts = parts[0], parts[size:]
            if copies := _COPIES.fullmatch(new.title) if not self.exact else None:
                found += [Mention(copies[1], new.tags, new.text)] * int(copies[2])
            elif self.known(new.title) or not found or not self._joins(found[-1], part, new):
                found.append(new)
        return found

    def _joins(self, last: Mention, part: str, new: Mention) -> bool:
        """Add a part that names no trait to the mention before it, if that is where it belongs."""
        trait = self.known(last.title)
        if self.is_tag(part) and not self.exact:
            last.tags.append(part)
        elif trait and trait.spell_choice(part) in trait.choices and not new.category:
            last.title = f"{trait.name} ({part})"
        elif last.text and not new.category:
            last.text += f", {part}"
        elif not (trait or last.category or self._near(last.title)) and new.category:
            last.title, last.tags, last.text = f"{last.title}, {new.title}", new.tags, new.text
        else:
            return False
        return True

    def _near(self, title: str) -> Trait | None:
        name = nearly(
            split_choice(title)[0].replace("&", "and"), (trait.name for trait in self.listing)
        )
        return self.listing.find(name) if name else None

    def owned(self, mention: Mention, category: str = "") -> OwnedTrait | None:
        """`category` is that of the heading above. None for an unknown trait without one."""
        title, category = mention.title, mention.category or category
        trait = self.known(title)
        if not trait and not (self.exact and category):
            trait = self._near(title)
            if trait and category in ("", trait.category):
                self.report.append(f"Read {quoted(split_choice(title)[0])} as {trait.name}.")
            else:
                trait = None
        if trait:
            choice = "" if self.listing.find(title) else split_choice(title)[1]
            owned = self._as_listed(trait, choice, category, mention.text)
        elif category:
            theme = HOMEBREW if self.listing.themes else ""
            typed = {"name": title, "category": category, "summary": mention.text, "theme": theme}
            owned = OwnedTrait.model_validate(typed)
            self.report.append(
                f"{quoted(title)} is not in the catalogue, so it is a custom {category.title()} "
                f"trait.{did_you_mean(title, (each.name for each in self.listing))}"
            )
        else:
            return None
        tags = [fold(tag) for tag in mention.tags]
        count = number_in(_UPGRADES, tags) or "upgraded" in tags
        upgrades = (*mention.upgrades, *[""] * (count - len(mention.upgrades)))
        free = owned.free or "free" in tags or "temporary" in tags
        return owned.but(free=free, paid="paid" in tags, upgrades=upgrades)

    def _as_listed(self, trait: Trait, choice: str, category: str, text: str) -> OwnedTrait:
        owned = OwnedTrait.of(trait, choice)
        if category and category != trait.category:
            self.report.append(
                f"The post has {trait.name} as {category.title()}, and the catalogue as "
                f"{trait.category.title()}. Took the {'post' if self.exact else 'catalogue'}'s."
            )
        if not self.exact:
            free = not trait.asks and fold(choice).startswith(("free", "temp"))
            if choice and not trait.asks:
                self.report.append(f"Took {quoted(owned.title)} as {'free' if free else 'bought'}.")
            return owned.but(free=free)
        reworded = text and fold(text) != fold(trait.summary)
        return owned.but(
            category=category or trait.category, summary=text if reworded else trait.summary
        )
