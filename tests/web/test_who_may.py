"""Who may do what: each line of the manual's table, over every route."""

import html
import re
import stat

import pytest

from tales_tui.api import open_sheet
from tales_tui.app.door import barred
from tales_tui.app.inviting import Visitor
from tales_tui.app.visit import MOST_SHEETS
from tales_tui.core.offers import Offer
from tales_tui.tavern.model import Hero
from tales_tui.web.gate import Names
from tales_tui.web.site import PAGES
from tests.support.browsing import TABS, hidden_fields, offers_on
from tests.support.files import everything_in, saved
from tests.support.sessions import workspace_on

SECRETS = ("ursed", "Wraith", "thereal", "traitor", "Lurking", "lurking")


def routes(stem):
    return [
        re.sub("{.*?}", "x", page.path.replace("{stem}", stem).replace("{tab}", tab))
        for page in PAGES
        for tab in (TABS if "{tab}" in page.path else [""])
    ]


def stored(group):
    return {k: v for k, v in everything_in(group.folder).items() if k.name != "lock"}


def crawl(browser, start="/", most=400):
    """Every page that links lead to, downloads among them. It goes one dialog deep."""
    waiting, seen = [start], set()
    while waiting and len(seen) < most:
        address = waiting.pop(0)
        path, _, query = address.partition("#")[0].partition("?")
        kept = (
            part
            for part in query.split("&")
            if part.startswith(("step", "open", "format", "down", "change", "with-priv"))
        )
        if (key := (path, *sorted(kept))) in seen or "format=pdf" in query:
            continue
        seen.add(key)
        yield address, browser.go(address)
        links = re.findall('<a [^>]*?href="(/[^"]*)"', browser.page)
        if not re.search("traits|pack|cards", path) or "?" not in address:
            waiting += [html.unescape(link) for link in links if "rows=" not in link]


def test_without_a_link_there_is_nothing_not_even_a_name(group):
    stranger, before = group.browser(), stored(group)
    for route in [*routes("captain-ione"), "/nowhere", "/join/wrong"]:
        for method in "GET", "POST":
            response = stranger.client.request(method, route, data={"offer": '{"action":"undo"}'})
            assert response.status_code == 401 and "Ione" not in response.text, route
    assert stored(group) == before


def test_a_player_reads_no_secret_on_any_page_and_looking_changes_nothing(group, sam):
    before, pages = stored(group), 0
    for start in "/sheets/captain-ione/items", "/sheets/captain-ione/more", "/":
        for address, page in crawl(sam, start, 170):
            pages += 1
            assert page.response.status_code == 200, address
            assert not [word for word in SECRETS if word in page.page], address
            assert str(group.folder.path.absolute()) not in page.page
    assert pages > 300 and stored(group) == before
    assert "Sank the Gull on purpose" in sam.go("/sheets/captain-ione/sheet").text


def test_the_gm_reads_everything(gm):
    assert "It is cursed" in gm.go("/sheets/captain-ione/sheet").text
    assert "traitor" in gm.go("/sheets/bo/sheet").text
    assert "Lurking Troll" in gm.go("/").text
    assert [
        r for r in routes("lurking-troll") if gm.go(r).response.status_code not in (200, 404)
    ] == []


def test_another_hero_is_only_a_printed_sheet_and_a_monster_is_not_there(group, sam):
    before = stored(group)
    assert "Challenge Number" in sam.go("/sheets/bo").text
    assert "Nothing was done" not in sam.press("raise", stat="mind").text
    for stem in "bo", "lurking-troll":
        for route in (r for r in routes(stem) if r.startswith("/sheets/") and r != "/sheets/bo"):
            assert sam.go(route).response.status_code == 404, route
            assert (
                sam.client.post(
                    route, data={"offer": '{"action":"damage"}', "once": "1"}
                ).status_code
                == 404
            )
    for action in "delete", "duplicate", "rename":
        for sheet in "bo.toml", "lurking-troll.toml", "nobody":
            assert (
                "There is no sheet"
                in sam.go("/")
                .press(action, sheet=sheet, **({"name": "X"} if action == "rename" else {}))
                .text
            )
            assert "moss.toml" in sam.text or "Did you mean" in sam.text
    assert stored(group) == before


def test_the_gms_pages_are_refused_to_a_player(sam):
    closed = [page.path for page in PAGES if page.gm]
    assert {"/review", "/players"} <= {*closed}
    for route in closed:
        for method in "GET", "POST":
            assert sam.client.request(method, route).status_code == 403


