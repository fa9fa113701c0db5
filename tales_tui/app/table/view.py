"""What the GM's table shows: everyone at it, the marks of whoever is selected, and the log."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import Any

from tales_tui.app.standing import BADGES
from tales_tui.app.table import offers as table_offers
from tales_tui.app.table.figures import Figure, in_play, rules_of, turns_to_come
from tales_tui.app.table.post import turn_words
from tales_tui.app.table.session import TableSession
from tales_tui.core.cells import Button, Cell, Hint, Span, muted, strong
from tales_tui.core.edits import errors
from tales_tui.core.offers import Link, Offer, Offers, refused
from tales_tui.core.refs import Ref
from tales_tui.core.views import Detail, LazyRows, Line, ListRow, Query, RowList, View

_HELP = """
    The line at the top says whose turn it is, and so does the word TURN. The keys act on whoever is
    selected, and {browse} goes to their boxes, trackers and traits.

    All that is done here goes in the log, and so do the heroes' own rolls and marks. Press {post}
    for the round's post. It leaves out your notes. Press {hide} to have it leave out a foe, its
    numbers or a line of the log.

    Undo reverses the last thing done here or with `tales table`, on every sheet that it touched,
    and keeps what the players have done since. The table, its log and its undo are saved.
"""
_ADD = "add"
_LOG_LINES = 200
_HIDDEN = {"nothing": "", "numbers": "veiled", "all": "hidden"}
_HIDDEN_IN_FULL = {
    "nothing": "",
    "numbers": "Veiled: the post leaves out its numbers",
    "all": "Hidden: the post does not mention it",
}
_NO_MARKS = dict.fromkeys(("more", "less"), refused("Select a hero, a foe or some boxes to mark."))


def table_view(session: TableSession, query: Query) -> View:
    """For the GM: it shows what is hidden. The query's `who` is whoever is selected."""
    scene, figures = session.scene, session.everyone.figures
    now, then = turn_words(scene)
    turn: list[Cell] = [Span(" TURN ", "turn"), " ", strong(now), muted(then and f", then {then}")]
    summary = Detail(f"round {scene.table.round}", [turn if now else muted("Nobody is here yet.")])
    selected = query.get("who") if query.get("who") in figures else None
    lists = [_Everyone(session).shown(), _marks(session, selected), _log(session)]
    help = "\n".join([_HELP, *(rules_of(game).help for game in in_play(scene))])
    return View(help, lists, table_offers.for_the_table(session), summary, _absent(session))


def _absent(session: TableSession) -> Cell:
    audits = session.seats.audits.values()
    if unreadable := ", ".join(audit.path.name for audit in audits if audit.character is None):
        return Span(f"Not at the table, as they can't be read: {unreadable}", "caution", "warning")
    if copies := ", ".join(a.character.name for a in audits if a.original and a.character):
        return Span(f"Not at the table, as a sync tool's copies of: {copies}", "caution", "warning")
    return ""


def _joined(facts: Sequence[Cell]) -> Cell:
    said = [fact for fact in facts if (fact.text if isinstance(fact, Span) else fact)]
    return [part for fact in said for part in (muted(" · "), fact)][1:]


