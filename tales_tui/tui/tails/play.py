"""The Play tab: how the hero is doing at the left, and what can be rolled at the right."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from tales_tui.core.edits import Done, Outcome
from tales_tui.core.search import Index
from tales_tui.core.text import signed
from tales_tui.tails.d20 import EDGES, Edge, chance
from tales_tui.tails.edits import play
from tales_tui.tails.model import MOST_SPECKS, Hero
from tales_tui.tails.numbers import hp, max_hp, overwhelmed
from tales_tui.tails.rolls import EXAMPLE_DC, HOLD_FAST, Check, checks, roll_check
from tales_tui.tui.browsing_pane import BrowsingPane
from tales_tui.tui.styles import ACCENT, BAD, GOOD, MUTED, STRONG, bar, boxes, chance_bar, styled
from tales_tui.tui.tails import play_forms
from tales_tui.tui.widgets.finder import Finder
from tales_tui.tui.widgets.rows import Column, ListRow, Rows
from tales_tui.tui.widgets.text import Note, entitle

HP, SPECKS, DC, EDGE = "hp", "specks", "dc", "edge"


class PlayPane(BrowsingPane[Hero]):
    HELP = """
        Press / and type a verb, such as "sneak", then enter to roll it. A roll is a d20 plus the
        stat, and succeeds if it meets the narrator's DC. With advantage you keep the higher of two
        dice, and with disadvantage the lower. For an attack, set the DC to the target's Dodge.
        Press r to type in dice that you rolled yourself.

        When you are attacked there are two steps. It lands if the attacker's roll meets your Dodge.
        Then you lose the damage less your Mettle, and always at least 1 HP.

        At 0 HP you gain a Shadow Speck and get back up with 1d6 HP. Then you Hold Fast, and a
        success shakes that Speck off. At three Specks you are Overwhelmed: you can move and speak,
        but take no Actions until a friend helps or you succeed at a Hold Fast. A hero never leaves
        the story.

        This builder does not have the game's table of DCs, so the one it starts on is an example.
    """
    BINDINGS = [
        Binding("enter", "choose", "go", tooltip="Roll or do what is selected"),
        Binding("slash", "search", "verb", tooltip="Type a verb to roll"),
        Binding("r", "roll", "own dice", tooltip="Roll with dice that you type in"),
        Binding("h", "attacked", "hit", tooltip="Take a hit, in its two steps"),
        Binding("e", "heal", "heal", tooltip="Heal"),
        Binding(
            "plus,equals_sign",
            "step(1)",
            "change",
            key_display="+/-",
            tooltip="Change HP, Specks or the DC",
        ),
        Binding("minus", "step(-1)", show=False),
        Binding("a", "edge", "advantage", tooltip="Switch advantage and disadvantage"),
        Binding("f", "friend", show=False, tooltip="A friend helps, when you are Overwhelmed"),
    ]
    dc = EXAMPLE_DC
    edge: Edge = "normal"

    def compose(self) -> ComposeResult:
        self.yours = Rows(Column(), Column(width=14, right=True), title="You", id="you")
        self.finder = Finder(
            Column(),
            Column(width=7, needs=42),
            Column(width=9),
            Column(width=12),
            placeholder="/ to type a verb",
        )
        self.last = Note(classes="detail")
        self.last.show(
            ("Pick a verb and press enter. If you are attacked, press h.", MUTED), "Dice"
        )
        yield from (Horizontal(self.yours, self.finder, classes="split"), self.last)

    def redraw(self) -> None:
        self.yours.show(self._state_lines())
        self._list()

    def _state_lines(self) -> list[ListRow]:
        hero = self.character
        now, most = hp(hero), max_hp(hero).total
        rows = [
            ListRow(HP, ("HP", styled(bar(now, most, 8, GOOD), f" {now}/{most}"))),
            ListRow(SPECKS, ("Specks", boxes(hero.play.specks, MOST_SPECKS, BAD))),
            ListRow(DC, ("DC", (str(self.dc), STRONG))),
            ListRow(EDGE, ("Roll", (self.edge, STRONG))),
            ListRow(None, ("Overwhelmed!" * overwhelmed(hero),), f"bold {BAD}"),
        ]
        things = {"attacked": "I'm attacked (h)", "damage": "Take damage", "heal": "Heal (e)"}
        if not now:
            things = {"attacked": "Bounce back (h)"}
        elif overwhelmed(hero):
            things = {"friend": "A friend helps (f)", "hold_fast": HOLD_FAST, **things}
        return rows + [ListRow(action, (f"» {label}",), ACCENT) for action, label in things.items()]

    def _list(self, top: bool = False) -> None:
        found = checks(self.character)
        if query := self.finder.text:
            index = Index((check.name, f"{check.stat} {check.kind}", "") for check in found)
            found = [found[position] for position in index.search(query)]
        self.finder.rows.show([self._line(check) for check in found], top=top)
        entitle(self.finder, f"Roll · DC {self.dc}" + f" · {self.edge}" * (self.edge != "normal"))

    def _line(self, check: Check) -> ListRow:
        odds = chance_bar(chance(check.bonus, self.dc, self.edge), 8, GOOD)
        stat = "attack" if check.weapon else check.stat.title()
        cells = (
            (check.name, STRONG) if check.kind == "stat" else check.name,
            ("defense" * (check.kind == "defense"), MUTED),
            f"{stat} {signed(check.bonus)}",
            "" if check.kind == "initiative" else odds,
        )
        return ListRow(check, cells)

    def on_finder_searched(self) -> None:
        self._list(top=True)

    def report(self, outcome: Outcome[Hero]) -> None:
        if isinstance(outcome, Done):
            outcome = replace(outcome, label=outcome.label[0].upper() + outcome.label[1:])
            said = styled(outcome.label).highlight_regex(r"[A-Z][\w ]+!", style=STRONG)
            self.last.show(said, "What happened")
        self.apply(outcome)

    def _check(self) -> Check | None:
        check: Check | None = self.finder.rows.selected
        if check is None:
            self.refuse("No verb, stat or weapon has that name. Press esc to see them all.")
        return check

    async def action_choose(self) -> None:
        selected = self.yours.selected
        if not self.finder.active:
            action = {HP: "heal", SPECKS: "step(1)", DC: "step(1)"}.get(selected, selected)
            await self.app.run_action(action, self)
        elif check := self._check():
            self.action_side(True)
            hero, rng = self.character, self.editor.tales.rng
            if check.name == HOLD_FAST and overwhelmed(hero):
                self.action_hold_fast()
            else:
                self.report(roll_check(hero, check, rng, edge=self.edge, dc=self.dc))

    def action_roll(self) -> None:
        if check := self._check():
            play_forms.roll(self, check)

    def action_hold_fast(self) -> None:
        verb = next(c for c in checks(self.character) if (c.name, c.kind) == (HOLD_FAST, "defense"))
        play_forms.roll(self, verb, ask_dc=True)  # it can shed a Speck, so no example DC will do

    def action_step(self, step: int) -> None:
        hero, selected = self.character, DC if self.finder.active else self.yours.selected
        if selected == HP and step < 0:
            play_forms.hurt(self, play.lose_hp(hero))
        elif selected == HP:
            self.apply(play.heal(hero, self.editor.tales.rng, amount="1"))
        elif selected == SPECKS:
            self.apply(play.step_specks(hero, step))
        elif selected == EDGE:
            self.action_edge(step)
        else:
            self.dc = min(max(self.dc + step, 1), 99)
            self.redraw()

    def action_edge(self, step: int = 1) -> None:
        self.edge = EDGES[(EDGES.index(self.edge) + step) % len(EDGES)]
        self.redraw()

    def action_attacked(self) -> None:
        (play_forms.attack if hp(self.character) else play_forms.bounce_back)(self)

    def action_damage(self) -> None:
        play_forms.damage(self)

    def action_heal(self) -> None:
        (play_forms.heal if hp(self.character) else play_forms.bounce_back)(self)

    def action_friend(self) -> None:
        self.report(play.friend_helps(self.character))
