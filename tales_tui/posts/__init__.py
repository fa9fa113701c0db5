"""Reading a post: the strict and the loose reader give claims, and a game builds from them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

from tales_tui.core.edits import Done, Outcome, Refusal, edit, errors
from tales_tui.core.findings import Answers, Finding, Reading, Source
from tales_tui.core.importer import Claim, Importer, Report, letters
from tales_tui.core.library import Library
from tales_tui.core.text import printable
from tales_tui.core.typed import quoted
from tales_tui.formats.escapes import unguarded
from tales_tui.games import GAMES, game_named, game_of
from tales_tui.posts import discord, loose, strict
from tales_tui.posts.applications import answers_in
from tales_tui.posts.labels import PROSE, Labels

MAX_POST = 300_000
MAX_LINES = 5_000
UNNAMED = "Unnamed hero"


@edit
def read_post(post: str, library: Library, today: date, answers: Answers) -> Outcome[Reading]:
    if len(post) > MAX_POST or post.count("\n") > MAX_LINES:
        return Refusal(f"A post can have at most {MAX_POST:,} characters and {MAX_LINES:,} lines.")
    post, report = unguarded(discord.whole(printable(post.lstrip("\ufeff")))), Report(answers)
    post, applied = answers_in(post, report, partial(_examples, library))
    ours, unread = strict.sheets_in(post), dict(enumerate(post.split("\n"), 1))
    game = _game_in(ours[0][1].text if ours else post, library)
    sheets = [[*strict.claims_in(ours.pop(0), game, unread)] if ours else applied]
    while ours and any(row.text.startswith("Owner: ") for row in ours[0][:4]):
        sheets.append([*strict.claims_in(ours.pop(0), game, unread)])
    for other in ours:
        report.assume(
            f"{quoted(other[0].text)} is another sheet, kept in the notes. Import it alone."
        )
        for n in range(other[0].numbers[0], other[-1].numbers[-1] + 1):
            report.left_over.append(Source(n, unread[n]))
            unread[n] = ""
    sheets[0] = loose.claims_in("\n".join(unread.values()), Labels(game), report, sheets[0])
    sheets = [[*_answered(claims, report)] for claims in sheets]
    if not any(_shows_a_character(claim, game) for claim in sheets[0]):
        return Refusal(
            "There is no character in this text. A post needs stats, such as “Brawn: +2” or "
            "“Swift: +1”, or some traits under “Traits:”."
        )
    _fill_gaps(sheets[0], report)
    character = game.build(sheets, report, today)
    for key in ("player", "concept", *PROSE):
        if texts := [claim.value for claim in sheets[0] if claim.kind == key]:
            character = character.but(**{key: "\n".join(texts)})
            report.stated.add(key)
    problems = game_of(character).problems
    counted = game_of(character).ruling(character, None, (), library).counted
    broken = [problem.message for problem in errors(problems(character))]
    ungranted = [problem.message for problem in errors(problems(counted))]
    reading = Reading(
        character,
        (*report.findings, *(Finding("broken", message) for message in broken)),
        tuple(sorted(dict.fromkeys(report.questions), key=lambda question: question.line.number)),
        tuple(report.claimed),
        frozenset(report.stated),
        tuple(
            line.text for line in sorted(dict.fromkeys(report.left_over), key=lambda x: x.number)
        ),
        tuple(message for message in ungranted if message not in broken),
        in_campaign=library.campaign is not None,
        own_format=any(claim.exact for claim in sheets[0]),
    )
    return Done(reading, f"Imported {character.name}")


def _examples(library: Library) -> list[str]:
    """The example lines of our applications."""
    forms = (game_named(name).application(library)[1] for name in GAMES)
    return [row.value for form in forms for section in form for row in section.rows if row.value]


def _game_in(post: str, library: Library) -> Importer[Any]:
    """The game that the post names, or whose stats and labels it has more of."""
    words = {*re.findall("[a-z]+", post.lower())}

    def signs(name: str) -> int:
        game = game_named(name)
        if (importer := game.importer()) is None:
            return -1
        stats = sum(stat in words or stat[:3] in words for stat in importer.stats)
        return (
            2 * stats
            + 3 * (letters(game.title) in letters(post[:2000]))
            + len(words & {*importer.categories, *importer.totals})
        )

    importer = game_named(max(GAMES, key=signs)).importer()
    assert importer
    return importer(library)


def _answered(claims: list[Claim], report: Report) -> Iterator[Claim]:
    for claim in claims:
        if not claim.doubt or report.ask(claim.doubt, claim.line):
            yield replace(claim, parts=[*_answered(claim.parts, report)]) if claim.parts else claim
        elif claim.otherwise:
            yield from _answered([claim.otherwise], report)
        else:
            report.unsure(f"The answer to “{claim.doubt}” was no. Mend the line.", claim.line)


def _shows_a_character(claim: Claim, game: Importer[Any]) -> bool:
    known = claim.kind in ("stat", "trait", *game.values)
    return known or claim.exact or any(part.kind == "trait" for part in claim.parts)


def _fill_gaps(claims: list[Claim], report: Report) -> None:
    if any(claim.kind == "name" for claim in claims):
        report.stated.add("name")
    else:
        report.assume(f"The post gives no name, so this is {UNNAMED}.")
        claims.append(Claim("name", Source(), value=UNNAMED))
    given = {claim.name for claim in claims if claim.kind == "stat"}
    report.stated |= {"stats", *given} if given else set()
