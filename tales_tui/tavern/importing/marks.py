"""The marks of play and the choices that our own sheet prints, put back on a hero."""

import re
from collections.abc import Sequence

from tales_tui.core.importer import Claim, Report, values
from tales_tui.tavern.choices import answered, named_choices
from tales_tui.tavern.marking import playing, with_fired, with_value
from tales_tui.tavern.model import Extra, Hero
from tales_tui.tavern.sheet import OPEN
from tales_tui.tavern.trackers import Tracker, trackers

STANDING = re.compile(
    r"(?P<name>.+?): (?:(?P<boxes>\[[x_]\](?: \[[x_]\])*) ?(?P<state>.*)|(?P<switch>on|off)|"
    r"(?P<count>\d{1,7})(?: of (?P<most>\d{1,7}))?(?:: (?P<names>.+))?)"
)


def marked(hero: Hero, claims: Sequence[Claim], report: Report) -> Hero:
    said, rows = values(claims), [claim for claim in claims if claim.kind == "choice"]
    for choice in named_choices(hero):
        if row := next((row for row in rows if row.name.startswith(f"{choice.title}: ")), None):
            rows.remove(row)
            answer = {choice.question.name: row.name[len(choice.title) + 2 :].removesuffix(OPEN)}
            hero = answered(hero, choice.holder, choice.position, answer)
    report.left_over += [row.line for row in rows]
    conditions = [name for name in said.get("conditions", "").split("; ") if name]
    held, _, purposes = said.get("bolsters", "").partition(": ")
    hero = playing(
        hero,
        conditions=conditions,
        damage=max(said.get("boxes", "").count("[x]") - len(conditions), 0),
        bolsters=int(re.findall(r"\d{1,2}|$", held)[0] or 0),
        purposes=purposes.split("; ") if purposes else (),
    )
    rows = [claim for claim in claims if claim.kind == "tracker"]
    done: dict[object, Claim] = {}
    for _ in range(2):  # one tracker may bring others, or set their limit
        for row in rows:
            named = (t for t in trackers(hero) if row.name.startswith(f"{t.name}: "))
            for tracker in sorted(named, key=lambda tracker: -len(tracker.name)):
                # Two items of one name have trackers of one name.
                if done.setdefault((tracker.name, tracker.holder, tracker.index), row) is row:
                    hero = _standing(hero, tracker, row.name[len(tracker.name) + 2 :])
                    break
    extras = [_extra(row, report) for row in rows if row not in done.values()]
    report.stated |= {"play", "answers"} if "boxes" in said else set()
    return playing(hero, extras=[extra for extra in extras if extra])


def _standing(hero: Hero, tracker: Tracker, text: str) -> Hero:
    value, names = tracker.value, tracker.names
    if tracker.kind == "switch" and text in tracker.states:
        value = tracker.states.index(text)
    elif match := STANDING.fullmatch(f"_: {text}"):
        value = int(match["count"] or text.count("[_]" if tracker.kind == "ammo" else "[x]"))
        names = _names(match)
    if (value, names) != (tracker.value, tracker.names):
        hero = with_value(hero, tracker, value, names)
    return (
        with_fired(hero, tracker, True)
        if text.endswith("] fired") and tracker.kind == "ammo"
        else hero
    )


def _names(match: re.Match[str]) -> tuple[str, ...]:
    return tuple(match["names"].split("; ")) if match["names"] else ()


def _extra(row: Claim, report: Report) -> Extra | None:
    """No trait of the catalogue's has this tracker, so it is one from the story."""
    match = STANDING.fullmatch(row.name)
    if not match or match["state"]:
        report.left_over.append(row.line)
    if not match:
        return None
    extra, boxes = Extra(name=match["name"][:120], names=_names(match)), match["boxes"]
    if boxes:
        return extra.but(kind="defense", count=boxes.count("x"), most=boxes.count("["))
    if match["switch"]:
        return extra.but(kind="switch", count=int(match["switch"] == "on"))
    most = int(match["most"]) if match["most"] else None
    return extra.but(
        kind="list" if extra.names else "counter", count=int(match["count"]), most=most
    )
