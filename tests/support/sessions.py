"""Driving the application layer, with a fixed day and dice."""

from random import Random

from tales_tui.app.workspace import Workspace
from tales_tui.core.edits import Done, Refusal
from tales_tui.core.offers import Menu, Offer, made
from tests.support.files import saved
from tests.support.heroes import DAY


def workspace_on(folder):
    return Workspace(folder.path, lambda: DAY, Random(1))


def session_on(folder, character):
    return workspace_on(folder).open(saved(folder, character))


def did(session, action, **args):
    """Perform an action that must be accepted."""
    outcome = session.perform(action, args)
    assert isinstance(outcome, Done), outcome.reason
    return outcome


def refusal(session, action, **args):
    """The reason for an action that must be refused, and must change nothing."""
    before = session.path.read_bytes()
    outcome = session.perform(action, args)
    assert isinstance(outcome, Refusal), outcome.label
    assert session.path.read_bytes() == before
    return outcome.reason


def offers_in(step):
    """The offers that a step leads to."""
    step = made(step)
    if isinstance(step, Menu):
        return [offer for each in step.steps for offer in offers_in(each)]
    return [step] if isinstance(step, Offer) and step.action else []


def offers_on(view, most=40):
    """Every offer of a view, from the first and last rows of each list."""
    steps = [*view.offers.values()]
    for shown in view.lists:
        keys = [key for key in shown.keys if key is not None]
        steps += [
            step for key in keys[:most] + keys[most:][-1:] for step in shown.offers(key).values()
        ]
    return [offer for step in steps for offer in offers_in(step)]
