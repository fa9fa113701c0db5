"""All that there is to set for a campaign, under one key of the roster."""

from tales_tui.app.actor import Surroundings
from tales_tui.app.posting import application_exporter, games_played, rules_exporter
from tales_tui.core.offers import Link, Menu, Offer
from tales_tui.core.text import counted
from tales_tui.games import GAMES, game_named


def _posts(around: Surroundings) -> list[Link]:
    played = games_played(around.folder)
    return [
        Link("export", rules_exporter(around), "Post or print the rules", "with the homebrew"),
        *(
            Link("export", application_exporter(around, game.id), "A blank application", game.title)
            for game in played
        ),
    ]


def campaign_menu(around: Surroundings) -> Menu:
    library = around.folder.library
    steps: list[Offer | Link] = [Offer("campaign", label="Name and house rules")]
    for game in map(game_named, GAMES):
        steps += game.campaign_offers(library.campaign)
    steps += [
        Link(
            "packs", label="Homebrew packs", aside=f"{counted(len(library.packs), 'pack')} in use"
        ),
        *([] if library.faults else _posts(around)),
        Link("role", "folders", "Switch to another campaign"),
    ]
    fault = "".join(f"Mend this before posting the rules. {said}" for said in library.faults[:1])
    return Menu(getattr(library.campaign, "name", "") or "The campaign", steps, fault)
