"""The GM's desk: reviewing sheets and what players send, approving them, and replying."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from tales_tui.app.actor import Actor, Job, with_notices
from tales_tui.app.audit import Audit, members, titled, yes_or_no
from tales_tui.app.drafts import Drafts
from tales_tui.app.exporting import Exporter
from tales_tui.app.replies import REPLY_FORMATS, reply, written
from tales_tui.app.reviews import Review
from tales_tui.app.submissions import Submission, review_of
from tales_tui.app.workspace import Workspace, post_in
from tales_tui.core.actions import Action, Context, Form, action
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.errors import ChangedOnDisk, Unreadable
from tales_tui.core.offers import Link
from tales_tui.core.params import choice, flag, prose, ref, text
from tales_tui.core.text import counted
from tales_tui.storage import approvals
from tales_tui.storage.sync_copies import original_of
from tales_tui.storage.writing import safe_stem, typed_path

_UNSEEN = "The sheet has changed since you last looked. Look again, then choose."


class Desk(Actor):
    def __init__(self, workspace: Workspace, paths: Sequence[Path] | None = None) -> None:
        """For those sheets, or else for all of the folder's."""
        super().__init__(workspace.around)
        self.workspace, self._paths = workspace, paths

    def declared(self) -> Iterator[tuple[Action, Any]]:
        actions = (approve, undo_approval, read_post, read_file, accept, write_reply)
        return ((each, self) for each in actions)

    def drafts(self) -> Drafts:
        return Drafts(self.workspace.path / "review", "form", "the review")

    def paths(self) -> Sequence[Path]:
        return self.workspace.sheet_paths() if self._paths is None else self._paths

    def review(self, path: Path) -> Review:
        """Raises `Unreadable`."""
        if isinstance(read := self.workspace.read(path), Unreadable):
            raise read
        library = self.workspace.home_of(path).around.folder.library
        return Review.of(path, read, approvals.read(path), library)

    def review_sent(
        self,
        post: str,
        source: str = "the post",
        answers: str = "",
        sheet: int | None = None,
        new: bool = False,
    ) -> Review:
        """Takes the arguments of `accept`. Raises `Mistyped` or `Unreadable`."""
        paths = self.paths()
        whose = None if sheet is None else paths[sheet]
        audits = [*map(self.workspace.audit, paths)]
        heroes = {audit.path for audit in members(audits)} | {whose}
        audits = [audit for audit in audits if audit.path in heroes or not audit.character]
        sent = Submission(post, source, yes_or_no(answers), whose, new)
        home = self.workspace.home_of(whose) if whose else self.workspace
        return review_of(sent, audits, home.around.folder, self.around.today())


def awaiting(audits: Sequence[Audit], workspace: Workspace) -> list[Audit]:
    """The sheets that a GM reviews: each hero once, and no monster that was never approved."""
    return [audit for audit in members(audits) if workspace.badge(audit)]


def _faults(desk: Desk, path: Path | None) -> str:
    """With its rules or a pack unread, the folder would count a sheet wrongly."""
    home = desk.workspace.home_of(path) if path else desk.workspace
    return " ".join(home.faults())


def _caution(review: Review) -> str:
    broken = review.problems_if_accepted
    return f"{review.name} is not legal in this game. {broken[0]}" if broken else ""


_SHEET = ref("sheet", "Sheet", lambda desk, *_: [p.name for p in desk.paths()], "Its file's name.")
_SEEN = text("seen", "Seen", "The review's revision, to refuse if it has changed since.")
_POST = prose(
    "post",
    "Post",
    "A post in plain text, Markdown or BBCode, or the text of a sheet's file.",
    hint="Paste the player's post here.",
    lines=10,
).main()
_SENT = (
    _POST,
    text("source", "Source", "What messages call it."),
    text("answers", "Answers", "Yes or no to each question in turn, with commas between."),
    _SHEET.but(required=False, positional=False, help="Whose it is, if the name does not tell."),
    flag("new", "A new hero", "It is another hero, whatever its name."),
)


def _no_sheets(desk: Desk) -> str:
    return "" if desk.paths() else "This folder has no sheets."


def _no_form(desk: Desk, context: Context, **known: Any) -> Form:
    return Form("")


@action(
    "approve",
    "Approve a sheet",
    "It is recorded as it stands, with all that it claims.",
    _SHEET,
    _SEEN,
    unless=_no_sheets,
    form=_no_form,
    gm=True,
)
def approve(desk: Desk, context: Context, sheet: int, seen: str = "") -> Outcome[Job]:
    path = desk.paths()[sheet]
    review, character = desk.review(path), desk.workspace.character(str(path))
    if original_of(path):
        return Refusal(f"{titled(character, path)} is a sync tool's copy. Keep or delete it first.")
    if seen and seen != review.revision:
        return Refusal(_UNSEEN)
    label = f"Approved {titled(character, path)}"

    def record() -> Outcome[None]:
        approvals.approve(path, character, context.today)
        return Done(None, label, _caution(review))

    return Done(Job(record), label, _caution(review), f"Will approve {character.name}")


