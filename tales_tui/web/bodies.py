"""Reading a form, within the limits."""

from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import Message

from tales_tui.web.doing import Posted, Upload
from tales_tui.web.gate import MOST_BYTES, MOST_FIELDS, MOST_UPLOAD_BYTES, Refused
from tales_tui.web.wire import Garbled


async def posted(request: Request) -> Posted:
    """Raises `Refused` or `Garbled`."""
    with_file = request.headers.get("content-type", "").startswith("multipart/")
    most, read = MOST_UPLOAD_BYTES if with_file else MOST_BYTES, 0
    what = f"A {'file' if with_file else 'form'} can be {most >> 20} MiB at most."
    too_big = Refused(413, "That is too big", f"{what} Nothing was changed.")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and (len(declared) > 12 or int(declared) > most):
        raise too_big

    async def receive() -> Message:
        nonlocal read
        message = await request.receive()
        if (read := read + len(message.get("body", b""))) > most:
            raise too_big
        return message

    fields, uploads = {}, {}
    try:
        async with Request(request.scope, receive).form(
            max_files=1, max_fields=MOST_FIELDS
        ) as form:
            for name, value in form.items():
                if not isinstance(value, UploadFile):
                    fields[name] = value
                elif value.filename:
                    uploads[name] = Upload(value.filename, await value.read())
    except (HTTPException, ClientDisconnect, ValueError):
        raise Garbled from None
    return Posted(fields, uploads)
