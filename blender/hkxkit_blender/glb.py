"""Writes a snapshot as a GLB. Blender's own exporter has settings that can be wrong, and it can't run beside Blender."""

import json
import struct
from collections.abc import Sequence
from typing import Any

import numpy

from . import names
from .snapshot import Array, Geometry, Node
from .work import UserError

# glTF has Y up, and so have the axes of each of its nodes.
_TO_Y_UP = numpy.array([[1.0, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]])

_POINTS = 0
_FLOAT = 5126
_UNSIGNED_INT = 5125
_VERSION = 2


def write(nodes: Sequence[Node]) -> bytes:
    writer = _Writer()
    by_name = {node.name: node for node in nodes}
    written: dict[str, dict[str, Any]] = {}
    roots: list[int] = []
    for index, node in enumerate(nodes):
        local = node.world if node.parent is None else _inverse(by_name[node.parent]) @ node.world
        written[node.name] = {"name": node.name, "matrix": (_TO_Y_UP @ local @ _TO_Y_UP.T).T.ravel().tolist()}
        if node.geometry is not None:
            written[node.name]["mesh"] = writer.add_mesh(node.name, node.geometry.placed(_TO_Y_UP))
        siblings = roots if node.parent is None else written[node.parent].setdefault("children", [])
        siblings.append(index)
    return writer.finish(list(written.values()), roots)


def _inverse(node: Node) -> Array:
    try:
        return numpy.linalg.inv(node.world)
    except numpy.linalg.LinAlgError:
        raise UserError(f'"{node.name}" has a scale of 0, which flattens all under it; give it another') from None


def _with_loose_points(geometry: Geometry) -> Geometry:
    """Ties each vertex that no face uses to the first face, since glTF keeps no loose ones beside faces."""
    loose = numpy.setdiff1d(numpy.arange(len(geometry.vertices)), geometry.triangles)
    edge = numpy.tile(geometry.triangles[0, :2], (len(loose), 1))
    triangles = numpy.concatenate([geometry.triangles, numpy.column_stack([edge, loose])])
    material_of = numpy.concatenate([geometry.material_of, numpy.full(len(loose), geometry.material_of[0])])
    return Geometry(geometry.vertices, triangles, geometry.materials, material_of)


class _Writer:
    def __init__(self) -> None:
        self._buffer = bytearray()
        self._views: list[dict[str, int]] = []
        self._accessors: list[dict[str, Any]] = []
        self._meshes: list[dict[str, Any]] = []
        self._materials: dict[str, int] = {}

    def add_mesh(self, name: str, geometry: Geometry) -> int:
        self._meshes.append({"primitives": self._primitives(name, geometry)})
        return len(self._meshes) - 1

    def finish(self, nodes: list[dict[str, Any]], roots: list[int]) -> bytes:
        document = {
            "asset": {"version": "2.0"},
            "scene": 0,
            "scenes": [{"nodes": roots}],
            "nodes": nodes,
            "meshes": self._meshes,
            "materials": [{"name": name} for name in self._materials],
            "accessors": self._accessors,
            "bufferViews": self._views,
            "buffers": [{"byteLength": len(self._buffer)}],
        }
        text = json.dumps(document).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self._buffer), b"BIN") + self._buffer
        header = struct.Struct("<4sII")
        return header.pack(b"glTF", _VERSION, header.size + len(chunks)) + chunks

    def _primitives(self, name: str, geometry: Geometry) -> list[dict[str, Any]]:
        if len(geometry.triangles) == 0:
            return [{"mode": _POINTS, "attributes": {"POSITION": self._positions(geometry.vertices)}}]
        if names.role_of(name) not in {"", "mesh", "hulls"}:
            geometry = _with_loose_points(geometry)
        primitives = []
        for slot in numpy.unique(geometry.material_of):
            used, corners = numpy.unique(geometry.triangles[geometry.material_of == slot], return_inverse=True)
            primitive = {"attributes": {"POSITION": self._positions(geometry.vertices[used])}, "indices": self._indices(corners)}
            if geometry.materials[slot]:
                primitive["material"] = self._materials.setdefault(geometry.materials[slot], len(self._materials))
            primitives.append(primitive)
        return primitives

    def _positions(self, vertices: Array) -> int:
        return self._accessor(vertices.astype("<f4"), _FLOAT, "VEC3")

    def _indices(self, corners: Array) -> int:
        return self._accessor(corners.ravel().astype("<u4"), _UNSIGNED_INT, "SCALAR")

    def _accessor(self, values: Array, component: int, kind: str) -> int:
        self._views.append({"buffer": 0, "byteOffset": len(self._buffer), "byteLength": values.nbytes})
        self._buffer += values.tobytes()
        self._accessors.append({"bufferView": len(self._views) - 1, "componentType": component, "type": kind, "count": len(values)})
        return len(self._accessors) - 1
