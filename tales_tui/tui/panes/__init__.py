"""A view on screen. Each kind has a pane here, which a game may give its own keys and columns."""
