"""The hkxkit package, of which the release tool puts a copy inside the add-on."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import hkxkit
else:
    from . import hkxkit

__all__ = ["hkxkit"]
