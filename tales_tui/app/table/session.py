"""The GM's table, open. Each action starts from the files as they are, and saves or is refused."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zlib import crc32

from tales_tui.app.actor import Actor, Args, Job, Surroundings, with_notices
from tales_tui.app.audit import Audit
from tales_tui.app.drafts import Drafts
from tales_tui.app.open_file import OpenFile, Whole
from tales_tui.app.standing import Standings
from tales_tui.app.table.figures import Everyone, Figure, for_figure, games, in_play, rules_of
from tales_tui.app.table.log import Log, LogLine, told
from tales_tui.app.table.party import Member, Party
from tales_tui.app.table.post import round_post
from tales_tui.app.table.rolls import DEFEATED, public_words, with_defeat
from tales_tui.app.table.seats import Seats
from tales_tui.app.table.steps import save_step
from tales_tui.core.actions import Action, declared_in
from tales_tui.core.edits import Done, Outcome
from tales_tui.core.errors import ChangedOnDisk
from tales_tui.core.game_table import Move, Scene
from tales_tui.core.model import Character
from tales_tui.core.offers import Offer, Step
from tales_tui.core.refs import Ref, position
from tales_tui.core.sheet import Sheet
from tales_tui.core.table import Table, most_hidden
from tales_tui.core.typed import NotThere
from tales_tui.games import table_model
from tales_tui.storage.document import Document
from tales_tui.storage.folder import TABLE
from tales_tui.storage.listing import stamp
from tales_tui.storage.table_log import Entry
from tales_tui.storage.together import Change

if TYPE_CHECKING:
    from tales_tui.app.exporting import Exporter

_TRIES = 25


class _AtTable(Actor):
    session: "TableSession"

    def perform_or_raise(self, id: str, args: Args) -> Outcome[Any]:
        tries = 0
        while True:
            self.session.catch_up(everyone=not self.session.seated)
            try:
                return super().perform_or_raise(id, args)
            except ChangedOnDisk:
                self.session.forget()
                if (tries := tries + 1) == _TRIES:
                    raise


class TableSession(_AtTable):
    def __init__(self, around: Surroundings) -> None:
        """No sheet is read until `seat`, `catch_up` or an action. Raises `Unreadable`."""
        super().__init__(around)
        self.session, self.path = self, around.folder.path / TABLE
        self.seats, self.log, self.seated = Seats(around.folder), Log(around.folder.path), False
        self.standings = Standings(around.folder)
        self._open()
        self._everyone = Everyone(Scene(self.table, {}), {})
        self.log.catch_up()

    def _open(self) -> None:
        now = stamp(self.path)
        self.document: Document[Table] = self.around.folder.document(TABLE, table_model())
        self.table, self._stamp = self.document.value.numbered(), now

    def seat(self, audits: Sequence[Audit]) -> None:
        """Take the folder's sheets as they have just been read."""
        self.seats.take(audits)
        self.seated = True

    def catch_up(self, everyone: bool = True) -> bool:
        """Take up what has changed outside, and say whether anything had. Raises `Unreadable`."""
        before = self.table
        if stamp(self.path) != self._stamp:
            self._open()
        news = [self.table is not before, self.seats.catch_up(everyone), self.log.catch_up()]
        self.seated = True
        return self.standings.catch_up() or any(news)

    def forget(self) -> None:
        """After a save has found that a file is not as it was thought to be."""
        self.seats.forget()
        self._open()

    @property
    def revision(self) -> str:
        """Differs after each step taken here. A player's roll is no step."""
        steps = [entry.id for entry in (*self.log.done[-1:], *self.log.undone[-1:])]
        return f"{crc32(repr((self._stamp, steps)).encode()):x}"

    @property
    def scene(self) -> Scene:
        return Scene(self.table, self.seats.heroes, self.seats.monsters)

    @property
    def everyone(self) -> Everyone:
        known = self._everyone
        if not known.figures or any(
            a is not b for a, b in zip(known.scene, self.scene, strict=True)
        ):
            self._everyone = known.under(self.scene)
        return self._everyone

    def figure(self, wanted: Ref | int | str) -> "FigureSession":
        """The actor for a hero, a minion or a foe. Raises `Mistyped`."""
        known = [*self.everyone.figures]
        named = any(ref.name == wanted for ref in known)
        for ref, figure in self.everyone.figures.items():
            if figure.key in (wanted, f"{wanted}.toml") and not named:
                return FigureSession(self, ref)  # by the name of a hero's file
        place = position(wanted, [ref.name for ref in known], "hero, minion or foe")
        return FigureSession(self, known[place])

    def actor_for(self, offer: Offer) -> Actor:
        return self if offer.minion is None else FigureSession(self, offer.minion)

    def party(self) -> Party:
        folder = self.around.folder
        return Party(self.around, [Member(folder.path / s, folder) for s in self.scene.present])

    def declared(self) -> Iterator[tuple[Action, Any]]:
        scene = self.scene
        yield from ((action, scene) for action in declared_in("tales_tui.app.table", ["actions"]))
        yield from ((action, self) for action in declared_in("tales_tui.app.table", ["undoing"]))
        for game in games():
            yield from ((action, scene) for action in rules_of(game).actions())
        yield from self.party().declared()
        from tales_tui.app.file_actions import restore

        help = "The table goes back to how it was. No sheet changes."
        yield restore._replace(help=help, gm=True), OpenFile(self.document)

    def actions(self) -> list[Action]:
        """Less those of a game that nobody here plays."""
        absent = [game for game in games() if game not in in_play(self.scene, waiting=True)]
        theirs = {action.id for game in absent for action in rules_of(game).actions()}
        return [action for action in super().actions() if action.id not in theirs]

    def drafts(self) -> Drafts:
        return Drafts(self.path, "form", "the table")

    def backups(self) -> Step:
        from tales_tui.app.file_actions import backup_menu

        return backup_menu(OpenFile(self.document))

    def warm_up(self) -> None:
        """Do now the slow parts of a first action, so that it does not wait for them."""
        self.document.warm_up()
        self.seats.catch_up(everyone=False)
        Entry().model_dump_json()
        for _ in self.declared():
            pass

    def lines(self) -> Iterator[LogLine]:
        """The log, newest first."""
        return self.log.lines(self.table)

    def post(self) -> Sheet:
        """All that a player may see."""
        campaign = self.around.folder.library.campaign
        return round_post(self.everyone, self.lines(), campaign.name if campaign else "")

    def exporter(self) -> "Exporter":
        from tales_tui.app.exporting import Exporter

        return Exporter(self.around, [self.post()], f"round-{self.table.round}")

    def _carry_out(self, done: Done[Any]) -> Outcome[Any]:
        if isinstance(done.value, Whole):
            done = replace(done, value=Move(done.value.value.numbered(), public=""))
        if isinstance(done.value, Move):
            return self.make(done.value, done)
        assert isinstance(done.value, Job)
        outcome = super()._carry_out(done)
        self.catch_up(everyone=False)
        return outcome

    def make(self, move: Move, done: Done[Any]) -> Done[Any]:
        """Save a move and log it. Raises `SaveFailed` or `Unreadable`."""
        heroes = {s: hero for s, hero in move.heroes.items() if hero != self.seats.heroes[s]}
        changes = []
        for seat, hero in heroes.items():
            document = self.seats.document(seat)
            if document.value != self.seats.heroes[seat]:
                raise ChangedOnDisk(document.path)
            changes.append(Change(document, hero, _for_history(move, done, hero)))
        if move.table != self.table:
            changes.append(Change(self.document, move.table))
        said = done.report or done.label
        named = replace(done, label=f"{move.who}: {said}" if move.who else said, report="")
        if not changes and move.public == "" and not done.faces:
            return named
        notices = save_step(self.log.folder, changes, self._entry(move, done), "the change", {})
        if move.table != self.table:
            self.table, self._stamp = move.table, stamp(self.path)
        for seat in heroes:
            self.seats.saved(seat)
        self.log.catch_up()
        return with_notices(named, *notices)

    def _entry(self, move: Move, done: Done[Any]) -> Entry:
        staying = {foe.name for foe in move.table.foes}
        left = [foe for foe in self.table.foes if foe.name not in staying]
        named = {foe.name: foe.hidden for foe in move.about}
        return Entry(
            who=move.who,
            text=done.report or done.label,
            public=move.public,
            veiled=move.veiled,
            foes=named,
            gone={foe.name: foe.hidden for foe in left},
            renames=len(named) == 2 and len(left) == 1 and left[0].name in named,
            faces=done.faces,
            typed=done.typed,
            ends_round=self.table.round if move.opens else None,
        )


