"""Turns what hkx sends into the package's dataclasses, by their type hints."""

from __future__ import annotations

import dataclasses
import functools
import math
import types
import typing
from collections.abc import Callable
from typing import Any, TypeVar

from ._errors import Error, error_of

T = TypeVar("T")

# The library's index of something that isn't there.
_NO_INDEX = -1


def load(record: type[T], sent: dict[str, Any], **given: Any) -> T:
    """Makes a dataclass of the fields that hkx sent, and of those that are given here."""
    converters = _converters(typing.cast(Any, record))
    return record(**{name: convert(sent[key]) for name, key, convert in converters if name not in given}, **given)


@functools.cache
def _converters(record: Any) -> list[tuple[str, str, Callable[[Any], Any]]]:
    hints = typing.get_type_hints(record)
    return [(field.name, field.metadata.get("sent_as", field.name), _converter(hints[field.name])) for field in dataclasses.fields(record)]


def _converter(hint: Any) -> Callable[[Any], Any]:
    arguments = typing.get_args(hint)
    if isinstance(hint, types.UnionType):
        present = _converter(arguments[0])
        absent = (None, _NO_INDEX) if arguments[0] is int else (None,)
        return lambda value: None if value in absent else present(value)
    if typing.get_origin(hint) is tuple:
        element = _converter(arguments[0])
        return lambda values: tuple(map(element, values))
    if hint is float:
        return lambda value: math.nan if value is None else float(value)
    if hint is Error:
        return lambda failure: error_of(**failure)
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return functools.partial(load, hint)
    return lambda value: value
