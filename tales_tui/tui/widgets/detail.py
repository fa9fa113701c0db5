"""The box under a list, which says all that there is to say about the selected row."""

from textual.content import Content

from tales_tui.tui.styles import ACCENT, lines, styled
from tales_tui.tui.widgets.text import Note

_MORE = styled(("… press m to read it all", ACCENT))


class DetailBox(Note):
    """It grows to fit, up to half of its pane, and does not shrink until the window changes."""

    whole = Content("")
    heading = ""
    _grown = 0

    def describe(self, content: Content, title: str) -> None:
        self.whole, self.heading = content, title
        self._fit()

    def on_resize(self) -> None:
        self._fit()

    def shrink_back(self) -> None:
        if self._grown:
            self.styles.height, self._grown = None, 0

    def _fit(self) -> None:
        content, (width, height) = self.whole, self.size
        paragraphs = content.plain.split("\n")
        # Wrapping is slow, and most text plainly fits.
        if (width and sum(len(text) * 5 // (width * 4) + 1 for text in paragraphs) > height) or (
            width and not content.plain.isascii() and content.cell_length > len(content.plain)
        ):
            content = self._wrapped(width, height)
        self.show(content, self.heading)

    def _wrapped(self, width: int, height: int) -> Content:
        edge = self.styles.gutter.height
        room = getattr(self.parent, "size").height * 3 // 5 - edge  # noqa: B009
        most = max(room, height, 1)
        rows = self.whole[: width * (most + 1)].wrap(width)
        if (needed := min(len(rows), most)) > max(height, self._grown):
            self.styles.height, self._grown = needed + edge, needed
        if len(rows) <= most:
            return self.whole
        return lines(Content("\n").join(rows[: most - 1]), _MORE)
