"""Editing the folder's campaign. Each game says what its own settings are."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tales_tui.app.actor import Actor, Job, Surroundings, with_notices
from tales_tui.core.actions import Action, Context, Form, action, attempt
from tales_tui.core.edits import Done, Outcome, Refusal, errors
from tales_tui.core.library import Campaign
from tales_tui.core.model import Character
from tales_tui.core.names import split_names
from tales_tui.core.offers import Link, Menu, Offer, cancel
from tales_tui.core.params import choice, text
from tales_tui.core.text import listed
from tales_tui.games import GAMES, campaign_model, game_named
from tales_tui.storage.document import Document
from tales_tui.storage.folder import Folder
from tales_tui.storage.library import CAMPAIGN, pack_paths
from tales_tui.storage.sync_copies import original_of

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

    preview = "New characters will start from this. Other sheets keep their rules."
    return _saving(folder, document, Done(campaign, f"Saved {document.path}", preview=preview))


def _saving(
    folder: Folder, document: Document[Campaign], done: Done[Campaign], then: str = ""
) -> Done[Job]:
    """`then` names a game whose sheets are offered a change to the rules that they copy."""

    def save() -> Outcome[None]:
        old = document.value
        # A change made outside meanwhile goes to the backups, and the notice says where.
        notice = document.save(done.value, over_outside_change=True)
        folder.reread_library()
        menu = _offer_to_apply(folder, then, old, done.value) if then else None
        return with_notices(Done(None, done.label, done.warning, then=menu), notice)

    return Done(Job(save), done.label, done.warning, done.preview)


def _on_folder(game: str, own: Action) -> Action:
    """A game's action on the campaign, as one that reads the file and saves it."""

    def document(folder: Folder) -> Document[Campaign]:
        return folder.document(CAMPAIGN, campaign_model())

    def run(folder: Folder, context: Context, **args: Any) -> Outcome[Any]:
        opened = document(folder)
        outcome = own.run(opened.value, context, **args)
        return _saving(folder, opened, outcome, game) if isinstance(outcome, Done) else outcome

    def form(folder: Folder, context: Context, **args: Any) -> Form:
        return own.form(document(folder).value, context, **args) if own.form else Form(own.title)

    def unless(folder: Folder) -> str:
        return own.why_not(folder.library.campaign or campaign_model()())

    return own._replace(run=run, form=form, unless=unless)


SETTINGS = [_on_folder(name, own) for name in GAMES for own in game_named(name).campaign_actions()]


def _differing(folder: Folder, game: str, campaign: Campaign) -> dict[Path, Character]:
    """The sheets whose own copy of the rules is not the campaign's."""
    return {
        path: sheet
        for path, sheet in folder.sheets()
        if isinstance(sheet, Character) and sheet.game == game and not original_of(path)
        if game_named(game).under_campaign(sheet, campaign)[0] != sheet
    }


def _offer_to_apply(folder: Folder, game: str, old: Campaign, new: Campaign) -> Menu | None:
    under = game_named(game).under_campaign
    sheets = _differing(folder, game, new).values()
    if not (names := [s.name for s in sheets if under(s, old)[0] != under(s, new)[0]]):
        return None
    steps: list[Offer | Link] = [
        Offer("apply-rules", {"game": game}, "Apply it to them too", ready=True),
        cancel("Only to new heroes"),
    ]
    return Menu("And the heroes already made?", steps, f"Made before this: {listed(names)}.")


@action(
    "apply-rules",
    "Apply the campaign's rules to the sheets already made",
    "All of that game's sheets change, or none does. Nothing that they have is taken away.",
    choice("game", "Game", {name: game_named(name).title for name in GAMES}).main(),
    unless=lambda folder: "" if folder.library.campaign else "This folder has no campaign.",
    gm=True,
)
def apply_rules(folder: Folder, context: Context, game: str) -> Outcome[Job]:
    from tales_tui.app.table.party import Member, Party

    rules, campaign = game_named(game), folder.document(CAMPAIGN, campaign_model()).value
    if not (sheets := _differing(folder, game, campaign)):
        return Refusal(f"Every {rules.title} sheet has the campaign's rules already.")
    adopt = next(each for each in rules.actions() if each.id == "use-campaign-rules")
    after = (rules.under_campaign(sheet, campaign)[0] for sheet in sheets.values())
    broken = listed(sheet.name for sheet in after if errors(rules.problems(sheet)))
    around = Surroundings(folder, lambda: context.today, context.dice)
    return Party(around, [Member(path, folder) for path in sheets]).edit_all(
        lambda sheet: attempt(adopt, sheet, context, {}),
        "the rules",
        "Gave the campaign's rules to",
        broken and f"Under them, {broken} will have something to mend.",
    )


class CampaignActor(Actor):
    """The campaign's actions alone, for the shell and Python."""

    def declared(self) -> Iterator[tuple[Action, Any]]:
        return ((each, self.around.folder) for each in (edit_campaign, *SETTINGS, apply_rules))
