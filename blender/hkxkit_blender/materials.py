"""Surfaces, which are materials with a number in their name."""

import colorsys
from typing import Any

import bpy

from . import names

# Stepping the hue by the golden ratio keeps neighbouring numbers apart.
_HUE_STEP = 0.618


def surface_of(obj: Any) -> int | None:
    material = obj.active_material
    return None if material is None else names.surface_of(material.name)


def set_surface(obj: Any, surface: int) -> None:
    """Changes the active material slot, and so the faces that use it."""
    name = names.with_surface("" if obj.active_material is None else obj.active_material.name, surface)
    material = bpy.data.materials.get(name)
    if material is None:
        material = bpy.data.materials.new(name)
        material.diffuse_color = (*colorsys.hsv_to_rgb(surface * _HUE_STEP % 1, 0.7, 0.7), 1)
    if obj.data.users > 1 and obj.material_slots:
        # Other placements of the shape keep their surface.
        obj.material_slots[obj.active_material_index].link = "OBJECT"
    obj.active_material = material
