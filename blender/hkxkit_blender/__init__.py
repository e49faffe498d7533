"""The hkxkit add-on. It moves objects between Blender and the hkxkit package, which holds every rule."""

import warnings
from typing import Any

import bpy

from . import exporting, games, importing, make, panel, parts, properties, work
from .library import hkxkit

bl_info = {
    "name": "hkxkit",
    "description": "Import, edit and export the Havok collision of Watch Dogs",
    "author": "The hkxkit project",
    "version": (0, 0, 0),
    "blender": (3, 4, 0),
    "location": "File > Import, File > Export, and the tab hkxkit of the 3D view's sidebar",
    "category": "Import-Export",
}

_CLASSES = (
    *properties.CLASSES,
    work.Cancel,
    importing.Import,
    games.Find,
    games.ImportMatch,
    exporting.Export,
    exporting.Check,
    make.MakeCollision,
    parts.AddPart,
    parts.AddBody,
    parts.AddJoint,
    *panel.CLASSES,
)


def _import_menu(menu: Any, context: Any) -> None:
    menu.layout.operator(importing.Import.bl_idname, text="Havok Collision or Animation (.hkx)")
    menu.layout.operator(games.Find.bl_idname, text="Havok Collision from a Game").ask = True


def _export_menu(menu: Any, context: Any) -> None:
    menu.layout.operator(exporting.Export.bl_idname, text="Havok Collision (.hkx)")


def register() -> None:
    # The panel lists them, so the console needn't.
    warnings.filterwarnings("ignore", category=hkxkit.HkxWarning)
    for each in _CLASSES:
        bpy.utils.register_class(each)
    properties.attach()
    bpy.types.TOPBAR_MT_file_import.append(_import_menu)
    bpy.types.TOPBAR_MT_file_export.append(_export_menu)


def unregister() -> None:
    work.cancel()
    bpy.types.TOPBAR_MT_file_export.remove(_export_menu)
    bpy.types.TOPBAR_MT_file_import.remove(_import_menu)
    properties.detach()
    for each in reversed(_CLASSES):
        bpy.utils.unregister_class(each)
    hkxkit.shutdown()
