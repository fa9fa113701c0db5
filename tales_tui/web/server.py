"""Listening, and saying where."""

import socket
from ipaddress import ip_address

import uvicorn

from tales_tui.app.workspace import Workspace
from tales_tui.web.gate import Names
from tales_tui.web.site import Site


def listening(host: str, port: int) -> socket.socket:
    """Raises OSError."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=256)
    # Or else each answer's last piece waits 40 ms for the browser to acknowledge its first.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_local(number: str) -> bool:
    return ip_address(number).is_loopback


def address_of(host: str, number: str, port: int) -> str:
    """For links, when nobody has said what the address is from outside."""
    if ip_address(number).is_unspecified:
        host = socket.gethostname()
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def run(workspace: Workspace, listener: socket.socket, host: str, public: str) -> None:
    everywhere = ip_address(listener.getsockname()[0]).is_unspecified
    own = socket.gethostname()
    names = Names([host, *([own, f"{own}.local"] if everywhere else [])], public, everywhere)
    # No access log: the address of an invitation is a secret.
    config = uvicorn.Config(
        Site(workspace, names).app(),
        access_log=False,
        log_level="warning",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=5,
    )
    uvicorn.Server(config).run([listener])
