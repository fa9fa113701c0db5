"""A group's own Jinja template as a format. docs/templates.md promises its variables."""

from collections.abc import Callable, Sequence
from pathlib import PurePath
from typing import Any

from tales_tui.core.model import Character
from tales_tui.core.sheet import Row
from tales_tui.core.text import one_line, printable
from tales_tui.formats.export import ExportFailed, Format, Rendered, in_messages, json_object
from tales_tui.formats.options import ExportOptions
from tales_tui.games import game_of

_JINJA = (".j2", ".jinja", ".jinja2")
_ESCAPING = {
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".bbcode", ".bb"), "bbcode"),
    **dict.fromkeys((".html", ".htm", ".xml"), "html"),
    ".discord": "discord",
    ".json": "json",
}


def stem_and_ending(file: str) -> tuple[str, str]:
    """'form.md.j2' as ('form', '.md')."""
    path = PurePath(file)
    path = PurePath(path.stem) if path.suffix.lower() in _JINJA else path
    return path.stem, path.suffix.lower() or ".txt"


def _row(row: Row) -> dict[str, Any]:
    boxes, marked = (row.boxes.total, row.boxes.marked) if row.boxes else (0, 0)
    words = {"label": row.label, "value": row.value, "tags": row.tags, "text": row.text}
    return {**words, "boxes": boxes, "marked": marked}


def _variables(character: Character, options: ExportOptions) -> dict[str, Any]:
    sheet = game_of(character).sheet(character, private=options.private, brief=options.brief)
    sections: list[dict[str, Any]] = []
    for section in sheet.shown():
        if section.title or not sections:
            sections.append({"title": section.title, "rows": []})
        sections[-1]["rows"] += map(_row, section.rows)
    return {"character": json_object(character, options.private), "sections": sections}


def template_format(name: str, file: str, read: Callable[[], str]) -> Format:
    """It is read each time that it is used, so that an edit shows at once."""
    ending = stem_and_ending(file)[1]
    escaping = _ESCAPING.get(ending, "text")

    def write(characters: Sequence[Character], options: ExportOptions) -> Rendered:
        from tales_tui.formats.messages import split_text
        from tales_tui.formats.sandbox import TemplateFailed, fill

        try:
            filled = fill(read(), escaping, [_variables(each, options) for each in characters])
        except TemplateFailed as error:
            where = f"{file}, line {error.line}" if error.line else file
            end = "" if error.cause.endswith("?") else "."
            raise ExportFailed(one_line(f"{where}: {error.cause.rstrip('.')}{end}")) from None
        texts = [*map(printable, filled)]
        if not "".join(texts).strip():
            return Rendered(b"", (f"{one_line(file)} wrote nothing.",))
        if escaping == "discord":
            return in_messages([message for text in texts for message in split_text(text)])
        return Rendered("\n".join(texts).encode())

    about = f"Your own template, {one_line(file)}."
    return Format(one_line(name), (ending,), about, None, write=write, slow=True)
