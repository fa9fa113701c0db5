"""`tales approve` and `tales review`."""

import sys
from pathlib import Path
from typing import Any

import click

from tales_tui.app.approving import Desk, awaiting
from tales_tui.app.audit import asked
from tales_tui.app.replies import REPLY_FORMATS, reply, written
from tales_tui.app.reviews import Review
from tales_tui.app.workspace import Workspace, post_in
from tales_tui.cli.common import (
    Failure,
    LooseChoice,
    already_saved,
    audits,
    echo,
    echo_json,
    folder_option,
    sheet_argument,
    warn,
)
from tales_tui.core.edits import Refusal
from tales_tui.core.text import printable
from tales_tui.core.typed import Mistyped

_COLOURS = {"approved": "green", "changed": "yellow", "new": "cyan"}


@click.command(short_help="Record sheets as approved by the GM.")
@sheet_argument("sheets", nargs=-1, required=True)
@click.option("--undo", is_flag=True, help="Take back each sheet's latest approval.")
@folder_option
def approve(workspace: Workspace, sheets: tuple[str, ...], undo: bool) -> None:
    """Record each SHEET as it stands, with all that it claims. The sheet itself does not change.

    \b
    Examples:
      tales approve ione tam
      tales approve ione --undo
    """
    action = "undo-approval" if undo else "approve"
    desks = [Desk(workspace, [path]) for path in dict.fromkeys(map(workspace.find_sheet, sheets))]
    for desk in desks:  # all are checked before any is recorded
        desk.review(desk.paths()[0])
        if isinstance(outcome := desk.preview(action, {"sheet": 1}), Refusal):
            warn(outcome.reason)
            sys.exit(1)
    for desk in desks:
        if isinstance(outcome := desk.perform_or_raise(action, {"sheet": 1}), Refusal):
            raise Failure(outcome.reason)
        with already_saved():
            echo(outcome.label)
        warn(outcome.warning)


@click.command(short_help="Tell what changed since the GM's approval.")
@sheet_argument("sheets", nargs=-1, metavar="[SHEET]...")
@click.option(
    "--post",
    type=click.Path(allow_dash=True, path_type=Path),
    metavar="FILE",
    help="Review a player's post or sheet file, or - for standard input.",
)
@click.option("--accept", is_flag=True, help="Update that hero from the post, and approve it.")
@click.option("--without-claims", is_flag=True, help="With --accept, leave out what it claims.")
@click.option("--new", is_flag=True, help="The post is of another hero, whatever its name.")
@click.option("--yes", "-y", is_flag=True, help="Answer yes to all of the post's questions.")
@click.option("--answers", metavar="LIST", help="Answer them in turn, such as yes,no,yes.")
@click.option(
    "--reply",
    "format",
    type=LooseChoice([*REPLY_FORMATS]),
    help="Print a reply to the player, ready to post.",
)
@click.option("--message", metavar="TEXT", default="", help="Your own words, to head the reply.")
@click.option("--json", "as_json", is_flag=True, help="Print a list, an object for each hero.")
@folder_option
def review(
    workspace: Workspace,
    sheets: tuple[str, ...],
    post: Path | None,
    format: str | None,
    message: str,
    as_json: bool,
    **how: Any,
) -> None:
    """Tell what changed on each SHEET since it was approved; with none, on every hero's.

    Only the campaign's rules and packs count, and the awards that the GM made or approved. The
    rest is listed as claims. Exits with 1 where anything awaits the GM.

    With --post, the hero is found by name, or is the one SHEET given. Only --accept writes.

    \b
    Examples:
      tales review
      tales review ione --reply bbcode --message "Where did the cutlass come from?"
      tales review --post wren.txt
      tales review --post wren.txt --accept
    """
    if post is None and (given := [name for name, value in how.items() if value]):
        hint = " To approve a sheet, use tales approve." if "accept" in given else ""
        raise click.UsageError(f"--{given[0].replace('_', '-')} needs --post.{hint}")
    if post and len(sheets) + how["new"] > 1:
        raise click.UsageError("A post is for one hero. Give one SHEET, or --new, or neither.")
    if how["without_claims"] and not how["accept"]:
        raise click.UsageError("--without-claims needs --accept.")
    format = format or ("text" if message else None)
    unreadable: list[str] = []
    if post:
        found = [_of_post(workspace, post, sheets, not as_json, **how)]
    else:
        found, unreadable = _of_sheets(workspace, sheets)
    homes = [workspace.home_of(each.path) if each.path else workspace for each in found]
    warn(*dict.fromkeys(fault for home in homes for fault in home.faults()))
    replies = [written(reply(each, message), format) for each in found] if format else []
    if as_json:
        more = [{"reply": text} for text in replies] or [{}] * len(found)
        echo_json([each.as_json() | extra for each, extra in zip(found, more, strict=True)])
    elif replies:
        echo("\n".join(replies).rstrip("\n"))
    else:
        for each in found:
            _report(each)
    warn(*unreadable)
    sys.exit(2 if unreadable else 0 if all(each.status == "approved" for each in found) else 1)


