"""The names of objects and materials, as the manual's page on models gives them."""

import re
from dataclasses import dataclass

KINDS = ("mesh", "hull", "hulls", "box", "sphere", "capsule", "cylinder")

_OBJECT = re.compile(rf"({'|'.join(KINDS)}|body|joint)_(new_)?(\d+)(?:$|[_. -])", re.IGNORECASE)
_MATERIAL = re.compile(r"surface_(\d+)(_filter_\d+)?", re.IGNORECASE)


@dataclass(frozen=True)
class Name:
    role: str
    """A kind of shape, body or joint."""
    number: int
    new: bool
    label: str

    @property
    def is_shape(self) -> bool:
        return self.role in KINDS


def parse(name: str) -> Name | None:
    found = _OBJECT.match(name)
    if found is None:
        return None
    label = re.sub(r"\.\d+$", "", name)[found.end() :]
    return Name(found[1].lower(), int(found[3]), found[2] is not None, label)


def role_of(name: str) -> str:
    parsed = parse(name)
    return "" if parsed is None else parsed.role


def with_kind(name: str, kind: str) -> str:
    return kind + name[len(role_of(name)) :]


def as_label(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9-]+", "_", text).strip("_")[:32]


def surface_of(material: str) -> int | None:
    found = _MATERIAL.match(material)
    return None if found is None else int(found[1])


def with_surface(material: str, surface: int) -> str:
    """Keeps the filter that a material of a Watch Dogs 1 mesh may name."""
    found = _MATERIAL.match(material)
    return f"surface_{surface}{found[2] or '' if found else ''}"
