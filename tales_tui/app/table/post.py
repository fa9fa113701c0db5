"""The round's post. It holds all that a player may know of the table, and no more."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from tales_tui.app.table.figures import Everyone, Figure, in_play, leader, turns_to_come, whose
from tales_tui.app.table.log import LogLine
from tales_tui.core.game_table import Scene
from tales_tui.core.sheet import Row, Section, Sheet, details
from tales_tui.core.text import listed


def turn_words(scene: Scene, public: bool = False) -> tuple[str, str]:
    """Whose turn it is, and who follows."""
    turns = turns_to_come(scene)
    hidden = {foe.key for foe in scene.table.foes if public and foe.hidden == "all"}
    turns[1:] = [turn for turn in turns[1:] if turn.key not in hidden]
    now, then, *_ = *(whose(scene, turn, public) for turn in turns[:2]), "", ""
    return ("T" + now[1:] if now == leader(scene).runner else now), then


def standing(figure: Figure, public: bool) -> str:
    """'2 of 3 left; Tough 1 left; Conditions: Soaked'."""
    state = figure.public_state if public else figure.state
    veiled = public and figure.hidden != "nothing"
    facts = [state.roughly] if veiled else [state.in_full, state.more, state.burden]
    if state.conditions:
        facts.append(f"Conditions: {', '.join(state.conditions)}")
    return "; ".join(filter(None, facts))


def _changes(lines: Iterable[LogLine], runner: str) -> Iterator[Section]:
    """The round before too, since the turn is often passed on before the post is made."""
    recent = [line for line in takewhile(lambda line: line.age < 2, lines) if line.posted][::-1]
    for age, title in ((1, "Last round"), (0, "This round")):
        rows = tuple(
            Row(line.entry.who or runner, line.public) for line in recent if line.age == age
        )
        yield Section(title, "entries", rows)


def round_post(everyone: Everyone, lines: Iterable[LogLine], campaign: str = "") -> Sheet:
    scene, away = everyone.scene, everyone.scene.table.away
    runner = leader(scene).runner.removeprefix("the ")
    sections, brief = [*_changes(lines, runner[0].upper() + runner[1:])], []
    for title, figures in everyone.groups():
        shown = [f for _, f in figures if f.hidden != "all" and f.key not in away]
        rows = [
            Row(f.name, standing(f, True), () if f.minion is None else (f"with {f.holder.name}",))
            for f in shown
        ]
        sections.append(Section(title, "fields", tuple(rows)))
        brief += [f"{row.label} {row.value.partition(';')[0]}" for row in rows]
    now, then = turn_words(scene, public=True)
    seen = scene.table.with_foes([foe for foe in scene.table.foes if foe.hidden != "all"])
    title = f"Round {scene.table.round}"
    return Sheet(
        title,
        listed(game.title for game in in_play(scene._replace(table=seen))),
        details(Campaign=campaign, Turn=now, Next=then),
        tuple(section for section in sections if section.rows),
        (f"{title}. Turn: {now}" if now else title, ", ".join(brief)),
    )
