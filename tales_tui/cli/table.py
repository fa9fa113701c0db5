"""`tales table`: the round's post, the log, and every action of the GM's table."""

import shlex
import sys
from contextlib import nullcontext
from typing import Any

import click

from tales_tui.app.actor import Actor
from tales_tui.app.table.session import TableSession
from tales_tui.app.workspace import Workspace
from tales_tui.cli import doing
from tales_tui.cli.acting import list_actions
from tales_tui.cli.common import (
    DIRECTORY,
    already_saved,
    echo,
    echo_json,
    folder_option,
    warn,
    workspace_of,
)
from tales_tui.cli.output import with_output_flags, write_out
from tales_tui.core.edits import Done, Refusal
from tales_tui.core.errors import SaveFailed, Unreadable
from tales_tui.core.offers import Offer
from tales_tui.core.typed import Mistyped

_WHO = {"metavar": "NAME", "help": "A hero, a minion or a foe to mark."}
_HELP = """Do one thing at the table, and save it. `tales table actions` lists what can be done.

    To mark a hero, a minion or a foe, name it with --who. Add --help after an ACTION to hear what
    it takes. Exits with 1, and writes nothing, if a rule refuses.

    \b
    Examples:
      tales table do add-monster "Bog Troll" --count 2
      tales table do damage --who "Bog Troll 2"
      tales table do roll finesse --dice "4 17 9" --who ione
      tales table do attack rat moss --dc 12
      tales table do next-turn
      tales table do undo
    """


def _opened(workspace: Workspace) -> TableSession:
    session = workspace.table()
    session.catch_up()
    return session


@click.group(invoke_without_command=True, short_help="Print the round's post, or run the table.")
@folder_option
def table(workspace: Workspace, **flags: Any) -> None:
    """Print the round's post: whose turn it is, what changed and how everyone stands.

    It leaves out what the GM has hidden. The commands below run the table.

    \b
    Examples:
      tales table --format bbcode
      tales table do next-turn
    """
    if click.get_current_context().invoked_subcommand is None:
        session = _opened(workspace)
        warn(*(a.problems[0].message for a in session.seats.audits.values() if not a.character))
        write_out(session.exporter(), **flags)


with_output_flags()(table)


@table.command(short_help="List the table's log, with what is hidden.")
@click.option("--json", "as_json", is_flag=True, help="Print a list, an object for each line.")
@folder_option
def log(workspace: Workspace, as_json: bool) -> None:
    """List all that stands in the log, newest first. A * marks what the post leaves out."""
    lines = [*workspace.table().lines()]
    if as_json:
        echo_json([line.as_json() for line in lines])
        return
    for line in lines:
        when = f"{line.entry.when:%Y-%m-%d %H:%M}"
        echo(
            f"{line.number:>4}{' ' if line.public else '*'} {when}  Round {line.round}  {line.text}"
        )
    if not lines:
        warn("Nothing has happened at the table yet.")


@table.command(short_help="List what can be done at the table now.")
@click.option("--who", **_WHO)  # type: ignore[arg-type]
@click.option("--json", "as_json", is_flag=True, help="Print a list, an object for each action.")
@folder_option
def actions(workspace: Workspace, who: str | None, as_json: bool) -> None:
    """List the actions that `tales table do` takes, for the table or for someone at it."""
    session = _opened(workspace)
    found = (session if who is None else session.figure(who)).actions()
    if as_json:
        echo_json([action.as_json() for action in found])
        return
    list_actions(found)
    echo()
    echo("To do one, type: tales table do ACTION. Add --help to hear all that it takes.")
    if who is None:
        echo("To mark a hero, a minion or a foe, add --who and the name.")


class _Do(doing.ActionCommand):
    BEFORE = ()

    def actor(self, ctx: click.Context) -> Actor:
        if "session" not in ctx.meta:
            session, who = _opened(workspace_of(ctx)), ctx.params.get("who")
            ctx.meta["session"] = session if who is None else session.figure(who)
        found: Actor = ctx.meta["session"]
        return found

    def listing(self, ctx: click.Context) -> str:
        if who := ctx.params.get("who"):
            return f"tales table actions --who {shlex.quote(who)}"
        return "tales table actions. To mark someone, add --who NAME."


def _do(dry_run: bool, as_json: bool, who: str | None, **values: Any) -> None:
    ctx = click.get_current_context()
    if "action" not in ctx.meta:
        raise click.UsageError("Give the ACTION first, then its options.")
    actor, action = ctx.meta["session"], ctx.meta["action"]
    try:
        act = actor.preview if dry_run else actor.perform_or_raise
        outcome = act(action.id, doing.args_of(action, values))
    except (Unreadable, SaveFailed, Mistyped) as error:
        return doing.give_up(error, as_json)
    with already_saved() if isinstance(outcome, Done) and not dry_run else nullcontext():
        if as_json:
            echo_json(doing.outcome_json(outcome))
        elif isinstance(outcome, Done):
            echo(outcome.label)
    if isinstance(outcome, Refusal):
        past_it = "To let it stand and go further back: tales table do undo --skip"
        warn(outcome.reason, past_it if outcome.then else "")
        sys.exit(2 if outcome.mistyped else 1)
    warn(outcome.warning, *outcome.notices)
    if isinstance(step := outcome.then, Offer):
        whose = ["--who", str(step.minion)] if step.minion else []
        warn(f"Next: {shlex.join(['tales', 'table', 'do', step.action, *whose])}")
    return None


table.add_command(
    _Do(
        "do",
        callback=_do,
        help=_HELP,
        short_help="Do one thing at the table: mark someone, pass the turn on, undo.",
        params=[
            *doing.ACTION_AND_WORDS,
            click.Option(["--who"], metavar=_WHO["metavar"], help=_WHO["help"]),
            doing.DRY_RUN,
            click.Option(["--json", "as_json"], is_flag=True, help="Print done and message."),
            DIRECTORY,
        ],
    )
)
