"""Which collision, body or shape the user means."""

from collections.abc import Iterator
from typing import Any

import bpy

from . import names


def collisions(scene: Any) -> list[Any]:
    return [each for each in scene.collection.children_recursive if each.hkxkit.is_collision]


def ancestry(obj: Any) -> Iterator[Any]:
    while obj is not None:
        yield obj
        obj = obj.parent


def collision_of(scene: Any, obj: Any) -> Any:
    for above in ancestry(obj):
        for collection in collisions(scene):
            if above.name in collection.all_objects:
                return collection
    return None


def current_collision(context: Any) -> Any:
    """Returns the collection of the selection, else the active one, else the only one there is, else None."""
    for obj in (context.view_layer.objects.active, *context.view_layer.objects.selected):
        collection = collision_of(context.scene, obj)
        if collection is not None:
            return collection
    every = collisions(context.scene)
    active = context.view_layer.active_layer_collection.collection
    if active in every:
        return active
    return every[0] if len(every) == 1 else None


def members(scene: Any, collection: Any) -> list[Any]:
    """Returns a collision's objects, parents first. One that hangs under a member is a member, wherever it is linked."""
    inside = set(collection.all_objects)
    found = [obj for obj in scene.objects if not inside.isdisjoint(ancestry(obj))]
    return sorted(found, key=lambda obj: (len(list(ancestry(obj))), obj.name))


def body_of(obj: Any) -> Any:
    return next((above for above in ancestry(obj) if names.role_of(above.name) == "body"), None)


def select_only(context: Any, *objects: Any) -> None:
    for other in list(context.view_layer.objects.selected):
        other.select_set(False)
    for obj in objects:
        if obj.name in context.view_layer.objects:
            obj.hide_set(False)
            obj.select_set(True)
            context.view_layer.objects.active = obj


def leave_edit_mode(context: Any) -> None:
    if context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
