"""The buttons that add a part, a body or a joint under the right name."""

# mypy: disable-error-code="valid-type"

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import bmesh
import bpy
from bpy.props import EnumProperty, StringProperty
from mathutils import Matrix

from . import importing, names, properties, selection, settings
from .work import Guarded, UserError

_PART_SIZE = 0.4


@dataclass(frozen=True)
class Place:
    """Where new shapes go: beside one of the file's shapes, under a new body, or into collision that is yet to be built."""

    collection: Any
    parent: Any = None
    beside: Any = None

    def add(self, kind: str, mesh: Any, world: Any) -> Any:
        return _link(self.collection, self._name(kind), mesh, self.parent, world)

    def _name(self, kind: str) -> str:
        neighbour = None if self.beside is None else names.parse(self.beside.name)
        if neighbour is not None:
            return f"{kind}_new_{neighbour.number}"
        if self.parent is not None:
            return f"part_{kind}"
        return f"{kind}_{len(self.collection.all_objects)}"


def place_near(scene: Any, collection: Any, chosen: Any) -> Place:
    """Chosen is a body, a shape or a joint of the collection, or None for its first shape."""
    if not collection.hkxkit.imported:
        return Place(collection)
    body = selection.body_of(chosen)
    if body is not None and _is_new(body):
        return Place(collection, parent=body)
    shapes = [obj for obj in selection.members(scene, collection) if names.role_of(obj.name) in names.KINDS]
    shapes.sort(key=lambda obj: (obj != chosen, _parsed(obj).number))
    beside = next((obj for obj in shapes if body is None or selection.body_of(obj) == body), None)
    if beside is None:
        raise UserError("A new part takes its settings from a shape of the same body, and none is left; undo deleting the last one")
    return Place(collection, parent=selection.body_of(beside), beside=beside)


def _parsed(obj: Any) -> names.Name:
    return names.parse(obj.name) or names.Name("", 0, False, "")


def _is_new(obj: Any) -> bool:
    return _parsed(obj).new


def _link(collection: Any, name: str, data: Any, parent: Any, world: Any) -> Any:
    obj = bpy.data.objects.new(name, data)
    collection.objects.link(obj)
    obj.parent = parent
    obj.matrix_world = world
    return obj


def _primitive(kind: str) -> Any:
    built = bmesh.new()
    radius = _PART_SIZE / 2
    if kind == "sphere":
        bmesh.ops.create_uvsphere(built, u_segments=16, v_segments=8, radius=radius)
    elif kind == "cylinder":
        bmesh.ops.create_cone(built, cap_ends=True, segments=24, radius1=radius, radius2=radius, depth=_PART_SIZE)
    else:
        bmesh.ops.create_cube(built, size=_PART_SIZE)
    mesh = bpy.data.meshes.new(kind)
    built.to_mesh(mesh)
    built.free()
    return mesh


def _add_part(context: Any, place: Place, kind: str, like: Any) -> Any:
    mesh = _primitive(kind)
    if like is not None and like.active_material is not None:
        mesh.materials.append(like.active_material)
    return place.add(kind, mesh, Matrix.Translation(context.scene.cursor.location))


def _free_label(text: str, objects: Sequence[Any]) -> str:
    taken = {_parsed(obj).label for obj in objects}
    wanted = names.as_label(text) or "part"
    return next(label for label in (wanted, *(f"{wanted}{n}" for n in range(2, len(taken) + 3))) if label not in taken)


class _Add(Guarded):
    bl_options = {"REGISTER", "UNDO"}

    def add(self, context: Any, collection: Any, chosen: Any) -> Any:
        """Returns the object to select. Chosen is the active object if it is the collection's, else None."""
        raise NotImplementedError

    def execute(self, context: Any) -> set[str]:
        return self.guarded(context, lambda: self._execute(context))

    def _execute(self, context: Any) -> set[str]:
        collection = selection.current_collision(context)
        if collection is None:
            raise UserError("Select an object of the collision that is to get it")
        selection.leave_edit_mode(context)
        active = context.view_layer.objects.active
        added = self.add(context, collection, active if selection.collision_of(context.scene, active) == collection else None)
        context.view_layer.update()
        selection.select_only(context, added)
        return {"FINISHED"}


class AddPart(_Add):
    """Add a shape at the 3D cursor, to the body of the selection"""

    bl_idname = "hkxkit.add_part"
    bl_label = "Add Part"

    kind: EnumProperty(name="Kind", items=[item for item in properties.KIND_ITEMS if item[0] not in {"hulls", "capsule"}], default="hull")

    def add(self, context: Any, collection: Any, chosen: Any) -> Any:
        place = place_near(context.scene, collection, chosen)
        return _add_part(context, place, self.kind, place.beside)


class AddBody(_Add):
    """Add a body with one hull at the 3D cursor. It starts with the settings of the selected body"""

    bl_idname = "hkxkit.add_body"
    bl_label = "Add Body"

    label: StringProperty(name="Name", default="part")

    def add(self, context: Any, collection: Any, chosen: Any) -> Any:
        like = selection.body_of(chosen)
        if like is None:
            raise UserError("Select the body, or a shape of the body, whose settings the new one is to start with")
        members = selection.members(context.scene, collection)
        name = f"body_new_{_parsed(like).number}_{_free_label(self.label, members)}"
        body = _link(collection, name, None, None, Matrix.Translation(context.scene.cursor.location))
        importing.dress_empty(body)
        settings.copy(like, body)
        context.view_layer.update()
        shape = next((obj for obj in members if obj.type == "MESH" and selection.body_of(obj) == like), None)
        _add_part(context, Place(collection, parent=body), "hull", shape)
        return body


def joints_of(scene: Any, collection: Any) -> list[Any]:
    return [obj for obj in selection.members(scene, collection) if _parsed(obj).role == "joint" and not _is_new(obj)]


class AddJoint(_Add):
    """Add a joint at the 3D cursor, which ties the selected body to the one that its pattern hangs from"""

    bl_idname = "hkxkit.add_joint"
    bl_label = "Add Joint"

    label: StringProperty(name="Name", default="mount")
    like: StringProperty(name="Like", description="The joint whose kind, axes, limits and parent body it starts with")

    def draw(self, context: Any) -> None:
        self.layout.prop(self, "label")
        self.layout.prop_search(self, "like", context.scene, "objects")

    def add(self, context: Any, collection: Any, chosen: Any) -> Any:
        body = selection.body_of(chosen)
        if body is None:
            raise UserError("Select the body, or a shape of the body, that the joint is to hold")
        joints = joints_of(context.scene, collection)
        like = next((joint for joint in joints if joint.name == self.like or not self.like), None)
        if like is None:
            raise UserError("A new joint is patterned on one of the file's own; choose one, or start from a file that has a joint")
        name = f"joint_new_{_parsed(like).number}_{_free_label(self.label, selection.members(context.scene, collection))}"
        world = Matrix.Translation(context.scene.cursor.location) @ like.matrix_world.to_quaternion().to_matrix().to_4x4()
        joint = _link(collection, name, None, body, world)
        importing.dress_empty(joint)
        settings.copy(like, joint)
        return joint
