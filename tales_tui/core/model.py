"""The immutable base of everything that is saved, and the limits on what it may hold."""

from collections.abc import Callable
from enum import Enum
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple, Self, TypeVar, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, WrapValidator

from tales_tui.core.text import invisible, one_line, printable

FIRST_FORMAT = 1
"""A file stays in this format until it holds something newer, so older releases still open it."""
FORMAT = 2
"""The newest version of the sheet, pack, campaign and table files that this release reads."""

MAX_LINE = 500
MAX_PROSE = 50_000
MAX_AMOUNT = 1_000_000
MAX_SMALL = 100
MAX_LEDGER = 10_000


def _line(value: object) -> object:
    return one_line(value) if isinstance(value, str) else value


class StoredBlank(str):
    """An invisible name that was read from a file. Earlier releases saved such names."""


def _name(value: object, check: Callable[[object], str]) -> str:
    line = _line(value)
    # The mark stays on the name, so that every copy and edit of its sheet passes too.
    if isinstance(value, StoredBlank):
        return StoredBlank(check(line))
    return check("" if isinstance(line, str) and invisible(line) else line)


def _prose(value: object) -> object:
    return printable(value).strip() if isinstance(value, str) else value


OneLine = Annotated[str, Field(strict=True, max_length=MAX_LINE), BeforeValidator(_line)]
Name = Annotated[str, Field(strict=True, min_length=1, max_length=120), WrapValidator(_name)]
Prose = Annotated[str, Field(strict=True, max_length=MAX_PROSE), BeforeValidator(_prose)]
Names = Annotated[tuple[Name, ...], Field(max_length=1000)]
Flag = Annotated[bool, Field(strict=True)]
Amount = Annotated[int, Field(strict=True, ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
Count = Annotated[int, Field(strict=True, ge=0, le=MAX_AMOUNT)]
Bonus = Annotated[int, Field(strict=True, ge=-MAX_SMALL, le=MAX_SMALL)]
Few = Annotated[int, Field(strict=True, ge=0, le=MAX_SMALL)]
Some = Annotated[int, Field(strict=True, ge=1, le=MAX_SMALL)]


class Role(Enum):
    """Why a field needs no approval. It goes on the field: `damage: Annotated[Few, PLAY_MARK]`.

    It covers all that the field holds. A change to a field with no role awaits the GM.
    """

    PLAY_MARK = "a mark made in play"
    PRIVATE = "its owner's own, which no comparison mentions"
    BOOKKEEPING = "about the file, and not the character"


PLAY_MARK, PRIVATE, BOOKKEEPING = Role.PLAY_MARK, Role.PRIVATE, Role.BOOKKEEPING


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    ALWAYS_SAVED: ClassVar[tuple[str, ...]] = ()
    """Fields that a save writes even when they hold their default."""

    @classmethod
    def role_of(cls, field: str) -> Role | None:
        return next((m for m in cls.model_fields[field].metadata if isinstance(m, Role)), None)

    def is_newer(self) -> bool:
        """Whether one of its own fields holds what format 1 has no place for."""
        return not newer_fields(type(self)).items() <= self.__dict__.items()

    def but(self, **changes: Any) -> Self:
        """A validated copy. Untouched fields keep their identity, which `memo` relies on."""
        checked = type(self)(**{**self.__dict__, **changes})
        return self.model_copy(update={name: getattr(checked, name) for name in changes})


class Since(NamedTuple):
    """The format that added a field. It goes on the field: `plans: Annotated[Plans, FORMAT_2]`."""

    format: int


FORMAT_2 = Since(2)


@cache
def newer_fields(model: type[Frozen]) -> dict[str, Any]:
    """The fields that format 1 lacks, each with its default."""
    return {name: f.default for name, f in model.model_fields.items() if FORMAT_2 in f.metadata}


def _may_be_newer(annotation: Any) -> bool:
    if isinstance(annotation, type) and issubclass(annotation, Frozen):
        return bool(newer_fields(annotation) or _nested(annotation))
    return any(map(_may_be_newer, get_args(annotation)))


@cache
def _nested(model: type[Frozen]) -> list[str]:
    return [name for name, field in model.model_fields.items() if _may_be_newer(field.annotation)]


def holds_newer(value: object) -> bool:
    """Whether format 1 has no place for some part of it."""
    if isinstance(value, tuple):
        return any(map(holds_newer, value))
    if not isinstance(value, Frozen):
        return False
    values = value.__dict__
    return value.is_newer() or any(
        holds_newer(values[n]) for n in _nested(type(value)) if values[n]
    )


F = TypeVar("F", bound=Frozen)


def in_first_format(model: F) -> F:
    """Without the fields that format 1 lacks, in itself and in its tables."""
    tables = {name: in_first_format(value) for name, value in model if isinstance(value, Frozen)}
    return model.model_copy(update=tables | newer_fields(type(model)))


class Stored(Frozen):
    """What a whole file holds. Its format is the oldest that has a place for all of it."""

    format: Annotated[Count, BOOKKEEPING] = FIRST_FORMAT

    def model_post_init(self, context: object, /) -> None:
        self.__dict__["format"] = FORMAT if holds_newer(self) else FIRST_FORMAT

    def but(self, **changes: Any) -> Self:
        return super().but(**{"format": self.format, **changes})

    def to_save(self) -> Self:
        """For a file that has to spell out more than its fields' defaults would."""
        return self


class Character(Stored):
    """What a sheet of either game says about who it is."""

    game: str
    name: Name
    player: OneLine = ""
    concept: OneLine = ""
    background: Prose = ""
    notes: Prose = ""
    private_notes: Annotated[Prose, PRIVATE] = ""
    portrait: Annotated[OneLine, BOOKKEEPING, FORMAT_2] = ""
    """The name of a picture in the folder `portraits`, beside the sheet."""


def field_path(location: tuple[int | str, ...]) -> str:
    """('traits', 0, 'name') as 'traits[1].name': people count from 1."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in location)
    return "".join(parts).removeprefix(".")


_COMPLAINTS = {
    "missing": "is missing",
    "string_too_short": "can't be empty",
    "string_too_long": "can be at most {max_length:,} characters long",
    "too_long": "can have at most {max_length:,} entries",
    "less_than_equal": "can be at most {le:,}",
    "greater_than_equal": "must be at least {ge:,}",
    "value_error": "{error}",
}


def complaint(error: ValidationError) -> tuple[str, str]:
    """The first field that validation objected to, and why, in plain words."""
    first = error.errors(include_url=False, include_input=False)[0]
    wording = _COMPLAINTS.get(first["type"])
    cause = wording.format(**first.get("ctx", {})) if wording else f"is wrong: {first['msg']}"
    return field_path(first["loc"]), cause.removesuffix(".")
