"""The same post with other names and other habits, so that the weights fit none in particular."""

import re
from collections import defaultdict

from tales_tui.tavern.catalogue import catalogue
from tales_tui.tavern.model import STATS
from tests.posts.marked import MARK

TRAITS = [trait.name for trait in catalogue().traits]
MENTION = re.compile(
    r"⟦[^⟧]*⟧|(?<![\w(\[])(" + "|".join(map(re.escape, sorted(TRAITS)[::-1])) + r")\b"
)
FIGURES = r"\d|\b(?:bra|fin|min|spi|mig|swi|cle|kee|warm|zero|one|two|three)"
BUSY = rf"(?i)⟦|{FIGURES}"
AFTERTHOUGHTS = (
    *("swapped OLD for NEW", "dropping OLD, taking NEW instead", "NEW replaces OLD", "OLD -> NEW"),
    *("changed OLD to NEW", "took out OLD and put in NEW", "NEW instead of OLD", "drop OLD"),
    *("I removed OLD", "OLD is out", "scratch OLD", "also NEW", "I also took NEW", "added NEW"),
    *("forgot NEW", "please add NEW too", "one more trait: NEW"),
)
NOT_YET = (
    *("next level", "planned", "later", "not yet", "not bought", "refunded", "dropped", "wishlist"),
    *("saving up", "when I have the XP", "maybe", "banned", "not taken", "future", "sold", "no"),
)
NO_PURCHASES = (
    *("Flaw", "Flaws", "Class", "Race", "Occupation", "Title", "Nickname", "Theme", "Motivation"),
    *("Weakness", "Ideals", "Fears", "Goal", "Faction", "Role", "Concept", "Personality", "Wants"),
)
WANTED = ("Wants to buy", "Wishlist", "Shopping list", "Saving for", "To buy later", "Sold", "Lost")
PETS = ("My wolf", "Pet: Biscuit", "Companion's stats", "Her familiar", "His horse, Duke", "Minion")
NOTATIONS = (
    *("{} {:+}", "{}: {:+}", "{} at {}", "{} {:+} each"),
    *("{1:+} {0}", "{1:+} in {0}", "{1} to {0}", "{1:+} each in {0}"),
)
STAT = r"(?:Brawn|Finesse|Mind|Spirit):? [+-]?\d"
OPENINGS = ("EDIT: ", "Edit - ", "PS ", "P.S. ", "ETA: ", "Oh and ", "Actually, ", "Sorry, ", "")
BULLETS = ("- ", "* ", "• ", "", "", "  - ", "+ ", "  ")


def cased(text, like):
    if like.isupper() and like[3:]:
        return text.upper()
    return text.lower() if like.islower() else text[0].upper() + text[1:]


def is_a_remark(line):
    """A sentence that buys traits or only names them, and would do so in any post."""
    names = MENTION.search(line) and re.fullmatch(r"(?:I|He|She|My)\b.{25,250}\.", line)
    return names and not re.search(rf"(?i)⟦[^t]|{FIGURES}", line)


def misspelt(text, rng):
    at = rng.randrange(1, len(text) - 1)
    start, letter, end = text[:at], text[at], text[at + 1 :]
    return start + rng.choice((end, letter * 2 + end, end[0] + letter + end[1:]))


