"""A program in a real pseudo-terminal. POSIX only."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time

ESCAPES = re.compile(rb"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))")


class Terminal:
    def __init__(self, *command, size=(80, 24), **options):
        self.fd, far_end = pty.openpty()
        fcntl.ioctl(far_end, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        env = {
            k: v for k, v in options.pop("env", os.environ).items() if k not in ("LINES", "COLUMNS")
        }
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=far_end,
            stdout=far_end,
            stderr=far_end,
            env={**env, "TERM": "xterm-256color", "COLORTERM": "truecolor"},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
            **options,
        )
        os.close(far_end)
        self.output = b""

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.hang_up()
        self.process.wait()

    def _read(self, seconds):
        if seconds <= 0 or not select.select([self.fd], [], [], seconds)[0]:
            return b""
        try:
            chunk = os.read(self.fd, 65536)
        except OSError:
            return b""
        self.output += chunk
        return chunk

    def wait_for(self, text, seconds=60):
        """Read until the text has been drawn since the last keys were sent."""
        deadline = time.monotonic() + seconds
        while text.encode() not in ESCAPES.sub(b"", self.output):
            if not self._read(deadline - time.monotonic()):
                raise AssertionError(f"never saw {text!r}: {ESCAPES.sub(b'', self.output)[-800:]}")

    def idle(self, seconds):
        deadline = time.monotonic() + seconds
        while self._read(deadline - time.monotonic()):
            pass

    def type(self, keys, until=None):
        self.output = b""
        os.write(self.fd, keys.encode())
        if until:
            self.wait_for(until)

    def hang_up(self):
        """Close the window."""
        if self.fd is not None:
            os.close(self.fd)
            self.fd = None

    def exit_status(self):
        if self.fd is not None:
            self.idle(60)
        return self.process.wait(60)
