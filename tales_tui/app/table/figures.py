"""Everyone at the table: the heroes, the foes and their minions."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from tales_tui.core.game import Game
from tales_tui.core.game_table import GameTable, Move, Scene, State, Turn
from tales_tui.core.model import Character
from tales_tui.core.offers import Menu, Offer
from tales_tui.core.refs import Ref, refs
from tales_tui.core.table import Foe, Hidden, Table, unnumbered
from tales_tui.core.turns import coming
from tales_tui.core.views import Line
from tales_tui.games import DEFAULT_GAME, GAMES, game_named, game_of


def games() -> list[Game[Any]]:
    """Those that have a table."""
    return [game for game in map(game_named, GAMES) if game.table]


def rules_of(game: Game[Any]) -> GameTable:
    assert game.table is not None
    return game.table


def game_of_foe(foe: Foe) -> Game[Any]:
    return next(game for game in games() if isinstance(foe, rules_of(game).foe_model))


def in_play(scene: Scene, waiting: bool = False) -> list[Game[Any]]:
    """The games of those who are at the table or, with `waiting`, could be brought to it."""
    if waiting and not scene.heroes:
        return games()
    sheets = [*scene.heroes.values(), *scene.monsters] if waiting else []
    ids = {sheet.game for sheet in sheets or map(scene.heroes.__getitem__, scene.present)}
    found = [
        game
        for game in games()
        if game.id in ids or getattr(scene.table, rules_of(game).foe_model.FIELD)
    ]
    return found or [game_named(DEFAULT_GAME)]


def leader(scene: Scene) -> GameTable:
    """Whose turn order holds."""
    tables = [*map(rules_of, in_play(scene))]
    return next((rules for rules in tables if rules.leads(scene.table)), tables[0])


def turns_to_come(scene: Scene) -> list[Turn]:
    return coming(scene.table, leader(scene).turns(scene))


def whose(scene: Scene, turn: Turn, public: bool = False) -> str:
    if not turn.gm and turn.key in scene.heroes:
        return scene.heroes[turn.key].name
    for foe in () if turn.gm else scene.table.foes:
        if foe.key == turn.key and not (public and foe.hidden == "all"):
            return foe.name
    return leader(scene).runner


class Figure:
    """It is made anew only when its sheet or its foe changes, so what it works out is kept."""

    def __init__(self, key: str, holder: Character | Foe, minion: int | None = None) -> None:
        self.key, self.holder, self.minion = key, holder, minion
        self.game = game_of_foe(holder) if isinstance(holder, Foe) else game_of(holder)
        self.rules = rules_of(self.game)
        self.owner: Any = self.rules.subject(holder) if isinstance(holder, Foe) else holder
        self.subject = self.owner if minion is None else self.game.minions(self.owner)[minion]
        self.lines: Sequence[Line] | None = None
        """Its marks, once a view has needed them."""

    @property
    def name(self) -> str:
        name: str = self.subject.name
        return name

    @property
    def foe(self) -> Foe | None:
        return self.holder if isinstance(self.holder, Foe) else None

    @property
    def hidden(self) -> Hidden:
        return self.foe.hidden if self.foe else "nothing"

    @cached_property
    def listed(self) -> bool:
        return self.minion is None or self.rules.stands_alone(self.subject)

    @cached_property
    def state(self) -> State:
        return self.rules.state(self.subject)

    @cached_property
    def public_state(self) -> State:
        if not isinstance(self.owner, Character):
            return self.state
        shown = self.game.public(self.owner)
        return self.rules.state(
            shown if self.minion is None else self.game.minions(shown)[self.minion]
        )

    @cached_property
    def minions(self) -> list["Figure"]:
        if self.minion is not None or not isinstance(self.owner, Character):
            return []
        return [Figure(self.key, self.holder, n) for n in range(len(self.game.minions(self.owner)))]

    def copies(self, sheet: Character) -> bool:
        """Whether it is a foe that was made from that sheet."""
        if self.foe is None or sheet.game != self.game.id or self.game.overview(sheet).in_party:
            return False
        return sheet.name in (self.foe.name, unnumbered(self.foe.name), self.foe.pattern)

    def replaced(self, table: Table, subject: Any) -> Move:
        """The move that makes it this subject."""
        if self.minion is not None:
            subject = self.game.with_minion(self.owner, self.minion, subject)
        if self.foe is None:
            return Move(table, {self.key: subject}, self.name)
        after = table.with_foe(self.foe, self.rules.with_subject(self.foe, subject))
        return Move(after, who=self.name, about=[self.foe])


class Everyone(NamedTuple):
    scene: Scene
    figures: dict[Ref, Figure]
    """The heroes in their order and then the foes, each with their minions after them."""

    def under(self, scene: Scene) -> "Everyone":
        known = {(f.key, id(f.holder)): f for f in self.figures.values() if f.minion is None}
        holders: list[tuple[str, Character | Foe]] = [
            *((seat, scene.heroes[seat]) for seat in scene.table.seats(scene.heroes)),
            *((foe.key, foe) for foe in scene.table.foes),
        ]
        owners = (known.get((key, id(holder))) or Figure(key, holder) for key, holder in holders)
        found = [figure for owner in owners for figure in (owner, *owner.minions)]
        return Everyone(scene, dict(zip(refs(f.name for f in found), found, strict=True)))

    def groups(self) -> Iterator[tuple[str, list[tuple[Ref, Figure]]]]:
        """As they are listed, under titles: as one, where foes take turns among the heroes."""
        listed = [(ref, figure) for ref, figure in self.figures.items() if figure.listed]
        if (rules := leader(self.scene)).leads(self.scene.table):
            places = {turn.key: n for n, turn in enumerate(rules.turns(self.scene))}
            yield (
                "Initiative",
                sorted(listed, key=lambda each: places.get(each[1].key, len(places))),
            )
            return
        yield "Party", [each for each in listed if not each[1].foe]
        for game in games():
            if foes := [each for each in listed if each[1].foe and each[1].game is game]:
                yield rules_of(game).foes_title, foes


def for_figure(ref: Ref, step: Any) -> Any:
    """A step of a Play tab's, as one for someone at the table."""
    if isinstance(step, Menu):
        return step._replace(steps=[for_figure(ref, each) for each in step.steps])
    return step._replace(minion=step.minion or ref) if isinstance(step, Offer) else step
