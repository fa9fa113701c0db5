"""A real `tales serve`, and a visitor with no script who reads its pages and sends its forms."""

import html
import json
import re
import subprocess
import sys
from contextlib import contextmanager

import httpx

from tales_tui.core.offers import Offer
from tales_tui.web.wire import written_offer

TABS = (
    "stats",
    "traits",
    "items",
    "ledger",
    "play",
    "sheet",
    "minions",
    "plans",
    "history",
    "more",
)


@contextmanager
def serving(folder, *options):
    """Yields the process and the GM's link."""
    command = [sys.executable, "-m", "tales_tui", "serve", "--port", "0", "--no-open", *options]
    with subprocess.Popen([*command, "--dir", folder], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, server.stdout.readline().strip()
        finally:
            server.terminate()


def hidden_fields(page, form="act"):
    inside = re.search(f'<form[^>]* id="{form}".*?</form>', page, re.DOTALL)[0]
    found = re.findall('type="hidden" name="(.*?)" value="(.*?)"', inside)
    return {name: html.unescape(value) for name, value in found}


def text_of(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


def offers_on(page):
    return [json.loads(html.unescape(v)) for v in re.findall('name="offer" value="(.*?)"', page)]


class Browser:
    def __init__(self, link="", client=None):
        self.client = client or httpx.Client(base_url=link.partition("/join/")[0], trust_env=False)
        self.client.follow_redirects = True
        if link:
            self.go(link)

    def go(self, address):
        self.response = self.client.get(address)
        return self

    @property
    def page(self):
        return self.response.text

    @property
    def text(self):
        return text_of(self.page)

    def press(self, action, /, offer=None, **args):
        """As a button on this page would, whether or not the page has one."""
        sent = written_offer(offer or Offer(action, args, ready=True))
        self.response = self.client.post(
            self.response.url, data={**hidden_fields(self.page), "offer": sent}
        )
        return self

    def follow(self, label):
        links = re.findall(r'<a [^>]*?href="([^"]*)"([^>]*)>(.*?)</a>', self.page, re.DOTALL)
        return self.go(
            next(html.unescape(to) for to, tag, words in links if label in text_of(words) + tag)
        )

    def tap(self, label):
        """The first button on the page with those words."""
        buttons = re.findall(r'<button [^>]*?value="([^"]*)"[^>]*>(.*?)</button>', self.page)
        sent = next(html.unescape(offer) for offer, words in buttons if label in text_of(words))
        self.response = self.client.post(
            self.response.url, data={**hidden_fields(self.page), "offer": sent}
        )
        return self

    def send(self, **typed):
        """The open dialog's form, with those text fields."""
        data = hidden_fields(self.page, "asking") | {f"text.{k}": v for k, v in typed.items()}
        self.response = self.client.post(self.response.url, data=data)
        return self
