"""What levels have brought, listed under a hero's cards."""

from tales_tui.core.cells import Button, Hint, muted
from tales_tui.core.offers import Offer, Offers
from tales_tui.core.refs import Ref, refs
from tales_tui.core.views import Detail, ListRow, RowList
from tales_tui.tails.model import Hero

_LEVEL_UP = "level-up"
_HOW = Hint("Press {choose} to note what it brings: an ability, stat bonuses, more HP.")
_NO_TABLE = muted("This builder has no table of levels, so ask your narrator.")


def with_levels(hero: Hero, cards: RowList) -> RowList:
    gains = dict(zip(refs(gain.title for gain in hero.gains), hero.gains, strict=True))

    def detail(key: object) -> Detail:
        if isinstance(key, Ref):
            gain = gains[key]
            return Detail(gain.title, [*filter(None, (gain.numbers(), gain.text))])
        if key == _LEVEL_UP:
            return Detail(f"Level {hero.level + 1}", [_HOW, _NO_TABLE])
        return cards.detail(key)

    def offers(key: object) -> Offers:
        if isinstance(key, Ref):
            edit = Offer("change-gain", {"gain": key})
            return {"choose": edit, "edit": edit, "remove": Offer("remove-gain", {"gain": key})}
        if key == _LEVEL_UP:
            return {"choose": Offer(_LEVEL_UP), "add": Offer(_LEVEL_UP)}
        return cards.offers(key)

    assert isinstance(cards.rows, list)
    rows = [
        *cards.rows,
        ListRow(None, [f"Level {hero.level}"], "strong"),
        *(
            ListRow(ref, [[muted(f"{g.level} "), g.name or g.numbers() or g.text]], indent=1)
            for ref, g in gains.items()
        ),
        ListRow(_LEVEL_UP, [Button("Gain a level")], "accent", indent=1),
    ]
    return RowList(cards.title, rows, detail, offers)
