"""What sentences say: the last resort, for the words that no recogniser took."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from textwrap import wrap

from tales_tui.core.findings import Source
from tales_tui.core.importer import Claim
from tales_tui.posts.phrases import UNMISTAKABLE, Phrases, only_mentioned
from tales_tui.posts.words import PAGE, TOLD, WISHED, masked, parts

_SENTENCES = r"(?<!\b[A-Z][a-z])[.!?]+(?:\s(?!and )|$)"
_CLAUSES = (
    r"(?i);|\b(?:but|(?:al)?though|because|since|so|while|whereas|then)\b|"
    r"(?:,| and| -)(?= (?:i|s?he|they|will|hope|plan|maybe|settled|for (?:gear|items))\b)"
)
_PLAINLY = (
    r"(?i)\b(?:traits?|xp|gifts?(?! for| of)|trickles?|abilities|combat|exploration|interaction)\b"
)
_BUYS = (
    rf"{_PLAINLY}|\b(?:powers|tak(?:e|es|ing)|took|pick\w*|cho[os]+\w+|buy\w*|bought|grab\w*|"
    r"(?:go|going|went) (?:with|for)|spen[dt]\w*|add(?:ed|ing)?|g[ai]ve|settled|swap\w*|knows)\b"
)
_REFUSED = r"(?i)(?:\b(?:instead of|rather than|in place of|not|no|never|over)\b|n['’]t\b)[^,]*"
_GIVES_UP = (
    r"(?i)\b(?:(?:swap|switch|replac|trad|chang|drop|remov|ditch|scratch)\w*(?: out)?|"
    r"instead of|in place of|no longer \w+|g[ai]ve up):? $"
)
_GIVEN_UP = r"(?i) (?:is |was |has been )?(?:out|gone|dropped|removed|replaced|swapped)\b"
_PRONOUN = r"(?:She|He|It|I|This|There|Here|My|Her|His|For|The|And|In|As|Tavern|Tales)\b"
_CARRIES = (
    r"(?i)\b(?:carr(?:y|ies|ying)|wield\w*|wear(?:s|ing)?|(?:armed|equipped|fights) with|owns|"
    r"treasure (?:\w+ )?on|(?:gear|equipment|possessions|belongings|items?|inventory|(?<=[rs] )kit|"
    r"stuff|pack|bag)(?:[ -]wise)?\b,?(?: (?:i|s?he|they|it)\S*)?"
    r"(?: (?:is|are|has|have|got|holds|just|only|like|take|carries|of|consists|would|will|be))+):? "
)
_AND = r",|\b(?:and|also|plus|along with|as well as)\b"
_OWN = r"(?i:an?|his|her|my|their|some) "
_PROPER = r"[\"“]?((?:[A-Z][\w'’-]+)(?: (?:(?:the|of|von|van|de|al) )?[A-Z][\w'’-]+){0,3})"
NAMED = (
    r"(?i:name is|name['’]s|(?:character|hero|s?he|pc|guy)(?: is|['’]s)? (?:called|named)|meet|"
    r"introducing|present(?:ing)?|this is|here['’]s|here is|play(?:ing)?(?: as)?|submit(?:ting)?|"
    r"apply(?:ing)? with|"
    r"(?:character|hero|pc|entry|application)(?: is|,|:)|call (?:me|her|him))"
    rf" (?!{_PRONOUN}){_PROPER}",
    rf"(?:^|[.!?] )(?!{_PRONOUN}){_PROPER}(?: is|,|(?<=['’]s)) (?:an?|the|my) ",
    rf"(?i:named|called|i['’]m|i am) {_PROPER}",
    rf"(?<=[a-z] )(?!{_PRONOUN})(?=\w+(?: [A-Z]|, an? )){_PROPER}",
)


def sentences(text: str, read: Phrases) -> Iterator[str]:
    for _, sentence in parts(text, _SENTENCES, read.game.traits):
        yield from wrap(sentence, 600) if len(sentence) > 600 else [sentence]


def traits_in(
    line: Source, sentence: str, read: Phrases, key: str, listed: bool
) -> Iterator[Claim]:
    """`listed` if the post has a list of traits, which makes any others less likely."""
    names = read.game.traits
    sentence = re.sub(
        r"\([^()]*\)",
        lambda m: "" if WISHED.search(m[0]) and any(names.within(m[0])) else m[0],
        sentence,
    )
    cue, plain = (re.search(words, masked(sentence, names)) for words in (_BUYS, _PLAINLY))
    cue = cue or (
        None
        if listed or key
        else re.search(r"(?i)\b(?:has|have|uses|relies|also|^and)\b", sentence)
    )
    if (key in TOLD and listed and not plain) or (key and (listed or key in TOLD) and not cue):
        return
    for (_, clause), (joint, after) in pairwise([*parts(sentence, _CLAUSES, names), ("", "")]):
        regretted = (
            joint == "but" and (WISHED.search(after) or not cue) and not any(names.within(after))
        )
        if regretted or WISHED.search(masked(clause, names)):
            continue
        for refused in re.finditer(_REFUSED, masked(clause, names)):
            clause = clause[: refused.start()] + " " * len(refused[0]) + clause[refused.end() :]
        found = [*names.within(clause)]
        for name, start, end in found:
            proper = clause[start].isupper() and (start or " " in name or found[1:] or cue)
            in_list = cue and re.match(r",| and | ?\(|$", clause[end:]) and (plain or found[2:])
            styled = re.search(r"[(\[][^)\]]*$", clause[:start]) and has_item_trait(clause, read)
            common = not cue and re.search(
                r"(?i)\b(?:of|the|an?|in|into|from|by) $", clause[:start]
            )
            if not (proper or in_list) or styled or (common and listed):
                continue
            claim = read.trait(line, name + re.findall(r"^ ?\([^()]*\)|$", clause[end:])[0])
            if listed or key in TOLD or not cue or re.search(r"(?i)maybe|perhaps|\bor\b", clause):
                claim.doubt, claim.otherwise = f"{name} is bought?", Claim("mention", line)
            yield (
                only_mentioned(replace(claim, doubt=""))
                if common or (listed and not re.search(_BUYS, masked(clause, names)))
                else claim
            )
        if cue and (found or plain):
            yield from _not_known(line, clause, read, bool(found))


def _not_known(line: Source, clause: str, read: Phrases, beside_known: bool) -> Iterator[Claim]:
    """The other names in a sentence's list of traits."""
    tags: list[str] = []
    for _, part in parts(clause, r",|\band\b|\bplus\b|:", read.game.traits):
        tags = next(
            (read.tags(word) for word in part.split() if word[3:] and read.tags(word)), tags
        )
        *_, part = re.split(r"(?i)\b(?:are|is|like|take|took|with|picked|chose|has|also) ", part)
        run = re.match(rf"(?!{_PRONOUN}){_PROPER}(?: ?\([^()]*\))?", part)
        other = any(read.game.traits.within(part)) or has_item_trait(part, read) or read.tags(part)
        if part and not (other or re.match(PAGE, part) or read.stat(part.split()[0])):
            claim = read.trait(line, run[0] if run else part)
            claim = read.guessed(replace(claim, tags=claim.tags + tags))
            if claim.doubt or (run and (beside_known or {*tags} & {*read.game.categories})):
                yield claim


