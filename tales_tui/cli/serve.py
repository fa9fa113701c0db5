"""`tales serve` and `tales invite`."""

import webbrowser
from contextlib import suppress
from random import SystemRandom
from threading import Thread
from urllib.parse import urlsplit

import click

from tales_tui.app.inviting import USUAL_PORT, invited, open_doors
from tales_tui.app.workspace import Workspace
from tales_tui.cli.common import NUMBER, Failure, accepted, echo, folder_option, warn
from tales_tui.core.edits import edit
from tales_tui.core.errors import cause_of


def _public(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url.strip() if "//" in url else f"https://{url.strip()}")
        if parts.scheme in ("http", "https") and parts.hostname and not parts.path.strip("/"):
            return f"{parts.scheme}://{parts.netloc.lower()}"
    raise Failure(f"--url should be such as https://tales.example.com, with no path, and not {url}")


@click.command(short_help="Serve the folder to players' browsers.")
@click.option("--port", type=NUMBER, default=USUAL_PORT, help=f"Else {USUAL_PORT}. 0 takes any.")
@click.option("--host", default="127.0.0.1", help="Where to listen. Else this computer alone.")
@click.option("--url", metavar="ADDRESS", help="The address that players use, such as a tunnel's.")
@click.option("--no-open", is_flag=True, help="Do not open the GM's page.")
@click.option("--new-link", is_flag=True, help="Stop the GM's earlier links from working.")
@folder_option
def serve(
    workspace: Workspace, port: int, host: str, url: str | None, no_open: bool, new_link: bool
) -> None:
    """Serve the characters folder, and print the GM's link. Ctrl+C stops it.

    \b
    Examples:
      tales serve
      tales serve --url https://tales.example.com
    """
    from tales_tui.web import server  # slow to import

    public = _public(url) if url else ""
    if not 0 <= port < 2**16:
        raise Failure("--port should be from 0 to 65535.")
    try:
        listener = server.listening(host, port)
    except OSError as error:
        raise Failure(
            f"Can't listen on {host}, port {port}: {cause_of(error)}. Try another --port."
        ) from None
    number, port = listener.getsockname()[:2]
    local = server.address_of(host, number, port)
    link = open_doors(workspace.path, public or local, new_link)
    echo(link)
    warn(f"That is the GM's link: keep it to yourself. Serving {workspace.path}. Ctrl+C stops it.")
    if not server.is_local(number):
        warn("Other computers on your network can reach it, and what they send is not encrypted.")
    elif not public:
        warn("Only this computer can reach it. For players elsewhere, give --host or --url.")
    if not no_open:
        Thread(
            target=webbrowser.open, args=[link.replace(public or local, local)], daemon=True
        ).start()
    with suppress(KeyboardInterrupt):
        server.run(
            Workspace(workspace.path, dice=SystemRandom(), notify=warn), listener, host, public
        )


@click.command(short_help="Make or revoke a player's link.")
@click.argument("player")
@click.option("--sheet", "sheets", multiple=True, metavar="SHEET", help="One that is theirs.")
@click.option("--revoke", is_flag=True, help="Stop all of their links from working.")
@folder_option
def invite(workspace: Workspace, player: str, sheets: tuple[str, ...], revoke: bool) -> None:
    """Print a link that lets PLAYER build and play in a browser, while `tales serve` runs.

    \b
    Examples:
      tales invite Sam --sheet ione
      tales invite Sam --revoke
    """
    if revoke and sheets:
        raise Failure("Give --revoke without --sheet.")
    if revoke:
        return echo(accepted(workspace.perform("revoke", {"player": player})).label)
    paths = [workspace.find_sheet(sheet) for sheet in sheets]
    made = accepted(edit(invited)(workspace.around.folder, player, paths))
    done = accepted(made.value.run())
    echo(done.value)
    return warn(f"{done.label}. It is not kept, so send it now.")
