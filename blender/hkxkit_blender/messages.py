"""The list of changes, warnings and faults in the side panel."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from . import names
from .library import hkxkit

ERROR = "ERROR"
WARNING = "WARNING"
INFO = "INFO"
ICONS = {ERROR: "CANCEL", WARNING: "ERROR", INFO: "INFO"}


@dataclass(frozen=True)
class Message:
    level: str
    text: str


def warnings_of(texts: Iterable[str]) -> list[Message]:
    return [Message(WARNING, text) for text in texts]


def _describe(change: hkxkit.Change) -> str:
    if change.action != "set":
        return f"{change.shape}: {change.action}: {change.detail}"
    # The path of a setting is like body:body_1_door.mass.
    name, _, setting = change.shape.partition(":")[2].rpartition(".")
    return f"{name}: {setting}: {change.detail}"


def changes_of(report: hkxkit.Report) -> list[Message]:
    texts = [_describe(change) for change in report.changes if change.action != "kept"]
    for use in report.surfaces:
        texts.append(f"surface_{use.surface} ({use.reason}): {', '.join(name or 'no material' for name in use.materials)}")
    if report.mass is not None:
        texts.append(f"The body weighs {report.mass:.4g} kg")
    return [Message(INFO, text) for text in (*texts, *report.notes)]


def show(scene: Any, messages: Iterable[Message], objects: Iterable[Any] = ()) -> None:
    """Lists the messages, the worst first, each tied to the first of the objects that it names."""
    settings = scene.hkxkit
    settings.messages.clear()
    settings.active_message = -1
    subjects = _subjects(objects)
    for message in sorted(dict.fromkeys(messages), key=lambda message: (ERROR, WARNING, INFO).index(message.level)):
        row = settings.messages.add()
        row.name = message.text
        row.level = message.level
        row.subject = _subject_of(message.text, subjects)


def _subjects(objects: Iterable[Any]) -> dict[str, str]:
    """Finds an object by its name, and also by what the file calls it, whatever kind or suffix it has in Blender."""
    subjects: dict[str, str] = {}
    for obj in objects:
        subjects[obj.name] = obj.name
        subjects.setdefault(_identity(obj.name), obj.name)
    return subjects


def _identity(name: str) -> str:
    parsed = names.parse(name)
    if parsed is None or parsed.new:
        return name
    return f"{'shape' if parsed.is_shape else parsed.role} {parsed.number}"


def _subject_of(text: str, subjects: dict[str, str]) -> str:
    for quoted, word in re.findall(r'"([^"]+)"|([\w-]+(?:\.\d{3})?)', text):
        name = quoted or word
        # A single plain word that happens to name an object doesn't make it the subject.
        if quoted or names.parse(name) is not None or text.startswith(name + ":"):
            subject = subjects.get(name) or subjects.get(_identity(name))
            if subject is not None:
                return subject
    return ""
