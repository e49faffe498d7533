"""The settings of bodies and joints, on their way from a file to objects and back."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from . import names
from .library import hkxkit

# Blender keeps a float32, so a value that nobody touched differs this much from the file's.
_ROUNDING = 1e-6


@dataclass(frozen=True)
class Settings:
    """A copy of what the panel shows for one body or joint."""

    name: names.Name
    position: tuple[float, ...]
    values: dict[str, tuple[float, ...]]
    """One number for a body's setting, and two angles in radians for a joint's limit."""


def put_body(obj: Any, body: hkxkit.Body) -> None:
    values = _of_body(body)
    obj.hkxkit.motion = body.motion
    obj.hkxkit.stated = set(values)
    for setting, (value,) in values.items():
        setattr(obj.hkxkit, setting, value)


def put_joint(obj: Any, joint: hkxkit.Joint) -> None:
    _put_limits(obj, _of_joint(joint))


def copy(source: Any, target: Any) -> None:
    for setting in ("motion", "stated", "mass", "friction", "restitution"):
        setattr(target.hkxkit, setting, getattr(source.hkxkit, setting))
    _put_limits(target, {limit.name: (limit.low, limit.high) for limit in source.hkxkit.limits})


def read(objects: Sequence[Any]) -> list[Settings]:
    found = []
    for obj in objects:
        name = names.parse(obj.name)
        if name is not None and not name.is_shape:
            values: dict[str, tuple[float, ...]] = {setting: (getattr(obj.hkxkit, setting),) for setting in sorted(obj.hkxkit.stated)}
            values |= {limit.name: (limit.low, limit.high) for limit in obj.hkxkit.limits}
            found.append(Settings(name, tuple(obj.matrix_world.translation), values))
    return found


def assignments(wanted: Settings, file: hkxkit.File, number: int) -> list[str]:
    """Returns what would give the file's body or joint of that number the wanted settings."""
    is_body = wanted.name.role == "body"
    stored = _of_body(file.bodies[number]) if is_body else _of_joint(file.joints[number])
    made = []
    for setting, numbers in wanted.values.items():
        if setting in stored and not _are_same(numbers, stored[setting]):
            spelled = ",".join(f"{value if is_body else math.degrees(value):.7g}" for value in numbers)
            made.append(f"{wanted.name.role}:{number}.{setting}={spelled}")
    return made


def _are_same(first: Sequence[float], second: Sequence[float]) -> bool:
    return all(math.isclose(a, b, rel_tol=_ROUNDING, abs_tol=_ROUNDING) for a, b in zip(first, second, strict=True))


def _of_body(body: hkxkit.Body) -> dict[str, tuple[float, ...]]:
    values = {"mass": body.mass if body.motion == "dynamic" else None, "friction": body.friction, "restitution": body.restitution}
    return {setting: (value,) for setting, value in values.items() if value is not None and 0 <= value < math.inf}


def _of_joint(joint: hkxkit.Joint) -> dict[str, tuple[float, ...]]:
    return {limit.name: (limit.min, limit.max) for limit in joint.limits if math.isfinite(limit.max - limit.min)}


def _put_limits(obj: Any, limits: dict[str, tuple[float, ...]]) -> None:
    obj.hkxkit.limits.clear()
    for name, (low, high) in limits.items():
        limit = obj.hkxkit.limits.add()
        limit.name = name
        limit.low = low
        limit.high = high
