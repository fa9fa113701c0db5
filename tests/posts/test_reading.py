"""What the reader does with doubt, with claims, and with text that is no good."""

import shutil
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tales_tui.app.audit import read_post, report_on
from tales_tui.core.edits import Done, Refusal
from tales_tui.core.library import NO_LIBRARY
from tales_tui.storage.encoding import encode
from tales_tui.storage.folder import Folder
from tales_tui.storage.reading import decode_sheet
from tales_tui.tavern.model import Entry, Stats
from tales_tui.tavern.prices import tally
from tests.posts.marked import FITTED, posts_in
from tests.posts.reading import answered, posted, read
from tests.support import animals
from tests.support.heroes import DAY, ione, wanderer

CAMPAIGN = Path(__file__).with_name("campaign")
SALT = Folder(CAMPAIGN).library
LAYOUTS = [*posts_in(FITTED, "layouts")]
HEAD = "Name: A\nBrawn 1, Finesse 0, Mind 0, Spirit 0\n\n"


def sample(name):
    return (CAMPAIGN / "posts" / name).read_text(encoding="utf-8")


def names(reading):
    return " ".join(trait.name for trait in reading.character.traits)


def found(reading, kind):
    return [finding.text for finding in reading.findings if finding.kind == kind]


def test_xp_and_treasure_above_the_start_are_claims():
    reading = read(sample("claims-17-xp.txt"), SALT)
    assert [(c.kind, c.amount) for c in reading.claimed] == [("xp", 5), ("treasure", 1)]
    assert reading.verdict == "not legal" and tally(reading.character).xp_earned == 17
    assert "Claimed, for the GM to grant: 5 XP above the starting 12." in report_on(reading)
    assert read(sample("claims-17-xp.txt")).verdict == "not sure"  # no campaign says what was given


@pytest.mark.parametrize(
    "added",
    ["", "Banned themes: none", "Banned themes: Dragon (standard none)", "Kind: Monster"],
)
def test_no_line_lifts_the_campaigns_ban(added):
    for post in (sample("drops-the-ban.txt"), f"{HEAD}Traits: Medium\n"):
        reading = read(f"{post}{added}\n", SALT)
        assert reading.verdict == "not legal"
        assert reading.character.rules.banned_themes == ("Undeath",)


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("Smite (Combat)", "Smite (Combat, free)\n- Bless (Combat, free)\n- Rage (Combat, free)"),
        ("Smite (Combat)", "Smite (Combat)\n- Bless (General)\n- Rage (Exploration)"),
        ("Brawn: +1", "Brawn: +3   Mind: +3   Spirit: +3"),
    ],
)
def test_a_sheet_that_fits_only_by_what_it_claims_is_not_legal(was, now):
    post = sample("drops-the-ban.txt").replace("Medium", "Pray").replace("XP: 9 left of 12\n", "")
    post = post.replace("Brawn: +1", "Brawn: +1   Finesse: +3")
    assert read(post, SALT).verdict == "legal"
    raised = post.replace(was, now).replace("XP: 12 (", "XP: 99 (" if "+3" in now else "XP: 12 (")
    reading = read(raised, SALT)
    assert reading.verdict == "not legal" and reading.claimed


def test_totals_are_checked_under_the_campaign():
    reading = read(sample("xp-11-of-12-spent.bbcode"), SALT)
    assert (reading.verdict, reading.claimed, found(reading, "unread")) == ("legal", (), [])
    assert "The post gives the XP spent as 11. That agrees." in found(reading, "agrees")
    reading = read(sample("total-xp.md"), SALT)
    assert (reading.verdict, reading.character.player) == ("not legal", "u/tidewrack")
    assert found(reading, "agrees") and not found(reading, "unread")


