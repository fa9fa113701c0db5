"""Editing a pack of cards."""
