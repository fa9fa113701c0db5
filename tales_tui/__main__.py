"""The `tales` command's entry point, and `python -m tales_tui`."""

import gc

from tales_tui.unused_imports import skip_pydantic_extras


def run() -> None:
    skip_pydantic_extras()
    # Importing makes almost no garbage, so collecting during it is wasted time.
    gc.disable()
    from tales_tui.cli import main, streams

    gc.freeze()
    gc.set_threshold(25_000)  # nor does loading a game, which makes half as many objects
    gc.enable()
    streams.prepare()
    try:
        main(prog_name="tales")
    finally:
        gc.freeze()  # or else leaving starts with a search for garbage


if __name__ == "__main__":
    run()
