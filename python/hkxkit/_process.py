"""The one hkx process that does all the work. It starts at the first call, and ends when its input closes."""

from __future__ import annotations

import atexit
import collections
import contextlib
import itertools
import os
import queue
import stat
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any, cast

from . import _wire
from ._errors import CancelledError, Error, error_of
from ._job import Job, Progress, current_job

# How often a waiting call looks for a cancellation. On Windows it is also when Ctrl-C gets through.
_POLL_SECONDS = 0.05
_EXIT_SECONDS = 2


def program() -> Path:
    """Returns the path of the hkx program: the one inside this package, or that in $HKX_PROGRAM."""
    name = "hkx.exe" if sys.platform == "win32" else "hkx"
    path = Path(os.environ.get("HKX_PROGRAM") or Path(__file__).parent / "bin" / name).absolute()
    if not path.is_file():
        raise Error(f"{path}: the hkx program is missing; install hkxkit again, and see that no virus scanner removes it")
    if not os.access(path, os.X_OK):
        # Blender unpacks an add-on without its permissions.
        path.chmod(path.stat().st_mode | stat.S_IXUSR)
    return path


def _start() -> subprocess.Popen[bytes]:
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    try:
        path = program()
        # In a session of its own it doesn't get the terminal's Ctrl-C, which would close every open file.
        return subprocess.Popen(
            [path, "bridge"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            cwd=path.anchor,
            creationflags=flags,
            start_new_session=True,
        )
    except OSError as error:
        raise Error(f"the hkx program can't be started: {error}; install the build of hkxkit for this system") from error


class Process:
    """Takes calls from any thread. Its own threads use the pipes, so that Ctrl-C can't cut a message in two."""

    def __init__(self) -> None:
        self.ended = False
        self._child = _start()
        self._input = cast(IO[bytes], self._child.stdin)
        self._output = cast(IO[bytes], self._child.stdout)
        self._ids = itertools.count(1)
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._waiting: dict[int, queue.SimpleQueue[_wire.Message]] = {}
        self._dropped: collections.deque[int] = collections.deque()
        self._threads = [threading.Thread(target=work, name="hkxkit", daemon=True) for work in (self._send, self._receive)]
        for thread in self._threads:
            thread.start()

    def call(self, method: str, arguments: dict[str, Any], blobs: Sequence[bytes] = ()) -> _wire.Message:
        job = current_job()
        self._check(job)
        call_id = next(self._ids)
        header = {"id": call_id, "method": method, "arguments": arguments, "progress": job is not None}
        request = _wire.encode(header | {"release": self._take_dropped()}, blobs)
        replies = self._waiting[call_id] = queue.SimpleQueue()
        try:
            self._outbox.put(request)
            reply = self._await(replies, job)
        except BaseException:
            self._outbox.put(_wire.encode({"cancel": call_id}))
            raise
        finally:
            del self._waiting[call_id]
        if "failure" in reply.header:
            raise error_of(**reply.header["failure"])
        return reply

    def release(self, handle: int) -> None:
        """Lets hkx forget a file, along with the next call. The garbage collector calls this, so it takes no lock."""
        self._dropped.append(handle)

    def close(self) -> None:
        self.ended = True
        self._outbox.put(None)
        try:
            self._child.wait(_EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            self._child.kill()
            self._child.wait()
        for thread in self._threads:
            thread.join(_EXIT_SECONDS)

    def disown(self) -> None:
        """Closes a forked copy's ends of the pipes, which would keep hkx alive."""
        self.ended = True
        self._input.close()
        self._output.close()
        self._child.poll()

    def _check(self, job: Job | None) -> None:
        if job is not None and job.cancelled:
            raise CancelledError("cancelled", "cancelled")
        if self.ended:
            raise Error("the hkx program has ended, and its files with it; open the file again")

    def _await(self, replies: queue.SimpleQueue[_wire.Message], job: Job | None) -> _wire.Message:
        while True:
            with contextlib.suppress(queue.Empty):
                reply = replies.get(timeout=_POLL_SECONDS)
                if "progress" not in reply.header:
                    return reply
                if job is not None:
                    job._report(Progress(**reply.header["progress"]))
            self._check(job)

    def _take_dropped(self) -> list[int]:
        handles: list[int] = []
        with contextlib.suppress(IndexError):
            while True:
                handles.append(self._dropped.popleft())
        return handles

    def _send(self) -> None:
        with contextlib.suppress(OSError), self._input:
            while (data := self._outbox.get()) is not None:
                _wire.write(self._input, data)

    def _receive(self) -> None:
        with contextlib.suppress(EOFError, OSError), self._output:
            while True:
                reply = _wire.read(self._output)
                replies = self._waiting.get(reply.header["id"])
                if replies is not None:
                    replies.put(reply)
        self.ended = True


_lock = threading.Lock()
_running: Process | None = None


def running() -> Process:
    global _running
    with _lock:
        if _running is not None and _running.ended:
            _running.close()
            _running = None
        if _running is None:
            _running = Process()
        return _running


def shutdown() -> None:
    """Ends the hkx process now, rather than with Python. Open files can't be used after it; the next call starts anew."""
    global _running
    with _lock:
        if _running is not None:
            _running.close()
        _running = None


def _after_fork() -> None:
    global _lock, _running
    _lock = threading.Lock()
    if _running is not None:
        _running.disown()
    _running = None


atexit.register(shutdown)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_after_fork)
