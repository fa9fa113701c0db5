"""The keys at the foot of a screen, and the same keys for help and the palette."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from textual.binding import Binding
from textual.dom import DOMNode

from tales_tui.tui.styles import MUTED, STRONG, styled
from tales_tui.tui.widgets.text import Buttons, Pressable

_NAMES = {
    "plus": "+",
    "minus": "-",
    "slash": "/",
    "question_mark": "?",
    "escape": "esc",
    "left_square_bracket": "[",
    "right_square_bracket": "]",
    "left": "←",
    "right": "→",
}
_ALWAYS = ("help", "back", "leave")


def _first_key(binding: Binding) -> str:
    first = binding.key.split(",")[0]
    return _NAMES.get(first, first)


def key_name(binding: Binding) -> str:
    return binding.key_display or _first_key(binding)


@cache
def declared(node_type: type) -> Sequence[Binding]:
    """A class's bindings, its own before, and in place of, those that it inherits."""
    found = (binding for cls in node_type.__mro__ for binding in vars(cls).get("BINDINGS", ()))
    unique: dict[tuple[str, str], Binding] = {}
    for binding in found:
        if isinstance(binding, Binding):
            unique.setdefault((binding.action, _first_key(binding)), binding)
    return list(unique.values())


def documented(node_type: type) -> list[Binding]:
    """The bindings that have a tooltip, which is their line of help."""
    unique: dict[str, Binding] = {}
    for binding in declared(node_type):
        if binding.tooltip:
            unique.setdefault(binding.key, binding)
    return list(unique.values())


class KeyBar(Buttons):
    """As many of the keys that work as fit. Help and the way out always do."""

    _shown: object = None

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.on_resize())

    def _live(self) -> Iterator[tuple[DOMNode, Binding, str]]:
        """Each key that works now, nearest the focus first, and its name."""
        screen = self.screen
        active = screen.active_bindings
        typing = screen.focused is not None and screen.focused.check_consume_key("a", "a")
        for node in (screen.focused or screen).ancestors_with_self:
            works = getattr(node, "works", None)  # a key that would only explain itself is left out
            for binding in declared(type(node)):
                keys = [k for k in binding.key.split(",") if k in active and active[k].node is node]
                if typing:  # letters and signs go into the box
                    keys = [k for k in keys if len(_NAMES.get(k, k)) > 1 and k != "delete"]
                if not (keys and binding.show and active[keys[0]].binding.action == binding.action):
                    continue
                if works is None or works(binding.action):
                    first = keys[0] == binding.key.split(",")[0]
                    yield node, binding, key_name(binding) if first else keys[0]

    def _button(self, node: DOMNode, binding: Binding, key: str) -> list[Pressable]:
        """Each half of a hint such as "+/-" does its own thing."""
        run, name = self.app.run_action, styled((f" {binding.description} ", MUTED))
        own = partial(run, binding.action, node)
        by_key = {_first_key(other): other.action for other in declared(type(node))}
        halves = [key[0], key[-1]] if len(key) == 3 and key[1] == "/" else [*key]
        if len(halves) != 2 or not by_key.keys() >= {*halves}:
            return [(styled(" ", (key, STRONG), name), own)]
        first, second = (partial(run, by_key[half], node) for half in halves)
        labels = styled(" ", (key[:-1], STRONG)), styled((key[-1], STRONG))
        return [(labels[0], first), (labels[1], second), (name, own)]

    def on_resize(self) -> None:
        live = [*self._live()]
        if (self.size, live) == self._shown:  # as after most keys, and styling it is slow
            return
        self._shown = self.size, live
        buttons: dict[str, list[Pressable]] = {}
        keys = set()
        for node, binding, key in live:
            if key not in keys or binding.action in _ALWAYS:
                name = binding.action if binding.action in _ALWAYS else binding.description
                buttons.setdefault(name, self._button(node, binding, key))
            keys.add(key)
        last = [part for action in _ALWAYS for part in buttons.pop(action, ())]
        rows: list[list[Pressable]] = [[] for _ in range(max(self.size.height, 1))]
        rooms = [self.size.width] * len(rows)
        rooms[-1] -= _length(last)
        row = 0
        for button in buttons.values():
            if _length(button) > rooms[row] and row < len(rows) - 1:
                row += 1
            rooms[row] -= _length(button)
            if rooms[row] >= 0:
                rows[row] += button
        rows[-1] += last
        self.offer(*rows)


def _length(parts: list[Pressable]) -> int:
    return sum(label.cell_length for label, _ in parts)
