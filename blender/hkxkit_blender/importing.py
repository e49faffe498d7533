"""File > Import: a file becomes a collection that remembers it."""

# mypy: disable-error-code="valid-type"

import contextlib
import os
import tempfile
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import addon_utils
import bpy
import numpy
from bpy.props import BoolProperty, CollectionProperty, StringProperty

from . import messages, names, properties, selection, settings
from .edit import digest_of
from .library import hkxkit
from .work import UserError, Work

_EMPTY_SIZE = 0.15


@dataclass(frozen=True)
class Loaded:
    """A file that is ready for Blender."""

    path: str
    game_path: str
    digest: str
    glb: bytes
    bodies: tuple[hkxkit.Body, ...]
    joints: tuple[hkxkit.Joint, ...]
    warnings: tuple[str, ...]


def load(path: str, types: list[str], game_path: str = "", skeleton: str = "", root_motion: bool = True) -> Loaded:
    file = hkxkit.open(path, types=types)
    rig = hkxkit.open(skeleton, types=types) if skeleton else None
    with tempfile.TemporaryDirectory() as folder:
        exported = file.export(Path(folder, "model.glb"), skeleton=rig, root_motion=root_motion)
        glb = Path(exported.outputs[0]).read_bytes()
    return Loaded(path, game_path, digest_of(file), glb, file.bodies, file.joints, file.warnings + exported.warnings)


def add_to_scene(context: Any, loaded: list[Loaded]) -> None:
    selection.leave_edit_mode(context)
    objects = [obj for each in loaded for obj in _add_collection(context, each).all_objects]
    said = [messages.Message(messages.INFO, f"Imported {each.path}") for each in loaded]
    messages.show(context.scene, said + messages.warnings_of(text for each in loaded for text in each.warnings), objects)


def new_collision(context: Any, name: str) -> Any:
    collection = bpy.data.collections.new(name)
    collection.hkxkit.is_collision = True
    context.scene.collection.children.link(collection)
    return collection


def dress_empty(obj: Any) -> None:
    obj.empty_display_size = _EMPTY_SIZE
    if names.role_of(obj.name) == "joint":
        obj.empty_display_type = "ARROWS"
        obj.show_in_front = True


def _add_collection(context: Any, loaded: Loaded) -> Any:
    collection = new_collision(context, os.path.basename(loaded.path))
    collection.hkxkit.imported = True
    collection.hkxkit.source = loaded.path
    collection.hkxkit.digest = loaded.digest
    collection.hkxkit.game_path = loaded.game_path
    try:
        with _into(context, collection):
            _import_glb(loaded.glb)
    except RuntimeError as error:
        bpy.data.collections.remove(collection)
        raise UserError(f"{loaded.path}: Blender's glTF importer failed: {str(error).strip().splitlines()[-1]}") from error
    for obj in collection.all_objects:
        _adopt(obj, loaded)
    return collection


@contextlib.contextmanager
def _into(context: Any, collection: Any) -> Iterator[None]:
    """Gathers what the importer adds. Blender 3.4's links it to the scene, and later ones' to the active collection."""
    layer = context.view_layer
    active = layer.active_layer_collection
    scene = context.scene.collection
    before = set(scene.objects)
    layer.active_layer_collection = layer.layer_collection
    try:
        yield
    finally:
        layer.active_layer_collection = active
    for obj in set(scene.objects) - before:
        collection.objects.link(obj)
        scene.objects.unlink(obj)
    layer.update()


def _import_glb(glb: bytes) -> None:
    _, enabled = addon_utils.check("io_scene_gltf2")
    if not enabled:
        addon_utils.enable("io_scene_gltf2", default_set=True)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        # The importer of Blender 3.4 uses this name, which the numpy of some Linux systems has dropped.
        if not hasattr(numpy, "bool"):
            vars(numpy)["bool"] = bool
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.glb")
        path.write_bytes(glb)
        bpy.ops.import_scene.gltf(filepath=str(path))


def _adopt(obj: Any, loaded: Loaded) -> None:
    if obj.type != "EMPTY":
        return
    dress_empty(obj)
    name = names.parse(obj.name)
    if name is None or name.new:
        return
    if name.role == "body" and name.number < len(loaded.bodies):
        settings.put_body(obj, loaded.bodies[name.number])
    if name.role == "joint" and name.number < len(loaded.joints):
        settings.put_joint(obj, loaded.joints[name.number])
        # The panel edits the limits, so the importer's copy of them would only go stale.
        obj.pop("limits", None)


class Import(Work):
    """Import Havok collision, a skeleton or an animation"""

    bl_idname = "hkxkit.import_file"
    bl_label = "Import Havok File"
    bl_options = {"UNDO"}

    filepath: StringProperty(subtype="FILE_PATH", options={"SKIP_SAVE"})
    files: CollectionProperty(type=bpy.types.OperatorFileListElement, options={"HIDDEN", "SKIP_SAVE"})
    filter_glob: StringProperty(default="*.hkx;*.hkr;*.phys;*.cbatch", options={"HIDDEN"})
    skeleton: StringProperty(name="Skeleton", description="For an animation: the path of its skeleton's file, if it isn't found beside it")
    root_motion: BoolProperty(name="Root Motion", description="For an animation: let it travel, rather than play on the spot", default=True)

    def invoke(self, context: Any, event: Any) -> set[str]:
        if self.filepath:
            return self.execute(context)
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def start(self, context: Any) -> Callable[[], list[Loaded]]:
        first = bpy.path.abspath(self.filepath)
        paths = [os.path.join(os.path.dirname(first), chosen.name) for chosen in self.files if chosen.name] or [first]
        types = properties.paths(context.scene.hkxkit.types)
        skeleton = bpy.path.abspath(self.skeleton)
        if skeleton:
            skeleton = os.path.join(os.path.dirname(first), skeleton)
        root_motion = self.root_motion
        return lambda: [load(path, types, skeleton=skeleton, root_motion=root_motion) for path in paths]

    def finish(self, context: Any, result: list[Loaded]) -> None:
        add_to_scene(context, result)
        for warning in (text for loaded in result for text in loaded.warnings):
            self.report({"WARNING"}, warning)
