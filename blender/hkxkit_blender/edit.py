"""Makes the file that a collection shows. Nothing here touches Blender, so it can run beside it."""

import hashlib
import math
from dataclasses import dataclass

from . import glb, messages, settings
from .library import hkxkit
from .messages import Message
from .settings import Settings
from .snapshot import Node


def digest_of(file: hkxkit.File) -> str:
    return hashlib.sha256(bytes(file)).hexdigest()


@dataclass(frozen=True)
class Edit:
    """All that is needed of a collection."""

    source: str
    digest: str
    imported: bool
    types: list[str]
    nodes: list[Node]
    settings: list[Settings]

    def make(self) -> tuple[hkxkit.File, list[Message]]:
        original = hkxkit.open(self.source, types=self.types)
        said = messages.warnings_of(original.warnings)
        model = glb.write(self.nodes)
        if not self.imported:
            return _noted(hkxkit.build(model, like=original), said), said
        if digest_of(original) != self.digest:
            said += messages.warnings_of(
                [f"{self.source} has changed since it was imported, so its numbers may no longer fit; import it again"]
            )
        # Old bodies and joints go first, since inject can renumber them, and turns a mirrored joint's limits round.
        file = _set(original, self._old_assignments(original), said)
        file = _noted(file.inject(model, prune=True, prune_bodies=True), said)
        kept_joints = self._joints_of_kept_bodies(original)
        file = _set(file, self._new_assignments(file, len(kept_joints)), said)
        shown = self._old_numbers("joint")
        deleted = [f"joint_{now}" for now, was in enumerate(kept_joints) if was not in shown and original.joints[was].pivot is not None]
        return _noted(file.remove(*deleted), said) if deleted else file, said

    def _old_numbers(self, role: str) -> set[int]:
        return {each.name.number for each in self.settings if each.name.role == role and not each.name.new}

    def _joints_of_kept_bodies(self, original: hkxkit.File) -> list[int]:
        drawn = {shape.body for shape in original.shapes if shape.kind}
        kept = self._old_numbers("body") | {None, *(set(range(len(original.bodies))) - drawn)}
        return [number for number, joint in enumerate(original.joints) if {joint.child, joint.parent} <= kept]

    def _old_assignments(self, file: hkxkit.File) -> list[str]:
        counts = {"body": len(file.bodies), "joint": len(file.joints)}
        old = [each for each in self.settings if not each.name.new and each.name.number < counts[each.name.role]]
        return [assignment for each in old for assignment in settings.assignments(each, file, each.name.number)]

    def _new_assignments(self, file: hkxkit.File, old_joints: int) -> list[str]:
        made = []
        for each in self.settings:
            if each.name.new and each.values:
                made += settings.assignments(each, file, _number_of_new(each, file, old_joints))
        return made


def _number_of_new(wanted: Settings, file: hkxkit.File, old_joints: int) -> int:
    """Finds a new body by its name, and a new joint, which not every game names, by its place."""
    if wanted.name.role == "joint":
        return min(range(old_joints, len(file.joints)), key=lambda n: math.dist(file.joints[n].pivot or (0, 0, 0), wanted.position))
    return max(
        range(len(file.bodies)),
        key=lambda n: (file.bodies[n].name == wanted.name.label, -math.dist(file.bodies[n].position, wanted.position)),
    )


def _set(file: hkxkit.File, assignments: list[str], said: list[Message]) -> hkxkit.File:
    return _noted(file.set(*assignments), said) if assignments else file


def _noted(file: hkxkit.File, said: list[Message]) -> hkxkit.File:
    if file.report is not None:
        said += messages.changes_of(file.report)
        # Whether anything changed is known only after the last step.
        said += messages.warnings_of(text for text in file.report.warnings if "nothing changed" not in text)
    return file
