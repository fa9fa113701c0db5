"""Giving a character a portrait."""

from tales_tui.app.actor import Job, with_notices
from tales_tui.app.open_file import OpenFile, Whole
from tales_tui.core.actions import Context, action
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.model import Character
from tales_tui.core.params import text
from tales_tui.storage.writing import existing_path

_PICTURE = text(
    "picture",
    "Picture",
    "A JPEG, PNG, WebP, GIF or BMP file.",
    hint="Its path, or drag it here",
    path="upload",
).main()


@action(
    "portrait",
    "Choose a portrait",
    "It prints in PDF and HTML. A small copy is kept beside the sheet.",
    _PICTURE,
)
def portrait(sheet: OpenFile[Character], context: Context, picture: str) -> Outcome[Job]:
    if not (path := existing_path(picture)):
        reason = f"There is no file {picture.strip()}." if picture.strip() else "Name a picture."
        return Refusal(reason, mistyped=True)
    label = f"Set the portrait to {path.name}"

    def keep() -> Outcome[None]:
        from tales_tui.storage.portraits import keep_portrait, picture_at  # slow to import

        kept = keep_portrait(sheet.path.parent, picture_at(path))
        notice = sheet.change(sheet.value.but(portrait=kept.name), label)
        return with_notices(Done(None, label), notice)

    return Done(Job(keep), label, preview=f"Will keep a small copy of {path.name} as the portrait")


@action(
    "remove-portrait",
    "Remove the portrait",
    "The picture stays in its folder.",
    unless=lambda sheet: "" if sheet.value.portrait else "There is no portrait.",
)
def remove_portrait(sheet: OpenFile[Character], context: Context) -> Outcome[Whole]:
    return Done(Whole(sheet.value.but(portrait="")), "Removed the portrait")
