"""What a player sends, as a post or as a sheet's file, made into a review of their hero."""

import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from tales_tui.app.audit import Audit, read_in_turn, read_post, titled
from tales_tui.app.reviews import Review
from tales_tui.core.comparing import bare, by_name, partners
from tales_tui.core.edits import Done, Refusal
from tales_tui.core.findings import Reading
from tales_tui.core.library import Library
from tales_tui.core.merging import Merger, alike, in_ascii, joined_ledger
from tales_tui.core.model import Character, Frozen, newer_fields
from tales_tui.core.names import candidates, matching
from tales_tui.core.text import closest, fold
from tales_tui.core.typed import Mistyped, quoted
from tales_tui.formats.export import ExportOptions, render
from tales_tui.games import game_of
from tales_tui.storage import approvals
from tales_tui.storage.folder import Folder
from tales_tui.storage.reading import decode_export

# A line of a sheet's file, which no post has a use for.
_TOML = r"""(?mi)^\s*(name\s*=\s*["']|format\s*=\s*\d)"""
_TABLES = r"(?mi)^\s*(game\s*=|\[\[?(stats|rules|traits|items)\])"
_FENCED = r"(?is)(?:```\w*|\[code[^]]*\])(.*)(?:```|\[/code\])"


class Submission(NamedTuple):
    text: str
    source: str = "the post"
    """A file's name, for messages."""
    answers: tuple[bool, ...] = ()
    """Each is to the first question that was still open."""
    whose: Path | None = None
    """The hero's sheet, where the name does not tell."""
    new: bool = False
    """Whether it is another hero, whatever its name."""


def review_of(sent: Submission, audits: Sequence[Audit], folder: Folder, today: date) -> Review:
    """Raises `Mistyped` or `Unreadable`."""
    library, reading = folder.library, None
    if (theirs := _as_sheet(sent, folder)) is None:
        outcome = read_in_turn(sent.text, library, today, sent.answers)
        if isinstance(outcome, Refusal):
            raise Mistyped(outcome.reason)
        reading, theirs = outcome.value, outcome.value.character
    owner = None if sent.new else _owner(sent, theirs, audits)
    if owner is None or owner.character is None:
        whole = reading.with_left_over() if reading else theirs
        review = Review.of(None, whole, approvals.Record(), library)
        remarks, known = _namesakes(theirs, audits), None
    else:
        ours, record = owner.character, approvals.read(owner.path)
        if reading:
            heard = _echoes(ours, library, today)
            known, echoes = next(iter(heard), None), [echo.character for echo in heard]
            merged, remarks = _with_post(ours, echoes, reading, record, today)
        else:
            merged, remarks = _with_file(ours, theirs, '"totals"' in sent.text)
        review = _against(Review.of(owner.path, merged, record, library), ours, library)
    review = review._replace(remarks=[*review.remarks, *remarks])
    return _with_findings(review, reading, known, library) if reading else review


def _as_sheet(sent: Submission, folder: Folder) -> Character | None:
    text, source = sent.text.lstrip("\ufeff"), Path(sent.source)
    if fenced := re.fullmatch(_FENCED, text.strip()):
        text = fenced[1]
    if text.lstrip().startswith("{") and '"game"' in text:
        return decode_export(text.encode(), source)
    if source.suffix.lower() == ".toml" or (re.search(_TOML, text) and re.search(_TABLES, text)):
        return folder.decode_sheet(text.encode(), source)
    return None


def _echoes(character: Character, library: Library, today: date) -> list[Reading]:
    """What the sheet's own posts read as. Text and ASCII each wrap lines in their own places."""
    kinds = (("bbcode", False), ("bbcode", True), ("text", False), ("ascii", False))
    posts = (render([character], name, ExportOptions(brief=brief)) for name, brief in kinds)
    read = (read_post(text.decode(), library, today) for text in {p.content: None for p in posts})
    found = (outcome.value for outcome in read if isinstance(outcome, Done))
    return [reading for reading in found if reading.character.game == character.game]


def _owner(sent: Submission, theirs: Character, audits: Sequence[Audit]) -> Audit | None:
    if sent.whose:
        chosen = next(audit for audit in audits if audit.path == sent.whose)
        if chosen.character is None:
            raise Mistyped(chosen.problems[0].message)
        if chosen.character.game != theirs.game:
            games = game_of(theirs).title, game_of(chosen.character).title
            raise Mistyped(f"This is a sheet of {games[0]}, and {chosen.title} plays {games[1]}.")
        return chosen
    heroes = [(a, a.character) for a in audits if a.character and a.character.game == theirs.game]
    for audit in audits:
        if audit.character is None and in_ascii(audit.path.stem.replace("-", "")) == _key(theirs):
            raise Mistyped(f"Mend this hero's own sheet first. {audit.problems[0].message}")
    found = (
        [each for each in heroes if fold(each[1].name) == fold(theirs.name)]
        or [each for each in heroes if _named_as(each[1], theirs)]
        or [each for each in heroes if _named_as(approvals.read(each[0].path).approved, theirs)]
    )
    if len(found) > 1:
        found = [each for each in found if fold(each[1].player) == fold(theirs.player)] or found
    if len(found) > 1:
        found = [each for each in found if approvals.read(each[0].path).approved] or found
    if len(found) > 1:
        names = candidates(audit.title for audit, _ in found)
        raise Mistyped(f"This could be {names}. Say which sheet it is for.")
    return found[0][0] if found else None


def _key(character: Character | None) -> str:
    """The name, less what a post may change: accents, capitals, spacing and punctuation."""
    name = in_ascii(character.name) if character else ""
    return re.sub(r"\W", "", name) or name


