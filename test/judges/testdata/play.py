"""Imports animations with Blender's default settings, and notes where each bone is at some times."""

import json
import sys

import bpy
import numpy

# The glTF importer of Blender 3.4 uses a name that numpy has dropped.
vars(numpy)["bool"] = bool


def play(model: str, times: list[float]) -> list[dict[str, list[float]]]:
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=model)
    scene = bpy.context.scene
    (armature,) = [o for o in scene.objects if o.type == "ARMATURE"]
    poses = []
    for seconds in times:
        frame, fraction = divmod(seconds * scene.render.fps, 1)
        scene.frame_set(int(frame), subframe=fraction)
        poses.append({bone.name: list(armature.matrix_world @ bone.head) for bone in armature.pose.bones})
    return poses


jobs_path, result_path = sys.argv[sys.argv.index("--") + 1 :]
with open(jobs_path, encoding="utf-8") as jobs:
    results = [play(job["Model"], job["Times"]) for job in json.load(jobs)]
with open(result_path, "w", encoding="utf-8") as result:
    json.dump(results, result)
