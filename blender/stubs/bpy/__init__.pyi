# Blender's modules exist only inside Blender. These stubs give the add-on's classes their bases, and leave the rest untyped.
from typing import Any

from . import types as types

def __getattr__(name: str) -> Any: ...
