"""Speed and memory beside their baselines, on an installed copy in a real pty. Linux only.

make bench, or: uv run python -m tests.tools.benchmark [RUNS [table]]

Builds the wheel, installs it with compiled bytecode, and prints the table in docs/performance.md.
Each round measures every case once, so that a slow spell falls on a case and its baseline alike.
"""

import os
import platform
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from tales_tui.app.audit import read_post
from tales_tui.app.workspace import Workspace
from tales_tui.core.library import NO_LIBRARY
from tales_tui.games import game_named
from tales_tui.storage.encoding import encode
from tales_tui.tavern.catalogue import TraitPack, catalogue
from tales_tui.tavern.model import Hero
from tests.support.heroes import DAY, done, ione, veteran
from tests.support.terminal import Terminal

BARE_APP = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    BINDINGS = [("plus", "bump")]

    def compose(self):
        yield Static("Ready")

    def action_bump(self):
        self.query_one(Static).update("Bumped")

Bare().run()
"""
BARE_SEARCH = """
from textual.app import App
from textual.widgets import Input, OptionList

class Bare(App):
    def compose(self):
        yield Input(placeholder="Ready")
        yield OptionList()

    def on_input_changed(self, event):
        self.query_one(OptionList).set_options(f"Found {event.value} {n}" for n in range(30))

Bare().run()
"""
FIFTEEN_MODELS = "from pydantic import BaseModel\n" + "".join(
    f"class M{n}(BaseModel):\n    name: str\n    size: int = 0\n    tags: tuple[str, ...] = ()\n"
    for n in range(15)
)
SIZE = (120, 40)
STAT_KEY = "stat key, with its save"
# What each does, the keys that lead up to it, the key, and what it brings to the screen.
TABLE_KEYS = {
    "marking a hero": ("", "+", "Hero A: Took"),
    "moving the selection": ("", "j", "Hero B ─"),
    "passing the turn": ("", "n", "Gave the turn"),
    "marking a monster": ("\x1b[Fk", "+", "Beast 29a: Took"),
    "undo": ("", "u", "Undo:"),
}
# What is measured, its baseline, and the most that their ratio may be.
ROWS = (
    ("first frame of `tales edit`", "bare app, first frame", 1.6),
    ("stat key, with its save", "bare search, key", 2),
    ("search key, 5,391 traits", "bare search, key", 2),
    ("search key with a typo, 5,391 traits", "bare search, key", 2),
    ("`tales show`", "15 pydantic models", 1.8),
    ("PDF export", "`tales show`", 2),
    ("`tales check`, 1,000 sheets", "`tales check`, 100 sheets", 10),
    ("roster, 1,000 sheets", "roster, 100 sheets", 10),
    ("key while 1,000 sheets load", "bare search, key", None),
    ("a veteran's stat key", "stat key, with its save", 2),
    ("a veteran's save, after 2,000 changes", "a new hero's save", 1.3),
    ("reading a post, ten times as long", "reading a post", 10),
    *((f"{key} at a table of 8 heroes and 30 monsters", STAT_KEY, 2) for key in TABLE_KEYS),
    ("`tales do`, raising a stat", "`tales show`", 1.3),
    ("`tales do`, buying a trait", "`tales show`", 1.3),
    ("stat key, with its save", "bare app, key", None),
    ("search key, 5,391 traits", "bare app, key", None),
)


def install(place):
    uv = shutil.which("uv") or os.environ["UV"]
    subprocess.run([uv, "build", "-q", "--wheel", "--out-dir", place / "dist"], check=True)
    subprocess.run([uv, "venv", "-q", place / "env"], check=True)
    wheel = next((place / "dist").glob("*.whl"))
    command = [uv, "pip", "install", "-q", "--compile-bytecode", "--python", place / "env", wheel]
    subprocess.run(command, check=True)
    return place / "env" / "bin"


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def write_sheets(place):
    write(place / "one" / "ione.toml", encode(ione()))
    write(place / "one" / "bram.toml", encode(veteran()))
    write(place / "big" / "ione.toml", encode(ione()))


def write_fight(place):
    """Thirty monsters with sheets of their own, and a log of a few rounds."""
    rng, game, folder = Random(1), game_named("tavern-tales"), place / "fight"
    for letter in "ABCDEFGH":
        hero = done(game.surprise(f"Hero {letter}", NO_LIBRARY, rng))
        write(folder / f"hero-{letter.lower()}.toml", encode(hero))
    for n in range(30):
        monster = done(game.monster(f"Beast {n}a", NO_LIBRARY, rng, (), "", 20))
        write(folder / f"beast-{n}.toml", encode(monster))
    table = Workspace(folder).table()
    for n in range(30):
        done(table.perform("add-monster", {"monster": f"Beast {n}a"}))
    for n in range(100):
        done(table.perform("next-turn", {}))
        done(table.figure(f"Beast {n // 2 % 30}a").perform("heal" if n % 2 else "damage", {}))


def write_crowds(place):
    rng, shipped = Random(1), list(catalogue().traits)
    words = " ".join(trait.summary for trait in shipped).split()
    traits = [
        rng.choice(shipped).but(
            name=f"{rng.choice(words).title()} {rng.choice(words)} {n}",
            summary=" ".join(rng.choices(words, k=28)),
        )
        for n in range(5000)
    ]
    write(place / "big" / "packs" / "big.toml", encode(TraitPack(traits=traits)))
    for n in range(1000):
        sheet = encode(done(game_named("tavern-tales").surprise("", NO_LIBRARY, rng)))
        for count in (100, 1000):
            if n < count:
                write(place / str(count) / f"hero-{n}.toml", sheet)


def time_saves(place, figures):
    """In CPU time and in this process, as the wait for the disk would hide any difference."""

    def edits(session, count):
        heroes = [session.owner.but(play={"bolsters": n}) for n in (1, 2)]
        start = process_time()
        for n in range(count):
            session.file.change(heroes[n % 2], "Bolstered")
        return (process_time() - start) * 1000 / count

    workspace = Workspace(place / "saves")
    old, new = workspace.start(veteran()), workspace.start(Hero(name="Ash"))
    edits(old, 2000)
    for _ in range(9):
        figures["a veteran's save, after 2,000 changes"].append(edits(old, 20))
        figures["a new hero's save"].append(edits(new, 20))


def application(times):
    """A post in a player's own layout. Its lists and its story are `times` as long as usual."""
    traits = [trait for trait in catalogue().traits if not trait.asks][: 4 * times]
    return "\n".join(
        [
            "[b]Name:[/b] Ione Marsh\nBrawn -1, Finesse +2, Mind +1, Spirit 0\n\n[b]Traits[/b]",
            *(f"[*][b]{t.name}[/b] ({t.category}): she learned it at sea." for t in traits),
            "\n[b]Gear[/b]",
            *(f"[*]Cutlass {n} - Melee (Light), 1 slot" for n in range(3 * times)),
            "\n[b]Backstory[/b]",
            *["She ran the Gull onto the Teeth, and will not say why. " * 4] * (4 * times),
        ]
    )


