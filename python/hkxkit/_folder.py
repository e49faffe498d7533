"""Folders, and installed games."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from . import _changes
from ._errors import BadFileError, RefusedError, warn
from ._file import File
from ._handle import Handle, Path, Paths, absolute, open_options, options
from ._process import running
from ._records import load
from ._reports import EditSummary, ExportSummary, InstalledGame, Match, PackReport, Summary, UnpackSummary, warn_of_each

S = TypeVar("S", bound=Summary | UnpackSummary)


class Folder:
    """The Havok files below a folder, or in an installed game or a .fat. They share one cache of compendiums."""

    def __init__(self, path: Path, *, types: Paths = (), names: Paths = ()) -> None:
        process = running()
        self.path = absolute(path)
        reply = process.call("open folder", {"path": self.path, "options": open_options(types, names)})
        self._handle = Handle(process, reply.header["result"])

    def __repr__(self) -> str:
        return f"<hkxkit.Folder {self.path!r}>"

    def names(self) -> list[str]:
        """Returns the name of each Havok file within the folder, with slashes."""
        return list(self._handle.result("names"))

    def open(self, name: str) -> File:
        return File(self._handle.process, self._handle.result("open within", name=name.replace("\\", "/")))

    def __iter__(self) -> Iterator[File]:
        """Opens each file in turn. One that can't be read gives a warning, and is passed over."""
        for name in self.names():
            try:
                file = self.open(name)
            except (BadFileError, RefusedError) as error:
                warn("passed over", [str(error)])
            else:
                yield file

    def find(self, *conditions: str, facts: bool = False) -> list[Match]:
        """Lists the files that meet all the conditions of hkx find, such as "kind=vehicle" and "mass>100"."""
        sent = self._handle.result("find", conditions=conditions, options=options(facts=facts))
        summary_of(Summary, sent)
        return [load(Match, match) for match in sent["matches"]]

    def unpack(self, *patterns: str, to: Path, overwrite: bool = False) -> UnpackSummary:
        """Writes a game's collision files with their companions and compendium, or whatever the patterns match."""
        chosen = options(patterns=patterns, overwrite=overwrite)
        return summary_of(UnpackSummary, self._handle.result("unpack", to=absolute(to), options=chosen))

    def census(self) -> Any:
        """Returns what hkx info --json prints for a folder."""
        return self._handle.result("census")

    def export(
        self,
        to: Path,
        *,
        format: str | None = None,
        raw_axes: bool = False,
        skeleton: File | None = None,
        fps: float | None = None,
        root_motion: bool = True,
        overwrite: bool = False,
    ) -> ExportSummary:
        """Exports every file into a tree that mirrors the folder. Outputs that exist are skipped, unless overwrite is set."""
        chosen = options(format=format, raw_axes=raw_axes, fps=fps, no_root_motion=not root_motion, overwrite=overwrite)
        number = 0 if skeleton is None else self._handle.number_for(skeleton._handle)
        return summary_of(ExportSummary, self._handle.result("export folder", to=absolute(to), skeleton=number, options=chosen))

    def set(self, *assignments: str, to: Path, overwrite: bool = False) -> EditSummary:
        """Gives each file the assignments that name something in it. Those that change are written below to, ready for pack."""
        return self._edit({"setMatching": assignments}, to, overwrite)

    def repair(self, *, to: Path, all: bool = False, tolerance: float | None = None, overwrite: bool = False) -> EditSummary:
        """As File.repair for every file. Those that change are written below to."""
        return self._edit(_changes.repair(all, tolerance), to, overwrite)

    def transform(
        self,
        *,
        to: Path,
        scale: float | None = None,
        mirror: str | None = None,
        rotate: _changes.Rotations = (),
        move: Sequence[float] | None = None,
        keep_mass: bool = False,
        tolerance: float | None = None,
        overwrite: bool = False,
    ) -> EditSummary:
        """As File.transform for every file. Those that change are written below to."""
        return self._edit(_changes.transform(scale, mirror, rotate, move, keep_mass, tolerance), to, overwrite)

    def _edit(self, change: dict[str, Any], to: Path, overwrite: bool) -> EditSummary:
        sent = self._handle.result("edit folder", to=absolute(to), change=change, options=options(overwrite=overwrite))
        summary = summary_of(EditSummary, sent)
        if summary.done > 0 and summary.unmatched == summary.done:
            warn(self.path, ["nothing matches in any file"])
        return summary


def find(folder: Path, *conditions: str, facts: bool = False, types: Paths = (), names: Paths = ()) -> list[Match]:
    """Is Folder.find for a folder or a game that you need only once."""
    return Folder(folder, types=types, names=names).find(*conditions, facts=facts)


def pack(
    folder: Path,
    to: Path,
    *,
    game: str | None = None,
    manager: str | None = None,
    name: str | None = None,
    author: str | None = None,
    types: Paths = (),
    overwrite: bool = False,
) -> PackReport:
    """Makes a mod, a .zip or a .fat with its .dat, of files that lie at their game paths. Manager is as for --for."""
    chosen = options(**{"for": manager}, game=game, name=name, author=author, overwrite=overwrite)
    report = load(PackReport, Folder(folder, types=types)._handle.result("pack", to=absolute(to), options=chosen))
    warn_of_each(report.warnings)
    return report


def installed_games() -> list[InstalledGame]:
    """Returns the Watch Dogs games that Ubisoft's launcher or Steam has installed on this Windows computer."""
    return [load(InstalledGame, sent) for sent in running().call("installed games", {}).header["result"]]


def summary_of(kind: type[S], sent: dict[str, Any]) -> S:
    """Gives one warning for all that a summary holds, since a game can have thousands."""
    summary = load(kind, sent)
    if summary.failures:
        warn(f"the first of {len(summary.failures)} that failed", [str(summary.failures[0])])
    if summary.warnings:
        first = summary.warnings[0]
        more = f" (and {len(summary.warnings) - 1} more warnings)" if len(summary.warnings) > 1 else ""
        warn(first.file, [first.message + more])
    return summary
