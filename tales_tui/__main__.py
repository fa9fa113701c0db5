"""The `tales` command's entry point, and `python -m tales_tui`."""

import gc
import os


def run() -> None:
    # Or else pydantic reads the metadata of every installed package, looking for its plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Importing makes almost no garbage, so collecting during it is wasted time.
    gc.disable()
    from tales_tui.cli import main, streams

    gc.freeze()
    gc.enable()
    streams.prepare()
    main(prog_name="tales")


if __name__ == "__main__":
    run()
