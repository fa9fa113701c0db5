"""The pages in a real browser. Without Chromium and axe-core these skip, and `.ci/run` has both."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tales_tui.api import open_sheet
from tales_tui.app.inviting import invited
from tests.support.animals import moss
from tests.support.browsing import TABS, serving
from tests.support.files import saved
from tests.support.heroes import ione, owned

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
IONE = "/sheets/captain-ione"
SMALL = """() => [...document.querySelectorAll('a, button, input, select, textarea')]
    .filter(e => e.checkVisibility() && !e.matches('.skip'))
    .filter(e => Math.min(e.getBoundingClientRect().width, e.getBoundingClientRect().height) < 43.5)
    .map(e => e.outerHTML.slice(0, 120))"""


def needing(found, what):
    if not found and os.environ.get("TALES_CI"):
        pytest.fail(f"CI needs {what}")
    return found or pytest.skip(f"needs {what}")


@pytest.fixture(scope="module")
def chromium():
    path = needing(shutil.which("chromium"), "chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking"]
        )


@pytest.fixture
def visit(folder, chromium):
    """Opens a page as Sam, or as the GM."""
    traits = [*ione().traits, owned("Drain Soul", free=True), owned("Swarm", free=True)]
    hero = ione().but(traits=traits, notes="W" * 300, minions=[{"name": "Rex" * 20}])
    sheets, contexts, errors = [saved(folder, hero), saved(folder, moss())], [], []
    with serving(folder.path) as (_, gm_link):
        link = invited(folder, "Sam", sheets).value.run().value

        def visit(address, device=PHONE, gm=False, **more):
            contexts.append(
                chromium.new_context(base_url=link.partition("/join")[0], **device, **more)
            )
            page = contexts[-1].new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.goto(gm_link if gm else link)
            page.goto(address)
            return page

        yield visit
        for context in contexts:
            context.close()
    assert errors == []


def tap(page, name):
    """And wait for the page that it brings."""
    within = page.locator("dialog") if page.locator("dialog").count() else page
    within.get_by_role("button", name=name).or_(within.get_by_role("link", name=name)).first.click()
    expect(page.locator(".busy")).to_have_count(0)


def test_a_hero_is_built_by_thumb(visit, folder):
    page = visit("/")
    tap(page, "Build a new hero")
    page.get_by_label("Name", exact=True).fill("Isolde")
    tap(page, "Build")
    for _ in range(3):  # quicker than the answers come
        page.get_by_role("button", name="Brawn: more").dispatch_event("click")
    expect(page.locator(".gauges")).to_contain_text("4 left of 10")
    tap(page, "Traits")
    page.get_by_role("searchbox").press_sequentially("talk to ghosts")
    expect(page.locator("#rows-1 .name").first).to_have_text("Medium")
    button = page.get_by_role("button", name="Buy Medium")
    button.scroll_into_view_if_needed()
    top = button.bounding_box()["y"]
    tap(page, "Buy Medium")
    assert page.get_by_role("button", name="Owned Medium").bounding_box()["y"] == pytest.approx(
        top, abs=2
    )
    expect(page.locator(".gauges")).to_be_in_viewport()
    page.reload()
    expect(page.get_by_role("searchbox")).to_have_value("talk to ghosts")
    page.go_back()
    expect(page.get_by_role("button", name="Brawn: more")).to_be_visible()
    assert open_sheet(folder.path / "isolde.toml").totals["xp_left"] == 3


def test_typing_shows_its_price_and_survives_a_dropped_connection_and_a_reload(visit, folder):
    page = visit(f"{IONE}/ledger")
    tap(page, "Items")
    tap(page, "Add an item")
    page.get_by_label("Name", exact=True).fill("Crown")
    page.get_by_label("Own value").fill("9")
    expect(page.locator("#verdict")).to_contain_text("That costs 9 Treasure")
    page.get_by_label("Own value").fill("0")
    page.context.set_offline(True)
    tap(page, "Add")
    expect(page.locator("#verdict")).to_contain_text("No connection")
    page.context.set_offline(False)
    page.reload()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Crown")
    tap(page, "Add")
    assert folder.read(folder.path / "captain-ione.toml").items[-1].name == "Crown"
    tap(page, "Add an item")
    expect(page.get_by_label("Name", exact=True)).to_have_value("")


def test_boxes_are_tapped_and_another_persons_change_appears(visit, folder):
    page = visit(f"{IONE}/play")
    tap(page, "Challenge: mark a box")
    page.get_by_role("switch", name="Dispersed").click()
    expect(page.get_by_role("switch", name="Dispersed")).to_be_checked()
    open_sheet(folder.path / "captain-ione.toml").do("add-condition", name="Seasick")
    expect(page.get_by_text("Seasick")).to_be_visible(timeout=15_000)
    expect(page.get_by_role("button", name="Challenge: clear a box")).to_have_count(2)


def test_it_works_by_keyboard_and_says_what_happened(visit):
    page = visit(f"{IONE}/stats", DESKTOP)
    page.get_by_role("button", name="Brawn: less").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_contain_text("Raised Brawn")
    expect(page.get_by_role("button", name="Brawn: more")).to_be_focused()
    page.get_by_role("link", name="Help").press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Each stat climbs")
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="Help")).to_be_focused()


def test_back_closes_a_dialog_and_otherwise_leaves_the_page(visit):
    page = visit(f"{IONE}/stats")
    tap(page, "Items")
    tap(page, "Add an item")
    page.get_by_label("Name", exact=True).fill("Crown")
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    tap(page, "Add an item")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Crown")
    tap(page, "Add")
    tap(page, "For Crown")  # a jump within the page is no step of its own
    page.evaluate("history.back()")
    expect(page.get_by_role("button", name="Brawn: more")).to_be_visible()


def test_a_long_menu_is_narrowed_by_typing(visit):
    page = visit(f"{IONE}/more")
    tap(page, "Give a magic item a power")
    page.get_by_role("dialog").get_by_role("button").first.click()
    page.get_by_label("Type to narrow").fill("FIRE faer")
    expect(page.get_by_role("dialog").get_by_role("button")).to_have_text(["Faerie Fire"])
    page.get_by_label("Type to narrow").fill("qqq")
    expect(page.get_by_text("Nothing here has those words")).to_be_visible()


PAGES = [
    *("/", "/table", "/review", "/rules", "/packs", "/players", "/nowhere"),
    *(f"{IONE}/{tab}" for tab in TABS),
    *(f"/sheets/moss/{tab}" for tab in ("stats", "cards", "pack", "purse", "play", "sheet")),
    *(
        f"{IONE}/traits?step={step}"
        for step in (
            "view.write",
            "view.theme",
            "page.export",
            "page.export&format=bbcode",
            "page.help",
        )
    ),
]


@pytest.mark.parametrize(
    ("device", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")], ids=["phone", "desktop"]
)
def test_every_page_fits_has_big_targets_and_passes_axe(visit, device, scheme):
    axe = Path(needing(os.environ.get("AXE_CORE"), "AXE_CORE, the path of axe.min.js")).read_text()
    page = visit("/", device, gm=True, color_scheme=scheme)
    for address in PAGES:
        page.goto(address)
        assert (
            page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]
        ), address
        assert page.evaluate(SMALL) == [], address
        page.evaluate(axe)
        found = page.evaluate("axe.run()")["violations"]
        serious = [
            (v["id"], v["nodes"][0]["html"])
            for v in found
            if v["impact"] in ("serious", "critical")
        ]
        assert serious == [], address
