"""A marked post as the signs that the reader sees, and the answers that it should give."""

import re
from collections import defaultdict
from html import unescape
from typing import NamedTuple

import numpy as np

from tales_tui.core.importer import letters
from tales_tui.core.library import NO_LIBRARY
from tales_tui.games import GAMES, game_named
from tales_tui.posts.evidence import evidence
from tales_tui.posts.labels import Labels
from tales_tui.posts.lines import lines_in
from tales_tui.posts.phrases import phrases_in, words_in
from tales_tui.posts.scores import scores_in
from tales_tui.posts.weighing import ROLES, meanings
from tests.posts.marked import MARK

MARKED = {"u": ROLES.index("trait"), **{mark: n + 1 for n, mark in enumerate("ntirqaxsc")}}
PIECE = re.compile(r"[^\W\d_]+|\d+")
IMPORTERS = [game_named(name).importer()(NO_LIBRARY) for name in GAMES]
LABELS = {len(game.stats): Labels(game) for game in IMPORTERS}


class Example(NamedTuple):
    signs: list
    """Of each word."""
    meanings: np.ndarray
    roles: np.ndarray
    """Each word's role, and whether it goes on from the word before."""
    scores: np.ndarray
    """A row has a stat, a word, the network's column, and whether that score is right."""


def example(post):
    labels = LABELS[len(post.stats)]
    phrases = phrases_in(lines_in(post.text, labels, []), labels)
    words, stats = words_in(phrases), labels.game.stats
    scores, places, rows = scores_in(words, stats), {word: n for n, word in enumerate(words)}, []
    for n, (stat, right) in enumerate(zip(stats, post.stats, strict=True)):
        own = [(n, places[s.number], s.column, s.value == right) for s in scores if s.stat == stat]
        none = right == 0 or not any(row[3] for row in own)
        rows += [*own, (n, 0, -1, none)]
    roles = np.array(roles_in(post, words), np.int8).reshape(-1, 2)
    signs = [*evidence(phrases, scores, labels).values()]
    return Example(signs, np.array(meanings(words), np.int16), roles, np.array(rows, np.int32))


def roles_in(post, words):
    """Each mark goes to the words that spell it, nearest its line and with its neighbours."""
    pieces = [(letters(piece), n) for n, w in enumerate(words) for piece in PIECE.findall(w.text)]
    keys, places, roles = [key for key, _ in pieces], defaultdict(list), [(0, 0)] * len(words)
    for at, key in enumerate(keys):
        places[key].append(at)
    for mark in MARK.finditer(post.marked):
        before, after = post.marked[: mark.start()], post.marked[mark.end() :]
        near = (re.sub(r"⟦\w:|(=[^⟦⟧\n]*)?⟧", "", t) for t in (before[-60:], mark[2], after[:60]))
        last, own, following = ([*map(letters, PIECE.findall(unescape(text)))] for text in near)
        number, found = before.count("\n") + 1, []
        for at in places[own[0]] if own else ():
            end, below = at + len(own), words[pieces[at][1]].line.number - number
            if keys[at:end] == own and not roles[pieces[at][1]][0] and below < 4:
                alike = (keys[at - 1 : at] == last[-1:]) + (keys[end : end + 1] == following[:1])
                found.append((max(below, -below / 2), -alike, pieces[at][1], pieces[end - 1][1]))
        for *_, first, final in sorted(found)[:1]:
            for n in range(first, final + 1):
                roles[n] = MARKED[mark[1]], n > first
    return roles