def test_no_action_of_the_gms_is_done_or_offered_on_any_route(group, sam):
    workspace, before = workspace_on(group.folder), stored(group)
    actors = workspace, workspace.open(group.ione), workspace.open(group.moss)
    theirs = {action.id for actor in actors for action, _ in actor.declared() if action.gm}
    own = {action.id for action, _ in workspace.declared() if not action.gm}
    assert own == {"new", "surprise", "import", "duplicate", "rename", "delete"}
    assert {"gain", "correct-entry", "house-rules", "campaign", "keep-in-pack", "invite"} <= theirs
    for route in {*routes("captain-ione"), "/sheets/moss/purse"}:
        if sam.go(route).response.status_code != 200:
            continue
        assert not theirs & {offer["action"] for offer in offers_on(sam.page)}, route
        for action in theirs:
            assert re.search(
                "Only the GM|no action|GM.s computer", sam.go(route).press(action).text
            ), action
    assert stored(group) == before


def test_the_gm_does_them(group, gm):
    gm.go("/sheets/captain-ione/ledger").press("gain", xp=2, reason="Brave")
    gm.press("house-rules", slots=9).press("identify", item="Odd ring")
    hero = group.read(group.ione)
    assert (hero.ledger[1].xp, hero.rules.slots, hero.items[-1].identified) == (2, 9, True)


@pytest.mark.parametrize(
    ("action", "args"),
    [
        ("gain", {"xp": -1, "reason": "Fined"}),
        ("house-rules", {"slots": 4}),
        ("change-item", {"item": "Cutlass", "unidentified": True}),
    ],
)
def test_a_player_cannot_undo_or_restore_away_what_the_gm_did(group, sam, gm, action, args):
    gm.go("/sheets/captain-ione/more").press(action, **args)
    after = group.read(group.ione)
    for way, how in ("undo", {}), ("undo", {"id": 2}), ("restore", {"backup": 1}):
        assert "Only the GM" in sam.go("/sheets/captain-ione/more").press(way, **how).text
    assert group.read(group.ione) == after


def test_no_action_tells_or_changes_what_an_unidentified_item_does(group, sam):
    tries = {
        "change-item": {"item": "Odd ring", "unidentified": False},
        "drop-item-trait": {"item": "Odd ring", "trait": "1"},
        "buy-item-trait": {
            "item": "Odd ring",
            "trait": "Environmental",
            "choice": "x",
            "free": True,
        },
        "add-power": {"item": "Odd ring", "trait": "Wraith"},
        "change-choice": {"item": "Odd ring", "trait": "?", "choice": "x"},
        "mark": {"name": "?"},
    }
    before = group.read(group.ione)
    for action, args in tries.items():
        for offer in (
            Offer(action, args, ready=True),
            Offer(action, {"item": "Odd ring"} if "item" in args else {}),
        ):
            sam.go("/sheets/captain-ione/items").press(action, offer)
            assert not [word for word in ("ursed", "already have", "thereal") if word in sam.page]
    assert group.read(group.ione) == before
    sam.go("/sheets/captain-ione/items").press("give-item", item="Odd ring", to="Bo")
    assert group.read(group.bo).items == before.items[-1:]


def test_the_past_hides_what_has_since_become_unidentified(group, sam):
    sheet = open_sheet(group.ione)
    sheet.do("add-item", name="Orb", notes="Cursed too")
    sheet.do("begin-play")
    sheet.do("add-power", item="Orb", trait="Wraith")
    sheet.do("change-item", item="Orb", unidentified=True)
    for address in "history", "history?change=4", "ledger", "sheet":
        assert not [w for w in SECRETS if w in sam.go(f"/sheets/captain-ione/{address}").page]
    assert "Wraith" not in sam.go("/sheets/captain-ione/more").press("log").page


def test_a_players_new_sheets_are_theirs_up_to_a_limit(group, sam):
    assert "Only the GM makes monsters" in sam.go("/").press("new", name="Rat", kind="monster").text
    post = "Name: Rich\nXP: 50\nBrawn +3, Finesse +3, Mind +3, Spirit +3"
    assert "Only the GM" in sam.go("/").press("import", post=post).text
    for number in range(MOST_SHEETS - 2):
        assert sam.go("/").press("new", name=f"N{number}").response.url.path == f"/sheets/n{number}"
    assert "Delete one first" in sam.go("/sheets/moss/more").press("duplicate").text
    assert group.browser("kim").go("/sheets/n0/stats").response.status_code == 404


def test_a_sheet_stays_theirs_through_a_rename_and_its_name_does_not(group, sam):
    sam.go("/sheets/moss/sheet").press("rename", name="Fern", file=True)
    assert sam.response.url.path.startswith("/sheets/fern")
    assert sam.go("/sheets/fern/stats").response.status_code == 200
    sam.go("/").press("delete", sheet="fern.toml")
    for name in "Fern", "Moss":
        assert (
            sam.go(
                f"/sheets/{saved(group.folder, Hero(name=name)).stem}/stats"
            ).response.status_code
            == 404
        )


