"""Finding files in an installed game, and importing them from there."""

# mypy: disable-error-code="valid-type"

import contextlib
import os
from collections.abc import Callable
from typing import Any

import bpy
from bpy.props import BoolProperty

from . import importing, messages, properties
from .importing import Loaded
from .library import hkxkit
from .work import UserError, Work

_MOST_MATCHES = 2000
_DIALOG_WIDTH = 520


def _search(game: str, query: str, names: list[str], types: list[str]) -> list[hkxkit.Match]:
    """A whole path finds its file without a list of names. Any other word that is no condition is part of a name."""
    name = query.strip().replace("\\", "/")
    with contextlib.suppress(hkxkit.NotFoundError):
        if "/" in name and not set(name) & set("*=<>"):
            hkxkit.open(os.path.join(game, name), types=types)
            return [hkxkit.Match(name, os.path.join(game, name), None)]
    conditions = [word if set(word) & set("=<>") else f"name=*{word}*" for word in name.split()]
    return hkxkit.find(game, *conditions, names=names, types=types)


class Find(Work):
    """List the game's collision files that match"""

    bl_idname = "hkxkit.find"
    bl_label = "Find in Game"
    bl_options = {"UNDO"}

    ask: BoolProperty(description="Ask for the game and the search, and import a single match", options={"HIDDEN", "SKIP_SAVE"})

    def invoke(self, context: Any, event: Any) -> set[str]:
        return self.guarded(context, lambda: self._invoke(context))

    def draw(self, context: Any) -> None:
        for setting in ("game", "names", "query"):
            self.layout.prop(context.scene.hkxkit, setting)
        self.layout.label(text="One match is imported. Several are listed in the sidebar (N), under hkxkit.")

    def start(self, context: Any) -> Callable[[], tuple[list[hkxkit.Match], list[Loaded]]]:
        scene = context.scene.hkxkit
        if not scene.game:
            raise UserError("Choose the folder of the game first")
        game = bpy.path.abspath(scene.game)
        query = scene.query
        names = properties.paths(scene.names)
        types = properties.paths(scene.types)
        imports = self.ask

        def find() -> tuple[list[hkxkit.Match], list[Loaded]]:
            matches = _search(game, query, names, types)
            chosen = matches if imports and len(matches) == 1 else []
            return matches, [importing.load(match.path, types, match.name) for match in chosen]

        return find

    def finish(self, context: Any, result: tuple[list[hkxkit.Match], list[Loaded]]) -> None:
        matches, loaded = result
        scene = context.scene.hkxkit
        scene.matches.clear()
        scene.active_match = 0
        for match in matches[:_MOST_MATCHES]:
            row = scene.matches.add()
            row.name = match.name
            row.path = match.path
        summary = f"Files that match: {len(matches)}"
        if len(matches) > _MOST_MATCHES:
            summary += f". The first {_MOST_MATCHES} are listed; narrow the search"
        if not matches and not scene.names:
            summary += ". A game doesn't know its files' names: choose Name Lists, or type a whole path"
        messages.show(context.scene, [messages.Message(messages.INFO, summary)])
        self.report({"INFO"}, summary)
        if loaded:
            importing.add_to_scene(context, loaded)

    def _invoke(self, context: Any) -> set[str]:
        if not context.scene.hkxkit.game:
            context.scene.hkxkit.game = next((game.path for game in hkxkit.installed_games()), "")
        if self.ask:
            return set(context.window_manager.invoke_props_dialog(self, width=_DIALOG_WIDTH))
        return self.execute(context)


class ImportMatch(Work):
    """Import the file that is chosen in the list, straight from the game"""

    bl_idname = "hkxkit.import_match"
    bl_label = "Import"
    bl_options = {"UNDO"}

    def start(self, context: Any) -> Callable[[], list[Loaded]]:
        scene = context.scene.hkxkit
        if not 0 <= scene.active_match < len(scene.matches):
            raise UserError("Find some files first, and choose one")
        path = scene.matches[scene.active_match].path
        name = scene.matches[scene.active_match].name
        types = properties.paths(scene.types)
        return lambda: [importing.load(path, types, name)]

    def finish(self, context: Any, result: list[Loaded]) -> None:
        importing.add_to_scene(context, result)
