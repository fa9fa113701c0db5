"""What any release saved still opens whole. The files in tests/formats/ are never edited."""

import json
import tomllib
from pathlib import Path

import pytest

from tales_tui.api import check
from tales_tui.core.model import FORMAT
from tales_tui.games import campaign_model, table_model
from tales_tui.storage.encoding import plain
from tales_tui.storage.folder import TABLE
from tales_tui.storage.library import CAMPAIGN
from tales_tui.storage.reading import decode, decode_pack, decode_sheet

SAMPLES = Path(__file__).parents[1] / "formats"


def test_every_format_has_samples():
    assert sorted(int(folder.name) for folder in SAMPLES.glob("[0-9]*")) == [*range(1, FORMAT + 1)]


@pytest.mark.parametrize("path", sorted(SAMPLES.rglob("*.toml")), ids=lambda path: path.name)
def test_every_saved_value_is_read(path):
    raw = path.read_bytes()
    if model := {CAMPAIGN: campaign_model(), TABLE: table_model()}.get(path.name):
        value = decode(model, raw, path)
    else:
        value = (decode_pack if path.parent.name == "packs" else decode_sheet)(raw, path)
    assert plain(value) == tomllib.loads(raw.decode())


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*/totals.json")))
def test_the_totals_are_what_they_were(path):
    for name, totals in json.loads(path.read_text()).items():
        assert check(path.with_name(name))["totals"].items() >= totals.items()
