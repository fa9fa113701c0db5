"""`tales do`: any action of the editor, from the shell."""

import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from itertools import takewhile
from typing import Any

import click

from tales_tui.app.actor import Actor
from tales_tui.app.sheet_session import SheetSession
from tales_tui.cli import params
from tales_tui.cli.common import (
    DIRECTORY,
    already_saved,
    complete_sheet,
    completions,
    echo,
    echo_json,
    warn,
    workspace_of,
)
from tales_tui.core.actions import Action
from tales_tui.core.commands import placed
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.errors import SaveFailed, Unreadable
from tales_tui.core.offers import Link, Menu, Offer, Step
from tales_tui.core.typed import Mistyped, NotThere

_HELP = """Do one thing to a sheet, and save it. `tales actions SHEET` lists what can be done.

    Add --help after an ACTION to hear what it takes. A name can be typed in part. Exits with 1,
    and writes nothing, if a rule refuses.

    \b
    Examples:
      tales do ash raise finesse
      tales do ash buy Expert --choice locks
      tales do ash add-item Cutlass --slots 1
      tales do ash buy-item-trait Cutlass Melee --choice Light
      tales do ash raise mind --plan
      tales do ash --minion Rex buy Tumble --dry-run
    """
MINION = click.Option(["--minion"], metavar="NAME", help="Act on one of the sheet's minions.")
DRY_RUN = click.Option(
    ["--dry-run"], is_flag=True, help="Say what would happen, and change nothing."
)
_OPTIONS = [
    MINION,
    click.Option(
        ["--plan", "planned_"], is_flag=True, help="Put a purchase on a plan, and buy nothing."
    ),
    click.Option(
        ["--plan-name", "plan_name_"], metavar="NAME", help="With --plan: if not the first."
    ),
    DRY_RUN,
    click.Option(["--json", "as_json"], is_flag=True, help="Print done, message and totals."),
    DIRECTORY,
]
_OURS = {"sheet_", "who", "action_", "words_", *(option.name for option in _OPTIONS)}


def session_of(ctx: click.Context, sheet: str, minion: str | None) -> SheetSession:
    if "session" not in ctx.meta:
        workspace = workspace_of(ctx)
        session = workspace.open(workspace.find_sheet(sheet), mending=True)
        ctx.meta["session"] = session if minion is None else session.minion(minion)
    found: SheetSession = ctx.meta["session"]
    return found


def _session(ctx: click.Context) -> SheetSession:
    # A plan can build a minion that is itself only planned.
    planned = ctx.params.get("planned_") or ctx.params.get("plan_name_")
    return session_of(
        ctx, ctx.params["sheet_"] or "", None if planned else ctx.params.get("minion")
    )


def args_of(action: Action, values: dict[str, Any]) -> dict[str, Any]:
    named = params.given({name: value for name, value in values.items() if name not in _OURS})
    return {**named, **placed([*(values.get("words_") or ())], action.params, named)}


def _complete_action(ctx: click.Context, param: click.Parameter, typed: str) -> list[Any]:
    with suppress(Unreadable, Mistyped):
        assert isinstance(ctx.command, ActionCommand)
        return completions({a.id: a.title for a in ctx.command.actor(ctx).actions()}, typed)
    return []


def _complete_value(ctx: click.Context, param: click.Parameter, typed: str) -> list[Any]:
    with suppress(Unreadable, Mistyped, click.UsageError):
        if "action" not in ctx.meta:
            return []
        session, action = ctx.meta["session"], ctx.meta["action"]
        args = args_of(action, ctx.params)
        args.pop(str(param.name), None)
        waiting = [p.name for p in action.params if p.positional and p.name not in args]
        for name in waiting[:1] if param.name == "words_" else [str(param.name)]:
            return completions(dict.fromkeys(session.names(action.id, name, args), ""), typed)
    return []


