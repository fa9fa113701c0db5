"""The Sheet tab of either game: the summary as it prints, and the words that describe it."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from tales_tui.core.edits import C, describe
from tales_tui.formats import text
from tales_tui.tui.dialogs.fields import Paragraphs, Text
from tales_tui.tui.pane import Pane
from tales_tui.tui.widgets.pages import Pages


class SheetPane(Pane[C]):
    HELP = """
        This is the summary that `tales show` prints. Private notes show here, and stay out of
        every export unless you ask for them.

        Renaming a character leaves the file's name as it is.
    """
    BINDINGS = [
        Binding("enter,e", "describe", "edit name and notes", tooltip="Edit the name and notes"),
    ]

    def compose(self) -> ComposeResult:
        self.pages = Pages()
        yield self.pages

    def redraw(self) -> None:
        sheet = self.editor.game.sheet(self.character, private=True)
        self.pages.show(lambda width: text.lines(sheet, min(width, 100)))

    def action_describe(self) -> None:
        who = self.character
        fields = [
            Text("name", "Name", who.name),
            Text("player", "Player", who.player),
            Text("concept", "Concept", who.concept, "Who they are, in a line"),
            Paragraphs("background", "Background", who.background),
            Paragraphs("notes", "Notes", who.notes),
            Paragraphs("private_notes", "Private notes", who.private_notes, "Not exported"),
        ]
        self.ask("Who is this?", fields, partial(describe, who))
