"""Animations."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ._errors import warn
from ._handle import Handle
from ._records import load
from ._scene import Frame, Quaternion, Skeleton, Vector

if TYPE_CHECKING:
    from ._file import File


@dataclass(frozen=True)
class Key:
    """The transform of a track or a bone, relative to its parent."""

    translation: Vector
    rotation: Quaternion
    scale: Vector


@dataclass(frozen=True)
class Keys:
    """A clip's tracks at one time, as the file stores them."""

    tracks: tuple[Key, ...]
    floats: tuple[float, ...]


@dataclass(frozen=True)
class Pose:
    """A skeleton at one time."""

    bones: tuple[Key, ...]
    root: Key
    """The root motion, which is the parent of the bones that have none."""
    world: tuple[Frame, ...]
    floats: tuple[float, ...]


@dataclass(frozen=True)
class Annotation:
    track: int
    time: float
    text: str


@dataclass(frozen=True)
class RootMotion:
    up: Vector
    forward: Vector
    duration: float
    samples: tuple[tuple[float, ...], ...]
    """Spread evenly: an offset from the start, and an angle about up."""


@dataclass(frozen=True)
class Player:
    """A clip on its skeleton."""

    skeleton: Skeleton = field(repr=False)
    skeleton_file: str
    float_names: tuple[str, ...]
    warnings: tuple[str, ...]
    _handle: Handle = field(repr=False, compare=False)

    def pose(self, seconds: float) -> Pose:
        """Returns the pose at any time. Before the start it is the first frame's, and after the end the last's."""
        return load(Pose, self._handle.result("pose", seconds=seconds))


@dataclass(frozen=True)
class Clip:
    """One animation of a file."""

    codec: str
    duration: float
    frames: int
    frame_rate: float
    tracks: int
    float_tracks: int
    track_names: tuple[str, ...] = field(repr=False)
    track_bones: tuple[int | None, ...] = field(repr=False)
    annotations: tuple[Annotation, ...] = field(repr=False)
    root_motion: RootMotion | None = field(repr=False)
    skeleton_name: str
    blend: str
    _path: str = field(repr=False)
    _handle: Handle = field(repr=False, compare=False)

    def sample(self, seconds: float) -> Keys:
        """Returns each track's value at any time, without a skeleton, blending or root motion."""
        return load(Keys, self._handle.result("sample", seconds=seconds))

    def play(self, skeleton: File | None = None, *, root_motion: bool = True) -> Player:
        """Puts the clip on a skeleton: that of the given file, of its own, or of the one beside it that it names."""
        number = 0 if skeleton is None else self._handle.number_for(skeleton._handle)
        sent = self._handle.result("play", skeleton=number, noRootMotion=not root_motion)
        player = load(Player, sent, _handle=Handle(self._handle.process, sent["handle"]))
        warn(self._path, player.warnings)
        return player
