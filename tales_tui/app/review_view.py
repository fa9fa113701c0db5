"""What the review screen shows: each hero's status, and what awaits the GM on the chosen one."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tales_tui.app.approving import Desk, awaiting
from tales_tui.app.audit import Audit, asked
from tales_tui.app.reviews import Review
from tales_tui.app.standing import BADGES
from tales_tui.core.cells import Button, Cell, Hint, Mark, Span, Tone, muted
from tales_tui.core.errors import Unreadable
from tales_tui.core.offers import Link, Menu, Offer, Offers, Step, cancel, refused
from tales_tui.core.refs import Ref, position
from tales_tui.core.text import counted, one_line
from tales_tui.core.typed import Mistyped
from tales_tui.core.views import Detail, ListRow, Query, RowList, View

_HELP = """
    A sheet is new until you approve it, and changed once it differs from what you approved. Marks
    made in play, private notes and your own awards change nothing.

    Its verdict and its balances count only this folder's house rules and packs, and the awards
    that you made or approved. Anything more is a claim, and approving it grants the claim.

    A player's post or file is compared with the approved sheet of that hero. Nothing is saved
    until you accept it. The hero then keeps their file, history and private notes.
"""
_SENT, _PASTE = "sent", "paste"
_FIRST = refused("Select a hero or a post first.")
_NO_QUESTION = refused("There is no question to answer.")
_VERDICTS: dict[str, tuple[Tone, Mark]] = {
    "legal": ("good", "yes"),
    "not legal": ("bad", "no"),
    "not sure": ("caution", "unknown"),
}


class ReviewList:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._audits: dict[Path, Audit] = {}
        self._unread: list[str] = []
        self._reviews: dict[object, Review | str] = {}
        self._sent: dict[str, Any] | None = None

    def take(self, audits: Sequence[Audit]) -> None:
        self._audits = {a.path: a for a in awaiting(audits, self._desk.workspace)}
        self._unread = [audit.path.name for audit in audits if audit.character is None]
        self._reviews.clear()

    def first_waiting(self) -> Path | None:
        status = self._desk.workspace.status
        return next((a.path for a in self._audits.values() if status(a) != "approved"), None)

    def _review(self, key: object) -> Review | str:
        """Or why there is none."""
        if key not in self._reviews:
            try:
                self._reviews[key] = self._made(key)
            except (Unreadable, Mistyped) as error:
                self._reviews[key] = str(error)
        return self._reviews[key]

    def _made(self, key: object) -> Review | str:
        if isinstance(key, Path):
            return self._desk.review(key)
        if key != _SENT or not self._sent:
            return "Paste a post or give a file, to compare it with the sheet that you approved."
        sent = dict(self._sent)
        if "sheet" in sent:
            names = [path.name for path in self._desk.paths()]
            sent["sheet"] = position(Ref(sent["sheet"]), names, "sheet")
        return self._desk.review_sent(**sent)

    def view(self, query: Query) -> View:
        if query.get("sent") != self._sent:
            self._sent = query.get("sent")
            self._reviews.pop(_SENT, None)
        rows = [self._sent_row()] if self._sent else []
        rows += map(self._row, self._audits.values())
        rows.append(ListRow(_PASTE, [Button("Paste a player's post", "paste")], "accent"))
        statuses = [*map(self._desk.workspace.status, self._audits.values())]
        waiting = len(statuses) - statuses.count("approved")
        title = f"Heroes: {waiting or 'none'} waiting"
        chosen = query.get("chosen", rows[0].key)
        offers: Offers = {
            "paste": Offer("review-post"),
            "file": Offer("review-file"),
            **dict.fromkeys(("accept", "reply", "choose", "withdraw"), _FIRST),
            **dict.fromkeys(("yes", "no"), _NO_QUESTION),
            **dict.fromkeys(("whose", "edit", "remove"), refused("Select a post first.")),
            **self._offers(chosen),
        }
        heroes = RowList(title, rows, self._detail)
        return View(_HELP, [heroes, self._lines(chosen)], offers, hint=self._warning())

    def _warning(self) -> Cell:
        unread = [f"Can't be read: {', '.join(self._unread)}"] if self._unread else []
        first = next(iter([*self._desk.workspace.faults(), *unread]), "")
        return Span(one_line(first), "caution", "warning") if first else ""

    def _row(self, audit: Audit) -> ListRow:
        assert audit.character
        status = self._desk.workspace.status(audit) or "new"
        name: Cell = [audit.character.name, muted(f" {one_line(audit.path.name)}")]
        return ListRow(audit.path, (name, muted(audit.character.player), BADGES[status]))

    def _sent_row(self) -> ListRow:
        review, source = self._review(_SENT), (self._sent or {}).get("source", "pasted")
        if isinstance(review, str):
            return ListRow(_SENT, (one_line(source), "", Span("unreadable", "bad")))
        name: Cell = [review.name, Span(f" {one_line(source)}, not saved", "accent")]
        return ListRow(_SENT, (name, muted(review.character.player), BADGES[review.status]))

    def _detail(self, key: object) -> Detail:
        review, chosen = self._review(key), {"chosen": key}
        if isinstance(review, str):
            return Detail("Review", [review], chosen)
        verdict = Span(review.verdict_in_full.capitalize(), *_VERDICTS[review.verdict])
        lines: list[Cell] = [[verdict, muted(f" · {review.balances}")]]
        if review.questions:
            left = muted(f" {counted(len(review.questions), 'question')} left.")
            lines.append([Hint("Answer with {yes} or {no}.", "caution"), left])
        elif key == _SENT:
            fate = f"updates {review.path.name}" if review.path else "makes a new sheet"
            lines.append(muted(f"Accepting it {fate}."))
        return Detail(review.name, lines, chosen)

    def _lines(self, key: object) -> RowList:
        review = self._review(key)
        if isinstance(review, str):
            return RowList("Changes", [])
        lines = [
            *(Span(asked(question), "caution", "unknown") for question in review.questions[:1]),
            *(Span(said, "caution", "unknown") for said in review.unsure),
            *(Span(said, "bad", "no") for said in review.problems),
            *(Span(said, "caution", "warning") for said in review.claims),
            *map(Span, review.changes),
            *(muted(f"In play: {said}") for said in review.marks),
            *map(muted, review.remarks),
        ]
        rows = [ListRow((key, number), [line]) for number, line in enumerate(lines)]
        if not (review.changes or review.claims or review.doubts):
            rows.insert(0, ListRow(None, ["Nothing has changed."], "muted"))
        told = counted(len(review.changes), "change")
        claims = f" and {counted(len(review.claims), 'claim')}" if review.claims else ""
        since = f"{told}{claims} since {review.record.on}"
        title = f"{review.name}: {since if review.record.approved else 'not approved yet'}"

        def detail(row: tuple[object, int] | None) -> Detail:
            return Detail(review.name, [lines[row[1]]]) if row else self._detail(key)

        return RowList(title, rows, detail)

    def _offers(self, key: object) -> dict[str, Step]:
        review = self._review(key)
        if key == _PASTE:
            return {"choose": Offer("review-post")}
        if key == _SENT and self._sent:
            return self._sent_offers(self._sent, review)
        if isinstance(review, str) or review.path is None:
            return {}
        which = {"sheet": Ref(review.path.name)}
        approve = Offer("approve", {**which, "seen": review.revision}, "Approve it", ready=True)
        offers: dict[str, Step] = {
            "choose": Link("sheet", review.path),
            "reply": Offer("reply", which),
            "accept": _confirmed(review, [approve]),
            "withdraw": refused(f"{review.name} has no approval that can be taken back."),
        }
        if review.status == "approved":
            offers["accept"] = refused(f"{review.name} is approved, and has not changed.")
        if review.record.can_undo:
            offers["withdraw"] = Offer("undo-approval", which)
        return offers

    def _sent_offers(self, sent: dict[str, Any], review: Review | str) -> dict[str, Step]:
        def again(label: str, aside: str = "", **changes: Any) -> Link:
            args = {name: value for name, value in (sent | changes).items() if value}
            return Link("show", {"sent": args}, label, aside)

        others = [
            again(audit.character.name, one_line(path.name), sheet=path.name, new=False)
            for path, audit in self._audits.items()
            if audit.character
        ]
        offers: dict[str, Step] = {
            "whose": Menu("Whose is it?", [*others, again("A new hero", sheet="", new=True)]),
            "edit": Offer("review-post", typed={"post": sent["post"]}),
            "remove": Link("show", {"sent": None}),
        }
        if isinstance(review, str):
            return offers
        args = {**sent, "seen": review.revision}
        ways = [Offer("accept", args, "Accept it", ready=True)]
        if review.claims:
            without = Offer("accept", args | {"without_claims": True}, ready=True)
            ways.append(without._replace(label="Accept it without its claims"))
        offers["accept"] = ways[0] if review.doubts else _confirmed(review, ways)
        offers["reply"], offers["choose"] = Offer("reply", sent), Link("list", 1)
        for word in ("yes", "no") if review.questions else ():
            offers[word] = again(word, answers=f"{sent.get('answers', '')} {word}")
        return offers


def _confirmed(review: Review, ways: list[Offer]) -> Step:
    """Granting a claim, or passing what breaks a rule, takes a second look."""
    broken = review.problems_if_accepted
    if not (review.claims or broken):
        return ways[0]
    grants = f"This grants {counted(len(review.claims), 'claim')}." if review.claims else ""
    if any("house rule" in claim for claim in review.claims) and review.remarks:
        grants += " The campaign's house rules still decide."
    illegal = f"It is not legal even so. {broken[0]}" if broken else ""
    return Menu(
        f"Approve {review.name}?", [*ways, cancel("Not yet")], f"{grants} {illegal}".strip()
    )
