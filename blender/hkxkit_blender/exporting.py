"""File > Export, and Check, which is an export that writes nothing."""

# mypy: disable-error-code="valid-type"

import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty

from . import messages, properties, selection, settings, snapshot
from .edit import Edit, digest_of
from .library import hkxkit
from .messages import Message
from .work import UserError, Work

_SHOWN_IN_A_POPUP = 12


def _edit_of(context: Any) -> Edit:
    collection = selection.current_collision(context)
    if collection is None:
        raise UserError("Select an object of the collision that you mean; if there is none yet, import a file or use Make Collision")
    if not collection.hkxkit.source:
        raise UserError(f'"{collection.name}" needs a donor: in the sidebar, choose a collision file of one body from your game')
    objects = selection.members(context.scene, collection)
    nodes = snapshot.take(context, objects)
    if all(node.geometry is None for node in nodes):
        raise UserError(f'"{collection.name}" holds no shapes; add one. Skeletons and animations can only be imported')
    return Edit(
        source=bpy.path.abspath(collection.hkxkit.source),
        digest=collection.hkxkit.digest,
        imported=collection.hkxkit.imported,
        types=properties.paths(context.scene.hkxkit.types),
        nodes=nodes,
        settings=settings.read(objects),
    )


def _show(context: Any, said: list[Message]) -> None:
    collection = selection.current_collision(context)
    messages.show(context.scene, said, [] if collection is None else selection.members(context.scene, collection))


class Check(Work):
    """List what an export would change, and its faults and warnings. Nothing is written"""

    bl_idname = "hkxkit.check"
    bl_label = "Check"

    def start(self, context: Any) -> Callable[[], list[Message]]:
        edit = _edit_of(context)

        def check() -> list[Message]:
            try:
                file, said = edit.make()
            except (hkxkit.RefusedError, hkxkit.BadFileError, hkxkit.BadOptionError) as refusal:
                return [Message(messages.ERROR, str(refusal))]
            verification = file.verify()
            faults = [Message(messages.ERROR, f"{found.shape}: {found.rule}: {found.message}") for found in verification.findings]
            return faults + said + messages.warnings_of(verification.warnings)

        return check

    def finish(self, context: Any, result: list[Message]) -> None:
        levels = [message.level for message in result]
        summary = f"Faults: {levels.count(messages.ERROR)}, warnings: {levels.count(messages.WARNING)}"
        _show(context, result or [Message(messages.INFO, "No faults, no warnings, and nothing changed")])
        self.report({"INFO"}, summary)


@dataclass(frozen=True)
class _Mod:
    path: str
    game_path: str
    author: str

    def pack(self, file: hkxkit.File, types: list[str]) -> list[Message]:
        compendium = file.info()["types"].get("path")
        with tempfile.TemporaryDirectory() as folder:
            file.save(Path(folder, self.game_path))
            found = [*types, compendium] if compendium else types
            packed = hkxkit.pack(folder, self.path, name=Path(self.path).stem, author=self.author, types=found, overwrite=True)
        notes = [f"Wrote {' and '.join(packed.outputs)}", f"To install: {packed.install}", f"To remove: {packed.remove}"]
        cautions = [packed.caution] if packed.caution else []
        return [Message(messages.INFO, note) for note in notes] + messages.warnings_of(cautions + [w.message for w in packed.warnings])


class Export(Work):
    """Write the collision as Blender shows it. The file that it was imported from is never changed"""

    bl_idname = "hkxkit.export_file"
    bl_label = "Export Collision"

    filepath: StringProperty(subtype="FILE_PATH")
    filter_glob: StringProperty(default="*.hkx;*.phys;*.cbatch", options={"HIDDEN"})
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    pack_mod: BoolProperty(name="Also Pack a Mod", description="Write NAME-mod.zip beside the file, replacing an earlier one")
    author: StringProperty(name="Author")

    def invoke(self, context: Any, event: Any) -> set[str]:
        collection = selection.current_collision(context)
        if collection is None:
            return self.execute(context)
        self.filepath = os.path.join(os.path.dirname(self.filepath), os.path.basename(collection.hkxkit.source) or "collision.hkx")
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def draw(self, context: Any) -> None:
        self.layout.prop(self, "pack_mod")
        collection = selection.current_collision(context)
        if self.pack_mod and collection is not None:
            self.layout.prop(collection.hkxkit, "game_path")
            self.layout.prop(self, "author")

    def start(self, context: Any) -> Callable[[], list[Message]]:
        edit = _edit_of(context)
        path = bpy.path.abspath(self.filepath)
        if os.path.basename(path) and not os.path.splitext(path)[1]:
            path += ".hkx"
        mod = self._mod(context, path) if self.pack_mod else None

        def export() -> list[Message]:
            file, said = edit.make()
            if digest_of(file) == edit.digest:
                said.append(Message(messages.INFO, "Nothing changed, so the file equals its source"))
            packed = [] if mod is None else mod.pack(file, edit.types)
            written = file.save(path, overwrite=True)
            said += messages.warnings_of(written.warnings)
            return [Message(messages.INFO, f"Wrote {' and '.join(written.outputs)}"), *said, *packed]

        return export

    def finish(self, context: Any, result: list[Message]) -> None:
        _show(context, result)
        warnings = sum(message.level == messages.WARNING for message in result)
        self.report({"WARNING" if warnings else "INFO"}, result[0].text + (f"; warnings: {warnings}" if warnings else ""))
        if self.options.is_invoke and not bpy.app.background:
            context.window_manager.popup_menu(_draw_changes, title="Exported", icon="EXPORT")

    def _mod(self, context: Any, path: str) -> _Mod:
        in_game = PureWindowsPath(selection.current_collision(context).hkxkit.game_path.strip())
        if not in_game.name or in_game.anchor or ".." in in_game.parts:
            raise UserError("A mod needs the file's path in the game, such as graphics/props/bench.hkx; fill in Path in Game")
        return _Mod(os.path.splitext(path)[0] + "-mod.zip", in_game.as_posix(), self.author)


def _draw_changes(menu: Any, context: Any) -> None:
    listed = context.scene.hkxkit.messages
    for message in listed[:_SHOWN_IN_A_POPUP]:
        menu.layout.label(text=message.name, icon=messages.ICONS[message.level], translate=False)
    if len(listed) > _SHOWN_IN_A_POPUP:
        menu.layout.label(text="The sidebar lists the rest")
