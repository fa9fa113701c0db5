"""A picture of each screen. After a deliberate change, renew them with --snapshot-update."""

import pytest

from tests.support.pilots import press
from tests.tools.pictures import SCENES, stage


@pytest.mark.parametrize("name", SCENES)
def test_screen(snap_compare, folder, name):
    scene = SCENES[name]

    async def act(pilot):
        await pilot.pause()
        await press(pilot, *scene.keys)

    assert snap_compare(stage(folder, scene), terminal_size=scene.size, run_before=act)
