"""The keys and columns of the Tavern Tales tabs."""
