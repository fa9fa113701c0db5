"""Editing a pack of traits."""
