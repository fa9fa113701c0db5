"""`tales import`."""

import sys
from pathlib import Path

import click

from tales_tui.app.pdf_import import imported
from tales_tui.app.sent import Sent
from tales_tui.app.workspace import Workspace
from tales_tui.cli.common import Failure, echo, folder_option, saved, warn
from tales_tui.core.edits import Refusal
from tales_tui.core.typed import Mistyped


@click.command("import", short_help="Read a sheet that was written as a post, or our PDF.")
@click.argument("post", type=click.Path(allow_dash=True, path_type=Path))
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE")
@click.option("--dry-run", is_flag=True, help="Print the report, and write nothing.")
@click.option("--yes", "-y", is_flag=True, help="Answer yes to all of the post's questions.")
@click.option("--answers", default="", metavar="LIST", help="Answer them in turn, such as yes,no.")
@folder_option
def import_post(
    workspace: Workspace, post: Path, output: Path | None, dry_run: bool, yes: bool, answers: str
) -> None:
    """Read plain text, Markdown or BBCode, work out the prices afresh, and save the sheet.

    POST is a file, or - for standard input. The report gives the verdict: legal, NOT legal or
    not sure. Where a word is only a guess, it asks. XP above the start is listed as claimed.
    A PDF that tales made gives back the characters inside it.

    \b
    Examples:
      tales import wren.txt
      tales import - -o wren.toml < wren.txt
      tales import wren.pdf
      tales import wren.txt --dry-run --yes
    """
    source = "standard input" if str(post) == "-" else post
    sent = Sent.read(post if source is post else sys.stdin.buffer.read)
    if sent.is_pdf:
        for arrival, path in imported(workspace.around.folder, sent, output, save=not dry_run):
            fate = f"saved as {path}" if path else "not saved"
            echo(f"{arrival.character.name}: {fate}", bold=True)
            echo("\n".join(f"- {line}" for line in arrival.report))
        return
    typed = sent.text()
    warn(*workspace.faults())
    can_ask = source is post and sys.stdin.isatty() and sys.stderr.isatty()
    try:
        while (questions := workspace.questions(typed, answers)) and (yes or can_ask):
            for question in questions:
                answers += " yes" if yes or click.confirm(question, True, err=True) else " no"
    except Mistyped as error:
        raise Failure(f"--answers: {error}") from None
    outcome = workspace.perform("import", {"post": typed, "answers": answers})
    if isinstance(outcome, Refusal):
        raise Failure(f"{source}: {outcome.reason}")
    session = workspace.start(outcome.value, output)
    fate = "not saved" if dry_run else f"saved as {saved(session)}"
    echo(f"{session.character.name}: {fate}", bold=True)
    echo(outcome.report)
    if questions:
        echo("To answer the questions, give --yes, or --answers with a yes or no for each.")
