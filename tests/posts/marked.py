"""The corpus: posts with their right readings marked in them, as corpus/README.md describes."""

import re
from collections import Counter
from html import unescape
from pathlib import Path
from typing import NamedTuple

from tales_tui.app.audit import read_post
from tales_tui.core.edits import Done
from tales_tui.core.importer import letters
from tales_tui.core.library import NO_LIBRARY
from tales_tui.tails.cards import STATS
from tales_tui.tails.numbers import bonus
from tests.support.heroes import DAY

FITTED, UNSEEN = (Path(__file__).with_name("corpus") / name for name in ("fitted", "unseen"))
MARK = re.compile(r"⟦(\w):([^⟦⟧=]+)(?:=([^⟦⟧]+))?⟧")


class Summary(NamedTuple):
    name: str
    stats: list
    traits: set
    items: list


def plainly(name):
    name = letters(re.sub("(?i)^(an?|the|his|her|their|my|some) ", "", unescape(name)))
    return name.replace("discreet", "discrete")


def uncounted(item):
    """The reader keeps an amount, as in "50 ft of rope" or "bag of nuts". Some marks do not."""
    count = r"(?:\d+|(?:one|two|three|four|five|six|ten|fifty)\b)\W*(?:x |(?:ft|feet|foot|m)\b\W*)?"
    return plainly(
        re.sub(rf"(?i)^(?:an? )?(?:{count})?(?:(?:\w+ )?(?:\w+ )?of )?", "", item) or item
    )


class Post(NamedTuple):
    title: str
    stats: list
    marked: str

    @property
    def text(self):
        return MARK.sub(r"\2", self.marked)

    @property
    def right(self):
        name, traits, named, ahead = "Unnamed hero", set(), [], []
        for kind, text, meant in MARK.findall(self.marked):
            if kind == "n":
                name = text
            elif kind in "tusc":
                traits.add(plainly(meant or text))
            elif kind in "ir":
                named.append((kind, text, [*ahead, *meant.split()]))
                ahead = []
            elif kind in "qa":
                (named[-1][2] if kind == "q" else ahead).append(plainly(meant or text))
        items = [(text, has) for kind, text, has in named if kind == "i"]
        for text, has in ((text, has) for kind, text, has in named if kind == "r"):
            own = next(
                (had for name, had in items if plainly(text.split()[-1]) in plainly(name)), []
            )
            own += [each for each in has if each not in own]
        items = sorted((uncounted(name), sorted(has)) for name, has in items)
        return Summary(plainly(name), self.stats, traits, items)


def posts_in(folder, files="*"):
    for path in sorted(folder.glob(f"{files}.txt")):
        for each in re.split(r"(?m)^@@@ ", path.read_text(encoding="utf-8"))[1:]:
            head, _, marked = each.partition("\n")
            title, stats = head.split(" | ")
            yield Post(f"{path.stem}/{title}", [*map(int, stats.split())], marked)


def judged(post):
    """Right, or how it was misread: with a question, or with something lost, added or misnamed."""
    outcome = read_post(post.text, NO_LIBRARY, DAY)
    if not isinstance(outcome, Done):
        return "asked"
    found, right = summary(outcome.value.character), post.right
    # A trait of the player's making that has no category is read, and said to be unpriced.
    unpriced = (re.match('"(.*)" is no known trait', f.text) for f in outcome.value.findings)
    found.traits.update(plainly(match[1]) for match in unpriced if match)
    if found == right:
        return "right" if outcome.value.sure else "right, and asked"
    if not outcome.value.sure:
        return "asked"
    has, had = (Counter(tuple(traits) for _, traits in each.items) for each in (found, right))
    if found.stats != right.stats or right.traits - found.traits or had - has:
        return "lost"
    return "added" if found.traits - right.traits or has - had else "misnamed"


def summary(hero):
    if hero.game == "tavern-tales":
        stats, traits = [*vars(hero.stats).values()], [trait.name for trait in hero.traits]
        holders = [(hero.holder_name(h), hero.traits_on(h)) for h in hero.holders()[1:]]
        items = [(name, [plainly(t.name) for t in has]) for name, has in holders]
        items = [(name, has) for name, has in items if has or name != "Body"]
    else:
        stats = [bonus(hero, stat).total for stat in STATS]
        cards = [card for card in (hero.species, hero.calling) if card]
        traits = [each.name for card in cards for each in (card, *card.abilities)]
        items = [
            *((a.name, [f"{a.dodge}/{a.mettle}"]) for a in hero.cards("armor")),
            *((w.name, [w.stat, str(w.attack_bonus), w.damage]) for w in hero.weapons),
            *((g.name, []) for g in hero.gear),
        ]
    items = sorted((uncounted(name), sorted(has)) for name, has in items)
    return Summary(plainly(hero.name), stats, {*map(plainly, traits)}, items)
