"""All that a person can do to a Tales & Tails sheet. Each module's actions are found by `game`."""
