"""Finding entries by their names, keywords and text."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from heapq import nlargest

from tales_tui.core.search.english import VAGUE
from tales_tui.core.search.entry import Entry
from tales_tui.core.search.names import Names
from tales_tui.core.search.query import MAX_LETTERS, Reader, Term, runs
from tales_tui.core.search.ranking import Scores, added, ranked
from tales_tui.core.search.spelling import Vocabulary
from tales_tui.core.search.table import EDGE, Table, rarity
from tales_tui.core.search.words import telling, words

_WHOLE = 0.8  # what a phrase gains by being a whole name or keyword
_HEADING = 0.2  # what an entry gains from a match on its heading
_REASONS = 3


class Index:
    """Safe to share between threads. `headings` gives keywords for all the entries under each."""

    def __init__(
        self,
        entries: Iterable[Entry | tuple[str, str, str]],
        headings: Mapping[str, tuple[str, ...]] | None = None,
    ) -> None:
        self._entries = [Entry(*entry) for entry in entries]
        under = defaultdict(list)
        for position, entry in enumerate(self._entries):
            under[entry.heading].append(position)
        # A heading is indexed once, as a row after the entries, and passes its score down.
        self._heading_rows = {heading: len(self._entries) + n for n, heading in enumerate(under)}
        self._under = {row: under[heading] for heading, row in self._heading_rows.items()}
        rows = [Entry(heading, evokes=(headings or {}).get(heading, ())) for heading in under]
        self._table = Table([*self._entries, *rows])
        self._names = Names(self._entries)
        reader = Reader(self._table, Vocabulary(self._table.words, self._names.words))
        self._read = lru_cache(maxsize=8)(reader.read)
        self._scores = lru_cache(maxsize=256)(self._score)

    def search(self, query: str, keep: Callable[[int], bool] | None = None) -> Sequence[int]:
        """The positions of the entries that match, best first, among those to `keep`."""
        if not query.strip():
            return list(filter(keep or (lambda _: True), range(len(self._entries))))
        read = self._read(query)
        parts: list[Scores] = [{} for _ in range(read.parts)]
        for term in read.terms:
            best = self._best(term)
            for n in term.over:
                parts[n] = added(parts[n], best)
        if keep:
            parts = [{p: score for p, score in part.items() if keep(p)} for part in parts]
        known = self._table.words.issuperset(read.typed[-1:])
        likely, last = self._names.loosely(read.typed, read.meant, known)
        first = self._names.exactly(query, read.typed) + likely
        if keep:
            first, last = list(filter(keep, first)), list(filter(keep, last))
        return list(dict.fromkeys([*first, *ranked(parts), *last]))

    def _best(self, term: Term) -> Scores:
        """Each entry's score by its best phrase, shared out among the term's words."""
        best: Scores = {}
        # A rare stand-in for a common word says no more than the word itself would.
        most = max(term.phrases.values(), default=0)
        ceiling = min((self._rarity(p) for p, n in term.phrases.items() if n == most), default=0)
        for phrase, worth in term.phrases.items():
            worth *= min(self._rarity(phrase), ceiling) / len(term.over)
            scores = {position: score * worth for position, score in self._scores(phrase).items()}
            best |= scores | {p: best[p] for p in best.keys() & scores if best[p] > scores[p]}
        return best

    def _rarity(self, phrase: str) -> float:
        return rarity(len(self._table.strengths(phrase)), len(self._entries) + len(self._under))

    def _score(self, phrase: str) -> Scores:
        scores = dict(self._table.strengths(phrase))
        for row, strength in self._table.strengths(f"{EDGE} {phrase} {EDGE}").items():
            scores[row] = scores.get(row, 0) + strength * _WHOLE
        for row in sorted(self._under.keys() & scores.keys()):
            gain = scores.pop(row) * _HEADING
            for position in self._under[row]:
                scores[position] = scores.get(position, 0) + gain
        return scores

    def why(self, query: str, position: int) -> list[str]:
        """The few keywords or words by which an entry matches. None, if its name says it all."""
        read = self._read(query)
        if self._names.shows(position, read.typed) or self._names.shows(position, read.meant):
            return []
        heading = self._heading_rows[self._entries[position].heading]
        for row in (position, heading):
            if phrases := self._phrases_in(row, read.terms):
                found = self._table.matched(row, phrases)
                return [text for text in found if text != self._entries[position].name][:_REASONS]
        return []

    def _phrases_in(self, row: int, terms: list[Term]) -> list[str]:
        """For each term, its best phrase that the row has. Vague words are a last resort."""
        found = []
        for term in terms:
            if held := [phrase for phrase in term.phrases if row in self._table.strengths(phrase)]:
                found.append(max(held, key=term.phrases.__getitem__))
        return [phrase for phrase in found if phrase not in VAGUE] or found

    def mentioned(self, text: str) -> list[int]:
        """The entries that have a whole name or keyword in the text, best first.

        Nothing is guessed, so this suits a short list, to which most words are strange.
        """
        typed = words(text[:MAX_LETTERS])
        told, scores = telling(typed), Scores()
        for run in runs(len(told), shortest=1):
            whole = self._table.strengths(" ".join([EDGE, *told[run.start : run.stop], EDGE]))
            scores = added(scores, {row: strength * len(run) for row, strength in whole.items()})
        found = [row for row in ranked([scores]) if row < len(self._entries)]
        return sorted(found, key=lambda position: not self._names.is_among(position, typed))

    def corrected(self, query: str) -> str:
        """The query's words, with their typos mended."""
        return " ".join(self._read(query).meant)

    def like(self, entry: Entry, count: int) -> list[int]:
        """The entries that share the most rare words with this one, itself included."""
        said = Counter(telling(words(" ".join((entry.name, *entry.means, *entry.evokes)))) * 2)
        said.update(telling(words(entry.text)))
        totals: defaultdict[int, float] = defaultdict(float)
        for word in [word for word, _ in said.most_common() if word not in VAGUE][:60]:
            worth = said[word] ** 0.5 * self._rarity(word)
            for row, strength in self._table.strengths(word).items():
                if row < len(self._entries):
                    totals[row] += strength * worth
        for position in self._under.get(self._heading_rows.get(entry.heading, -1), ()):
            if position in totals:
                totals[position] *= 1 + _HEADING
        return nlargest(count, totals, key=totals.__getitem__)
