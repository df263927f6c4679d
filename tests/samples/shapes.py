"""The saved format, read off the model's types."""

from collections.abc import Iterator
from inspect import signature
from typing import get_args, get_type_hints

import msgspec
from msgspec import Struct, structs

from rules.controller import OpenAction, load_actions
from rules.engine.actions import PROCEDURES
from rules.model.campaign import Campaign


def kinds() -> list[type[Struct]]:
    """Every kind of record that a campaign file can hold."""
    found, waiting = [], [OpenAction, Campaign]
    while waiting:
        hint = waiting.pop()
        if not (isinstance(hint, type) and issubclass(hint, Struct)):
            waiting += get_args(hint)
        elif hint not in found:
            found.append(hint)
            waiting += get_type_hints(hint).values()
    return sorted(found, key=lambda kind: kind.__name__)


def default(field: structs.FieldInfo) -> object:
    made = field.default_factory is not msgspec.NODEFAULT
    return field.default_factory() if made else field.default


def defaults() -> dict[str, object]:
    """What each field reads as when a file leaves it out, as plain JSON."""
    table = {
        f"{kind.__name__}.{field.name}": "(required)" if field.required else default(field)
        for kind in kinds()
        for field in structs.fields(kind)
    }
    return msgspec.json.decode(msgspec.json.encode(table))


def actions() -> dict[str, list[str]]:
    """The name of each, with the names of its arguments."""
    load_actions()
    return {name: list(signature(PROCEDURES[name]).parameters)[1:] for name in sorted(PROCEDURES)}


def records(value: object) -> Iterator[Struct]:
    """It, and every record within it."""
    if isinstance(value, Struct):
        yield value
        value = structs.astuple(value)
    if isinstance(value, dict):
        value = tuple(value.values())
    for part in value if isinstance(value, tuple) else ():
        yield from records(part)
