"""The keys and columns of the Tales & Tails tabs."""
