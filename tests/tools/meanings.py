"""Remakes `posts/meanings.npz`: for each English word, numbers that are alike for like words.

They are the main components of the word embeddings of BERT (Google, Apache 2.0). Run with
`uv run --with huggingface-hub --with safetensors python -m tests.tools.meanings`.
"""

from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open

from tales_tui.posts import weighing

MODEL, COMPONENTS = "google-bert/bert-base-uncased", 64


def main():
    tokens = Path(hf_hub_download(MODEL, "vocab.txt")).read_text(encoding="utf-8").split("\n")
    words = {word: n for n, word in enumerate(tokens) if word.isascii() and word.isalpha()}
    with safe_open(hf_hub_download(MODEL, "model.safetensors"), "np") as file:
        rows = file.get_tensor("bert.embeddings.word_embeddings.weight")[[*words.values()]]
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    rows -= rows.mean(axis=0)
    rows = rows @ np.linalg.svd(rows, full_matrices=False)[2][:COMPONENTS].T
    # Row 0 is for any other word. Coarse steps halve the file.
    rows = np.vstack((np.zeros(COMPONENTS), np.round(3 * rows / rows.std(axis=0)))).astype(np.int8)
    path = Path(weighing.__file__).with_name("meanings.npz")
    np.savez_compressed(path, words=np.array(["", *words]), rows=rows)


if __name__ == "__main__":
    main()
