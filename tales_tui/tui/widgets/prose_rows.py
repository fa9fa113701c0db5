"""A list of names with their text, which takes as many lines as there is room for."""

from collections.abc import Sequence

from tales_tui.core.cells import muted
from tales_tui.core.views import LazyRows, ListRow
from tales_tui.tui.styles import styled
from tales_tui.tui.widgets.rows import Rows

_INDENT = 2


class ProseRows(Rows):
    """A row with columns stays as it is."""

    _given: Sequence[ListRow] = ()

    def show(self, lines: Sequence[ListRow] | LazyRows, *, top: bool = False) -> None:
        assert not isinstance(lines, LazyRows)
        self._given = lines
        super().show(self._wrapped() or lines, top=top)

    def _wrapped(self) -> list[ListRow]:
        width, height = self.size
        if width < 20 or len(self._given) * 2 > height:
            return []
        room = width - 4 - _INDENT
        wrapped = [
            [styled()] if row.cells[1:] else styled(*row.cells).wrap(room) for row in self._given
        ]
        fitting = (
            n for n in range(height, 0, -1) if sum(min(len(w), n) for w in wrapped) <= height
        )
        most, rows = next(fitting), []
        for row, lines in zip(self._given, wrapped, strict=True):
            if len(lines) > most:
                lines = [*lines[: most - 1], styled(lines[most - 1].rstrip(), muted("…"))]
            rows.append(row if row.cells[1:] else row._replace(cells=[lines[0]]))
            rows += [ListRow(None, [line], row.tone, _INDENT) for line in lines[1:]]
        return rows

    def on_resize(self) -> None:
        if self._given:
            self.show(self._given)
