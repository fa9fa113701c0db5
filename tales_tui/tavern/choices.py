"""The choices that a sheet's traits ask for: each with its answer, or still open."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tales_tui.core.text import fold
from tales_tui.core.tuples import at, memo
from tales_tui.tavern.model import Hero, Holder
from tales_tui.tavern.traits import Answer, OwnedTrait, Question, Trait


class Choice(NamedTuple):
    question: Question
    text: str
    holder: Holder
    position: int
    trait: OwnedTrait
    """The first that asks it."""

    @property
    def title(self) -> str:
        name = self.question.name
        return name if self.question.shared else f"{name} ({self.trait.name})"


def questions(trait: Trait) -> list[Question]:
    """All of them. Any that the trait `asks` is first, and goes in its title."""
    if not (trait.asks or trait.choices):
        return [*trait.questions]
    first = Question.model_construct(name=trait.asks or "Choice", options=trait.choices)
    return [first, *trait.questions]


def asked_by(trait: OwnedTrait) -> tuple[Question, ...]:
    """An item's power shares no answer, so its answers are hidden and given away with it."""
    return tuple(q.but(shared=False) for q in trait.questions) if trait.power else trait.questions


def _text(answers: Sequence[Answer], name: str) -> str:
    return next((answer.text for answer in answers if fold(answer.name) == fold(name)), "")


def answers_of(hero: Hero, trait: OwnedTrait) -> dict[str, str]:
    """By the question's name, and empty while it is open."""
    return {
        q.name: _text(hero.answers if q.shared and not trait.power else trait.answers, q.name)
        if q in trait.questions
        else trait.choice
        for q in questions(trait)
    }


@memo
def named_choices(hero: Hero) -> list[Choice]:
    """Those besides the one in each trait's title."""
    found: dict[object, Choice] = {}
    for choice in _asked(hero):
        name = fold(choice.question.name)
        found.setdefault(name if choice.question.shared else (name, *choice[2:4]), choice)
    return [*found.values()]


def _asked(hero: Hero) -> Iterator[Choice]:
    for holder, index, trait in hero.working():
        for question in asked_by(trait):
            text = _text(hero.answers if question.shared else trait.answers, question.name)
            yield Choice(question, text, holder, index, trait)


def answered(hero: Hero, holder: Holder, index: int, given: Mapping[str, str]) -> Hero:
    """With those of a trait's `questions` that are given. An empty answer opens one again."""
    trait = at(hero.traits_on(holder), index)
    if not trait.questions and not trait.answers:
        return hero
    now = answers_of(hero, trait) | dict(given)
    asked = [(q, Answer(name=q.name, text=now[q.name])) for q in asked_by(trait)]
    own = [answer for q, answer in asked if answer.text and not q.shared]
    shared = {fold(a.name): a for a in (*hero.answers, *(a for q, a in asked if q.shared))}
    kept = sorted((a for a in shared.values() if a.text), key=lambda answer: answer.name)
    return hero.with_trait(holder, index, trait.but(answers=own)).but(answers=kept)


def parts(typed: str, names: Sequence[str]) -> dict[str, str]:
    """'Foes: demons; Deity: Ra' by name. What stands before any name answers the first."""
    spelled = {fold(name): name for name in names}
    either = "|".join(re.escape(name) for name in sorted(names, key=len, reverse=True))
    first, *rest = re.split(f"(?:^|[;\n])[ \t]*({either})[ \t]*[:=]", typed, flags=re.IGNORECASE)
    found = {names[0]: first.strip()} if first.strip() or not rest else {}
    for name, text in zip(rest[::2], rest[1::2], strict=True):
        found[spelled.get(fold(name), names[0])] = text.strip()
    return found