def _named_as(ours: Character | None, theirs: Character) -> bool:
    """Two names in another script may sound alike, and still be two names."""
    if ours is None or _key(ours) != _key(theirs):
        return False
    names = ours.name, theirs.name
    return any(map(str.isascii, names)) or bool(matching(names[0], names[1:], lambda n: [n]))


def _namesakes(theirs: Character, audits: Sequence[Audit]) -> list[str]:
    known = {a.character.name: a for a in audits if a.character and a.character.game == theirs.game}
    near = [name for name in known if matching(name, [theirs.name], lambda n: [n], inside=False)]
    near += matching(theirs.name, known, lambda name: [name], inside=False)
    if name := next(iter(near), None) or closest(theirs.name, known):
        return [f"It would be a new hero. If it is {known[name].title}, choose that sheet."]
    return []


def _with_ledgers(
    ours: Character, echo: Character, theirs: Character, merged: Character, listed: bool
) -> tuple[Character, list[str]]:
    """The hero's ledger and each minion's: ours, and what theirs adds."""
    game = game_of(ours)
    kept, echoed, added = (getattr(each, "ledger", ()) for each in (ours, echo, theirs))
    ledger, remarks = joined_ledger(kept, echoed, added, game.award_units, listed)
    merged = merged.but(ledger=ledger) if ledger else merged
    minions = game.minions(merged)
    found = (partners(game.minions(c), minions, by_name, _key)[0] for c in (ours, echo, theirs))
    for index, (mine, heard, sent, minion) in enumerate(zip(*found, minions, strict=True)):
        if mine and sent:
            minion, more = _with_ledgers(mine, heard or mine, sent, minion, listed)
            merged, remarks = game.with_minion(merged, index, minion), remarks + more
    return merged, remarks


def _in_first_format(value: Any) -> Any:
    """With its traits and the like as format 1 held them."""
    if isinstance(value, tuple):
        return tuple(map(_in_first_format, value))
    if not isinstance(value, Frozen):
        return value
    parts = {name: _in_first_format(part) for name, part in value}
    newer = {} if isinstance(value, Character) else newer_fields(type(value))
    lost = {name: default for name, default in newer.items() if not value.role_of(name)}
    return value.model_copy(update=parts | lost)


def _with_file(ours: Character, theirs: Character, exported: bool) -> tuple[Character, list[str]]:
    """Format 1 has no place for all of a trait, nor a JSON export for secrets. Those stay."""
    echo = game_of(ours).public(ours) if exported else ours
    echoes = [_in_first_format(echo) if theirs.format < echo.format else echo]
    names = set(type(ours).model_fields) - {"ledger"}
    merged = Merger(True, exact=True).fields(ours, echoes, theirs, names)
    merged, remarks = _with_ledgers(ours, ours, theirs, merged, True)
    return game_of(ours).settle_file(theirs, merged), remarks


def _with_post(
    ours: Character,
    echoes: Sequence[Character],
    reading: Reading,
    record: approvals.Record,
    today: date,
) -> tuple[Character, list[str]]:
    theirs, names = reading.character, set(reading.stated) & set(type(ours).model_fields)
    names.discard("ledger")
    if _named_as(ours, theirs):
        names.discard("name")
    if alike(ours.notes, reading.with_left_over().notes):  # as they were when it was first taken
        names.discard("notes")
    merger = Merger(reading.own_format, stated=reading.stated - {*type(ours).model_fields})
    merged, echo = merger.fields(ours, echoes, theirs, names), next(iter(echoes), ours)
    merged, remarks = _with_ledgers(ours, echo, theirs, merged, "ledger" in reading.stated)
    game = game_of(ours)
    return game.settle_post(ours, theirs, merged, reading.stated, record.awards, today), remarks


def _against(review: Review, ours: Character, library: Library) -> Review:
    """With what the GM should know of the folder's own sheet."""
    review, game = review.with_marks_since(ours), game_of(ours)
    assert review.path
    own, title = Review.of(review.path, ours, review.record, library), titled(ours, review.path)
    if own.status == "new":
        remark = f"{title} has not been approved yet, so this is set against it as it stands."
        changes = game.changes(bare(own.counted), bare(review.counted))
        return review._replace(changes=changes, remarks=[*review.remarks, remark])
    if own.status == "changed" and (own.changes, own.claims) != (review.changes, review.claims):
        remark = f"{title} has changes of its own. Where this differs, accepting replaces them."
        return review._replace(remarks=[*review.remarks, remark])
    return review


def _with_findings(
    review: Review, reading: Reading, known: Reading | None, library: Library
) -> Review:
    """A campaign's rules replace a post's as it is read, so only the reading has those claims."""
    granted = known.claimed if known and review.record.approved else ()
    rules = [c for c in reading.claimed if c.kind == "rule" and c not in granted]
    claims = [f"Claims the house rule {claim.text}" for claim in rules if library.campaign]
    # What the reader assumes of a gap, a hero's own sheet fills. Its sums grant every claim.
    kinds = ("disagrees",) if review.path else ("disagrees", "assumed")
    told = [f.text for f in reading.findings if f.kind in kinds and "Priced afresh" not in f.text]
    told += [f"Not understood: {quoted(f.text)}" for f in reading.findings if f.kind == "unread"]
    return review._replace(
        claims=[*claims, *review.claims],
        remarks=[*review.remarks, *told],
        questions=reading.questions,
        unsure=[finding.text for finding in reading.findings if finding.kind == "unsure"],
    )
