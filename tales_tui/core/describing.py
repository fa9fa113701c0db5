"""The words that describe a character of any game, and the Sheet tab that shows them."""

from collections.abc import Callable
from typing import Any

from tales_tui.core.actions import Action, Context, Form, filled
from tales_tui.core.edits import C, Outcome, describe
from tales_tui.core.model import Character
from tales_tui.core.offers import Offer
from tales_tui.core.params import prose, text
from tales_tui.core.sheet import Sheet
from tales_tui.core.views import View

CONCEPT = text(
    "concept",
    "Concept",
    "Who they are, in a line.",
    hint="Such as: a frost-knight who talks to ghosts",
)
_PARAMS = (
    text("name", "Name", "The character's name."),
    text("player", "Player", "Who plays them."),
    text("concept", "Concept", "Who they are, in a line.", hint="Who they are, in a line"),
    prose("background", "Background", "Their story so far."),
    prose("notes", "Notes", "Anything else."),
    prose("private_notes", "Private notes", "Left out of exports.", hint="Not exported"),
)
_HELP = """
    This is all that `tales show` prints. Private notes show here, and stay out of every
    export unless you ask for them.

    When you rename a character, the file can be renamed too, and keeps its history, its backups and
    its seat at the GM's table.
"""


def _describe(character: C, context: Context, **words: str) -> Outcome[C]:
    return describe(character, **words)


def _form(character: Character, context: Context) -> Form:
    return Form("Who is this?", filled(_PARAMS, character), on_quit="do")


def _concept_form(character: Character, context: Context) -> Form:
    field = CONCEPT.but(default=character.concept)
    return Form("Who are they?", [field], "The builder suggests what fits these words.", "do")


def describing(unless: Callable[[Any], str] | None = None) -> list[Action]:
    help = "Change the name, player, concept, background or notes. What you leave out stays."
    return [
        Action("describe", "Edit the name and notes", help, _describe, _PARAMS, unless, _form),
        Action(
            "concept",
            "Say who they are, in a line",
            "The builder suggests what fits it.",
            _describe,
            [CONCEPT.main()],
            unless,
            _concept_form,
        ),
    ]


def sheet_view(sheet: Sheet) -> View:
    offers = {
        **dict.fromkeys(("choose", "edit"), Offer("describe")),
        "rename": Offer("rename"),
        "duplicate": Offer("duplicate"),
        "portrait": Offer("portrait"),
        "remove": Offer("remove-portrait"),
    }
    return View(_HELP, offers=offers, sheet=sheet)
