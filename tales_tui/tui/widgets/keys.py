"""The line of keys at the foot of a screen, and the same keys for help and the palette."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.binding import Binding
from textual.content import Content
from textual.dom import DOMNode

from tales_tui.tui.styles import MUTED, STRONG, styled
from tales_tui.tui.widgets.text import Buttons

_NAMES = {
    "plus": "+",
    "minus": "-",
    "slash": "/",
    "question_mark": "?",
    "escape": "esc",
    "left_square_bracket": "[",
    "right_square_bracket": "]",
}
_ALWAYS = ("help", "back", "leave")


def key_name(binding: Binding) -> str:
    first = binding.key.split(",")[0]
    return binding.key_display or _NAMES.get(first, first)


def declared(node_type: type) -> list[Binding]:
    """A class's bindings, its own before, and in place of, those that it inherits."""
    found = (binding for cls in node_type.__mro__ for binding in vars(cls).get("BINDINGS", ()))
    by_action: dict[tuple[str, str], Binding] = {}
    for binding in found:
        if isinstance(binding, Binding):
            by_action.setdefault((binding.action, binding.key.split(",")[0]), binding)
    return list(by_action.values())


def documented(node_type: type) -> list[Binding]:
    """The bindings that have a tooltip, which is their line of help."""
    unique: dict[str, Binding] = {}
    for binding in declared(node_type):
        if binding.tooltip:
            unique.setdefault(binding.key, binding)
    return list(unique.values())


class KeyBar(Buttons):
    """As many of the live keys as fit. Help and the way out always do."""

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.on_resize())

    def _live(self) -> Iterator[tuple[DOMNode, Binding, str]]:
        """Each key that works now, nearest the focus first, and its name."""
        screen = self.screen
        active = screen.active_bindings
        typing = screen.focused is not None and screen.focused.check_consume_key("a", "a")
        for node in (screen.focused or screen).ancestors_with_self:
            for binding in declared(type(node)):
                keys = [k for k in binding.key.split(",") if k in active and active[k].node is node]
                if typing:  # letters and signs go into the box
                    keys = [
                        key for key in keys if len(_NAMES.get(key, key)) > 1 and key != "delete"
                    ]
                if keys and binding.show and active[keys[0]].binding.action == binding.action:
                    first = keys[0] == binding.key.split(",")[0]
                    yield node, binding, key_name(binding) if first else keys[0]

    def on_resize(self) -> None:
        buttons: dict[str, tuple[Content, Callable[[], object]]] = {}
        keys = set()
        for node, binding, key in self._live():
            if key in keys and binding.action not in _ALWAYS:  # a pane renames what it inherits
                continue
            keys.add(key)
            label = styled(" ", (key, STRONG), (f" {binding.description} ", MUTED))
            name = binding.action if binding.action in _ALWAYS else binding.description
            buttons.setdefault(name, (label, partial(self.app.run_action, binding.action, node)))
        last = [buttons.pop(action) for action in _ALWAYS if action in buttons]
        room = self.size.width - sum(label.cell_length for label, _ in last)
        shown = []
        for button in buttons.values():
            if (room := room - button[0].cell_length) >= 0:
                shown.append(button)
        self.offer([*shown, *last])
