"""The server beside a bare Starlette route, and under 50 players at once.

python -m tests.tools.serve_benchmark [SECONDS OF LOAD]
"""

import html
import re
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlencode, urlsplit

from tales_tui.api import open_sheet
from tales_tui.app.inviting import invited
from tales_tui.core.offers import Offer
from tales_tui.storage.folder import Folder
from tales_tui.web.wire import written_offer
from tests.support.browsing import Browser, hidden_fields, serving
from tests.support.files import saved
from tests.support.heroes import ione

ROUNDS, PLAYERS = 300, 50
WORDS = ["talk to ghosts", "sneak", "fire", "heal my friends", "pirate", "swashbukler"]
BARE = """
import socket, sys, uvicorn
from pathlib import Path
from jinja2 import Template
from starlette.applications import Starlette
from starlette.responses import HTMLResponse
from starlette.routing import Route
from tales_tui.storage.writing import write_atomically

PAGE = Template("<ul>{% for name in names %}<li>{{ name }}</li>{% endfor %}</ul>", autoescape=True)

async def edit(request):
    form = await request.form()
    write_atomically(Path(sys.argv[1]), Path(sys.argv[2]).read_bytes())
    return HTMLResponse(PAGE.render(names=[*form, *range(20)]))

listener = socket.create_server(("127.0.0.1", 0))
listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
print(listener.getsockname()[1], flush=True)
app = Starlette(routes=[Route("/", edit, methods=["POST"])])
uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
"""


class Player:
    """Sends what the page's script sends, over one connection."""

    def __init__(self, link, page=""):
        self.connection = HTTPConnection(urlsplit(link).netloc)
        self.connection.connect()
        self.connection.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.cookie, self.address, self.page = "", page, ""
        if page:
            self.connection.request("GET", urlsplit(link).path)
            joined = self.connection.getresponse()
            joined.read()
            self.cookie = joined.headers["set-cookie"].partition(";")[0]
            self.page = self.ask(page, "page")

    def ask(self, address, part, fields=None):
        headers = {
            "Cookie": self.cookie,
            "X-Part": part,
            "Content-Type": "application/x-www-form-urlencoded",
        }
        start = time.perf_counter()
        self.connection.request(
            "POST" if fields else "GET", address, fields and urlencode(fields).encode(), headers
        )
        response = self.connection.getresponse()
        body = response.read()
        self.seconds = time.perf_counter() - start
        assert response.status == 200, body
        return body.decode()

    def press(self, action, **args):
        fields = {**hidden_fields(self.page), "offer": written_offer(Offer(action, args))}
        self.page = self.ask(self.address, "page", fields)
        assert 'id="news" class=""' in self.page, self.page

    def search(self, words):
        self.ask(
            f"{self.address.rpartition('/')[0]}/traits?{urlencode({'search': words})}", "results"
        )


def link_for(folder, name):
    path = saved(folder, ione().but(name=name))
    return invited(folder, name, [path]).value.run().value, f"/sheets/{path.stem}/stats"


def beside_a_bare_route(folder):
    player = Player(*link_for(folder, "Ione"))
    command = [sys.executable, "-c", BARE, folder.path / "bare.txt", folder.path / "ione.toml"]
    times = {"bare": [], "edit": [], "search": []}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            bare = Player(f"//127.0.0.1:{server.stdout.readline().strip()}")
            for n in range(ROUNDS):
                bare.ask("/", "", hidden_fields(player.page))
                times["bare"].append(bare.seconds)
                player.press("lower" if n % 2 else "raise", stat="brawn")
                times["edit"].append(player.seconds)
                player.search(WORDS[n % len(WORDS)])
                times["search"].append(player.seconds)
        finally:
            server.terminate()
    usual = {name: median(each) * 1000 for name, each in times.items()}
    for name in "edit", "search":
        ours, bare = usual[name], usual["bare"]
        print(f"{name}: {ours:.1f} ms, a bare route {bare:.1f} ms, {ours / bare:.2f}x")


def first_visit(folder):
    link, page = link_for(folder, "Newcomer")
    browser = Browser(link)
    moved = len(browser.response.content) + len(
        browser.go(page.replace("stats", "traits")).response.content
    )
    files = {html.unescape(each) for each in re.findall('"(/static/[^"#]*)', browser.page)}
    moved += sum(len(browser.go(file).response.content) for file in files)
    print(f"a first visit, as far as the traits: {moved / 1000:.0f} KB")


def under_load(folder, server, seconds):
    links = [link_for(folder, f"Player {n}") for n in range(PLAYERS)]
    end, waits = time.monotonic() + seconds, []

    def play(link):
        player, edits = Player(*link), 0
        while time.monotonic() < end:
            player.press("lower" if edits % 2 else "raise", stat="brawn")
            waits.append(player.seconds)
            edits += 1
            player.search(WORDS[edits % len(WORDS)])
            player.ask(player.address, "pulse")
        return edits

    with ThreadPoolExecutor(PLAYERS) as pool:
        made = [*pool.map(play, links)]
    kept = [len(open_sheet(folder.path / f"player-{n}.toml").log()) - 1 for n in range(PLAYERS)]
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1])
    print(
        f"{PLAYERS} players for {seconds} s, without a pause: {sum(made):,} edits, "
        f"{sum(made) - sum(kept)} lost, {median(waits) * 1000:.0f} ms each, {peak / 1024:.0f} MiB"
    )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, serving(scratch) as (server, _):
        beside_a_bare_route(folder := Folder(Path(scratch)))
        first_visit(folder)
        under_load(folder, server, int(sys.argv[1]) if sys.argv[1:] else 60)
