"""Every action is in every front end."""

import json

import pytest
from starlette.testclient import TestClient

from tales_tui.api import open_sheet
from tales_tui.app.inviting import open_doors
from tales_tui.core.actions import Form
from tales_tui.core.offers import Menu, Offer
from tales_tui.games import GAMES, game_named
from tales_tui.storage.library import open_pack
from tales_tui.tails.cards import Gear
from tales_tui.tails.catalogue import CardPack
from tales_tui.tails.model import Play as AnimalPlay
from tales_tui.tavern.model import Entry, Extra, Hero, Item, Minion, Play
from tales_tui.tui.panes.choosing import pane_type
from tales_tui.tui.widgets.keys import declared
from tales_tui.web.gate import Names
from tales_tui.web.site import Site
from tests.support.animals import moss
from tests.support.browsing import Browser, hidden_fields
from tests.support.browsing import offers_on as offers_on_page
from tests.support.files import saved
from tests.support.heroes import as_released, owned, rich
from tests.support.pilots import playing
from tests.support.sessions import offers_in, offers_on, workspace_on

BOW = Item(name="Bow", magic=True, identified=False, traits=[owned("Ranged", "Light")])
LOADED = rich(
    traits=[
        owned("Expert", "locks", upgrades=["More"], summary="Old."),
        owned("Cameo", marks=[{"name": "Cameos", "names": ["Odo"]}]),
        as_released("Flight"),
        *map(owned, ("Tumble", "Swarm", "Basic Training", "Gem-Encrusted Hide")),
    ],
    items=[BOW],
    minions=[Minion(name="Rex")],
    plans=[{"name": "Strong", "steps": ["raise brawn", "raise mind"]}],
    play=Play(conditions=["Soaked"], extras=[Extra(name="Luck")]),
    ledger=[Entry(xp=1, reason="Won")],
)
ANIMAL = moss().but(gear=[Gear(name="Bun")], ledger=[{"drops": 1, "reason": "Found"}])
# Between them, every action applies.
CHARACTERS = {
    "tavern-tales": [LOADED, LOADED.but(phase="play"), Hero(name="Troll", kind="monster")],
    "tales-and-tails": [
        ANIMAL,
        ANIMAL.but(calling=None),
        ANIMAL.but(gains=[{"level": 2}], play=AnimalPlay(conditions=[{"name": "Blinded"}])),
        ANIMAL.but(play=AnimalPlay(hp=0)),
        ANIMAL.but(play=AnimalPlay(specks=3)),
    ],
}


@pytest.fixture(params=GAMES)
def sessions(request, folder):
    (folder.path / "campaign.toml").write_text("[rules]\nslots = 9")
    open_pack(folder.path, "cards", CardPack()).save(
        CardPack(species=[moss().species.but(natural_mettle=9)])
    )
    return [workspace_on(folder).open(saved(folder, c)) for c in CHARACTERS[request.param]]


def all_ids(sessions):
    return {action.id for action in game_named(sessions[0].game.id).actions()}


def test_each_is_declared_once_and_explains_itself(sessions):
    actions = [action for action, _ in sessions[0].declared()]
    assert len({action.id for action in actions}) == len(actions)
    for action in actions:
        assert action.title and action.help.endswith(".")
        assert all(param.help or param.choices for param in action.params)
        assert not {"minion", "json", "dir", "dry_run", "plan", "help"} & {
            p.name for p in action.params
        }


def test_the_shell_and_python_take_every_action_and_every_param(sessions, tales):
    found = set()
    for session in sessions:
        listed = json.loads(tales("actions", session.path, "--json").stdout)
        assert listed == open_sheet(session.path).actions()
        for action in listed:
            help = tales("do", session.path, action["id"], "--help").stdout
            assert action["title"] in " ".join(help.split())
            assert all(f"--{p['name'].replace('_', '-')} " in help for p in action["params"])
            found.add(action["id"])
    assert all_ids(sessions) <= found


def offers_by_role(session, tab):
    """On each row, looked at as it would be with that row selected."""
    view = session.view(tab)
    yield from view.offers.items()
    for shown in view.lists:
        for key in (key for key in shown.keys if key is not None):
            yield from shown.offers(key).items()
            if query := shown.detail(key).query:
                yield from session.view(tab, query).offers.items()


def test_every_action_is_offered_by_a_key_of_some_tab(sessions):
    found = set()
    for session in sessions:
        for tab in session.tabs():
            keys = {binding.action for binding in declared(pane_type(session.game.id, tab))}
            for role, step in offers_by_role(session, tab):
                if f"offer('{role}')" in keys:
                    found |= {offer.action for offer in offers_in(step)}
    assert all_ids(sessions) <= found


def test_a_form_asks_only_for_what_its_action_takes(sessions):
    for session in sessions:
        for offer in (o for tab in session.tabs() for o in offers_on(session.view(tab))):
            if not offer.ready and isinstance(form := session.question(offer), Form):
                asked = {name for field in form.fields for name in field.sets or [field.name]}
                params = session.find(offer.action)[0].params
                assert asked | {*offer.args} <= {param.name for param in params}
                assert {p.name for p in params if p.required} <= asked | {*offer.args}


async def test_the_palette_starts_every_action_that_applies(sessions, folder):
    for session in sessions:
        async with playing(folder, path=session.path) as player:
            titles = {command.title for command in player.app.screen.commands()}
        for action in session.actions():
            assert action.title in titles
            asked = session.question(Offer(action.id))
            while isinstance(asked, Menu):
                asked = session.question(asked.steps[0])
            assert isinstance(asked, Form), asked


def test_the_browser_starts_every_action_that_applies(sessions, folder):
    """But for those that write to a path, for which it has downloads."""
    site = Site(workspace_on(folder), Names([])).app()
    gm = Browser(open_doors(folder.path, "http://127.0.0.1"), TestClient(site, "http://127.0.0.1"))
    for session in sessions:
        page = f"/sheets/{session.path.stem}/more"
        offered = {offer["action"]: offer for offer in offers_on_page(gm.go(page).page)}
        missing = {action.id for action in session.actions()} - {*offered}
        assert missing == {"export", "save-as"}
        fields = hidden_fields(gm.page)
        for offer in offered.values():
            asked = gm.client.post(page, data={**fields, "offer": json.dumps(offer)}).text
            dialog = asked.partition("<dialog")[2].partition("</dialog>")[0]
            assert 'name="offer"' in dialog, offer