def time_posts(figures):
    """In CPU time and in this process, as starting the program would hide any difference."""
    posts = {"reading a post": application(1), "reading a post, ten times as long": application(10)}
    for _ in range(21):
        for name, post in posts.items():
            start = process_time()
            done(read_post(post, NO_LIBRARY, DAY))
            figures[name].append((process_time() - start) * 1000)


class Round:
    def __init__(self, bin_folder, place, figures):
        self.python, self.tales = bin_folder / "python", bin_folder / "tales"
        self.place, self.figures = place, figures
        env = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "TEXTUAL"))}
        self.options = {"cwd": place, "env": {**env, "XDG_CONFIG_HOME": str(place)}}

    def note(self, name, start):
        self.figures[name].append((perf_counter() - start) * 1000)

    def process(self, name, *command):
        start = perf_counter()
        subprocess.run(command, check=True, capture_output=True, **self.options)
        self.note(name, start)

    def launch(self, name, until, *command):
        start = perf_counter()
        terminal = Terminal(*command, size=SIZE, **self.options)
        terminal.wait_for(until)
        self.note(name, start)
        return terminal

    def key(self, name, terminal, keys, until, settle=0.6):
        terminal.idle(settle)
        start = perf_counter()
        terminal.type(keys, until)
        self.note(name, start)

    def at_rest(self, name, terminal):
        def status(field):
            lines = Path(f"/proc/{terminal.process.pid}/status").read_text().splitlines()
            return next(int(line.split()[1]) for line in lines if line.startswith(field))

        def cpu_ms():
            tasks = Path(f"/proc/{terminal.process.pid}/task").glob("*/schedstat")
            return sum(int(task.read_text().split()[0]) for task in tasks) / 1e6

        terminal.idle(0.5)
        before = cpu_ms()
        terminal.idle(2)
        self.figures[f"{name}: idle CPU, % of a core"].append((cpu_ms() - before) / 20)
        self.figures[f"{name}: peak memory, MiB"].append(status("VmHWM") / 1024)

    def table(self):
        shutil.rmtree(self.place / "table", ignore_errors=True)
        shutil.copytree(self.place / "fight", self.place / "table")
        command = self.tales, "--dir", "table"
        with self.launch("roster, 38 sheets", "38 sheets", *command) as table:
            self.key("opening that table", table, "t", "Beast 0a")
            for name, (before, key, until) in TABLE_KEYS.items():
                table.type(before)
                self.key(f"{name} at a table of 8 heroes and 30 monsters", table, key, until, 1)

    def run_table_alone(self):
        write_sheets(self.place)
        with self.launch(ROWS[0][0], "Spirit", self.tales, "edit", "one/ione.toml") as editor:
            self.key(STAT_KEY, editor, "+", "Raised")
        self.table()

    def run(self):
        write_sheets(self.place)
        edit = self.tales, "edit"
        with self.launch("bare app, first frame", "Ready", self.python, "-c", BARE_APP) as bare:
            self.key("bare app, key", bare, "+", "Bumped")
            self.at_rest("bare app", bare)
        with self.launch(
            "bare search, first frame", "Ready", self.python, "-c", BARE_SEARCH
        ) as bare:
            self.key("bare search, key", bare, "t", "Found t")
        with self.launch(ROWS[0][0], "Spirit", *edit, "one/ione.toml") as editor:
            self.key(ROWS[1][0], editor, "+", "Raised")
            self.key("a later stat key, with its save", editor, "-", "Lowered")
            self.at_rest("editor", editor)
        self.table()
        with self.launch("first frame, a veteran", "Spirit", *edit, "one/bram.toml") as editor:
            self.key("a veteran's stat key", editor, "+", "Raised")
        with self.launch(
            "first frame, beside the big pack", "Spirit", *edit, "big/ione.toml"
        ) as big:
            self.key("opening Traits, 5,391 traits", big, "2", "5391")
            big.type("/")
            self.key(ROWS[2][0], big, "t", "Catalogue", settle=1)
            big.type("umb")
            big.idle(0.3)
            big.type("e")
            self.key(ROWS[3][0], big, "k", "“tumbek”")
        for count in (100, 1000):
            name = f"{count:,} sheets"
            roster = self.tales, "--dir", str(count)
            self.launch(f"roster, {name}", f"{count} sheets", *roster).__exit__()
            self.process(f"`tales check`, {name}", self.tales, "check", str(count))
        with self.launch("roster, first sheets of 1,000", "Reading", *roster) as loading:
            self.key("key while 1,000 sheets load", loading, "j", "hero-1.toml", settle=0)
        self.process("15 pydantic models", self.python, "-c", FIFTEEN_MODELS)
        self.process("`tales show`", self.tales, "show", "big/ione.toml")
        write_sheets(self.place)
        do = self.tales, "do", "one/ione.toml"
        self.process("`tales do`, raising a stat", *do, "raise", "brawn")
        self.process("`tales do`, buying a trait", *do, "buy", "Strong Back")
        self.process("PDF export", self.tales, "export", "big/ione.toml", "-o", "i.pdf", "--force")


