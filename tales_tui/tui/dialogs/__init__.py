"""Dialogs that every screen and both games use."""
