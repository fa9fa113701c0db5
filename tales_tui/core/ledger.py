"""What the actions and views of any game's ledger share."""

from typing import Any

from tales_tui.core.offers import Offer, Offers
from tales_tui.core.params import ref, text

ENTRY = ref(
    "entry",
    "Ledger line",
    lambda character, *_: [entry.reason or "No reason given" for entry in character.ledger],
    "Its reason, or its number, counting from the oldest.",
)
REASON = text("reason", "Reason", "What it is for.", required=True)


def no_entries(character: Any) -> str:
    return "" if character.ledger else "The ledger is empty."


def entry_offers(index: int) -> Offers:
    line = {"entry": index + 1}
    return {"choose": Offer("correct-entry", line), "remove": Offer("strike-entry", line)}
