"""`tales pack`: listing, making and editing homebrew packs."""

import sys
from itertools import groupby

import click

from tales_tui.app.packs.listing import Packs
from tales_tui.app.packs.session import PackSession
from tales_tui.app.workspace import Workspace
from tales_tui.cli.acting import HELP, PASSED_ON, act, list_actions
from tales_tui.cli.common import echo, echo_json, echo_table, folder_option, warn
from tales_tui.core.errors import Unreadable
from tales_tui.core.text import counted, listed
from tales_tui.core.typed import spelled_as


@click.command(short_help="List, make and edit homebrew packs.", context_settings=PASSED_ON)
@click.argument("words", nargs=-1, metavar="[PACK] [ACTION] [ARG]...")
@folder_option
def pack(workspace: Workspace, words: tuple[str, ...]) -> None:
    """List the folder's packs, show one, or do one thing to it and save.

    `actions` lists what can be done, and --help after an ACTION tells what it takes. Each form
    takes --json. Exits with 1, and writes nothing, if a rule refuses.

    \b
    Examples:
      tales pack                    list the packs
      tales pack actions            making, renaming, deleting and using them
      tales pack new-pack Harbor
      tales pack harbor             what it holds, and which sheets hold an older copy
      tales pack harbor actions
      tales pack harbor add-trait "Sea Legs" --category exploration
      tales pack harbor set-effect "Sea Legs" slots 2
      tales pack harbor update-sheets
    """
    packs, as_json = Packs(workspace.around), "--json" in words
    plain = [word for word in words if word != "--json"]
    if not plain:
        return _list(packs, as_json)
    if spelled_as(plain[0], [action.id for action, _ in packs.declared()]):
        return act(packs, _from(plain[0], words))
    if plain[0] in HELP or (plain[-1] in HELP and (len(plain) == 2 or plain[1] == "actions")):
        return echo(click.get_current_context().get_help())
    if plain[0].startswith("-"):
        raise click.NoSuchOption(plain[0])
    if plain == ["actions"]:
        return list_actions(packs.actions(), as_json)
    session = packs.named(plain[0])
    if not plain[1:]:
        return echo_json(session.as_json()) if as_json else _show(session)
    if plain[1:] == ["actions"]:
        return list_actions(session.actions(), as_json)
    return act(session, [*plain[1:], *["--json"] * as_json], plain[:1], session.do)


def _from(first: str, words: tuple[str, ...]) -> list[str]:
    rest = [*words]
    rest.remove(first)
    return [first, *rest]


def _list(packs: Packs, as_json: bool) -> None:
    found = packs.all().values()
    read = [each for each in found if isinstance(each, PackSession)]
    if as_json:
        echo_json([each.as_json() for each in read])
    elif read:
        rows = [
            (
                each.path.stem,
                each.name,
                each.game.title,
                counted(len(each.entries()), each.brew.noun),
                "yes" if each.in_use else "no",
                listed(sheet.name for sheet in each.older()),
            )
            for each in read
        ]
        echo_table([("Pack", "Name", "Game", "Holds", "In use", "Older copies"), *rows])
    elif not found:
        warn("This folder has no packs. Make one with: tales pack new-pack NAME")
    if unreadable := [str(each) for each in found if isinstance(each, Unreadable)]:
        warn(*unreadable)
        sys.exit(2)


def _show(session: PackSession) -> None:
    used = "in use" if session.in_use else "not in use"
    echo(f"{session.name} ({session.game.title}, {used})", bold=True)
    if session.pack.description:
        echo(session.pack.description)
    behind = session.older()
    for group, members in groupby(enumerate(session.entries()), lambda pair: pair[1].group):
        echo()
        echo(group, bold=True)
        for position, entry in members:
            row = entry.row()
            echo(f"  {row.label} ({', '.join(row.tags)})" if row.tags else f"  {row.label}")
            older = listed(sheet.name for sheet in behind if position in sheet.entries)
            for line in (*row.text.splitlines(), *([f"Older copy: {older}."] if older else [])):
                echo(f"    {line}")
