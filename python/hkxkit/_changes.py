"""The edits that need nothing but the file, as hkx takes them for one file or a folder."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ._errors import BadOptionError
from ._handle import options

Rotations = Mapping[str, float] | Iterable[tuple[str, float]]


def transform(
    scale: float | None, mirror: str | None, rotate: Rotations, move: Sequence[float] | None, keep_mass: bool, tolerance: float | None
) -> dict[str, Any]:
    if move is not None and len(move) != 3:
        raise BadOptionError(f"the option move takes x, y and z, and was given {len(move)} numbers", "bad option")
    turns = rotate.items() if isinstance(rotate, Mapping) else rotate
    rotations = [{"axis": axis, "degrees": degrees} for axis, degrees in turns]
    return {"transform": options(scale=scale, mirror=mirror, rotate=rotations, move=move, keep_mass=keep_mass, tolerance=tolerance)}


def repair(everything: bool, tolerance: float | None) -> dict[str, Any]:
    return {"repair": options(all=everything, tolerance=tolerance)}
