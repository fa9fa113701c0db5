"""Editing the folder's campaign. Each game says what its own settings are."""

from typing import Any

from tales_tui.app.actor import Job, with_notices
from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Done, Outcome
from tales_tui.core.names import split_names
from tales_tui.core.params import text
from tales_tui.games import GAMES, campaign_model, game_named
from tales_tui.storage.folder import Folder
from tales_tui.storage.library import CAMPAIGN, pack_paths

_NO_PACKS = "none"
_WHICH = "Empty for all in packs/, or their names, or: none"
_NAME = text("name", "Campaign", "The campaign's name.")
_PACKS = text("packs", "Packs", f"{_WHICH}.", hint=_WHICH)


def _form(folder: Folder, context: Context) -> Form:
    old = folder.document(CAMPAIGN, campaign_model()).value
    in_use = "" if old.packs is None else "; ".join(old.packs) or _NO_PACKS
    settings = [param for name in GAMES for param in game_named(name).campaign_params(old)]
    fields = [_NAME.but(default=old.name), *settings, _PACKS.but(default=in_use)]
    return Form("The campaign's house rules", fields)


@action(
    "campaign",
    "Edit the campaign's house rules and packs",
    "New characters start from it. Other sheets keep their rules.",
    _NAME,
    *(param for name in GAMES for param in game_named(name).campaign_params()),
    _PACKS,
    form=_form,
    gm=True,
)
def edit_campaign(folder: Folder, context: Context, **typed: Any) -> Outcome[Job]:
    document = folder.document(CAMPAIGN, campaign_model())
    campaign = document.value.but(name=typed.get("name", document.value.name))
    if "packs" in typed:
        known = [*(path.stem for path in pack_paths(folder.path)), _NO_PACKS]
        chosen = split_names(typed["packs"], known, campaign.packs or (), "pack")
        packs = tuple(pack for pack in chosen if pack != _NO_PACKS) if chosen else None
        campaign = campaign.but(packs=packs)
    for game in map(game_named, GAMES):
        own = {
            param.name: typed[param.name] for param in game.campaign_params() if param.name in typed
        }
        campaign = game.change_campaign(campaign, context.library, **own)

    def save() -> Outcome[None]:
        # A change made outside meanwhile goes to the backups, and the notice says where.
        notice = document.save(campaign, over_outside_change=True)
        folder.reread_library()
        return with_notices(Done(None, f"Saved {document.path}"), notice)

    preview = "New characters will start from this. Other sheets keep their rules."
    return Done(Job(save), "", preview=preview)
