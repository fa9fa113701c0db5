"""What every request must pass before any page is looked for."""

import time
from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers

from tales_tui.web.memory import Recent

MOST_BYTES = 2**20
MOST_UPLOAD_BYTES = 10 * 2**20
MOST_FIELDS = 100

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # With no-referrer, a browser would send our own forms with "Origin: null".
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Refused(Exception):
    """The message is for the visitor."""

    def __init__(self, status: int, title: str, message: str) -> None:
        super().__init__(message)
        self.status, self.title = status, title


def _host_in(authority: str) -> str:
    try:
        return urlsplit(f"//{authority}").hostname or ""
    except ValueError:
        return ""


class Names:
    """Our own host names. Answering to any other would let a web page rebind its name to us."""

    def __init__(self, names: Iterable[str], public: str = "", any_number: bool = False) -> None:
        self._names = {"localhost", "127.0.0.1", "::1", *map(str.lower, names)}
        self._public, self._any_number = urlsplit(public), any_number
        self._names.add(self._public.hostname or "localhost")

    def check_host(self, headers: Headers) -> None:
        host = _host_in(headers.get("host", ""))
        if host not in self._names and not (self._any_number and _is_number(host)):
            how = "If this address is right, the GM should give it to tales serve with --url."
            raise Refused(400, "That is not this server's address", how)

    def check_origin(self, headers: Headers) -> None:
        origin = headers.get("origin")
        own = {f"{scheme}://{headers.get('host')}" for scheme in ("http", "https")}
        own.add(f"{self._public.scheme}://{self._public.netloc}".lower())
        elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if elsewhere or (origin is not None and origin not in own):
            raise Refused(403, "That came from another site", "Nothing was changed.")

    def is_secure(self, headers: Headers) -> bool:
        host = _host_in(headers.get("host", ""))
        return self._public.scheme == "https" and host == self._public.hostname


def _is_number(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


class Allowance:
    """A burst of requests, which comes back at a steady rate."""

    def __init__(self, burst: int, each_second: int) -> None:
        self._burst, self._rate = burst, each_second
        self._left: Recent[tuple[float, float]] = Recent(1000)

    def spend(self, who: str, cost: int = 1) -> None:
        now = time.monotonic()
        left, then = self._left.get(who) or (self._burst, now)
        left = min(left + (now - then) * self._rate, self._burst)
        if left < cost:
            raise Refused(429, "Too much at once", "Wait a few seconds, and then try again.")
        self._left.keep((left - cost, now), who)
