"""Geometry as plain memory, which numpy takes without a copy and which needs no numpy."""

from __future__ import annotations

import array
import math
import operator
from collections.abc import Iterator
from typing import Any, Literal

from ._errors import BadOptionError

Code = Literal["d", "I", "Q"]

_NUMPY_TYPES = {"d": "<f8", "I": "<u4", "Q": "<u8"}


class Array:
    """A table of numbers. numpy.asarray shares its memory; without numpy, index it, loop over it or call tolist."""

    def __init__(self, memory: bytearray | memoryview, code: Code, columns: int | None = None) -> None:
        self.flat: memoryview[Any] = memoryview(memory).cast("B").cast(code)
        """All the numbers in one row, as Blender's foreach_set wants them."""
        self._columns = columns

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self),) if self._columns is None else (len(self), self._columns)

    @property
    def __array_interface__(self) -> dict[str, Any]:
        return {"version": 3, "shape": self.shape, "typestr": _NUMPY_TYPES[self.flat.format], "data": self.flat}

    def __len__(self) -> int:
        return len(self.flat) // (self._columns or 1)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [self[row] for row in range(len(self))[index]]
        row = range(len(self))[operator.index(index)]
        if self._columns is None:
            return self.flat[row]
        return tuple(self.flat[row * self._columns : (row + 1) * self._columns])

    def __iter__(self) -> Iterator[Any]:
        numbers = iter(self.flat)
        return numbers if self._columns is None else zip(*[numbers] * self._columns, strict=True)

    def tolist(self) -> list[Any]:
        return list(self) if self._columns is None else [list(row) for row in self]

    def __repr__(self) -> str:
        return f"<hkxkit.Array of shape {self.shape}>"


def to_bytes(values: Any, code: Code, columns: int | None, what: str) -> bytes:
    """Takes an Array, a numpy array of any type and order, or lists, and checks its shape."""
    try:
        numbers, shape = _flattened(values, columns)
        if math.prod(shape) != 0 and shape[1:] != (() if columns is None else (columns,)):
            raise ValueError(f"their shape is {shape}")
        if isinstance(numbers, memoryview) and numbers.format == code:
            return numbers.tobytes()
        return array.array(code, numbers).tobytes()
    except (TypeError, ValueError, OverflowError) as error:
        kind = "numbers" if code == "d" else "whole numbers from 0"
        form = f"a list of {kind}" if columns is None else f"rows of {columns} {kind}"
        raise BadOptionError(f"{what} must be {form} ({error})", "bad option") from None


def _flattened(values: Any, columns: int | None) -> tuple[Any, tuple[int, ...]]:
    if isinstance(values, Array):
        return values.flat, values.shape
    if hasattr(values, "__array_interface__") and values.dtype.isnative and values.size > 0:
        return memoryview(values.ravel()), tuple(values.shape)
    rows = list(values)
    if columns is None:
        return rows, (len(rows),)
    if any(len(row) != columns for row in rows):
        raise ValueError("a row has another length")
    return [number for row in rows for number in row], (len(rows), columns)
