"""Reading sheets that were written as posts: our own exports, and players' layouts."""

import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tales_tui.core.edits import Done, Refusal
from tales_tui.core.library import NO_LIBRARY
from tales_tui.formats.export import ExportOptions, render
from tales_tui.posts import read_post
from tales_tui.storage.encoding import encode
from tales_tui.storage.reading import decode_sheet
from tales_tui.tails.cards import Armor, Gear, Weapon
from tales_tui.tails.numbers import bonus
from tales_tui.tavern.minions import as_heroes
from tales_tui.tavern.model import Stats
from tales_tui.tavern.prices import item_slots, tally
from tests.support import animals
from tests.support.heroes import AWKWARD, DAY, done, ione, veteran, wanderer

POSTED = ("text", "markdown", "bbcode")
TEXTS = (*AWKWARD, "Rope, 50 ft", "Notes", "Key: brass", "Map (torn)", "Mind +2", "very " * 20)
formats, seeds = st.sampled_from(POSTED), st.integers(0, 10**6)


def read(post):
    return done(read_post(post, NO_LIBRARY, DAY))


def posted(character, name, **options):
    return render([character], name, ExportOptions(**options)).content.decode()


def essentials(hero):
    def listed(traits):
        return sorted((t.title, t.category, t.free, len(t.upgrades)) for t in traits)

    items = [(i.name, item_slots(i), i.value, i.magic, listed(i.traits)) for i in hero.items]
    minions = [essentials(minion) for minion in as_heroes(hero)]
    built = hero.stats, listed(hero.traits), items, listed(hero.body)
    return hero.name, hero.phase, *built, tally(hero), minions


@given(seeds, formats, st.booleans())
def test_a_tavern_tales_export_imports_back(seed, name, brief):
    hero = wanderer(seed, 70, texts=TEXTS).but(name=TEXTS[seed % len(TEXTS)])
    back = read(posted(hero, name, brief=brief))
    assert essentials(back.character) == essentials(hero)
    assert not [line for line in back.report if "NOT agree" in line]


@given(seeds, formats)
def test_a_tales_and_tails_export_imports_back(seed, name):
    hero = animals.wanderer(seed, 50, texts=TEXTS).but(name=TEXTS[seed % len(TEXTS)])
    back = read(posted(hero, name)).character
    assert back.but(notes="", play=hero.play) == hero.but(notes="", ledger=())
    assert posted(back, "short") == posted(hero, "short")


@pytest.mark.parametrize("name", POSTED)
def test_nothing_of_our_own_is_misread_as_a_note_nor_a_note_as_a_stat(name):
    notes = "Traits\nBrawn: +3\n\n- Lair (Combat)"
    for hero in (ione(), veteran(), animals.moss()):
        back = read(posted(hero.but(notes=notes), name, private=True)).character
        assert (back.notes, back.private_notes) == (notes, hero.private_notes)
        assert back.stats == hero.stats and "Lair (Combat)" not in posted(back.but(notes=""), name)
    assert read(posted(ione(), name, private=True)).character == ione()


def test_an_export_that_was_tampered_with_does_not_agree():
    report = read(posted(ione(), "text").replace("Brawn: 0", "Brawn: +3")).report
    assert "The post gives the XP left as 3. That does NOT agree: it is -3." in report
    assert "The sheet is NOT legal." in report


