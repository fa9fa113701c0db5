"""A weighed post, as the recognisers find their way about it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from tales_tui.core.importer import Claim, Report
from tales_tui.posts.labels import COLUMN, Labels
from tales_tui.posts.lines import Line
from tales_tui.posts.phrases import Phrase, Post, Word, words_of
from tales_tui.posts.scores import Score

LINKS = ("a", "an", "the", "of", "with", "and", "on", "in", "from", "for", "to")
_OBJECTIONS = {"denial", "wish", "giving_up"}
UNLIKELY, SURE = 0.05, 0.9
"""Whatever has odds between these is asked about."""
NAMED_UNLIKELY, NAMED_SURE = 0.005, 0.97
"""The same for a name from the catalogue, which would surely have a price."""
IN_A_STORY = 0.25
"""The lower bound in a backstory or a wish list, which name much that is not bought."""


@dataclass
class Page:
    post: Post
    scores: dict[Score, float]
    labels: Labels
    report: Report
    claims: list[Claim]

    def __post_init__(self) -> None:
        self.game, post = self.labels.game, self.post
        self.phrase = {word: each for line in post for each in post[line] for word in each.words}
        self.words = [*self.phrase]
        self.place = {word: n for n, word in enumerate(self.words)}
        self.heading: dict[Word, Phrase] = {}
        """The latest label of a list or a story."""
        heading = Phrase([])
        for word, phrase in self.phrase.items():
            titled = phrase is post[word.line][0] or ":" in phrase.after
            if phrase.label and titled and not (phrase.bracketed or phrase.words[0].role):
                heading = phrase
            self.heading[word] = heading

    def given(self, kind: str) -> bool:
        return any(claim.kind == kind for claim in self.claims)

    def after(self, word: Word) -> Iterator[Word]:
        return (self.words[n] for n in range(self.place[word] + 1, len(self.words)))

    def before(self, word: Word) -> Iterator[Word]:
        """Backwards, to the start of its line."""
        earlier = (self.words[n] for n in range(self.place[word] - 1, -1, -1))
        return takewhile(lambda other: other.line is word.line, earlier)

    def following(self, word: Word, most: int) -> list[Word]:
        """The next few on its line."""
        return [other for other in islice(self.after(word), most) if other.line is word.line]

    def words_on(self, line: Line) -> list[Word]:
        return words_of(self.post[line])

    def spans(self, *roles: str) -> Iterator[list[Word]]:
        """The words that have one of the roles, or might have. Those that have it are taken."""
        runs: list[list[Word]] = []
        for last, word in zip([None, *self.words], self.words, strict=False):
            if word.role in roles or sum(word.odds[role] for role in roles) > self._least(
                word, roles
            ):
                joined = runs and runs[-1][-1] is last and runs[-1][-1].line is word.line
                linked = last and word.before == " " and "of" in (last.text, word.text)
                joins = linked or (word.joins and word.before != "/")
                runs += [] if joined and joins else [[]]
                runs[-1].append(word)
        for run in runs:
            # Beside a name that is taken, a doubt is only about where the name ends.
            likely = [n for n, word in enumerate(run) if word.role in roles]
            span = run[likely[0] : likely[-1] + 1] if likely else run
            if span[-1].text in LINKS and span[1:]:  # no name ends so
                span = run[run.index(span[0]) :] if span[-1] is not run[-1] else span[:-1]
            take(span if likely else [])
            yield span

    def _least(self, word: Word, roles: Sequence[str]) -> float:
        """The odds that are worth a question."""
        if word.known == "item trait" in roles:  # "Glowing orb", or "her sword, which is Melee"
            said = (
                next(self.before(word), word).text in ("is", "has", "with") and word.text.istitle()
            )
            if word.role == "item" or (said and not word.tone & _OBJECTIONS):
                return -1
        if word.detail and any(
            other.role.startswith("item") for other in islice(self.before(word), 9)
        ):
            return 1  # "Melee (Light)"
        section = self.heading[word].key
        if section == "background" and word.known == "trait" in roles:
            listed = all(len(p.words) == 1 and p.words[0].known for p in self.post[word.line][:9])
            return -1 if listed else IN_A_STORY
        if section in ("background", "wish"):
            return IN_A_STORY
        return NAMED_UNLIKELY if word.known in roles or "name" in roles else UNLIKELY

    def widened(self, span: list[Word], fits: Callable[[Word], bool]) -> list[Word]:
        """With the free words at its ends that cling to it, or that fit."""

        def free(word: Word, joint: str) -> bool:
            spare = word.line is span[0].line and not (word.role or word.taken or word.detail)
            return spare and (joint in ("", "-") or (joint.strip('"“”') == " " and fits(word)))

        words, start, end = self.words, self.place[span[0]], self.place[span[-1]] + 1
        while start and free(words[start - 1], words[start].before):
            start -= 1
        while end < len(words) and free(words[end], words[end].before):
            end += 1
        return words[start:end]

    def about(self, span: list[Word]) -> list[Phrase]:
        """What follows an entry, on its line and on those under it, up to the next entry."""
        entry = line = span[0].line
        found: dict[Phrase, list[Word]] = {}
        for word in self.after(span[-1]):
            if word.role not in ("", "item trait") or not (
                word.line is line or self._goes_on(entry, line := word.line)
            ):
                break
            found.setdefault(self.phrase[word], []).append(word)
        return [replace(phrase, words=words) for phrase, words in found.items()]

    def _goes_on(self, entry: Line, line: Line) -> bool:
        first, roles = self.post[line][0], {word.role for word in self.words_on(line)}
        known = all(word.known not in ("", "trait") or word.detail for word in first.words)
        apart = first.label in (*self.game.totals, *self.game.categories) and ":" in first.after
        level = (known or COLUMN.fullmatch(first.text.lower())) and not (line.after or apart)
        own = line.is_under(entry) or level or "item trait" in roles
        return bool(own) and first.label != "~wish" and roles <= {"", "item trait"}

    def is_told(self, word: Word) -> bool:
        """Whether it stands in a sentence, and not in a list."""
        before = islice(self.before(word), 40)
        return sum(w.text.islower() and not (w.role or w.known) for w in before) > 2

    def one_list(self, one: Word, other: Word) -> bool:
        alike = one.line.look == other.line.look and self.heading[one] is self.heading[other]
        return alike and not (self.is_told(one) or self.is_told(other))

    def weighed(
        self,
        claim: Claim,
        span: list[Word],
        roles: Sequence[str],
        yes: str,
        no: str,
        ask: bool = False,
    ) -> Claim:
        """The claim if the words have one of the roles, with a question unless that is sure."""
        mention, word = Claim("mention", claim.line, claim.name), span[0]
        if word.role not in roles:
            return replace(mention, doubt=no, otherwise=replace(claim, doubt=""))
        odds = max(sum(each.odds[role] for role in roles) for each in (*span, *self._series(word)))
        named = word.known in ("trait", "item trait") and not span[1:]
        sure = odds >= NAMED_SURE and not self._objected_to(word) if named else odds >= SURE
        return (
            claim
            if claim.doubt or (sure and not ask)
            else replace(claim, doubt=yes, otherwise=mention)
        )

    def _series(self, word: Word) -> list[Word]:
        """The known name that follows it, as in 'Duel, Rage'. They stand or fall together."""
        following = [other for other in islice(self.after(word), 1) if other.before == ", "]
        return [other for other in following if word.name and other.known == word.known]

    def _objected_to(self, word: Word) -> bool:
        """'Rage (next level)' and 'no Reach' are asked about, whatever the odds."""
        near = (self.phrase[w] for w in (*islice(self.before(word), 1), *self.following(word, 1)))
        notes = (p.words for p in near if word in p.words or p.bracketed or not p.words[1:])
        short = (own for own in notes if not own[3:] and all(w is word or not w.role for w in own))
        refused = any(p.text.lower() in ("no", "false") for p in self.about([word])[:6])
        return refused or any(other.cue in _OBJECTIONS for own in short for other in own)


def take(words: list[Word]) -> None:
    for word in words:
        word.taken = True