@action(
    "undo-approval",
    "Take back a sheet's latest approval",
    "The one before it stands again. The sheet itself does not change.",
    _SHEET,
    unless=_no_sheets,
    gm=True,
)
def undo_approval(desk: Desk, context: Context, sheet: int) -> Outcome[Job]:
    path = desk.paths()[sheet]
    review = desk.review(path)
    if not review.record.can_undo:
        return Refusal(f"{review.name} has no approval that can be taken back.")
    label = f"Took back the approval of {titled(review.character, path)}"

    def record() -> Outcome[None]:
        approvals.undo(path)
        return Done(None, label)

    return Done(Job(record), label)


def _shown(desk: Desk, sent: dict[str, Any]) -> Outcome[Review]:
    review = desk.review_sent(**sent)
    if "sheet" in sent:
        sent["sheet"] = desk.paths()[sent["sheet"]].name
    told = counted(len(review.changes), "change")
    told += f" and {counted(len(review.claims), 'claim')}" if review.claims else ""
    said = f"{review.name}: {review.status}, {review.verdict_in_full}"
    label = said if review.status == "new" else f"{said}, {told}"
    show = Link("show", {"sent": sent}, then=[Link("list", 0), Link("row", "sent")])
    return Done(review, label, _faults(desk, review.path), label, then=show)


@action(
    "review-post",
    "Review a player's post",
    "It is compared with the approved sheet of that hero. Nothing is saved.",
    *_SENT,
    form=lambda desk, context, **known: Form("Review a post", [] if known else [_POST]),
    gm=True,
)
def read_post(desk: Desk, context: Context, **sent: Any) -> Outcome[Review]:
    if not sent["post"].strip():
        return Refusal("Paste the player's post. Nothing is saved until you accept it.")
    return _shown(desk, sent)


@action(
    "review-file",
    "Review a player's file",
    "It is compared with the approved sheet of that hero. Nothing is saved.",
    text(
        "file",
        "File",
        "A sheet's file or PDF, or a post saved as text.",
        hint="Its whole path",
        path="upload",
    ).main(),
    gm=True,
)
def read_file(desk: Desk, context: Context, file: str) -> Outcome[Review]:
    typed = file.strip().strip("'\"")  # as a terminal quotes a file that is dropped on it
    path = typed_path(typed, "")
    return _shown(desk, {"post": post_in(path), "source": path.name})


@action(
    "accept",
    "Accept a player's post or file",
    "It updates that hero's sheet, or makes one, and approves it.",
    *_SENT,
    flag("without_claims", "Without its claims", "Leave out all that it claims."),
    _SEEN,
    form=_no_form,
    gm=True,
)
def accept(
    desk: Desk, context: Context, without_claims: bool = False, seen: str = "", **sent: Any
) -> Outcome[Job]:
    review = desk.review_sent(**sent)
    if review.questions:
        return Refusal(f"Answer its questions first. {review.doubts[0]}")
    if review.unsure:
        return Refusal(f"Mend the post first, as part of it can't be read. {review.unsure[0]}")
    if review.without_rules:
        return Refusal(f"Mend the campaign first. {review.without_rules}")
    if seen and seen != review.revision:
        return Refusal(_UNSEEN)
    if without_claims:
        review = review._replace(character=review.counted)
    hero, path = review.character, review.path
    folder = (desk.workspace.home_of(path) if path else desk.workspace).around.folder
    before = folder.read(path) if path else hero

    def save() -> Outcome[Review]:
        document = folder.open_sheet(path) if path else folder.new_sheet(hero)
        if document.value != before:
            raise ChangedOnDisk(document.path)
        notice = ""
        if not path or hero != before:
            notice = document.save(hero, f"Accepted {sent.get('source', 'the post')}")
        approvals.approve(document.path, hero, context.today)
        fate = "updated" if path and hero != before else "unchanged" if path else "made"
        label = f"Accepted {hero.name}: {document.path.name} is {fate}, and approved"
        show = Link("show", {"sent": None}, then=[Link("row", document.path)])
        done = Done(desk.review(document.path), label, _caution(review), then=show)
        return with_notices(done, notice)

    return Done(Job(save), "", _caution(review), f"Will accept {hero.name}")


_MESSAGE = prose("message", "Message", "Your own words, to head it.", hint="Your own words, if any")


@action(
    "reply",
    "Write a reply to post",
    "It says whether the sheet is approved, what to mend and which claims are not granted.",
    _POST.but(required=False, positional=False),
    *_SENT[1:],
    _MESSAGE,
    choice("format", "Format", REPLY_FORMATS, default="text"),
    form=lambda desk, context, **known: Form("Reply to the player", [_MESSAGE]),
    gm=True,
)
def write_reply(
    desk: Desk, context: Context, format: str, message: str = "", **sent: Any
) -> Outcome[str]:
    if "post" in sent:
        review = desk.review_sent(**sent)
    elif "sheet" in sent:
        review = desk.review(desk.paths()[sent["sheet"]])
    else:
        return Refusal("Say which sheet or post the reply is about.", mistyped=True)
    answer = reply(review, message.strip())
    exporter = Exporter(desk.around, [answer], f"{safe_stem(review.name)}-reply")
    label, preview = f"Wrote a reply about {review.name}", "Will show it, ready to copy"
    return Done(written(answer, format), label, preview=preview, then=Link("export", exporter))
