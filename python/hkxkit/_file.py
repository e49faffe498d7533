"""One collision, skeleton or animation file."""

from __future__ import annotations

import functools
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from . import _changes
from ._array import Array
from ._clips import Clip
from ._errors import warn
from ._handle import Handle, Path, Paths, absolute, listed, open_options, options
from ._model import Model, Object, model_of, to_send
from ._process import Process, running
from ._records import load
from ._reports import Report, Verification, Written, warn_of_each
from ._scene import Body, Joint, Node, Shape, Skeleton, body_of, joint_of

ModelSource = Path | bytes | Model | Object
"""A model's path, the bytes of its file, or arrays."""

Surfaces = Mapping[Any, int | str]
"""From a surface's number, a material's name or a pattern to a surface's number."""


class File:
    """A file in memory. It never changes: an edit returns a new one, which has been written, read back and verified."""

    def __init__(self, process: Process, sent: dict[str, Any]) -> None:
        self._handle = Handle(process, sent["handle"])
        self.path: str = sent["path"]
        self.warnings: tuple[str, ...] = tuple(sent["warnings"])
        """What could not be decoded or placed, and whether the classes had to be inferred."""
        self.report: Report | None = load(Report, sent["report"]) if sent["report"] else None
        """What the edit that made this file did."""
        if self.report is None:
            warn(self.path, self.warnings)
        else:
            warn_of_each(self.report.source_warnings)
            warn(self.path, self.report.warnings[len(self.report.source_warnings) :])

    def __repr__(self) -> str:
        return f"<hkxkit.File {self.path!r}>"

    @functools.cached_property
    def bodies(self) -> tuple[Body, ...]:
        return tuple(map(body_of, self._outline["bodies"]))

    @functools.cached_property
    def shapes(self) -> tuple[Shape, ...]:
        """One for each placement. Its index is the number in its name."""
        geometry = _Geometry(self._handle)
        return tuple(load(Shape, sent, _geometry=geometry.of) for sent in self._outline["shapes"])

    @functools.cached_property
    def joints(self) -> tuple[Joint, ...]:
        return tuple(map(joint_of, self._outline["joints"]))

    @functools.cached_property
    def skeletons(self) -> tuple[Skeleton, ...]:
        return tuple(load(Skeleton, sent) for sent in self._outline["skeletons"])

    @functools.cached_property
    def nodes(self) -> tuple[Node, ...]:
        """The hierarchy of bodies, compounds and shapes, depth first."""
        return tuple(load(Node, sent) for sent in self._outline["nodes"])

    @functools.cached_property
    def clips(self) -> tuple[Clip, ...]:
        """The animations."""
        process = self._handle.process
        return tuple(load(Clip, sent, _path=self.path, _handle=Handle(process, sent["handle"])) for sent in self._handle.result("clips"))

    @property
    def environment(self) -> dict[str, str]:
        """The variables that Havok's exporter recorded."""
        return {variable["name"]: variable["value"] for variable in self._outline["variables"]}

    @functools.cached_property
    def _outline(self) -> Any:
        return self._handle.result("outline")

    def info(self) -> Any:
        """Returns what hkx info --json prints: the game, the container, counts, bounds and so on."""
        return self._handle.result("info")

    def get(self, path: str = "") -> Any:
        """Returns any field by its path, or the whole file, as hkx dump prints it."""
        return json.loads(self._handle.call("dump", {"path": path}).blobs[0])

    def diff(self, other: File) -> list[str]:
        """Says how another file differs from this one. The list is empty when their bytes are the same."""
        return list(self._handle.result("diff", other=self._handle.number_for(other._handle)))

    def verify(self) -> Verification:
        """Checks the trees, boxes and tables that the engine trusts."""
        verification = load(Verification, self._handle.result("verify"))
        warn(self.path, verification.warnings)
        return verification

    def model(self) -> Model:
        """Returns a copy of the shapes as objects whose arrays can be changed, to be given to inject."""
        reply = self._handle.call("model")
        return model_of(reply.header["result"], reply.blobs)

    def to_bytes(self) -> bytes:
        return bytes(self._handle.call("bytes").blobs[0])

    __bytes__ = to_bytes

    def save(self, path: Path, *, overwrite: bool = False) -> Written:
        """Writes the file, with its .ci. Nothing that it was made from can be replaced."""
        written = load(Written, self._handle.result("save", path=absolute(path), options=options(overwrite=overwrite)))
        warn(written.outputs[0], written.warnings)
        return written

    def export(
        self,
        path: Path,
        *,
        raw_axes: bool = False,
        skeleton: File | None = None,
        fps: float | None = None,
        root_motion: bool = True,
        overwrite: bool = False,
    ) -> Written:
        """Writes the format that the extension names: .glb, .obj, .png or .xml."""
        chosen = options(raw_axes=raw_axes, fps=fps, no_root_motion=not root_motion, overwrite=overwrite)
        number = 0 if skeleton is None else self._handle.number_for(skeleton._handle)
        sent = self._handle.result("export", to=absolute(path), skeleton=number, options=chosen)
        warn(self.path, sent["warnings"])
        return load(Written, sent)

    def set(self, *assignments: str) -> File:
        """Makes assignments as hkx set does, such as "body:door_left.mass=40"."""
        return self._edited("edit", {"set": assignments})

    def remove(self, *names: str) -> File:
        """Takes out shapes, bodies and joints by their names, which can hold *."""
        return self._edited("edit", {"remove": names})

    def repair(self, *, all: bool = False, tolerance: float | None = None) -> File:
        """Rebuilds whatever fails verify, or with all everything."""
        return self._edited("edit", _changes.repair(all, tolerance))

    def transform(
        self,
        *,
        scale: float | None = None,
        mirror: str | None = None,
        rotate: _changes.Rotations = (),
        move: Sequence[float] | None = None,
        keep_mass: bool = False,
        tolerance: float | None = None,
    ) -> File:
        """Scales, mirrors, rotates and moves the whole file, in that order. Rotate is in degrees: {"z": 90}."""
        return self._edited("edit", _changes.transform(scale, mirror, rotate, move, keep_mass, tolerance))

    def inject(
        self,
        model: ModelSource,
        *,
        prune: bool = False,
        prune_bodies: bool = False,
        max_hulls: int | None = None,
        max_triangles: int | None = None,
        max_error: float | None = None,
        surfaces: Surfaces | None = None,
        radius: float | None = None,
        scale: float | None = None,
        tolerance: float | None = None,
        raw_axes: bool = False,
        ignore: str | Iterable[str] = (),
    ) -> File:
        """Puts an edited model back, from a file or from arrays. The options are the flags of hkx inject."""
        chosen = options(prune=prune, prune_bodies=prune_bodies, max_hulls=max_hulls, max_triangles=max_triangles, max_error=max_error)
        chosen |= _model_options(surfaces, radius, scale, tolerance, raw_axes, ignore)
        blobs: list[bytes] = []
        return self._edited("inject", {"source": _model_source(model, blobs), "options": chosen}, blobs)

    def _source(self, source: Source, blobs: list[bytes]) -> dict[str, Any]:
        if isinstance(source, File):
            return {"file": self._handle.number_for(source._handle)}
        return _model_source(source, blobs)

    def _edited(self, method: str, arguments: dict[str, Any], blobs: Sequence[bytes] = ()) -> File:
        return File(self._handle.process, self._handle.call(method, arguments, blobs).header["result"])


