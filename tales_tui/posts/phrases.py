"""What one phrase says: stats, a trait, or something about an item."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from tales_tui.core.findings import Source
from tales_tui.core.importer import Claim, Importer, Names, letters
from tales_tui.core.text import fold
from tales_tui.core.typed import quoted
from tales_tui.posts.words import NOTHING, WISHED, parts, unbracketed

_NUMBERS = ("zero", "one", "two", "three", "four")
_TIDYING: dict[str, Any] = {
    r"[(\[][^()\[\]]*\b(?:xp|cost|pts?|points?)\b[^()\[\]]*[)\]]": "",
    r"(?<=\d) ?[-=:,] ?[+-]?\d+ ?xp\b": "",
    r"[+-]?\d[\da-z +-]{0,30}(?<=\d) ?(?:=|->|→) ?(?=[+-]?\d)": "",  # the working
    r"(?<=\d)\.0\b|(?<=\+) (?=\d)|(?<=: -) |±|\bplus (?=\w)": "",
    r"\b(?:minus|negative) (?=\w)": "-",
    rf"\b(?:{'|'.join(_NUMBERS)})\b": lambda word: str(_NUMBERS.index(word[0])),
    r"(?<=: )\++(?= ?[^\w +]|$)": lambda signs: str(len(signs[0])),
    r"[●★○☆]+(?![ ●★○☆]*[(+\d-])": lambda pips: str(len(re.findall("[●★]", pips[0]))),
}
_TOKEN = re.compile(r"[^\W\d_]+|(?:(?<!\d)[+-])?\d+(?:d\d+| ?xp\b)?|[,;]|\.(?= )(?<!\.\.)")
_JOINING = re.compile(
    "is|are|of|at|to|in|into|for|on|an?|the|my|her|his|their|gets?|sits|stays?|scores?|stats?|both|"
    "each|all|down|up|only|just|points?|bonus|mod\\w*|be|will|s|as|left|set|dumped|with|has|goes|flat|"
    "value|should|main|best|worst|highest|lowest"
)
# Over a letter for each word: a Stat, a Number, a comma or "and", or some other word.
_PAIRED = re.compile(
    r"^N(?:,*N){3,}S(?:,*S){3,}|S(?:,*S)+N(?:,*N)+(?!S)|S(?:,+S)*N|NS(?:,+S(?!(?:,+S)*N))*"
)
_TAG = re.compile(
    r"free|temp(?:orary)?|paid|upgraded|\d+ upgrades?|custom|homebrew|x ?\d|(?:costs? )?[+-]?\d+"
    r"(?: ?(?:xp|exp|cost|xp cost|pts?|points?))?|category|type|theme|cost|xp|traits?|new|effect"
)
_BEFORE_A_TRAIT = (
    r"(?i)and|also|uses|using|(?:counts )?as|aka|(?:an? )?re(?:skin|fl)\w+(?: of)?|[\W\d]*"
)
_FILLER = r"(?i)\b(?:with|and|the|an?|is|it|its|has|item|traits?|weapon|tags|properties|costs?|s)\b"
UNMISTAKABLE = ("Melee", "Ranged", "Defensive")
"""Words that nobody uses of an item by chance."""


def only_mentioned(claim: Claim) -> Claim:
    doubt = f"{claim.name} is only mentioned, and not bought?"
    return Claim("mention", claim.line, claim.name, doubt=doubt, otherwise=claim)


@lru_cache(maxsize=4096)
def _stat(stats: tuple[str, ...], word: str, initials: bool) -> str:
    word = re.sub(r"\W+$|\(.*\)", "", fold(word[:40]))
    if not word.isalpha() or not (1 if initials else 3) <= len(word) <= 8:
        return ""
    spread = len(word) < 4 or not re.search("[aeiou]", word)
    found = [stat for stat in stats if re.match(".*".join(word) if spread else word, stat)]
    return found[0] if len(found) == 1 and word not in ("war", "mid", "ban", "sit") else ""


@dataclass
class Phrases:
    game: Importer[Any]

    def stat(self, word: str, initials: bool = False) -> str:
        """By its name, its start, or some of its letters in order."""
        return _stat(tuple(self.game.stats), word, initials)

    def stats(self, line: Source, text: str) -> tuple[list[Claim], bool]:
        """The stats, and whether the text is nothing else."""
        text = fold(text)
        for pattern, replacement in _TIDYING.items():
            text = re.sub(pattern, replacement, text)
        if not re.search("[0-9]", text):
            return [], False
        words, names = _TOKEN.findall(text), Names({stat: stat for stat in self.game.stats})
        initials = {word[0] for word in words if len(word) < 3 and not _JOINING.fullmatch(word)} | {
            *words
        } >= {stat[0] for stat in self.game.stats}
        tokens: list[tuple[str, str, str]] = []
        for word in words:
            stat = self.stat(word, initials) or (names.guess(word, 0.8) if len(words) < 9 else "")
            if stat and not (tokens and tokens[-1][1] == stat):  # "BRA (Brawn)"
                tokens.append(("S", stat, word))
            elif not (stat or _JOINING.fullmatch(word)):
                digits = re.fullmatch(r"[+-]?[0-9]{1,2}", word)
                tokens.append(("N" if digits else "," if word in (",", "and") else "w", "", word))
        claims, shape = [], "".join(kind for kind, _, _ in tokens)
        for match in _PAIRED.finditer(shape):
            stats, numbers = ([t for t in tokens[slice(*match.span())] if t[0] == k] for k in "SN")
            for (_, stat, word), (*_, number) in zip(stats, numbers * len(stats), strict=False):
                doubt = "" if self.stat(word, initials) else f"{quoted(word)}: {stat.title()}?"
                claims.append(Claim("stat", line, stat, number, doubt=doubt))
        return claims, bool(claims) and not _PAIRED.sub("", shape).strip(",")

    def tags(self, text: str) -> list[str]:
        """If the text is nothing but tags: a category, a theme, a price."""
        found = []
        for word in re.split(r" ?[,;/|:] ?| - |(?<=[a-z]) (?=\d)", fold(text).strip("()[] ./")):
            word = re.sub(r"(?<=\w) (?:traits?|theme)$", "", word).replace("×", "x")
            kinds = self.game.categories.items()
            kind = next((k for k, rx in kinds if re.fullmatch(f"{rx}|{k[0]}|{k[:3]}", word)), "")
            if not (kind or _TAG.fullmatch(word) or letters(word) in self.game.themes):
                return []
            found.append(kind or word)
        return found

    def trait(self, line: Source, text: str) -> Claim:
        """One that is not known has the tag "unknown"."""
        names, (bare, groups) = self.game.traits, unbracketed(text)
        own = re.split(r"[(\[]", text)[0] or bare
        claim = Claim("trait", line, own.strip(' ."“”') or text, tags=["unknown"])
        name, start, end = next(names.within(bare), ("", 0, 0))
        front, rest = bare[:start].strip(' "“'), bare[end:].strip(" .!?\"”'-")
        if name and (re.fullmatch(_BEFORE_A_TRAIT, front) or self.tags(front)):
            tags, size = self.tags(front) + self.tags(rest), len(rest.split())
            if not rest or self.tags(rest):
                claim = Claim("trait", line, name, tags=tags)
            elif name in self.game.with_choice and size < 5:
                claim = Claim("trait", line, name, re.sub("^(?:in|on|at|of) ", "", rest), tags)
        for group in groups:
            if "unknown" in claim.tags and (inner := [n for n, *_ in names.within(group)]):
                plain = "unknown" not in self.trait(line, unbracketed(group)[0]).tags
                doubt = "" if plain else f"{quoted(text)}: {inner[0]}?"
                claim = Claim(
                    "trait", line, inner[0], text=bare, doubt=doubt
                )  # a name of their own
                continue
            for _, word in parts(group, "[,;]| - "):
                chosen = claim.name in self.game.with_choice and letters(word) in self.game.themes
                if self.tags(word) and not (chosen and not claim.value):
                    claim.tags[:0] = self.tags(word)
                elif WISHED.search(word):
                    claim.kind = "mention"
                elif claim.name in self.game.with_choice or "unknown" in claim.tags:
                    claim.value = f"{claim.value}, {word}".strip(", ")
                else:
                    claim.text, claim.tags = word, claim.tags + self.tags(word.split()[0])
        return claim

    def guessed(self, claim: Claim) -> Claim:
        custom = any(tag in self.game.categories for tag in claim.tags)
        name = "unknown" in claim.tags and self.game.traits.guess(
            claim.name, 0.8 if custom else 0.72
        )
        tags, doubt = [t for t in claim.tags if t != "unknown"], f"{quoted(claim.name)}: {name}?"
        return replace(claim, name=name, tags=tags, doubt=doubt, otherwise=claim) if name else claim

    def details(self, line: Source, text: str) -> tuple[list[Claim], str]:
        """What the text says of an item, and its other words."""
        found, text = [], text.replace("−", "-")
        for name, start, end in [*self.game.item_traits.within(text)]:
            after = re.match(
                r"(?: ?[(\[]([^()\[\]]*)[)\]]|(?::| -) ([\w ]+))?( ?[x×] ?\d)?", text[end:]
            )
            assert after
            said = after[1] or after[2] or ""
            chosen = (
                name in self.game.with_choice
                and not self.tags(said)
                and self.details(line, said)[1]
            )
            claim = Claim("trait", line, name, said if chosen else "", self.tags(said))
            found += [claim] * (int(after[3][-1]) if after[3] else 1)
            end += after.end() if chosen or claim.tags or not said else 0
            text = text[:start] + " " * (end - start) + text[end:]
        for kind, words in self.game.details.items():
            pattern = re.compile(rf"(?i)(?<![\w+-])(?:{words})(?!\w)")
            for match in pattern.finditer(text):
                found.append(
                    Claim(kind, line, value=fold(next(filter(None, match.groups()), match[0])))
                )
            text = pattern.sub(" ", text)
        return found, " ".join(
            re.findall(r"[^\W\d_][\w'’-]*", re.sub(_FILLER, " ", text) if found else text)
        )

    def item(self, line: Source, text: str) -> Claim:
        item = Claim("item", line)
        name, *said = (
            part for _, part in parts(text, r"(?i) (?:with|(?:that|which) ?\w*|is|has) ")
        )
        if not self.details(line, " ".join(said))[0]:
            name, said = text, []
        for group in unbracketed(name)[1]:
            inner = [part for _, part in parts(group, "[,;/|]| [+&] | and ")]
            if NOTHING.fullmatch(group):
                name = name.replace(f" ({group})", "")
            elif any(
                self.details(line, part)[0] or self.game.item_traits.guess(part) for part in inner
            ):
                name, said = re.sub(rf" ?[(\[]{re.escape(group)}[)\]]", "", name), said + inner
        for part in said:
            self.describe(item, part, listed=len(said) > 1)
        if (count := re.match(r"(\d+) ?[x×] ", name)) and (
            count[1] == "1" or "count" in self.game.details
        ):
            name, item.parts = name[count.end() :], item.parts + self.details(line, count[0])[0]
        words = name.split()
        # "Rations x3", "Staff 1d6" or "Axe Melee"
        for n in range(max(len(words) - 6, 1), len(words)):
            details, rest = self.details(line, end := " ".join(words[n:]))
            if details and not rest and re.search(r"\d|Melee|Ranged|Defensive", end):
                name, item.parts = " ".join(words[:n]), item.parts + details
                break
        item.name = re.sub(r"^-\d+ | \(\d\)$| [x×] ?1$", "", name.strip(' ."“”/')) or text
        self._mentions(
            item, [part for part in self.details(line, name)[0] if part.kind == "trait"], ""
        )
        return item

    def describe(self, item: Claim, text: str, listed: bool) -> bool:
        """Add what a phrase says to an item. True if it is words, and not only details."""
        (details, rest), (bare, groups) = self.details(item.line, text), unbracketed(text)
        traits, short = [part for part in details if part.kind == "trait"], len(rest.split()) < 3
        tags = self.tags(groups[-1]) if groups else []
        if not traits and {*tags} & {*self.game.categories}:
            item.parts.append(Claim("trait", item.line, bare, tags=tags))
        elif not traits and short and (name := self.game.item_traits.guess(rest)):
            item.parts += [
                *details,
                Claim("trait", item.line, name, doubt=f"{quoted(rest)}: {name}?"),
            ]
        elif not rest or self.tags(rest):
            item.parts += details
        else:
            self._mentions(item, traits, "" if WISHED.search(text) else text[not short :])
            item.parts += [
                part
                for part in details
                if part.kind != "trait"
                and (re.search(r"\d", part.value) or (short and (traits or part.kind != "style")))
            ]
            if (
                listed
                and short
                and not details
                and any(part.kind == "trait" for part in item.parts)
            ):
                doubt = f"{quoted(text)} only describes it, and is no item trait?"
                item.parts.append(Claim("mention", item.line, text, doubt=doubt))
            item.text = f"{item.text}{', ' if listed else chr(10)}{text}".strip(", \n")
            return True
        return False

    def _mentions(self, item: Claim, traits: list[Claim], capitals: str) -> None:
        for trait in traits:
            if all(trait.name != had.name for had in item.parts):
                sure = trait.name in UNMISTAKABLE or trait.name in capitals
                item.parts.append(trait if sure else only_mentioned(trait))
