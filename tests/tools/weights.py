"""Fits the loose reader's weights to the corpus: `make weights`."""

from collections import Counter
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from tales_tui.posts import weighing
from tales_tui.posts.scores import WAYS
from tales_tui.posts.weighing import ENDING, LAYERS, ROLES
from tests.posts.marked import FITTED, posts_in
from tests.posts.varying import Variety
from tests.tools.examples import example

COPIES, ROUNDS, BATCH, WIDTH, NETWORKS = 11, 3, 16, 96, 2
FOLDER, STEP = Path(weighing.__file__).parent, 0.05
MEANINGS = torch.from_numpy(np.load(FOLDER / "meanings.npz")["rows"]) * STEP
OUTPUTS = [len(ROLES), 1, 2 * len(WAYS)]


class Network(nn.Module):
    def __init__(self, signs):
        super().__init__()
        self.embedding = nn.EmbeddingBag(len(signs), WIDTH, mode="sum")
        nn.init.normal_(self.embedding.weight, std=0.06)
        self.meaning = nn.Linear(MEANINGS.shape[1], WIDTH, bias=False)
        self.memory = nn.LSTM(
            WIDTH, WIDTH, LAYERS, bidirectional=True, batch_first=True, dropout=0.15
        )
        self.out, self.drop = nn.Linear(2 * WIDTH, sum(OUTPUTS)), nn.Dropout(0.15)
        # With some signs hidden each time, it leans on none alone, and least on particular words.
        self.hidden = torch.tensor([0.2 if sign.startswith("word ") else 0.03 for sign in signs])

    def forward(self, signs, counts, meanings):
        kept = (torch.rand(len(signs)) > self.hidden[signs]).float()
        words = self.embedding(signs, counts.cumsum(0) - counts, kept).view(*meanings.shape, -1)
        words = torch.tanh(words + self.meaning(self.drop(MEANINGS[meanings])))
        states, _ = self.memory(self.drop(words))
        return self.out(self.drop(states)).split(OUTPUTS, dim=2)

    def arrays(self):
        """By the names that `weighing` knows."""
        own = {name: tensor.numpy() for name, tensor in self.state_dict().items()}
        found = {"embedding": own["embedding.weight"], "meaning": own["meaning.weight"].T * STEP}
        found["out"], found["out bias"] = own["out.weight"].T, own["out.bias"][None]
        for layer in range(LAYERS):
            for way, end in (("on", f"l{layer}"), ("back", f"l{layer}_reverse")):
                bias = own[f"memory.bias_ih_{end}"] + own[f"memory.bias_hh_{end}"]
                found[f"{layer} {way} input"] = own[f"memory.weight_ih_{end}"].T
                found[f"{layer} {way} hidden"] = own[f"memory.weight_hh_{end}"].T
                found[f"{layer} {way} bias"] = bias[None]
        return found


def loss_of(net, batch):
    longest = max(len(each.roles) for each in batch) + len(ENDING)
    signs, counts, scores, roles = [], [], [], np.full((len(batch), longest, 2), -100)
    meanings = np.zeros((len(batch), longest), int)
    for n, each in enumerate(batch):
        meanings[n, : len(each.roles)] = each.meanings
        padding = longest - len(each.roles)  # sign 0 is the ending
        signs += [each.signs[0], np.zeros(padding, int)]
        counts += [each.signs[1], np.ones(padding, int)]
        scores.append(np.c_[np.full(len(each.scores), n), each.scores])
        roles[n, : len(each.roles)] = each.roles
    signs, counts, scores = (torch.from_numpy(np.concatenate(x)) for x in (signs, counts, scores))
    role, joins, score = net(signs, counts, torch.from_numpy(meanings))
    right_role, right_join = torch.from_numpy(roles).unbind(2)
    named = right_role > 0
    loss = cross_entropy(role.transpose(1, 2), right_role, reduction="sum")
    loss += binary_cross_entropy_with_logits(
        joins[..., 0][named], right_join[named].float(), reduction="sum"
    )
    post, stat, word, column, right = scores.T
    odds = (score[post, word, column] * (column >= 0)).clamp(-30, 30).exp()
    none = torch.full((len(batch) * 6,), 1e-20)
    every, good = (none.index_add(0, post * 6 + stat, x) for x in (odds, odds * right))
    return (loss + (every.log() - good.log()).sum()) / len(batch)


def signs_in(post):
    return {sign for word in example(post).signs for sign in word}


def numbered(known, post):
    """With all its signs in one array, and how many each word has in another."""
    found = example(post)
    rows = [[known[sign] for sign in word if sign in known] for word in found.signs]
    flat = np.array([n for row in rows for n in row], np.int16)
    return found._replace(signs=(flat, np.array([*map(len, rows)], np.int8)))


def fit(signs, posts, seed):
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    net, rng, known = Network(signs), Random(seed), {sign: n for n, sign in enumerate(signs)}
    variety = Variety(posts, rng)
    varied = posts + [variety.of(post) for _ in range(COPIES) for post in posts]
    examples = [each for post in varied if len((each := numbered(known, post)).roles)]
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05, fused=True)
    steps = ROUNDS * -(-len(examples) // BATCH)
    pace = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 0.006, steps, pct_start=0.1, anneal_strategy="linear"
    )
    for _ in range(ROUNDS):
        alike = sorted(examples, key=lambda each: len(each.roles) + 4 * rng.random())
        batches, total = [alike[n : n + BATCH] for n in range(0, len(alike), BATCH)], 0
        for batch in rng.sample(batches, len(batches)):
            optimiser.zero_grad()
            (loss := loss_of(net, batch)).backward()
            nn.utils.clip_grad_norm_(net.parameters(), 5)
            optimiser.step()
            pace.step()
            total += loss.item()
        print(f"Network {seed}, loss for a post: {total / len(batches):.2f}", flush=True)
    return net.arrays()


def main(posts, path):
    with Pool() as pool:
        counts = Counter(sign for each in pool.imap(signs_in, posts, 50) for sign in each)
        signs = ["end", *sorted(sign for sign in counts if counts[sign] >= 5)]
        fitted = pool.map(partial(fit, signs, posts), range(NETWORKS), 1)
    stacked = {name: np.array([each[name] for each in fitted], np.float16) for name in fitted[0]}
    np.savez_compressed(path, words=np.array(signs), **stacked)


if __name__ == "__main__":
    main([*posts_in(FITTED)], FOLDER / "weights.npz")
