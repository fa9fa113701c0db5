"""Whose turn it is, and passing it on, in whatever order a game gives."""

from collections.abc import Sequence

from tales_tui.core.game_table import Turn
from tales_tui.core.table import Table


def _place(table: Table, turns: Sequence[Turn]) -> int:
    theirs = [n for n, turn in enumerate(turns) if turn.key == table.player]
    return next((n for n in theirs if turns[n].gm == table.gm_turn), theirs[0] if theirs else 0)


def coming(table: Table, turns: Sequence[Turn]) -> list[Turn]:
    """The turn that it is, and those that follow. One who has left passes it on."""
    place = _place(table, turns)
    found = [turn for turn in (*turns[place:], *turns[:place]) if not turn.skipped]
    if found and found[0].gm and not table.gm_turn and table.player:
        return [*found[1:], found[0]]  # the GM has had their turn
    return found


def given_to(table: Table, turn: Turn) -> Table:
    return table.but(gm_turn=turn.gm, player=turn.key)


def passed_on(table: Table, turns: Sequence[Turn]) -> Table:
    """Somebody must have a turn."""
    later = [t for t in turns[turns.index(coming(table, turns)[0]) + 1 :] if not t.skipped]
    if later:
        return given_to(table, later[0])
    return table.but(gm_turn=True, player="", round=table.round + 1)
