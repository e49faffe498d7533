"""Runs the hkx command that this package carries."""

from __future__ import annotations

import signal
import subprocess
import sys

from ._process import program


def main() -> int:
    # Ctrl-C reaches hkx too, which must be left to clean up and end by itself.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([program(), *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
