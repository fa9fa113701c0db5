"""The words that describe a character of any game, and the Sheet tab that shows them."""

from tales_tui.core.actions import Action, Context, Form, filled
from tales_tui.core.edits import C, Outcome, describe
from tales_tui.core.model import Character
from tales_tui.core.offers import Offer
from tales_tui.core.params import prose, text
from tales_tui.core.sheet import Sheet
from tales_tui.core.views import View

_PARAMS = (
    text("name", "Name", "The character's name."),
    text("player", "Player", "Who plays them."),
    text("concept", "Concept", "Who they are, in a line.", hint="Who they are, in a line"),
    prose("background", "Background", "Their story so far."),
    prose("notes", "Notes", "Anything else."),
    prose("private_notes", "Private notes", "Left out of exports.", hint="Not exported"),
)
_HELP = """
    This is the summary that `tales show` prints. Private notes show here, and stay out of every
    export unless you ask for them.

    Renaming a character leaves the file's name as it is.
"""


def _describe(character: C, context: Context, **words: str) -> Outcome[C]:
    return describe(character, **words)


def _form(character: Character, context: Context) -> Form:
    return Form("Who is this?", filled(_PARAMS, character))


def describing() -> Action:
    help = "Change the name, player, concept, background or notes. What you leave out stays."
    return Action("describe", "Edit the name and notes", help, _describe, _PARAMS, form=_form)


def sheet_view(sheet: Sheet) -> View:
    return View(_HELP, offers={"choose": Offer("describe")}, sheet=sheet)
