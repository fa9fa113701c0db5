"""Discord's messages."""

import re

from hypothesis import given
from hypothesis import strategies as st

from tales_tui.core.sheet import Row, Section, Sheet
from tales_tui.formats.export import ExportOptions, render
from tales_tui.formats.messages import rejoined
from tales_tui.tavern.model import Hero, Item
from tales_tui.tui import clipboard
from tests.support.files import saved
from tests.support.heroes import ione, veteran
from tests.support.pilots import playing

PIECES = [
    *(
        "word ",
        "Ends. ",
        "*",
        "**",
        "\\",
        "_",
        "`",
        "||",
        "🦊",
        "伊",
        "e\u0301",
        "👩‍👩‍👧",
        "\n",
        "\n\n",
    ),
    *("@everyone", "a@b", "https://example.com/a_b*c ", "---8<---\n", "> ", "# ", ":skull:", "<"),
]
TEXTS = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([1, 3, 150, 1100])), max_size=5)
TEXTS = TEXTS.map(lambda runs: "".join(piece * times for piece, times in runs))


def messages(subject):
    return render([subject], "discord", ExportOptions()).messages


def length(message):
    return len(message.encode("utf-16-le")) // 2


def test_a_veteran_is_split_before_a_heading_or_a_row(tales, folder):
    printed = tales("export", saved(folder, veteran()), "--format", "discord").stdout
    parts = printed.split("\n---8<---\n")
    assert len(parts) > 2 and max(map(length, parts)) <= 2000
    for part in parts:
        assert part.startswith(("# ", "## ", "- **", "**", "`")) and "|:-" not in part
        assert not part.splitlines()[-1].startswith("#")
    assert len(messages(ione())) == 1


def test_a_long_paragraph_is_split_after_a_sentence():
    notes = " ".join(f"This is sentence number {n}." for n in range(200))
    first, *rest = messages(Hero(name="A", notes=notes))
    assert len(rest) == 3 and all(part.endswith(".") for part in (first, *rest))
    assert all(part.startswith("> …\u200b This is") for part in rest)
    assert f"> {notes}" in rejoined("\n".join((first, *rest)))


@given(TEXTS, TEXTS, st.sampled_from(["figures", "fields", "entries", "sums", "prose"]))
def test_any_text_fits_and_no_markup_is_cut(label, text, layout):
    row = Row(label, "1" if layout == "sums" else text, (label,), text)
    for message in messages(Sheet("A" + label, "G", (), (Section(label, layout, (row,)),), ())):
        assert 0 < length(message) <= 2000 and message == message.strip()
        assert "@everyone" not in message and "---8<---" not in message
        for line in message.split("\n"):
            bare = re.sub(r"\\.|<https://[^\s<>]+>|^`1`", "", line).removeprefix("> ")
            assert bare.count("**") % 2 == 0
            assert not re.search(r"[\\*_`<>]|\|\|", bare.replace("**", ""))


@given(TEXTS)
def test_no_word_of_the_notes_is_lost(text):
    hero = Hero(name="A", notes=text[:20_000], items=[Item(name="B")])
    notes = rejoined("\n".join(messages(hero))).partition("## Notes\n")[2]
    read = re.sub(r"(?m)^> |\\(.)|<(https://[^\s<>]+)>", r"\1\2", notes).replace("\u200b", "")
    assert read.replace("@%65", "@e").split() == hero.notes.split()


async def test_the_dialog_copies_one_message_at_a_time(folder, monkeypatch):
    copied = []

    async def copy(app, text):
        copied.append(text)
        return True

    monkeypatch.setattr(clipboard, "copy", copy)
    parts = messages(veteran())
    async with playing(folder, veteran()) as player:
        await player.press("x")
        whole = render([veteran()], "text", ExportOptions()).content.decode()
        assert player.sees(f"Preview · {len(whole):,} characters")
        await player.press(*["right"] * 4)
        assert player.sees(f"Message 1 of {len(parts)} · {length(parts[0]):,} characters")
        await player.press("c")
        assert player.sees("Copied message 1 of") and player.sees("Message 2 of")
        await player.press("c", "N", "N", "c")
        assert copied == [parts[0], parts[1], parts[0]]
