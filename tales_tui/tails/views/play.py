"""The Play tab: how the hero is doing, what they can do, and what can be rolled."""

from collections.abc import Iterator, Sequence

from tales_tui.core.actions import Context
from tales_tui.core.cells import Button, Cell, Hint, Marked, Meter, Span, muted, strong
from tales_tui.core.offers import Link, Menu, Offer, Offers, Step, refused
from tales_tui.core.refs import Ref, refs
from tales_tui.core.roll_log import log_line, whole_log
from tales_tui.core.text import one_line
from tales_tui.core.views import Detail, Line, ListRow, Query, RowList, View
from tales_tui.tails.conditions import EFFECTS, NAMED, Condition
from tales_tui.tails.model import MOST_SPECKS, Hero
from tales_tui.tails.narrator import OURS, narrator_of
from tales_tui.tails.numbers import hp, max_hp, overwhelmed
from tales_tui.tails.rolls import HOLD_FAST
from tales_tui.tails.views.rolling import Rolls

_HELP = """
    Press {search} and type a verb, such as "sneak", then {choose} to roll it. A roll is a d20 plus
    the stat, and succeeds if it meets the narrator's DC. With advantage you keep the higher of two
    dice, and with disadvantage the lower. For an attack, set the DC to the target's Dodge. Press
    {roll} to type in dice that you rolled yourself, {reason} to say why you have advantage,
    and {stat} to choose the stat for a defensive verb.

    Press {condition} to gain a Condition. Blinded gives disadvantage, and Frozen gives it on
    attacks. The chances and the rolls allow for them.

    When you are attacked there are two steps. It lands if the attacker's roll meets your Dodge.
    Then you lose the damage less your Mettle, and always at least 1 HP.

    At 0 HP you gain a Shadow Speck and get back up with 1d6 HP. Then you Hold Fast, and a success
    shakes that Speck off. At three Specks you are Overwhelmed: you can move and speak, but take no
    Actions until a friend helps or you succeed at a Hold Fast. A hero never leaves the story.

    This builder does not have the game's table of DCs. Your narrator can keep their own in the
    campaign: select the DC and press {choose} to pick one. Until then, ours is only an example.
"""
_FIRST_STEP = Hint("Pick a verb and press {choose}. If you are attacked, press {hit}.", "muted")
_NO_DCS = muted("Ask your narrator, who can keep their DCs in the campaign. 10 is our example.")
_NO_ABILITIES = "Gifts and Trickles come with your Calling and your species."


def view(hero: Hero, context: Context, query: Query) -> View:
    rolls = Rolls(hero, query, narrator_of(context.library.campaign))
    you = _You(hero, rolls)
    offers = {
        **you.things,
        "edge": rolls.edge_step(1),
        "reason": rolls.reasons(),
        "more": rolls.dc_step(1),
        "less": rolls.dc_step(-1),
        "log": whole_log(query),
        "remove": refused("Select a Condition to shed it."),
    }
    lists = [RowList("You", you.rows(), you.detail, you.offers), rolls.shown(), abilities(hero)]
    return View(_HELP, lists, offers, log_line(query))


def abilities(hero: Hero) -> RowList:
    cards = [card for card in (hero.calling, hero.species) if card]
    known = [(a.name, card.ABILITY, a.text) for card in cards for a in card.abilities]
    known += [(gain.name, f"level {gain.level}", gain.text) for gain in hero.gains if gain.name]
    rows = [
        ListRow(n, [[Span(name, "bold"), "  ", muted(one_line(text))]])
        for n, (name, _, text) in enumerate(known)
    ]

    def detail(key: int | None) -> Detail:
        if key is None:
            return Detail()
        name, source, text = known[key]
        return Detail(name, [[strong(f"{name} ({source}): "), text or muted("See your card.")]])

    return RowList(
        "Gifts and Trickles",
        rows or [ListRow(None, [_NO_ABILITIES], "muted")],
        detail,
        lambda key: {"choose": refused("To use it, tell your narrator.")},
    )


HP_OFFERS: Offers = {
    "choose": Offer("heal"),
    "more": Offer("heal", {"amount": "1"}, ready=True),
    "less": Offer("lose-hp"),
}


def hp_row(now: int, most: int, size: int) -> ListRow:
    return ListRow("hp", ("HP", [Meter(now, most, size, "good"), f" {now} left"]))


