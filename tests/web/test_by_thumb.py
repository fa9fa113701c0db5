"""What a key does in the terminal has a button that says what it does, and leads somewhere."""

import io
import re

import pytest
from PIL import Image

from tales_tui.api import open_sheet
from tales_tui.app.inviting import only_here
from tales_tui.core.offers import Offer
from tales_tui.tails.model import Hero as Animal
from tales_tui.tavern.model import Hero
from tales_tui.web.cells import naming_buttons
from tests.support.browsing import text_of
from tests.support.files import saved
from tests.support.heroes import owned

IONE = "/sheets/captain-ione"
POST = "Name: Cy\nBrawn +1\nTraits: Tumbel, Swashbukler"


def dialog(browser):
    return text_of(re.search("<dialog.*</dialog>", browser.page, re.DOTALL)[0])


def row(browser, name):
    rows = re.findall('<li class="row.*?</li>', browser.page, re.DOTALL)
    return text_of(next(each for each in rows if name in text_of(each)))


@pytest.mark.parametrize(
    ("taps", "bought"),
    [
        (["No", "Yes"], ["Swashbuckler"]),
        (["Yes", "No"], ["Tumble"]),
        (["Yes to all"], ["Tumble", "Swashbuckler"]),
    ],
)
def test_a_pasted_post_asks_each_question_before_it_is_saved(group, sam, taps, bought):
    path = group.folder.path / "cy.toml"
    sam.go("/").tap("Paste a post").send(post=POST)
    assert '"Tumbel": Tumble?' in dialog(sam)
    for label in taps:
        assert not path.exists()
        sam.tap(label)
    assert [trait.name for trait in group.read(path).traits] == bought
    assert sam.response.url.path == "/sheets/cy" and "Undo" in sam.page


def test_a_pasted_post_can_be_edited_at_a_question(sam):
    sam.go("/").tap("Paste a post").send(post=POST).tap("Edit the post")
    assert f"{POST}</textarea>" in sam.page


def test_the_gm_is_shown_the_post_just_pasted_with_yes_and_no_under_its_question(gm):
    gm.go("/review").follow("Moss").tap("Paste a player's post").send(post=POST)
    assert "Cy: not approved yet" in gm.text and row(gm, "Tumbel").endswith("Yes No")
    assert "Swashbuckler?" in gm.follow("role-yes").text


def test_a_portrait_shows_to_whoever_may_see_the_sheet(group, sam, gm, tmp_path):
    Image.new("RGB", (900, 600), "red").save(picture := tmp_path / "me.png")
    for path in group.bo, group.troll:
        open_sheet(path).do("portrait", picture=str(picture))
    for browser, page in (sam, "/"), (sam, "/sheets/bo"), (gm, "/sheets/bo/sheet"):
        (address,) = re.findall('src="(/portraits/.*?)"', browser.go(page).page)
        assert Image.open(io.BytesIO(browser.client.get(address).content)).size == (256, 171)
    asking = (gm, "lurking-troll"), (sam, "lurking-troll"), (sam, "moss"), (group.browser(), "bo")
    statuses = [who.client.get(f"/portraits/{stem}").status_code for who, stem in asking]
    assert statuses == [200, 404, 404, 401]
    next((group.folder.path / "portraits").iterdir()).write_text("no picture")
    assert gm.client.get("/portraits/bo").status_code == 404


def test_what_a_key_steps_through_is_listed_and_the_button_shows_the_choice(sam):
    sam.go(f"{IONE}/traits").follow("Category")
    assert "Any as it is now Combat Exploration Interaction General" in dialog(sam)
    sam.follow("Interaction").follow("Affordable")
    lit = re.findall('class="chip[^>]*aria-current="true"[^>]*>(.*?)</a>', sam.page)
    assert [*map(text_of, lit)] == ["Interaction", "Affordable"]
    assert "Roll: decreased" in sam.go(f"{IONE}/play").follow("worse roll").follow("Decreased").text


def test_at_the_table_minus_is_damage_in_both_games(group, gm):
    gm.go("/table")
    assert "− damage 3 left Bo: + heal" in row(gm, "Bo")
    assert "− damage 12 HP left Moss: + heal" in row(gm, "Moss")
    assert "2 left" in row(gm.tap("Bo: − damage"), "Bo")
    assert "3 left" in row(gm.tap("Bo: + heal"), "Bo")


def test_a_row_has_no_button_for_what_cannot_be_done(gm):
    assert "Attack" not in row(gm.go("/table").follow("Moss"), "Moss")  # there is no opponent
    token = gm.response.url.params["open"]
    assert "no action" not in dialog(gm.go(f"/table?step=row.{token}.attack"))


def test_a_lists_names_stand_with_it_and_can_be_crossed_off(group, gm):
    path = saved(group.folder, Hero(name="Ash", traits=[owned("Drain Soul")]))
    open_sheet(path).do("add-name", name="Souls", entry="Odo")
    assert row(gm.go("/sheets/ash/play"), "Odo").startswith("Souls Odo")
    assert "Odo" not in row(gm.follow("Souls").tap("Cross off"), "Souls")


def test_each_step_of_a_new_animal_leads_to_its_own_list(group, gm):
    saved(group.folder, Animal(name="Pip"))
    assert "Calling to choose from" in gm.go("/sheets/pip/stats").follow("Your Calling").text
    assert "Calling to choose from" in gm.go("/sheets/pip/cards").tap("Choose Fox").text


def test_every_verb_can_be_rolled_without_asking_for_more_and_shows_its_die(sam):
    assert "Show more" not in sam.go("/sheets/moss/play").text
    face = re.search(r'class="dice".*?<i>(\d+)</i>', sam.tap("Roll Charm").page)[1]
    assert f": {face} + 2 = {int(face) + 2}" in sam.text


def test_a_plan_is_compared_before_any_row_is_opened(group, sam):
    assert "Tap “Plan it” on a stat" in sam.go(f"{IONE}/plans").text
    sam.press("", Offer("raise", {"stat": "mind"}, ready=True, planned=True))
    assert "Now → My plan" in sam.text and "Nothing differs" not in sam.text


def test_an_empty_form_complains_only_once_it_is_sent(sam):
    assert "can't be empty" not in dialog(sam.go(f"{IONE}/items").tap("Add an item"))
    assert "can't be empty" in dialog(sam.send(name=""))


def test_help_names_buttons_and_no_keys():
    said = naming_buttons("Press {plan} to wait. Press {browse} to move. Answer {yes} or {no}.")
    assert said == "Tap “Plan it” to wait. Answer “Yes” or “No”."


def test_an_invitation_says_when_no_phone_could_open_it(gm):
    assert "opens only on the computer" in gm.go("/players").tap("Invite").send(player="Jo").text
    assert only_here("http://[::1]:1/join/x") and not only_here("https://tales.example/join/x")


def test_a_broken_campaign_file_is_reported_at_once_and_no_longer_than_it_lasts(group, gm):
    (path := group.folder.path / "campaign.toml").write_text("[[")
    assert "not valid TOML" in gm.go("/").text
    path.unlink()
    assert "not valid TOML" not in gm.go("/").text
