"""What the add-on keeps in a .blend file."""

# Blender declares a property by a call where a type should stand.
# mypy: disable-error-code="valid-type"

from typing import Any

import bpy
from bpy.props import BoolProperty, CollectionProperty, EnumProperty, FloatProperty, IntProperty, PointerProperty, StringProperty

from . import materials, names, selection

KIND_ITEMS = (
    ("mesh", "Mesh", "Its exact triangles. For things that never move"),
    ("hull", "Hull", "The tightest wrapping around its points"),
    ("hulls", "Several Hulls", "Hulls that cover it together, made at export"),
    ("box", "Box", "A box around its points"),
    ("sphere", "Sphere", "A sphere around its points"),
    ("capsule", "Capsule", "A capsule around its points"),
    ("cylinder", "Cylinder", "A cylinder around its points"),
)


class Limit(bpy.types.PropertyGroup):
    """Its name is that of the angle, as hkx info prints it."""

    low: FloatProperty(name="From", subtype="ANGLE", step=100)
    high: FloatProperty(name="To", subtype="ANGLE", step=100)


def _kind(settings: Any) -> int:
    role = names.role_of(settings.id_data.name)
    return names.KINDS.index(role) if role in names.KINDS else 0


def _set_kind(settings: Any, index: int) -> None:
    settings.id_data.name = names.with_kind(settings.id_data.name, names.KINDS[index])


def _surface(settings: Any) -> int:
    surface = materials.surface_of(settings.id_data)
    return -1 if surface is None or surface >= 2**31 else surface


def _set_surface(settings: Any, surface: int) -> None:
    if surface >= 0:
        materials.set_surface(settings.id_data, surface)


class ObjectSettings(bpy.types.PropertyGroup):
    """A shape's kind and surface are views of its name and material, so they can't disagree with them."""

    kind: EnumProperty(name="Kind", items=KIND_ITEMS, get=_kind, set=_set_kind)
    surface: IntProperty(
        name="Surface",
        description="The game's number for what the active material's faces are made of; -1 while it names none",
        min=-1,
        get=_surface,
        set=_set_surface,
    )
    motion: StringProperty()
    stated: EnumProperty(
        description="The settings that the file has for this body",
        items=[(name, name, "") for name in ("mass", "friction", "restitution")],
        options={"ENUM_FLAG"},
    )
    mass: FloatProperty(name="Mass (kg)", description="How heavy the body is", min=0, step=100)
    friction: FloatProperty(name="Friction", description="0 slides like ice, and 1 grips", min=0, soft_max=1)
    restitution: FloatProperty(name="Bounce", description="Restitution: 0 lands dead, and 1 bounces back fully", min=0, soft_max=1)
    limits: CollectionProperty(type=Limit)


class CollisionSettings(bpy.types.PropertyGroup):
    is_collision: BoolProperty()
    imported: BoolProperty(description="The objects came from the source, rather than being built like it")
    source: StringProperty(name="File", description="The file that export starts from. It is never changed", subtype="FILE_PATH")
    digest: StringProperty(description="Of the source as it was imported")
    game_path: StringProperty(name="Path in Game", description="Where a mod puts the file, such as graphics/props/bench.hkx")


class Message(bpy.types.PropertyGroup):
    """Its name is its text."""

    level: StringProperty()
    subject: StringProperty(description="The name of the object that it is about")


class Match(bpy.types.PropertyGroup):
    """Its name is the file's within the game."""

    path: StringProperty()


def _select_subject(settings: Any, context: Any) -> None:
    if 0 <= settings.active_message < len(settings.messages):
        subject = context.scene.objects.get(settings.messages[settings.active_message].subject)
        if subject is not None and context.mode == "OBJECT":
            selection.select_only(context, subject)


class SceneSettings(bpy.types.PropertyGroup):
    game: StringProperty(name="Game", description="The folder of an installed game, or of unpacked files", subtype="DIR_PATH")
    names: StringProperty(name="Name Lists", description="A folder of .filelist files, which name a game's files", subtype="DIR_PATH")
    types: StringProperty(
        name="Compendium", description="Only if it isn't found by itself: the game's folder, or its .hkc file", subtype="FILE_PATH"
    )
    query: StringProperty(name="Find", description="Part of a name, a whole path in the game, or conditions such as kind=vehicle mass>100")
    matches: CollectionProperty(type=Match)
    active_match: IntProperty()
    messages: CollectionProperty(type=Message)
    active_message: IntProperty(default=-1, update=_select_subject)


CLASSES = (Limit, ObjectSettings, CollisionSettings, Message, Match, SceneSettings)

_OWNERS = {"Object": ObjectSettings, "Collection": CollisionSettings, "Scene": SceneSettings}


def attach() -> None:
    for owner, group in _OWNERS.items():
        getattr(bpy.types, owner).hkxkit = PointerProperty(type=group)


def detach() -> None:
    for owner in _OWNERS:
        del getattr(bpy.types, owner).hkxkit


def paths(setting: str) -> list[str]:
    """Returns a path that the user may have left empty, or made relative to the .blend, as a list for the package."""
    return [bpy.path.abspath(setting)] if setting else []
