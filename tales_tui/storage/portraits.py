"""Portraits: small pictures in the folder `portraits`, beside the sheets that name them.

A sheet may come from anyone, so its name for a portrait never leads out of that folder.
"""

import io
import warnings
from hashlib import sha256
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from tales_tui.core.errors import SaveFailed, Unreadable, cause_of
from tales_tui.storage import disk
from tales_tui.storage.reading import read_bytes
from tales_tui.storage.writing import write_atomically

FOLDER = "portraits"
MAX_PICTURE_BYTES = 32 * 2**20
MAX_MEGAPIXELS = 64
_KINDS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
_LONGEST_SIDE = 800
_OURS = b"tales-tui portrait"


def prepared(raw: bytes, path: Path) -> bytes:
    """As a small, upright JPEG that says nothing of where it was taken. Raises `Unreadable`."""
    too_big = Unreadable(path, f"is larger than the limit of {MAX_MEGAPIXELS} megapixels.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(raw), formats=_KINDS)
            if image.width * image.height > MAX_MEGAPIXELS * 10**6:
                raise too_big
            if image.info.get("comment") == _OURS and _is_small_jpeg(image):
                image.load()
                return raw  # each fresh JPEG would be a little worse
            return _small_jpeg(image)
    except Image.DecompressionBombError:
        raise too_big from None
    except UnidentifiedImageError:
        raise Unreadable(path, "is not a JPEG, PNG, WebP, GIF or BMP picture.") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Unreadable(path, "is a damaged picture.") from None


def _is_small_jpeg(image: Image.Image) -> bool:
    plain = (image.format, image.mode) == ("JPEG", "RGB") and "exif" not in image.info
    return plain and max(image.size) <= _LONGEST_SIDE


def _small_jpeg(image: Image.Image) -> bytes:
    image.draft("RGB", (_LONGEST_SIDE, _LONGEST_SIDE))
    image = ImageOps.exif_transpose(image)
    if image.mode == "I;16":  # converting it would clip, and leave nearly all white
        image = image.point(lambda level: level / 256)
    image = image.convert("RGBA")
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    paper.save(saved := io.BytesIO(), "JPEG", quality=88, comment=_OURS)
    return saved.getvalue()


def picture_at(path: Path) -> bytes:
    """Raises `Unreadable`."""
    return prepared(read_bytes(path, MAX_PICTURE_BYTES), path)


def read_portrait(folder: Path, name: str) -> bytes:
    """The one that a sheet in `folder` names. Raises `Unreadable`."""
    path = folder / FOLDER / name.replace("\\", "/").removeprefix(f"{FOLDER}/")
    # The name is judged first, since on Windows even to look at one can open a network share.
    if path.parent != folder / FOLDER or disk.real(path).parent != disk.real(folder) / FOLDER:
        raise Unreadable(name, f"is outside {folder / FOLDER}, where portraits are kept.")
    return picture_at(path)


def thumbnail(picture: bytes, side: int) -> bytes:
    """Of one that has been `prepared`."""
    image = Image.open(io.BytesIO(picture))
    image.thumbnail((side, side))
    image.save(saved := io.BytesIO(), "JPEG", quality=80)
    return saved.getvalue()


def name_for(picture: bytes) -> str:
    """From what it shows, so no picture replaces another, and undo finds the earlier one."""
    return f"{sha256(picture).hexdigest()[:12]}.jpg"


def keep_portrait(folder: Path, picture: bytes) -> Path:
    """Raises `SaveFailed`."""
    path = folder / FOLDER / name_for(picture)
    if path.is_symlink() or path.parent.is_symlink():
        raise SaveFailed(path, "it is a link, and portraits are kept only beside their sheets")
    try:
        disk.make_folder(path.parent)
        write_atomically(path, picture)
    except OSError as error:
        raise SaveFailed(path, cause_of(error)) from None
    return path
