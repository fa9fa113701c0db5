"""Taking back what we put in a PDF: the characters, and the boxes ticked since."""

import io
import logging
import re
from collections import Counter, defaultdict
from itertools import islice
from typing import NamedTuple

from pypdf import PdfReader
from pypdf.errors import DependencyError

from tales_tui.formats.pdf_files import PORTRAIT_FILE, SEAL, SHEET_FILE, seal

MAX_CHARACTERS = 200
MAX_BOXES = 50_000
_MOST_MENDED = 2 * 2**20
"""pypdf mends a broken index by reading every object, which in a large file takes a minute."""
_SHEET_FILE = re.compile(re.escape(SHEET_FILE).replace(r"\{\}", "([0-9]{1,6})"))
_FIELD = re.compile(r"[0-9]+:([0-9]{1,6}):([a-z0-9-]{1,60}):([01])")
_DAMAGED = "is a damaged PDF. Ask for a fresh copy, or export it again."
_LOCKED = "is an encrypted PDF. Import the one that tales made, before it was given a password."
_NOT_OURS = (
    "is a PDF with no character inside. Only a character's PDF that tales made has one, and "
    "printing to a new PDF drops it. Copy its text, and import that as a post."
)

# It would print a line for each flaw that it works round.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


class Unfit(Exception):
    """The message says why, and follows the file's name."""


class Enclosed(NamedTuple):
    source: bytes
    portrait: bytes
    ticks: dict[str, int]
    """By their key, how many more pips are marked than were printed."""


def enclosed(raw: bytes, most: int) -> list[Enclosed]:
    """No more than `most` bytes are unpacked. Raises `Unfit`."""
    if b"%PDF-" not in raw[:1024]:
        raise Unfit("is not a PDF.")
    raw = raw.rstrip(b"\0")  # some transfers pad a file
    if b"%%EOF" not in raw[-2048:]:  # cut short, which pypdf finds out only slowly
        raise Unfit(_DAMAGED)
    try:
        reader = PdfReader(io.BytesIO(raw), strict=len(raw) > _MOST_MENDED)
        if reader.is_encrypted:
            raise Unfit(_LOCKED)
        return _characters(reader, most)
    except Unfit:
        raise
    except DependencyError:  # of AES, which it tries with an empty password
        raise Unfit(_LOCKED) from None
    except Exception:  # a broken file raises nearly any kind from within pypdf
        raise Unfit(_DAMAGED) from None


def _characters(reader: PdfReader, most: int) -> list[Enclosed]:
    files = {each.name: each for each in reader.attachment_list}
    numbers = sorted({int(ours[1]) for name in files if (ours := _SHEET_FILE.fullmatch(name))})
    if len(numbers) > MAX_CHARACTERS:
        raise Unfit(f"holds more than the limit of {MAX_CHARACTERS} characters.")
    room = most

    def unpacked(name: str) -> bytes:
        nonlocal room
        content = files[name].content if name in files else b""
        if (room := room - len(content)) < 0:
            raise Unfit(f"unpacks to more than the limit of {most >> 20} MiB.")
        return content

    ticks = _ticks(reader) if numbers or "/AcroForm" in reader.root_object else {}
    # Our own boxes, with no character beside them, show that one was lost.
    if set(ticks) - set(numbers) or numbers != [*range(1, len(numbers) + 1)]:
        raise Unfit("has lost a character that tales put inside. Import the PDF as tales made it.")
    if not numbers:
        raise Unfit(_NOT_OURS)
    found = []
    for number in numbers:
        first, _, source = unpacked(SHEET_FILE.format(number)).partition(b"\n")
        if first != seal(source):
            raise Unfit(_DAMAGED if ticks or first.startswith(SEAL) else _NOT_OURS)
        changed = {key: more for key, more in ticks.get(number, Counter()).items() if more}
        found.append(Enclosed(source, unpacked(PORTRAIT_FILE.format(number)), changed))
    return found


def _ticks(reader: PdfReader) -> dict[int, Counter[str]]:
    found: dict[int, Counter[str]] = defaultdict(Counter)
    notes = (each for page in reader.pages for each in page.annotations or ())
    boxes = [*islice(notes, MAX_BOXES + 1)]
    if len(boxes) > MAX_BOXES:
        raise Unfit(f"has more than the limit of {MAX_BOXES:,} boxes, links and comments.")
    for box in boxes:
        widget = box.get_object()
        field = widget["/Parent"] if "/T" not in widget and "/Parent" in widget else widget
        if name := _FIELD.fullmatch(str(field.get("/T"))):
            # Viewers differ in which of the two they change.
            states = {
                str(s) not in ("/Off", "/", "")
                for s in (field.get("/V"), widget.get("/AS"))
                if s is not None
            }
            printed = name[3] == "1"
            found[int(name[1])][name[2]] += 0 if states <= {printed} else -1 if printed else 1
    return found
