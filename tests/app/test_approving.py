"""The GM's record of the folder's own sheets: what counts as a change, and what as a claim."""

import json

import pytest

from tales_tui import api
from tales_tui.app.approving import Desk
from tales_tui.app.reviews import Review
from tales_tui.core.comparing import bare
from tales_tui.core.edits import Refusal
from tales_tui.core.library import NO_LIBRARY
from tales_tui.games import GAMES, game_named
from tales_tui.storage.approvals import Record
from tales_tui.storage.encoding import encode
from tales_tui.storage.library import open_pack
from tales_tui.storage.places import approval_path
from tales_tui.tails.catalogue import CardPack
from tales_tui.tails.coins import Purse
from tales_tui.tavern.catalogue import catalogue
from tales_tui.tavern.model import Entry, Extra, Hero, Item, Minion, Play
from tales_tui.tavern.rules import Rules
from tales_tui.tavern.traits import OwnedTrait
from tests.support.animals import moss
from tests.support.approvals import approved, texts
from tests.support.every_field import every_change
from tests.support.files import everything_in, saved
from tests.support.heroes import AWKWARD, ione, owned, rich, wanderer
from tests.support.sessions import did, workspace_on

CAMPAIGN = '[rules]\nstarting_xp = 12\nbanned_themes = ["Undeath"]\n'


def rewritten(path, character):
    path.write_bytes(encode(character))
    return api.review(path)


def test_new_then_approved_then_changed_in_every_command(tales, folder):
    path = saved(folder, ione())

    def shown(status, exit_code):
        result = tales("review", "--json")
        (review,) = json.loads(result.stdout)
        assert (review["status"], result.exit_code) == (status, exit_code)
        assert json.loads(tales("check", "--json").stdout)[0]["status"] == status
        assert api.check(path)["status"] == status
        assert tales("party").stdout.split("\n")[0].endswith(f": {status}")
        return review

    shown("new", 1)
    before = path.read_bytes()
    assert tales("approve", "ione").exit_code == 0 and path.read_bytes() == before
    assert shown("approved", 0)["changes"] == []
    tales("do", "ione", "raise", "mind")
    review = shown("changed", 1)
    assert texts(review) == ["Raised Mind from +1 to +2 (2 XP)", "XP left: 3 to 1"]
    assert review["legal"] and review["totals"]["xp_left"] == 1
    tales("undo", "ione")
    shown("approved", 0)


@pytest.mark.parametrize("name", GAMES)
def test_every_field_changes_the_status_unless_it_is_private_or_a_mark(name):
    for change in every_change(game_named(name).model):
        record = Record(bare(change.old, marks=True))
        status = Review.of(None, change.new, record, NO_LIBRARY).status
        assert status == ("approved" if change.role else "changed"), change.path


@pytest.mark.parametrize("seed", range(12))
def test_any_hero_is_approved_as_it_stands_and_counts_in_full(folder, seed):
    path = approved(folder, wanderer(seed))
    review = api.review(path)
    assert (review["status"], review["changes"]) == ("approved", [])
    assert review["totals"] == api.check(path)["totals"]


def test_play_and_private_notes_need_no_approval(tales, folder):
    path, animal = approved(folder, ione()), approved(folder, moss())
    sheet = api.open_sheet(path)
    sheet.do("begin-play")
    sheet.do("roll", stat="finesse")
    sheet.plan("raise", stat="brawn")
    sheet.do("describe", private_notes="Fears the sea.")
    hero = folder.open_sheet(path).value
    marked = [trait.but(marked=1) if trait.effects.defense else trait for trait in hero.traits]
    rewritten(path, hero.but(traits=marked, play=Play(damage=1, conditions=["Wet"], bolsters=2)))
    rewritten(animal, moss().but(play={"hp": 2, "specks": 1, "conditions": [{"name": "Frozen"}]}))
    assert tales("review").exit_code == 0
    assert "purpose" not in approval_path(path).read_text()
    sheet.do("back-to-building")
    assert api.review(path)["status"] == "changed"


