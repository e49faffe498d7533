"""Lets pip install hkxkit from a clone, by asking the release tool for this system's wheel."""

from __future__ import annotations

import shutil
import subprocess
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]


class UnsupportedOperation(Exception):  # noqa: N818 - the name is that of the build backends' standard
    """A source archive of python/ alone could not build the program."""


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: str | None = None) -> str:
    go = shutil.which("go")
    if go is None:
        raise SystemExit("hkxkit: building from source needs Go; install it from https://go.dev/dl/, or install a release's wheel")
    if not (CHECKOUT / "go.mod").is_file():
        raise SystemExit("hkxkit: python/ was copied out of its clone; use pip 21.3 or later, on the folder within the clone")
    folder = Path(wheel_directory).resolve()
    command = [go, "run", "./tools/release", "-here", "-only", "wheel", "-o", str(folder), _version()]
    printed = subprocess.run(command, cwd=CHECKOUT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    return Path(printed.strip()).name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("hkxkit has no source archive; build a wheel from the clone")


def _version() -> str:
    """Returns the clone's tag, if it is at one."""
    git = shutil.which("git")
    if git is not None:
        described = subprocess.run([git, "describe", "--tags", "--exact-match"], cwd=CHECKOUT, check=False, capture_output=True, text=True)
        if described.returncode == 0:
            return described.stdout.strip()
    return "development"
