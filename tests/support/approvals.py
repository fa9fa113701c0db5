"""Approved sheets, and what players send about them."""

from tales_tui import api
from tales_tui.formats.export import ExportOptions, render
from tales_tui.storage.folder import Folder
from tests.support.files import ROOT, saved

SALT_COAST = ROOT / "tests" / "posts" / "campaign"
POSTS = SALT_COAST / "posts"


def approved(folder, character):
    api.approve(path := saved(folder, character))
    return path


def posted(character, format="bbcode", brief=False):
    return render([character], format, ExportOptions(brief=brief)).content.decode()


def on_disk(path):
    return Folder(path.parent).open_sheet(path).value


def texts(review):
    return [change["text"] for change in review["changes"]]