def given_up(sentence: str, read: Phrases) -> Iterator[str]:
    """The traits that an afterthought takes back: 'swapped Rage for Cleave'."""
    for name, start, end in read.game.traits.within(sentence):
        if re.search(_GIVES_UP, sentence[:start]) or re.match(_GIVEN_UP, sentence[end:]):
            yield name


def has_item_trait(text: str, read: Phrases) -> bool:
    found = read.game.item_traits.within(text)
    return any(n in UNMISTAKABLE or n in text[1:] or text[at - 1] in "([" for n, at, _ in found)


def items_in(line: Source, sentence: str, read: Phrases, wanted: bool) -> Iterator[Claim]:
    """Unless they are `wanted`, only where an item trait or a weapon's dice show them up."""
    for _, clause in parts(sentence, _CLAUSES):
        marked = has_item_trait(clause, read) or re.search(r"\b\d?d\d|(?i:mettle)", clause)
        cue = re.search(_CARRIES, masked(clause, read.game.traits))
        if WISHED.search(masked(clause)) or not (marked or (cue and wanted)):
            continue
        start = cue or re.search(rf"\b(?={_OWN}(?!\d|(?i:treasure)))|$", clause)
        text = clause[start.end() if start else 0 :] or clause
        items: list[Claim] = []
        for _, part in parts(re.sub(_CARRIES, "", text), _AND):
            details, rest = read.details(line, part)
            if items and details and (not rest or re.match(r"(?i)(?:which|that|its?)\b", part)):
                items[-1].parts += details
            else:
                items.append(replace(read.item(line, part), value=part))
        for item in items:
            if item.parts or (wanted and (cue or re.match(_OWN, item.value))):
                doubt = "" if wanted else f"{item.name} is one of the items?"
                yield replace(item, doubt=doubt, otherwise=Claim("mention", line))


def facts_in(line: Source, sentence: str, read: Phrases) -> Iterator[Claim]:
    """'Played by Jo', '3 Shards', or 'a hedgehog Tinker', where one word explains the other."""
    if by := re.search(r"(?i:\bplayed by) ([^\s,)]+(?: [A-Z]\w+)?)", sentence):
        yield Claim("player", line, value=by[1])
    yield from (
        part for part in read.details(line, masked(sentence))[0] if part.kind in read.game.money
    )
    found = {}
    for n, (key, names) in enumerate(read.game.values.items()):
        for name, start, end in [*names.within(sentence)][:1]:
            found[key] = name
            beside = (
                re.search(r"(\w+) $", sentence[:start])
                if n
                else re.match(r" ([A-Z]\w+)", sentence[end:])
            )
            if beside and not re.fullmatch("(?i)an?|the|as|is|of", beside[1]):
                found.setdefault([*read.game.values][n - 1], beside[1].title())
    yield from (Claim(key, line, value=value) for key, value in found.items())
