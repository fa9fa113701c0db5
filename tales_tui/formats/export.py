"""Every format that a character, or any other sheet, can be exported in."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any, TypeAlias

from tales_tui.core.edits import errors, without_secrets
from tales_tui.core.game import Game
from tales_tui.core.model import Character
from tales_tui.core.sheet import Sheet
from tales_tui.core.text import TURNS
from tales_tui.formats import bbcode, escapes, markdown, text
from tales_tui.formats.options import ExportOptions as ExportOptions
from tales_tui.games import game_of

Subject: TypeAlias = Character | Sheet
"""What is exported: a character, or a sheet that is nobody's, such as the round's post."""


class ExportFailed(Exception):
    """The message says why."""


@dataclass(frozen=True)
class Rendered:
    content: bytes
    warnings: tuple[str, ...] = ()
    messages: tuple[str, ...] = ()
    """The content in parts, if it is to be pasted one at a time."""


@dataclass(frozen=True)
class Format:
    title: str
    suffixes: tuple[str, ...]
    about: str
    draw: Callable[[Sequence[Sheet], ExportOptions], Rendered] | None
    """None for JSON, which holds the character itself and not its printed sheet."""
    is_text: bool = True
    write: Callable[[Sequence[Character], ExportOptions], Rendered] | None = None
    """In place of `draw`, for a format that only characters have."""
    slow: bool = False
    """Whether its preview could keep a screen waiting."""

    @property
    def suffix(self) -> str:
        return self.suffixes[0]


def _each(draw: Callable[[Sheet], str]) -> Callable[[Sequence[Sheet], ExportOptions], Rendered]:
    return lambda sheets, options: Rendered("\n".join(map(draw, sheets)).encode())


def in_messages(messages: Sequence[str], *warnings: str) -> Rendered:
    from tales_tui.formats.messages import divided

    return Rendered(divided(messages).encode(), tuple(filter(None, warnings)), tuple(messages))


def _text(sheet: Sheet, width: int = text.WIDTH) -> str:
    return text.render(sheet.reworded(escapes.plain), width)


def _ascii(sheet: Sheet, width: int = text.WIDTH) -> str:
    # Before the lines are wrapped, since one letter can become several.
    return text.render(sheet.reworded(escapes.in_ascii), width)


def _short(sheet: Sheet) -> str:
    return "".join(f"{escapes.plain(line)}\n" for line in sheet.short or [sheet.title])


def _discord(sheets: Sequence[Sheet], options: ExportOptions) -> Rendered:
    from tales_tui.formats import discord

    return in_messages([message for sheet in sheets for message in discord.messages(sheet)])


def _roll20(characters: Sequence[Character], options: ExportOptions) -> Rendered:
    from tales_tui.formats import roll20
    from tales_tui.tavern.model import Hero

    messages, warnings = [], []
    for hero in characters:
        if not isinstance(hero, Hero):
            game = game_of(hero).title
            raise ExportFailed(f"That Roll20 sheet is for Tavern Tales. {hero.name} plays {game}.")
        messages.append("\n".join(roll20.commands(hero, options.private, options.brief)))
        warnings.append(roll20.difference(hero))
    if messages[1:]:
        warnings.append("Paste each character's part with their own token selected.")
    return in_messages(messages, *warnings)


def _html(sheets: Sequence[Sheet], options: ExportOptions) -> Rendered:
    from tales_tui.formats import html

    return Rendered(*html.render(sheets, options))


def _page_words(sheets: Sequence[Sheet], options: ExportOptions) -> Rendered:
    from tales_tui.formats import page_words

    return Rendered(*page_words.render(sheets, options))


def _pdf(sheets: Sequence[Sheet], options: ExportOptions) -> Rendered:
    try:
        from tales_tui.formats import pdf
    except ImportError:  # pyproject.toml leaves typst out where it has no wheel
        raise ExportFailed(
            "PDF needs the typst package, which this computer lacks or can't run. "
            "Export HTML, and print that from a browser."
        ) from None
    try:
        return Rendered(*pdf.render(sheets, options))
    except RuntimeError as error:
        raise ExportFailed(f"The PDF could not be made: {error}. Try HTML.") from None


FORMATS = {
    "text": Format("Text", (".txt", ".text"), "Fits 80 columns.", _each(_text)),
    "ascii": Format("ASCII", (".txt",), "Text with no accents or other scripts.", _each(_ascii)),
    "markdown": Format(
        "Markdown", (".md", ".markdown"), "For Reddit and GitHub.", _each(markdown.render)
    ),
    "bbcode": Format(
        "BBCode", (".bbcode", ".bb"), "For forums: only the usual tags.", _each(bbcode.render)
    ),
    "discord": Format(
        "Discord", (".discord",), "Messages that fit Discord, to paste one at a time.", _discord
    ),
    "html": Format("HTML", (".html", ".htm"), "One page that any browser shows or prints.", _html),
    "pdf": Format("PDF", (".pdf",), "To print and bring to the table.", _pdf, is_text=False),
    "json": Format("JSON", (".json",), "The sheet and its totals, for programs.", None),
    "short": Format("Short", (".txt",), "Two lines, for a signature or a chat.", _each(_short)),
}
"""Those that any sheet has."""
ROLL20 = Format(
    "Roll20",
    (".txt",),
    "Select your token, and paste this into the chat. It needs the ChatSetAttr script.",
    None,
    write=_roll20,
)
BUILT_IN = {**FORMATS, "roll20": ROLL20}
PAGE_WORDS = Format("Words", (".txt",), "What a PDF or an HTML page says.", _page_words)
"""Only for previews."""
UNWRAPPED = {
    name: replace(FORMATS[name], draw=_each(partial(draw, width=text.UNWRAPPED)))
    for name, draw in {"text": _text, "ascii": _ascii}.items()
}
"""For a preview too narrow for their lines, where wrapping twice would strand words."""


def format_for(suffix: str) -> str | None:
    return next((name for name, f in FORMATS.items() if suffix.lower() in f.suffixes), None)


def render(subjects: Sequence[Subject], format: str | Format, options: ExportOptions) -> Rendered:
    """Raises `ExportFailed` or, for a template, `Unreadable`."""
    chosen = BUILT_IN[format] if isinstance(format, str) else format
    characters = [subject for subject in subjects if not isinstance(subject, Sheet)]
    blank = any(isinstance(subject, Sheet) and subject.blank for subject in subjects)
    if blank and (chosen.draw is None or chosen is FORMATS["short"]):
        raise ExportFailed(f"A blank sheet has no {chosen.title} form. Try PDF.")
    if chosen.write:
        if len(characters) < len(subjects):
            raise ExportFailed(f"Only a character has a {chosen.title} form.")
        return chosen.write(characters, options)
    if chosen.draw is None:
        return _json([json_object(subject, options.private) for subject in subjects])
    return chosen.draw([_sheet(subject, options) for subject in subjects], options)


def _json(objects: list[dict[str, Any]]) -> Rendered:
    written = json.dumps(objects[0] if len(objects) == 1 else objects, indent=2, ensure_ascii=False)
    # Spelled out, these are the same data, and turn nothing round for whoever reads the file.
    written = re.sub(TURNS, lambda turn: f"\\u{ord(turn[0]):04x}", written)
    return Rendered(written.encode() + b"\n")


def _sheet(subject: Subject, options: ExportOptions) -> Sheet:
    if isinstance(subject, Sheet):
        return subject
    return game_of(subject).sheet(subject, private=options.private, brief=options.brief)


def render_blank(game: Game[Any], name: str, options: ExportOptions) -> Rendered:
    return render([game.blank_sheet()], name, options)


def json_object(character: Subject, private: bool) -> dict[str, Any]:
    if isinstance(character, Sheet):
        return asdict(character, dict_factory=lambda pairs: {k: v for k, v in pairs if k != "page"})
    game = game_of(character)
    shown = character if private else game.public(character)
    problems = without_secrets(game.problems(character), game.problems(shown))
    fields = shown.model_dump(mode="json", exclude=set() if private else {"private_notes", "plans"})
    return {
        **fields,
        "legal": not errors(problems),
        "problems": [problem.as_json() for problem in problems],
        "totals": game.totals(character),
    }
