"""Choosing a portrait, and printing it."""

import io
from pathlib import Path

import pytest
from PIL import Image

from tests.support.animals import moss
from tests.support.files import saved
from tests.support.heroes import ione
from tests.support.pilots import playing
from tests.support.printed import picture, reader

PORTRAITS = Path("characters/portraits")


def prints_one(tales, sheet):
    """Whether both formats show a picture, and what was said."""
    pdf, html = (tales("export", sheet, "-o", f"a.{end}", "--force") for end in ("pdf", "html"))
    assert pdf.exit_code == html.exit_code == tales("show", sheet).exit_code == 0
    shown = bool(reader("a.pdf").pages[0].images)
    assert shown == ("data:image/jpeg" in Path("a.html").read_text(encoding="utf-8"))
    assert shown == ("portrait-1.jpg" in reader("a.pdf").attachments)
    return shown, pdf.stderr


def kept(tales, folder, file):
    sheet = saved(folder, ione())
    assert tales("do", sheet, "portrait", file).exit_code == 0
    return Image.open(io.BytesIO((PORTRAITS / folder.read(sheet).portrait).read_bytes()))


@pytest.mark.parametrize("character", [ione(), moss()], ids=["tavern", "tails"])
def test_a_portrait_is_set_printed_removed_and_brought_back(tales, folder, character):
    sheet = saved(folder, character)
    tales("do", sheet, "portrait", picture("my face.png"))
    Path("my face.png").unlink()
    assert folder.read(sheet).format == 2 and prints_one(tales, sheet)[0]
    assert len(reader("a.pdf").pages) == 1
    tales("do", sheet, "remove-portrait")
    assert folder.read(sheet) == character and not prints_one(tales, sheet)[0]
    tales("undo", sheet)
    assert prints_one(tales, sheet)[0]


def test_a_sheet_outside_the_folder_keeps_its_portrait_beside_it(tales, folder):
    Path("other").mkdir()
    sheet = saved(folder, ione()).rename("other/ione.toml")
    tales("do", sheet, "portrait", picture("face.webp"))
    assert not PORTRAITS.exists() and prints_one(tales, sheet)[0]


def test_a_photo_is_made_small_and_upright_and_loses_its_metadata(tales, folder):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "A phone"})
    image = kept(tales, folder, picture("photo.jpg", (4000, 3000), exif=exif))
    assert image.size == (600, 800) and not image.getexif()


@pytest.mark.parametrize(
    ("name", "mode", "colour", "grey"),
    [
        ("clear.png", "RGBA", (0, 0, 0, 0), 255),
        ("deep.png", "I;16", 32768, 128),
        ("ink.jpg", "CMYK", (0, 0, 0, 255), 0),
        ("old.gif", "L", 60, 60),
        ("paint.bmp", "1", 1, 255),
    ],
)
def test_each_kind_of_picture_keeps_its_shade(tales, folder, name, mode, colour, grey):
    image = kept(tales, folder, picture(name, colour=colour, mode=mode))
    assert image.getpixel((5, 5)) == pytest.approx((grey,) * 3, abs=3)


@pytest.mark.parametrize("typed", ["'my face.png' ", '"my face.png"', "my\\ face.png"])
def test_a_file_that_is_dragged_in_is_found(tales, folder, typed):
    picture("my face.png")
    assert kept(tales, folder, typed).size == (300, 400)


SPOILERS = {
    "is not a JPEG": lambda path: path.write_text("words"),
    "damaged": lambda path: path.write_bytes(picture(path).read_bytes()[:200]),
    "64 megapixels": lambda path: picture(path, (9000, 9000), 0, "1"),
    "32 MiB": lambda path: path.write_bytes(bytes(33 * 2**20)),
    "o such file|no file": lambda path: None,
}


@pytest.mark.parametrize("cause", SPOILERS)
def test_a_bad_picture_is_refused_and_never_stops_a_sheet(tales, folder, cause):
    PORTRAITS.mkdir()
    SPOILERS[cause](PORTRAITS / "bad.png")
    sheet = saved(folder, ione().but(portrait="bad.png"))
    shown, warning = prints_one(tales, sheet)
    refused = tales("do", sheet, "portrait", PORTRAITS / "bad.png")
    assert not shown and "portrait was left out" in warning and refused.exit_code
    for message in (warning, refused.stderr):
        assert any(words in message for words in cause.split("|"))


def test_a_sheet_reaches_no_picture_outside_its_portraits(tales, folder):
    secret = picture("secret.png").absolute()
    PORTRAITS.mkdir()
    picture("characters/beside.png")
    picture(PORTRAITS / "mine.png")
    (PORTRAITS / "link.png").symlink_to(secret)
    for name in (str(secret), "../../secret.png", "..\\beside.png", "link.png", "..", "portraits/"):
        assert not prints_one(tales, saved(folder, ione().but(portrait=name)))[0], name
    for name in ("mine.png", "portraits/mine.png"):
        assert prints_one(tales, saved(folder, ione().but(portrait=name)))[0]
    PORTRAITS.rename("moved")
    PORTRAITS.symlink_to(secret.parent)
    assert not prints_one(tales, saved(folder, ione().but(portrait="secret.png")))[0]


async def test_the_sheet_tab_chooses_one(folder):
    sheet = saved(folder, moss())
    picture("face.png")
    async with playing(folder, path=sheet) as player:
        tabs = [tab.kind for tab in player.app.screen.session.tabs()]
        await player.press(str(tabs.index("sheet") + 1), "P", *"face.png", "enter")
        assert (PORTRAITS / folder.read(sheet).portrait).is_file()
        await player.press("d")
        assert folder.read(sheet) == moss()


def test_a_kept_portrait_that_has_rotted_never_stops_a_pdf(tales, folder):
    kept(tales, folder, picture("face.png", (40, 40)))
    (sheet,), (file,) = folder.sheet_paths(), PORTRAITS.iterdir()
    # Pillow does without the lost table, and typst does not.
    file.write_bytes(file.read_bytes().replace(b"\xff\xc4", b"\x00\xc4", 1))
    result = tales("export", sheet, "-o", "a.pdf")
    assert result.exit_code == 0 and "A portrait is damaged" in result.stderr
    assert [*reader("a.pdf").attachments] == ["character-1.toml"]