def test_guesses_are_asked_about_and_only_yes_makes_them_sure():
    post = sample("typos.txt")
    reading = read(post, SALT)
    question = next(q for q in reading.questions if "tuff" in q.text)
    assert (question.text, question.line.number) == ('"tuff as nails": Tough as Nails?', 3)
    assert reading.verdict == "not sure"
    hero = (yes := answered(post, True, SALT)).character
    assert (yes.verdict, len(hero.traits), tally(hero).xp_spent) == ("legal", 5, 12)
    items = [(i.slots, [t.title for t in i.traits]) for i in hero.items]
    assert items == [(2, ["Melee (Heavy)"]), (1, ["Defensive"]), (1, [])]
    no = read(post, SALT, {**{q.id: True for q in reading.questions}, question.id: False})
    assert "Tough as Nails" not in names(no) and no.verdict == "not sure"
    assert "tuff as nails" in no.with_left_over().notes


@pytest.mark.parametrize(
    "post",
    [
        "Traits: Duel, Lucky Socks",
        "Traits\n- Duel\n- Lucky Socks",
        "I picked Duel and Lucky Socks as traits.",
        "Traits: Duel\nItems\n- Coat: Defensive, Itchy",
        "Traits: Duel\nItems\n- Glowing orb",
        "Traits: Duel\nXP spent: 5",
        "Duel\nPaper Golem\nWand (Ranged)",
        "Traits:\n- Duel\n\nMy own idea:\nOverclock - he acts twice\n\nGear:\n- Rope",
        "Traits: Duel\nItems: rope\n\nAge: 30\nOverclock (2 XP)",
        "Traits: Duel\n\nSorry, Brawn should be 3.",
        "Trait\tType\tTaken?\nDuel\tCombat\tYes\nRampage\tCombat\tNo",
        "Traits: Duel\n\nMy wolf\nBrawn: 2\nTraits: Rend",
    ],
)
def test_what_could_carry_a_price_is_never_passed_over(post):
    assert read(HEAD + post).verdict == "not sure"


@pytest.mark.parametrize(
    ("post", "bought"),
    [
        ("Traits: Duel\n\nOh and I also took Rage!", "Rage"),
        ("Traits: Duel\n\nForgot: Rage", "Rage"),
        ("Traits: Duel\nAttacks: Rage", "Rage"),
        ("Backstory\n---\nBorn at sea.\n\nRage, Grit", "Grit"),
        ("Traits: Duel\nItems: rope\n\nShe also has a sword with Melee on it.", "Melee"),
        ("Traits: Duel. Her best friend is her sword, which is Melee.\nItems: rope", "Melee"),
    ],
)
def test_what_is_bought_out_of_place_is_priced_or_asked_about(post, bought):
    heroes = (answered(HEAD + post, yes).character for yes in (True, False))
    assert bought in {t.name for h in heroes for holder in h.holders() for t in h.traits_on(holder)}


@pytest.mark.parametrize(
    ("post", "traits", "kept"),
    [
        ("[b]Traits[/b]\n[spoiler=Duel]One foe.[/spoiler]", "Duel", "One foe"),
        ("### Traits\n- Duel\n### Flaws\n- Pride", "Duel", "Pride"),
        ("Traits:\n- Duel\nTo buy later:\n- Rage (Combat)", "Duel", "Rage"),
        ("Traits\n- Duel\n- ~~Rage~~", "Duel", "~~Rage~~"),
        ("Traits: Duel, Rage (next level)", "Duel", "Rage"),
        ("Traits: Duel, Rage\n\nEDIT: I dropped Rage.", "Duel", "dropped Rage"),
        ("Traits: Duel\n\nI thought about Rage, but no.", "Duel", "Rage"),
        ("Traits: Duel\nAppearance: a Veteran with the Grit of ten", "Duel", "Veteran"),
        ("Traits: Duel\n\nMy wolf\nBrawn: 2\nTraits: Rend", "Duel", "Rend"),
        ("Combat: Duel\nInteraction: I mostly hide, honestly.", "Duel", "I mostly hide"),
        ("Signature traits:\n1 XP - Duel\nAlchemy: Acid & Rage", "Duel Acid Rage", ""),
        ("Traits: [Duel](https://example.com/duel) • Rage", "Duel Rage", "https://example.com/duel"),
        ("Combat     Interaction\nDuel       Pride\nRage", "Duel Pride Rage", ""),
    ],
)  # fmt: skip
def test_only_what_the_hero_has_is_bought(post, traits, kept):
    reading = read(HEAD + post)
    notes = reading.with_left_over().notes
    assert (names(reading), reading.character.stats.brawn) == (traits, 1)
    assert kept in notes and bool(kept) == bool(notes)