class Variety:
    def __init__(self, posts, rng):
        self.rng, self.names, self.idle = rng, defaultdict(list), defaultdict(list)
        for post in posts:
            for kind, text, meant in MARK.findall(post.marked):
                self.names[kind, len(post.stats)] += [] if meant or "\n" in text else [text]
            blocks, last = post.marked.strip().split("\n\n"), post.marked.strip().split("\n")[-1]
            for place, part in (("first", blocks[:1]), ("last", blocks[1:][-1:]), ("any", blocks)):
                self.idle[place] += [b for b in part if b[25:] and not re.search(BUSY, b)]
            if len(post.stats) == 4:
                self.idle["remark"] += [*filter(is_a_remark, post.marked.split("\n"))]
            self.idle["sign-off"] += [] if re.search(rf"{BUSY}|^\W", last) else [last]
        self.names["t", 4] = TRAITS
        self.names["q", 4] += [trait.name for trait in catalogue().item_traits] * 60

    def maybe(self, odds):
        return self.rng.random() < odds

    def of(self, post):
        text = self.resized(post.marked)
        if len(post.stats) == 4 and self.maybe(0.15):
            text = (
                text.rstrip() + "\n" * self.rng.randint(1, 2) + self.rng.choice(self.idle["remark"])
            )
        text = self.with_mentions(self.restated(text, post.stats)) if len(post.stats) == 4 else text
        text = self.padded(self.renamed(text, len(post.stats)))
        text = self.rethought(text) if len(post.stats) == 4 and self.maybe(0.06) else text
        return post._replace(marked=self.restyled(text))

    def resized(self, text):
        if self.maybe(0.3):  # some items lose their traits
            text = re.sub(
                r"(?<=⟧) ?\([^()\n]*⟦q:[^()\n]*\)", lambda m: m[0] * self.maybe(0.5), text
            )
        if self.maybe(0.25):
            entry = r"(?m)^\W*⟦[tiu]:.*\n(?=\W*⟦[tiu]:)|⟦[tiu]:[^⟧]*⟧, (?=⟦)"
            text = re.sub(entry, lambda m: m[0] * self.rng.choice((0, 0, 1, 2, 4)), text)
        return text

    def restated(self, text, stats):
        """With a line of stats in one of the rarer notations."""
        pick, groups = self.rng.choice, defaultdict(list)
        for stat, score in self.rng.sample([*zip(STATS, stats, strict=True)], 4):
            groups[score].append(stat.title())
        form = pick(NOTATIONS)
        joint, rest = pick((" and ", " & ", "/", ", ")), pick([*groups])
        but = pick(("the rest {}", "everything else {:+}", "{} in the others", "all others at {}"))
        parts = [form.format(joint.join(own), n) for n, own in groups.items() if n != rest]
        last = [form.format(joint.join(groups[rest]), rest), but.format(rest), *[""] * (not rest)]
        line = pick(("; ", "\n", ". ", *[", "] * (joint != ", "))).join(
            filter(None, (*parts, pick(last)))
        )
        if self.maybe(0.15):
            names = pick(("B/F/M/S", "Brawn/Finesse/Mind/Spirit", "Bra/Fin/Min/Spi"))
            scores = pick(("/", " / ", ", ")).join(map(pick(("{}", "{:+}")).format, stats))
            line = pick((f"{scores} ({names})", f"{names}: {scores}", scores))
        four = rf"{STAT}(?:(?:\W?\W?\s){STAT}){{3}}"
        return (
            re.sub(four, line, text)
            if self.maybe(0.2) and len(re.findall(STAT, text)) == 4
            else text
        )

    def with_mentions(self, text):
        pick, other = self.rng.choice, self.rng.choice(TRAITS)
        note = pick((" ({})", " [{}]", " - {}")).format(pick(NOT_YET))
        heading = pick(NO_PURCHASES) + pick((": ", ": ", "\n- ", ":\n"))
        pet = f"\n\n{pick(PETS)}\n{pick(STATS).title()}: {pick('123')}\nTraits: {other}"
        thing = f"{pick(self.names['i', 4])} ({pick(self.names['q', 4])})".replace("\\", "")
        without = f" ({pick(('no', 'not', 'without', 'plain, no'))} {pick(self.names['q', 4])})"
        for odds, place, added in (
            (0.05, r"(?m)⟦t:[^⟧]*⟧, ⟦t:[^⟧]*⟧$", f", {other}{note}"),
            (0.05, r"(?m)^([-*•] |\[\*\])⟦t:.*", rf"\n\1{other}{note}"),
            (0.05, r"(?m)⟦n:[^⟧]*⟧$|⟧\)?\s*\Z", f"\n{heading}{other}"),
            (0.02, r"(?s)⟦t:.*", pet),
            (0.03, r"⟦i:.*⟧\)?(?=\n\n|\s*\Z)", f"\n{pick(WANTED)}: {thing}"),
            (0.03, r"(?m)⟦i:[^⟧]*⟧(?=$|, ⟦i)", without),
        ):
            if self.maybe(odds) and other not in text:
                text = re.sub(place, rf"\g<0>{added}", text, count=1)
        return text

    def renamed(self, text, game):
        rng, swapped = self.rng, {}

        def marked(mark):
            kind, was, meant = mark.groups()
            fixed = kind in "xr" or (kind == "i" and "⟦r:" in text) or was == "Body"
            if fixed or (meant and kind != "i") or self.maybe(0.6 if kind in "qa" else 0.3):
                return mark[0]
            kind = "u" if kind == "t" and self.maybe(0.06) else kind
            now = cased(rng.choice(self.names[kind.replace("a", "q"), game]), was)
            now = misspelt(now, rng) if kind in "tq" and now[4:] and self.maybe(0.03) else now
            return f"⟦{kind}:{now}⟧"

        def mentioned(found):
            plain = not found[1] or f":{found[1]}⟧" in text or found[1] == "Light"
            return found[0] if plain else swapped.setdefault(found[1], rng.choice(TRAITS))

        text = MENTION.sub(mentioned, text) if self.maybe(0.5) else text
        return MARK.sub(marked, text)

    def padded(self, text):
        """With what other posts have round their sheets."""
        blocks, pick = text.strip("\n").split("\n\n"), self.rng.choice
        if self.maybe(0.2) and all("⟦" in block for block in blocks):
            blocks.insert(self.rng.randint(1, len(blocks)), pick(self.idle["any"]))
        blocks = [pick(self.idle["first"])] * self.maybe(0.1) + blocks
        blocks += [pick(self.idle["last"])] * self.maybe(0.25)
        return "\n\n".join(blocks) + f"\n{pick(self.idle['sign-off'])}" * self.maybe(0.1)

    def rethought(self, text):
        words, pick = self.rng.choice(AFTERTHOUGHTS), self.rng.choice
        old = pick(re.findall("⟦t:([^=⟧]+)⟧", text) or ["Duel"])
        text = text.replace(f"⟦t:{old}⟧", old) if "OLD" in words else text
        words = words.replace("OLD", old).replace("NEW", f"⟦t:{pick(TRAITS)}⟧")
        return text + pick(("\n", "\n\n")) + pick(OPENINGS) + words + pick((".", "", "!"))

    def worked(self, score):
        form = self.rng.choice(("{0}+1={1}", "{0} + 1 = {1}", "{0:+} -> {1:+}", "{0} → {1}", "{1}"))
        return form.format(int(score[1]) - 1, int(score[1]))

    def restyled(self, text):
        bullet, colon = self.rng.choice(BULLETS), self.rng.choice((" - ", ":", " : ", " = "))
        for odds, pattern, replacement in (
            (0.25, r"(?m)^(?:[-*•] |\[\*\])", bullet),
            (0.1, r"(?m)^(?=⟦[tiu]:)", bullet),
            (0.15, r"\n\n+", "\n"),
            (0.04, r"\n+", "\n\n"),
            (0.15, r"\*\*|\[/?[biu]\]|(?m:^#+ )", ""),
            (0.1, r"(?m):$", ""),
            (0.08, r"(?<=[\w⟧]): (?![\d+-])", colon),
            (0.06, r"\+(?=\d)", ""),
            (0.06, r"(?<=awn: |sse: |ind: |ift: |ave: |een: )\+?([123])(?=$|[\n,])", self.worked),
            (0.05, r"(?i)(?<=(?:awn|sse|ind|rit): )\+?0\b", self.rng.choice(("", "-", "–", "n/a"))),
            (0.08, r"(?m)^[^⟦\n]{0,20}⟦n:[^⟧]*⟧\W*\n", ""),
            (0.07, r"(?s).+", lambda found: found[0].lower()),
        ):
            text = re.sub(pattern, replacement, text) if self.maybe(odds) else text
        return text
