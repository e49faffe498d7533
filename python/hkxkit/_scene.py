"""What a file places. Lengths are in metres on the file's own axes, where Z is up, and angles in radians."""

from __future__ import annotations

import array
import functools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, cast

from ._array import Array
from ._model import Object
from ._records import load

Vector = tuple[float, float, float]
Quaternion = tuple[float, float, float, float]
"""x, y, z, w."""


@dataclass(frozen=True)
class Frame:
    """Places one space in another: where its three axes and its origin go. It may scale and mirror."""

    x: Vector
    y: Vector
    z: Vector
    origin: Vector

    @property
    def matrix(self) -> tuple[tuple[float, ...], ...]:
        """The four rows of the matrix that takes column vectors, as numpy and Blender want them."""
        return (*zip(self.x, self.y, self.z, self.origin, strict=True), (0.0, 0.0, 0.0, 1.0))


@dataclass(frozen=True)
class Body:
    """A rigid body. A setting that the file doesn't state is None."""

    name: str
    motion: str
    """static, keyframed or dynamic."""
    mass: float
    """In kilograms, or 0 when the body has none."""
    position: Vector
    rotation: Quaternion
    filter: int
    friction: float | None
    restitution: float | None


@dataclass(frozen=True)
class Material:
    """What faces are made of."""

    name: str
    """As in exported models, such as surface_5."""
    surface: int


@dataclass(frozen=True)
class Shape:
    """One placed shape, in the world. Its geometry is fetched when it is first used, and is read-only."""

    name: str
    """As in exported models, such as hull_3_door."""
    kind: str
    """mesh, hull, box, sphere, capsule or cylinder, or empty when it can't be decoded."""
    havok_class: str = field(metadata={"sent_as": "class"})
    body: int | None
    convex_radius: float
    filter: int
    materials: tuple[Material, ...]
    world: Frame = field(repr=False)
    _geometry: Callable[[str], Object] = field(repr=False, compare=False)

    @property
    def vertices(self) -> Array:
        """Rows of x, y, z. Hulls and boxes leave out the convex radius; round shapes are tessellated."""
        return cast(Array, self._geometry(self.name).vertices)

    @property
    def triangles(self) -> Array:
        """Rows of three indices, counter-clockwise from outside."""
        return cast(Array, self._geometry(self.name).triangles)

    @functools.cached_property
    def surfaces(self) -> Array:
        """The game's surface number, for each triangle."""
        numbers = [material.surface for material in self.materials]
        per_triangle = array.array("Q", map(numbers.__getitem__, self._geometry(self.name).material_of))
        return Array(memoryview(per_triangle).toreadonly(), "Q")


@dataclass(frozen=True)
class Limit:
    """The range of one of a joint's angles: angle for a hinge; twist, cone and plane for a ragdoll joint."""

    name: str
    min: float
    max: float


@dataclass(frozen=True)
class Joint:
    """A constraint between two bodies. Its pivot, axis and frames are None when its class is not known."""

    name: str
    kind: str
    havok_class: str = field(metadata={"sent_as": "class"})
    child: int | None
    parent: int | None
    """An index into the bodies, or None for the world."""
    limits: tuple[Limit, ...]
    pivot: Vector | None
    axis: Vector | None
    child_frame: Frame | None = field(repr=False)
    parent_frame: Frame | None = field(repr=False)
    """The pivot and axes in that body's space. X is the hinge or twist axis."""


@dataclass(frozen=True)
class Bone:
    """One bone in the reference pose. Its translation, rotation and scale are relative to its parent."""

    name: str
    parent: int | None
    body: int | None
    translation: Vector
    rotation: Quaternion
    scale: Vector
    world: Frame = field(repr=False)


@dataclass(frozen=True)
class Skeleton:
    name: str
    bones: tuple[Bone, ...]


@dataclass(frozen=True)
class Node:
    """One step of the hierarchy: a body, a shape, or a parent of shapes. The numbers are indices."""

    name: str
    havok_class: str = field(metadata={"sent_as": "class"})
    parent: int | None
    body: int | None
    shape: int | None
    local: Frame = field(repr=False)


def body_of(sent: dict[str, Any]) -> Body:
    unstated = {setting: None for setting in ("friction", "restitution") if not sent["has_" + setting]}
    return load(Body, sent, **unstated)


def joint_of(sent: dict[str, Any]) -> Joint:
    unknown = () if sent["has_frames"] else ("pivot", "axis", "child_frame", "parent_frame")
    return load(Joint, sent, **dict.fromkeys(unknown))
