"""Weighing the evidence: how likely each role is for each word, and each score for each stat.

Small recurrent networks read the signs forwards and backwards. `make weights` fits them to the
posts in the tests.
"""

from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from tales_tui.core.text import fold
from tales_tui.posts.evidence import evidence
from tales_tui.posts.labels import Labels
from tales_tui.posts.phrases import Post, Word, words_in
from tales_tui.posts.scores import Score, scores_in

ROLES = (
    *("", "name", "trait", "item", "item again", "item trait", "item trait ahead"),
    *("total", "species", "calling"),
)
ENDING, LAYERS = [["end"]] * 3, 2
Array = np.ndarray[Any, Any]


@cache
def _saved(name: str) -> tuple[dict[str, int], dict[str, Array]]:
    """The row of each word or sign, and the arrays."""
    with files(__package__).joinpath(f"{name}.npz").open("rb") as file, np.load(file) as saved:
        arrays = dict(saved)
    rows = {word: n for n, word in enumerate(arrays.pop("words").tolist())}
    return rows, {key: array.astype(np.float32) for key, array in arrays.items()}


def meanings(words: list[Word]) -> list[int]:
    """Their rows in a table by which "canoe" is like "raft", though no fitted post has either."""
    rows, texts = _saved("meanings")[0], (fold(word.text).removesuffix("'s") for word in words)
    return [rows.get(text) or rows.get(text.removesuffix("s"), 0) for text in texts]


def weigh(post: Post, labels: Labels) -> dict[Score, float]:
    """Gives each word its role and odds, and returns the odds of each score."""
    words, found = words_in(post), dict[Score, float]()
    if not words:  # one of our own exports leaves none, and need not wait for the weights
        return found
    scores = scores_in(words, labels.game.stats)
    signs = [*evidence(post, scores, labels).values(), *ENDING]
    out = _said(signs, meanings(words) + [0] * len(ENDING))[:, : len(words)]
    roles, joins, ways = np.split(out, [len(ROLES), len(ROLES) + 1], axis=2)
    for word, odds, join in zip(words, _shares(roles), joins.sum(axis=(0, 2)), strict=True):
        word.odds, word.joins = dict(zip(ROLES, odds.tolist(), strict=True)), bool(join > 0)
        word.role = ROLES[odds.argmax()]
    places = {word: n for n, word in enumerate(words)}
    for stat in labels.game.stats:
        # A stat has one score, so its numbers share the odds with each other and with "none".
        own = [score for score in scores if score.stat == stat]
        said = (ways[:, places[score.number], score.column] for score in own)
        shares = _shares(np.array([np.zeros(len(ways)), *said]).T)
        found |= zip(own, shares[1:].tolist(), strict=True)
    return found


def _said(signs: list[list[str]], meant: list[int]) -> Array:
    """By each network, of each word."""
    known, weights = _saved("weights")
    rows = ([known[sign] for sign in word if sign in known] for word in signs)
    states = np.stack([weights["embedding"][:, row].sum(axis=1) for row in rows], axis=1)
    states = np.tanh(states + _saved("meanings")[1]["rows"][meant] @ weights["meaning"])
    for layer in range(LAYERS):
        back = _read(states[:, ::-1], f"{layer} back")[:, ::-1]
        states = np.concatenate((_read(states, f"{layer} on"), back), axis=2)
    said: Array = states @ weights["out"] + weights["out bias"]
    return said


def _read(inputs: Array, name: str) -> Array:
    """One way through one layer of long short-term memory."""
    first, hidden, bias = (
        _saved("weights")[1][f"{name} {part}"] for part in ("input", "hidden", "bias")
    )
    state = memory = np.zeros((len(hidden), 1, hidden.shape[1]), np.float32)
    states = []
    for given in (inputs @ first + bias).swapaxes(0, 1):
        gates = (given[:, None] + state @ hidden).reshape(len(hidden), 1, 4, -1)
        gates = gates.transpose(2, 0, 1, 3)
        let_in, keep, _, let_out = 0.5 + 0.5 * np.tanh(gates / 2)
        memory = keep * memory + let_in * np.tanh(gates[2])
        states.append(state := let_out * np.tanh(memory))
    return np.concatenate(states, axis=1)


def _shares(scores: Array) -> Array:
    """The mean of the networks' odds, so that where they differ nothing is sure."""
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Array = (raised / raised.sum(axis=-1, keepdims=True)).mean(axis=0)
    return shares
