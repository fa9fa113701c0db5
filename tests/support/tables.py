"""A folder with a fight in it."""

from tales_tui.formats import text
from tales_tui.tavern.model import Hero
from tales_tui.tavern.rules import Rules
from tests.support.heroes import owned
from tests.support.sessions import workspace_on

TROLL = Hero(
    name="Troll", kind="monster", rules=Rules(challenge_number=5), traits=[owned("Tough as Nails")]
)


def table_in(folder):
    """As after a restart."""
    table = workspace_on(folder).table()
    table.catch_up()
    return table


def posted(folder):
    return " ".join(text.render(table_in(folder).post()).split())


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.path.glob("*.toml")}
