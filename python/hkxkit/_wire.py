"""The messages between this package and hkx: a count of parts, then each part's length and bytes. The first part is JSON."""

from __future__ import annotations

import json
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from typing import IO, Any

from ._errors import BadOptionError

_NUMBER = struct.Struct("<I")


@dataclass(frozen=True)
class Message:
    header: dict[str, Any]
    blobs: list[bytearray]


def encode(header: dict[str, Any], blobs: Sequence[bytes] = ()) -> bytes:
    try:
        text = json.dumps(header, allow_nan=False, default=_as_plain)
    except (TypeError, ValueError) as error:
        raise BadOptionError(f"an argument is no finite number, text or list ({error})", "bad option") from None
    pieces = [_NUMBER.pack(1 + len(blobs))]
    for part in (text.encode(), *blobs):
        pieces += (_NUMBER.pack(len(part)), part)
    return b"".join(pieces)


def _as_plain(value: Any) -> Any:
    """Lets numpy's numbers and arrays, and Blender's vectors, stand for Python's."""
    return value.tolist() if hasattr(value, "tolist") else list(value)


def read(stream: IO[bytes]) -> Message:
    """Raises EOFError once hkx has ended."""
    count = _read_number(stream)
    parts = [_read_exactly(stream, _read_number(stream)) for _ in range(count)]
    return Message(json.loads(parts[0]), parts[1:])


def write(stream: IO[bytes], data: bytes) -> None:
    left = memoryview(data)
    while left:
        left = left[stream.write(left) :]


def _read_number(stream: IO[bytes]) -> int:
    return int(_NUMBER.unpack(_read_exactly(stream, _NUMBER.size))[0])


def _read_exactly(stream: Any, length: int) -> bytearray:
    data = bytearray(length)
    left = memoryview(data)
    while left:
        count = stream.readinto(left)
        if not count:
            raise EOFError
        left = left[count:]
    return data
