"""Installs the zip that $HKX_ADDON names, as a user would. The Go test in test/addon prepares the working folder."""

import importlib
import os

import bpy

bpy.ops.preferences.addon_install(filepath=os.environ["HKX_ADDON"])
bpy.utils.refresh_script_paths()
bpy.ops.preferences.addon_enable(module="hkxkit_blender")
addon = importlib.import_module("hkxkit_blender")
hkxkit = addon.hkxkit

CAR = os.path.abspath("examples/wd1-car.hkx")


def select(*names):
    addon.selection.select_only(bpy.context, *(bpy.data.objects[name] for name in names))
    return bpy.data.objects[names[-1]]


def listed(*levels):
    return [message.name for message in bpy.context.scene.hkxkit.messages if message.level in levels]