class ActionCommand(click.Command):
    """Its options depend on the action, which depends on the sheet: so it reads its words twice."""

    BEFORE: tuple[str, ...] = ("SHEET",)
    """The arguments that come before the action."""

    def actor(self, ctx: click.Context) -> Actor:
        return _session(ctx)

    def listing(self, ctx: click.Context) -> str:
        return f"tales actions {shlex.quote(ctx.params['sheet_'])}"

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        first = click.Context(self, ctx.parent, resilient_parsing=True, ignore_unknown_options=True)
        first.help_option_names = []
        super().parse_args(first, [*args])
        words = [first.params.get(f"{name.lower()}_") for name in (*self.BEFORE, "ACTION")]
        if all(word and not word.startswith("-") for word in words):
            try:
                ctx.meta["action"] = self.actor(first).find(first.params["action_"])[0]
            except (Unreadable, Mistyped) as error:
                if not ctx.resilient_parsing:
                    if type(error) is Mistyped and "session" in first.meta:
                        error = Mistyped(f"{error} To list them all: {self.listing(first)}")
                    give_up(error, first.params["as_json"])
        known = {name for p in self.get_params(ctx) for name in (*p.opts, *p.secondary_opts)}
        dashed = (
            word.split("=")[0] for word in takewhile("--".__ne__, args) if word.startswith("-")
        )
        # A negative number is a value. With any other unknown option, let click explain.
        ctx.ignore_unknown_options = all(word in known or word[1:2].isdigit() for word in dashed)
        return super().parse_args(ctx, args)

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        own = ctx.meta["action"].params if "action" in ctx.meta else ()
        # Only where what is left out stays as it is can a flag need turning off.
        edits = bool(own) and ctx.meta["action"].id.startswith("change-")
        options = [params.option(param, edits, shell_complete=_complete_value) for param in own]
        taken = {name for option in options for name in option.opts}
        return [*options, *(p for p in super().get_params(ctx) if taken.isdisjoint(p.opts))]

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        if action := ctx.meta.get("action"):
            return [*self.BEFORE, action.id, *params.usage(action.params), "[OPTIONS]"]
        return [*self.BEFORE, "ACTION", "[ARG]...", "[OPTIONS]"]

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if not (action := ctx.meta.get("action")):
            return super().format_help_text(ctx, formatter)
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(f"{action.title}. {action.help}")
        return None


def give_up(error: Exception, as_json: bool) -> None:
    if as_json:
        echo_json({"done": False, "message": str(error), "warning": "", "totals": {}})
    warn(str(error))
    sys.exit(1 if isinstance(error, NotThere) else 2)


def _do(dry_run: bool, as_json: bool, **values: Any) -> None:
    ctx = click.get_current_context()
    if "action" not in ctx.meta:
        raise click.UsageError("Give the SHEET and the ACTION first, then the action's options.")
    session, action = _session(ctx), ctx.meta["action"]
    before = session.game.overview(session.character).balances
    preview, do = session.preview, session.do
    if planned := values.get("planned_") or values.get("plan_name_"):
        from tales_tui.app.planning import Planner  # slow to import

        planner = Planner(session, values.get("plan_name_"), values.get("minion") or "")
        preview, do = planner.preview, planner.do
    try:
        outcome = (preview if dry_run else do)(action.id, args_of(action, values))
    except (Unreadable, SaveFailed, Mistyped) as error:
        return give_up(error, as_json)
    totals = {} if session.gone else session.totals(outcome if dry_run and not planned else None)
    with already_saved() if isinstance(outcome, Done) and not dry_run else nullcontext():
        if as_json:
            echo_json({**outcome_json(outcome), "totals": totals})
        elif isinstance(outcome, Done):
            echo(outcome.report or outcome.label)
    if isinstance(outcome, Refusal):
        later = outcome.too_dear and action.plannable
        warn(
            outcome.reason,
            "To plan it for later, add --plan." if later else "",
            *_next(outcome.then, values),
        )
        sys.exit(2 if outcome.mistyped else 1)
    now = before if session.gone else session.game.overview(session.character).balances
    if now != before and not as_json:
        warn(f"Now: {now}.")
    return warn(outcome.warning, *outcome.notices, *_next(outcome.then, values))


def outcome_json(outcome: Outcome[Any]) -> dict[str, Any]:
    if isinstance(outcome, Done):
        return {
            "done": True,
            "message": outcome.report or outcome.label,
            "warning": outcome.warning,
        }
    return {"done": False, "message": outcome.reason, "warning": ""}


def _next(step: Step | None, values: dict[str, Any]) -> Iterator[str]:
    """What the editor would go on to, as commands to type."""

    def command(words: Sequence[str], after: Sequence[str] = ()) -> str:
        return " ".join((shlex.join(["tales", "do", values["sheet_"], *words]), *after))

    if isinstance(step, Link) and step.to == "minion":
        yield f"To build it: {command(['--minion', str(step.target)], ['ACTION'])}"
    if isinstance(step, Menu):
        yield step.title if step.title.endswith("?") else f"{step.title}."
    for offer in step.steps if isinstance(step, Menu) else [step]:
        if isinstance(offer, Offer):
            action, _ = _session(click.get_current_context()).find(offer.action)
            words = [offer.action]
            for param in action.params:
                if (value := offer.args.get(param.name)) not in (None, False):
                    words += [params.flag_name(param), *([] if value is True else [str(value)])]
            needed = params.usage(p for p in action.params if p.name not in offer.args)
            yield f"{offer.label or action.title}: {command(words, needed)}"


ACTION_AND_WORDS = [
    click.Argument(["action_"], metavar="ACTION", shell_complete=_complete_action),
    click.Argument(["words_"], nargs=-1, shell_complete=_complete_value),
]
do = ActionCommand(
    "do",
    callback=_do,
    help=_HELP,
    short_help="Do one thing to a sheet: raise a stat, buy a trait, mark a box.",
    params=[
        click.Argument(["sheet_"], metavar="SHEET", shell_complete=complete_sheet),
        *ACTION_AND_WORDS,
        *_OPTIONS,
    ],
)
