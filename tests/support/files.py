"""Sheets on disk."""

from pathlib import Path

ROOT = Path(__file__).parents[2]


def saved(folder, character):
    """Write a character into the folder, and return its path."""
    document = folder.new_sheet(character)
    document.save(character)
    return document.path


def everything_in(folder):
    return {
        p: (p.read_bytes(), p.stat().st_mtime_ns) for p in folder.path.rglob("*") if p.is_file()
    }