def test_a_link_is_kept_as_a_hash_survives_a_restart_and_can_be_revoked(group, tales):
    link = tales("invite", "Ann", "--sheet", "bo").stdout.splitlines()[0]
    secret, kept = link.rpartition("/")[2], group.folder.path / ".tales/invitations.json"
    assert len(secret) * 4 >= 128 and secret not in kept.read_text()
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
    preview = group.browser().client.get(link, follow_redirects=False)
    assert re.search("HttpOnly.*SameSite=lax", preview.headers["set-cookie"])
    assert (preview.headers["location"], preview.headers["referrer-policy"]) == ("/", "no-referrer")
    group.restart()
    ann = group.browser(link)
    assert ann.go("/sheets/bo/stats").response.status_code == 200
    assert group.browser("kim").go("/sheets/bo/stats").response.status_code == 404
    assert tales("invite", "ann", "--revoke").exit_code == 0
    assert ann.go("/").response.status_code == 401
    assert tales("invite", "Ann", "--sheet", "lurking-troll").exit_code == 2


def test_it_answers_only_to_its_own_names_and_origins(group):
    group.restart(Names([], "https://tales.example"))
    sam = group.browser("sam").go("/sheets/moss/stats")
    assert sam.client.get("/", headers={"Host": "evil.example"}).status_code == 400
    assert sam.client.get("/", headers={"Host": "tales.example"}).status_code in (200, 401)
    assert "default-src 'none'" in sam.response.headers["content-security-policy"]
    before = stored(group)
    data = {**hidden_fields(sam.page), "offer": '{"action":"add-speck"}'}
    for headers in (
        {"Origin": "http://evil.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:9"},
        {"Sec-Fetch-Site": "cross-site"},
    ):
        assert sam.client.post("/sheets/moss/stats", data=data, headers=headers).status_code == 403
    assert stored(group) == before
    sam.client.post("/sheets/moss/stats", data=data, headers={"Origin": "https://tales.example"})
    assert group.read(group.moss).play.specks == 1


def test_a_request_never_names_a_path(group, gm, tmp_path):
    outside = tmp_path / "outside.toml"
    outside.write_text('name = "Outsider"')
    for stem in "../outside", "..%2Foutside", str(outside.with_suffix("")), "%00":
        assert gm.go(f"/sheets/{stem}").response.status_code == 404
    for action in "save-as", "export":
        assert "on the GM's computer" in gm.go("/sheets/bo/more").press(action, file="x.txt").text
    assert "Outsider" not in gm.go("/review").press("review-file", file=str(outside)).text


def test_every_param_that_names_a_file_says_so(group):
    from tales_tui.app.approving import Desk

    workspace = workspace_on(group.folder)
    actors = workspace, workspace.open(group.ione), workspace.open(group.moss), Desk(workspace)
    for action in (action for actor in actors for action, _ in actor.declared()):
        for param in action.params:
            named = re.search("file|path|folder|picture|template", param.name)
            assert bool(param.path) == bool(named and param.kind != "flag"), (action.id, param.name)
        if any(param.path == "local" for param in action.params):
            assert barred(Visitor("GM", gm=True), action)


def test_size_and_rate_have_limits(group, sam):
    big = sam.client.post("/", data={"offer": "x" * 2**20})
    assert big.status_code == 413 and "1 MiB" in big.text
    assert sam.client.post("/", files={"file.file": b"x" * 11 * 2**20}).status_code == 413
    assert (
        sam.client.post(
            "/",
            content=iter([b"a=" + b"x" * 2**19] * 3),
            headers={"content-type": "application/x-www-form-urlencoded"},
        ).status_code
        == 413
    )
    stranger = group.browser()
    assert 429 in [stranger.go(f"/join/{n}").response.status_code for n in range(400)]
    assert sam.go("/").response.status_code == 200


def test_of_the_table_a_player_sees_the_post_and_does_nothing(group, gm, sam):
    gm.go("/table").press("add-monster", monster="Lurking Troll").press(
        "add-challenge", name="Flood"
    )
    gm.press("hide-foe", foe="Lurking Troll", hide="all")
    assert "Lurking Troll" in gm.text and "hidden" in gm.text
    before = stored(group)
    pages = [page.page for _, page in crawl(sam, "/table", 25)]
    assert "Flood" in pages[0] and not [page for page in pages if "Lurking" in page]
    for action, _ in workspace_on(group.folder).table().declared():
        assert "no action" in sam.go("/table").press(action.id).text, action.id
    assert stored(group) == before
