"""Any actor's actions as the words that follow a command: `tales pack harbor add-trait …`."""

import shlex
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from typing import Any

import click

from tales_tui.app.actor import Actor, Args
from tales_tui.cli import params
from tales_tui.cli.common import already_saved, echo, echo_json, warn
from tales_tui.core.actions import Action
from tales_tui.core.commands import placed
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.offers import Menu, Offer

PASSED_ON = {"ignore_unknown_options": True, "help_option_names": []}
"""For a command whose other options, and whose --help, depend on the action."""
HELP = ("-h", "--help")


def list_actions(actions: Iterable[Action], as_json: bool = False) -> None:
    """Lines with no columns or brackets, so that a screen reader makes sense of them."""
    if as_json:
        return echo_json([action.as_json() for action in actions])
    for action in actions:
        words = (word for word in params.usage(action.params) if not word.startswith("["))
        echo(f"{' '.join((action.id, *words))}: {action.title}. {action.help}")
    return None


def act(
    actor: Actor,
    words: Sequence[str],
    before: Sequence[str] = (),
    do: Callable[[str, Args], Outcome[Any]] | None = None,
) -> None:
    """`words` start with the action's id, and `before` is what stood between it and the command."""
    action, _ = actor.find(words[0])
    path = " ".join((click.get_current_context().command_path, *map(shlex.quote, before)))

    def run(dry_run: bool, as_json: bool, words_: tuple[str, ...], **values: Any) -> None:
        named = params.given(values)
        args = {**named, **placed([*words_], action.params, named)}
        outcome = (actor.preview if dry_run else do or actor.perform_or_raise)(action.id, args)
        with already_saved() if isinstance(outcome, Done) and not dry_run else nullcontext():
            _tell(outcome, as_json, path)

    command = click.Command(
        action.id,
        callback=run,
        help=f"{action.title}. {action.help}",
        params=[
            click.Argument(["words_"], nargs=-1, metavar=" ".join(params.usage(action.params))),
            *(params.option(param, action.id.startswith("change-")) for param in action.params),
            click.Option(["--dry-run"], is_flag=True, help="Say what would happen, and stop."),
            click.Option(["--json", "as_json"], is_flag=True, help="Print done and message."),
        ],
    )
    # A negative number is a value. With any other unknown option, let click explain.
    known = {*HELP, *(name for p in command.params for name in (*p.opts, *p.secondary_opts))}
    dashed = [word.split("=")[0] for word in words if word.startswith("-")]
    context = command.make_context(
        f"{path} {action.id}",
        [*words[1:]],
        ignore_unknown_options=all(word in known or word[1:2].isdigit() for word in dashed),
        help_option_names=[*HELP],
        max_content_width=100,
    )
    with context:
        command.invoke(context)


def _tell(outcome: Outcome[Any], as_json: bool, command: str) -> None:
    if isinstance(outcome, Refusal):
        if as_json:
            echo_json({"done": False, "message": outcome.reason, "warning": ""})
        warn(outcome.reason)
        sys.exit(2 if outcome.mistyped else 1)
    if as_json:
        echo_json({"done": True, "message": outcome.label, "warning": outcome.warning})
    else:
        echo(outcome.label)
    warn(outcome.warning, *outcome.notices)
    if isinstance(menu := outcome.then, Menu):
        for offer in (step for step in menu.steps if isinstance(step, Offer)):
            words = shlex.join([offer.action, *map(str, offer.args.values())])
            warn(menu.intro, f"{offer.label}: {command} {words}")
