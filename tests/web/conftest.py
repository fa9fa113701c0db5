import pytest
from starlette.testclient import TestClient

from tales_tui.app.inviting import invited, open_doors
from tales_tui.tavern.model import Entry, Hero, Item, Minion
from tales_tui.web.gate import Names
from tales_tui.web.site import Site
from tests.support.animals import moss
from tests.support.browsing import Browser
from tests.support.files import saved
from tests.support.heroes import ione, owned
from tests.support.sessions import workspace_on

HERE = "http://127.0.0.1:8421"
RING = Item(
    name="Odd ring",
    magic=True,
    identified=False,
    notes="It is cursed.",
    traits=[owned("Environmental", "Cursed marsh"), owned("Wraith", power=True, free=True)],
)


class Group:
    """Sam plays Ione and Moss, and Kim plays Bo. The GM has a monster."""

    def __init__(self, folder):
        self.folder = folder
        ledger = [Entry(xp=1, treasure=1, reason="Won")]
        own = ione().but(items=[*ione().items, RING], ledger=ledger, minions=[Minion(name="Rex")])
        self.ione, self.moss = saved(folder, own), saved(folder, moss())
        self.bo = saved(folder, Hero(name="Bo", private_notes="Bo is the traitor."))
        self.troll = saved(folder, Hero(name="Lurking Troll", kind="monster"))
        self.links = {
            "gm": open_doors(folder.path, HERE),
            "sam": invited(folder, "Sam", [self.ione, self.moss]).value.run().value,
            "kim": invited(folder, "Kim", [self.bo]).value.run().value,
        }
        self.restart()

    def restart(self, names=None):
        self.app = Site(workspace_on(self.folder), names or Names([])).app()

    def browser(self, who=""):
        return Browser(self.links.get(who, who), TestClient(self.app, HERE))

    def read(self, path):
        return workspace_on(self.folder).read(path)


@pytest.fixture
def group(folder):
    return Group(folder)


@pytest.fixture
def sam(group):
    return group.browser("sam")


@pytest.fixture
def gm(group):
    return group.browser("gm")
