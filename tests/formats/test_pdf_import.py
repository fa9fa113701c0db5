"""The character inside a PDF."""

import io
from pathlib import Path
from random import Random

import pytest
from pypdf import PdfWriter

from tales_tui.formats.pdf_files import seal
from tales_tui.storage.folder import Folder
from tales_tui.tavern.trackers import trackers
from tests.support import animals
from tests.support.files import saved
from tests.support.heroes import AWKWARD, ione, wanderer
from tests.support.pilots import playing
from tests.support.printed import necromancer, picture, reader, tick

PDF = Path("sheet.pdf")


@pytest.fixture
def printed(tales, folder):
    def export(*characters, flags=()):
        paths = [saved(folder, character) for character in characters]
        assert tales("export", *paths, "-o", PDF, "--force", *flags).exit_code == 0
        return PDF.read_bytes()

    return export


def arrived():
    return [character for _, character in Folder(Path("elsewhere")).sheets()]


def take(tales, *more, file=PDF, **how):
    return tales("import", file, "--dir", "elsewhere", *more, **how)


def refusal(tales, content):
    PDF.write_bytes(content)
    result = take(tales)
    assert result.exit_code == 2 and not Path("elsewhere").exists()
    assert len(result.stderr.splitlines()) == 1 and "sheet.pdf" in result.stderr
    return result.stderr


def holding(files):
    writer = PdfWriter()
    writer.add_blank_page(100, 100)
    for name, content in files.items():
        writer.add_attachment(name, content)
    return written(writer)


