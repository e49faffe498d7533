"""References to what hkx holds, and the spelling of arguments."""

from __future__ import annotations

import os
import weakref
from collections.abc import Iterable, Sequence
from typing import Any

from ._errors import BadOptionError, Error
from ._process import Process
from ._wire import Message

Path = str | os.PathLike[str]
Paths = Path | Iterable[Path]

# For these the library takes 0 to mean the default, which Python says with None.
_POSITIVE = {"scale", "tolerance", "mass", "max_hulls", "max_triangles", "max_error", "fps"}


class Handle:
    """Something in hkx's memory, which is freed once Python drops this."""

    def __init__(self, process: Process, number: int) -> None:
        self.process = process
        self.number = number
        weakref.finalize(self, process.release, number)

    def call(self, method: str, arguments: dict[str, Any] | None = None, blobs: Sequence[bytes] = ()) -> Message:
        return self.process.call(method, {"handle": self.number, "with": arguments or {}}, blobs)

    def result(self, method: str, **arguments: Any) -> Any:
        return self.call(method, arguments).header["result"]

    def number_for(self, other: Handle) -> int:
        """Returns the number of another handle, which only means something in the same process."""
        if other.process is not self.process:
            raise Error("the two files are not of the same hkx process, since that was ended in between; open both again")
        return other.number

    def __reduce__(self) -> Any:
        raise TypeError("an open file can't be pickled or copied; pass its path, or its bytes")


def absolute(path: Path) -> str:
    """hkx has a working folder of its own. A last separator stays, since it says that a folder is meant."""
    if isinstance(path, bytes):
        raise BadOptionError("a path must be a str or a pathlib.Path; to read a file's bytes, use hkxkit.parse", "bad option")
    return os.path.join(os.getcwd(), os.fspath(path))


def listed(values: Any) -> list[Any]:
    """Lets one text or path stand for a list of one."""
    return [values] if isinstance(values, str | os.PathLike) else list(values)


def options(**keywords: Any) -> dict[str, Any]:
    """Spells keywords as the library's fields, whose letter case doesn't matter. None leaves the default."""
    for name in _POSITIVE & keywords.keys():
        if keywords[name] == 0:
            raise BadOptionError(f"the option {name} must be a positive number, not 0", "bad option")
    return {name.replace("_", ""): value for name, value in keywords.items() if value is not None}


def open_options(types: Paths, names: Paths) -> dict[str, Any]:
    return options(types=[absolute(path) for path in listed(types)], names=[absolute(path) for path in listed(names)])
