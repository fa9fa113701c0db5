"""Sheets, packs and campaigns on disk."""
