"""The scenes that the snapshots hold, and the manual's pictures: make pictures"""

import asyncio
import contextlib
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import urljoin

from playwright.sync_api import sync_playwright

from tales_tui.app.inviting import invited
from tales_tui.formats.export import ExportOptions, render
from tales_tui.storage.finding import find_sheet
from tales_tui.storage.folder import Folder
from tales_tui.tavern.model import Hero, Minion
from tests.support.animals import moss
from tests.support.browsing import serving
from tests.support.files import ROOT, saved
from tests.support.heroes import buy, ione, owned
from tests.support.pilots import app_on, press

IMAGES = ROOT / "docs" / "images"


class Scene(NamedTuple):
    sheet: str
    """The file to open, or none for the roster."""
    keys: tuple = ()
    size: tuple = (80, 24)


SCENES = {
    "roster": Scene("", ("down",)),
    "table": Scene("", ("t", "+", "a", "down", "enter", "backspace", "2", "enter", "+", "n")),
    "tails-table": Scene(
        "",
        (
            "t",
            "a",
            "end",
            "enter",
            ["Stoat"],
            *("tab", "8") * 2,
            *["tab"] * 3,
            ["Bite +2 1d6+1"],
            "enter",
            "i",
            "enter",
            "t",
            "enter",
        ),
    ),
    "review": Scene("", ("R", "down", "a", "up")),
    "stats": Scene("captain-ione", ("down",)),
    "traits": Scene("captain-ione", ("2", "/", ["talk to ghosts"]), (140, 34)),
    "items": Scene("captain-ione", ("3",)),
    "treasure": Scene("captain-ione", ("4", "a", ["3"], "tab", "tab", ["Sank the Gull"], "enter")),
    "play-light": Scene("captain-ione", ("T", "5", "+", "r", "tab", "tab", ["4 17 9"], "enter")),
    "play": Scene("ash", ("5", "+", "right", "down", "enter", "up", "enter")),
    "sheet": Scene("captain-ione", ("6",)),
    "plans": Scene("captain-ione", ("p", "p", "2", "/", ["acid"], "escape", "p", "8", "end", "up")),
    "new": Scene("", ("n", ["Isolde"], "tab", ["a frost-knight who talks to ghosts"], "enter")),
    "minions": Scene("maud", ("7",)),
    "export": Scene("captain-ione", ("x", "right", "right")),
    "tails-stats": Scene("moss", ("down", "down")),
    "tails-cards": Scene("moss", ("2", "right")),
    "tails-pack": Scene("moss", ("3", "right")),
    "tails-purse": Scene("moss", ("4", "s", "tab", "tab", ["9"], "tab", ["Honey cakes"], "enter")),
    "tails-play": Scene("moss", ("5", "h", ["2"], "tab", ["15"], "enter", ["10"], "enter")),
    "tails-sheet": Scene("moss", ("6",)),
}


def knight():
    souls = owned("Drain Soul", count=2, marks=[{"name": "Souls", "names": ["Odo", "Pim"]}])
    traits = owned("Frostbite"), souls, owned("Expert", "duels"), owned("Companion")
    return Hero(
        name="Ash",
        phase="play",
        stats={"brawn": 1, "spirit": 2},
        traits=traits,
        items=[
            {"name": "Rimeblade", "traits": [owned("Melee", "Heavy")]},
            {"name": "Mail", "traits": [owned("Defensive")]},
        ],
        minions=[Minion(name="Hound", granted_by="Companion", phase="play")],
    )


def stage(folder, scene):
    maud = buy(Hero(name="Maud"), "Companion", "Strong Back")
    dog = Minion(name="Bracken", contract="Guards the flock.", granted_by="Companion")
    troll = buy(Hero(name="Bog Troll", kind="monster"), "Tough as Nails")
    for character in (ione(), moss(), maud.but(minions=(dog,)), troll):
        saved(folder, character)
    if scene.sheet == "ash":
        saved(folder, knight())
    return app_on(folder, path=find_sheet(folder, scene.sheet) if scene.sheet else None)


async def screenshot(name):
    scene = SCENES[name]
    async with stage(Folder(Path("characters")), scene).run_test(size=scene.size) as pilot:
        await pilot.pause()
        await press(pilot, *scene.keys)
        await pilot.pause(0.2)
        (IMAGES / f"{name}.svg").write_text(pilot.app.export_screenshot(), encoding="utf-8")


def printed_sheets():
    examples = Folder(ROOT / "characters")
    party = [
        examples.open_sheet(find_sheet(examples, name)).value for name in ("captain-ione", "moss")
    ]
    Path("party.pdf").write_bytes(render(party, "pdf", ExportOptions()).content)
    draw = ["pdftoppm", "-r", "90", "-png"]
    subprocess.run([*draw, "party.pdf", IMAGES / "printed"], check=True)
    Path("cards.pdf").write_bytes(render(party[:1], "pdf", ExportOptions(cut_outs=True)).content)
    subprocess.run([*draw, "-f", "2", "-singlefile", "cards.pdf", IMAGES / "printed-3"], check=True)


def phone():
    folder = Folder(Path("characters"))
    ash, captain, _ = (saved(folder, hero) for hero in (knight(), ione(), moss()))
    pages = {
        "traits": ("/sheets/captain-ione/traits?search=talk+to+ghosts#list-1", "dark"),
        "play": ("/sheets/ash/play", "dark"),
        "heroes": ("/", "light"),
    }
    with serving(folder.path), sync_playwright() as playwright:
        link = invited(folder, "Sam", [ash, captain]).value.run().value
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, (address, scheme) in pages.items():
            size = {"width": 390, "height": 844}
            page = browser.new_page(viewport=size, is_mobile=True, color_scheme=scheme)
            page.goto(link)
            page.goto(urljoin(link, address), wait_until="networkidle")
            page.screenshot(path=IMAGES / f"phone-{name}.png")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        phone()
    for name in ("new", "traits", "play", "plans", "table", "tails-table", "review", "tails-play"):
        with TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            asyncio.run(screenshot(name))
    with TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        printed_sheets()
