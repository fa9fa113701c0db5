"""What a player sends is set against the approved sheet, and accepting it updates that hero."""

import json
import shutil
from pathlib import Path

import pytest

from tales_tui import api
from tales_tui.core.model import in_first_format
from tales_tui.games import game_of
from tales_tui.storage.encoding import encode
from tales_tui.tails.coins import Purse
from tales_tui.tavern.catalogue import catalogue
from tales_tui.tavern.model import Entry, Item, Minion, Play
from tales_tui.tavern.traits import OwnedTrait
from tests.support import animals
from tests.support.animals import moss
from tests.support.approvals import POSTS, SALT_COAST, approved, on_disk, posted, texts
from tests.support.files import ROOT, everything_in
from tests.support.heroes import DAY, ione, owned, veteran, wanderer

TEXT_FORMATS = ("text", "ascii", "markdown", "bbcode")


@pytest.fixture
def campaign(folder):
    shutil.copytree(SALT_COAST, folder.path, dirs_exist_ok=True)
    return folder


def reviewed(tales, post, *options):
    result = tales("review", "--post", post, "--json", *options)
    (review,) = json.loads(result.stdout)
    return review, result.exit_code


@pytest.mark.parametrize(
    ("name", "legal", "xp_left", "claims"),
    [
        ("claims-17-xp.txt", False, -5, ["+5 XP", "+1 Treasure"]),
        ("total-xp.md", False, 0, []),
        ("xp-11-of-12-spent.bbcode", True, 1, []),
    ],
)
def test_an_application_is_counted_by_the_campaign(tales, campaign, name, legal, xp_left, claims):
    before = everything_in(campaign)
    review, exit_code = reviewed(tales, POSTS / name)
    assert (review["status"], review["legal"], exit_code) == ("new", legal, 1)
    assert (review["totals"]["xp_earned"], review["totals"]["xp_left"]) == (12, xp_left)
    assert bool(review["claims"]) == bool(claims)
    assert all(claim in " ".join(review["claims"]) for claim in claims)
    assert everything_in(campaign) == before


def test_no_post_or_file_lifts_the_ban(tales, campaign):
    review, _ = reviewed(tales, POSTS / "drops-the-ban.txt")
    assert not review["legal"] and "Medium is banned" in review["problems"][0]["message"]
    file = encode(ione().but(traits=[owned("Medium")])).decode()
    for post in ((POSTS / "drops-the-ban.txt").read_text(), file):
        after = api.accept_post(campaign.path, post)
        assert not after["legal"]
        assert on_disk(Path(after["file"])).rules.banned_themes == ("Undeath",)


def test_a_guess_is_never_legal_nor_accepted_until_it_is_confirmed(tales, campaign):
    before = everything_in(campaign)
    review, exit_code = reviewed(tales, POSTS / "typos.txt", "--accept")
    assert (review["verdict"], review["legal"], exit_code) == ("not sure", False, 1)
    assert review["questions"] and everything_in(campaign) == before
    review, _ = reviewed(tales, POSTS / "typos.txt", "--accept", "--answers", "yes")
    assert review["verdict"] == "not sure" and everything_in(campaign) == before
    review, exit_code = reviewed(tales, POSTS / "typos.txt", "--accept", "--yes")
    assert (review["status"], review["legal"], exit_code) == ("approved", True, 0)
    assert review["totals"]["xp_spent"] == 12


@pytest.mark.parametrize("name", ["claims-17-xp.txt", "total-xp.md", "xp-11-of-12-spent.bbcode"])
def test_an_accepted_post_sent_again_shows_no_change_and_makes_no_twin(tales, campaign, name):
    assert reviewed(tales, POSTS / name, "--accept")[1] == 0
    (path,) = campaign.sheet_paths()
    before = path.read_bytes()
    review, exit_code = reviewed(tales, POSTS / name, "--accept")
    assert (review["changes"], exit_code) == ([], 0)
    assert campaign.sheet_paths() == [path] and path.read_bytes() == before


def test_a_new_hero_does_not_escape_the_prices_as_a_monster(campaign):
    troll = ione().but(kind="monster", traits=[owned("Medium")])
    for post in (posted(troll), encode(troll).decode()):
        review = api.review_post(campaign.path, post)
        assert not review["legal"] and "Claims to be a monster, and not a hero" in review["claims"]


