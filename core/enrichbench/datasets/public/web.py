"""Downloads: paced, retried, checked, and cached only once they have been understood."""

import hashlib
import logging
import math
import os
import time
import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

import requests
from urllib3.exceptions import ConnectTimeoutError, InvalidHeader, ProxyError, SSLError
from urllib3.util import Retry

from enrichbench.base.digests import checksum, digest
from enrichbench.base.errors import EnrichbenchError, counted
from enrichbench.base.files import file_stem, replacing
from enrichbench.base.offline import require_online
from enrichbench.datasets.public import replies, store
from enrichbench.datasets.public.replies import Unusable
from enrichbench.datasets.public.store import Origin

log = logging.getLogger(__name__)
Content = TypeVar("Content")

MIRROR = "ENRICHBENCH_MIRROR"
GIT_PREFIX = "git:"
ATTEMPTS = 4
TIMEOUT_SECONDS = (20, 180)
LONGEST_WAIT_SECONDS = 300
# How long GitHub blocks a client that asks too often. It is assumed of any host that does not say.
USUAL_BLOCK_SECONDS = 1800
LOG_EVERY_SECONDS = 10


@dataclass(frozen=True)
class RetryPolicy:
    """Seconds between requests and before the first retry, and the statuses that are retried."""

    interval: float = 0
    backoff: float = 2
    retried: tuple[int, ...] = (429, 500, 502, 503, 504)


RETRY_POLICIES = {
    # KEGG allows three requests a second, and answers a fourth with 403.
    "rest.kegg.jp": RetryPolicy(0.35, 5, (403, *RetryPolicy.retried)),
    # Gemma answers 503 while it generates a file, and asks for 30 seconds.
    "gemma.msl.ubc.ca": RetryPolicy(0.2, 30),
    # NCBI's 403 is temporary, so retry.
    "ftp.ncbi.nlm.nih.gov": RetryPolicy(0.35, 2, (403, *RetryPolicy.retried)),
    "www.ncbi.nlm.nih.gov": RetryPolicy(0.35),
    # GitHub limits anonymous downloads, at a rate that it does not state.
    "raw.githubusercontent.com": RetryPolicy(0.2),
}
# When each host was last asked, by any fetch of this process.
_last_request: dict[str, float] = {}


class NotFound(Unusable):
    """The service answered that it has no such thing."""


