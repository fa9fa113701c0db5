"""The editor's tabs for Tales & Tails."""
