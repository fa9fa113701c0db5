"""What the GM's table shows: the party, the challenges in play, and whose turn it is."""

from collections.abc import Sequence
from functools import partial

from tales_tui.app.audit import Audit
from tales_tui.app.party import Party, to_rest
from tales_tui.app.standing import BADGES, Standings
from tales_tui.app.table_actions import Seating
from tales_tui.core.cells import Button, Cell, Hint, Marked, Span, muted, strong
from tales_tui.core.edits import errors
from tales_tui.core.errors import Unreadable
from tales_tui.core.offers import Link, Menu, Offer, Offers, Step, cancel, refused
from tales_tui.core.refs import Ref, refs
from tales_tui.core.text import listed
from tales_tui.core.views import Detail, ListRow, RowList, View
from tales_tui.games import game_of

_HELP = """
    Turns alternate: the GM, a player, the GM, the next player. Players may change their order
    between rounds. A hero who sits out takes no turns and no awards.

    A challenge has a Challenge Number. Each Good Tale marks at least one box, a Condition holds
    one, and with none left it is defeated. A monster comes from its sheet as a copy, so one sheet
    can make several.

    The table is saved as table.toml, so it is as you left it days later. An award is written to
    each hero's own ledger, and is corrected there, not undone here.
"""
_ADD = "add"
_ABOUT_CHALLENGES = Detail("Challenges", [muted("A locked gate, a storm at sea, a goblin chief.")])


def table_view(
    at: Seating, audits: Sequence[Audit], party: Party, export: Step, standings: Standings
) -> View:
    table, up = at.table, at.table.up(at.seats)
    name = at.heroes[up].name if up else "nobody"
    now, then = ("The GM", name) if table.gm_turn else (name, "the GM")
    turn = Detail(f"round {table.round}", [["Turn: ", strong(now), muted(f", then {then}")]])
    no_hero = refused("Select a hero first.")
    no_challenge = refused("Select a challenge first. For a hero's boxes, open the sheet.")
    offers: Offers = {
        "turn": Offer("next-turn"),
        "award": Offer("award"),
        "review": Link("review"),
        "add": _adding(at),
        "end": partial(_ending, party),
        "choose": _adding(at),
        "export": export,
        "remove": refused("Select a hero or a challenge first."),
        **dict.fromkeys(("earlier", "later"), no_hero),
        **dict.fromkeys(("more", "less"), no_challenge),
    }
    hint: Cell = ""
    if unreadable := ", ".join(audit.path.name for audit in audits if audit.character is None):
        hint = Span(f"Not at the table, as they can't be read: {unreadable}", "caution", "warning")
    elif copies := ", ".join(a.character.name for a in audits if a.original and a.character):
        hint = Span(f"Not at the table, as a sync tool's copies of: {copies}", "caution", "warning")
    heroes = _heroes(at, {audit.path.name: audit for audit in audits}, standings)
    return View(_HELP, [heroes, _challenges(at)], offers, turn, hint)


def _heroes(at: Seating, audits: dict[str, Audit], standings: Standings) -> RowList:
    table, up = at.table, at.table.up(at.seats)
    named = dict(zip(at.seats, refs(hero.name for hero in at.heroes.values()), strict=True))

    def row(seat: str) -> ListRow:
        hero = at.heroes[seat]
        overview = game_of(hero).overview(hero)
        status = standings.of(audits[seat].path, hero)
        waiting = status != "approved" and standings.watched
        state: list[Cell] = [
            [BADGES[status], " "] if waiting else "",
            muted("sits out " if seat in table.away else ""),
            muted("building " if overview.kind == "building" else ""),
            "" if audits[seat].legal else Span("problems ", "bad", "no"),
            Span("; ".join(overview.conditions), "caution"),
            [" " if overview.conditions else "", BADGES[status]] if status == "approved" else "",
        ]
        mark = Span("", "strong", ("more" if table.gm_turn else "turn") if seat == up else "")
        cells = (mark, hero.name, overview.stats, overview.balances, overview.left, state)
        return ListRow(seat, cells, "muted" if seat in table.away else "")

    def detail(seat: str | None) -> Detail:
        if seat is None:
            return _ABOUT_CHALLENGES
        hero = at.heroes[seat]
        overview = game_of(hero).overview(hero)
        broken = [Span(p.message, "bad", "no") for p in errors(audits[seat].problems)[:1]]
        conditions = Span("; ".join(overview.conditions), "caution")
        title = f"{hero.name} · {standings.of(audits[seat].path, hero)}"
        return Detail(title, [overview.stats, *broken, overview.boxes_left, conditions])

    def offers(seat: str | None) -> Offers:
        if seat is None:
            return {}
        ids = {"earlier": "move-earlier", "later": "move-later", "remove": "sit-out"}
        moves = {role: Offer(id, {"hero": named[seat]}) for role, id in ids.items()}
        path = audits[seat].path
        return {"choose": Link("sheet", path), "review": Link("review", path), **moves}

    none = ListRow(None, [Hint("No heroes yet. Go back to the roster to build one.")], "muted")
    return RowList("Party", [*map(row, table.seats(at.seats))] or [none], detail, offers)


def _challenges(at: Seating) -> RowList:
    in_play = dict(zip(refs(c.name for c in at.table.challenges), at.table.challenges, strict=True))
    rows = [
        ListRow(
            ref,
            (
                challenge.name,
                Marked(challenge.number - challenge.left, challenge.number, "bad"),
                f"{challenge.left} left" if challenge.left else strong("defeated"),
                Span("; ".join(challenge.conditions), "caution"),
            ),
        )
        for ref, challenge in in_play.items()
    ]
    rows.append(ListRow(_ADD, [Button("Add a challenge or a monster", "add")], "accent"))

    def detail(key: Ref | str) -> Detail:
        if isinstance(key, str):
            return _ABOUT_CHALLENGES
        return Detail(key.name, [in_play[key].notes or muted("No notes.")])

    def offers(key: Ref | str) -> Offers:
        ids = {"choose": "change-challenge", "more": "damage", "less": "heal"}
        ids["remove"] = "remove-challenge"
        return (
            {} if key == _ADD else {role: Offer(id, {"challenge": key}) for role, id in ids.items()}
        )

    return RowList("Challenges", rows, detail, offers)


def _adding(at: Seating) -> Step:
    then = [Link("list", 1), Link("newest", 1)]
    challenge = Offer("add-challenge", label="A challenge…", then=then)
    monsters = [
        Offer("add-monster", {"monster": ref}, m.name, game_of(m).overview(m).balances, then=then)
        for ref, m in zip(refs(m.name for m in at.monsters), at.monsters, strict=True)
    ]
    return Menu("Bring into play", [challenge, *monsters]) if monsters else challenge


def _ending(party: Party) -> Step:
    try:
        names = listed(to_rest(party, party.around.context()))
    except Unreadable as error:
        return refused(str(error))
    end = Offer("end-challenge", label="End it")
    intro = f"Clears damage and defense boxes, and uses up fired ammo, for {names}."
    return Menu("End the challenge?", [end, cancel("Not yet")], intro) if names else end
