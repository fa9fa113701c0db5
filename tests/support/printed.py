"""Reading a PDF as a person would, and ticking it as a viewer would."""

import io
from pathlib import Path

from PIL import Image
from pypdf import PdfReader, PdfWriter

from tales_tui.tavern.model import Extra, Item, Minion, Play, Stats
from tests.support.heroes import owned, rich


def necromancer():
    """With every kind of tracker, a secret of each kind, a minion and a form."""
    ring = Item(
        name="Ring", magic=True, identified=False, notes="Cursed", traits=[owned("Glowing")]
    )
    return rich(
        private_notes="Fears the dark",
        stats=Stats(brawn=2, finesse=-1),
        traits=[*map(owned, ("Drain Soul", "Tumble", "Karma", "Alter Size", "Companion"))],
        items=[Item(name="Bow", traits=[owned("Ranged", "Light")]), ring],
        minions=[
            Minion(name="Rex", granted_by="Companion", traits=[owned("Tumble")]),
            Minion(name="Bear", form=True, stats=Stats(brawn=3)),
        ],
        plans=[{"name": "Lichdom", "steps": ["raise mind"]}],
        play=Play(damage=1, conditions=["Soaked"], extras=[Extra(name="Luck", count=2, most=5)]),
    )


def reader(pdf):
    return PdfReader(io.BytesIO(pdf) if isinstance(pdf, bytes) else pdf, strict=True)


def words(pdf):
    return " ".join(" ".join(page.extract_text() for page in reader(pdf).pages).split())


def boxes(pdf):
    """By key, whether each is ticked."""
    found = {}
    for name, field in reader(pdf).get_fields().items():
        assert field["/FT"] == "/Btn"
        found.setdefault(name.split(":")[2], []).append(field["/V"] == "/Yes")
    return found


def tick(path, wanted):
    """`wanted` has, by key, the places to tick. The others of that key are cleared."""
    writer, seen, values = PdfWriter(clone_from=path), {}, {}
    for name in writer.get_fields():
        if (key := name.split(":")[2]) in wanted:
            seen[key] = seen.get(key, 0) + 1
            values[name] = "/Yes" if seen[key] in wanted[key] else "/Off"
    assert seen.keys() == wanted.keys()
    writer.update_page_form_field_values(None, values, auto_regenerate=False)
    writer.write(path)


def picture(name, size=(300, 400), colour="red", mode="RGB", **options):
    Image.new(mode, size, colour).save(name, **options)
    return Path(name)
