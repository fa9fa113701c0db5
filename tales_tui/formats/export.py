"""Every format that a character, or any other sheet, can be exported in."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, TypeAlias

from tales_tui.core.edits import errors
from tales_tui.core.game import Game
from tales_tui.core.model import Character
from tales_tui.core.sheet import Sheet
from tales_tui.formats import bbcode, markdown, text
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


@dataclass(frozen=True)
class Format:
    title: str
    suffixes: tuple[str, ...]
    about: str
    draw: Callable[[Sequence[Sheet], ExportOptions], Rendered] | None
    """None for JSON, which holds the character itself and not its printed sheet."""
    is_text: bool = True

    @property
    def suffix(self) -> str:
        return self.suffixes[0]


def _each(draw: Callable[[Sheet], str]) -> Callable[[Sequence[Sheet], ExportOptions], Rendered]:
    return lambda sheets, options: Rendered("\n".join(map(draw, sheets)).encode())


def _ascii(sheet: Sheet) -> str:
    from anyascii import anyascii

    def spelled(words: str) -> str:
        return (anyascii(words) or "?") if words else ""

    # Before the lines are wrapped, since one letter can become several.
    return text.render(sheet.reworded(spelled))


def _short(sheet: Sheet) -> str:
    return "".join(f"{line}\n" for line in sheet.short or [sheet.title])


def _html(sheets: Sequence[Sheet], options: ExportOptions) -> Rendered:
    from tales_tui.formats import html

    return Rendered(*html.render(sheets, options))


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
    "text": Format("Text", (".txt", ".text"), "Fits 80 columns.", _each(text.render)),
    "ascii": Format("ASCII", (".txt",), "Text with no accents or other scripts.", _each(_ascii)),
    "markdown": Format(
        "Markdown", (".md", ".markdown"), "For Reddit and GitHub.", _each(markdown.render)
    ),
    "bbcode": Format(
        "BBCode", (".bbcode", ".bb"), "For forums: only the usual tags.", _each(bbcode.render)
    ),
    "html": Format("HTML", (".html", ".htm"), "One page that any browser shows or prints.", _html),
    "pdf": Format("PDF", (".pdf",), "To print and bring to the table.", _pdf, is_text=False),
    "json": Format("JSON", (".json",), "The sheet and its totals, for programs.", None),
    "short": Format("Short", (".txt",), "Two lines, for a signature or a chat.", _each(_short)),
}


def format_for(suffix: str) -> str | None:
    return next((name for name, f in FORMATS.items() if suffix.lower() in f.suffixes), None)


def render(subjects: Sequence[Subject], name: str, options: ExportOptions) -> Rendered:
    """Raises `ExportFailed`."""
    if name in ("json", "short") and any(isinstance(s, Sheet) and s.blank for s in subjects):
        raise ExportFailed(f"A blank sheet has no {FORMATS[name].title} form. Try PDF.")
    if (draw := FORMATS[name].draw) is None:
        objects = [_json_object(subject, options.private) for subject in subjects]
        whole = objects[0] if len(objects) == 1 else objects
        return Rendered(json.dumps(whole, indent=2, ensure_ascii=False).encode() + b"\n")
    return draw([_sheet(subject, options) for subject in subjects], options)


def _sheet(subject: Subject, options: ExportOptions) -> Sheet:
    if isinstance(subject, Sheet):
        return subject
    return game_of(subject).sheet(subject, private=options.private, brief=options.brief)


def render_blank(game: Game[Any], name: str, options: ExportOptions) -> Rendered:
    return render([game.blank_sheet()], name, options)


def _json_object(character: Subject, private: bool) -> dict[str, Any]:
    if isinstance(character, Sheet):
        return asdict(character)
    game = game_of(character)
    problems = game.problems(character)
    fields = (character if private else game.public(character)).model_dump(
        mode="json", exclude=set() if private else {"private_notes", "plans"}
    )
    return {
        **fields,
        "legal": not errors(problems),
        "problems": [problem.as_json() for problem in problems],
        "totals": game.totals(character),
    }
