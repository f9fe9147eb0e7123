"""Marks that say which process a container or folder belongs to.

They let a later run clear what a killed process left behind, and nothing of a running one.
"""

import getpass
import re
import socket

import psutil

from enrichbench.base.digests import digest


def machine_mark() -> str:
    """The same for all of one user's processes on one machine."""
    try:
        user = getpass.getuser()
    except (KeyError, OSError):
        user = ""
    return digest(user, socket.gethostname())[:12]


def owner_mark(process: psutil.Process | None = None) -> str:
    """The mark of a process, by default this one. It can be part of a file's name."""
    process = process or psutil.Process()
    # Process ids are reused, so the start time is part of the mark. It is counted from boot
    # because the wall clock may be set while a run is going.
    return f"{machine_mark()}-{process.pid}-{_started(process)}"


def is_mark(text: str) -> bool:
    """Whether this is the mark of some process, of any user and machine."""
    return re.fullmatch(r"[0-9a-f]{12}-[0-9]+-[0-9]+", text) is not None


def living(mark: str) -> psutil.Process | None:
    """The marked process, if it is of this user and machine and is still going."""
    if (parts := _pid_and_start(mark)) is None:
        return None
    pid, started = parts
    try:
        process = psutil.Process(pid)
        # The time of boot is itself read from the wall clock, and can move by a second.
        same = abs(_started(process) - started) <= 2
        return process if same and process.status() != psutil.STATUS_ZOMBIE else None
    except psutil.NoSuchProcess:
        return None


def is_orphan(mark: str) -> bool:
    """Whether the mark is of a process of this user and machine that has ended."""
    try:
        return _pid_and_start(mark) is not None and living(mark) is None
    except psutil.AccessDenied:
        return False


def _started(process: psutil.Process) -> int:
    return round(process.create_time() - psutil.boot_time())


def _pid_and_start(mark: str) -> tuple[int, int] | None:
    match = re.fullmatch(rf"{machine_mark()}-([0-9]{{1,9}})-([0-9]+)", mark)
    return (int(match[1]), int(match[2])) if match else None
