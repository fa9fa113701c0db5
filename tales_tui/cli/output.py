"""The flags and the output of every command that exports something."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from tales_tui.app.exporting import TEMPLATE, Exporter, templates_in, write
from tales_tui.cli.common import Failure, LooseChoice, warn, workspace_of
from tales_tui.core.errors import AlreadyThere
from tales_tui.core.text import listed
from tales_tui.formats.export import BUILT_IN, FORMATS, ExportFailed, Format
from tales_tui.formats.options import OPTIONS, ExportOptions, Option, options_for


def _dashed(option: Option) -> str:
    return "--" + option.param.name.replace("_", "-")


def _flag(option: Option) -> click.Option:
    param = option.param
    names = [_dashed(option), *option.also, param.name]
    if param.kind == "flag":
        return click.Option(names, is_flag=True, help=param.help)
    choices = LooseChoice(param.choices)
    return click.Option(names, type=choices, default=next(iter(param.choices)), help=param.help)


def _format_flag(characters: bool) -> click.Option:
    """A folder's templates are formats too, so `write_out` checks the name."""

    def complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
        names = [*BUILT_IN, *templates_in(workspace_of(ctx).path)] if characters else [*FORMATS]
        return [name for name in names if name.lower().startswith(typed.lower())]

    names = [*BUILT_IN, "a template of the folder's"] if characters else [*FORMATS]
    help = f"One of {listed(names, 'or')}. Else by FILE's ending."
    return click.Option(["-f", "--format"], metavar="FORMAT", help=help, shell_complete=complete)


def with_output_flags(characters: bool = False) -> Callable[[click.Command], click.Command]:
    """Add --format, --output, --force and the formats' options, all to pass on to `write_out`."""

    def add(command: click.Command) -> click.Command:
        file = click.Path(path_type=Path, allow_dash=True)
        template = click.Option(["--template"], type=click.Path(), help=TEMPLATE.help)
        command.params[:0] = [
            _format_flag(characters),
            *[template] * characters,
            click.Option(["-o", "--output"], type=file, metavar="FILE"),
            *map(_flag, options_for(characters)),
            click.Option(
                ["--force"], is_flag=True, help="Replace FILE if it exists, unless it is a sheet."
            ),
        ]
        return command

    return add


def _unheeded(chosen: Format, given: dict[str, Any]) -> Iterator[str]:
    for option in OPTIONS:
        usual = next(iter(option.param.choices))
        heeding = [FORMATS[name] for name in option.formats]
        if heeding and chosen not in heeding and given.get(option.param.name, usual) != usual:
            titles = listed(each.title for each in heeding)
            yield f"{_dashed(option)} is only for {titles}, so it changed nothing."


def write_out(
    exporter: Exporter,
    format: str | None,
    output: Path | None,
    force: bool,
    template: str | None = None,
    **options: Any,
) -> None:
    """To the file, or else to standard output."""
    file = output if output and str(output) != "-" else None
    chosen = exporter.chosen(format or "", template or "", file or "")
    if not (file or chosen.is_text) and sys.stdout.isatty():
        file = Path(exporter.stem + chosen.suffix)
    try:
        rendered = exporter.render(chosen, ExportOptions(**options))
        if file:
            write(file, rendered.content, force)
            warn(f"Wrote {file}")
        else:
            click.echo(rendered.content, nl=False)
    except AlreadyThere:
        raise Failure(f"{file} already exists. Choose another name, or add --force.") from None
    except ExportFailed as error:
        raise Failure(str(error)) from None
    warn(*rendered.warnings, *_unheeded(chosen, options))
