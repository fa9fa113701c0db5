"""Reading a sheet that was written as a post: `markup`, then `fields`, then a game's reader."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Any

from tales_tui.core.edits import Done, Outcome, Refusal, edit, errors
from tales_tui.core.findings import Claimed, Finding, Reading
from tales_tui.core.library import Library
from tales_tui.core.model import Character
from tales_tui.core.text import fold, printable
from tales_tui.core.typed import quoted, spelled_as
from tales_tui.games import game_of
from tales_tui.posts.markup import PostLine, strip_markup
from tales_tui.posts.phrases import TooMuch
from tales_tui.posts.reader import Reader
from tales_tui.posts.tails import TailsReader
from tales_tui.posts.tavern import TavernReader
from tales_tui.tavern.campaign import house_rules
from tales_tui.tavern.model import Hero
from tales_tui.tavern.prices import tally

MAX_POST = 300_000
MAX_LINES = 5_000
_READERS: dict[str, type[Reader[Any]]] = {
    "tavern-tales": TavernReader,
    "tales-and-tails": TailsReader,
}
_ONLY_WE_WRITE = re.compile(r"(XP: |HP: (\[.\] )*)-?\d+ left of -?\d+|Kind: Monster")


@dataclass(frozen=True)
class Imported:
    character: Character
    report: tuple[str, ...]
    """Each near match, assumption and stated total, and last the verdict."""


@dataclass
class _Part:
    """One sheet of the post. Ours have a title over a `Game:` line; other posts are one part."""

    title: str
    lines: list[PostLine]

    @property
    def exact(self) -> bool:
        return bool(self.title) and any(_ONLY_WE_WRITE.fullmatch(x.text) for x in self.lines)

    def as_written(self) -> list[str]:
        return [text for text in (self.title, *(x.as_written() for x in self.lines)) if text]


def _parts(lines: list[PostLine]) -> list[_Part]:
    parts = [_Part("", [])]
    for line in lines:
        above = next((x for x in reversed(parts[-1].lines[-3:]) if x.text), PostLine(""))
        if above.rank and re.fullmatch("Game: (Tavern Tales|Tales & Tails)", line.text):
            while parts[-1].lines.pop() is not above:
                pass
            parts.append(_Part(above.text.removeprefix("Name:").strip(), []))
        parts[-1].lines.append(line)
    return parts


def _reader_for(lines: list[PostLine]) -> type[Reader[Any]]:
    """The game that the post names or, failing that, whose stats it mentions more."""
    for line in lines:
        label, _, value = line.text[:80].partition(":")
        if fold(label) in ("game", "system") and (game := spelled_as(value, _READERS)):
            return _READERS[game]
    words = set(re.findall(r"\w+", fold(" ".join(line.text for line in lines))))
    return max(_READERS.values(), key=lambda reader: len(words & {*reader.STATS}))


@edit
def read_post(post: str, library: Library, today: date) -> Outcome[Imported]:
    if len(post) > MAX_POST or post.count("\n") > MAX_LINES:
        return Refusal(f"A post can have at most {MAX_POST:,} characters and {MAX_LINES:,} lines.")
    try:
        return _read(post, library, today)
    except TooMuch:
        return Refusal("The post lists more traits than a sheet can hold.")


def _read(post: str, library: Library, today: date) -> Outcome[Imported]:
    preamble, *sheets = _parts(strip_markup(printable(post.lstrip("\ufeff"))))
    first, *later = sheets or [preamble]
    reader = _reader_for(first.lines)(library, today, first.exact)
    minions = []
    while later and isinstance(reader, TavernReader) and _is_minion(later[0]):
        minions.append(later.pop(0))
    others = [preamble, *later] if sheets else later
    rest = [text for part in others for text in part.as_written()]
    character = reader.read(first.title, first.lines, rest)
    if character is None:
        return Refusal(
            "There is no character in this text. A post needs stats, such as “Brawn: +2” or "
            "“Swift: +1”, or some traits under “Traits:”."
        )
    report = reader.report
    for part in minions:
        assert isinstance(character, Hero)
        inner = TavernReader(library, today, True, character)
        if sheet := inner.read(part.title, part.lines):
            character = inner.adopted(sheet)
            report += [f"{sheet.name}: {line}" for line in inner.report]
    if sheets and preamble.as_written():
        report.append("What comes before the sheet is kept in the notes.")
    report += [
        f"{quoted(p.title)} is another sheet, kept in the notes. Import it alone." for p in later
    ]
    return Done(Imported(character, (*report, *_verdict(character))), f"Imported {character.name}")


def _is_minion(part: _Part) -> bool:
    return any(line.text.startswith("Owner: ") for line in part.lines[:3])


def _verdict(character: Character) -> list[str]:
    broken = errors(game_of(character).problems(character))
    verdict = f"The sheet is {'NOT legal' if broken else 'legal'}."
    return [verdict, *(problem.message for problem in broken)]


def reading_of(post: str, library: Library, today: date) -> Outcome[Reading]:
    outcome = read_post(post, library, today)
    if isinstance(outcome, Refusal):
        return Refusal(outcome.reason)
    hero, claimed, ungranted = outcome.value.character, [], []
    game = game_of(hero)
    if isinstance(hero, Hero):
        rules, sums = house_rules(library), tally(hero)
        for name, here, there in hero.rules.differences(rules):
            claimed.append(Claimed("rule", f"{name}: {here}, not {there}"))
        if (xp := sums.xp_earned - rules.starting_xp) > 0:
            claimed.append(Claimed("xp", f"{xp} XP above the start", xp))
        if (treasure := sums.treasure_earned - rules.starting_treasure) > 0:
            claimed.append(Claimed("treasure", f"{treasure} Treasure above the start", treasure))
        hero = hero.but(rules=rules) if library.campaign else hero
        ungranted = [p.message for p in errors(game.problems(hero.but(rules=rules, ledger=())))]
    broken = [problem.message for problem in errors(game.problems(hero))]
    fields = type(hero).model_fields
    reading = Reading(
        hero,
        tuple(Finding("broken", message) for message in broken),
        claimed=tuple(claimed),
        stated=frozenset(name for name in fields if getattr(hero, name) != fields[name].default),
        ungranted=tuple(message for message in ungranted if message not in broken),
        in_campaign=library.campaign is not None,
    )
    return Done(reading, outcome.label)
