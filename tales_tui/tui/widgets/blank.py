"""Backgrounds. Textual paints every line of one, even where its children cover them all."""

from collections.abc import Callable

from textual.containers import Container
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


def blank_lines(
    widget: Widget, crop: Region, paint: Callable[[Region], list[Strip]]
) -> list[Strip]:
    """For a widget with no content of its own: one line painted, and repeated.

    Textual's own `BLANK` would ignore borders and NO_COLOR.
    """
    if widget.styles.gutter.height:  # a border or padding, above or below
        return paint(crop)
    return paint(crop._replace(height=1)) * crop.height


class Holder(Container):
    """Lays out its children, and shows nothing else."""

    def render_lines(self, crop: Region) -> list[Strip]:
        return blank_lines(self, crop, super().render_lines)
