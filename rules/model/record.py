"""The base of every saved value."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeVar

from msgspec import Struct


# Unknown fields are refused, or a key mistyped by hand would load as its default.
class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    if TYPE_CHECKING:

        def but(self, **changes: Any) -> Self: ...

    else:
        but = Struct.__replace__


class HasId(Protocol):
    @property
    def id(self) -> int: ...


T = TypeVar("T", bound=HasId)


def find(things: Iterable[T], id: int | None) -> T | None:
    for thing in things:
        if thing.id == id:
            return thing
    return None


def put(things: tuple[T, ...], new: T) -> tuple[T, ...]:
    """Replace the thing with the same id, or add it at the end."""
    id, changed = new.id, [*things]
    for index, thing in enumerate(things):
        if thing.id == id:
            changed[index] = new
            return tuple(changed)
    return (*things, new)


def without(things: Iterable[T], id: int) -> tuple[T, ...]:
    return tuple(thing for thing in things if thing.id != id)