def health_lines(hero: Hero, size: int = 8) -> Iterator[Line]:
    now, specks = hp(hero), hero.play.specks
    row = hp_row(now, max_hp(hero).total, size)
    yield Line(row, "", HP_OFFERS if now else {**HP_OFFERS, "choose": Offer("bounce-back")})
    row = ListRow("specks", ("Specks", [Marked(specks, MOST_SPECKS, "bad"), f" {specks} held"]))
    more = Offer("add-speck")
    yield Line(row, "", {"choose": more, "more": more, "less": Offer("shed-speck")})


def condition_lines(held: Sequence[Condition]) -> Iterator[Line]:
    for ref, each in zip(refs(each.name for each in held), held, strict=True):
        helps = each.does in ("advantage", "attack-advantage")
        name = Span(ref.name, "good", "yes") if helps else Span(ref.name, "caution", "warning")
        said = " ".join(filter(None, (f"{EFFECTS[each.does].capitalize()}.", each.notes)))
        shed = Offer("shed-condition", {"condition": ref})
        about: Cell = [said, " ", Hint("Press {remove} to shed it.", "muted")]
        yield Line(ListRow(ref, [name]), about, dict.fromkeys(("choose", "remove", "less"), shed))


def condition_menu(held: Sequence[Condition]) -> Menu:
    known = refs(each.name for each in held)
    steps: list[Offer | Link] = [
        Offer("add-condition", {"name": name}, name, EFFECTS[effect], ready=True)
        for name, effect in NAMED.items()
        if Ref(name) not in known
    ]
    steps.append(Offer("add-condition", label="One of your own…"))
    steps += [Offer("shed-condition", {"condition": ref}, f"Shed {ref}") for ref in known]
    return Menu("Conditions", steps)


class _You:
    def __init__(self, hero: Hero, rolls: Rolls) -> None:
        self.hero, self.rolls = hero, rolls
        self.health = {line.row.key: line for line in health_lines(hero)}
        self.conditions = {line.row.key: line for line in condition_lines(hero.play.conditions)}
        self.things: dict[str, Step] = {
            "hit": Offer("attacked" if hp(hero) else "bounce-back"),
            "damage": Offer("damage"),
            "heal": Offer("heal" if hp(hero) else "bounce-back"),
            "friend": Offer("friend-helps"),
            "hold": rolls.hold_fast(),
            "condition": condition_menu(hero.play.conditions),
        }

    def rows(self) -> list[ListRow]:
        hero, rolls = self.hero, self.rolls
        rows = [
            *(line.row for line in self.health.values()),
            ListRow("dc", ("DC", [strong(str(rolls.dc)), f" {rolls.dc_name}"])),
            ListRow("edge", ("Roll", strong(rolls.edge))),
        ]
        if rolls.reason:
            rows.append(ListRow(None, [rolls.reason], "muted", indent=2))
        if overwhelmed(hero):
            rows.append(ListRow(None, ["Overwhelmed!"], "alarm"))
        rows += [line.row for line in self.conditions.values()]
        labels = {"hit": "I'm attacked", "damage": "Take damage", "heal": "Heal"}
        if not hp(hero):
            labels = {"hit": "Bounce back"}
        elif overwhelmed(hero):
            labels = {"friend": "A friend helps", "hold": HOLD_FAST, **labels}
        labels["condition"] = "Conditions"
        buttons = (Button(label, role, adds=False) for role, label in labels.items())
        return rows + [ListRow(button.role, [button], "accent") for button in buttons]

    def detail(self, key: str | Ref) -> Detail:
        if key == "dc":
            narrator = self.rolls.narrator
            ours = muted(f" {OURS}") if narrator.is_suggestion else ""
            known = narrator.dcs_in_words()
            return Detail("DC", [[f"{known}.", ours] if known else _NO_DCS])
        if not isinstance(key, Ref):
            return Detail("Your turn", [_FIRST_STEP])
        return Detail(key.name, [self.conditions[key].about])

    def offers(self, key: str | Ref) -> Offers:
        if isinstance(key, Ref) or key in self.health:
            return {**self.health, **self.conditions}[key].offers
        if key == "edge":
            up, down = self.rolls.edge_step(1), self.rolls.edge_step(-1)
            return {"choose": self.rolls.reasons(), "more": up, "less": down}
        if key == "dc":
            higher = self.rolls.dc_step(1)
            return {"choose": self.rolls.dcs(), "more": higher, "less": self.rolls.dc_step(-1)}
        return {"choose": self.things[key]}
