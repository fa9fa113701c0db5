"""Tavern Tales at the GM's table: challenges, copies of monsters, and turns that alternate."""

from collections.abc import Iterator, Sequence

from tales_tui.core.actions import Action, Context, declared_in
from tales_tui.core.cells import Marked
from tales_tui.core.edits import value_or
from tales_tui.core.game_table import GameTable, Scene, State, Turn
from tales_tui.core.offers import Offer, Offers
from tales_tui.core.refs import refs
from tales_tui.core.views import Line
from tales_tui.tavern.challenge import Challenge
from tales_tui.tavern.edits.refills import end_challenge
from tales_tui.tavern.model import Hero, OtherShape
from tales_tui.tavern.secrets import public
from tales_tui.tavern.sheet import box_line
from tales_tui.tavern.trackers import boxes_left, trackers

_MOST_DRAWN = 8


class TavernTable(GameTable):
    foe_model = Challenge
    foes_title = "Challenges"
    adds = "Add a challenge or a monster"
    help = """
    In Tavern Tales turns alternate: the GM, a player, the GM, the next player. Each Good Tale marks
    at least one box of a challenge, a Condition holds one, and with none left it is defeated. A
    monster comes as a numbered copy with marks of its own, so its sheet is never wounded.
    """

    def actions(self) -> Iterator[Action]:
        return declared_in("tales_tui.tavern.actions", ["table"])

    def marking(self, subject: Hero) -> Iterator[Action]:
        return declared_in("tales_tui.tavern.actions", ["play", "trackers", "rolling"])

    def turns(self, scene: Scene) -> list[Turn]:
        present, seats = scene.present, dict.fromkeys((*scene.table.order, *scene.heroes))
        return [Turn(seat, gm, seat not in present) for seat in seats for gm in (True, False)]

    def subject(self, foe: Challenge) -> Hero:
        return foe.as_monster()

    def with_subject(self, foe: Challenge, subject: Hero) -> Challenge:
        return foe.marked_as(subject)

    def stands_alone(self, minion: Hero) -> bool:
        return not isinstance(minion, OtherShape)

    def state(self, subject: Hero) -> State:
        left, most = boxes_left(subject), subject.rules.challenge_number
        return State(
            left,
            most,
            f"{left} left" if left else "defeated",
            Marked(most - left, most, "bad") if most <= _MOST_DRAWN else "",
            subject.play.conditions,
            box_line(subject, "{name} {left} left"),
        )

    def lines(self, subject: Hero, context: Context) -> Sequence[Line]:
        from tales_tui.tavern.views.table import lines

        return [*lines(subject)]

    def offers(self, subject: Hero) -> Offers:
        from tales_tui.tavern.views.table import offers

        return offers(subject)

    def table_offers(self, scene: Scene, key: str) -> Offers:
        found = [foe for foe in scene.table.foes if foe.key == key]
        return {"edit": Offer("change-challenge", {"challenge": found[0].name})} if found else {}

    def adding(self, scene: Scene) -> list[Offer]:
        monsters = [monster for monster in scene.monsters if isinstance(monster, Hero)]
        return [
            Offer("add-challenge", label="A challenge…"),
            *(
                Offer(
                    "add-monster",
                    {"monster": ref},
                    str(ref),
                    f"Challenge Number {monster.rules.challenge_number}",
                )
                for ref, monster in zip(refs(m.name for m in monsters), monsters, strict=True)
            ),
        ]

    def rested(self, subject: Hero) -> Hero:
        return value_or(subject, end_challenge(subject))

    def fresh(self, foe: Challenge) -> Challenge:
        return foe.marked_as(self.rested(foe.as_monster())).but(conditions=())

    def secrets(self, character: Hero) -> Sequence[str]:
        builds = (character, *character.minions)
        items = [item.name for build in builds for item in build.items if not item.identified]
        if not items:
            return ()
        known = {tracker.name for tracker in trackers(public(character))}
        return [*items, *(t.name for t in trackers(character) if t.name not in known)]
