"""What a game declares of the GM's table: its foes, its turn order and its actions."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from tales_tui.core.actions import Action, Context
from tales_tui.core.cells import Cell
from tales_tui.core.model import Character
from tales_tui.core.offers import Offer, Offers
from tales_tui.core.table import Foe, Table
from tales_tui.core.views import Line


class Scene(NamedTuple):
    """What the table's own actions act on."""

    table: Table
    heroes: Mapping[str, Character]
    """By seat, and whether they sit out or not."""
    monsters: Sequence[Character] = ()
    """The folder's other sheets, to make copies of."""

    @property
    def present(self) -> list[str]:
        return self.table.present(self.heroes)


class Move(NamedTuple):
    """What an action at the table makes. Its label goes in the log, and in the round's post."""

    table: Table
    heroes: Mapping[str, Character] = {}
    """Those that it changes, by seat."""
    who: str = ""
    about: Sequence[Foe] = ()
    """The foes that the label names. While one is hidden, so is the label."""
    public: str | None = None
    """What the post says in place of the label. Empty for what only the GM is told."""
    veiled: str = ""
    """What the post says while a foe's numbers are hidden."""
    opens: bool = False
    """Whether the log starts another round."""


class Turn(NamedTuple):
    key: str
    """Whose it is or, if it is the GM's, who follows."""
    gm: bool = False
    skipped: bool = False


class State(NamedTuple):
    """How a hero, a minion or a foe stands."""

    left: int
    most: int
    words: str
    """Such as "2 left"."""
    drawn: Cell = ""
    conditions: Sequence[str] = ()
    more: str = ""
    """What else stands between them and harm."""
    burden: str = ""
    """What weighs on them and is no Condition, such as "2 Specks"."""

    @property
    def troubles(self) -> str:
        return "; ".join(filter(None, (self.burden, *self.conditions)))

    @property
    def in_full(self) -> str:
        """Such as "2 of 3 left", for a reader who does not see the boxes."""
        return self.words.replace(str(self.left), f"{self.left} of {self.most}", 1)

    @property
    def roughly(self) -> str:
        """With no numbers."""
        return "defeated" if not self.left else "hurt" if self.left < self.most else "unhurt"


class GameTable(ABC):
    """A `subject` is what the marking actions take: a hero, a minion, or what a foe is seen as."""

    foe_model: ClassVar[type[Foe]]
    foes_title: ClassVar[str]
    adds: ClassVar[str]
    """The label of the button that brings foes in."""
    runner: ClassVar[str] = "the GM"
    help: ClassVar[str] = ""

    @abstractmethod
    def actions(self) -> Iterator[Action]:
        """Each takes a `Scene`, and makes a `Move`."""

    @abstractmethod
    def marking(self, subject: Any) -> Iterator[Action]: ...

    @abstractmethod
    def turns(self, scene: Scene) -> list[Turn]:
        """A whole round."""

    def leads(self, table: Table) -> bool:
        """Whether its turn order holds even where the heroes are of several games."""
        return False

    def subject(self, foe: Any) -> Any:
        return foe

    def with_subject(self, foe: Any, subject: Any) -> Foe:
        marked: Foe = subject
        return marked

    def stands_alone(self, minion: Any) -> bool:
        """Whether it has a row of its own."""
        return True

    @abstractmethod
    def state(self, subject: Any) -> State: ...

    @abstractmethod
    def lines(self, subject: Any, context: Context) -> Sequence[Line]:
        """All that can be marked, with the health first, and then the text to have at hand."""

    @abstractmethod
    def offers(self, subject: Any) -> Offers:
        """Of marking actions, by role, whichever of its lines is selected."""

    def table_offers(self, scene: Scene, key: str) -> Offers:
        """Of its `actions`, by role, for the hero or foe with that key."""
        return {}

    @abstractmethod
    def adding(self, scene: Scene) -> list[Offer]: ...

    def rested(self, subject: Any) -> Any:
        """As the end of a challenge leaves it."""
        return subject

    @abstractmethod
    def fresh(self, foe: Any) -> Foe:
        """Another like it, that nothing has happened to."""

    def secrets(self, character: Any) -> Sequence[str]:
        """Names whose mention in the log would tell what `Game.public` leaves out."""
        return ()
