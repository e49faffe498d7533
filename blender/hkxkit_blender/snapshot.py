"""Objects as the viewport would show them, hidden ones too, copied out of Blender so that another thread can use them."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy

Array = Any  # of numpy, whose own types differ between the versions that Blender ships

_WITH_GEOMETRY = {"MESH", "CURVE", "SURFACE", "FONT", "META"}


@dataclass(frozen=True)
class Geometry:
    vertices: Array
    triangles: Array
    materials: list[str]
    material_of: Array

    def placed(self, matrix: Array) -> "Geometry":
        vertices = self.vertices @ matrix[:3, :3].T + matrix[:3, 3]
        mirrors = numpy.linalg.det(matrix[:3, :3]) < 0
        return Geometry(vertices, self.triangles[:, ::-1] if mirrors else self.triangles, self.materials, self.material_of)


@dataclass(frozen=True)
class Node:
    name: str
    parent: str | None
    world: Array
    geometry: Geometry | None
    """In the node's own space."""


def take(context: Any, objects: Sequence[Any]) -> list[Node]:
    for obj in objects:
        if obj.mode == "EDIT":
            obj.update_from_editmode()
    included = set(objects)
    with _all_evaluated(context, objects) as depsgraph:
        instances = _instances(depsgraph, included)
        nodes = []
        for obj in objects:
            evaluated = obj.evaluated_get(depsgraph)
            own = [_geometry(evaluated)] if obj.type in _WITH_GEOMETRY else []
            parent = obj.parent.name if obj.parent in included else None
            nodes.append(Node(obj.name, parent, _matrix(evaluated.matrix_world), _joined(own + instances.get(obj, []))))
    return nodes


@contextlib.contextmanager
def _all_evaluated(context: Any, objects: Sequence[Any]) -> Iterator[Any]:
    """Blender applies no modifiers or constraints to an object that is switched off, or in a collection that is."""
    off = [obj for obj in objects if obj.hide_viewport]
    unseen = [obj for obj in objects if not obj.visible_get()]
    visiting = [obj for obj in unseen if obj.name not in context.scene.collection.objects]
    try:
        for obj in off:
            obj.hide_viewport = False
        for obj in visiting:
            context.scene.collection.objects.link(obj)
        yield context.evaluated_depsgraph_get()
    finally:
        for obj in visiting:
            context.scene.collection.objects.unlink(obj)
        for obj in off:
            obj.hide_viewport = True


def _matrix(matrix: Any) -> Array:
    return numpy.array(matrix, dtype=numpy.float64)


def _instances(depsgraph: Any, owners: set[Any]) -> dict[Any, list[Geometry]]:
    """Returns what geometry nodes and collection instances place, in the space of the object that places it."""
    placed: dict[Any, list[Geometry]] = {}
    for instance in depsgraph.object_instances:
        if not instance.is_instance:
            continue
        owner = instance.parent.original
        # A curve or a text is listed as an instance of its own mesh.
        if owner in owners and owner.type in {"MESH", "EMPTY"} and instance.object.type == "MESH":
            to_owner = numpy.linalg.pinv(_matrix(instance.parent.matrix_world)) @ _matrix(instance.matrix_world)
            placed.setdefault(owner, []).append(_geometry(instance.object).placed(to_owner))
    return placed


def _geometry(evaluated: Any) -> Geometry:
    mesh = evaluated.to_mesh()
    if mesh is None:
        return Geometry(numpy.empty((0, 3)), numpy.empty((0, 3), numpy.int32), [""], numpy.empty(0, numpy.int32))
    try:
        mesh.calc_loop_triangles()
        materials = ["" if slot.material is None else slot.material.name for slot in evaluated.material_slots] or [""]
        return Geometry(
            vertices=_values(mesh.vertices, "co", numpy.float32, 3).astype(numpy.float64),
            triangles=_values(mesh.loop_triangles, "vertices", numpy.int32, 3),
            materials=materials,
            material_of=_values(mesh.loop_triangles, "material_index", numpy.int32, 1).ravel().clip(0, len(materials) - 1),
        )
    finally:
        evaluated.to_mesh_clear()


def _values(elements: Any, attribute: str, dtype: Any, columns: int) -> Array:
    values = numpy.empty(len(elements) * columns, dtype)
    elements.foreach_get(attribute, values)
    return values.reshape(-1, columns)


def _joined(parts: list[Geometry]) -> Geometry | None:
    parts = [part for part in parts if len(part.vertices) > 0]
    if len(parts) <= 1:
        return parts[0] if parts else None
    materials = list(dict.fromkeys(name for part in parts for name in part.materials))
    starts = numpy.cumsum([0] + [len(part.vertices) for part in parts[:-1]])
    return Geometry(
        vertices=numpy.concatenate([part.vertices for part in parts]),
        triangles=numpy.concatenate([part.triangles + start for part, start in zip(parts, starts, strict=True)]),
        materials=materials,
        material_of=numpy.concatenate([numpy.array(list(map(materials.index, part.materials)))[part.material_of] for part in parts]),
    )