LAYOUTS = {
    "labels": """
        Name: Kestrel
        Brawn: -1
        Finesse: +2
        Mind: 1
        Spirit: 0
        Traits: Tumble, Trap Finder, Expert (locks)
        Items: Knife: Melee (Light), Discreet; Tent (2 slots)
    """,
    "bbcode with sizes and tags": """
        [center][size=150][b]Kestrel[/b][/size][/center]
        [B]BRAWN[/B] −1 | [B]FINESSE[/B] +2 | [B]MIND[/B] +1 | [B]SPIRIT[/B] 0

        [b][u]Traits[/u][/b]
        [list=1][*][C] TUMBLE[*][E] Trap ﬁnder[*]Expert: locks[/list]
        [b][u]Gear[/u][/b]
        [list][*][i]Knife[/i] - Melee (Finesse), Discrete[*]Tent [2 slots][/list]
    """,
    "tables down the page": """
        ## Kestrel

        | Stat | Value |
        |------|-------|
        | Brawn | -1 |
        | Finesse | +2 |
        | Mind | +1 |
        | Spirit | 0 |

        | Trait | Category |
        |---|---|
        | Tumble | Combat |
        | Trap Finder | Exploration |
        | Expert (locks) | General |

        Item | Slots | Traits
        --- | --- | ---
        Knife | 1 | Melee (Light), Discrete
        Tent | 2 | -
    """,
    "a bbcode table": """
        [b]Character name:[/b] Kestrel
        [table][tr][td]Brawn[/td][td]Finesse[/td][td]Mind[/td][td]Spirit[/td][/tr]
        [tr]
          [td]-1[/td] [td]2[/td] [td]1[/td] [td]0[/td]
        [/tr][/table]
        [spoiler=Traits][b]Combat:[/b] Tumble
        [b]Exploration:[/b] Trap Finder
        [b]General:[/b] Expert (locks)[/spoiler]
        [b]Equipment:[/b]
        Knife (Melee, Light, Discreet)
        Tent (two-handed)
    """,
    "spaces and banners": """
        === Kestrel ===

        Brawn  Finesse  Mind  Spirit
          -1      2       1      0

        --- Combat Traits ---
        Tumble
        --- Exploration Traits ---
        Trap Finder
        --- General ---
        Expert - locks

        INVENTORY
        1. Knife
           * Melee (Light)
           * Discrete
        2. Tent: 2 slots
    """,
    "quoted, with headings for things": """
        > **Name**: Kestrel
        >
        > **Stats**: +2 Finesse, +1 Mind, -1 Brawn, 0 Spirit
        > ### Traits
        > - Combat (1 XP)
        >   - **Tumble**
        > - Exploration
        >   - *Trap Finder*
        > - General: Expert (locks)
        > ### Items
        > #### Knife
        > - Melee (Light)
        > - Discrete
        > #### Tent (2 slots)
    """,
    "no headings at all": """
        Kestrel
        Brawn/Finesse/Mind/Spirit: -1/2/1/0
        XP: 6/10 | Treasure: 0
        Tumble (C), Trap Finder (E), Expert (locks) (G)
        Knife: Melee (Light), Discrete
        Items: Tent (2 slots)
    """,
    "copied from a spreadsheet": (
        "Name\tKestrel\nBrawn\t-1\nFinesse\t2\nMind\t1\nSpirit\t0\n"
        "Traits\tTumble\tTrap Finder\tExpert (locks)\n"
        "Items\nKnife\tMelee (Light)\tDiscrete\nTent\t2 slots"
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_one_hero_in_many_layouts(layout, newline):
    rows = [row.removeprefix(" " * 8) for row in LAYOUTS[layout].split("\n")]
    imported = read("\ufeff" + newline.join(rows))
    hero = imported.character
    assert (hero.name, hero.stats) == ("Kestrel", Stats(brawn=-1, finesse=2, mind=1))
    assert [trait.title for trait in hero.traits] == ["Tumble", "Trap Finder", "Expert (locks)"]
    assert [(i.name, i.slots, [t.title for t in i.traits]) for i in hero.items] == [
        ("Knife", 1, ["Melee (Light)", "Discrete"]),
        ("Tent", 2, []),
    ]
    assert (tally(hero).xp_left, tally(hero).treasure_left, hero.notes) == (4, 0, "")
    assert imported.report[-1] == "The sheet is legal." and "NOT" not in str(imported.report)


def test_every_guess_is_reported_and_every_stray_line_kept():
    imported = read(
        "Finese: +1 (she practises)\n"
        "Age: 34\n"
        "Traits\n"
        "- Tumbel: she was an acrobat, once\n"
        "- Trap Finder (Combat)\n"
        "- Eel Wrangler (E)\n"
        "- Lucky Socks\n"
        "- it’s dangerous to go alone, take this\n"
        "Items\n"
        "- Coat: Defensive x2, Itchy\n"
        "- Ruby (3 Treasure)\n\n"
        "She hums when she lies.\n"
    )
    hero, report = imported.character, "\n".join(imported.report)
    assert [(trait.name, trait.category) for trait in hero.traits][:3] == [
        *(("Tumble", "combat"), ("Trap Finder", "exploration"), ("Eel Wrangler", "exploration"))
    ]
    assert len(hero.traits) == 4 and len(hero.items[0].traits) == 2 and hero.items[1].value == 3
    for said in (
        *('"finese" as Finesse', '"Tumbel" as Tumble', "Took the catalogue's", "gives no name"),
        *("custom Exploration", '"Lucky Socks" is not in', '"Itchy" is no item trait'),
        *("not give Brawn, Mind or Spirit", "as its own value", "NOT legal", "Overspent"),
    ):
        assert said in report
    for kept in ("she practises", "Age: 34", "acrobat, once", "Lucky Socks", "hums when she lies"):
        assert kept in hero.notes
    assert hero.items[0].notes == "Itchy"


@pytest.mark.parametrize(
    ("post", "traits", "kept"),
    [
        ("[b]Traits[/b]\n[spoiler=Duel]One foe.\n[*]Cover: no[/spoiler]", "Duel", "One foe"),
        ("### Traits\n- Duel\n### Flaws\n- Pride", "Duel", "- Pride"),
        ("Traits:\n- Duel\nTo buy later:\n- Rage (Combat)", "Duel", "Rage"),
        ("Traits\n- Duel\n- ~~Rage~~", "Duel", "~~Rage~~"),
        ("Traits: Duel\n\nMy wolf\nBrawn: 2\nTraits: Rend", "Duel", "Rend"),
        ("Combat: Duel\nInteraction: I mostly hide, honestly.", "Duel", "I mostly hide"),
        ("Signature traits:\n1 XP - Duel\nAlchemy: Acid & Rage", "Duel Acid Rage", ""),
        ("Traits: [Duel](https://example.com/duel) • Rage", "Duel Rage", "https://example.com/duel"),
        ("Combat     Interaction\nDuel       Pride\nRage", "Duel Rage Pride", ""),
    ],
)  # fmt: skip
def test_only_what_the_hero_has_is_bought(post, traits, kept):
    hero = read(f"Name: A\nBrawn: 1\n\n{post}").character
    assert " ".join(trait.name for trait in hero.traits) == traits
    assert kept in hero.notes and bool(kept) == bool(hero.notes) and hero.stats.brawn == 1


@pytest.mark.parametrize(
    "written",
    [
        *("Sword (Light Melee)", "Sword (melee light)", "Sword (Melee/Light)"),
        *(
            "Sword -- light melee weapon",
            "Sword (Melee [Light] 1T)",
            "Slot 1: Sword (Melee: Light)",
        ),
        "Sword\n  - Melee (Light)\n  - Slots: 1\n- Slot 2: empty\n\nPersonality\n- Grumpy",
    ],
)
def test_ways_to_write_one_item(written):
    (item,) = read(f"Brawn: 1\nItems\n- {written}").character.items
    assert (item.name, [trait.title for trait in item.traits]) == ("Sword", ["Melee (Light)"])


@pytest.mark.parametrize(
    "written",
    [
        *("Finesse: +1 -> +2", "fin 1+1=2", "[b]Finesse[/b]\n+2", "FINESSE......2"),
        *("B0 F+2 M0 S0", "|Stat|Cost|Value|\n|-|-|-|\n|Finesse|3|+2|", "Finesse (3 XP): +2"),
    ],
)
def test_ways_to_write_one_stat(written):
    assert read(written).character.stats == Stats(finesse=2)


def test_a_debt_is_no_money():
    hero = read("Swift: 1\nMoney: 3 shards (owes Bramble 2 gems)\nArmor: none").character
    assert (hero.purse.value, hero.armor) == (30, None) and "owes Bramble" in hero.notes


@pytest.mark.parametrize(
    "post",
    ["Brawn: 1\n" + "x" * 300_000, "Brawn: 1\nTraits\n" + ("Tumble, " * 300 + "\n") * 100],
    ids=["characters", "traits"],
)
def test_a_post_past_the_limits_is_refused(post):
    assert re.search("at most|more traits than", read_post(post, NO_LIBRARY, DAY).reason)


@pytest.mark.parametrize(
    ("stated", "earned", "agrees"),
    [
        ("XP: 12", 12, None),
        ("XP: 7", 10, True),
        ("XP: 3", 10, True),
        ("XP: 5", 10, False),
        ("XP: 3/14", 14, True),
        ("XP: 11/14", 14, True),
        ("XP: 4/14", 14, False),
        ("XP spent: 3 of 8", 8, True),
        ("Total XP: 15\nUnspent XP: 12", 15, True),
        ("Experience: 15 (2 unspent)", 15, False),
    ],
)
def test_stated_totals(stated, earned, agrees):
    imported = read(f"Name: A\nBrawn: 2\n{stated}")
    report = str(imported.report)
    assert tally(imported.character).xp_earned == earned
    assert ("That agrees" in report, "NOT agree" in report) == (agrees is True, agrees is False)


def test_a_tales_and_tails_post():
    imported = read(
        "[b]Moss[/b]\nSpecies: Turtle (Brave +1, natural Mettle 2)\nCalling: Guardian\n"
        "Might +1, Swift -1, Brave +2, Clever 0, Keen 0, Warm +2\n"
        "Dodge: 7   Mettle: 6   HP: 9/12\nGifts: Step In, Night Watch\n"
        "Armor: Bark plate (-2 Dodge, +3 Mettle)\nWeapon: Staff (Might, +2 to hit, d6)\n"
        "Gear: Honey cake x3, twine\nCoins: 4 shards, 7 drops"
    )
    hero = imported.character
    assert (hero.name, hero.stats.brave, bonus(hero, "brave").total) == ("Moss", 1, 2)
    assert hero.armor == Armor(name="Bark plate", dodge=-2, mettle=3)
    assert hero.weapons == (Weapon(name="Staff", attack_bonus=2, damage="1d6"),)
    assert hero.gear == (Gear(name="Honey cake", count=3), Gear(name="twine"))
    assert (hero.purse.value, hero.play.hp, len(hero.calling.gifts), hero.notes) == (47, 9, 2, "")
    assert "The post gives Mettle as 6. That does NOT agree: it is 7." in imported.report


@pytest.mark.parametrize(
    "text", ["", "Name: Bob", "Are we playing on Friday?\nI can bring the dice.", "# Eggs\n- milk"]
)
def test_text_with_no_character_is_refused(tales, folder, text):
    result = tales("import", "-", input=text)
    assert result.exit_code == 2 and "no character" in result.stderr
    assert folder.sheet_paths() == []


def test_the_command_reports_saves_and_never_overwrites(tales, folder, tmp_path):
    (tmp_path / "post.txt").write_text(posted(ione(), "bbcode"), encoding="utf-8")
    assert "legal" in tales("import", "post.txt", "--dry-run").stdout
    assert folder.sheet_paths() == []
    for _ in range(2):
        assert tales("import", "post.txt").exit_code == 0
    assert [path.stem for path in folder.sheet_paths()] == ["captain-ione-2", "captain-ione"]
    assert tales("import", "post.txt", "-o", "post.txt").exit_code == 2


def test_a_party_export_gives_its_first_sheet_and_keeps_the_rest():
    post = render([ione(), animals.moss()], "markdown", ExportOptions()).content.decode()
    imported = read(f"Here we all are!\n\n{post}")
    assert essentials(imported.character) == essentials(ione())
    assert "Here we all are!" in imported.character.notes and "Turtle" in imported.character.notes
    assert '"Moss" is another sheet' in str(imported.report)


@given(seeds, st.text(max_size=20))
def test_a_mangled_post_gives_a_sheet_that_saves_or_a_refusal(seed, junk):
    rng = Random(seed)
    character = rng.choice((wanderer(seed % 5), animals.moss()))
    post = rng.choice([posted(character, rng.choice(POSTED)), rng.choice(list(LAYOUTS.values()))])
    pieces = (junk, "", "\n", "9" * 30, "-1", "٣", "²", ": ", "(", ")", ",", "|", "\t", "[*]", "  ")
    for _ in range(rng.randint(1, 25)):
        start = rng.randrange(len(post) + 1)
        post = post[:start] + rng.choice(pieces) + post[start + rng.choice((0, 1, 5, 40)) :]
    outcome = read_post(post, NO_LIBRARY, DAY)
    if isinstance(outcome, Done):
        assert decode_sheet(encode(outcome.value.character), "x") == outcome.value.character
    else:
        assert isinstance(outcome, Refusal) and outcome.reason
