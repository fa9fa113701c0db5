"""Sparing the `tales` command what its dependencies import and it does not need to start.

This leans on their internals, and changes the whole process, so `tales_tui.api` never calls it.
Should a dependency come to want more of a module, it gets the real one and only time is lost.
"""

import os
import sys
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import Any

# What `textual.app` and its imports take from each module, to use later or never.
_TEXTUAL_CAN_WAIT = {
    # The palette, with Input, OptionList and Button.
    "textual.command": (
        *("CommandListItem", "CommandPalette", "Provider", "SimpleProvider"),
        *("DiscoveryHit", "Hit", "Hits"),
    ),
    "rich.table": ("Table",),
    "difflib": ("get_close_matches",),
}


def skip_pydantic_extras() -> None:
    """Call before pydantic is imported."""
    # Or else pydantic reads the metadata of every installed package, looking for its plugins.
    if os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__") == "__all__":
        # Even so, its loader would import importlib.metadata, email, zipfile and csv.
        stand_in("pydantic.plugin._loader", get_plugins=tuple)
    stand_in("secrets")  # loads OpenSSL, to compare SecretStr


def import_textual_lightly() -> None:
    """Call before anything else imports Textual."""
    # The palette takes one annotation from it, and with that DirectoryTree, Select and others.
    stand_in("textual.types", IgnoreReturnCallbackType=Any)
    held: dict[str, Any] = {"ssl": None}  # asyncio does without, and we open no connection
    for module, names in _TEXTUAL_CAN_WAIT.items():
        held[module] = _stand_in_for(module, {name: _Later(module, name) for name in names})
    held = {name: module for name, module in held.items() if name not in sys.modules}
    sys.modules.update(held)
    try:
        with suppress(Exception):  # what failed is imported again, in the ordinary way
            import_module("textual.app")
    finally:
        for name, stood in held.items():
            if name in sys.modules and sys.modules[name] is stood:
                del sys.modules[name]


def stand_in(name: str, **known: object) -> None:
    """Put off importing a module until something other than `known` is asked of it."""
    sys.modules.setdefault(name, _stand_in_for(name, known))


def _stand_in_for(name: str, known: dict[str, Any]) -> ModuleType:
    def from_real_module(attribute: str) -> object:
        if attribute in ("__path__", "__file__"):  # asked of every module, by import and inspect
            raise AttributeError(attribute)
        return getattr(_real(name), attribute)

    module = ModuleType(name)
    vars(module).update(known, __getattr__=from_real_module)
    return module


def _real(name: str) -> ModuleType:
    if name in sys.modules and sys.modules[name].__spec__ is None:  # only a stand-in has none
        del sys.modules[name]
    return import_module(name)


class _Later:
    """A class or a function whose module is imported when it is first used."""

    def __init__(self, module: str, name: str) -> None:
        self._module, self._name = module, name

    def __call__(self, *args: Any, **options: Any) -> Any:
        return getattr(_real(self._module), self._name)(*args, **options)

    def __getattr__(self, attribute: str) -> Any:
        return getattr(getattr(_real(self._module), self._name), attribute)

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        # Only Textual's list of themes, which our palette does not offer, inherits from one.
        return ()