@pytest.mark.parametrize(
    "written",
    [
        *("Sword (Light Melee)", "Sword (melee light)", "Sword (Melee/Light)"),
        *("Sword -- light melee weapon", "Sword (Melee [Light] 1T)"),
        "Slot 1: Sword (Melee: Light)",
        "Sword\n  - Melee (Light)\n  - Slots: 1\n- Slot 2: empty\n\nPersonality\n- Grumpy",
    ],
)  # fmt: skip
def test_ways_to_write_one_item(written):
    (item,) = read(f"Brawn: 1\nItems\n- {written}").character.items
    assert (item.name, [trait.title for trait in item.traits]) == ("Sword", ["Melee (Light)"])


@pytest.mark.parametrize(
    "written",
    [
        *("Finesse: +1 -> +2", "fin 1+1=2", "[b]Finesse[/b]\n+2", "FINESSE......2", "Finese: 2"),
        *("B0 F+2 M0 S0", "|Stat|Cost|Value|\n|-|-|-|\n|Finesse|3|+2|", "Finesse (3 XP): +2"),
    ],
)
def test_ways_to_write_one_stat(written):
    assert read(written).character.stats == Stats(finesse=2)


@pytest.mark.parametrize(
    ("stated", "earned", "agrees"),
    [
        ("XP: 12", 12, None),
        ("XP: 1,200", 1200, None),
        ("Experience......: 1,200", 1200, None),
        ("XP: 7", 10, True),
        ("XP: 3", 10, True),
        ("XP: 5", 10, False),
        ("XP: 3/14", 14, True),
        ("XP: 11/14", 14, True),
        ("XP: 4/14", 14, False),
        ("XP spent: 3 of 8", 8, True),
        ("3/10 XP spent", 10, True),
        ("Total XP: 15\nUnspent XP: 12", 15, True),
        ("Experience: 15 (2 unspent)", 15, False),
    ],
)
def test_stated_totals(stated, earned, agrees):
    reading = read(f"Name: A\nBrawn: 2\n{stated}")
    assert tally(reading.character).xp_earned == earned
    verdicts = bool(found(reading, "agrees")), bool(found(reading, "disagrees"))
    assert verdicts == (agrees is True, agrees is False)


@pytest.mark.parametrize(
    ("said", "xp", "treasure"),
    [
        ("7. How much XP do you have? 13", 13, 2),
        ("Experience Points: eleven", 11, 2),
        ("I carry a sickle, and I have twelve Treasure sewn into my hem.", 10, 12),
        ("Session 1: +1 XP\nSession 2: +2 XP", 13, 2),
        ("He earned six more experience in his last game.", 16, 2),
    ],
)
def test_an_amount_above_the_start_is_never_passed_over(said, xp, treasure):
    post = f"{HEAD}Traits: Duel\n{said}"
    assert read(post).verdict == "not sure"
    totals = (tally(answered(post, yes).character) for yes in (True, False))
    assert (xp, treasure) in [(each.xp_earned, each.treasure_earned) for each in totals]


def test_a_reading_says_which_parts_the_post_gives():
    assert read(HEAD + "Traits: Duel\nHums a lot.").stated == {
        "name",
        "stats",
        "traits",
        "brawn",
        "finesse",
        "mind",
        "spirit",
    }
    assert {"notes", "ledger", "items", "rules"} <= read(posted(ione(), "bbcode")).stated