def written(writer):
    writer.write(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("seed", range(3))
def test_with_private_a_party_comes_back_whole(tales, printed, seed):
    party = [necromancer(), animals.wanderer(seed, texts=AWKWARD), wanderer(seed, texts=AWKWARD)]
    printed(*party, flags=["--private", "--brief", "--cut-outs"])
    assert take(tales).exit_code == 0
    assert len(arrived()) == 3 and all(character in arrived() for character in party)


def test_without_private_no_secret_is_in_the_file(tales, printed):
    hero = necromancer()
    (source,) = reader(printed(hero)).attachments["character-1.toml"]
    assert [s for s in (b"Fears", b"Cursed", b"Glowing", b"Lichdom") if s in source] == []
    take(tales)
    (back,) = arrived()
    assert back.but(items=hero.items, plans=hero.plans, private_notes=hero.private_notes) == hero


def test_it_takes_standard_input_any_name_a_dry_run_and_an_output(tales, printed):
    content = printed(ione(), flags=["--private"])
    assert "not saved" in take(tales, "--dry-run").stdout and not Path("elsewhere").exists()
    take(tales, file="-", input=content)
    take(tales, file=PDF.rename("download"))
    assert arrived() == [ione()] * 2
    assert take(tales, "-o", "mine.toml", file="download").exit_code == 0
    assert "already exists" in take(tales, "-o", "mine.toml", file="download").stderr
    printed(ione(), animals.moss())
    assert "2 characters" in take(tales, "-o", "both.toml").stderr


def test_padding_before_or_after_it_does_no_harm(tales, printed):
    content = printed(ione(), flags=["--private"])
    for padded in (b"\xef\xbb\xbf" + content, content + bytes(5000)):
        take(tales, file="-", input=padded)
    assert arrived() == [ione()] * 2


def test_ticks_made_in_a_viewer_are_marked_on_the_sheet(tales, printed):
    hero = necromancer()
    key = {t.name: f"tracker-{n}" for n, t in enumerate(trackers(hero))}
    printed(hero)
    ticks = {
        "damage": [1],
        "bolsters": [3],
        "minion-0-damage": [1, 3],
        "minion-0-tracker-0": [1],
        key["Tumble"]: [1],
        key["Ammo (Bow)"]: [1],
        key["Souls"]: [1, 2],
        key["Luck"]: [],
        key["Size changed"] + "-2": [1],
    }
    tick(PDF, ticks)
    assert take(tales).stdout.count("Ticked in the PDF") == len(ticks)
    (back,) = arrived()
    values = {t.name: t.value for t in trackers(back) if t.value}
    assert values == {"Tumble": 1, "Ammo (Bow)": 2, "Souls": 2, "Size changed": 2}
    assert (back.play.damage, back.play.bolsters, back.play.conditions) == (0, 1, ("Soaked",))
    assert (back.minions[0].play.damage, back.minions[0].traits[0].marked) == (2, 1)


def test_a_tick_that_the_sheet_cannot_take_is_named(tales, printed):
    printed(necromancer())
    tick(PDF, {"damage": []})
    assert "left out. A Condition's box" in take(tales).stdout
    assert arrived()[0].play.damage == 1


def test_a_childs_hearts_specks_and_coins_come_back(tales, printed):
    printed(animals.moss().but(purse={"drops": 3, "shards": 1}))
    tick(PDF, {"hp": [1, 2, 3], "specks": [1], "drops": [1], "gems": [1, 2]})
    take(tales)
    (back,) = arrived()
    assert (back.play.hp, back.play.specks) == (9, 1)
    assert back.purse.amounts() == {"gems": 2, "shards": 1, "drops": 1}


def test_the_portrait_travels_too(tales, folder):
    sheet = saved(folder, ione())
    tales("do", sheet, "portrait", picture("face.png"))
    tales("export", sheet, "-o", PDF, "--private")
    take(tales)
    (back,), name = arrived(), folder.read(sheet).portrait
    assert back == folder.read(sheet)
    copies = (Path(home, "portraits", name).read_bytes() for home in ("elsewhere", "characters"))
    assert next(copies) == next(copies)


def test_someone_elses_pdf_is_refused(tales):
    assert "no character inside" in refusal(tales, holding({}))
    assert "no character inside" in refusal(tales, holding({"character-1.toml": b'name = "X"'}))
    assert "is not a PDF" in refusal(tales, b"Name: Ione")
    tales("export", "--blank", "-o", PDF, "--force")
    assert "no character inside" in refusal(tales, PDF.read_bytes())


def test_an_encrypted_pdf_is_refused(tales, printed):
    writer = PdfWriter(clone_from=io.BytesIO(printed(ione())))
    writer.encrypt("secret", algorithm="RC4-128")
    assert "encrypted" in refusal(tales, written(writer))


def test_a_pdf_past_a_limit_is_refused(tales):
    assert "limit of 32 MiB" in refusal(tales, b"%PDF-1.7\n" + bytes(32 * 2**20))
    many = {f"character-{n}.toml": b"" for n in range(1, 202)}
    assert "limit of 200 characters" in refusal(tales, holding(many))
    big = b"#" * 5 * 2**20
    sealed = {"character-1.toml": seal(big) + b"\n" + big}
    assert "limit of 4 MiB" in refusal(tales, holding(sealed))


def test_a_damaged_pdf_is_refused_or_else_gives_the_very_character(tales, printed):
    content, rng, refused = printed(ione(), flags=["--private"]), Random(1), 0
    assert "damaged" in refusal(tales, content[: len(content) // 2])
    start = content.index(b"/EmbeddedFile")
    for place in [*range(start, start + 1500, 100), *rng.sample(range(len(content) - 40), 25)]:
        PDF.write_bytes(content[:place] + rng.randbytes(40) + content[place + 40 :])
        result = take(tales)
        assert result.exit_code == 0 or len(result.stderr.splitlines()) == 1
        refused += result.exit_code == 2
    assert refused > 3 and set(arrived()) == {ione()}


def test_the_gm_can_review_a_pdf(tales, printed):
    printed(ione())
    assert "Captain Ione" in tales("review", "--post", PDF).stdout


async def test_the_roster_imports_a_pdf_by_its_path(folder, printed):
    printed(animals.moss())
    folder.sheet_paths()[0].unlink()
    async with playing(folder) as player:
        await player.press("i", *"sheet.pdf", "ctrl+s")
    assert [character.name for _, character in folder.sheets()] == ["Moss"]


def test_a_pdf_that_was_made_earlier_is_still_read(tales):
    sample = Path(__file__).with_name("2") / "portrait.pdf"
    take(tales, file=sample)
    assert arrived() == [Folder(sample.parent).read(sample.with_suffix(".toml"))]
