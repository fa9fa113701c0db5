"""The options of an export. A line here reaches the shell, the `export` action and the dialog."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

from tales_tui.core.params import Param, choice, flag


class Option(NamedTuple):
    param: Param
    """A flag or a choice. The dialog shows the label of its value, so each must stand alone."""
    formats: tuple[str, ...] = ()
    """Those that heed it, if not all do."""
    key: str = ""
    """Its own key in the dialog. There is room for few: the rest are in a menu."""
    any_sheet: bool = False
    """Whether it also applies to a sheet that is no character's."""
    also: tuple[str, ...] = ()
    """Its other flags in the shell."""


def _option(param: Param, **more: Any) -> Any:
    """The first of its choices is the default."""
    return field(default=next(iter(param.choices)), metadata={"option": Option(param, **more)})


@dataclass(frozen=True)
class ExportOptions:
    private: bool = _option(
        flag(
            "private",
            "Private notes",
            "Include the private notes, what unidentified items do and, in JSON, the plans.",
            "private notes out",
            "private notes in",
        ),
        key="p",
    )
    brief: bool = _option(
        flag(
            "brief",
            "Names only",
            "Name traits and abilities, without their text.",
            "full text",
            "names only",
        ),
        key="b",
        also=("--cards",),
    )
    paper: Literal["a4", "letter"] = _option(
        choice("paper", "Paper", {"a4": "A4 paper", "letter": "Letter paper"}, "For a PDF."),
        formats=("pdf",),
        key="a",
        any_sheet=True,
    )
    sums: bool = _option(
        flag("sums", "Sums", "In PDF and HTML: how it all adds up.", "no sums", "with the sums"),
        formats=("pdf", "html"),
    )
    cut_outs: bool = _option(
        flag(
            "cut_outs",
            "Cards",
            "In PDF and HTML: cards to cut out, for traits, items, Gifts and Trickles.",
            "no cards",
            "with cards to cut out",
        ),
        formats=("pdf", "html"),
    )
    large_print: bool = _option(
        flag("large_print", "Type", "In PDF and HTML: 18-point type.", "usual type", "large print"),
        formats=("pdf", "html"),
        any_sheet=True,
    )


OPTIONS: tuple[Option, ...] = tuple(each.metadata["option"] for each in fields(ExportOptions))


def options_for(characters: bool, format: str = "") -> list[Option]:
    """Those of characters or of other sheets: in one format, or in any."""
    return [
        option
        for option in OPTIONS
        if (characters or option.any_sheet)
        and (not format or not option.formats or format in option.formats)
    ]