class _Everyone:
    def __init__(self, session: TableSession) -> None:
        self._session, self._figures = session, session.everyone.figures
        self._up = [turn.key for turn in turns_to_come(session.scene)[:1] if not turn.gm]
        self._watched = session.standings.watched
        self._scores = {score.who: score.total for score in session.table.initiative}

    def shown(self) -> RowList:
        groups = [*self._session.everyone.groups()]
        found: list[Ref | ListRow] = []
        for title, figures in groups:
            if title != groups[0][0]:
                found.append(ListRow(None, [title], "muted"))
            found += [ref for ref, _ in figures]
        if not self._session.scene.heroes:
            found.insert(0, ListRow(None, ["No heroes yet. Build one in the roster."], "muted"))
        games = in_play(self._session.scene)
        adds = "Add a foe" if games[1:] else rules_of(games[0]).adds
        found.append(ListRow(_ADD, [Button(adds, "add")], "accent"))

        def row(place: int) -> ListRow:
            each = found[place]
            return self._row(each) if isinstance(each, Ref) else each

        keys = [each if isinstance(each, Ref) else each.key for each in found]
        return RowList(groups[0][0], LazyRows(keys, row), self._detail, self._offers)

    def _row(self, ref: Ref) -> ListRow:
        figure = self._figures[ref]
        state, own = figure.state, figure.minion is None
        score = self._scores.get(figure.key) if own else None
        name: list[Cell] = ["" if own else "  ", str(ref)]
        if self._scores:
            name.insert(0, muted(f"{'' if score is None else score:>2} "))
        away = figure.key in self._session.table.away
        tags: list[Cell] = [Span(" TURN ", "turn")] if own and figure.key in self._up else []
        if aside := "sits out" if away else _HIDDEN[figure.hidden]:
            tags.append(muted(aside))
        if state.troubles:
            tags.append(Span(state.troubles, "caution"))
        tags += self._verdicts(figure)
        words = state.words if state.left else Span(state.words, "bad")
        cells = (name, state.drawn, words, _joined(tags))
        return ListRow(ref, cells, "muted" if away or figure.hidden == "all" else "")

    def _verdicts(self, figure: Figure) -> list[Cell]:
        if figure.foe or figure.minion is not None:
            return []
        audit, standings = self._session.seats.audits[figure.key], self._session.standings
        found: list[Cell] = [] if audit.legal else [Span("problems", "bad", "no")]
        return [*found, BADGES[standings.of(audit.path, figure.owner)]] if self._watched else found

    def _detail(self, key: Ref | str | None) -> Detail:
        if not isinstance(key, Ref):
            about = Hint("Press {choose} to bring something into play.", "muted")
            return Detail("", [about], {"who": None})
        figure = self._figures[key]
        facts: list[Cell] = [Span(figure.state.troubles, "caution")]
        if figure.foe:
            facts += [Span(_HIDDEN_IN_FULL[figure.hidden], "accent"), muted(figure.foe.notes)]
        else:
            overview = figure.game.overview(figure.subject)
            broken = errors(self._session.seats.audits[figure.key].problems)[:1]
            facts += [Span(problem.message, "bad", "no") for problem in broken]
            facts += [overview.stats, muted(overview.balances), muted(overview.kind)]
            facts += self._verdicts(figure)[len(broken) :]
        return Detail(str(key), [_joined(facts)], {"who": key})

    def _offers(self, key: Ref | str | None) -> Offers:
        if not isinstance(key, Ref):
            return {"choose": partial(table_offers.adding, self._session), **_NO_MARKS}
        health = _lines(self._session, key)[0].offers
        marks = {role: health[role] for role in ("more", "less")}
        return {**table_offers.for_figure_at(self._session, key), **marks}


def _lines(session: TableSession, ref: Ref) -> Sequence[Line]:
    figure = session.everyone.figures[ref]
    if figure.lines is None:
        figure.lines = figure.rules.lines(figure.subject, session.around.context())
    return [
        line._replace(offers=table_offers.theirs(session, ref, line.offers))
        for line in figure.lines
    ]


def _marks(session: TableSession, ref: Ref | None) -> RowList:
    if ref is None:
        return RowList("Nobody is selected", [])
    lines = _lines(session, ref)
    keyed = {line.row.key: line for line in lines}

    def detail(key: Any) -> Detail:
        return Detail(str(ref), [keyed[key].about])

    def offers(key: Any) -> Offers:
        read: Offers = {
            "choose": Link("read"),
            "remove": refused("That is changed on its own sheet."),
        }
        return {
            **table_offers.for_figure_at(session, ref),
            **read,
            **_NO_MARKS,
            **keyed[key].offers,
        }

    return RowList(str(ref), [line.row for line in lines], detail, offers)


def _log(session: TableSession) -> RowList:
    """The turns that were passed and the like are for undo alone, and would crowd it."""
    recent = islice(session.lines(), _LOG_LINES)
    lines = {line.number: line for line in recent if line.entry.public != "" or line.entry.who}
    keys = [*lines]

    def row(place: int) -> ListRow:
        line = lines[keys[place]]
        text = [muted("" if line.public else "(hidden) "), line.text]
        return ListRow(
            line.number, (muted(f"Round {line.round}"), text), "" if line.public else "muted"
        )

    def detail(key: int | None) -> Detail:
        if key is None:
            return Detail()
        line = lines[key]
        said: list[Cell] = [muted(f"{line.entry.when:%Y-%m-%d %H:%M} "), line.text]
        if line.public and line.posted != line.text:
            said.append(muted(f" The post says: {line.posted}"))
        return Detail(f"Line {key} of the log", [said])

    def offers(key: int | None) -> Offers:
        if key is None:
            return {}
        hide = Offer("hide-line", {"line": key}, ready=True)
        return {"hide": hide, "remove": hide, "choose": Link("read"), **_NO_MARKS}

    empty = [ListRow(None, ["Nothing has happened yet."], "muted")]
    return RowList("Log", LazyRows(keys, row) if keys else empty, detail, offers)
