"""Imports models into Blender's start-up scene, edits them as a modder would, and exports them with default settings."""

import json
import sys
from collections.abc import Callable

import bpy
import numpy
from mathutils import Matrix

# The glTF importer of Blender 3.4 uses a name that numpy has dropped.
numpy.bool = bool

Objects = list[bpy.types.Object]


def select(objects: Objects) -> None:
    bpy.ops.object.select_all(action="DESELECT")
    for o in objects:
        o.select_set(True)
    bpy.context.view_layer.objects.active = objects[0]


def untouched(shapes: Objects) -> None:
    """Leaves the model as it was imported."""


def subdivided(shapes: Objects) -> None:
    select(shapes)
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.mesh.subdivide()
    bpy.ops.object.mode_set(mode="OBJECT")


def move(o: bpy.types.Object) -> None:
    o.matrix_world = Matrix.Translation((0.5, -0.25, 1)) @ Matrix.Rotation(0.2, 4, "Z") @ o.matrix_world
    bpy.context.view_layer.update()


def moved(shapes: Objects) -> None:
    """Moves the first shape's body, or in an OBJ the shape itself."""
    top = shapes[0]
    while top.parent:
        top = top.parent
    move(top)


def duplicated(shapes: Objects) -> None:
    select(shapes[:1])
    bpy.ops.object.duplicate()
    move(bpy.context.active_object)


def joined(shapes: Objects) -> None:
    """Joins the first shape with the second, or with a moved copy of itself."""
    if len(shapes) == 1:
        duplicated(shapes)
        shapes.append(bpy.context.active_object)
    select(shapes[:2])
    bpy.ops.object.join()


EDITS: dict[str, Callable[[Objects], None]] = {f.__name__: f for f in (untouched, subdivided, moved, duplicated, joined)}


def shapes() -> Objects:
    found = [o for o in bpy.data.objects if o.type == "MESH" and o.name != "Cube"]
    return sorted(found, key=lambda o: (int(o.name.split("_")[1].split(".")[0]), o.name))


def in_world(o: bpy.types.Object) -> dict:
    o.data.calc_loop_triangles()
    return {
        "Name": o.name,
        "Vertices": [dict(zip("XYZ", o.matrix_world @ v.co, strict=True)) for v in o.data.vertices],
        "Triangles": [list(t.vertices) for t in o.data.loop_triangles],
    }


def run(job: dict[str, str]) -> None:
    bpy.ops.wm.read_factory_settings()
    is_obj = job["In"].endswith(".obj")
    (bpy.ops.wm.obj_import if is_obj else bpy.ops.import_scene.gltf)(filepath=job["In"])
    bpy.context.view_layer.update()
    EDITS[job["Edit"]](shapes())
    (bpy.ops.wm.obj_export if is_obj else bpy.ops.export_scene.gltf)(filepath=job["Out"])
    with open(job["Out"] + ".json", "w") as seen:
        json.dump([in_world(o) for o in shapes()], seen)


with open(sys.argv[-1]) as jobs:
    for job in json.load(jobs):
        run(job)
