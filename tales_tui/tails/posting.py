"""This game's part of a campaign's rules as they are posted, and its blank application."""

from tales_tui.core.application import blanks, example
from tales_tui.core.library import Library
from tales_tui.core.sheet import Row, Section
from tales_tui.tails.cards import STATS, Kind
from tales_tui.tails.catalogue import own_cards
from tales_tui.tails.narrator import OURS, narrator_of

EXAMPLES = (
    "Keen Nose: You smell rain a day early.",
    "Step In: Take a hit meant for a friend.",
    "Staff (attack +2, damage 1d6, Might)",
    "Bark plate (Dodge -2, Mettle +3)",
    "Honey cake x3",
)


def rule_sections(library: Library) -> list[Section]:
    narrator = narrator_of(library.campaign)
    dcs = tuple(Row(name, str(dc)) for name, dc in narrator.named().items())
    budget = (Row("Own bonuses", narrator.budget.in_words()),) if narrator.budget else ()
    return [
        Section("The narrator's DCs", "fields", dcs),
        Section("", "prose", (Row("", text=OURS),) if narrator.is_suggestion else ()),
        Section("Budget", "fields", budget, "a house rule"),
    ]


def _on_offer(library: Library, kind: Kind, label: str) -> list[Row]:
    cards = (
        f"{c.name} ({c.numbers()})" if c.numbers() else c.name for c in own_cards(library, kind)
    )
    text = "; ".join(cards)
    return [Row(label, text=text)] if text else []


def application(library: Library) -> tuple[list[Row], list[Section]]:
    budget = narrator_of(library.campaign).budget
    own = f"Your own part is {budget.in_words()}." if budget else "Agree yours with the narrator."
    guide = [
        Row(
            "Bonuses",
            text=f"Write each whole: your own part, plus what your species and Calling add. {own}",
        ),
        Row(
            "Cards",
            text="For a card of this campaign's, its name is enough. For any other, put its "
            "numbers in brackets after its name, such as (Swift +2, Keen +1).",
        ),
        *_on_offer(library, "species", "Species to choose from"),
        *_on_offer(library, "calling", "Callings to choose from"),
        *_on_offer(library, "weapons", "Weapons to choose from"),
        *_on_offer(library, "armor", "Armor to choose from"),
    ]
    lists = zip(("Trickles", "Gifts", "Weapons", "Armor", "Gear"), EXAMPLES, strict=True)
    form = [
        Section("", "fields", blanks("Species", "Calling", "Purse")),
        Section("Stats", "fields", blanks(*map(str.title, STATS))),
        *(Section(title, "entries", (example(line),)) for title, line in lists),
    ]
    return guide, form
