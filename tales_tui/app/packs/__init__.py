"""A folder's homebrew packs: the list of them, and one that is open."""
