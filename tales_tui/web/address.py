"""Where a page is, and how it is being looked at."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import quote, urlencode

LASTING = ("minion", "view", "search", "open", "rows")
"""The params that stay from one tap to the next. Any other opens a dialog, once."""


class Address(NamedTuple):
    path: str
    params: Mapping[str, str] = {}
    anchor: str = ""

    def but(self, **changes: object) -> "Address":
        """An empty value takes a param away."""
        merged = {**self.params, **{name: str(value or "") for name, value in changes.items()}}
        return self._replace(params={name: value for name, value in merged.items() if value})

    def lasting(self) -> "Address":
        return Address(self.path, {k: v for k, v in self.params.items() if k in LASTING})

    def at(self, anchor: str) -> "Address":
        """A script can't see the anchor of a redirect, so it is a param too."""
        return self.but(to=anchor)._replace(anchor=anchor)

    def __str__(self) -> str:
        query = f"?{urlencode(self.params)}" if self.params else ""
        return quote(self.path, errors="replace") + query + (self.anchor and f"#{self.anchor}")


def sheet_address(stem: str, tab: str = "", minion: str = "") -> Address:
    return Address(f"/sheets/{stem}/{tab}".removesuffix("/")).but(minion=minion)