def test_a_trackers_value_is_a_mark_and_its_maximum_is_not(folder):
    luck = Extra(name="Luck", count=1, most=3)
    path = approved(folder, ione().but(play=Play(extras=[luck])))
    assert rewritten(path, ione().but(play=Play(extras=[luck.but(count=3)])))["changes"] == []
    review = rewritten(path, ione().but(play=Play(extras=[luck.but(most=9)])))
    assert texts(review) == ["Luck: maximum from 3 to 9"]


def test_a_borrowed_trait_comes_and_goes_as_a_mark(folder):

    lender = next(
        t for t in catalogue().traits if any(r.of == "catalogue" for r in t.effects.trackers)
    )
    name = next(rule.name for rule in lender.effects.trackers if rule.of == "catalogue")

    def borrowing(*names):
        trait = OwnedTrait.of(lender).but(marks=[{"name": name, "names": names}])
        return rich(traits=[trait, *(owned(each, free=True) for each in names)])

    path = approved(folder, borrowing("Tumble"))
    assert rewritten(path, borrowing("Bloodlust"))["status"] == "approved"
    assert rewritten(path, borrowing())["status"] == "approved"
    assert rewritten(path, borrowing("Bloodlust", "Smite"))["claims"] == [
        "Claims Smite as a free trait"
    ]


def test_the_gms_award_counts_and_a_players_own_is_a_claim(tales, folder):
    path, animal = approved(folder, ione()), approved(folder, moss())
    tales("award", "ione", "moss", "--xp", 2, "--shards", 3, "--reason", "Sank  the Gull")
    assert tales("review").exit_code == 0
    assert api.review(path)["totals"]["xp_left"] == 5
    assert api.review(animal)["totals"]["drops"] == 77
    sheet = api.open_sheet(path)
    sheet.do("gain", xp=2, reason="Sank the Gull")  # the very same line, again
    for stat in ("finesse", "mind", "spirit"):
        sheet.do("raise", stat=stat)
    review = api.review(path)
    assert (review["status"], review["legal"], review["totals"]["xp_left"]) == (
        "changed",
        False,
        -1,
    )
    assert len(review["claims"]) == 1 and review["claims"][0].startswith("Claims +2 XP")
    review = api.approve(path)
    assert (review["status"], review["legal"], review["totals"]["xp_left"]) == ("approved", True, 1)


def test_an_award_counts_before_any_approval_and_can_be_undone(tales, folder):
    path = saved(folder, ione())
    tales("award", "ione", "--xp", 2, "--reason", "Won")
    review = api.review(path)
    assert (review["status"], review["claims"], review["totals"]["xp_earned"]) == ("new", [], 12)
    api.approve(path)
    tales("award", "ione", "--xp", 4, "--reason", "By mistake")
    tales("undo", "ione")
    review = api.review(path)
    assert (review["status"], review["totals"]["xp_earned"]) == ("approved", 12)
    tales("award", "ione", "--xp", 1, "--reason", "By mistake")
    api.open_sheet(path).do("correct-entry", entry=2, xp=4)
    assert api.review(path)["totals"]["xp_earned"] == 13


def test_an_award_at_the_table_is_the_gms_and_so_is_a_minions_share(folder):

    teacher = next(trait for trait in catalogue().traits if trait.effects.shares_xp)
    marks = [{"name": teacher.effects.trackers[0].name, "names": ["Rex"]}]
    hero = rich(traits=[OwnedTrait.of(teacher).but(marks=marks)], minions=[Minion(name="Rex")])
    path, workspace = approved(folder, hero), workspace_on(folder)
    table = workspace.table()
    table.seat([workspace.audit(path)])
    did(table, "award", xp=2, reason="Won")
    assert folder.open_sheet(path).value.minions[0].ledger
    assert workspace.status(workspace.audit(path)) == "approved"


def test_a_raised_award_and_a_struck_expense_are_claims(folder):
    won, bribe = Entry(xp=2, reason="Won"), Entry(treasure=-1, reason="Bribe")
    path = approved(folder, Hero(name="Ash", ledger=[won, bribe]))
    review = rewritten(path, Hero(name="Ash", ledger=[won.but(xp=20)]))
    assert texts(review) == [
        "Claims +20 XP in place of +2 XP: Won",
        "Claims back -1 Treasure, by striking out “Bribe”",
    ]
    assert (review["totals"]["xp_earned"], review["totals"]["treasure_left"]) == (12, 1)


