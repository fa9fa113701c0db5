"""A sheet set against the GM's record of it, and counted by the GM's folder."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tales_tui.app.audit import asked
from tales_tui.core.comparing import bare, unmatched
from tales_tui.core.edits import errors
from tales_tui.core.findings import Question, Verdict
from tales_tui.core.game import Status
from tales_tui.core.library import Library
from tales_tui.core.model import Character
from tales_tui.games import game_of
from tales_tui.storage.approvals import Record
from tales_tui.storage.encoding import encode
from tales_tui.storage.places import CAMPAIGN


class Review(NamedTuple):
    path: Path | None
    """None for a hero whom the folder does not have yet."""
    record: Record
    library: Library
    character: Character
    """What accepting it would make of the hero."""
    counted: Character
    """The same, without its claims."""
    changes: Sequence[str]
    claims: Sequence[str]
    remarks: Sequence[str]
    marks: Sequence[str] = ()
    """A post's marks of play, which need no approval."""
    questions: Sequence[Question] = ()
    unsure: Sequence[str] = ()
    """What could carry a price and could not be read. No answer settles it."""
    settled: bool = False
    """Whether the changes and the claims have just been accepted."""

    @classmethod
    def of(
        cls, path: Path | None, character: Character, record: Record, library: Library
    ) -> "Review":
        game = game_of(character)
        units = {unit for award in record.awards for unit in award.amounts}
        if (record.approved or character).game != character.game or units - {*game.award_units}:
            record = Record(fault=f"Its approval is not for a sheet of {game.title}.")
        approved = record.approved
        if path is None and not (approved or game.overview(character).in_party):
            approved = game.new(character.name, library)  # only the GM makes monsters
        ruling = game.ruling(character, approved, record.awards, library)
        changes = game.changes(bare(ruling.granted), bare(ruling.counted))
        remarks = [*filter(None, [record.fault]), *ruling.remarks]
        sheets = ruling.accepted, ruling.counted
        return cls(path, record, library, *sheets, changes, ruling.claims, remarks)

    def for_the_player(self) -> "Review":
        """With nothing that the story keeps secret, such as what an unidentified item does."""
        game, approved = game_of(self.character), self.record.approved
        record = self.record._replace(approved=approved and game.public(approved))
        if (shown := game.public(self.character)) == self.character and record == self.record:
            return self
        veiled = Review.of(self.path, shown, record, self.library)
        return self._replace(counted=veiled.counted, changes=veiled.changes, claims=veiled.claims)

    def with_marks_since(self, before: Character) -> "Review":
        game, after = game_of(before), self.character
        told = game.changes(before, after), game.changes(bare(before), bare(after))
        return self._replace(marks=unmatched(*told))

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def doubts(self) -> list[str]:
        return [*map(asked, self.questions), *self.unsure]

    @property
    def status(self) -> Status:
        if self.record.approved is None:
            return "new"
        waiting = self.changes or self.claims or self.doubts
        return "changed" if waiting and not self.settled else "approved"

    @property
    def problems(self) -> list[str]:
        return _broken(self.counted)

    @property
    def problems_if_accepted(self) -> list[str]:
        """Under the campaign's rules still, but with the claims granted."""
        rules = {name: getattr(self.counted, name) for name in game_of(self.counted).house_fields}
        return _broken(self.character.but(**rules))

    @property
    def without_rules(self) -> str:
        """Why the campaign could not be read, which leaves its bans unknown."""
        faults = () if self.library.campaign else self.library.faults
        return next((fault for fault in faults if CAMPAIGN in fault), "")

    @property
    def verdict(self) -> Verdict:
        if self.doubts or self.without_rules:
            return "not sure"
        return "not legal" if self.problems else "legal"

    @property
    def verdict_in_full(self) -> str:
        rests = self.verdict == "not legal" and not self.problems_if_accepted
        return f"{self.verdict} without its claims" if rests else self.verdict

    @property
    def balances(self) -> str:
        return game_of(self.counted).overview(self.counted).balances

    @property
    def revision(self) -> str:
        """Names what there is to approve, so that nothing is approved unseen."""
        from hashlib import sha256

        return sha256(encode(bare(self.character))).hexdigest()[:16]

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "file": str(self.path) if self.path else None,
            "game": self.character.game,
            "status": self.status,
            "approved_on": self.record.on.isoformat() if self.record.on else None,
            "legal": self.verdict == "legal",
            "verdict": self.verdict,
            "changes": [
                *({"text": text, "claim": False} for text in self.changes),
                *({"text": text, "claim": True} for text in self.claims),
            ],
            "claims": [*self.claims],
            "problems": [{"severity": "error", "message": said} for said in self.problems],
            "questions": [*map(asked, self.questions)],
            "unsure": [*self.unsure],
            "marks": [*self.marks],
            "remarks": [*self.remarks],
            "totals": game_of(self.counted).totals(self.counted),
        }


def _broken(character: Character) -> list[str]:
    return [problem.message for problem in errors(game_of(character).problems(character))]