@pytest.mark.parametrize("seed", range(6))
def test_a_post_of_later_edits_brings_the_sheet_to_the_same_sums(folder, seed):
    for walk in (wanderer, animals.wanderer):
        old, new = walk(seed, 25), walk(seed, 40)
        path = approved(folder, old)
        api.accept_post(path, posted(new, TEXT_FORMATS[seed % 4]))
        assert api.check(path)["totals"] == game_of(new).totals(new)
        assert api.review_post(path, posted(new))["status"] == "approved"


def test_claims_can_be_left_out(tales, campaign):
    reviewed(tales, POSTS / "claims-17-xp.txt", "--accept", "--without-claims")
    assert api.check(campaign.path / "lord-vexley.toml")["totals"]["xp_left"] == -5


@pytest.mark.parametrize("name", ["unchanged-repost.bbcode", "unchanged-repost-old.toml"])
def test_an_older_releases_repost_shows_no_change(tales, campaign, name):
    shutil.copy(POSTS / "unchanged-repost-old.toml", campaign.path / "pip.toml")
    tales("approve", "pip")
    for _ in range(2):
        review, exit_code = reviewed(tales, POSTS / name)
        assert (review["status"], review["changes"], exit_code) == ("approved", [], 0)
        tales("award", "pip", "--xp", 3, "--reason", "Since the post")
    assert review["totals"]["xp_left"] == 26


def _samples():
    files = [*ROOT.glob("characters/*.toml"), *ROOT.glob("tests/formats/[12]/hero.toml")]
    found = {f"{path.parent.name}-{path.stem}": on_disk(path) for path in files}
    found["accents"] = ione().but(
        name="Zoë Þórsdóttir",
        notes="Naïve — “very”. " * 20,
        items=[Item(name="Épée", clothes=True)],
    )
    found["veteran"] = veteran(8, 3, 40)
    found |= {f"wanderer-{seed}": wanderer(seed) for seed in range(4)}
    return found | {f"animal-{seed}": animals.wanderer(seed) for seed in range(3)}


SAMPLES = _samples()


@pytest.mark.parametrize("character", SAMPLES.values(), ids=SAMPLES)
def test_an_unchanged_repost_shows_no_change_in_any_format(folder, character):
    path = approved(folder, character)
    posts = {
        (name, brief): posted(character, name, brief) for name in TEXT_FORMATS for brief in (0, 1)
    }
    posts |= {"toml": encode(character).decode(), "json": posted(character, "json")}
    for kind, post in posts.items():
        review = api.review_post(folder.path, post)
        assert (review["status"], texts(review), review["marks"]) == ("approved", [], []), kind
        assert review["file"] == str(path)


@pytest.mark.parametrize("format", [*TEXT_FORMATS, "json", "toml"])
def test_accepting_updates_the_hero_and_keeps_what_the_post_cannot_say(tales, folder, format):
    old = ione().but(
        plans=[{"name": "Strong", "steps": ["raise brawn"]}],
        traits=[owned("Tumble", summary="Her own words."), owned("Companion")],
        items=[Item(name="Coat", clothes=True, slots=0), Item(name="Rope")],
        minions=[Minion(name="Polly", granted_by="Companion")],
        ledger=[Entry(date=DAY, xp=1, treasure=1, reason="Won")],
    )
    path = approved(folder, old)
    tales("award", "ione", "--xp", 2, "--reason", "Since the post")
    new = old.but(
        stats=old.stats.but(mind=2),
        traits=[*old.traits, owned("Bloodlust")],
        items=old.items[:1],
        play=Play(damage=1),
    )
    theirs = new.but(private_notes="The player's own.", plans=())
    post = encode(theirs).decode() if format == "toml" else posted(theirs, format, brief=True)
    review = api.review_post(folder.path, post)
    assert texts(review) == [
        "Raised Mind from +1 to +2 (2 XP)",
        "Combat traits: bought Bloodlust (2 XP)",
        "Parted with Rope (free)",
        "XP left: 8 to 4",
    ]
    assert review["marks"] == ["Damage: 0 to 1, with 2 left"]
    ledger, history = on_disk(path).ledger, api.open_sheet(path).log()
    assert api.accept_post(folder.path, post)["status"] == "approved"
    assert folder.sheet_paths() == [path] and on_disk(path) == new.but(ledger=ledger)
    assert api.open_sheet(path).log()[1:] == history