def _for_history(move: Move, done: Done[Any], hero: Character) -> str:
    """Its player reads a sheet's history, so it says no more than the post."""
    public = done.label if move.public is None else move.public
    said = told(most_hidden(foe.hidden for foe in move.about), public, move.veiled)
    who = f"{move.who}: " if move.who not in ("", hero.name) else ""
    return f"At the table: {who}{said}" if said else "Marked at the table"


class FigureSession(_AtTable):
    """One hero, minion or foe at the table, with its own game's actions for marking it."""

    def __init__(self, session: TableSession, ref: Ref) -> None:
        super().__init__(session.around)
        self.session, self.ref = session, ref

    @property
    def figure(self) -> Figure:
        if (found := self.session.everyone.figures.get(self.ref)) is None:
            raise NotThere(f"{self.ref} is no longer at the table.")
        return found

    def declared(self) -> Iterator[tuple[Action, Any]]:
        figure = self.figure
        for action in figure.rules.marking(figure.subject):
            yield action._replace(gm=True), figure.subject

    def drafts(self) -> Drafts:
        return self.session.drafts()

    def _carry_out(self, done: Done[Any]) -> Outcome[Any]:
        figure, table = self.figure, self.session.table
        move, done = figure.replaced(table, done.value), with_defeat(done)
        if figure.foe and figure.state.left and not figure.rules.state(done.value).left:
            move = move._replace(veiled=DEFEATED)
        sheets = [each for each in (figure.owner, figure.subject) if isinstance(each, Character)]
        move = move._replace(public=public_words(done, *sheets))
        if done.value == figure.subject and not done.rolled:
            move = move._replace(public="")
        made = self.session.make(move, done)
        if done.rolled and not figure.foe:
            _keep_roll(self.session.seats.audits[figure.key].path, figure, done)
        then = None if done.then is None else for_figure(self.ref, done.then)
        return replace(made, then=then)


def _keep_roll(sheet: Path, figure: Figure, done: Done[Any]) -> None:
    from datetime import datetime

    from tales_tui.core.roll_log import Roll
    from tales_tui.storage import roll_file

    who = "" if figure.minion is None else f"{figure.name}: "
    roll = Roll(datetime.now().astimezone(), who + (done.report or done.label), who + done.rolled)
    roll_file.add(sheet, roll)
