"""The tab hkxkit of the 3D view's sidebar."""

import textwrap
from typing import Any

import bpy

from . import exporting, games, importing, make, messages, names, parts, selection, work

_LETTER_PIXELS = 6.8
_MARGIN_PIXELS = 50


class _Panel(bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "hkxkit"


class FilePanel(_Panel):
    bl_idname = "HKXKIT_PT_file"
    bl_label = "Collision"

    def draw(self, context: Any) -> None:
        layout = self.layout
        if work.status():
            row = layout.row()
            row.label(text=work.status(), icon="TIME")
            row.operator(work.Cancel.bl_idname, text="", icon="X")
        collection = selection.current_collision(context)
        if collection is not None:
            layout.label(text=collection.name, icon="OUTLINER_COLLECTION", translate=False)
            layout.prop(collection.hkxkit, "source", text="Source" if collection.hkxkit.imported else "Donor")
        row = layout.row(align=True)
        row.operator(importing.Import.bl_idname, text="Import", icon="IMPORT")
        row.operator(exporting.Export.bl_idname, text="Export", icon="EXPORT")
        layout.operator(make.MakeCollision.bl_idname, icon="MOD_DECIM")


class SelectionPanel(_Panel):
    bl_idname = "HKXKIT_PT_selection"
    bl_label = "Selection"

    def draw(self, context: Any) -> None:
        layout = self.layout
        layout.use_property_split = True
        layout.use_property_decorate = False
        obj = context.view_layer.objects.active
        if selection.collision_of(context.scene, obj) is None:
            layout.label(text="Select a shape, a body or a joint")
        else:
            _draw_settings(layout, obj)
        column = layout.column(align=True)
        column.operator_menu_enum(parts.AddPart.bl_idname, "kind", icon="ADD")
        row = column.row(align=True)
        row.operator(parts.AddBody.bl_idname, icon="ADD")
        row.operator(parts.AddJoint.bl_idname, icon="ADD")


def _draw_settings(layout: Any, obj: Any) -> None:
    if obj.type == "MESH":
        column = _section(layout, obj.name, "MESH_ICOSPHERE")
        if names.role_of(obj.name) in names.KINDS:
            column.prop(obj.hkxkit, "kind")
        if len(obj.material_slots) > 1:
            column.template_list("MATERIAL_UL_matslots", "", obj, "material_slots", obj, "active_material_index", rows=2)
        column.prop(obj.hkxkit, "surface")
    body = selection.body_of(obj)
    if body is not None:
        column = _section(layout, body.name, "RIGID_BODY")
        if body.hkxkit.motion:
            column.label(text=f"Motion: {body.hkxkit.motion}", translate=False)
        for setting in ("mass", "friction", "restitution"):
            if setting in body.hkxkit.stated:
                column.prop(body.hkxkit, setting)
    nearby = [obj] if body is None or names.role_of(obj.name) == "joint" else body.children
    for joint in nearby:
        if names.role_of(joint.name) == "joint":
            _draw_limits(_section(layout, joint.name, "RIGID_BODY_CONSTRAINT"), joint)


def _draw_limits(column: Any, joint: Any) -> None:
    if not joint.hkxkit.limits:
        column.label(text="No limits to edit")
    for limit in joint.hkxkit.limits:
        column.label(text=f"Limit: {limit.name}", translate=False)
        column.prop(limit, "low")
        column.prop(limit, "high")


def _section(layout: Any, title: str, icon: str) -> Any:
    box = layout.box()
    box.label(text=title, icon=icon, translate=False)
    return box.column(align=True)


class MessageList(bpy.types.UIList):
    bl_idname = "HKXKIT_UL_messages"

    def draw_item(self, context: Any, layout: Any, data: Any, item: Any, icon: int, active_data: Any, active_property: str) -> None:
        layout.label(text=item.name, icon=messages.ICONS[item.level], translate=False)


class CheckPanel(_Panel):
    bl_idname = "HKXKIT_PT_check"
    bl_label = "Check"

    def draw(self, context: Any) -> None:
        settings = context.scene.hkxkit
        self.layout.operator(exporting.Check.bl_idname, icon="CHECKMARK")
        if not settings.messages:
            return
        self.layout.template_list(MessageList.bl_idname, "", settings, "messages", settings, "active_message", rows=3)
        shown = settings.messages[min(max(settings.active_message, 0), len(settings.messages) - 1)]
        letters = (context.region.width / context.preferences.system.ui_scale - _MARGIN_PIXELS) / _LETTER_PIXELS
        column = self.layout.column(align=True)
        column.scale_y = 0.8
        for line in textwrap.wrap(shown.name, max(int(letters), 10)):
            column.label(text=line, translate=False)


class MatchList(bpy.types.UIList):
    bl_idname = "HKXKIT_UL_matches"

    def draw_item(self, context: Any, layout: Any, data: Any, item: Any, icon: int, active_data: Any, active_property: str) -> None:
        layout.label(text=item.name, translate=False)


class GamePanel(_Panel):
    bl_idname = "HKXKIT_PT_game"
    bl_label = "Game"

    def draw(self, context: Any) -> None:
        settings = context.scene.hkxkit
        for setting in ("game", "names", "types"):
            self.layout.prop(settings, setting)
        row = self.layout.row(align=True)
        row.prop(settings, "query")
        row.operator(games.Find.bl_idname, text="", icon="VIEWZOOM")
        if settings.matches:
            self.layout.template_list(MatchList.bl_idname, "", settings, "matches", settings, "active_match", rows=3)
            self.layout.operator(games.ImportMatch.bl_idname, icon="IMPORT")


CLASSES = (MessageList, MatchList, FilePanel, SelectionPanel, CheckPanel, GamePanel)
