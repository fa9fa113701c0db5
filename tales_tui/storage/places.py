"""Where things are kept: in a characters folder, and in the user's own."""

from pathlib import Path

CAMPAIGN = "campaign.toml"
TABLE = "table.toml"
RESERVED_STEMS = ("campaign", "table")
PACKS = "packs"
HIDDEN = ".tales"


def reserved(name: str) -> bool:
    """Whether it is campaign.toml or table.toml, or their like, such as campaign.gritty.toml."""
    return name.lower().split(".")[0] in RESERVED_STEMS


def journal_folder(folder: Path) -> Path:
    """It is there only while there is something in it."""
    return folder / HIDDEN / "journal"


def history_path(sheet: Path) -> Path:
    return sheet.parent / HIDDEN / "history" / f"{sheet.name}.jsonl"


def rolls_path(sheet: Path) -> Path:
    return sheet.parent / HIDDEN / "rolls" / f"{sheet.name}.json"


def approvals_folder(folder: Path) -> Path:
    return folder / HIDDEN / "approvals"


def approval_path(sheet: Path) -> Path:
    return approvals_folder(sheet.parent) / f"{sheet.name}.json"


def invitations_path(folder: Path) -> Path:
    return folder / HIDDEN / "invitations.json"


def table_log_path(folder: Path) -> Path:
    return folder / HIDDEN / "table.jsonl"


def user_data() -> Path:
    from platformdirs import user_data_path  # most commands never need it

    return user_data_path("tales-tui", appauthor=False)


def user_folder() -> Path:
    return user_data() / "characters"
