"""Sheets as one HTML page that needs no other file."""

import re
from base64 import b64encode
from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tales_tui.core.sheet import Sheet
from tales_tui.core.text import unturned
from tales_tui.formats import layout
from tales_tui.formats.escapes import links
from tales_tui.formats.options import ExportOptions
from tales_tui.formats.shapes import SHAPES


def _linked(text: str) -> Markup:
    found = links(text)
    anchor = Markup('<a href="{}" rel="noreferrer">{}</a>')
    words = re.split(r"(\s+)", text) if found else [text]
    return Markup().join(anchor.format(found[w], w) if w in found else w for w in words)


def render(sheets: Sequence[Sheet], options: ExportOptions) -> tuple[bytes, tuple[str, ...]]:
    """The page, and a warning of each portrait that was left out."""
    templates = Environment(
        loader=PackageLoader("tales_tui.formats", "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters["base64"] = lambda raw: b64encode(raw).decode()
    templates.filters["linked"] = _linked
    pages = layout.pages(sheets, options)
    content = templates.get_template("sheet.html").render(
        pages=pages, bands=layout.bands, shapes=SHAPES, large=options.large_print
    )
    return unturned(content).encode(), layout.warnings(pages)
