import gzip
import hashlib
import socket
import time
from pathlib import Path

import pytest

from datasets.public.mirror import Mirror, Reply
from enrichbench import EnrichbenchError
from enrichbench.datasets.public import replies, web
from enrichbench.datasets.public.web import NotFound, Web

ADDRESS = "service.invalid/table.txt"
BODY = "a\tb\n1\t2\n" * 50 + "3\t4\n"
ROWS = BODY.splitlines()


def get(address=ADDRESS, client=None, **options):
    return (client or Web()).get(f"https://{address}", lambda p: [*replies.lines(p)], **options)


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_the_guard_stops_a_request_to_any_other_server(monkeypatch):
    with Mirror() as other:
        monkeypatch.setenv(web.MIRROR, other.url)
        with pytest.raises(pytest.fail.Exception, match="was attempted"):
            get()
        assert other.asked == []


def test_a_reply_is_fetched_once_with_its_origin(mirror):
    mirror.serve(ADDRESS, BODY)
    rows, origin = get(release="7")
    assert rows == ROWS
    assert (origin.source, origin.release) == (f"https://{ADDRESS}", "7")
    assert origin.checksum == hashlib.sha256(BODY.encode()).hexdigest()
    assert get() == (rows, origin)
    assert mirror.asked == [ADDRESS]


def test_a_damaged_download_is_fetched_again(mirror, cold_cache):
    mirror.serve(ADDRESS, BODY)
    get()
    min(files_in(cold_cache)).write_text("a\n")
    assert get()[0] == ROWS


@pytest.mark.parametrize(
    "fault", [Reply(status=429), Reply(status=500), Reply(status=503), Reply(BODY, cut=True)]
)
def test_a_passing_fault_is_retried_after_a_wait(mirror, waits, fault):
    mirror.serve(ADDRESS, fault, fault, BODY)
    assert get()[0] == ROWS
    assert len(waits) == 2 and min(waits) > 1


@pytest.mark.parametrize(("asked", "waited"), [(17, 17), (86400, web.LONGEST_WAIT_SECONDS)])
def test_retry_after_is_honoured_within_reason(mirror, waits, asked, waited):
    mirror.serve(ADDRESS, Reply(status=503, headers={"Retry-After": asked}), BODY)
    get()
    assert waits == [waited]


@pytest.mark.parametrize(
    ("host", "status", "wait"),
    [("rest.kegg.jp", 403, 5), ("ftp.ncbi.nlm.nih.gov", 403, 2), ("gemma.msl.ubc.ca", 503, 30)],
)
def test_a_service_s_own_refusal_is_waited_out(mirror, waits, host, status, wait):
    mirror.serve(f"{host}/x", Reply(status=status), BODY)
    assert get(f"{host}/x")[0] == ROWS
    assert waits == [wait]


def test_kegg_gets_at_most_three_requests_a_second(mirror, monkeypatch):
    monkeypatch.setattr(web, "time", time)
    for number in range(4):
        mirror.serve(f"rest.kegg.jp/{number}", BODY)
        get(f"rest.kegg.jp/{number}")
    assert mirror.times[3] - mirror.times[0] > 1


@pytest.mark.parametrize(
    ("reply", "message", "requests"),
    [
        (Reply(status=403), "403", 1),
        (Reply(status=404), "404", 1),
        (Reply(status=204), "204", 1),
        (Reply(status=503), "503", web.ATTEMPTS),
        (Reply(BODY, cut=True), "connection was cut", web.ATTEMPTS),
        (Reply(BODY[:-2], sized=False), "middle of a line", 1),
        (Reply(gzip.compress(BODY.encode())[:-9]), "ended before", 1),
        (Reply(""), "empty", 1),
        (Reply("\n"), "empty", 1),
        (Reply(gzip.compress(b"")), "empty", 1),
        (Reply("\n<!DOCTYPE html>\n<html>Sign in</html>\n"), "web page", 1),
        (Reply(gzip.compress(b"<html>Busy</html>\n")), "web page", 1),
    ],
)
def test_a_bad_reply_is_named_and_never_cached(mirror, cold_cache, reply, message, requests):
    mirror.serve(ADDRESS, reply)
    with pytest.raises(EnrichbenchError, match=f"{ADDRESS}: .*{message}") as caught:
        get()
    assert isinstance(caught.value, NotFound) == (reply.status == 404)
    assert len(mirror.asked) == requests
    assert files_in(cold_cache) == []
    mirror.serve(ADDRESS, BODY)
    assert get()[0] == ROWS


@pytest.mark.parametrize(
    ("headers", "requests", "minutes"), [({}, web.ATTEMPTS, 30), ({"Retry-After": 3600}, 1, 60)]
)
def test_a_host_that_limits_requests_is_left_alone(mirror, headers, requests, minutes):
    client = Web()
    for name in "abc":
        mirror.serve(f"service.invalid/{name}", Reply(status=429, headers=headers))
        with pytest.raises(EnrichbenchError, match=f"429 .* Try again in {minutes} minutes"):
            get(f"service.invalid/{name}", client)
    assert mirror.asked == ["service.invalid/a"] * requests
    mirror.serve("other.invalid/a", BODY)
    assert get("other.invalid/a", client)[0] == ROWS


@pytest.mark.parametrize("fault", [Reply(status=404), Reply(status=429), Reply("changed\n")])
def test_a_pinned_file_comes_from_the_first_address_that_has_it(mirror, fault):
    urls = ["https://first.invalid/x", "https://second.invalid/x"]
    pin = hashlib.sha256(BODY.encode()).hexdigest()
    mirror.serve("first.invalid/x", fault)
    with pytest.raises(EnrichbenchError, match=r"first\.invalid.*second\.invalid"):
        Web().get_pinned(urls, Path.read_bytes, pin)
    mirror.serve("second.invalid/x", BODY)
    content, origin = Web().get_pinned(urls, Path.read_bytes, pin)
    assert (content, origin.source) == (BODY.encode(), urls[1])
    mirror.asked.clear()
    assert Web().get_pinned(urls, Path.read_bytes, pin) == (content, origin) and mirror.asked == []


def test_a_wrong_checksum_is_refused(mirror, cold_cache):
    mirror.serve(ADDRESS, BODY)
    with pytest.raises(EnrichbenchError, match="should be 00"):
        get(sha256="00")
    assert files_in(cold_cache) == []


def test_a_host_that_refuses_connections_is_given_up_for_the_whole_fetch(
    allowed, monkeypatch, waits
):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        allowed.add(silent.getsockname())
        monkeypatch.setenv(web.MIRROR, f"http://127.0.0.1:{silent.getsockname()[1]}")
        client = Web()
        for name in "abc":
            with pytest.raises(EnrichbenchError, match=r"no answer from .*service.invalid"):
                get(f"service.invalid/{name}", client)
    assert len(waits) == 1
