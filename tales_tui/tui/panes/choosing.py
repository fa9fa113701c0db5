"""Which pane shows a tab. They are named and not imported, for a quick first frame."""

from pkgutil import resolve_name

from tales_tui.core.views import Tab
from tales_tui.tui.panes.pane import Pane

_BY_KIND = {
    "list": "panes.lists:ListPane",
    "ledger": "panes.lists:LedgerPane",
    "catalogue": "panes.catalogue:CataloguePane",
    "play": "panes.play:PlayPane",
    "sheet": "panes.sheet:SheetPane",
}
_OWN = {
    "tavern-tales": {
        "stats": "tavern.lists:StatsPane",
        "traits": "tavern.catalogues:TraitsPane",
        "items": "tavern.catalogues:ItemsPane",
        "ledger": "tavern.lists:TreasurePane",
        "play": "tavern.play:HeroPlayPane",
        "sheet": "tavern.play:HeroSheetPane",
        "plans": "tavern.plans:PlansPane",
        "minions": "tavern.lists:MinionsPane",
    },
    "tales-and-tails": {
        "stats": "tails.lists:BonusesPane",
        "cards": "tails.catalogues:CardsPane",
        "pack": "tails.catalogues:PackPane",
        "purse": "tails.lists:PursePane",
        "play": "tails.catalogues:VerbsPane",
    },
}


def pane_type(game: str, tab: Tab) -> type[Pane]:
    name = _OWN.get(game, {}).get(tab.id, _BY_KIND[tab.kind])
    found: type[Pane] = resolve_name(f"tales_tui.tui.{name}")
    return found
