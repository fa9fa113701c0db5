"""How often a fitting trait is among the first five hits.

    uv run python -m tests.tools.search_quality [--misses] [FILE.csv ...]

A file has the columns `query` and `any_of`. Lines that start with # are comments.
"""

import csv
import sys
from pathlib import Path

from tales_tui.tavern.catalogue import catalogue

QUERIES = Path(__file__).parents[1] / "tavern" / "queries"


def cases(file):
    lines = [line for line in file.read_text(encoding="utf-8").splitlines() if line[:1] != "#"]
    return [(row["query"], row["any_of"].split("; ")) for row in csv.DictReader(lines)]


def hits(query):
    return [trait.name for trait in catalogue().traits.search(query)]


def misses(file, among=5):
    return [
        (query, fitting)
        for query, fitting in cases(file)
        if set(fitting).isdisjoint(hits(query)[:among])
    ]


def main(arguments):
    files = [Path(name) for name in arguments if name != "--misses"]
    for file in files or sorted(QUERIES.glob("*.csv")):
        total = len(cases(file))
        first, five = (total - len(misses(file, among)) for among in (1, 5))
        print(f"{file.name}: of {total}, {five} in the first five and {first} first")
        if "--misses" in arguments:
            for query, fitting in misses(file):
                print(f"  {query}\n    wanted {fitting}\n    found  {hits(query)[:5]}")


if __name__ == "__main__":
    main(sys.argv[1:])