def test_a_post_in_a_players_own_layout_changes_only_what_it_states(tales, folder):
    old = ione().but(traits=[*ione().traits, owned("Smite", free=True)])
    path = approved(folder, old)
    tales("award", "ione", "--xp", 2, "--reason", "Won")
    post = (
        "Name: captain ione\nBrawn: +1  Finesse: +2  Mind: 0  Spirit: -1\n"
        "Traits: Swashbuckler, Tumble, Honeyed Words, Smite\nXP: 7/12 spent"
    )
    before = on_disk(path)
    assert api.review_post(folder.path, post)["claims"] == []
    api.accept_post(folder.path, post)
    assert on_disk(path) == before.but(stats=old.stats.but(brawn=1, mind=0))


def test_a_stat_that_a_post_leaves_out_stays(folder):
    path, animal = approved(folder, ione()), approved(folder, moss())
    api.accept_post(folder.path, "Name: Captain Ione\nMind: 0", answers="y y y")
    assert on_disk(path) == ione().but(stats=ione().stats.but(mind=0))
    post = "Name: Moss\nGame: Tales & Tails\nSpecies: Turtle\nCalling: Guardian\nMight: +2"
    api.accept_post(folder.path, post, answers="y y y")
    assert on_disk(animal) == moss().but(stats=moss().stats.but(might=1))


def test_a_total_that_takes_in_a_found_item_claims_nothing(folder):
    sword = Item(name="Sword", traits=[owned("Melee", "Heavy")])
    found = Entry(date=DAY, kind="found", treasure=1, reason="Found Sword")
    approved(folder, ione().but(items=[*ione().items, sword], ledger=[found]))
    post = (
        "Name: Captain Ione\nBrawn 0, Finesse +2, Mind +1, Spirit -1\nItems:\n"
        "- Cutlass: Melee (Light)\n- Shark-skin coat: Defensive\n- Sailing gear\n"
        "- Sword: Melee (Heavy)\nTreasure: 3/3 spent"
    )
    assert texts(api.review_post(folder.path, post)) == []


def test_nothing_is_called_legal_while_the_campaign_cannot_be_read(tales, campaign):
    (campaign.path / "campaign.toml").write_text("[rules")
    review, exit_code = reviewed(tales, POSTS / "drops-the-ban.txt", "--accept")
    assert (review["verdict"], exit_code, campaign.sheet_paths()) == ("not sure", 1, [])


@pytest.mark.parametrize("entries", [1, 13, 40])
@pytest.mark.parametrize("as_file", [False, True])
def test_a_line_added_to_a_ledger_is_claimed_once_however_it_is_folded(folder, entries, as_file):
    old = veteran(2, 0, entries)
    old = old.but(ledger=(Entry(treasure=-1, reason="Bribe"), *old.ledger))
    path = approved(folder, old)
    new = old.but(ledger=(*old.ledger, Entry(date=DAY, xp=4, treasure=1, reason="Mine")))
    post = encode(new).decode() if as_file else posted(new)
    review = api.review_post(folder.path, post)
    assert texts(review) == ["Claims +4 XP and +1 Treasure on 2026-12-20: Mine"]
    api.accept_post(folder.path, post)
    assert on_disk(path) == new


@pytest.mark.parametrize("as_file", [False, True])
def test_a_second_copy_of_an_approved_award_is_a_claim(folder, as_file):
    won = Entry(date=DAY, xp=2, reason="Won")
    approved(folder, ione().but(ledger=[won]))
    twice = ione().but(ledger=[won, won])
    review = api.review_post(folder.path, encode(twice).decode() if as_file else posted(twice))
    assert texts(review) == ["Claims +2 XP on 2026-12-20: Won"]


