"""Gives the example car the body, doors and wheels of a render model, and edits its joints, as a modder would."""

import json
import sys

import bpy
import numpy
from mathutils import Matrix, Vector

# The glTF importer of Blender 3.4 uses a name that numpy has dropped.
numpy.bool = bool

collision, render_model, folder = sys.argv[sys.argv.index("--") + 1 :]
objects = bpy.data.objects


def update() -> None:
    bpy.context.view_layer.update()


def start() -> None:
    for o in list(objects):
        objects.remove(o)
    bpy.ops.import_scene.gltf(filepath=collision)
    update()


def set_parent(child: bpy.types.Object, parent: bpy.types.Object, world: Matrix) -> None:
    child.parent = parent
    child.matrix_world = world
    update()


def add_empty(name: str) -> bpy.types.Object:
    empty = objects.new(name, None)
    bpy.context.scene.collection.objects.link(empty)
    return empty


def points_of(o: bpy.types.Object) -> list[Vector]:
    return [o.matrix_world @ v.co for v in o.data.vertices]


def as_json(point: Vector) -> dict[str, float]:
    return dict(zip("XYZ", point, strict=True))


def export(name: str) -> None:
    """Writes the scene with default settings, and beside it where Blender shows each object and joint."""
    update()
    bpy.ops.export_scene.gltf(filepath=f"{folder}/{name}.glb")
    seen = {
        "Points": {o.name: [as_json(p) for p in points_of(o)] for o in objects if o.type == "MESH"},
        "Pivots": {o.name: as_json(o.matrix_world.translation) for o in objects if o.name.startswith("joint")},
    }
    with open(f"{folder}/{name}.json", "w") as out:
        json.dump(seen, out)


def put_on_render_model() -> None:
    for o in [o for o in objects if o.type == "MESH"]:
        objects.remove(o)
    own = set(objects)
    bpy.ops.import_scene.gltf(filepath=render_model)
    update()
    # The render model is a small car that faces the other way.
    fit = Matrix.Translation((0, 0, 0.6)) @ Matrix.Rotation(numpy.pi, 4, "Z") @ Matrix.Scale(1.5, 4)
    parts = {
        "body": ("hulls_0", "body_0_chassis"),
        "door_1": ("hull_8", "body_1_door_left"),
        "door_2": ("hull_9", "body_2_door_right"),
        "wheel_fl": ("cylinder_4", "body_0_chassis"),
        "wheel_fr": ("cylinder_5", "body_0_chassis"),
        "Cylinder.001": ("cylinder_6", "body_0_chassis"),
        "wheel": ("cylinder_7", "body_0_chassis"),
    }
    places = {name: fit @ objects[name].matrix_world for name in parts}
    for name, (new_name, body) in parts.items():
        part = objects[name]
        set_parent(part, objects[body], places[name])
        part.name = new_name
        own.add(part)
    for o in set(objects) - own:
        objects.remove(o)


def move_hinge_to_front_edge(joint: str, door: str) -> None:
    hinge = objects[joint]
    world = hinge.matrix_world.copy()
    world.translation = max(points_of(objects[door]), key=lambda p: p.y)
    hinge.matrix_world = world


def add_spoiler() -> None:
    mount = Matrix.Translation((0, -1.5, 1.3))
    body = add_empty("body_new_1_spoiler")
    body.matrix_world = mount
    update()
    set_parent(add_empty("joint_new_0_mount"), body, mount)
    bpy.ops.mesh.primitive_cube_add()
    wing = mount @ Matrix.Translation((0, -0.15, 0)) @ Matrix.Diagonal((0.7, 0.15, 0.02, 1))
    set_parent(bpy.context.active_object, body, wing)


def select_all() -> None:
    bpy.ops.object.select_all(action="SELECT")
    bpy.context.view_layer.objects.active = objects["body_0_chassis"]


start()
put_on_render_model()
move_hinge_to_front_edge("joint_0_hinge_left", "hull_8")
move_hinge_to_front_edge("joint_1_hinge_right", "hull_9")
add_spoiler()
export("two-doors")
for name in ("joint_1_hinge_right", "hull_9", "body_2_door_right"):
    objects.remove(objects[name])
export("one-door")

start()
for o in objects:
    if o.parent is None:
        o.matrix_world = Matrix.Diagonal((-1, 1, 1, 1)) @ o.matrix_world
export("mirrored")

for name, what in {"applied": (True, True, True), "rotation-applied": (False, True, False)}.items():
    start()
    select_all()
    bpy.ops.object.transform_apply(location=what[0], rotation=what[1], scale=what[2])
    export(name)
