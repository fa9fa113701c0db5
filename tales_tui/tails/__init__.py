"""Tales & Tails."""