def _of_sheets(workspace: Workspace, sheets: tuple[str, ...]) -> tuple[list[Review], list[str]]:
    found = [*audits(sheets, workspace)]
    named = sheets and not any(Path(sheet).is_dir() for sheet in sheets)
    wanted = [audit for audit in found if audit.character] if named else awaiting(found, workspace)
    unreadable = [audit.problems[0].message for audit in found if not audit.character]
    return [Desk(workspace).review(audit.path) for audit in wanted], unreadable


def _of_post(
    workspace: Workspace,
    post: Path,
    sheets: tuple[str, ...],
    may_ask: bool,
    *,
    accept: bool,
    without_claims: bool,
    new: bool,
    yes: bool,
    answers: str | None,
) -> Review:
    piped = str(post) == "-"
    source = "standard input" if piped else post.name
    desk = Desk(workspace, [workspace.find_sheet(sheets[0])] if sheets else None)
    text = post_in(sys.stdin.buffer.read if piped else post)
    sent: dict[str, Any] = {"post": text, "source": source, "answers": answers or "", "new": new}
    sent |= {"sheet": 1} if sheets else {}
    may_ask = may_ask and not piped and sys.stdin.isatty() and sys.stderr.isatty()
    while True:
        outcome = desk.perform_or_raise("review-post", sent)
        if isinstance(outcome, Refusal):
            raise Mistyped(f"{source}: {outcome.reason}")
        found: Review = outcome.value
        if not (found.questions and (yes or may_ask)):
            break
        question = printable(asked(found.questions[0]))
        sent["answers"] += " yes" if yes or click.confirm(question, True, err=True) else " no"
    if not accept:
        return found
    outcome = desk.perform_or_raise("accept", sent | {"without_claims": without_claims})
    if isinstance(outcome, Refusal):
        hint = " Give --yes or --answers." if found.questions else ""
        warn(f"Not accepted. {outcome.reason}{hint}")
        return found
    warn(outcome.label, outcome.warning, *outcome.notices)
    # What was accepted is still listed, beside how the hero stands afterward.
    claims = () if without_claims else found.claims
    after: Review = outcome.value
    return after._replace(changes=found.changes, claims=claims, marks=found.marks, settled=True)


def _report(review: Review) -> None:
    where = f" ({review.path.name})" if review.path else ""
    title = f"{review.name}{where}: {review.status}, {review.verdict_in_full} ({review.balances})"
    echo(title, bold=True, fg=_COLOURS[review.status])
    for said in (*review.changes, *review.claims):
        echo(f"- {said}")
    for label, lines in (
        ("Question", map(asked, review.questions)),
        ("Not sure", review.unsure),
        ("Problem", review.problems),
        ("In play", review.marks),
        ("Note", review.remarks),
    ):
        for line in lines:
            echo(f"  {label}: {line}")
