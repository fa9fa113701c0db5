"""Running `tales` in a process that gets a real signal just before a chosen step on the disk."""

import os
import signal
import sys
from itertools import count
from tempfile import TemporaryFile
from typing import NamedTuple

from tales_tui.cli import main

_WRITES = ("os.rename", "os.remove", "os.rmdir", "os.mkdir", "os.chmod")


class Ended(NamedTuple):
    status: int
    said: str
    signalled: bool


def before_step(is_it, act):
    """Call `act` once, before the first write that `is_it(event, arguments)` picks."""
    waiting = [act]

    def hook(event, arguments):
        writes = event in _WRITES or (event == "open" and arguments[2] & os.O_CREAT)
        if waiting and writes and is_it(event, arguments):
            waiting.pop()()

    sys.addaudithook(hook)


def step_number(number):
    steps = count()
    return lambda event, arguments: next(steps) == number


def replacing(name):
    return lambda event, arguments: event == "os.rename" and str(arguments[1]).endswith(name)


def cut_off(arguments, number, is_it):
    """Forked, as hundreds of trials can't each wait for Python to start."""
    with TemporaryFile("w+") as output, TemporaryFile() as sent:
        if not (pid := os.fork()):
            try:
                sys.stdout = sys.stderr = output
                signal.signal(signal.SIGINT, signal.default_int_handler)
                for other in (signal.SIGTERM, signal.SIGHUP):
                    signal.signal(other, signal.SIG_DFL)
                before_step(
                    is_it, lambda: (os.write(sent.fileno(), b"!"), os.kill(os.getpid(), number))
                )
                main([str(argument) for argument in arguments])
            except SystemExit as end:
                output.flush()
                os._exit(end.code)
            finally:
                os._exit(99)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        output.seek(0)
        return Ended(status, output.read(), sent.tell() > 0)


if __name__ == "__main__":
    # The real entry point. It stops before it replaces the named file, until it is continued.
    from tales_tui.__main__ import run

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    before_step(replacing(sys.argv.pop(1)), lambda: os.kill(os.getpid(), signal.SIGSTOP))
    run()
