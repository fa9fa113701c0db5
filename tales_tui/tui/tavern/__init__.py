"""The panes of a Tavern Tales sheet."""
