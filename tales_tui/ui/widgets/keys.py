"""The line of keys at the foot of a screen, and the same keys for help and the palette."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.binding import Binding
from textual.content import Content
from textual.dom import DOMNode

from tales_tui.ui.ink import MUTED, STRONG, ink
from tales_tui.ui.widgets.text import Buttons

_NAMES = {
    "plus": "+",
    "minus": "-",
    "slash": "/",
    "question_mark": "?",
    "escape": "esc",
    "left_square_bracket": "[",
    "right_square_bracket": "]",
}
_ALWAYS = ("help", "back")


def key_name(binding: Binding) -> str:
    first = binding.key.split(",")[0]
    return binding.key_display or _NAMES.get(first, first)


def documented(node_type: type) -> list[Binding]:
    """A class's own and inherited bindings that have a tooltip, which is their line of help."""
    found: Iterable[object] = (
        b for cls in node_type.__mro__ for b in vars(cls).get("BINDINGS", ())
    )
    unique: dict[str, Binding] = {}
    for binding in found:
        if isinstance(binding, Binding) and binding.tooltip:
            unique.setdefault(binding.key, binding)
    return list(unique.values())


class KeyBar(Buttons):
    """As many of the live keys as fit. Help and the way out always do."""

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.on_resize())

    def on_resize(self) -> None:
        live: dict[str, tuple[Content, Callable[[], object]]] = {}
        for node, binding, *_ in self.screen.active_bindings.values():
            if binding.show and binding.description:
                label = ink(" ", (key_name(binding), STRONG), (f" {binding.description} ", MUTED))
                name = binding.action if binding.action in _ALWAYS else binding.description
                live.setdefault(name, (label, partial(self._run, binding.action, node)))
        last = [live.pop(action) for action in _ALWAYS if action in live]
        room = self.size.width - sum(label.cell_length for label, _ in last)
        shown = []
        for button in live.values():
            if (room := room - button[0].cell_length) >= 0:
                shown.append(button)
        self.offer([*shown, *last])

    async def _run(self, action: str, node: DOMNode) -> None:
        await self.app.run_action(action, node)
