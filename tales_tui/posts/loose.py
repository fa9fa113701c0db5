"""The reader of other people's layouts: first phrase by phrase, and what is left as sentences."""

import re
from dataclasses import replace
from typing import NamedTuple

from tales_tui.core.findings import Finding, Source
from tales_tui.core.importer import Claim
from tales_tui.core.text import fold
from tales_tui.core.typed import quoted
from tales_tui.posts import prose
from tales_tui.posts.lines import Line, lines_in
from tales_tui.posts.markup import STRUCK
from tales_tui.posts.phrases import only_mentioned
from tales_tui.posts.place import Place
from tales_tui.posts.recognisers import IN_ORDER, description, fact, heading
from tales_tui.posts.words import LONGEST, PAGE, PROSE, TOLD, WISHED, is_sentence, parts

_BETWEEN = (
    r"\s*(?::+|=|\s[-–—]+>?\s|[—→»|•·]|(?<=\w)- |\.{2,}|(?<!\b[A-Z][a-z])(?<!\bft)[.!?]\s)\s*|"
    r"\s\s+(?:\* )?|,(?!(?<=\d,)\d{3}) ?(?:and )?|; ?|\s[/+]\s|(?<=_)/(?=\w)|(?<=_) (?:and|&) |"
    r" (?:and|&) (?=_|an? |some |\d)|(?<=[\w)]) [●○★☆] (?=[^\W\d])"
)
_CROSSED_OUT = rf"{STRUCK}[^{STRUCK}]*{STRUCK}? *(?:,|-+>|→|\(.*\)$)?"
_NO_NAME = (
    r"(?i)\b(?:character|sheet|app(?:lication)?|tavern tales|tales (?:&|and) tails|info\w*|"
    r"idea|submission|profile|basics?|general|wip|contents|hi|hello|hey|"
    r"here you go)\b(?: for\b)?"
)


class Rest(NamedTuple):
    """The words of a line that no recogniser took."""

    line: Line
    words: str
    key: str
    """That of its section, if it is a story. "read" if the rest of the line was."""


def claims_in(post: str, p: Place) -> list[Claim]:
    lines, rest = lines_in(post, p.labels, p.read, p.report), []
    for line, below in zip(lines, [*lines[1:], Line()], strict=False):
        text = re.sub(_CROSSED_OUT, "", line.text).strip()
        whole = len(text) > LONGEST or p.read.stats(line.source, text)[1]
        p.begin(line, below, [("", text)] if whole else parts(text, _BETWEEN, p.game.traits))
        before = len(p.claims)
        while p.phrases:
            p.joint, phrase = p.phrases.pop(0)
            some = (fact, heading, description) if p.colon_next else (description,)
            tried = (
                some if p.chatter or (len(phrase) > LONGEST and p.at.key not in TOLD) else IN_ORDER
            )
            any(recognise(p, phrase) for recognise in tried)
        words, taken = p.words.strip(" :|-–—"), p.under or len(p.claims) > before
        if STRUCK in line.text or p.at.key == "another" or p.kept:
            p.report.left_over.append(line.source._replace(text=line.text.replace(STRUCK, "~~")))
        summary = p.game.summaries.get(p.at.last.name, "")
        if p.at.key != "another" and fold(words) not in ("", fold(summary)):
            rest.append(Rest(line, words, p.at.key if p.at.key in TOLD else "read" * taken))
    if "name" not in p.given and (name := _name(p, rest)):
        p.report.assume(f"Took “{name.value}” as the name.")
        rest = [each for each in rest if each.words != name.value]
        p.add(name)
    _sentences(p, rest)
    _unaccounted(post, p)
    return p.claims


def _name(p: Place, rest: list[Rest]) -> Claim | None:
    """The title, after any of the forum's own lines, or else a name that a sentence gives."""
    first = min((c.line.number for c in p.claims if c.kind in ("stat", "trait")), default=3)
    top = [each for each in rest if each.key not in TOLD and each.line.number <= first]
    top = [each for each in top if not any(map(is_sentence, each.words.split(". ")[:2]))]
    page = [n for n, each in enumerate(top[:-1]) if re.search(PAGE, each.words)]
    # A page's title comes before its own furniture, and the text repeats it.
    repeated = [
        each
        for each in top[:1]
        if each.line.rank > 1 or any(each.words in x.words for x in rest if x is not each)
    ]
    top = repeated + top[max(page, default=-1) + 1 :]
    titles = []
    for line, words, _ in top:
        name, *_ = [x for _, x in parts(re.sub(_NO_NAME, "", words), r"[,|:—•]| [-–/] ")] or [""]
        name = re.split(rf"(?i)[(\[]|\b(?:{'|'.join(p.game.stats)}) [+−\d-]", name)[0].strip(' !"_')
        labelled = re.match(rf"{re.escape(name)} ?[:=]", words) and not line.rank
        spoken = re.search(
            rf"{prose.NAMED[0]}|{PAGE}|@|^Dear |^(?:He|She|I)\b|(?: [a-z]+){{3}}", name
        )
        if re.fullmatch(r"[^\W\d].{0,48}[^.?]", name) and not (spoken or labelled):
            own, _, kind = name.partition(" the ")
            if any(any(names.within(kind)) for names in p.game.values.values()):
                name = own  # "Clover the Rabbit Scout"
            titles.append((line.rank or name.istitle(), name, line))
    found = ((re.search(cue, each.words), each.line) for cue in prose.NAMED for each in rest)
    told = [
        (re.sub("['’]s$", "", m[1]), line)
        for m, line in found
        if m and not any(p.game.traits.within(m[1]))
    ]
    names = [*(t[1:] for t in titles if t[0]), *told, *(t[1:] for t in titles)]
    return next((Claim("name", line.source, value=name) for name, line in names), None)


