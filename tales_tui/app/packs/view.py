"""An open pack: its entries at the left, and the parts of the selected one at the right."""

from itertools import groupby

from tales_tui.app.packs.session import Behind, PackSession
from tales_tui.core.cells import Button, Cell, Hint, Span, muted
from tales_tui.core.homebrew import Part
from tales_tui.core.offers import Link, Menu, Offer, Offers, Step, refused
from tales_tui.core.refs import Ref, refs
from tales_tui.core.text import counted, fold, listed, one_line
from tales_tui.core.views import Detail, ListRow, Query, RowList, View

_HELP = """
    The pack's entries are at the left, and the parts of the selected one are at the right. Press
    {add} to add an entry and {extend} to add a part, such as an effect, a tracker or a Gift. Every
    edit is saved as you make it, and {undo} takes it back.

    An entry with the name of one of ours stands in its place, wherever the pack is used.

    A sheet keeps its own copy of what it takes. Where that copy differs from the pack's, the entry
    is marked. Press {update} to update those sheets: all of them change, or none does. That is
    undone on each sheet, and not here.
"""
_HIDDEN = Span("A later pack has one of this name, which stands instead.", "caution", "warning")
_UPDATING = (
    "A sheet's own rewording is replaced. Its choices, upgrades and marks stay, and its history "
    "can take the update back."
)


def _then(step: Step, *links: Link) -> Step:
    if isinstance(step, Menu):
        steps = [s._replace(then=links) if isinstance(s, Offer) else s for s in step.steps]
        return step._replace(steps=steps)
    return step._replace(then=links)


class PackView:
    def __init__(self, session: PackSession, query: Query) -> None:
        self._session, self._brew, self._entries = session, session.brew, session.entries()
        self._positions = {ref: n for n, ref in enumerate(refs(e.name for e in self._entries))}
        self._behind = session.older()
        self._search = fold(query.get("search", "")).split()
        self._adding = _then(self._brew.adding(), Link("unsearch"), Link("newest"))
        self._selected: Ref | None = query.get("entry")
        self._parts = self._parts_of(self._selected)

    def view(self) -> View:
        session, none = self._session, refused(f"Select a {self._brew.noun} first.")
        title = counted(len(self._entries), self._brew.noun)
        entries = RowList(title, self._entry_rows(), self._entry_detail, self._entry_offers)
        name = self._selected.name if self._parts and self._selected else "Its parts"
        parts = RowList(name, self._part_rows(), self._part_detail, self._part_offers)
        offers: Offers = {
            "add": self._adding,
            "describe": Offer("describe"),
            "update": self._updating(),
            **dict.fromkeys(("edit", "extend", "remove"), none),
            **(self._entry_offers(self._selected) if self._parts else {}),
        }
        unused = "" if session.in_use else muted("The campaign does not use this pack.")
        return View(_HELP, [entries, parts], offers, hint=unused or session.older_line())

    def _parts_of(self, ref: Ref | None) -> list[Part]:
        if ref is None or ref not in self._positions:
            return []
        return [*self._brew.parts(self._session.pack, self._positions[ref], ref)]

    def _extending(self, ref: Ref) -> Step | None:
        return self._brew.extending(self._session.pack, self._positions[ref], ref)

    def _holders(self, ref: Ref) -> list[Behind]:
        return [s for s in self._behind if self._positions[ref] in s.entries]

    def _older(self, ref: Ref) -> Cell:
        if not (holders := self._holders(ref)):
            return ""
        said = f"Older copy: {listed(s.name for s in holders)}."
        return [Span(said, "caution", "differs"), Hint(" Press {update} to update.", "muted")]

    def _entry_rows(self) -> list[ListRow]:
        rows: list[ListRow] = []
        found = [
            (ref, entry)
            for ref, entry in zip(self._positions, self._entries, strict=True)
            if all(word in fold(f"{entry.name} {entry.text}") for word in self._search)
        ]
        for group, members in groupby(found, lambda pair: pair[1].group):
            rows.append(ListRow(None, [group], "muted"))
            for ref, entry in members:
                older = len(self._holders(ref))
                mark = Span(str(older), "caution", "differs") if older else ""
                rows.append(ListRow(ref, [entry.name, mark], indent=1))
        return [*rows, ListRow("add", [Button(f"Add a {self._brew.noun}", "add")], "accent")]

    def _entry_detail(self, key: Ref | str | None) -> Detail:
        if not isinstance(key, Ref):
            about = self._session.pack.description or Hint(
                "Press {describe} to say what it is for."
            )
            return Detail(self._session.name, [about], {"entry": None})
        entry = self._entries[self._positions[key]]
        lines = [
            self._older(key),
            _HIDDEN if self._positions[key] in self._session.overridden() else "",
            entry.text,
            entry.facts and Span(entry.facts, "accent"),
            muted("It stands in place of ours.") if entry.replaces else "",
        ]
        return Detail(entry.name, [line for line in lines if line], {"entry": key})

    def _entry_offers(self, key: Ref | str | None) -> Offers:
        if not isinstance(key, Ref):
            return {"choose": self._adding}
        noun, extending = self._brew.noun, self._extending(key)
        full = refused(f"{key.name} has only what its own form asks for.")
        return {
            "choose": Link("list", 1),
            "edit": self._parts_of(key)[0].change,
            "extend": _then(extending, Link("list", 1), Link("newest", 1)) if extending else full,
            "remove": Offer(f"remove-{noun}", {noun: key}),
        }

    def _keyed(self) -> dict[Ref, Part]:
        return dict(zip(refs(part.label for part in self._parts), self._parts, strict=True))

    def _part_rows(self) -> list[ListRow]:
        rows = [
            ListRow(key, [muted(part.label), one_line(part.value)])
            for key, part in self._keyed().items()
        ]
        if self._parts and self._selected and (step := self._extending(self._selected)):
            label = getattr(step, "label", "Add an effect, tracker or choice")
            rows.append(ListRow("extend", [Button(label, "extend")], "accent"))
        return rows

    def _part_detail(self, key: Ref | str | None) -> Detail:
        if isinstance(key, Ref) and (part := self._keyed().get(key)):
            return Detail(part.label, [part.about or part.value])
        return self._entry_detail(self._selected if self._parts else None)._replace(query={})

    def _part_offers(self, key: Ref | str | None) -> Offers:
        if not (isinstance(key, Ref) and (part := self._keyed().get(key))):
            return {"choose": Link("role", "extend"), "remove": refused("Select a part first.")}
        stays = refused(
            f"Every {self._brew.noun} has that. To remove the whole, select it at the left."
        )
        return {"choose": part.change, "edit": part.change, "remove": part.remove or stays}

    def _updating(self) -> Step:
        if not self._behind:
            return Offer("update-sheets")
        every = counted(len(self._behind), "sheet")
        steps = [Offer("update-sheets", {}, "Everything, on every sheet", every)]
        ref = self._selected if self._parts else None
        if ref and (holders := self._holders(ref)):
            aside = counted(len(holders), "sheet")
            steps.append(Offer("update-sheets", {"entry": ref}, f"Only {ref.name}", aside))
        for sheet in self._behind:
            names = listed(self._entries[n].name for n in sorted(sheet.entries))
            args = {"sheet": Ref(sheet.path.name)}
            steps.append(Offer("update-sheets", args, f"Only {sheet.name}", names))
        return Menu("Update older copies", steps, _UPDATING)
