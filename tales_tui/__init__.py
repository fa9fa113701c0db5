"""A character builder for Tavern Tales and Tales & Tails.

The public Python surface is `tales_tui.api`; every other module may change.
"""
