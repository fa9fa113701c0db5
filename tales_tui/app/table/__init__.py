"""The GM's table: who is at it, what can be done there, its log, its undo and its post."""