def test_a_file_in_format_1_keeps_what_traits_have_gained_and_still_clears_marks(folder):
    newer = next(t for t in catalogue().traits if t.effects.trackers and not t.asks)
    path = approved(folder, hero := ione().but(traits=[OwnedTrait.of(newer)]))
    older = encode(hero.but(traits=[OwnedTrait.of(in_first_format(newer))])).decode()
    assert "format = 1" in older and api.accept_post(path, older) and on_disk(path) == hero
    animal = approved(folder, moss().but(play={"conditions": [{"name": "Frozen"}]}))
    assert api.review_post(animal, encode(moss()).decode())["marks"] == [
        "Shed the Condition Frozen"
    ]


def test_the_gms_award_in_the_players_own_words_is_not_counted_twice(tales, folder):
    approved(folder, ione())
    tales("award", "ione", "--xp", 2, "--reason", "Sank the Gull")
    theirs = ione().but(ledger=[Entry(date=DAY, xp=3, reason="Session 3")])
    review = api.review_post(folder.path, posted(theirs))
    assert texts(review) == ["Claims +1 XP on 2026-12-20: Session 3"]
    assert review["totals"]["xp_earned"] == 12


@pytest.mark.parametrize("as_file", [False, True])
def test_a_purse_is_claimed_when_it_grows_and_keeps_an_award_that_it_predates(
    tales, folder, as_file
):
    def review(hero):
        return api.review_post(folder.path, encode(hero).decode() if as_file else posted(hero))

    approved(folder, moss())
    richer = review(moss().but(purse=Purse(gems=1, shards=4, drops=7)))
    assert "1 Gem" in richer["claims"][0] and richer["totals"]["drops"] == 47
    poorer = review(moss().but(purse=Purse(shards=4)))
    assert (poorer["status"], poorer["claims"], poorer["totals"]["drops"]) == ("changed", [], 40)
    tales("award", "moss", "--shards", 3, "--reason", "Found the lamb")
    stale = review(moss())
    assert (stale["status"], stale["totals"]["drops"]) == ("approved", 77)


@pytest.mark.parametrize("fence", ["```toml\n{}```\n", "[code]{}[/code]"])
def test_a_file_pasted_as_code_is_read_as_a_file(folder, fence):
    approved(folder, ione())
    post = fence.format(encode(ione()).decode())
    assert api.review_post(folder.path, post)["status"] == "approved"


def test_names_that_only_sound_alike_are_two_heroes(folder):
    approved(folder, ione().but(name="李明"))
    assert api.review_post(folder.path, posted(ione().but(name="黎明")))["file"] is None


def test_whose_it_is(tales, folder):
    path, post = approved(folder, ione()), Path("post.txt")
    post.write_text(posted(ione().but(name="Ione")))
    review, _ = reviewed(tales, post)
    assert review["file"] is None and "If it is Captain Ione" in review["remarks"][0]
    assert texts(reviewed(tales, post, "ione")[0]) == ["Renamed from Captain Ione to Ione"]
    post.write_text(posted(ione()))
    assert reviewed(tales, post, "--new")[0]["file"] is None
    other = approved(folder, ione().but(player="Kim"))
    assert reviewed(tales, post)[0]["file"] == str(path)
    other.write_bytes(path.read_bytes())
    result = tales("review", "--post", post)
    assert result.exit_code == 2 and "Say which sheet" in result.stderr


@pytest.mark.parametrize(
    "content", ["", "Hello, all!", 'name = "A"\n[stats]\nbrwan = 1', '{"game": 3', '{"game": []}']
)
def test_what_is_no_sheet_exits_2_and_writes_nothing(tales, folder, content):
    result = tales("review", "--post", "-", "--accept", input=content)
    assert result.exit_code == 2 and result.stderr and not everything_in(folder)


@pytest.mark.parametrize("name", ["since.toml", "since.txt", "since.bbcode"])
def test_the_first_releases_copy_of_a_trait_that_has_changed_is_no_claim(folder, name):
    post = (ROOT / "tests/posts/changed-since" / name).read_text(encoding="utf-8")
    folder.path.mkdir(exist_ok=True)
    assert api.review_post(folder.path, post)["claims"] == []
    (claim,) = api.review_post(folder.path, post.replace("a topic", "a world"))["claims"]
    assert "another version of Authority" in claim
