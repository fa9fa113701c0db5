"""Remake the list of real words that the search would otherwise take for typos.

    uv run python -m tests.tools.real_words /usr/share/dict/american-english

Run it after adding many keywords. It takes a few minutes.
The dictionary is Debian's package `wamerican`.
"""

import re
import sys
import textwrap
from pathlib import Path

from tales_tui.core.library import NO_LIBRARY
from tales_tui.core.search import Entry, Index, spelling
from tales_tui.tails.cards import CARDS
from tales_tui.tails.catalogue import listing
from tales_tui.tails.keywords import card_index, keywords
from tales_tui.tails.model import Hero
from tales_tui.tails.rolls import checks
from tales_tui.tavern.catalogue import catalogue

HEAD = """\
# Words that are not typos, picked by tests/tools/real_words.py from SCOWL, the word lists of
# Kevin Atkinson and others. real_words.LICENSE has their notices.
"""
# Real, but in this game nearly always a slip.
SLIPS = {"rouge", "lightening", "angle", "calvary", "dessert", "solider", "preform"}


def main(dictionary):
    spelling.REAL_WORDS.write_text("", encoding="utf-8")
    verbs = [check.name for check in checks(Hero(name="?"))]
    indexes = [
        catalogue().traits.index,
        catalogue().item_traits.index,
        Index(Entry(verb, means=keywords("checks", verb)) for verb in [*verbs, "attack"]),
        *(card_index(tuple(listing(NO_LIBRARY, kind))) for kind in CARDS),
    ]
    words = re.findall(r"^[a-z]{4,}$", dictionary.read_text(encoding="utf-8"), re.MULTILINE)
    real = [w for w in words if w not in SLIPS and any(i.corrected(w) != w for i in indexes)]
    spelling.REAL_WORDS.write_text(f"{HEAD}{textwrap.fill(' '.join(real), 100)}\n", "utf-8")
    print(f"{len(real)} of {len(words)} words")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