MEDIUM, SMITE = owned("Medium"), owned("Smite")
CLAIMS = {
    "rules": ({"rules": Rules(starting_xp=99, banned_themes=["Undeath"])}, "Starting XP: 99", True),
    "the ban": ({"rules": Rules(starting_xp=12), "traits": [MEDIUM]}, "Banned themes", False),
    "a theme": ({"traits": [MEDIUM.but(theme="Faith")]}, "another version of Medium", False),
    "a category": ({"traits": [SMITE.but(category="general")]}, "“combat” to “general”", True),
    "effects": (
        {"traits": [SMITE.but(effects={"slots": 9})], "items": [Item(name="Piano", slots=9)]},
        "slots from 0 to 9",
        False,
    ),
    "homebrew": (
        {"traits": [OwnedTrait(name="Mule", category="combat", effects={"slots": 9})]},
        "Mule, which no pack here has",
        True,
    ),
    "free": ({"traits": [SMITE.but(free=True)]}, "Smite as a free trait", True),
    "found": (
        {
            "items": [Item(name="Crown", value=9)],
            "ledger": [Entry(kind="found", treasure=9, reason="Found Crown")],
        },
        "+9 Treasure: Found Crown",
        False,
    ),
    "a monster": ({"kind": "monster", "traits": [MEDIUM]}, "to be a monster", False),
    "a minion": (
        {"minions": [Minion(name="Rex", budget=99, traits=[SMITE])]},
        "a fixed 99 XP for Rex",
        False,
    ),
    "its boxes": (
        {"traits": [owned("Companion")], "minions": [Minion(name="Rex", challenge_number=99)]},
        "Challenge Number 99 for Rex",
        True,
    ),
}


@pytest.mark.parametrize(("fields", "claim", "legal"), CLAIMS.values(), ids=CLAIMS)
def test_only_the_gms_folder_counts(folder, fields, claim, legal):
    (folder.path / "campaign.toml").write_text(CAMPAIGN)
    hero = Hero(name="Ash", rules=Rules(starting_xp=12, banned_themes=["Undeath"]))
    review = rewritten(approved(folder, hero), hero.but(**fields))
    (told,) = review["claims"]
    assert claim in told and {"text": told, "claim": True} in review["changes"]
    assert (review["status"], review["legal"]) == ("changed", legal)
    assert (review["totals"]["xp_earned"], review["totals"]["slots_capacity"]) == (12, 5)
    assert review["totals"]["xp_spent"] == len(fields.get("traits", []))


def test_approving_a_sheet_does_not_lift_the_campaigns_ban(tales, folder):
    (folder.path / "campaign.toml").write_text(CAMPAIGN)
    path = saved(folder, Hero(name="Osk", traits=[MEDIUM]))
    assert "Medium is banned" in tales("approve", path).stderr
    review = api.review(path)
    assert (review["status"], review["legal"], review["changes"]) == ("approved", False, [])


def test_coins_and_cards_are_claimed_too(folder):
    open_pack(folder.path, "cards", CardPack()).save(CardPack(armor=[moss().armor]))
    path = approved(folder, moss())
    greedy = moss().but(purse=Purse(gems=1, shards=4, drops=7), armor=moss().armor.but(mettle=9))
    review = rewritten(path, greedy)
    assert review["claims"][0] == "Claims 1 Gem that no line of the ledger explains"
    assert "another version of Bark plate" in review["claims"][1]
    assert (review["totals"]["drops"], review["totals"]["mettle"]) == (47, 7)


def test_an_approval_follows_a_rename_a_delete_and_its_undo_but_no_copy(folder):
    path, workspace = approved(folder, ione()), workspace_on(folder)
    did(workspace, "rename", sheet=path.name, name="Ione", file=True)
    renamed = folder.path / "ione.toml"
    assert texts(api.review(renamed)) == ["Renamed from Captain Ione to Ione"]
    api.approve(renamed)
    did(workspace, "delete", sheet="ione.toml")
    assert saved(folder, ione().but(name="Ione")) == renamed
    assert api.review(renamed)["status"] == "new"
    recovered = did(workspace, "recover", sheet=1).then.target
    assert recovered != renamed and api.review(recovered)["status"] == "approved"
    copy = did(workspace, "duplicate", sheet=recovered.name).then.target
    assert api.review(copy)["status"] == "new"


