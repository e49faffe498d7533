"""Following and cancelling long work."""

from __future__ import annotations

import contextvars
import threading
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    """How far long work has come. Total is 0 when it is not known."""

    stage: str
    done: int
    total: int


class Job:
    """Follows and can cancel the calls that are made inside its with block.

    on_progress is called in the thread that made the call. Any thread may read progress, or call cancel.
    """

    def __init__(self, on_progress: Callable[[Progress], object] | None = None) -> None:
        self.progress: Progress | None = None
        self._on_progress = on_progress
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        """Makes the running call, and every later one in the block, raise CancelledError."""
        self._cancelled.set()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def __enter__(self) -> Job:
        _jobs.set((*_jobs.get(), self))
        return self

    def __exit__(self, *exception: object) -> None:
        _jobs.set(_jobs.get()[:-1])

    def _report(self, progress: Progress) -> None:
        self.progress = progress
        if self._on_progress is not None:
            self._on_progress(progress)


_jobs: contextvars.ContextVar[tuple[Job, ...]] = contextvars.ContextVar("jobs", default=())


def current_job() -> Job | None:
    jobs = _jobs.get()
    return jobs[-1] if jobs else None
