"""Sheets as one HTML page that needs no other file."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from tales_tui.core.sheet import Sheet


def render(sheets: Sequence[Sheet]) -> str:
    pages = Environment(
        loader=PackageLoader("tales_tui.formats", "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return pages.get_template("sheet.html").render(sheets=sheets)