def test_a_sheet_made_where_one_was_deleted_by_hand_is_new(folder):
    approved(folder, ione()).unlink()
    assert api.review(saved(folder, ione()))["status"] == "new"


DAMAGE = [b"", b"\xff\x00", b"[1]", b'{"format": 9}', b'{"latest": {"sheet": "name = 3 3"}}']


@pytest.mark.parametrize("damage", [*DAMAGE, b"[" * 100_000, None], ids=range(len(DAMAGE) + 2))
def test_a_damaged_record_stops_nothing(tales, folder, damage):
    record = approval_path(approved(folder, ione()))
    record.unlink()
    record.mkdir() if damage is None else record.write_bytes(damage)
    for command in (["show", "ione"], ["check"], ["party"], ["do", "ione", "raise", "mind"]):
        assert tales(*command).exit_code == 0
    assert "counts as new" in tales("review").stdout
    assert tales("award", "ione", "--xp", 1, "--reason", "Won").exit_code == 0
    assert tales("approve", "ione").exit_code == tales("review").exit_code == 0
    assert record.with_suffix(".damaged").exists()


def test_an_approval_can_be_taken_back_and_later_awards_stay(tales, folder):
    path = approved(folder, ione())
    api.open_sheet(path).do("gain", xp=50, reason="Because")
    tales("approve", "ione")
    tales("award", "ione", "--xp", 1, "--reason", "Won")
    assert tales("approve", "ione", "--undo").exit_code == 0
    review = api.review(path)
    assert (review["status"], review["totals"]["xp_earned"]) == ("changed", 11)
    assert tales("approve", "ione", "--undo").exit_code == 1


def test_nothing_is_approved_unseen_or_by_halves(tales, folder):
    path, desk = saved(folder, ione()), Desk(workspace_on(folder))
    seen = desk.review(path).revision
    api.open_sheet(path).do("gain", xp=50, reason="Because")
    (folder.path / "broken.toml").write_text("name = ")
    before = everything_in(folder)
    assert isinstance(desk.perform("approve", {"sheet": path.name, "seen": seen}), Refusal)
    assert tales("approve", "ione", "broken").exit_code == tales("review").exit_code == 2
    assert everything_in(folder) == before


def test_a_monster_waits_for_nobody(tales, folder):
    saved(folder, Hero(name="Troll", kind="monster", rules=Rules(challenge_number=9)))
    assert (tales("review", "--json").stdout.strip(), tales("review").exit_code) == ("[]", 0)
    assert json.loads(tales("review", "troll", "--json").stdout)[0]["legal"]


def test_a_reply_tells_what_to_mend_and_keeps_secrets(tales, folder):
    orb = Item(name="Orb", magic=True, identified=False, notes="It is cursed.")
    path = approved(folder, ione().but(items=[orb]))
    glowing = orb.but(traits=[owned("Glowing")], notes="It is very cursed.")
    claim = Entry(xp=9, reason="Because")
    rewritten(path, ione().but(items=[glowing], ledger=[claim], stats={"brawn": 3, "mind": 3}))
    reply = tales("review", "ione", "--reply", "bbcode", "--message", "Nice try.").stdout
    assert "[quote]Nice try.[/quote]" in reply and "[*]Claims +9 XP: Because" in reply
    assert "[*]Overspent: 16 XP of 10." in reply and "[*]Raised Brawn from 0 to +3 (6 XP)" in reply
    assert not any(secret in reply for secret in ("Glowing", "cursed", "on purpose"))
    api.approve(path)
    assert "Approved on" in api.reply(path, format="markdown")


@pytest.mark.parametrize("text", AWKWARD[:6])
def test_a_players_words_stay_text_in_a_reply(folder, text):
    path = approved(folder, ione())
    rewritten(path, ione().but(ledger=[Entry(xp=1, reason=f"[b]<i>*{text}")]))
    assert "[b]<i>" not in api.reply(path, format="bbcode")
    assert "<i>" not in api.reply(path, format="html")
    assert r"\[b\]\<i\>\*" in api.reply(path, format="markdown")
    assert "\x1b" not in api.reply(path)
