"""No change to a sheet goes unseen, whatever fields the games' models come to have."""

import pytest

from tales_tui.core.comparing import bare, differences, pairs
from tales_tui.core.model import PLAY_MARK, PRIVATE
from tales_tui.games import GAMES, game_named
from tales_tui.tavern.changes import changes
from tales_tui.tavern.model import Extra, Item, Minion, Play
from tests.support.every_field import every_change, fields_of
from tests.support.heroes import ione, owned


@pytest.fixture(params=GAMES)
def game(request):
    return game_named(request.param)


def test_the_walk_reaches_every_field_of_every_model(game):
    reached = {field for change in every_change(game.model) for field in change.fields}
    assert {(model.__name__, name) for model, name in fields_of(game.model) - reached} == {
        ("Hero", "game"),  # which can only be the one thing
        ("Hero", "format"),  # which follows from the rest
        *[("OwnedTrait", "keywords")] * (game.id == "tavern-tales"),  # which a sheet drops
    }


def test_every_field_that_is_not_private_or_a_mark_shows(game):
    unseen = [
        change.path
        for change in every_change(game.model)
        if not change.role and not game.changes(bare(change.old), bare(change.new))
    ]
    assert unseen == []


def test_private_fields_are_never_told_and_marks_need_no_approval(game):
    found = [change for change in every_change(game.model) if change.role]
    assert {PRIVATE, PLAY_MARK} <= {change.role for change in found}
    for change in found:
        assert bare(change.old) == bare(change.new), change.path
        if change.role is PRIVATE:
            assert game.changes(change.old, change.new) == [], change.path


def test_a_minions_challenge_number_and_a_defenses_boxes_have_words():
    tumble = owned("Tumble")
    old = ione().but(
        traits=[tumble],
        minions=[Minion(name="Rex")],
        play=Play(extras=[Extra(name="Ward", kind="defense", most=1)]),
    )
    stouter = tumble.effects.but(defense=tumble.effects.defense.but(boxes=9))
    new = old.but(
        traits=[tumble.but(effects=stouter)],
        minions=[Minion(name="Rex", challenge_number=99)],
        play=Play(extras=[Extra(name="Ward", kind="defense", most=9)]),
    )
    assert changes(old, new) == [
        "Combat traits: rewrote Tumble: defense boxes from 1 to 9 (free)",
        "Ward: boxes from 1 to 9",
        "Rex: Challenge Number from the usual 3 to 99",
    ]


def test_what_is_new_is_told_whole():
    new = ione().but(
        items=[*ione().items, Item(name="Piano", slots=0, magic=True)],
        minions=[Minion(name="Rex", challenge_number=99)],
    )
    told = changes(ione(), new)
    assert "Piano: now fills 0 slots; magic set to yes" in told
    assert "Rex: Challenge Number from the usual 3 to 99" in told


def test_order_is_no_change_even_among_namesakes():
    ropes = (Item(name="Rope"), Item(name="Rope", value=1))
    old = ione().but(items=ropes)
    new = old.but(items=ropes[::-1], traits=old.traits[::-1])
    assert changes(old, new) == [] == [*differences(old, new)]


def test_earlier_keys_pair_off_first():
    found = pairs(["ab", "ac", "x"], ["ad", "ab"], str, lambda word: word[0])
    assert [*found] == [("ac", "ad"), ("ab", "ab"), ("x", None)]
