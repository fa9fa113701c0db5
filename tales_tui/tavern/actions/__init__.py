"""All that a person can do to a Tavern Tales sheet. Each module's actions are found by `game`."""