@pytest.mark.parametrize(
    "post",
    [
        "Items: tent (three slots), anvil (four slots)",
        "She carries a tent that takes up three slots and an anvil that takes up 4 slots.",
    ],
)
def test_slots_may_be_spelt_out(post):
    reading = answered(f"{HEAD}Traits: Duel\n{post}", True)
    assert [item.slots for item in reading.character.items] == [3, 4]
    assert reading.verdict == "not legal"


@pytest.mark.parametrize(
    ("written", "choice"),
    [
        ("Expert (locks)", "locks"),
        ("Expert in locks", "locks"),
        ("- name: Expert\n  choice: locks", "locks"),
        ("Favored Enemy (Dragon)", "Dragon"),
        ("Counterspell (Arcane)", ""),
    ],
)
def test_a_traits_choice_is_not_its_theme(written, choice):
    assert [trait.choice for trait in read(f"{HEAD}Traits:\n{written}").character.traits] == [
        choice
    ]


def test_a_stat_in_plus_signs_is_not_taken_for_0_in_silence():
    reading = read("Name: A\nBrawn: 0 | Finesse: 0 | Mind: ++ | Spirit: +\nTraits: Duel")
    assert [q.text for q in reading.questions] == ["Mind and Spirit: not found, so 0?"]


def test_a_trait_under_the_players_own_name_is_the_catalogues():
    reading = read(f"{HEAD}Traits: Duel, Cinder Fist (Blaze)")
    assert (names(reading), reading.verdict) == ("Duel Blaze", "legal")
    assert "Cinder Fist" in reading.with_left_over().notes


def test_nothing_said_of_an_item_is_lost_or_taken_for_its_style():
    axe, cards = read(f"{HEAD}Items\nAxe[Melee]: His father's.\nMarked cards x2").character.items
    assert (axe.traits[0].title, axe.notes, cards.notes) == ("Melee", "His father's.", "x2")


def test_an_amount_stays_in_an_items_name():
    hero = read(f"{HEAD}Equipment: revolver (Ranged, Light); notebook; 50 ft of rope").character
    assert [item.name for item in hero.items] == ["revolver", "notebook", "50 ft of rope"]


def test_a_trait_given_up_under_our_export_is_asked_about():
    hero = ione()
    post = f"{posted(hero, 'bbcode')}\nEDIT: swapped {hero.traits[0].name} for Rage"
    own = [trait.name for trait in hero.traits]
    assert names(answered(post, True)) == " ".join((*own[1:], "Rage"))
    assert own[0] in names(answered(post, False))


def test_a_question_shows_the_words_in_doubt_of_a_long_line():
    story = "She ran the ferry for forty years, and nobody ever saw her sleep. " * 2
    report = report_on(read(f"{HEAD}{story}Her traits are Duel and Sneek Atack, I think."))
    assert any("Sneak Attack? (line 4: …" in line and "Atack, I think" in line for line in report)


def test_a_debt_is_no_money():
    hero = read("Swift: 1\nMoney: 3 shards (owes Bramble 2 gems)\nArmor: none").with_left_over()
    assert (hero.purse.value, hero.armor) == (30, None) and "owes Bramble" in hero.notes


@pytest.mark.parametrize(
    "post",
    ["Brawn: 1\n" + "x" * 300_000, "Brawn: 1\nTraits\n" + "- Tumble\n" * 1001],
    ids=["characters", "traits"],
)
def test_a_post_past_the_limits_is_refused(post):
    assert "at most" in read_post(post, NO_LIBRARY, DAY).reason


@pytest.mark.parametrize(
    "text", ["", "Name: Bob", "Are we playing on Friday?\nI can bring the dice.", "# Eggs\n- milk"]
)
def test_text_with_no_character_is_refused(tales, folder, text):
    result = tales("import", "-", input=text)
    assert result.exit_code == 2 and "no character" in result.stderr
    assert folder.sheet_paths() == []


