"""A PDF's boxes to tick.

typst has no form fields. It draws each pip as a link, and here the links become checkboxes.
"""

import io
from typing import Any, cast
from urllib.parse import unquote

from pypdf import PdfReader
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    IndirectObject,
    NameObject,
    NumberObject,
    PdfObject,
    TextStringObject,
)

from tales_tui.formats.shapes import SHAPES, SIZE

_PRINTS = 4


class _Update:
    """Objects to add at the end of a PDF. pypdf's writer copies them all, which is too slow."""

    def __init__(self, content: bytes) -> None:
        self._content, self.reader = content, PdfReader(io.BytesIO(content))
        self._objects: dict[int, PdfObject] = {}
        self._size = cast(int, self.reader.trailer["/Size"])

    def change(self, changed: Any) -> None:
        self._objects[changed.indirect_reference.idnum] = changed

    def add(self, new: PdfObject) -> IndirectObject:
        self._objects[self._size] = new
        self._size += 1
        return IndirectObject(self._size - 1, 0, self.reader)

    def written(self) -> bytes:
        file, index = io.BytesIO(), [b"xref\n0 1\n0000000000 65535 f \n"]
        file.write(self._content + b"\n")
        for number, each in sorted(self._objects.items()):
            index.append(b"%d 1\n%010d 00000 n \n" % (number, file.tell()))
            file.write(b"%d 0 obj\n" % number)
            each.write_to_stream(file)
            file.write(b"\nendobj\n")
        start, earlier = file.tell(), int(self._content.rpartition(b"startxref")[2].split()[0])
        file.write(b"".join(index) + b"trailer\n")
        trailer = {**self.reader.trailer, **_table(Size=self._size, Prev=earlier)}
        DictionaryObject(trailer).write_to_stream(file)
        file.write(b"\nstartxref\n%d\n%%%%EOF\n" % start)
        return file.getvalue()


def with_checkboxes(content: bytes) -> bytes:
    update = _Update(content)
    looks: dict[str, DictionaryObject] = {}
    fields = ArrayObject()
    for page in update.reader.pages:
        for reference in page.annotations or ():
            link = reference.get_object()
            if not link["/A"]["/URI"].startswith("tick:"):  # a web address
                continue
            _, shape, marked, sheet, key, tip, number = link.pop("/A")["/URI"].split(":")
            if shape not in looks:
                looks[shape] = _looks(update, shape)
            state = "/Yes" if marked == "1" else "/Off"
            # The name holds how it was printed, since a viewer may drop a field's default.
            name = TextStringObject(f"{len(fields)}:{sheet}:{key}:{marked}")
            link.pop("/Contents", None)
            link.update(_table(Subtype="/Widget", FT="/Btn", T=name, F=_PRINTS, AP=looks[shape]))
            link.update(_table(V=state, DV=state, AS=state, P=page.indirect_reference))
            link.update(_table(TU=TextStringObject(f"{unquote(tip)} {number}")))
            update.change(link)
            fields.append(reference)
    if not fields:
        return content
    update.reader.root_object.update(_table(AcroForm=update.add(_table(Fields=fields))))
    update.change(update.reader.root_object)
    return update.written()


def page_count(content: bytes) -> int:
    return len(PdfReader(io.BytesIO(content)).pages)


def _table(**entries: Any) -> DictionaryObject:
    def value(plain: Any) -> PdfObject:
        if isinstance(plain, PdfObject):
            return plain
        return NameObject(plain) if isinstance(plain, str) else NumberObject(plain)

    return DictionaryObject({NameObject(f"/{key}"): value(each) for key, each in entries.items()})


def _looks(update: _Update, shape: Any) -> DictionaryObject:
    """The outline is on the page. The field draws only the mark, so that it can be cleared."""
    outline = SHAPES[shape]
    colour = " ".join(f"{part / 255:.2f}" for part in bytes.fromhex(outline.colour[1:]))
    if shape == "box":
        mark = f"{colour} RG 1.8 w 1 J 5 5 m 15 15 l 5 15 m 15 5 l S"
    else:
        steps = [
            f"{' '.join(map(str, step))} {'c' if step[2:] else 'l' if n else 'm'}"
            for n, step in enumerate(outline.steps())
        ]
        # Upside down, as a PDF counts from the bottom, and a little smaller than the outline.
        mark = f"0.8 0 0 -0.8 2 18 cm {colour} rg {' '.join(steps)} f"

    def drawing(operators: str) -> PdfObject:
        stream = DecodedStreamObject()
        stream.set_data(operators.encode())
        frame = ArrayObject(map(NumberObject, (0, 0, SIZE, SIZE)))
        stream.update(_table(Type="/XObject", Subtype="/Form", BBox=frame, Resources=_table()))
        return update.add(stream)

    return _table(N=_table(Yes=drawing(mark), Off=drawing("")))
