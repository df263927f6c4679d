"""Tells whoever is waiting how far a long job has come."""

from collections.abc import Callable, Collection, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

# Given how many are done, and of how many. It may raise a Refusal to stop the job.
listener: ContextVar[Callable[[int, int], None] | None] = ContextVar("listener", default=None)


def steps(things: Collection[T]) -> Iterator[T]:
    tell = listener.get()
    for done, thing in enumerate(things):
        if tell:
            tell(done, len(things))
        yield thing
