"""Open, export, edit and rebuild the Havok collision files of Watch Dogs, Watch Dogs 2 and Legion.

    car = hkxkit.open("car.hkx")
    car.set("body:door_left.mass=40").save("new/car.hkx")

All the work is done by the hkx program inside this package. Nothing has been tried in the games.
"""

from ._array import Array
from ._clips import Annotation, Clip, Key, Keys, Player, Pose, RootMotion
from ._errors import (
    BadFileError,
    BadOptionError,
    CancelledError,
    Error,
    ExistsError,
    HkxWarning,
    NoMatchError,
    NotFoundError,
    RefusedError,
)
from ._file import File, build, export_model, open, open_model, parse
from ._folder import Folder, find, installed_games, pack
from ._job import Job, Progress
from ._model import Model, Object
from ._process import program, shutdown
from ._reports import (
    Change,
    EditedFile,
    EditSummary,
    ExportSummary,
    Facts,
    FileWarning,
    Finding,
    InstalledGame,
    Match,
    PackReport,
    Report,
    Simplification,
    Summary,
    SurfaceUse,
    UnpackSummary,
    Verification,
    Written,
)
from ._scene import Body, Bone, Frame, Joint, Limit, Material, Node, Shape, Skeleton

__all__ = [
    "Annotation",
    "Array",
    "BadFileError",
    "BadOptionError",
    "Body",
    "Bone",
    "CancelledError",
    "Change",
    "Clip",
    "EditSummary",
    "EditedFile",
    "Error",
    "ExistsError",
    "ExportSummary",
    "Facts",
    "File",
    "FileWarning",
    "Finding",
    "Folder",
    "Frame",
    "HkxWarning",
    "InstalledGame",
    "Job",
    "Joint",
    "Key",
    "Keys",
    "Limit",
    "Match",
    "Material",
    "Model",
    "NoMatchError",
    "Node",
    "NotFoundError",
    "Object",
    "PackReport",
    "Player",
    "Pose",
    "Progress",
    "RefusedError",
    "Report",
    "RootMotion",
    "Shape",
    "Simplification",
    "Skeleton",
    "Summary",
    "SurfaceUse",
    "UnpackSummary",
    "Verification",
    "Written",
    "build",
    "export_model",
    "find",
    "installed_games",
    "open",
    "open_model",
    "pack",
    "parse",
    "program",
    "shutdown",
]
