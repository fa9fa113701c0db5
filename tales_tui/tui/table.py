"""The GM's table: the party, the challenges in play, and whose turn it is."""

from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from tales_tui.core.edits import Refusal, errors
from tales_tui.core.errors import Unreadable
from tales_tui.core.model import Character
from tales_tui.games import game_of
from tales_tui.storage.audit import Audit
from tales_tui.storage.folder import TABLE, Folder
from tales_tui.storage.writing import unused_path
from tales_tui.tavern import table as edits
from tales_tui.tavern.model import Hero
from tales_tui.tavern.table import Table
from tales_tui.tui import table_forms
from tales_tui.tui.editor import Editor
from tales_tui.tui.loading import load_sheets
from tales_tui.tui.open_file import OpenFile
from tales_tui.tui.saving import SavingScreen
from tales_tui.tui.styles import ACCENT, BAD, CAUTION, MUTED, STRONG, boxes, lines, spread, styled
from tales_tui.tui.widgets.rows import Column, ListRow, Rows
from tales_tui.tui.widgets.text import Note


class TableScreen(SavingScreen[Table]):
    AUTO_FOCUS = "#party"
    HELP = """
        Turns alternate: the GM, a player, the GM, the next player. Players may change their order
        between rounds. A hero who sits out takes no turns and no awards.

        A challenge has a Challenge Number. Each Good Tale marks at least one box, a Condition holds
        one, and with none left it is defeated. A monster comes from its sheet as a copy, so one
        sheet can make several.

        The table is saved as table.toml, so it is as you left it days later. An award is written
        to each hero's own ledger, and is corrected there, not undone here.
    """
    BINDINGS = [
        Binding("n,space", "next_turn", "next turn", tooltip="Pass the turn on"),
        Binding("g", "award", "award", tooltip="Give an award to everyone at the table"),
        Binding("a", "add", "challenge", tooltip="Bring a challenge or a monster into play"),
        Binding(
            "plus,equals_sign,right",
            "step(1)",
            "damage",
            key_display="+/-",
            tooltip="Damage a challenge, or clear damage",
        ),
        Binding("minus,left", "step(-1)", show=False),
        Binding(
            "K,left_square_bracket",
            "move(-1)",
            "order",
            key_display="K/J",
            tooltip="Move a hero earlier or later",
        ),
        Binding("J,right_square_bracket", "move(1)", show=False),
        Binding("enter", "choose", "open", tooltip="Open a hero's sheet, or edit a challenge"),
        Binding(
            "d,delete", "remove", "sit out/remove", tooltip="Sit a hero out, or remove a challenge"
        ),
        Binding("e", "end", "end challenge", tooltip="End the challenge for everyone at the table"),
        Binding("x", "export", "export", tooltip="Export the whole party"),
    ]

    def __init__(self, folder: Folder) -> None:
        super().__init__(OpenFile(folder.document(TABLE, Table)))
        self.heroes: dict[str, tuple[Character, Audit]] = {}
        self.monsters: list[Hero] = []
        self._unreadable: list[str] = []
        self.turn, self.detail = Note(classes="line"), Note(classes="detail")
        self.party = Rows(
            Column(width=1),
            Column(),
            Column(width=45, needs=110),
            Column(width=24),
            Column(width=14),
            Column(),
            title="Party",
            id="party",
        )
        self.challenges = Rows(
            Column(),
            Column(width=10),
            Column(width=9),
            Column(),
            title="Challenges",
            id="challenges",
        )

    def contents(self) -> ComposeResult:
        yield from (self.turn, self.party, self.challenges, self.detail)

    def on_screen_resume(self) -> None:
        self.reload()

    def reload(self) -> None:
        self.in_background(partial(load_sheets, self.folder, self._take))

    def _take(self, audits: list[Audit], total: int) -> None:
        if len(audits) < total:
            self.turn.show((f"Reading {len(audits)} of {total}…", MUTED))
            return
        read = [(audit.character, audit) for audit in audits if audit.character]
        self.heroes = {a.path.name: (c, a) for c, a in read if game_of(c).overview(c).in_party}
        self.monsters = [c for c, _ in read if isinstance(c, Hero) and c.kind == "monster"]
        self._unreadable = [audit.path.name for audit in audits if audit.character is None]
        self.redraw()

    @property
    def present(self) -> list[Path]:
        return [self.heroes[seat][1].path for seat in self.file.value.present([*self.heroes])]

    def copy_path(self) -> Path:
        """A name that the roster does not take for a sheet."""
        return unused_path(self.folder.path, "table.copy", ".toml")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # A folder has one table, so another file is only a way out of a failed save.
        unneeded = action == "save_as" and not self.file.failure
        return not unneeded and super().check_action(action, parameters)

    def standing(self) -> Content:
        names = ", ".join(self._unreadable)
        return styled(
            (f"! Not at the table, as they can't be read: {names}" * bool(names), CAUTION)
        )

    def redraw(self) -> None:
        table, seats = self.file.value, [*self.heroes]
        title = styled(("The table", STRONG), (f" · round {table.round}", MUTED))
        self.heading.show(lambda width: spread(title, self.saved_state(), width))
        up = table.up(seats)
        name = self.heroes[up][0].name if up else "nobody"
        now, then = ("The GM", name) if table.gm_turn else (name, "the GM")
        self.turn.show(styled("Turn: ", (now, STRONG), (f", then {then}", MUTED)))
        none = ListRow(None, ("No heroes yet. Press q, then n, to build one.",), MUTED)
        self.party.show(
            [self._hero_line(seat, seat == up) for seat in table.seats(seats)] or [none]
        )
        rows = [
            ListRow(
                index,
                (
                    challenge.name,
                    boxes(challenge.number - challenge.left, challenge.number, BAD),
                    f"{challenge.left} left" if challenge.left else ("defeated", STRONG),
                    ("; ".join(challenge.conditions), CAUTION),
                ),
            )
            for index, challenge in enumerate(table.challenges)
        ]
        self.challenges.show(
            [*rows, ListRow("add", ("+ Add a challenge or a monster (a)",), ACCENT)]
        )
        self.on_rows_moved()
        self.show_message(self.message)

    def _hero_line(self, seat: str, up: bool) -> ListRow:
        table, (hero, audit) = self.file.value, self.heroes[seat]
        overview = game_of(hero).overview(hero)
        state = styled(
            ("sits out " * (seat in table.away), MUTED),
            ("building " * (overview.kind == "building"), MUTED),
            ("" if audit.legal else "✗ problems ", BAD),
            ("; ".join(overview.conditions), CAUTION),
        )
        mark = ("›" if table.gm_turn else "★") if up else ""
        cells = (
            (mark, STRONG),
            hero.name,
            overview.stats,
            overview.balances,
            overview.health,
            state,
        )
        return ListRow(seat, cells, MUTED if seat in table.away else "")

    def on_descendant_focus(self) -> None:
        self.on_rows_moved()

    def on_rows_moved(self) -> None:
        if (seat := self._seat) is not None:
            hero, audit = self.heroes[seat]
            overview = game_of(hero).overview(hero)
            broken = [(f"✗ {problem.message}", BAD) for problem in errors(audit.problems)[:1]]
            conditions = ("; ".join(overview.conditions), CAUTION)
            self.detail.show(lines(overview.stats, *broken, overview.boxes, conditions), hero.name)
        elif (index := self._challenge) is not None:
            challenge = self.file.value.challenges[index]
            self.detail.show(challenge.notes or ("No notes.", MUTED), challenge.name)
        else:
            self.detail.show(
                ("A locked gate, a storm at sea, a goblin chief.", MUTED), "Challenges"
            )

    @property
    def _seat(self) -> str | None:
        return None if self.focused is self.challenges else self.party.selected

    @property
    def _challenge(self) -> int | None:
        index = self.challenges.selected
        return index if self.focused is self.challenges and isinstance(index, int) else None

    def action_next_turn(self) -> None:
        self.commit(edits.next_turn(self.file.value, [*self.heroes]))

    def action_move(self, step: int) -> None:
        if seat := self._seat:
            self.commit(edits.move_seat(self.file.value, [*self.heroes], seat, step))
        else:
            self.show_outcome(Refusal("Select a hero first."))

    def action_step(self, step: int) -> None:
        if (index := self._challenge) is not None:
            self.commit(edits.damage_challenge(self.file.value, index, step))
        else:
            self.show_outcome(
                Refusal("Tab to a challenge first. For a hero's boxes, open the sheet.")
            )

    def action_remove(self) -> None:
        if seat := self._seat:
            self.commit(edits.toggle_away(self.file.value, seat, self.heroes[seat][0].name))
        elif (index := self._challenge) is not None:
            self.commit(edits.remove_challenge(self.file.value, index))

    def action_choose(self) -> None:
        if seat := self._seat:
            try:
                document = self.folder.open_sheet(self.heroes[seat][1].path)
            except Unreadable as error:
                self.show_outcome(Refusal(str(error)))
                return
            self.show_message()
            self.app.push_screen(Editor(OpenFile(document)))
        elif (index := self._challenge) is not None:
            table_forms.change_challenge(self, index)
        else:
            self.action_add()

    def action_add(self) -> None:
        table_forms.add_challenge(self)

    def action_end(self) -> None:
        table_forms.end_challenge(self)

    def action_award(self) -> None:
        table_forms.award(self)

    def action_export(self) -> None:
        from tales_tui.tui.dialogs.export import Export

        if party := [self.heroes[path.name][0] for path in self.present]:
            self.app.push_screen(Export(party, self.folder.path / "party.toml"))
        else:
            self.show_outcome(Refusal("There is nobody at the table to export."))
