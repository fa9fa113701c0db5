"""Reading the items of a Tavern Tales post: `Name (tags): Trait (Choice), Trait`."""

import re

from tales_tui.core.text import fold, split_choice
from tales_tui.core.typed import quoted
from tales_tui.posts.markup import PostLine
from tales_tui.posts.phrases import head_and_tail, listed_parts, number_in, peel_tags
from tales_tui.posts.tavern_traits import TraitMatcher
from tales_tui.tavern.model import Item
from tales_tui.tavern.prices import item_price, item_slots

BODY = "Body"
_SLOTS = r"([0-9]{1,3}) ?slots?"
_VALUE = r"(?:value|worth):? ([0-9]{1,7})(?: treasure)?"
_PRICE = r"([0-9]{1,7}) ?(?:treasure|tr?|cost)"
_TAG = re.compile(
    rf"{_SLOTS}|{_VALUE}|{_PRICE}|(unidentified )?magic|two[- ]handed|2h|no slots?|body"
)
_AS_WE_PRINT = re.compile(r"(.+?) \(([0-9]+ slots?(?:, [a-zT0-9 ]+)*)\)(?:: (.*))?")


def _is_tag(word: str) -> bool:
    return bool(_TAG.fullmatch(fold(word)))


def item_lines(text: str, matcher: TraitMatcher) -> list[str]:
    """The items in a list on one line, where commas also part an item's traits."""
    found: list[str] = []
    for part in listed_parts(text):
        if found and head_and_tail(found[-1])[1] and (_is_tag(part) or matcher.known(part)):
            found[-1] += f", {part}"
        else:
            found.append(part)
    return found


def _parts(text: str, matcher: TraitMatcher) -> tuple[str, list[str]]:
    """An item's name, and everything that is said about it."""
    if matcher.exact and (ours := _AS_WE_PRINT.fullmatch(text)):
        return ours[1], [*listed_parts(ours[2]), *filter(None, [ours[3]])]
    if matcher.exact and (body := re.fullmatch(r"Body \([0-9]+ Treasure\): (.*)", text)):
        return BODY, [body[1]]

    def about_it(word: str) -> bool:
        choices = (fold(choice) for trait in matcher.listing for choice in trait.choices)
        return _is_tag(word) or fold(word) in choices or matcher.names_a_trait(word)

    head, tail = head_and_tail(text)
    name, before = peel_tags(head, about_it)
    tail, after = peel_tags(tail, lambda word: re.fullmatch(_SLOTS, fold(word)))
    if not before and (bracket := split_choice(name))[1] and matcher.names_a_trait(bracket[1]):
        name, before = bracket[0], listed_parts(bracket[1])
    return name, before + after + listed_parts(tail)


def read_item(text: str, under: list[PostLine], matcher: TraitMatcher) -> tuple[Item, bool]:
    """The item, and whether the post gives its slots."""
    name, parts = _parts(text, matcher)
    notes = []
    for line in under:
        said = re.sub(r"(?i)^(slots?): ?(\d+)$", r"\2 \1", re.sub(r"(?i)^traits?: ", "", line.text))
        if matcher.exact or line.struck or len(said) > 200:
            notes.append(line.as_written())
        elif line.bullet or _is_tag(said) or matcher.names_a_trait(said.split(",")[0]):
            parts += listed_parts(said)
        else:
            notes.append(line.as_written())
    tags = [fold(part) for part in parts if _is_tag(part)]
    traits = []
    for mention in matcher.mentions(", ".join(part for part in parts if not _is_tag(part))):
        if trait := matcher.owned(mention):
            traits.append(trait)
        else:
            matcher.report.append(
                f"{name}: {quoted(mention.title)} is no item trait, and has no category. "
                "It is in the item's notes, and costs nothing."
            )
        if not trait or (mention.text and mention.text != trait.summary):
            notes.append(": ".join(filter(None, (mention.title, mention.text))))
    magic = next((tag for tag in tags if tag.endswith("magic")), "")
    if "body" in tags:
        name, notes = BODY, [name, *notes]
    item = Item(
        name=name,
        value=number_in(_VALUE, tags) or 0,
        magic=bool(magic),
        identified=not magic.startswith("un"),
        notes="\n".join(notes),
        traits=tuple(traits),
    )
    sizes = (re.sub("two.handed|^2h$", "2 slots", tag).replace("no slot", "0 slot") for tag in tags)
    slots = number_in(_SLOTS, sizes)
    if slots is not None:
        # What is stated is what the item fills, after any traits that change that.
        added = item_slots(item.but(slots=100)) - 100
        item = item.but(slots=max(slots - added, 0))
    return _priced(item, number_in(_PRICE, tags), matcher.report), slots is not None


def _priced(item: Item, stated: int | None, report: list[str]) -> Item:
    if stated is None or stated == item_price(item) or fold(item.name) == fold(BODY):
        return item
    if not item_price(item):
        report.append(f"{item.name} has no traits, so took its {stated} Treasure as its own value.")
        return item.but(value=stated)
    report.append(
        f"The post prices {item.name} at {stated} Treasure. "
        f"That does NOT agree: it is {item_price(item)}."
    )
    return item
