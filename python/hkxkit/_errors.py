"""The exceptions and the warning."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Iterable
from types import FrameType


class Error(Exception):
    """Anything that hkxkit can't do. Its text names the file, the cause and the remedy."""

    def __init__(self, message: str, kind: str = "other") -> None:
        super().__init__(message)
        self.kind = kind
        """The finer kind, such as "damaged" or "no compendium"."""


class BadFileError(Error):
    """A collision file or a model can't be read: it is damaged, of another kind, too large, or lacks its compendium."""


class BadOptionError(Error, ValueError):
    """An argument can't be meant, whatever the file."""


class NoMatchError(Error, LookupError):
    """A name or a pattern matches nothing."""


class RefusedError(Error):
    """This can't be done with this file, or it would replace an input."""


class NotFoundError(Error, FileNotFoundError):
    """There is no file at a path."""


class ExistsError(Error, FileExistsError):
    """An output is already there. Pass overwrite=True to replace it."""


class CancelledError(Error):
    """The job was cancelled."""


class HkxWarning(UserWarning):
    """Something that went through, but that you should know of."""


_BY_KIND: dict[str, type[Error]] = {
    "cancelled": CancelledError,
    "not found": NotFoundError,
    "bad option": BadOptionError,
    "no match": NoMatchError,
    "is input": RefusedError,
    "refused": RefusedError,
    "exists": ExistsError,
    "too large": BadFileError,
    "no compendium": BadFileError,
    "not havok": BadFileError,
    "bad model": BadFileError,
    "damaged": BadFileError,
}


def error_of(kind: str, message: str) -> Error:
    return _BY_KIND.get(kind, Error)(message, kind)


def warn(path: str, messages: Iterable[str]) -> None:
    for message in messages:
        warnings.warn(f"{path}: {message}", HkxWarning, stacklevel=_depth_of_caller())


def _depth_of_caller() -> int:
    """Counts the frames up to the user's code, which is where a warning should point."""
    package = os.path.dirname(__file__)
    frame: FrameType | None = sys._getframe(1)
    depth = 1
    while frame is not None and os.path.dirname(frame.f_code.co_filename) == package:
        frame = frame.f_back
        depth += 1
    return depth