def test_the_command_reports_saves_and_never_overwrites(tales, folder, tmp_path):
    (tmp_path / "post.txt").write_text(posted(ione(), "bbcode"), encoding="utf-8")
    assert "The sheet is legal." in tales("import", "post.txt", "--dry-run").stdout
    assert folder.sheet_paths() == []
    for _ in range(2):
        assert tales("import", "post.txt").exit_code == 0
    assert [path.stem for path in folder.sheet_paths()] == ["captain-ione-2", "captain-ione"]
    assert tales("import", "post.txt", "-o", "post.txt").exit_code == 2


def test_the_command_takes_answers(tales, folder):
    shutil.copytree(CAMPAIGN, folder.path, dirs_exist_ok=True)

    def run(*flags):
        return tales("import", str(CAMPAIGN / "posts/typos.txt"), "--dry-run", *flags)

    assert "not sure" in run().stdout and "Tough as Nails? (line 3: traits: rage," in run().stdout
    assert "The sheet is legal." in run("--yes").stdout
    assert '"tuff as nails" is no known trait' in run("--answers", "yes,no", "--yes").stdout
    assert run("--answers", "perhaps").exit_code == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_post_is_read_in_the_encodings_that_windows_saves(tales, folder, tmp_path, encoding):
    post = "Name: Zoë Muñoz\r\nBrawn: –1\r\nTraits:\r\n• Titan’s Strength\r\n"
    (tmp_path / "post.txt").write_bytes(post.encode(encoding))
    assert tales("import", "post.txt").exit_code == 0
    hero = folder.read(*folder.sheet_paths())
    assert (hero.name, hero.stats.brawn) == ("Zoë Muñoz", -1)
    assert [trait.name for trait in hero.traits] == ["Titan's Strength"]


@given(st.integers(0, 10**6), st.text(max_size=20))
def test_a_mangled_post_gives_a_sheet_that_saves_or_a_refusal(seed, junk):
    rng = Random(seed)
    ours = posted(
        rng.choice((wanderer(seed % 5), animals.moss())), rng.choice(("text", "bbcode", "markdown"))
    )
    post = rng.choice([ours, rng.choice(LAYOUTS).text])
    pieces = (junk, "", "\n", "9" * 30, "-1", "٣", "²", ": ", "(", ")", ",", "|", "\t", "[*]", "  ")
    for _ in range(rng.randint(1, 25)):
        start = rng.randrange(len(post) + 1)
        post = post[:start] + rng.choice(pieces) + post[start + rng.choice((0, 1, 5, 40)) :]
    outcome = read_post(post, NO_LIBRARY, DAY)
    if isinstance(outcome, Done):
        hero = outcome.value.with_left_over()
        assert decode_sheet(encode(hero), "x") == hero
    else:
        assert isinstance(outcome, Refusal) and outcome.reason


@pytest.mark.parametrize(("yes", "brawn"), [(True, 2), (False, 1)])
def test_an_afterthought_counts_and_a_second_score_is_asked_about(yes, brawn):
    edit = "EDIT: swapped Rage for Cleave. I also raised Brawn to 2."
    reading = answered(f"{HEAD}Traits: Duel, Rage\n\n{edit}", yes)
    assert (names(reading), reading.character.stats.brawn) == ("Duel Cleave", brawn)
    assert reading.verdict == "legal"


def test_a_veterans_export_imports_with_its_xp_claimed(tales, folder, tmp_path):
    hero = ione().but(ledger=[Entry(xp=7, reason="The siege")])
    (tmp_path / "post.txt").write_text(posted(hero, "text"), encoding="utf-8")
    result = tales("import", "post.txt")
    assert result.exit_code == 0 and len(folder.sheet_paths()) == 1
    assert "not sure" in result.stdout and "grant: 7 XP above the starting 10" in result.stdout
