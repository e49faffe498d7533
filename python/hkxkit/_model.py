"""Models in memory."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ._array import Array, Code, to_bytes


@dataclass
class Object:
    """One named object of a model, in the world. Its arrays can be numpy's, this package's, or lists."""

    name: str
    """Such as hull_3: the manual's page on models has the rules."""
    vertices: Any
    """Rows of x, y, z."""
    triangles: Any = ()
    """Rows of three indices, counter-clockwise from outside. Without any, the object is a cloud of points for a hull."""
    materials: Sequence[str] = ()
    """Such as surface_5."""
    material_of: Any = ()
    """For each triangle, an index into materials. Without it they all get the first."""


@dataclass
class Model:
    """Objects to inject or to build from."""

    objects: list[Object] = field(default_factory=list)
    raw_axes: bool = True
    """The vertices are on the collision file's axes, Z up, as Blender shows them. False means Y up, as in an OBJ or a GLB."""
    name: str = "the model"


def model_of(sent: dict[str, Any], blobs: Sequence[bytearray | memoryview]) -> Model:
    objects = [
        Object(
            name=each["name"],
            vertices=Array(blobs[each["vertices"]], "d", 3),
            triangles=Array(blobs[each["triangles"]], "I", 3),
            materials=each["materials"],
            material_of=Array(blobs[each["material_of"]], "I"),
        )
        for each in sent["objects"]
    ]
    return Model(objects, sent["raw_axes"], sent["name"])


def to_send(model: Model, blobs: list[bytes]) -> dict[str, Any]:
    """Describes a model for hkx, and appends its arrays to the blobs."""

    def attach(each: Object, what: str, code: Code, columns: int | None) -> int:
        blobs.append(to_bytes(getattr(each, what), code, columns, f"the {what} of object {each.name!r}"))
        return len(blobs) - 1

    objects = [
        {
            "name": each.name,
            "materials": [each.materials] if isinstance(each.materials, str) else list(each.materials),
            "vertices": attach(each, "vertices", "d", 3),
            "triangles": attach(each, "triangles", "I", 3),
            "materialOf": attach(each, "material_of", "I", None),
        }
        for each in model.objects
    ]
    return {"name": model.name, "rawAxes": model.raw_axes, "objects": objects}
