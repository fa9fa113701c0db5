"""Search by what the player means, as they type it."""

from tales_tui.core.search.entry import Entry, split_keywords
from tales_tui.core.search.index import Index

__all__ = ["Entry", "Index", "split_keywords"]
