"""The questions that the GM's table asks."""

from dataclasses import replace
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Any

from tales_tui.core.edits import Done, Outcome, Refusal, edit
from tales_tui.core.errors import SaveFailed, Unreadable
from tales_tui.core.model import Character
from tales_tui.core.text import listed
from tales_tui.games import game_of
from tales_tui.storage.awards import Award, pay_awards, plan_awards
from tales_tui.storage.document import Document
from tales_tui.tavern import table as edits
from tales_tui.tavern.edits import play
from tales_tui.tavern.model import Hero
from tales_tui.tavern.table import Challenge, Table
from tales_tui.tui.dialogs.fields import Day, Field, Number, Paragraphs, Text
from tales_tui.tui.dialogs.form import Form
from tales_tui.tui.dialogs.menu import Menu, Option

if TYPE_CHECKING:
    from tales_tui.tui.table import TableScreen


def _challenge_fields(challenge: Challenge, name: str) -> list[Field]:
    return [
        Text("name", "Name", name, "Such as: The locked gate"),
        Number("number", "Challenge Number", challenge.number),
        Text("conditions", "Conditions", "; ".join(challenge.conditions), "With ; between them"),
        Paragraphs("notes", "Notes", challenge.notes, height=4),
    ]


def _values(conditions: str, **rest: Any) -> dict[str, Any]:
    return {"conditions": [name for name in conditions.split(";") if name.strip()], **rest}


def add_challenge(screen: "TableScreen") -> None:
    table = screen.file.value

    def added(outcome: Outcome[Table]) -> None:
        if screen.commit(outcome):
            screen.challenges.select(len(table.challenges))
            screen.set_focus(screen.challenges)

    @edit
    def bring(monster: Hero) -> Outcome[Table]:
        return edits.add_challenge(table, Challenge.of(monster))

    def ask() -> None:
        form = Form(
            "A challenge",
            _challenge_fields(Challenge(name="?"), ""),
            lambda **typed: edits.add_challenge(table, Challenge(**_values(**typed))),
            added,
        )
        screen.app.push_screen(form)

    monsters = [
        Option(m.name, partial(added, bring(m)), f"Challenge Number {m.rules.challenge_number}")
        for m in screen.monsters
    ]
    if monsters:
        screen.app.push_screen(Menu("Bring into play", [Option("A challenge…", ask), *monsters]))
    else:
        ask()


def change_challenge(screen: "TableScreen", index: int) -> None:
    table = screen.file.value
    challenge = table.challenges[index]
    form = Form(
        challenge.name,
        _challenge_fields(challenge, challenge.name),
        lambda **typed: edits.change_challenge(table, index, **_values(**typed)),
        screen.commit,
    )
    screen.app.push_screen(form)


def _party(screen: "TableScreen") -> list[Document[Character]] | None:
    try:
        return [screen.folder.open_sheet(path) for path in screen.present]
    except Unreadable as error:
        screen.show_outcome(Refusal(str(error)))
        return None


def _write(screen: "TableScreen", plan: Done[list[Award]], what: str = "the award") -> None:
    try:
        for notice in pay_awards(plan.value, what):
            screen.announce(notice)
        screen.show_outcome(replace(plan, warning="To take it back, edit each hero's sheet."))
    except SaveFailed as error:
        screen.show_outcome(Refusal(str(error)))
    screen.reload()


def end_challenge(screen: "TableScreen") -> None:
    if (documents := _party(screen)) is None:
        return
    rested = [(d, play.end_challenge(d.value)) for d in documents if isinstance(d.value, Hero)]
    plan = [
        Award(d, done) for d, done in rested if isinstance(done, Done) and done.value != d.value
    ]
    if not plan:
        screen.show_outcome(Refusal("Nobody has damage, marked defenses or fired ammo to reset."))
        return
    names = listed(each.edit.value.name for each in plan)
    end = partial(_write, screen, Done(plan, f"Ended the challenge for {names}"), "the rest")
    intro = f"Clears damage and defense boxes, and uses up fired ammo, for {names}."
    options = [Option("End it", end), Option("Not yet", lambda: None)]
    screen.app.push_screen(Menu("End the challenge?", options, intro))


def award(screen: "TableScreen") -> None:
    if (documents := _party(screen)) is None:
        return
    units = {u: name for d in documents for u, name in game_of(d.value).award_units.items()}

    def attempt(reason: str, on: date | None, **amounts: int) -> Outcome[list[Award]]:
        if not any(amounts.values()):
            return Refusal("Give an amount. Each hero takes what their game uses.")
        day = on or screen.tales.today()
        # At a table of both games, an award in one game's units is for that game's heroes.
        due = [d for d in documents if any(amounts[u] for u in game_of(d.value).award_units)]
        return plan_awards(due, amounts, reason, day)

    pay = partial(_write, screen)
    fields: list[Field] = [Number(unit, name, None) for unit, name in units.items()]
    fields += [
        Text("reason", "Reason", hint="Such as: Sank the Gull"),
        Day("on", "Date", screen.tales.today()),
    ]
    screen.app.push_screen(
        Form("Award everyone at the table", fields, attempt, pay, kept_on_quit=False)
    )
