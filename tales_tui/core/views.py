"""What a tab shows: lists of rows, what to say about each, and what can be done to it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from tales_tui.core.cells import Cell, Marked, Meter, Tone
from tales_tui.core.offers import Offers
from tales_tui.core.sheet import Sheet

Query: TypeAlias = Mapping[str, Any]
"""How a view is being looked at: the search, the filters, the `last` thing reported and, on a
Play tab, the latest `rolls`."""


class ListRow(NamedTuple):
    key: Any
    """What the row stands for, the same from one view to the next. None makes a heading."""
    cells: Sequence[Any]
    """A single cell spans the whole row."""
    tone: Tone = ""
    indent: int = 0


class LazyRows(NamedTuple):
    """Rows that are made only when they come into view, each from its position."""

    keys: Sequence[Any]
    row: Callable[[int], ListRow]


class Detail(NamedTuple):
    title: str = ""
    lines: Sequence[Cell] = ()
    query: Query = {}
    """What selecting the row adds to the query, where another list depends on it."""


class RowList(NamedTuple):
    title: str
    rows: Sequence[ListRow] | LazyRows
    detail: Callable[[Any], Detail] = lambda key: Detail()
    offers: Callable[[Any], Offers] = lambda key: {}
    """Both take the selected row's key, or None where no row can be selected."""
    headings: Sequence[Cell] = ()
    latest: int = -1
    """The row to start on: a ledger's last line, or the first thing that is still to do."""

    @property
    def keys(self) -> Sequence[Any]:
        return self.rows.keys if isinstance(self.rows, LazyRows) else [r.key for r in self.rows]


class Line(NamedTuple):
    """A row with all that goes with it, for a list that is put together from several sources."""

    row: ListRow
    about: Cell
    offers: Offers


def lines_of(shown: RowList) -> Iterator[Line]:
    """Under its title, and only to be read. A list with nothing to select gives none."""
    assert not isinstance(shown.rows, LazyRows)
    rows = [row for row in shown.rows if row.key is not None]
    if rows:
        yield Line(ListRow(None, [shown.title], "muted"), "", {})
    for row in rows:
        about: list[Cell] = [*shown.detail(row.key).lines]
        yield Line(row._replace(key=(shown.title, row.key)), about, {})


class View(NamedTuple):
    help: str
    """Paragraphs, in which a {role} stands as it does in a `Hint`."""
    lists: Sequence[RowList] = ()
    offers: Offers = {}
    """What can be done whatever is selected."""
    summary: Detail = Detail()
    """What stands above the lists."""
    hint: Cell = ""
    sheet: Sheet | None = None
    prepare: Callable[[], object] | None = None
    """Slow work to do in the background. The view is then asked for again, as `prepared`."""


class Tab(NamedTuple):
    id: str
    title: str
    kind: Literal["list", "ledger", "catalogue", "play", "sheet"]
    source: str
    """'module:function' of (character, context, query). Not imported until the tab is shown."""


class Gauge(NamedTuple):
    """A number that stays in view on every tab."""

    name: str
    value: Cell
    meter: Meter | Marked | None = None
    working: str = ""
    """The sum that makes it."""