class Web:
    """The requests of one fetch, which share their connections.

    An address or a host that has failed once is not tried again for each dataset.
    """

    def __init__(self) -> None:
        self._failed: dict[str, EnrichbenchError] = {}
        self._session = requests.Session()
        weakref.finalize(self, self._session.close)

    def get(
        self,
        url: str,
        parse: Callable[[Path], Content],
        *,
        release: str | None = None,
        sha256: str | None = None,
        accept: str = "*/*",
        listing: bool = False,
        keep: bool = True,
    ) -> tuple[Content, Origin]:
        """What `parse` makes of the reply, and the reply's origin.

        Parameters
        ----------
        release
            The version to record. By default it is the day of the download.
        sha256
            The checksum that the reply must have, or `git:` and its git blob id.
        accept
            The media type to ask for.
        listing
            Whether the reply is the listing of a folder. Any other reply may not be a web page.
        keep
            Whether the reply stays in the cache.
        """
        path = _cache_file(url)
        origin = store.origin_of(path)
        if origin and sha256 in (None, origin.checksum):
            with replies.parsing(url):
                return parse(path), origin
        if fault := self._failed.get(url) or self._failed.get(urlsplit(url).netloc):
            raise fault
        with replacing(path) as temporary:
            try:
                self._download(url, temporary, accept)
                with replies.parsing(url):
                    replies.require_whole(temporary, listing)
                found = _checksum(temporary, sha256)
                if sha256 not in (None, found):
                    kind = "git blob id" if found.startswith(GIT_PREFIX) else "SHA-256"
                    raise EnrichbenchError(f"{url}: its {kind} is {found}, and should be {sha256}")
            except EnrichbenchError as error:
                self._failed[url] = error
                raise
            with replies.parsing(url):
                content = parse(temporary)
        origin = Origin(url, release or f"fetched {datetime.now(UTC):%Y-%m-%d}", found)
        if keep:
            store.record(path, origin)
        else:
            path.unlink(missing_ok=True)
        return content, origin

    def get_pinned(
        self,
        urls: Sequence[str],
        parse: Callable[[Path], Content],
        sha256: str,
        release: str = "pinned",
    ) -> tuple[Content, Origin]:
        """`get` from the first of a file's addresses that has it with this checksum."""
        faults = []
        cached_first = sorted(urls, key=lambda url: not store.is_complete(_cache_file(url)))
        for url in cached_first:
            try:
                return self.get(url, parse, release=release, sha256=sha256)
            except EnrichbenchError as error:
                faults.append(str(error))
        raise EnrichbenchError("; ".join(dict.fromkeys(faults)))

    def _download(self, url: str, target: Path, accept: str) -> None:
        """Save the reply, asking again after a temporary refusal or a connection that is cut."""
        require_online(f"download {url}")
        host, mirror = urlsplit(url).netloc, os.environ.get(MIRROR, "").rstrip("/")
        address = f"{mirror}/{url.partition('://')[2]}" if mirror else url
        headers = {"Accept": accept, "User-Agent": "enrichbench"}
        policy = RETRY_POLICIES.get(host, RetryPolicy())
        wait = _last_request.get(host, -math.inf) + policy.interval - time.monotonic()
        for attempt in range(1, ATTEMPTS + 1):
            if wait > 0:
                time.sleep(wait)
            wait = policy.backoff * 2 ** (attempt - 1)
            try:
                with self._session.get(
                    address, headers=headers, stream=True, timeout=TIMEOUT_SECONDS
                ) as reply:
                    if reply.status_code == requests.codes.ok:
                        return _save(reply, target, url)
                    fault = _refusal(url, reply)
                    if reply.status_code not in policy.retried:
                        break
                    asked_wait = Retry().get_retry_after(reply.raw) or 0
                    is_limited = reply.status_code == requests.codes.too_many_requests
                    if is_limited and (attempt == ATTEMPTS or asked_wait > LONGEST_WAIT_SECONDS):
                        # Further requests would be refused too, and may lengthen the block.
                        self._failed[host] = fault = _rate_limit(host, asked_wait)
                        break
                    wait = min(asked_wait or wait, LONGEST_WAIT_SECONDS)
            except (requests.RequestException, InvalidHeader) as error:
                fault = EnrichbenchError(f"{url}: the connection was cut; try again later")
                # requests raises a ValueError for an address or a proxy that makes no sense.
                if isinstance(error, ValueError) or (attempt > 1 and _never_connected(error)):
                    silent = f"the mirror in {MIRROR} for {host}" if mirror else host
                    self._failed[host] = fault = EnrichbenchError(
                        f"no answer from {silent} ({type(error).__name__}). Without a network, "
                        "fetch elsewhere and copy the cache"
                    )
                    break
            finally:
                _last_request[host] = time.monotonic()
        raise fault


def _refusal(url: str, reply: requests.Response) -> EnrichbenchError:
    kind = {400: Unusable, 404: NotFound}.get(reply.status_code, EnrichbenchError)
    return kind(f"{url}: the service answered {reply.status_code} {reply.reason}")


def _rate_limit(host: str, asked_wait: float) -> EnrichbenchError:
    minutes = math.ceil((asked_wait or USUAL_BLOCK_SECONDS) / 60)
    # The message is kept in a suite's status.tsv, so it gives the time as well as the wait.
    then = datetime.now(UTC) + timedelta(minutes=minutes)
    return EnrichbenchError(
        f"{host} answered 429 Too Many Requests, so nothing more was asked of it. Try again in "
        f"{counted(minutes, 'minute')}, after {then:%Y-%m-%d %H:%M} UTC"
    )


def _checksum(path: Path, expected: str | None) -> str:
    """A file's SHA-256, or its git blob id if that is what is expected."""
    if not (expected or "").startswith(GIT_PREFIX):
        return checksum(path)
    content = path.read_bytes()
    return GIT_PREFIX + hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()


def _never_connected(error: Exception) -> bool:
    reason = getattr(error.args[0], "reason", None) if error.args else None
    return isinstance(reason, ConnectTimeoutError | ProxyError | SSLError)


def _cache_file(url: str) -> Path:
    name = file_stem(url.rstrip("/").rpartition("/")[2])
    return store.stored("downloads", urlsplit(url).netloc, f"{name}-{digest(url)[:12]}")


def _save(response: requests.Response, target: Path, url: str) -> None:
    """Write a reply's body, and report the progress of a long download."""
    length = response.headers.get("Content-Length", "")
    # The length of a compressed reply is not that of the file.
    known = length.isdigit() and "Content-Encoding" not in response.headers
    total = f" of {int(length) / 1e6:,.0f}" if known else ""
    logged = time.monotonic()
    with target.open("wb") as stream:
        for piece in response.iter_content(2**18):
            stream.write(piece)
            if time.monotonic() - logged > LOG_EVERY_SECONDS:
                logged = time.monotonic()
                log.info("  %s: %s%s MB", url, f"{stream.tell() / 1e6:,.0f}", total)
