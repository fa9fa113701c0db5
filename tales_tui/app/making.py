"""A new character: blank, made by chance, or read from a post. It is saved once it is opened."""

from dataclasses import replace
from typing import Any

from tales_tui.app.audit import asked, next_question, read_in_turn, report_on, yes_or_no
from tales_tui.core.actions import Context, Form, action
from tales_tui.core.describing import CONCEPT
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.model import Character
from tales_tui.core.offers import Link, Menu, Offer
from tales_tui.core.params import Param, choice, flag, number, prose, text, together
from tales_tui.core.typed import one_of
from tales_tui.games import DEFAULT_GAME, GAMES, game_named, new_character
from tales_tui.storage.folder import Folder

_NAME = text("name", "Name", "The character's name.")
_GAME = choice("game", "Game", {name: name for name in GAMES}, default=DEFAULT_GAME)
_THEMES = text(
    "themes", "Themes", "With commas between them.", hint="Any, or such as: Thievery, Arcane"
)
_KIND = text("kind", "Kind", "A hero or, in a game that has them, a monster.", default="hero")
_XP = number(
    "xp",
    "XP total",
    "For a monster. One made by chance has a new hero's XP, unless you say otherwise.",
    hint="Only for a monster",
    blank=None,
    least=0,
)
_NO_TOTAL = "Only a monster has an XP total. Leave it out."


def _opening(folder: Folder, made: Outcome[Character]) -> Outcome[Character]:
    if isinstance(made, Refusal):
        return made
    preview = f"Will be saved as {folder.unused_path(made.value.name)}"
    return replace(made, preview=made.preview or preview, then=Link("sheet", made.value))


def _kinds(game: str) -> Param:
    kinds = {
        (each.id, kind): each.title if kind == "hero" else kind.title()
        for each in map(game_named, GAMES)
        for kind in each.kinds
    }
    heroes_first = dict(sorted(kinds.items(), key=lambda entry: entry[0][1] != "hero"))
    return together("Game", ("game", "kind"), heroes_first, (game, "hero"))


def _new_form(folder: Folder, context: Context, game: str = DEFAULT_GAME) -> Form:
    return Form("A new character", [_NAME, CONCEPT, _kinds(game)])


@action(
    "new",
    "Build a new character",
    "It starts from the folder's campaign.",
    _NAME.main(),
    _GAME,
    _KIND,
    CONCEPT,
    _XP,
    form=_new_form,
    makes_sheet=True,
)
def new(
    folder: Folder,
    context: Context,
    name: str,
    game: str,
    kind: str,
    concept: str = "",
    xp: int | None = None,
) -> Outcome[Character]:
    if not name.strip():
        return Refusal("Give the character a name. You can change it later.")
    made = new_character(game_named(game), name, context.library, kind, concept)
    if xp is not None and isinstance(made, Done):
        if kind != "monster":
            return Refusal(_NO_TOTAL, mistyped=True)
        made = replace(made, value=made.value.but(xp_total=xp))
    return _opening(folder, made)


def _surprise_form(folder: Folder, context: Context) -> Form:
    fields = [
        _NAME.but(hint="Leave it empty for a surprise"),
        CONCEPT,
        _kinds(DEFAULT_GAME),
        _THEMES,
        _XP,
    ]
    by_chance = "Press {choose} to make one. You can change anything after."
    return Form("Surprise me", fields, by_chance=by_chance)


@action(
    "surprise",
    "Surprise me with a ready-made hero",
    "It is legal, and ready to play. A monster can be made in the same way.",
    *(_NAME, CONCEPT, _GAME, _THEMES, _KIND, _XP),
    form=_surprise_form,
    makes_sheet=True,
)
def surprise(
    folder: Folder,
    context: Context,
    game: str,
    kind: str,
    name: str = "",
    themes: str = "",
    concept: str = "",
    xp: int | None = None,
) -> Outcome[Character]:
    chosen = [theme for theme in themes.split(",") if theme.strip()]
    asked = name.strip(), context.library, context.dice, chosen, concept
    if one_of(kind, ("hero", "monster")) == "monster":
        return _opening(folder, game_named(game).monster(*asked, xp))
    if xp is not None:
        return Refusal(_NO_TOTAL, mistyped=True)
    return _opening(folder, game_named(game).surprise(*asked))


_POST = prose("post", "Post", "Plain text, Markdown or BBCode.").main()
_ANSWERS = text("answers", "Answers", "Yes or no to each question in turn, with commas between.")


def _import_form(folder: Folder, context: Context, ask: bool = False, **known: str) -> Form:
    if ask:
        intro = "Paste a hero as a forum or a chat shows it. You are asked about anything unclear."
        return Form("Paste a post", [_POST.but(lines=8)], intro)
    fields = [param for param in (_POST, _ANSWERS) if param.name not in known]
    return Form("Import a sheet from a forum post", fields)


def _asking(post: str, answers: str, question: str) -> Done[None]:
    def answer(label: str, word: str) -> Offer:
        args = {"post": post, "answers": f"{answers} {word}", "ask": True}
        return Offer("import", args, label, ready=True)

    guesses = Offer("import", {"post": post, "answers": answers}, "Yes to all the rest", ready=True)
    edit = Offer("import", {"ask": True}, "Edit the post", typed={"post": post})
    menu = Menu(
        "Is this right?", [answer("Yes", "yes"), answer("No", "no"), guesses, edit], question
    )
    return Done(None, "", preview="It can be read, with a question or two for you.", then=menu)


@action(
    "import",
    "Import a sheet from a forum post",
    "The prices are worked out afresh.",
    _POST,
    _ANSWERS,
    flag("ask", "Ask", "Stop at a question that has no answer, in place of keeping the guess."),
    form=_import_form,
    makes_sheet=True,
)
def import_post(
    folder: Folder, context: Context, post: str, answers: str = "", ask: bool = False
) -> Outcome[Any]:
    reading = post, context.library, context.today, yes_or_no(answers)
    if ask and (question := next_question(*reading)):
        return _asking(post, answers, asked(question))
    outcome = read_in_turn(*reading)
    if isinstance(outcome, Refusal):
        return outcome
    character = outcome.value.with_left_over()
    report = "\n".join(f"- {line}" for line in report_on(outcome.value))
    preview = f"{character.name}\n{report}"
    return _opening(folder, Done(character, outcome.label, preview=preview, report=report))
