"""The `tales` command. Textual and the heavy formats are imported only when they run."""

import sys
from collections.abc import Sequence
from pkgutil import resolve_name
from typing import Any

import click

from tales_tui.app.workspace import Workspace
from tales_tui.cli.common import Failure, folder_option, launch, warn
from tales_tui.core.errors import SaveFailed, Unreadable
from tales_tui.core.typed import Mistyped

# Named and not imported, so that one command does not wait for the others.
_COMMANDS = {
    **{name: f"sheets:{name}" for name in ("new", "edit", "show")},
    "actions": "actions:actions",
    "do": "doing:do",
    **{name: f"history:{name}" for name in ("log", "undo")},
    **{name: f"plans:{name}" for name in ("plan", "compare")},
    "export": "export:export",
    "import": "imports:import_post",
    "check": "check:check",
    "traits": "traits:traits",
    **{name: f"dice:{name}" for name in ("roll", "rolls", "odds")},
    "guide": "guide:guide",
    "table": "table:table",
    "award": "award:award",
    **{name: f"serve:{name}" for name in ("serve", "invite")},
    **{name: f"gm:{name}" for name in ("party", "diff")},
    **{name: f"review:{name}" for name in ("review", "approve")},
    "campaign": "campaign:campaign",
    "rules": "rules:rules",
    "pack": "packs:pack",
}
_ON_WINDOWS = sys.platform == "win32"
_INTERRUPTED = 130


def _files_or_text(word: str) -> list[str]:
    """Windows shells leave `*.toml` to the program. Any other word may be a name or a reason."""
    if not word.lower().endswith(".toml") or not {"*", "?"} & set(word):
        return [word]
    from glob import glob

    return sorted(glob(word.replace("[", "[[]"))) or [word]  # noqa: PTH207 (it may be absolute)


class _Tales(click.Group):
    def main(self, args: Sequence[str] | None = None, *rest: Any, **options: Any) -> Any:
        # Given its arguments, click does not expand $$, %X%, ~ and * in them.
        if args is None and _ON_WINDOWS:
            args = [each for word in sys.argv[1:] for each in _files_or_text(word)]
        return super().main(args, *rest, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (Unreadable, SaveFailed, Mistyped) as error:
            raise Failure(str(error)) from None
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise Failure(f"{where}{error.strerror or error}.") from None
        except KeyboardInterrupt:
            # click would exit with 1, which says that a sheet breaks a rule.
            warn("\nInterrupted.")
            ctx.exit(_INTERRUPTED)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # For a mistyped name click needs them all, to suggest one.
        for name in [cmd_name] if cmd_name in _COMMANDS else _COMMANDS:
            self.add_command(resolve_name(f"tales_tui.cli.{_COMMANDS[name]}"))
        return super().get_command(ctx, cmd_name)


@click.group(
    "tales",
    cls=_Tales,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="tales-tui", message="tales %(version)s")
@folder_option
def main(workspace: Workspace) -> None:
    """Build, check and print characters for Tavern Tales and Tales & Tails.

    With no command, opens the roster of the characters folder. SHEET is a file, or the name of a
    character in that folder.

    \b
    Examples:
      tales                         open the roster
      tales new "Captain Ione"      build a hero
      tales do ione raise finesse   build without the interface
      tales show "Captain Ione"     print the sheet
      tales export ione -o ione.pdf
      tales check                   audit every sheet
    """
    if click.get_current_context().invoked_subcommand is None:
        launch(workspace)
