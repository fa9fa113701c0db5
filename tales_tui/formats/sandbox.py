"""Running a stranger's template. Jinja's sandbox keeps it from files, but only a process of its
own can be stopped in the middle of a loop or a huge sum."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

SECONDS = 5
MEMORY = 512 * 2**20
CHARACTERS = 1_000_000
WATCHED = sys.platform in ("darwin", "win32")
"""Where a process can't limit its own memory."""
_TOO_MUCH = f"It was stopped for using more than {MEMORY >> 20} MiB of memory"


class TemplateFailed(Exception):
    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause, self.line = cause, line


def _memory_of(pid: int) -> int:
    import psutil

    try:
        process = psutil.Process(pid)  # on Windows a launcher, whose child is Python
        return sum(each.memory_info().rss for each in (process, *process.children()))
    except psutil.Error:  # it has just ended
        return 0


def _run(job: bytes) -> bytes:
    package = str(Path(__file__).parents[2])
    paths = os.pathsep.join(filter(None, (os.environ.get("PYTHONPATH"), package)))
    # -P, or a jinja2.py in a folder that someone sent would be imported.
    command = [sys.executable, "-P", "-m", "tales_tui.formats.sandboxed"]
    pipe, deadline = subprocess.PIPE, time.monotonic() + SECONDS
    env = {**os.environ, "PYTHONPATH": paths}
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=env) as process,
        ThreadPoolExecutor(1) as thread,
    ):
        talk = thread.submit(process.communicate, job)
        try:
            while not wait([talk], timeout=0.01).done:
                if time.monotonic() > deadline:
                    raise TemplateFailed(f"It was stopped for taking more than {SECONDS} seconds")
                if WATCHED and _memory_of(process.pid) > MEMORY:
                    raise TemplateFailed(_TOO_MUCH)
        finally:
            process.kill()
        return talk.result()[0]


def fill(source: str, escaping: str, each: list[dict[str, Any]]) -> list[str]:
    """The template, once for each set of variables. Raises `TemplateFailed`."""
    limits = {"seconds": SECONDS, "memory": -1 if WATCHED else MEMORY, "characters": CHARACTERS}
    job = {"source": source, "escaping": escaping, "each": each, **limits}
    try:
        result = json.loads(_run(json.dumps(job).encode()))
    except OSError as error:
        raise TemplateFailed(f"It could not be started: {error.strerror}") from None
    except ValueError:
        raise TemplateFailed("It stopped with no result, perhaps for lack of memory") from None
    if "memory" in result:
        raise TemplateFailed(_TOO_MUCH)
    if "cause" in result:
        raise TemplateFailed(result["cause"], result["line"])
    filled: list[str] = result["filled"]
    return filled