def report(figures, runs):
    print(f"Median of {runs}; Python {platform.python_version()}, {os.cpu_count()} cores.\n")
    print("| what | ms | baseline | ms | ratio | target |\n| --- | --: | --- | --: | --: | --: |")
    for name, baseline, target in (row for row in ROWS if {*row[:2]} <= figures.keys()):
        ours, theirs = median(figures[name]), median(figures[baseline])
        aim = f"{target}x" if target else ""
        if target and ours / theirs > target:
            aim += " (missed)"
        print(f"| {name} | {ours:.0f} | {baseline} | {theirs:.0f} | {ours / theirs:.2f}x | {aim} |")
    print("\n| also measured (ms unless it says) | |\n| --- | --: |")
    for name in sorted(figures.keys() - {name for row in ROWS for name in row[:2]}):
        print(f"| {name} | {median(figures[name]):.{int('CPU' in name)}f} |")


def main(runs=9, only=""):
    """With "table", only the keys at the table and their baseline."""
    with TemporaryDirectory() as scratch:
        place, figures = Path(scratch), defaultdict(list)
        bin_folder = install(place)
        write_fight(place)
        if not only:
            write_crowds(place)
        run = Round.run_table_alone if only else Round.run
        run(Round(bin_folder, place, defaultdict(list)))  # to warm the caches
        for _ in range(int(runs)):
            run(Round(bin_folder, place, figures))
        if not only:
            time_saves(place, figures)
            time_posts(figures)
    report(figures, runs)


if __name__ == "__main__":
    main(*sys.argv[1:])
