"""Make Collision: render objects become shapes that can be edited further."""

# mypy: disable-error-code="valid-type"

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy
import numpy
from bpy.props import EnumProperty, IntProperty
from mathutils import Matrix

from . import importing, messages, names, parts, selection, snapshot
from .library import hkxkit
from .work import UserError, Work

# The release tool puts a generated example here. It only carries the shapes back; export gives them to the user's own file.
_CARRIER = Path(__file__).with_name("carrier.hkx")


@dataclass(frozen=True)
class _Made:
    model: hkxkit.Model
    materials: list[str]
    """The user's materials, by the number of the surface that stands for each."""
    report: hkxkit.Report | None


def _make(nodes: list[snapshot.Node], kind: str, max_triangles: int, max_hulls: int) -> _Made:
    placed = {node.name: node.geometry.placed(node.world) for node in nodes if node.geometry is not None}
    materials = list(dict.fromkeys(name for geometry in placed.values() for name in geometry.materials))
    objects = [
        hkxkit.Object(name, each.vertices, each.triangles, [f"surface_{materials.index(m)}" for m in each.materials], each.material_of)
        for name, each in placed.items()
    ]
    budget = max_triangles if kind == "mesh" else None
    built = hkxkit.build(hkxkit.Model(objects), like=_CARRIER, kind=kind, max_triangles=budget, max_hulls=max_hulls, radius=0)
    return _Made(built.model(), materials, built.report)


def _mesh_of(shape: hkxkit.Object, materials: list[str], centre: Any) -> Any:
    mesh = bpy.data.meshes.new(shape.name)
    mesh.from_pydata((numpy.asarray(shape.vertices) - centre).tolist(), [], shape.triangles.tolist())
    for surface in shape.materials:
        mesh.materials.append(bpy.data.materials.get(materials[names.surface_of(surface) or 0]))
    mesh.polygons.foreach_set("material_index", shape.material_of.tolist())
    return mesh


def _messages_of(report: hkxkit.Report) -> list[messages.Message]:
    facts = [f"{report.mean_distance:.3f} m from the model on average, {report.largest_distance:.3f} m at most"]
    simplified = report.simplified
    if simplified is not None:
        counts = f"{simplified.triangles_before} before, {simplified.triangles_after} after"
        facts.append(f"Triangles: {counts}. Stray rays: {simplified.stray_rays:.1%}")
    # The carrier is none of the user's business.
    warnings = [text for text in report.warnings if "donor" not in text]
    return [messages.Message(messages.INFO, fact) for fact in facts] + messages.warnings_of(warnings)


class MakeCollision(Work):
    """Turn the selected render objects into collision. Select a body or a shape with them to choose where it goes"""

    bl_idname = "hkxkit.make_collision"
    bl_label = "Make Collision"
    bl_options = {"UNDO"}

    kind: EnumProperty(
        name="As",
        items=(
            ("mesh", "Mesh", "Triangles within a budget. For things that never move"),
            ("hulls", "Hulls", "Convex hulls that cover the objects. For things that move"),
            ("box", "Box", "A tight box around each object"),
        ),
    )
    max_triangles: IntProperty(name="Most Triangles", default=5000, min=1)
    max_hulls: IntProperty(name="Most Hulls", default=16, min=1, max=1024)

    def invoke(self, context: Any, event: Any) -> set[str]:
        if self.properties.is_property_set("kind", ghost=False):
            return self.execute(context)
        return set(context.window_manager.invoke_props_dialog(self))

    def draw(self, context: Any) -> None:
        self.layout.prop(self, "kind", expand=True)
        if self.kind != "box":
            self.layout.prop(self, "max_triangles" if self.kind == "mesh" else "max_hulls")

    def start(self, context: Any) -> Callable[[], _Made]:
        selected = list(context.view_layer.objects.selected)
        render = [obj for obj in selected if selection.collision_of(context.scene, obj) is None]
        nodes = snapshot.take(context, render)
        if all(node.geometry is None for node in nodes):
            raise UserError("Select the render objects to make collision for. They must lie outside the collision's collection")
        # The user may undo or delete while the work runs, so only names are kept.
        collection = selection.current_collision(context)
        self._collection = "" if collection is None else collection.name
        self._beside = next((obj.name for obj in selected if obj not in render), "")
        choices = (self.kind, self.max_triangles, self.max_hulls)
        return lambda: _make(nodes, *choices)

    def finish(self, context: Any, result: _Made) -> None:
        selection.leave_edit_mode(context)
        collection = bpy.data.collections.get(self._collection) or importing.new_collision(context, "New collision")
        place = parts.place_near(context.scene, collection, context.scene.objects.get(self._beside))
        added = []
        for shape in result.model.objects:
            centre = numpy.asarray(shape.vertices).mean(axis=0)
            kind = "hull" if self.kind == "hulls" else self.kind
            added.append(place.add(kind, _mesh_of(shape, result.materials, centre), Matrix.Translation(centre)))
        context.view_layer.update()
        selection.select_only(context, *added)
        triangles = sum(len(shape.triangles) for shape in result.model.objects)
        summary = f"Made in {collection.name}: shapes: {len(added)}, triangles: {triangles}"
        said = [messages.Message(messages.INFO, summary)]
        if result.report is not None:
            said += _messages_of(result.report)
        messages.show(context.scene, said, added)
        self.report({"INFO"}, summary)