Source = ModelSource | File


class _Geometry:
    """The triangles of all of a file's shapes, fetched once."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle

    def of(self, name: str) -> Object:
        if name in self._objects:
            return self._objects[name]
        return Object(name, Array(bytearray(), "d", 3), Array(bytearray(), "I", 3))

    @functools.cached_property
    def _objects(self) -> dict[str, Object]:
        reply = self._handle.call("model")
        model = model_of(reply.header["result"], [memoryview(blob).toreadonly() for blob in reply.blobs])
        return {each.name: each for each in model.objects}


def _model_source(model: ModelSource, blobs: list[bytes]) -> dict[str, Any]:
    if isinstance(model, bytes):
        blobs.append(model)
        return {"blob": len(blobs) - 1}
    if isinstance(model, Object):
        model = Model([model])
    if isinstance(model, Model):
        return {"model": to_send(model, blobs)}
    return {"path": absolute(model)}


def _model_options(
    surfaces: Surfaces | None, radius: float | None, scale: float | None, tolerance: float | None, raw_axes: bool, ignore: Any
) -> dict[str, Any]:
    as_text = {str(old): str(new) for old, new in (surfaces or {}).items()}
    return options(surfaces=as_text, radius=radius, scale=scale, tolerance=tolerance, raw_axes=raw_axes, ignore=listed(ignore))


def open(path: Path, *, types: Paths = (), names: Paths = ()) -> File:
    """Reads a file. The path goes on into an installed game or a .fat as if that were a folder.

    Types names compendiums, or folders to find them in. Names names lists of the paths in a game.
    """
    process = running()
    return File(process, process.call("open", {"path": absolute(path), "options": open_options(types, names)}).header["result"])


def parse(data: bytes, name: str = "the file", *, types: Paths = ()) -> File:
    """Reads a file from memory. The name is only for messages."""
    process = running()
    return File(process, process.call("open", {"path": name, "options": open_options(types, ())}, [bytes(data)]).header["result"])


def open_model(path: Path, *, names: Paths = ()) -> Model:
    """Reads the objects of an OBJ, a glTF or a Watch Dogs 1 .xbg. To move joints too, give inject the path instead."""
    reply = running().call("open model", {"path": absolute(path), "options": open_options((), names)})
    warn(absolute(path), reply.header["result"]["warnings"])
    return model_of(reply.header["result"], reply.blobs)


def export_model(model: ModelSource, path: Path, *, raw_axes: bool = False, overwrite: bool = False) -> Written:
    """Writes a model, such as a game's .xbg, in the format that the extension names."""
    blobs: list[bytes] = []
    arguments = {"source": _model_source(model, blobs), "to": absolute(path), "options": options(raw_axes=raw_axes, overwrite=overwrite)}
    sent = running().call("export model", arguments, blobs).header["result"]
    warn(absolute(path), sent["warnings"])
    return load(Written, sent)


def build(
    *sources: Source,
    like: File | Path,
    kind: str | None = None,
    mass: float | None = None,
    max_hulls: int | None = None,
    max_triangles: int | None = None,
    max_error: float | None = None,
    surfaces: Surfaces | None = None,
    radius: float | None = None,
    scale: float | None = None,
    tolerance: float | None = None,
    raw_axes: bool = False,
    ignore: str | Iterable[str] = (),
) -> File:
    """Makes collision from models, arrays or other collision files. The donor, like, gives everything but the geometry.

    Kind is mesh, hull, hulls or box, as for --as. The other options are the flags of hkx build.
    """
    donor = like if isinstance(like, File) else open(like)
    chosen = options(**{"as": kind}, mass=mass, max_hulls=max_hulls, max_triangles=max_triangles, max_error=max_error)
    chosen |= _model_options(surfaces, radius, scale, tolerance, raw_axes, ignore)
    blobs: list[bytes] = []
    return donor._edited("build", {"sources": [donor._source(source, blobs) for source in sources], "options": chosen}, blobs)