def _sentences(p: Place, rest: list[Rest]) -> None:
    listed, has_items = "trait" in p.given, "item" in p.given
    name = p.given["name"].value if "name" in p.given else "\n"
    had = {c.name.lower() for c in p.claims if c.kind in ("trait", "item", "mention")}
    entries = [c.line.number for c in p.claims if c.kind in ("trait", "item")]
    among = range(min(entries, default=0), max(entries, default=0))
    for line, words, key in rest:
        found, source, story = list[Claim](), line.source, key in TOLD
        subtitle = listed and line.number < 4 and not is_sentence(words)
        for text in prose.sentences(words, p.read) if key != "wish" else ():
            found += p.read.stats(source, text)[0]
            if key not in ("story", "background"):
                _revise(p, source, text)
            found += prose.facts_in(source, text, p.read) if key != "story" else ()
            found += prose.traits_in(source, text, p.read, key or "read" * subtitle, listed)
            if not (listed and key == "read") or prose.has_item_trait(text, p.read):
                found += prose.items_in(source, text, p.read, not (has_items or story))
        # Whatever else the line is, a phrase that is just a trait's name may be one.
        doubtful = not (story or subtitle or WISHED.search(words))
        for _, text in parts(words, _BETWEEN, p.game.traits) if doubtful else ():
            if (trait := p.game.traits.get(text)) and all(trait != c.name for c in found):
                found.append(only_mentioned(Claim("trait", source, trait)))
        for claim in found:
            own = claim.name.lower()
            if claim.kind not in ("trait", "mention", "item"):
                known = (claim.name or claim.kind) in p.given
            else:
                known = own in had or claim.name in name
                known |= claim.kind == "item" and any(f" {each} " in f" {own} " for each in had)
            if not known and p.add(claim) and claim.kind in ("trait", "item"):
                had.add(own)
        p.report.left_over += [] if key in PROSE else [source]
        if not (key or found or name in words or line.rank):
            p.report.findings.append(Finding("unread", line.text, source))
            # Among the lists, or with a price of its own, a name may be a trait of the player's.
            named = re.match(r"[A-Z][\w'’ ]{2,30}?(?= ?[(:|–—]| - |$)", words)
            inside = line.number in among and not re.search(f":$|^[^a-z]+$|{PAGE}", line.text)
            if named and (inside or re.search(r"(?i)\d ?xp\b", words)):
                doubt = f"{quoted(named[0])} is no trait, and costs nothing?"
                p.add(Claim("mention", source, doubt=doubt))


def _revise(p: Place, line: Source, sentence: str) -> None:
    """A later sentence may take back a trait, or give a stat another number."""
    gone, stats = {*prose.given_up(sentence, p.read)}, p.read.stats(line, sentence)[0]
    if not (gone or stats) or WISHED.search(re.sub("(?i)dropp|remov", "", sentence)):
        return
    changed = re.search(r"(?i)\b(?:to|now|be|edit\w*|actually|meant)\b", sentence)
    for n, was in enumerate(p.claims):
        now = next((stat for stat in stats if stat.name == was.name), None)
        if was.line.number >= line.number or was.exact:
            continue
        if was.kind == "trait" and was.name in gone:
            doubt = f"{was.name} is given up?"
            p.claims[n] = Claim("mention", line, was.name, doubt=doubt, otherwise=was)
        elif was.kind == "stat" and now and int(now.value) != int(was.value):
            guess, other = (now, was) if changed else (was, now)
            doubt = f"{was.name.title()} is {int(guess.value):+}, and not {int(other.value):+}?"
            p.claims[n] = replace(guess, line=line, doubt=doubt, otherwise=other)


def _unaccounted(post: str, p: Place) -> None:
    """The last check, on the post itself: every name of a trait in it has gone somewhere."""
    claims = [*p.claims, *(part for claim in p.claims for part in claim.parts)]
    claims = [claim for claim in claims if claim.kind not in p.game.totals]
    kept = [f"{c.name}; {c.value}; {c.text}" for c in claims] + [x.text for x in p.report.left_over]
    for names in (p.game.traits, p.game.item_traits):
        seen = {c.value.title() for c in claims} | {
            name for text in kept for name, _, _ in names.within(text)
        }
        for number, row in enumerate(post.split("\n"), 1):
            for name in sorted({name for name, _, _ in names.within(row) if name in row} - seen):
                text = f"{name} is in the post, and was not read."
                p.report.unsure(text, Source(number, row))
