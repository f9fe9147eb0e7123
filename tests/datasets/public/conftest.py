import socket
import time
from types import SimpleNamespace

import pytest
import urllib3.util.retry

from datasets.public.mirror import Mirror
from enrichbench.datasets.public import web


@pytest.fixture
def allowed(monkeypatch):
    """The only addresses that a test can reach. Any other fails before it is even looked up."""
    addresses = set()
    look_up = socket.getaddrinfo

    def guarded(host, port, *rest, **options):
        if (host, port) not in addresses:
            pytest.fail(f"a connection to {host}:{port} was attempted")
        return look_up(host, port, *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
    return addresses


@pytest.fixture(autouse=True)
def mirror(monkeypatch, cold_cache, allowed):
    with Mirror() as server:
        allowed.add(server.server_address)
        monkeypatch.setenv(web.MIRROR, server.url)
        monkeypatch.setenv("no_proxy", "*")
        yield server


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds that the client would have slept."""
    slept = []
    clock = SimpleNamespace(sleep=slept.append, monotonic=time.monotonic, time=time.time)
    monkeypatch.setattr(web, "time", clock)
    monkeypatch.setattr(web, "_last_request", {})
    monkeypatch.setattr(urllib3.util.retry, "time", clock)
    return slept
