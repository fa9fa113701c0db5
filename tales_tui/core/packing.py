"""Keeping a trait or a card in a homebrew pack, in any game."""

from collections.abc import Callable
from typing import Any

from tales_tui.core.actions import Form
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.library import Pack, PackEdit
from tales_tui.core.params import Param, text


def pack_param(usual: str) -> Param:
    return text("pack", "Pack", "The pack's name. It is made if it isn't there.", default=usual)


def pack_form(pack: Param) -> Callable[..., Form]:
    return lambda *given, **known: Form("Keep in a pack", [pack])


def keep(what: str, name: str, blank: Pack, change: Callable[[Any], Pack]) -> Outcome[PackEdit]:
    if not name.strip():
        return Refusal("Name the pack. It is made if it isn't there yet.", mistyped=True)
    label = f"Kept {what} for other characters in this folder"
    return Done(PackEdit(name, blank, change, what), label)
