"""The outline of each kind of pip, for every format that draws one."""

from typing import NamedTuple

from tales_tui.core.page import Shape

SIZE = 20


class Outline(NamedTuple):
    path: str
    """SVG path data in a square of `SIZE`. It uses only M, L and C, with a space round each."""
    colour: str
    """Of a mark. It is pale, so that a pencil shows over it."""

    def steps(self) -> list[list[float]]:
        """The numbers of each step: a move first, then two for a line or six for a curve."""
        parts = self.path.removeprefix("M").replace("C", "L").split("L")
        return [[*map(float, part.split())] for part in parts]


SHAPES: dict[Shape, Outline] = {
    "box": Outline(
        "M 4 1 L 16 1 C 18 1 19 2 19 4 L 19 16 C 19 18 18 19 16 19 L 4 19 "
        "C 2 19 1 18 1 16 L 1 4 C 1 2 2 1 4 1",
        "#7b2d1e",
    ),
    "dot": Outline(
        "M 10 1 C 15 1 19 5 19 10 C 19 15 15 19 10 19 C 5 19 1 15 1 10 C 1 5 5 1 10 1", "#b98f80"
    ),
    "heart": Outline(
        "M 10 18.5 C 4 14 1 10.5 1 6.5 C 1 1 8 0.5 10 5.5 C 12 0.5 19 1 19 6.5 "
        "C 19 10.5 16 14 10 18.5",
        "#e8948a",
    ),
    "speck": Outline(
        "M 6 4.5 C 6.5 -0.5 13.5 -0.5 14 4.5 C 19 4 21 10 16.5 12.5 C 18.5 17 13 20.5 10 16.8 "
        "C 7 20.5 1.5 17 3.5 12.5 C -1 10 1 4 6 4.5",
        "#a79dba",
    ),
    "drop": Outline(
        "M 10 1 C 12 5 16.5 9 16.5 13 C 16.5 16.5 13.5 19 10 19 C 6.5 19 3.5 16.5 3.5 13 "
        "C 3.5 9 8 5 10 1",
        "#9ccbe8",
    ),
    "shard": Outline("M 12 1 L 16.5 9 L 8 19 L 3.5 9.5", "#a9d6a5"),
    "gem": Outline("M 5.5 3 L 14.5 3 L 19 8 L 10 18.5 L 1 8", "#f0cd78"),
}
