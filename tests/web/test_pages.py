"""The pages with no script: every job works with plain forms, and nothing is lost."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tales_tui.api import open_sheet, open_table
from tales_tui.app.inviting import invited
from tales_tui.core.offers import Offer
from tales_tui.tavern.model import Hero, Item
from tests.support.browsing import Browser, hidden_fields, offers_on, serving
from tests.support.files import saved
from tests.support.heroes import AWKWARD, ione, owned

IONE = "/sheets/captain-ione"


def test_from_a_concept_to_a_trait_with_its_price(group, sam):
    sam.go("/").press("new", Offer("new")).send(name="Isolde", concept="talks to ghosts")
    sam.go(f"{sam.response.url.path}/traits")
    assert sam.text.index("Buy Medium, 1 XP") < sam.text.index("Show more")
    sam.go("/sheets/isolde/traits?search=swashbukler")
    buy = next(offer for offer in offers_on(sam.page) if offer["action"] == "buy")
    assert "Bought Swashbuckler (1 XP)" in sam.press("", Offer(**buy)).text
    assert "9 left of 10" in sam.text and "Bought" not in sam.go(sam.response.url).text
    assert "Undo: Bought" in sam.press("undo").text and "Redo: Bought" in sam.press("redo").text


def test_a_refusal_gives_its_reason_and_offers_a_plan(group, sam):
    sam.go(f"{IONE}/stats").press("raise", stat="finesse").press("raise", stat="mind")
    assert "costs 2 XP and you have 1 left" in sam.text
    plan = next(offer for offer in offers_on(sam.page) if offer.get("planned"))
    sam.press("", Offer(**plan))
    assert group.read(group.ione).plans[0].steps == ("raise mind",)


def test_typing_survives_a_refusal(sam):
    sam.go(f"{IONE}/items").press("", Offer("add-item")).send(
        name="Crown", value="99", notes="A\r\nB"
    )
    assert "That costs 99 Treasure" in sam.text
    assert 'value="Crown"' in sam.page and "A\r\nB</textarea>" in sam.page


def test_what_is_picked_from_the_list_of_all_actions_shows_its_price_first(group, sam):
    before = group.read(group.ione)
    data = {
        **hidden_fields(sam.go(f"{IONE}/more").page),
        "offer": '{"action":"raise","confirm":true}',
    }
    sam.response = sam.client.post(f"{IONE}/more", data=data)
    pick = next(offer for offer in offers_on(sam.page) if offer.get("args") == {"stat": "mind"})
    sam.response = sam.client.post(f"{IONE}/more", data={**data, "offer": json.dumps(pick)})
    assert "Will raise Mind to +2 (2 XP)" in sam.text and group.read(group.ione) == before
    assert "Raised Mind" in sam.send().text


def test_a_repeated_form_never_buys_or_rolls_twice(group, sam):
    for offer in (
        '{"action":"raise","args":{"stat":"brawn"}}',
        '{"action":"roll","args":{"stat":"mind"},"ready":true}',
    ):
        data = {**hidden_fields(sam.go(f"{IONE}/play").page), "offer": offer}
        sam.client.post(f"{IONE}/play", data=data)
        assert "already done" in sam.client.post(f"{IONE}/play", data=data).text
    assert group.read(group.ione).stats.brawn == 1 and len(open_sheet(group.ione).rolls()) == 1


def test_a_stale_form_overwrites_nothing_and_shows_what_changed(group, sam):
    sam.go(f"{IONE}/sheet").press("", Offer("describe"))
    open_sheet(group.ione).do("describe", notes="From the terminal")
    sam.send(notes="From the phone")
    assert "Changed the notes" in sam.text and "From the phone</textarea>" in sam.page
    assert group.read(group.ione).notes == "From the terminal"


def test_a_minion_is_marked_from_its_owners_page_and_built_on_its_own(group, sam):
    hit = next(o for o in offers_on(sam.go(f"{IONE}/play").page) if "minion" in o)
    sam.response = sam.client.post(
        f"{IONE}/play", data={**hidden_fields(sam.page), "offer": json.dumps(hit)}
    )
    sam.go(f"{IONE}/minions").follow("Rex").follow("Open").press("raise", stat="brawn")
    (rex,) = group.read(group.ione).minions
    assert (rex.play.damage, rex.stats.brawn) == (1, 1)


def test_the_pulse_changes_with_someone_elses_edit(group, sam):
    def pulses():
        return [
            sam.client.get(page, headers={"X-Part": "pulse"}).text
            for page in ("/", IONE, "/sheets/moss")
        ]

    before = pulses()
    open_sheet(group.ione).do("damage")
    assert [old != new for old, new in zip(before, pulses(), strict=True)] == [True, True, False]


def test_a_sheet_is_pasted_or_downloaded(sam):
    sam.go(f"{IONE}/sheet").follow("Print or paste").follow("BBCode")
    assert (
        "[b][u]Captain Ione" in sam.text and "on purpose" not in sam.page.partition("</dialog>")[0]
    )
    sam.follow("PDF").follow("Download")
    assert sam.response.content.startswith(b"%PDF")
    assert "captain-ione.pdf" in sam.response.headers["content-disposition"]


def test_the_gm_approves_and_the_player_sees_it(group, gm, sam):
    assert "not yet approved" in sam.go("/sheets/moss").text
    gm.go("/review").follow("Moss")
    approve = next(offer for offer in offers_on(gm.page) if offer["action"] == "approve")
    gm.client.post(gm.response.url, data={**hidden_fields(gm.page), "offer": json.dumps(approve)})
    assert "not yet" not in sam.go("/sheets/moss").text and "approved" in sam.text
    assert "changes await the GM" in sam.press("raise", stat="warm").text


def test_the_gm_reviews_an_uploaded_file(group, gm):
    gm.go("/review").press("", Offer("review-file"))
    upload = {"file.file": ("../new.toml", b'name = "Newcomer"\nstats = { mind = 1 }')}
    page = gm.client.post(gm.response.url, data=hidden_fields(gm.page, "asking"), files=upload)
    assert "Newcomer" in page.text and "not saved" in page.text


def test_an_invitation_is_shown_as_a_link_and_a_code(group, gm):
    gm.go("/players").press("", Offer("invite")).send(player="Ann")
    link = next(word for word in gm.text.split() if "/join/" in word)
    assert "<svg" in gm.page.partition('class="code"')[2][:50]
    assert "Who will you be?" in group.browser(link).text


def test_one_broken_file_takes_no_page_down_and_can_be_mended(group, sam, gm):
    group.moss.write_text("name = ")
    (group.folder.path / "campaign.toml").write_text("[[")
    for page in "/", "/review", "/players", f"{IONE}/traits":
        assert gm.go(page).response.status_code == 200
    assert "not valid TOML" in sam.go("/sheets/moss/play").text
    sam.follow("Go back to an earlier").press("undo")
    assert group.read(group.moss).name == "Moss"


@pytest.mark.parametrize("text", AWKWARD[:6])
def test_users_text_stays_text(group, gm, text):
    trait = owned("Cameo", marks=[{"name": "Cameos", "names": [text]}]).but(name=text, summary=text)
    hero = Hero(name=text, concept=text, notes=text, traits=[trait], items=[Item(name=text)])
    stem = saved(group.folder, hero).stem
    for page in (
        "/",
        "/review",
        *(f"/sheets/{stem}/{tab}" for tab in ("traits", "play", "sheet", "history")),
    ):
        assert "<script>alert" not in gm.go(page).page and text in gm.text, page


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["#", "stat", "name", "trait", "item", "sheet"]), inner, max_size=2
        )
    ),
    max_leaves=5,
)
offers = st.fixed_dictionaries(
    {
        "action": st.sampled_from(
            ["raise", "buy", "mark", "roll", "add-item", "undo", "new", "plan", "delete", "?"]
        )
    },
    optional=dict.fromkeys(("args", "minion", "ready", "planned", "typed", "confirm"), junk),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["/", f"{IONE}/items", "/sheets/moss/play"]),
    offers.map(json.dumps) | st.text(max_size=20),
    st.dictionaries(
        st.sampled_from(["filled", "text.name", "choice.stat", "sets.a,b", "plan", "at"]),
        st.text(max_size=5),
    ),
    st.dictionaries(
        st.sampled_from(["step", "open", "rows", "minion", "view", "search", "news", "change"]),
        st.sampled_from(
            [
                "row.0.x.choose",
                "view.gear.1",
                "view.gear.99",
                "page.export",
                "0.",
                "²",
                "-1",
                "news",
            ]
        )
        | st.text(max_size=5),
    ),
)
def test_bad_input_gets_a_clear_page(group, page, offer, more, params):
    sam = group.browser("sam")
    assert sam.client.get(page, params=params).status_code == 200
    data = {**hidden_fields(sam.go(page).page), "offer": offer, **more}
    assert sam.client.post(page, params=params, data=data).status_code in (200, 400)


def test_browsers_and_the_shell_at_once_lose_nothing_even_if_the_server_is_killed(folder):
    path = saved(folder, ione())
    with serving(folder.path) as (server, _):
        link = invited(folder, "Sam", [path]).value.run().value

        def by_browser(number):
            browser = Browser(link)
            for _ in range(200):
                browser.go(f"{IONE}/play").press("gain-bolster", purpose=f"b{number}")
                if "Nothing was done" not in browser.text:
                    return f"b{number}"
            raise AssertionError("always stale")

        def by_shell(number):
            open_sheet(path).do("gain-bolster", purpose=f"s{number}")
            return f"s{number}"

        with ThreadPoolExecutor(6) as pool:
            jobs = [pool.submit(job, n) for n in range(8) for job in (by_browser, by_shell)]
            told = sorted(job.result() for job in jobs)
        server.kill()
    assert sorted(folder.open_sheet(path).value.play.purposes) == told


def test_the_gm_sets_rules_and_homebrew_and_a_player_reads_them(group, gm, sam):
    gm.go("/rules").press("campaign", name="The Salt Coast", starting_xp=12)
    gm.follow("Homebrew packs").press("new-pack", name="Harbor")
    gm.go("/packs/harbor").press(
        "add-trait", name="Sea Legs", category="combat", summary="No deck can throw you."
    )
    for words in "The Salt Coast", "12", "No deck can throw you.":
        assert words in sam.go("/rules").text
    assert "Good Tale" in sam.follow("How to play Tavern Tales").text
    assert "Sea Legs" not in gm.press("undo").text.replace("Undo: Added Sea Legs", "")


def test_a_roll_made_here_goes_in_the_tables_log_and_a_typed_one_says_so(group, gm, sam):
    gm.go("/table").press("add-challenge", name="The flood")
    sam.go(f"{IONE}/play").press("roll", stat="mind").press("roll", stat="brawn", dice="20 20 20")
    rolls = [line for line in open_table(group.folder.path).log() if line["faces"]]
    rolled, typed = sorted(rolls, key=lambda line: line["typed"])
    assert (typed["typed"], typed["faces"], rolled["typed"]) == (True, [20, 20, 20], False)
    assert len(rolled["faces"]) == 3 and rolled["when"]
    assert "(typed in)" in sam.go("/table").text and "(typed in)" in gm.go("/table").text


def test_a_stale_page_never_passes_the_turn_twice(group, gm):
    other = group.browser("gm").go("/table")
    gm.go("/table").press("next-turn")
    assert "Nothing was done" in other.press("next-turn").text
