"""The CPU time of indexing and searching, beside a pack like the benchmark's.

uv run python -m tests.tools.search_speed
"""

from collections import defaultdict
from random import Random
from statistics import median
from time import process_time

from tales_tui.tavern.catalogue import Listing, catalogue

ROUNDS = 11
QUERIES = ("t", "tra", "tumb", "tumbel", "swashbukler", "target", "good tale")
SENTENCE = "a disgraced frost-knight who talks to ghosts"


def crowd(shipped):
    rng = Random(1)
    words = " ".join(trait.summary for trait in shipped).split()
    return [
        rng.choice(shipped).but(
            name=f"{rng.choice(words).title()} {rng.choice(words)} {n}",
            summary=" ".join(rng.choices(words, k=28)),
        )
        for n in range(5000)
    ]


def milliseconds(listing, query):
    start = process_time()
    listing.search(query)
    return (process_time() - start) * 1000


def main():
    shipped = list(catalogue().traits)
    pack, figures = crowd(shipped), defaultdict(list)
    for _ in range(ROUNDS):
        figures["indexing, no pack"].append(milliseconds(Listing(shipped), "mistypde"))
        listing = Listing(shipped + pack)
        figures["indexing"].append(milliseconds(listing, "mistypde"))
        for query in QUERIES:
            figures[query].append(milliseconds(listing, query))
        keys = [milliseconds(listing, SENTENCE[: n + 1]) for n in range(len(SENTENCE))]
        figures["slowest key of a sentence"].append(max(keys))
    for name, times in figures.items():
        print(f"{name}: {median(times):.1f} ms")


if __name__ == "__main__":
    main()
