"""What edits and checks say."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ._errors import Error, warn


@dataclass(frozen=True)
class Change:
    """What happened to one shape, body, joint or field."""

    shape: str
    action: str
    detail: str


@dataclass(frozen=True)
class FileWarning:
    file: str
    message: str


@dataclass(frozen=True)
class SurfaceUse:
    """The materials that got one surface for one reason."""

    surface: int
    reason: str
    materials: tuple[str, ...]


@dataclass(frozen=True)
class Simplification:
    """What max_triangles and max_error made of the meshes."""

    triangles_before: int
    triangles_after: int
    stray_rays: float
    """The share, from 0 to 1, of random rays that end far from where they hit the model."""
    buried_parts: int
    clutter_parts: int
    """Parts that were dropped, as they lie inside a solid or matter too little."""


@dataclass(frozen=True)
class Report:
    """What an edit did."""

    changes: tuple[Change, ...]
    warnings: tuple[str, ...]
    source_warnings: tuple[FileWarning, ...]
    """The first of the warnings again, which are about a model, with its name apart."""
    notes: tuple[str, ...]
    """Worth knowing, and no sign of a mistake."""
    surfaces: tuple[SurfaceUse, ...]
    mass: float | None
    """Of the moving body that build made."""
    unchanged: int
    """Shapes that the model held as they were."""
    renumbered: bool
    """A model that was exported before the edit no longer fits the file."""
    mean_distance: float
    largest_distance: float
    """How far built collision lies from its model."""
    simplified: Simplification | None
    not_carried: tuple[str, ...]
    unmatched: tuple[str, ...]
    """For one file of a folder, the assignments that name nothing in it."""


@dataclass(frozen=True)
class Written:
    """The files that were written."""

    outputs: tuple[str, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Finding:
    """A rule that a file breaks."""

    shape: str
    rule: str
    message: str


@dataclass(frozen=True)
class Verification:
    """True when the file breaks no rule."""

    findings: tuple[Finding, ...]
    warnings: tuple[str, ...]

    def __bool__(self) -> bool:
        return not self.findings


@dataclass(frozen=True)
class Summary:
    """How the work on many files went. A bad file doesn't stop it: its error is among the failures."""

    done: int
    passed_over: int
    failures: tuple[Error, ...]
    warnings: tuple[FileWarning, ...]


@dataclass(frozen=True)
class ExportSummary(Summary):
    exported: int
    skipped: int
    """Files whose output was already there."""
    empty: int


@dataclass(frozen=True)
class EditedFile:
    path: str
    outputs: tuple[str, ...]
    report: Report


@dataclass(frozen=True)
class Facts:
    """What find's conditions ask about."""

    archive: str
    game: str
    kind: str
    motions: tuple[str, ...]
    bodies: int
    joints: int
    shapes: int
    mass: float
    triangles: int
    size: float
    surfaces: tuple[int, ...]
    classes: tuple[str, ...]
    faults: int


@dataclass(frozen=True)
class Match:
    """A file that find found. It can be given wherever a path can."""

    name: str
    """Within the folder, with slashes."""
    path: str
    facts: Facts | None

    def __fspath__(self) -> str:
        return self.path


@dataclass(frozen=True)
class UnpackSummary:
    unpacked: tuple[str, ...]
    skipped: int
    failures: tuple[Error, ...]
    warnings: tuple[FileWarning, ...]


@dataclass(frozen=True)
class PackReport:
    outputs: tuple[str, ...]
    game: str
    form: str
    files: tuple[str, ...]
    install: str
    remove: str
    """How to install the mod and how to remove it, for its users."""
    caution: str
    warnings: tuple[FileWarning, ...]


@dataclass(frozen=True)
class InstalledGame:
    name: str
    path: str

    def __fspath__(self) -> str:
        return self.path


@dataclass(frozen=True)
class EditSummary(Summary):
    edited: tuple[EditedFile, ...]
    unchanged: int
    unmatched: int


def warn_of_each(warnings: Iterable[FileWarning]) -> None:
    for warning in warnings:
        warn(warning.file, [warning.message])
