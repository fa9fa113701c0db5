"""Editing the folder's campaign."""

from typing import Any

from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.errors import SaveFailed, Unreadable
from tales_tui.core.library import Campaign
from tales_tui.games import campaign_model
from tales_tui.storage.library import CAMPAIGN, pack_paths
from tales_tui.tavern.campaign import rules_of
from tales_tui.tavern.catalogue import catalogue
from tales_tui.tui.dialogs.fields import Text
from tales_tui.tui.dialogs.form import Form
from tales_tui.tui.frame import Frame
from tales_tui.tui.tavern.rule_fields import rule_fields, rules_from, split_names

_NO_PACKS = "none"


def ask_campaign(screen: Frame, unsaved: Campaign | None = None, trouble: str = "") -> None:
    folder = screen.folder
    try:
        document = folder.document(CAMPAIGN, campaign_model())
        known = [path.stem for path in pack_paths(folder.path)]
    except Unreadable as error:
        screen.show_outcome(Refusal(str(error)))
        return
    old = unsaved or document.value

    def attempt(name: str, packs: str, **typed: Any) -> Outcome[Campaign]:
        chosen = split_names(packs, [*known, _NO_PACKS], old.packs or ())
        campaign = old.but(
            name=name,
            packs=tuple(pack for pack in chosen if pack != _NO_PACKS) if chosen else None,
            rules=rules_from(rules_of(old), catalogue(folder.library), **typed),
        )
        return Done(campaign, "New characters will start from this. Other sheets keep their rules.")

    def save(done: Done[Campaign]) -> None:
        try:
            # A change made outside meanwhile goes to the backups, and the notice says where.
            screen.announce(document.save(done.value, over_outside_change=True))
        except SaveFailed as error:
            ask_campaign(screen, done.value, f"{error} What you typed is still here.")
            return
        folder.reread_library()
        screen.show_outcome(Done(None, f"Saved {document.path}"))

    in_use = "" if old.packs is None else "; ".join(old.packs) or _NO_PACKS
    fields = [
        Text("name", "Campaign", old.name),
        *rule_fields(rules_of(old)),
        Text("packs", "Packs", in_use, "Empty for all in packs/, or their names, or: none"),
    ]
    screen.app.push_screen(Form("The campaign's house rules", fields, attempt, save, intro=trouble))
